//! What one call keeps while it reads a file and the files that it names.

use std::io;

use super::error::{Code, Result, Warning};
use super::text::{self, printable, quoted};
use crate::data::limits::{FILE_BYTES, IMAGE_SIDE};

/// The most pixels in all the pictures of one level, map, atlas or font.
const TOTAL_PIXELS: usize = 1 << 26;
/// The most pixels in all the cels, tiles and groups that are unpacked or drawn to flatten those pictures.
const LAYER_PIXELS: usize = 1 << 27;
/// The most warnings from one call.
const WARNINGS: usize = 100;

pub type ReadFile<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

#[derive(Default)]
pub struct Reading {
    pub warnings: Vec<Warning>,
    pixels: usize,
    layer_pixels: usize,
}

impl Reading {
    pub fn can_warn(&self) -> bool {
        self.warnings.len() < WARNINGS
    }

    pub fn warn(&mut self, warning: Warning) {
        if self.can_warn() {
            self.warnings.push(warning);
        }
    }

    /// The area of a picture that is about to be allocated, if the limits allow it.
    pub fn admit(&mut self, width: u32, height: u32) -> Result<usize> {
        let room = self.foresee(width, height, 1);
        self.pixels += area(width, height)?;
        room.and(area(width, height))
    }

    /// Whether `count` more pictures of this size would be admitted.
    pub fn foresee(&self, width: u32, height: u32, count: usize) -> Result<()> {
        if area(width, height)?.saturating_mul(count).saturating_add(self.pixels) > TOTAL_PIXELS {
            return Err(Code::TooLarge.because(format!("the pictures have more than {TOTAL_PIXELS} pixels in all")));
        }
        Ok(())
    }

    /// The pixels in `count` runs of `length`, which are about to be unpacked or blended, if the limit allows them.
    pub fn admit_layer(&mut self, count: usize, length: usize) -> Result<usize> {
        self.layer_pixels = self.layer_pixels.saturating_add(count.saturating_mul(length));
        if self.layer_pixels > LAYER_PIXELS {
            return Err(Code::TooLarge.because(format!("the layers have more than {LAYER_PIXELS} pixels in all")));
        }
        Ok(count * length)
    }

    pub fn is_over_total(&self) -> bool {
        self.pixels > TOTAL_PIXELS || self.layer_pixels > LAYER_PIXELS
    }
}

/// The area of a picture whose sides are allowed.
pub fn area(width: u32, height: u32) -> Result<usize> {
    if width == 0 || height == 0 {
        return Err(Code::Corrupt.because(format!("the picture is {width}×{height}, and so has no pixels")));
    }
    if width.max(height) > IMAGE_SIDE {
        return Err(
            Code::TooLarge.because(format!("the picture is {width}×{height}; the limit is {IMAGE_SIDE} a side"))
        );
    }
    Ok(width as usize * height as usize)
}

pub fn check_file(bytes: &[u8]) -> Result<()> {
    if bytes.len() > FILE_BYTES {
        return Err(Code::TooLarge.because(format!("the file is larger than {} MiB", FILE_BYTES >> 20)));
    }
    let content = text::without_bom(bytes).trim_ascii();
    if content.is_empty() {
        return Err(Code::Empty.because("the file is empty"));
    }
    // A development server answers a wrong path with the site's own page.
    let starts_with = |tag: &[u8]| content.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    if starts_with(b"<!doctype html") || starts_with(b"<html") {
        return Err(Code::UnknownFormat.because("the file is a web page: is its path right?"));
    }
    Ok(())
}

/// The bytes of a file that another names.
pub fn fetch(read_file: ReadFile, path: &str) -> Result<Vec<u8>> {
    read_file(path).map_err(|cause| {
        let cause = if path.contains(char::REPLACEMENT_CHARACTER) {
            "the path is not UTF-8, so save the file that names it as UTF-8 text".into()
        } else {
            printable(&cause.to_string(), 200)
        };
        let message = format!("cannot read {}: {cause}", quoted(path));
        Warning { path: Some(path.into()), ..Code::MissingFile.because(message) }
    })
}
