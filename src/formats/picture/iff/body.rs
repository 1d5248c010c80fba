//! The BMHD chunk, and the BODY that it describes.

use std::borrow::Cow;
use std::ops::Range;

use super::{chunks, truncated};
use crate::data::memory;
use crate::formats::error::{Code, FormatError, Result};

/// Two bytes of ByteRun1 stand for at most 128.
const BYTE_RUN_RATIO: usize = 64;

#[derive(Clone, Copy)]
pub struct Header {
    pub width: u32,
    pub height: u32,
    pub planes: usize,
    pub transparent_entry: Option<usize>,
    has_mask: bool,
    compression: u8,
    is_chunky: bool,
}

impl Header {
    pub fn read(chunk: &[u8], is_chunky: bool) -> Result<Self> {
        let fields: &[u8; 14] = chunk.first_chunk().ok_or_else(truncated)?;
        let word = |at: usize| u16::from_be_bytes([fields[at], fields[at + 1]]);
        let [planes, masking, compression] = [fields[8], fields[9], fields[10]];
        if !matches!((planes, is_chunky), (1..=8, _) | (24 | 32, false)) {
            return Err(Code::Unsupported.because(format!("IFF pictures of {planes} planes are not read")));
        }
        Ok(Self {
            width: word(0).into(),
            height: word(2).into(),
            planes: planes.into(),
            transparent_entry: (masking == 2).then_some(word(12).into()),
            has_mask: masking == 1 && !is_chunky,
            compression,
            is_chunky,
        })
    }

    /// The bytes in one row of one plane, which is padded to whole words.
    fn plane_bytes(&self) -> usize {
        self.width.div_ceil(if self.is_chunky { 2 } else { 16 }) as usize * 2
    }

    fn row_bytes(&self) -> usize {
        self.plane_bytes() * if self.is_chunky { 1 } else { self.planes + usize::from(self.has_mask) }
    }
}

/// Uncompressed rows. Each holds one row of every plane in turn, and then of the mask.
pub struct Body<'a> {
    pub header: Header,
    rows: Cow<'a, [u8]>,
}

impl<'a> Body<'a> {
    pub fn read(chunk: &'a [u8], header: Header) -> Result<Self> {
        let length = header.row_bytes() * header.height as usize;
        let rows = match header.compression {
            0 => chunk.get(..length).ok_or_else(truncated)?.into(),
            1 if length / BYTE_RUN_RATIO > chunk.len() => return Err(truncated()),
            1 => unpack_byte_runs(chunk, memory::filled(length, 0)?).ok_or_else(truncated)?.into(),
            2 if !header.is_chunky => unpack_columns(chunk, &header, length)?.into(),
            other => return Err(Code::Unsupported.because(format!("IFF compression {other} is not read"))),
        };
        Ok(Self { header, rows })
    }

    /// One byte a pixel, made of its bits in up to eight planes.
    pub fn values(&self, planes: Range<usize>) -> Result<Vec<u8>> {
        let width = self.header.width as usize;
        let mut values = memory::filled(width * self.header.height as usize, 0)?;
        for (values, row) in values.chunks_exact_mut(width).zip(self.rows.chunks_exact(self.header.row_bytes())) {
            if self.header.is_chunky {
                values.copy_from_slice(&row[..width]);
                continue;
            }
            for (bit, plane) in
                row.chunks_exact(self.header.plane_bytes()).skip(planes.start).take(planes.len()).enumerate()
            {
                for (eight, byte) in values.chunks_mut(8).zip(plane) {
                    eight.iter_mut().zip((0..8).rev()).for_each(|(value, place)| *value |= (byte >> place & 1) << bit);
                }
            }
        }
        Ok(values)
    }

    /// 1 for each opaque pixel and 0 for the others, if there is a mask plane.
    pub fn mask(&self) -> Result<Option<Vec<u8>>> {
        self.header.has_mask.then(|| self.values(self.header.planes..self.header.planes + 1)).transpose()
    }
}

/// ByteRun1. Some programs let a run cross the end of a row, so the body is one stream.
fn unpack_byte_runs(mut packed: &[u8], mut rows: Vec<u8>) -> Option<Vec<u8>> {
    let mut rest = &mut rows[..];
    while !rest.is_empty() {
        let command = *packed.split_off_first()? as i8;
        if command == i8::MIN {
            continue;
        }
        let run = rest.split_off_mut(..rest.len().min(usize::from(command.unsigned_abs()) + 1))?;
        if command < 0 {
            run.fill(*packed.split_off_first()?);
        } else {
            run.copy_from_slice(packed.split_off(..run.len())?);
        }
    }
    Some(rows)
}

/// The compression of Deluxe Paint on the Atari ST: one VDAT chunk a plane, of words that run down the columns.
fn unpack_columns(body: &[u8], header: &Header, length: usize) -> Result<Vec<u8>> {
    let (height, row_bytes, plane_bytes) = (header.height as usize, header.row_bytes(), header.plane_bytes());
    let mut planes = chunks(body).filter(|(name, _)| *name == b"VDAT");
    let mut unpacked = Vec::new();
    for _ in 0..row_bytes / plane_bytes {
        let (_, packed) = planes.next().ok_or_else(truncated)?;
        let words = unpack_word_runs(packed, plane_bytes / 2 * height);
        unpacked.push(words.ok_or_else(|| FormatError::damaged("IFF", &"a VDAT chunk is too short for its plane"))?);
    }
    let mut rows = memory::filled(length, 0)?;
    for (plane, words) in unpacked.iter().enumerate() {
        for (place, word) in words.iter().enumerate() {
            rows[place % height * row_bytes + plane * plane_bytes + place / height * 2..][..2].copy_from_slice(word);
        }
    }
    Ok(rows)
}

fn unpack_word_runs(packed: &[u8], count: usize) -> Option<Vec<[u8; 2]>> {
    let (commands, data) = packed.split_at_checked(u16::from_be_bytes(*packed.first_chunk()?).into())?;
    let (mut data, mut words) = (data.as_chunks::<2>().0, Vec::new());
    for &command in commands.get(2..)? {
        let command = command as i8;
        let length = match command {
            0 | 1 => u16::from_be_bytes(*data.split_off_first()?).into(),
            _ => usize::from(command.unsigned_abs()),
        };
        let length = length.min(count - words.len());
        if command > 0 {
            words.resize(words.len() + length, *data.split_off_first()?);
        } else {
            words.extend(data.split_off(..length)?);
        }
        if words.len() == count {
            return Some(words);
        }
    }
    None
}
