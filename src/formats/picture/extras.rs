//! This library's own record in a PNG or a GIF: all that GrafX2's has no room for. docs/chunk.md has its layout.

use std::io::{Read, Write};

use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

use super::crng;
use crate::data::{self, Color, CycleMode, CycleRange, Entries, Error, HourPalette, IndexedBitmap, limits, memory};
use crate::formats::error::{Code, Warning};

pub const PNG_CHUNK: [u8; 4] = *b"rrCy";
pub const GIF_APPLICATION: &[u8] = b"RETRORASCYC";

const VERSION: u8 = 1;
const MODES: [CycleMode; 5] =
    [CycleMode::Forward, CycleMode::Reverse, CycleMode::PingPong, CycleMode::Sine, CycleMode::HalfSine];
const SPAN: u8 = 0;
const LIST: u8 = 1;
/// The longest attachment, and room for the most ranges and hours.
const LONGEST: usize = limits::ATTACHMENT_BYTES + (1 << 18);

/// What the rest of the file held when the record was written, by which another editor's changes show.
struct Checks {
    ranges: u32,
    palette: u32,
    indices: u32,
}

impl Checks {
    fn of(records: &[u8], palette: &[Color], indices: &[u8]) -> Self {
        let check = |bytes: &[u8]| {
            let mut crc = Crc::new();
            crc.update(bytes);
            crc.sum()
        };
        Self { ranges: check(records), palette: check(&bytes_of(palette)), indices: check(indices) }
    }
}

struct Record {
    checks: Checks,
    palette: Vec<Color>,
    ranges: Vec<CycleRange>,
    hours: Vec<HourPalette>,
    attachment: Vec<u8>,
}

fn bytes_of(palette: &[Color]) -> Vec<u8> {
    palette.iter().flat_map(|color| color.channels()).collect()
}

/// The record of a picture, if it needs one, in a file that has GrafX2's `records` and whose palette reads as `shown`.
pub fn write(
    picture: &IndexedBitmap,
    attachment: &[u8],
    records: &[u8],
    shown: &[Color],
) -> data::Result<Option<Vec<u8>>> {
    let (ranges, hours) = (picture.ranges(), picture.hours());
    if hours.is_empty() && attachment.is_empty() && crng::read_grafx2(records).eq(ranges.iter().cloned()) {
        return Ok(None);
    }
    let checks = Checks::of(records, shown, if attachment.is_empty() { &[] } else { picture.indices() });
    let mut body = [checks.ranges, checks.palette, checks.indices].map(u32::to_be_bytes).concat();
    body.extend(
        [picture.palette().len(), ranges.len(), hours.len()].map(|count| (count as u16).to_be_bytes()).concat(),
    );
    body.extend(bytes_of(picture.palette()));
    for range in ranges {
        body.extend(range.rate.to_be_bytes());
        body.push(MODES.iter().position(|&mode| mode == range.mode).unwrap_or(0) as u8);
        match &range.entries {
            Entries::Span { low, high } => body.extend([SPAN, *low, *high]),
            Entries::List(list) => body.extend([LIST, (list.len() - 1) as u8].iter().chain(list)),
        }
    }
    for key in hours {
        body.extend(key.hour.to_be_bytes().into_iter().chain(bytes_of(&key.palette)));
    }
    let mut record = vec![VERSION];
    memory::reserve(&mut record, body.len() + attachment.len() + attachment.len() / 128 + 1024)?;
    let mut packer = ZlibEncoder::new(record, Compression::fast());
    let packed = packer.write_all(&body).and_then(|()| packer.write_all(attachment)).and_then(|()| packer.finish());
    packed.map(Some).map_err(|_| Error::OutOfMemory)
}

/// Gives a picture what its file's record holds, as far as that is still true of it, and warns of the rest.
pub fn restore(picture: &mut IndexedBitmap, record: &[u8], records: &[u8]) -> Option<Warning> {
    let skipped = |what: &str, why: &str| Some(Code::Skipped.because(format!("{what} are left out, because {why}")));
    let all = "the exact ranges, the hours' palettes and any regions";
    if let Some(version) = record.first().filter(|&&version| version > VERSION) {
        return skipped(all, &format!("a newer release saved them, as version {version}"));
    }
    let damaged = || skipped(all, "their part of the file is damaged");
    let Some(Record { checks, mut palette, ranges, mut hours, attachment }) = unpack(record) else { return damaged() };
    let count = palette.len().min(picture.palette().len());
    let found =
        Checks::of(records, &picture.palette()[..count], if attachment.is_empty() { &[] } else { picture.indices() });
    if found.palette != checks.palette {
        return skipped(all, "another editor has changed the palette");
    }

    let (has_same_ranges, has_same_pixels) = (found.ranges == checks.ranges, found.indices == checks.indices);
    let ranges = if has_same_ranges { ranges } else { picture.ranges().to_vec() };
    // A GIF pads its palette, and an editor may have made use of that.
    let cycled = ranges.iter().flat_map(|range| range.entries.iter());
    let highest = cycled.chain(picture.indices().iter().copied()).max().map_or(0, usize::from);
    let added = picture.palette().get(count..=highest).unwrap_or_default();
    hours.iter_mut().map(|key| &mut key.palette).chain([&mut palette]).for_each(|palette| palette.extend(added));
    let attachment = if has_same_ranges && has_same_pixels { attachment } else { Vec::new() };
    match picture.recolor(palette, ranges, hours).and_then(|()| picture.set_attachment(attachment)) {
        Err(_) => damaged(),
        Ok(()) if !has_same_ranges => {
            skipped("the earlier ranges and any regions", "another editor has changed the ranges")
        }
        Ok(()) if !has_same_pixels => skipped("the regions", "another editor has changed the pixels"),
        Ok(()) => None,
    }
}

fn unpack(record: &[u8]) -> Option<Record> {
    let mut body = Vec::new();
    ZlibDecoder::new(record.strip_prefix(&[VERSION])?).take(LONGEST as u64).read_to_end(&mut body).ok()?;
    let mut fields = Fields(&body);
    let mut check = || fields.take().map(u32::from_be_bytes);
    let checks = Checks { ranges: check()?, palette: check()?, indices: check()? };
    let mut count = || fields.take().map(u16::from_be_bytes).filter(|&count| count <= 256);
    let (colors, ranges, hours) = (count()?, count()?, count()?);
    let palette = fields.palette(colors)?;
    let ranges = (0..ranges).map(|_| fields.range()).collect::<Option<_>>()?;
    let mut key = |_| Some(HourPalette::new(f64::from_be_bytes(fields.take()?), fields.palette(colors)?));
    let hours = (0..hours).map(&mut key).collect::<Option<_>>()?;
    let read = body.len() - fields.0.len();
    body.drain(..read);
    (body.len() <= limits::ATTACHMENT_BYTES).then_some(Record { checks, palette, ranges, hours, attachment: body })
}

struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn palette(&mut self, colors: u16) -> Option<Vec<Color>> {
        (0..colors).map(|_| self.take().map(u32::from_le_bytes).map(Color::from_pixel)).collect()
    }

    fn range(&mut self) -> Option<CycleRange> {
        let rate = f64::from_be_bytes(self.take()?);
        let [mode, kind, first] = self.take()?;
        let entries = match kind {
            SPAN => Entries::Span { low: first, high: *self.0.split_off_first()? },
            LIST => Entries::List(self.0.split_off(..=usize::from(first))?.to_vec()),
            _ => return None,
        };
        Some(CycleRange { entries, rate, mode: *MODES.get(usize::from(mode))? })
    }
}
