//! Sprite sheets and animations, read into an [`Atlas`].

mod aseprite;
mod gif;
mod json;
mod slices;
mod tags;

use std::io;

use super::detect::{Format, detect_format};
use super::error::{Code, FormatError, Result, Warning};
use super::reading::{ReadFile, Reading, check_file};
use super::{sheet, text};
use crate::data::{Atlas, AtlasFrame, Bitmap, Region};

const ATLAS_FRAMES: usize = 65_536;
/// How long a frame shows where its file does not say.
const USUAL_SECONDS: f64 = 0.1;

/// Reads an Aseprite file, an animated GIF, or the JSON that Aseprite or TexturePacker writes beside a sheet.
///
/// `read_file` is asked once for each picture that JSON names, by its path from the JSON's folder.
pub fn load_atlas(
    bytes: &[u8],
    mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<(Atlas, Vec<Warning>)> {
    let mut reading = Reading::default();
    Ok((read(bytes, &mut read_file, &mut reading)?, reading.warnings))
}

fn read(bytes: &[u8], read_file: ReadFile, reading: &mut Reading) -> Result<Atlas> {
    check_file(bytes)?;
    match detect_format(bytes) {
        Some(Format::Aseprite) => aseprite::read(bytes, reading),
        Some(Format::Gif) => gif::read(bytes, reading),
        Some(Format::Png) => Err(Format::Png.instead_of("an atlas: pass the JSON that was exported with it")),
        Some(Format::Atlas) | None => match text::decode_exactly(bytes) {
            Ok(source) if source.trim_start().starts_with(['{', '/']) => json::read(source, read_file, reading),
            Err(fault) if bytes.iter().take(8).any(|&byte| byte == b'{') => Err(fault),
            _ => Err(Code::UnknownFormat.because("the file is not an Aseprite sprite, a GIF or the JSON of an atlas")),
        },
        Some(other) => Err(other.instead_of("an atlas")),
    }
}

fn too_many_frames() -> FormatError {
    Code::TooLarge.because(format!("the atlas has more than {ATLAS_FRAMES} frames"))
}

/// A binary file has no lines, so its place is a frame, counted from 1 as editors do.
fn in_frame(fault: FormatError, index: usize) -> FormatError {
    FormatError { message: format!("in frame {}: {}", index + 1, fault.message), ..fault }
}

/// An atlas of whole pictures, each with its seconds.
fn join(pictures: Vec<(Bitmap, f64)>) -> Result<Atlas> {
    let sizes: Vec<_> = pictures.iter().map(|(picture, _)| (picture.width(), picture.height())).collect();
    let (mut image, places) = sheet::arrange(&sizes, "frames")?;
    let frames = pictures.into_iter().zip(places).enumerate().map(|(index, ((picture, seconds), place))| {
        let rows = picture.pixels().chunks_exact(place.width as usize);
        sheet::rows_mut(&mut image, place).zip(rows).for_each(|(row, pixels)| row.copy_from_slice(pixels));
        AtlasFrame::new(index.to_string(), Region::new(place, None), seconds)
    });
    let frames = frames.collect();
    Ok(Atlas::new(image, frames))
}

/// Where a frame lay before it was trimmed.
#[derive(Clone, Copy)]
struct Untrimmed {
    /// The frame's top left corner in the whole picture.
    corner: (f64, f64),
    size: (f64, f64),
    /// From the whole picture's top left corner.
    pivot: Option<(f64, f64)>,
    is_trimmed: bool,
}

/// Gives every frame a pivot if any is trimmed or has one, so that all stay in place.
fn set_pivots(frames: &mut [AtlasFrame], wholes: &[Untrimmed]) {
    if wholes.iter().any(|whole| whole.is_trimmed || whole.pivot.is_some()) {
        for (frame, whole) in frames.iter_mut().zip(wholes) {
            let (x, y) = whole.pivot.unwrap_or((whole.size.0 / 2.0, whole.size.1));
            frame.region.pivot = Some((x - whole.corner.0, y - whole.corner.1));
        }
    }
}
