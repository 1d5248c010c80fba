use gif::DecodingError;

use super::{Parts, Picture, crng, extras, palette_from_rgb, with_alpha};
use crate::data::{Color, memory};
use crate::formats::error::{FormatError, Result};
use crate::formats::reading::Reading;

/// One code of LZW stands for at most this many pixels.
pub const LZW_RATIO: usize = 4096;
const SCREEN_BYTES: usize = 13;
const EXTENSION: u8 = 0x21;
const APPLICATION: u8 = 0xff;

pub(super) fn read(bytes: &[u8], reading: &mut Reading) -> Result<Picture> {
    let mut decoder = open(bytes)?;
    let frame = decoder.next_frame_info().map_err(refusal)?;
    let frame = frame.ok_or_else(|| FormatError::damaged("GIF", &"it has no picture"))?;
    let [left, top, columns, rows] = [frame.left, frame.top, frame.width, frame.height].map(usize::from);
    let transparent = frame.transparent;
    // As in browsers, the screen grows to hold a first frame that overhangs it.
    let width = usize::from(decoder.width()).max(left + columns);
    let height = usize::from(decoder.height()).max(top + rows);
    let area = reading.admit(width as u32, height as u32)?;
    if columns * rows == 0 {
        return Err(FormatError::damaged("GIF", &"its first frame has no pixels"));
    }
    if columns * rows / LZW_RATIO > bytes.len() {
        return Err(FormatError::truncated("GIF"));
    }

    let mut palette = palette_from_rgb(decoder.palette().map_err(refusal)?);
    if let Some(entry) = transparent.map(usize::from) {
        palette.resize(palette.len().max(entry + 1), Color::BLACK);
        palette[entry] = with_alpha(palette[entry], 0);
    }
    let mut drawn = memory::filled(columns * rows, 0)?;
    decoder.read_into_buffer(&mut drawn).map_err(refusal)?;
    let mut indices = memory::filled(area, transparent.unwrap_or(decoder.bg_color().unwrap_or(0) as u8))?;
    for (row, drawn) in indices.chunks_exact_mut(width).skip(top).zip(drawn.chunks_exact(columns)) {
        row[left..left + columns].copy_from_slice(drawn);
    }
    let records = extension(bytes, crng::GIF_APPLICATION).unwrap_or_default();
    let parts = Parts { width: width as u32, height: height as u32, indices, palette, ranges: Vec::new() };
    parts.assemble_with(&records, extension(bytes, extras::GIF_APPLICATION).as_deref(), reading)
}

pub fn open(bytes: &[u8]) -> Result<gif::Decoder<&[u8]>> {
    let mut options = gif::DecodeOptions::new();
    options.allow_unknown_blocks(true);
    options.read_info(bytes).map_err(refusal)
}

/// The data of an application's extension that stands before the first frame. The crate skips it.
fn extension(bytes: &[u8], application: &[u8]) -> Option<Vec<u8>> {
    let flags = bytes.get(10)?;
    let palette_bytes = if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let mut rest = bytes.get(SCREEN_BYTES + palette_bytes..)?;
    while let [EXTENSION, label, blocks @ ..] = rest {
        let mut data = Vec::new();
        rest = blocks;
        while let length @ 1.. = *rest.split_off_first()? {
            data.extend(rest.split_off(..usize::from(length))?);
        }
        if let (APPLICATION, Some(records)) = (*label, data.strip_prefix(application)) {
            return Some(records.to_vec());
        }
    }
    None
}

pub fn refusal(error: DecodingError) -> FormatError {
    match error {
        DecodingError::UnexpectedEof | DecodingError::Io(_) => FormatError::truncated("GIF"),
        other => FormatError::damaged("GIF", &other),
    }
}
