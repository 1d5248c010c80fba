use std::io::Cursor;

use png::{BitDepth, ColorType, DecodingError, Transformations};

use super::{DEFLATE_RATIO, Parts, Picture, crng, extras, palette_from_rgb, palette_to_rgb, true_color, with_alpha};
use crate::data::{self, Bitmap, IndexedBitmap, memory};
use crate::formats::error::{Code, FormatError, Result, Warning};
use crate::formats::reading::Reading;

const SIGNATURE_BYTES: usize = 8;

pub(super) fn read(bytes: &[u8], reading: &mut Reading) -> Result<Picture> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(refusal)?;
    let (width, height, bits) = (header.width, header.height, header.bits_per_pixel());
    let is_indexed = header.color_type == ColorType::Indexed;
    let area = reading.admit(width, height)?;
    if area / 8 * bits / DEFLATE_RATIO > bytes.len() {
        return Err(FormatError::truncated("PNG"));
    }
    if !is_indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(refusal)?;
    let mut samples = memory::filled(reader.output_buffer_size().ok_or(data::Error::OutOfMemory)?, 0)?;
    let frame = reader.next_frame(&mut samples).map_err(refusal)?;
    if (frame.width, frame.height) != (width, height) {
        return Err(FormatError::damaged("PNG", &"its first frame does not fill the picture"));
    }
    if !is_indexed {
        return true_color(width, height, &samples, frame.color_type.samples());
    }

    let info = reader.info();
    let colors = info.palette.as_deref().ok_or_else(|| FormatError::damaged("PNG", &"it has no palette"))?;
    let mut palette = palette_from_rgb(colors);
    for (color, &alpha) in palette.iter_mut().zip(info.trns.as_deref().unwrap_or_default()) {
        *color = with_alpha(*color, alpha);
    }
    let mut indices = memory::filled(area, 0)?;
    for (row, packed) in indices.chunks_exact_mut(width as usize).zip(samples.chunks_exact(frame.line_size)) {
        for (x, index) in row.iter_mut().enumerate() {
            *index = packed[x * bits / 8] << (x * bits % 8) >> (8 - bits);
        }
    }
    let named = |wanted: [u8; 4]| chunks(bytes).filter(move |(name, _)| *name == wanted).map(|(_, data)| data);
    let records = named(crng::PNG_CHUNK).flat_map(|data| data.as_chunks::<6>().0.as_flattened());
    let parts = Parts { width, height, indices, palette, ranges: Vec::new() };
    parts.assemble_with(&records.copied().collect::<Vec<_>>(), named(extras::PNG_CHUNK).next(), reading)
}

/// From the pixels in a unit of length, across and down.
pub(super) fn pixel_aspect(bytes: &[u8]) -> Option<f64> {
    let (_, density) = chunks(bytes).find(|(name, _)| name == b"pHYs")?;
    let [across, down] = density.as_chunks().0.first_chunk()?.map(u32::from_be_bytes);
    Some(f64::from(down) / f64::from(across))
}

/// Each chunk's name and data. The crate does not hand over the ones that it does not know.
fn chunks(bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    let mut rest = bytes.get(SIGNATURE_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (name, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        let (_checksum, after) = after.split_first_chunk::<4>()?;
        rest = after;
        Some((*name, data))
    })
}

fn refusal(error: DecodingError) -> FormatError {
    match error {
        DecodingError::IoError(_) => FormatError::truncated("PNG"),
        DecodingError::LimitsExceeded => Code::TooLarge.because("the PNG file has a chunk that is too large"),
        other => FormatError::damaged("PNG", &other),
    }
}

/// A PNG file of a bitmap, with its alpha.
pub fn encode_png(bitmap: &Bitmap) -> data::Result<Vec<u8>> {
    let mut info = png::Info::with_size(bitmap.width(), bitmap.height());
    info.color_type = ColorType::Rgba;
    write(info, &[], bitmap.rgba())
}

/// An indexed PNG file that keeps all of the picture. Nothing is left out, so the list of warnings is empty.
///
/// The ranges that GrafX2 can play are in its `crNg` chunk too.
pub fn encode_indexed_png(picture: &IndexedBitmap) -> data::Result<(Vec<u8>, Vec<Warning>)> {
    let records: Vec<_> = picture.ranges().iter().filter_map(crng::write).flatten().collect();
    let extras = extras::write(picture, picture.attachment(), &records, picture.palette())?.unwrap_or_default();
    let palette = picture.palette();
    let mut info = png::Info::with_size(picture.width(), picture.height());
    info.color_type = ColorType::Indexed;
    info.palette = Some(palette_to_rgb(palette).into());
    let last_translucent = palette.iter().rposition(|color| color.alpha() < 255);
    info.trns = last_translucent.map(|last| palette[..=last].iter().map(|color| color.alpha()).collect());
    let chunks = [(crng::PNG_CHUNK, &records[..]), (extras::PNG_CHUNK, &extras)];
    Ok((write(info, &chunks, picture.indices())?, Vec::new()))
}

fn write(mut info: png::Info, chunks: &[([u8; 4], &[u8])], samples: &[u8]) -> data::Result<Vec<u8>> {
    info.bit_depth = BitDepth::Eight;
    // Filters predict smooth values, which indices are not.
    let filter = if info.color_type == ColorType::Indexed { png::Filter::NoFilter } else { png::Filter::Adaptive };
    let mut bytes = Vec::new();
    let written = png::Encoder::with_info(&mut bytes, info).and_then(|mut encoder| {
        encoder.set_filter(filter);
        let mut writer = encoder.write_header()?;
        for &(name, data) in chunks.iter().filter(|(_, data)| !data.is_empty()) {
            writer.write_chunk(png::chunk::ChunkType(name), data)?;
        }
        writer.write_image_data(samples)?;
        writer.finish()
    });
    // The picture is valid by construction, so only memory can fail.
    written.map(|()| bytes).map_err(|_| data::Error::OutOfMemory)
}
