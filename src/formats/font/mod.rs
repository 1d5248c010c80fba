//! Bitmap fonts, read into a [`Font`].

mod bdf;
mod bmfont;
mod charset;

use std::io;

use super::detect::{Format, detect_format};
use super::error::{Code, FormatError, Result, Warning};
use super::reading::{ReadFile, Reading, check_file};
use super::text;
use crate::data::limits::IMAGE_SIDE;
use crate::data::{Color, Font};

const FONT_GLYPHS: usize = 1 << 17;
/// The most that an offset, an advance or a kerning may be, either way.
const FARTHEST: i32 = IMAGE_SIDE as i32;

/// Reads a BDF font, or a BMFont in its text or XML form.
///
/// `read_file` is asked once for each page of a BMFont, by its path from the font's folder.
pub fn load_font(bytes: &[u8], mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<(Font, Vec<Warning>)> {
    let mut reading = Reading::default();
    Ok((read(bytes, &mut read_file, &mut reading)?, reading.warnings))
}

fn read(bytes: &[u8], read_file: ReadFile, reading: &mut Reading) -> Result<Font> {
    check_file(bytes)?;
    let unsupported = |what: &str| Err(Code::Unsupported.because(what));
    match (detect_format(bytes), bytes) {
        (Some(Format::BmFont), [b'B', b'M', b'F', ..]) => {
            unsupported("BMFont's binary form is not read: export the font's descriptor as text or XML")
        }
        (Some(Format::BmFont), _) => bmfont::read(&text::decode(bytes)?, read_file, reading),
        (Some(Format::Bdf), _) => bdf::read(&text::decode(bytes)?, reading),
        (Some(other), _) => Err(other.instead_of("a font")),
        (None, [1, b'f', b'c', b'p', ..]) => unsupported("PCF fonts are not read: convert it to BDF"),
        (None, _)
            if [b"\0\x01\0\0", b"OTTO", b"ttcf", b"wOFF", b"wOF2"].iter().any(|mark| bytes.starts_with(*mark)) =>
        {
            unsupported("TrueType, OpenType and WOFF fonts are not read: export it as BMFont or BDF")
        }
        (None, _) => {
            text::decode(bytes)?;
            let message = "the file is not a BDF font, which starts with STARTFONT, nor a BMFont as text or XML";
            Err(Code::UnknownFormat.because(message).at(text::START))
        }
    }
}

fn too_many_glyphs() -> FormatError {
    Code::TooLarge.because(format!("the font has more than {FONT_GLYPHS} glyphs"))
}

/// A pixel of ink that covers this much.
fn white(alpha: u8) -> u32 {
    if alpha == 0 { Color::TRANSPARENT } else { Color::rgba(255, 255, 255, alpha) }.pixel()
}
