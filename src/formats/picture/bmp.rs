use std::borrow::Cow;
use std::io::Cursor;

use image::codecs::bmp::{BmpDecoder, BmpEncoder};
use image::{ExtendedColorType, ImageDecoder, ImageError};

use super::{Parts, Picture, true_color};
use crate::data::{self, Bitmap, Color, memory};
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::reading::Reading;

const FILE_HEADER_BYTES: usize = 14;
const OS2_HEADER_BYTES: usize = 12;
const WINDOWS_HEADER_BYTES: usize = 40;
/// The lengths of Windows' headers that an OS/2 2 header could have too.
const WINDOWS_HEADERS: [usize; 3] = [WINDOWS_HEADER_BYTES, 52, 56];
/// Two bytes of a run stand for at most 255 pixels. Only a file that ends properly may leave the rest out.
const RUN_RATIO: usize = 128;
const END_OF_RUNS: [u8; 2] = [0, 1];

pub(super) fn read(bytes: &[u8], reading: &mut Reading) -> Result<Picture> {
    let mut file = with_windows_header(bytes)?;
    let header = Header::read(&file).ok_or_else(|| FormatError::truncated("BMP"))?;
    let Header { width, height, bits, .. } = header;
    let area = reading.admit(width, height)?;
    let is_short = if header.is_compressed {
        area / RUN_RATIO > bytes.len() && !bytes.windows(2).rev().take(4).any(|pair| pair == END_OF_RUNS)
    } else {
        area / 8 * bits > bytes.len()
    };
    if is_short {
        return Err(FormatError::truncated("BMP"));
    }

    // The crate gives right indices only for uncompressed 8-bit files. With entry i made the grey i, it gives them for all.
    let mut palette = Vec::new();
    if bits <= 8 {
        let table = file.to_mut().get_mut(header.palette_start..).unwrap_or_default();
        for (entry, index) in table.chunks_exact_mut(header.entry_bytes).take(header.colors).zip(0..=255) {
            palette.push(Color::rgb(entry[2], entry[1], entry[0]));
            entry[..3].fill(index);
        }
    }
    let decoder = BmpDecoder::new(Cursor::new(&*file)).map_err(refusal)?;
    if decoder.dimensions() != (width, height) {
        return Err(FormatError::damaged("BMP", &"its width is negative"));
    }
    let channels = usize::from(decoder.color_type().channel_count());
    let mut samples = memory::filled(area * channels, 0)?;
    decoder.read_image(&mut samples).map_err(refusal)?;
    if bits > 8 {
        return true_color(width, height, &samples, channels);
    }
    let indices = samples.iter().step_by(channels).copied().collect();
    Parts { width, height, indices, palette, ranges: Vec::new() }.assemble(reading)
}

/// OS/2 2's header starts as Windows' does, but may stop after any field or go on. The crate takes only Windows'.
fn with_windows_header(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let truncated = || FormatError::truncated("BMP");
    let length = long(bytes, FILE_HEADER_BYTES).ok_or_else(truncated)? as usize;
    if !(16..=64).contains(&length) || WINDOWS_HEADERS.contains(&length) {
        return Ok(bytes.into());
    }
    let (headers, rest) = bytes.split_at_checked(FILE_HEADER_BYTES + length).ok_or_else(truncated)?;
    let mut file = headers.to_vec();
    file.resize(FILE_HEADER_BYTES + WINDOWS_HEADER_BYTES, 0);
    if let Some(compression @ (3 | 4)) = long(&file, 30) {
        let name = if compression == 3 { "Huffman" } else { "24-bit RLE" };
        return Err(Code::Unsupported.because(format!("OS/2's {name} compression is not read: save it as PNG")));
    }
    let pixels_start = long(&file, 10).ok_or_else(truncated)?.saturating_sub(headers.len() as u32) + file.len() as u32;
    file[10..18].copy_from_slice([pixels_start, WINDOWS_HEADER_BYTES as u32].map(u32::to_le_bytes).as_flattened());
    file.extend(rest);
    Ok(file.into())
}

/// From the pixels in a metre, across and down.
pub(super) fn pixel_aspect(bytes: &[u8]) -> Option<f64> {
    let headers = bytes.get(..FILE_HEADER_BYTES + long(bytes, FILE_HEADER_BYTES)? as usize)?;
    Some(f64::from(long(headers, 42)?) / f64::from(long(headers, 38)?))
}

/// A signed field, without its sign.
fn long(bytes: &[u8], at: usize) -> Option<u32> {
    Some(i32::from_le_bytes(*bytes.get(at..)?.first_chunk()?).unsigned_abs())
}

/// What is needed to check the size and to find the palette.
struct Header {
    width: u32,
    height: u32,
    bits: usize,
    is_compressed: bool,
    palette_start: usize,
    entry_bytes: usize,
    colors: usize,
}

impl Header {
    fn read(bytes: &[u8]) -> Option<Self> {
        let short = |at: usize| Some(u32::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
        let long = |at: usize| long(bytes, at);
        let header_bytes = long(FILE_HEADER_BYTES)? as usize;
        let is_os2 = header_bytes == OS2_HEADER_BYTES;
        let [width, height, bits, compression, colors] = if is_os2 {
            [short(18)?, short(20)?, short(24)?, 0, 0]
        } else {
            [long(18)?, long(22)?, short(28)?, long(30)?, long(46)?]
        };
        let (palette_start, entry_bytes) = (FILE_HEADER_BYTES + header_bytes, if is_os2 { 3 } else { 4 });
        let room = (long(10)? as usize).saturating_sub(palette_start) / entry_bytes;
        let colors = room.min(if colors == 0 { 1 << bits.min(8) } else { colors as usize });
        let is_compressed = !matches!(compression, 0 | 3);
        Some(Self { width, height, bits: bits.min(32) as usize, is_compressed, palette_start, entry_bytes, colors })
    }
}

fn refusal(error: ImageError) -> FormatError {
    match error {
        ImageError::IoError(_) => FormatError::truncated("BMP"),
        ImageError::Unsupported(cause) => Code::Unsupported.because(cause.to_string()),
        other => FormatError::damaged("BMP", &other),
    }
}

/// A BMP file of a bitmap: 24 bits a pixel if it is opaque, and otherwise 32 with its alpha.
pub fn encode_bmp(bitmap: &Bitmap) -> data::Result<Vec<u8>> {
    let pixels = bitmap.rgba().as_chunks::<4>().0;
    let (samples, color_type) = if pixels.iter().all(|pixel| pixel[3] == 255) {
        let mut samples = Vec::new();
        memory::reserve(&mut samples, pixels.len() * 3)?;
        pixels.iter().for_each(|pixel| samples.extend(&pixel[..3]));
        (Cow::Owned(samples), ExtendedColorType::Rgb8)
    } else {
        (Cow::Borrowed(bitmap.rgba()), ExtendedColorType::Rgba8)
    };
    let mut bytes = Vec::new();
    memory::reserve(&mut bytes, samples.len() + 3 * bitmap.height() as usize + 256)?;
    let written = BmpEncoder::new(&mut bytes).encode(&samples, bitmap.width(), bitmap.height(), color_type);
    // The picture is valid by construction, so only memory can fail.
    written.map(|()| bytes).map_err(|_| data::Error::OutOfMemory)
}
