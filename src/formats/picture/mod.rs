//! Pictures of every format, read into one of two shapes.

pub(super) mod aseprite;
mod aspect;
mod bmp;
mod canvas_cycle;
pub(super) mod crng;
pub(super) mod extras;
pub(super) mod gif;
mod iff;
mod png;
mod xpm;

use std::collections::HashMap;

pub use self::aseprite::{LayerMask, decode_layers};
pub use self::aspect::pixel_aspect;
pub use self::bmp::encode_bmp;
pub use self::png::{encode_indexed_png, encode_png};
use super::detect::{Format, detect_format};
use super::error::{Code, FormatError, Result, Warning};
use super::reading::{Reading, check_file};
use super::text;
use crate::data::{Bitmap, Color, CycleRange, IndexedBitmap, limits, memory};

/// The best that deflate can do. A file too short for its pixels at this ratio is refused before they are allocated.
pub(super) const DEFLATE_RATIO: usize = 1032;

pub(super) enum Picture {
    Indexed(IndexedBitmap),
    TrueColor(Bitmap),
}

impl Picture {
    pub fn into_bitmap(self) -> Result<Bitmap> {
        match self {
            Self::Indexed(picture) => Ok(picture.to_bitmap()?),
            Self::TrueColor(bitmap) => Ok(bitmap),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Colors,
    Indices,
}

/// The first frame of a PNG, GIF, BMP, IFF, XPM, Aseprite or CanvasCycle file, as colours.
pub fn decode_bitmap(bytes: &[u8]) -> Result<Bitmap> {
    read_bitmap(bytes, &mut Reading::default())
}

/// The first frame of a picture with the file's own indices, palette order and cycle ranges.
///
/// A true-colour picture of at most 256 colours gets a palette in the order that its colours first appear.
pub fn decode_indexed(bytes: &[u8]) -> Result<(IndexedBitmap, Vec<Warning>)> {
    let mut reading = Reading::default();
    let picture = match read(bytes, Wanted::Indices, &mut reading)? {
        Picture::Indexed(picture) => picture,
        Picture::TrueColor(bitmap) => index_colors(&bitmap)?,
    };
    Ok((picture, reading.warnings))
}

/// Decodes a picture that another file names.
pub(super) fn read_texture(bytes: &[u8], path: &str, reading: &mut Reading) -> Result<Bitmap> {
    // What a picture warns of is about its ranges or its own lines, which mean nothing to a level.
    let warnings = reading.warnings.len();
    let bitmap = read_bitmap(bytes, reading);
    reading.warnings.truncate(warnings);
    let code = if reading.is_over_total() { Code::TooLarge } else { Code::BadTexture };
    bitmap.map_err(|error| FormatError { code, ..error.inside(path) })
}

fn read_bitmap(bytes: &[u8], reading: &mut Reading) -> Result<Bitmap> {
    read(bytes, Wanted::Colors, reading)?.into_bitmap()
}

fn read(bytes: &[u8], wanted: Wanted, reading: &mut Reading) -> Result<Picture> {
    check_file(bytes)?;
    match detect_format(bytes) {
        Some(Format::Png) => png::read(bytes, reading),
        Some(Format::Gif) => gif::read(bytes, reading),
        Some(Format::Bmp) => bmp::read(bytes, reading),
        Some(Format::Iff) => iff::read(bytes, wanted, reading),
        Some(Format::Xpm) => xpm::read(text::without_bom(bytes), reading),
        Some(Format::Aseprite) => aseprite::read(bytes, reading),
        Some(Format::CanvasCycle) => canvas_cycle::read(&text::decode(bytes)?, reading),
        Some(Format::Jpeg) => Err(Code::Unsupported.because("JPEG pictures are not read: save it as PNG")),
        Some(Format::Webp) => Err(Code::Unsupported.because("WebP pictures are not read: save it as PNG")),
        Some(other) => Err(other.instead_of("a picture")),
        None => Err(Code::UnknownFormat
            .because("the file is not a PNG, GIF, BMP, IFF or Aseprite picture, nor XPM or CanvasCycle text in UTF-8")),
    }
}

/// The parts of an indexed picture as a file gives them.
struct Parts {
    width: u32,
    height: u32,
    indices: Vec<u8>,
    palette: Vec<Color>,
    ranges: Vec<CycleRange>,
}

impl Parts {
    /// Pads a short palette with black, as paint programs do.
    fn assemble(self, reading: &mut Reading) -> Result<Picture> {
        let Self { width, height, indices, mut palette, mut ranges } = self;
        if ranges.len() > limits::CYCLE_RANGES {
            ranges.truncate(limits::CYCLE_RANGES);
            reading.warn(Code::Skipped.because(format!("only the first {} cycle ranges are kept", ranges.len())));
        }
        let cycled = ranges.iter().flat_map(|range| range.entries.iter());
        let highest = cycled.fold(indices.iter().copied().fold(0, u8::max), u8::max);
        palette.resize(palette.len().clamp(usize::from(highest) + 1, 256), Color::BLACK);
        Ok(Picture::Indexed(IndexedBitmap::new(width, height, indices, palette, ranges)?))
    }

    /// The same for a PNG or a GIF, whose ranges are in GrafX2's `records` and perhaps in this library's `extras`.
    fn assemble_with(self, records: &[u8], extras: Option<&[u8]>, reading: &mut Reading) -> Result<Picture> {
        let mut picture = Self { ranges: first_ranges(crng::read_grafx2(records)), ..self }.assemble(reading)?;
        if let (Picture::Indexed(picture), Some(extras)) = (&mut picture, extras) {
            extras::restore(picture, extras, records).into_iter().for_each(|warning| reading.warn(warning));
        }
        Ok(picture)
    }
}

fn palette_from_rgb(bytes: &[u8]) -> Vec<Color> {
    bytes.as_chunks().0.iter().take(256).map(|&[red, green, blue]| Color::rgb(red, green, blue)).collect()
}

pub(super) fn palette_to_rgb(palette: &[Color]) -> Vec<u8> {
    palette.iter().flat_map(|color| color.channels().into_iter().take(3)).collect()
}

pub(super) fn with_alpha(color: Color, alpha: u8) -> Color {
    let [red, green, blue, _] = color.channels();
    Color::rgba(red, green, blue, alpha)
}

/// The colour of grey, grey and alpha, RGB or RGBA bytes.
fn color_of(samples: &[u8]) -> Color {
    match *samples {
        [grey] => Color::rgb(grey, grey, grey),
        [grey, alpha] => Color::rgba(grey, grey, grey, alpha),
        [red, green, blue] => Color::rgb(red, green, blue),
        [red, green, blue, alpha] => Color::rgba(red, green, blue, alpha),
        _ => Color::TRANSPARENT,
    }
}

fn true_color(width: u32, height: u32, samples: &[u8], channels: usize) -> Result<Picture> {
    let mut bitmap = Bitmap::new(width, height, Color::TRANSPARENT)?;
    for (pixel, samples) in bitmap.pixels_mut().iter_mut().zip(samples.chunks_exact(channels)) {
        *pixel = color_of(samples).pixel();
    }
    Ok(Picture::TrueColor(bitmap))
}

/// Which palette entries some pixel has.
pub(super) fn used_entries(indices: &[u8]) -> [bool; 256] {
    let mut used = [false; 256];
    indices.iter().for_each(|&index| used[usize::from(index)] = true);
    used
}

fn index_colors(bitmap: &Bitmap) -> Result<IndexedBitmap> {
    let mut indices = memory::filled(bitmap.pixels().len(), 0)?;
    let (mut palette, mut entries, mut last) = (Vec::new(), HashMap::new(), None);
    for (index, &pixel) in indices.iter_mut().zip(bitmap.pixels()) {
        *index = match last {
            Some((last_pixel, entry)) if last_pixel == pixel => entry,
            _ => {
                // Pixels that cannot be seen are one colour, whatever lies under their alpha.
                let color = Color::from_pixel(pixel);
                let key = if color.alpha() == 0 { 0 } else { u64::from(pixel) };
                let entry = *entries.entry(key).or_insert_with(|| {
                    palette.push(color);
                    palette.len() - 1
                });
                u8::try_from(entry).map_err(|_| {
                    Code::TooManyColors.because("the picture has more than 256 colours: convert it to indexed colour")
                })?
            }
        };
        last = Some((pixel, *index));
    }
    Ok(IndexedBitmap::new(bitmap.width(), bitmap.height(), indices, palette, Vec::new())?)
}

/// As many ranges as a picture takes, and one more to show that there were others.
fn first_ranges(ranges: impl Iterator<Item = CycleRange>) -> Vec<CycleRange> {
    ranges.take(limits::CYCLE_RANGES + 1).collect()
}
