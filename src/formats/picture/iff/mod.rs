//! IFF pictures: FORM ILBM, which is planar, and FORM PBM, which is chunky. Every field is big-endian.

mod body;
mod ranges;
mod screen;

use super::{Parts, Picture, Wanted, palette_from_rgb, used_entries, with_alpha};
use crate::data::{Bitmap, Color, CycleRange};
use crate::formats::error::{Code, FormatError, Result};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;
use body::{Body, Header};
pub(super) use screen::pixel_aspect;
use screen::{EXTRA_HALF_BRITE, HOLD_AND_MODIFY};

/// How many colours of a half-brite picture are its own. Each has a twin, half as bright, this many entries later.
const FULL_BRITE: u8 = 32;

pub(super) fn read(bytes: &[u8], wanted: Wanted, reading: &mut Reading) -> Result<Picture> {
    let (form, contents) = bytes.get(8..).and_then(<[u8]>::split_first_chunk::<4>).ok_or_else(truncated)?;
    let is_chunky = match form {
        b"ILBM" => false,
        b"PBM " => true,
        _ => {
            let form = quoted(&String::from_utf8_lossy(form));
            return Err(Code::Unsupported.because(format!("the IFF file is a FORM {form}, not an ILBM or PBM picture")));
        }
    };
    let find = |name: &[u8; 4]| find(contents, name);
    let lacking = |what: &str| {
        let stated = u32::from_be_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]) as usize;
        let lacks = || Code::Unsupported.because(format!("the IFF file holds no picture: it has no {what} chunk"));
        if stated > bytes.len() - 8 { truncated() } else { lacks() }
    };
    let header = Header::read(find(b"BMHD").ok_or_else(|| lacking("BMHD"))?, is_chunky)?;
    let Header { width, height, planes, .. } = header;
    reading.admit(width, height)?;

    let mode = screen::mode(contents);
    let mut palette = find(b"CMAP").map_or_else(|| greys(planes.min(8)), palette_from_rgb);
    // The earliest HAM pictures have no CAMG, and show it by six planes with sixteen colours.
    let is_ham = !is_chunky
        && mode.map_or(planes == 6 && palette.len() == 16, |mode| {
            mode & HOLD_AND_MODIFY != 0 && (5..=8).contains(&planes)
        });
    if wanted == Wanted::Indices && (is_ham || planes > 8) {
        let kind = if is_ham { "HAM (hold and modify)".into() } else { format!("true colour ({planes} planes)") };
        return Err(Code::NotIndexed.because(format!("the IFF picture is {kind}, so it has no indices to cycle")));
    }
    // As in GrafX2, six planes with 32 colours are half-brite whatever the mode says.
    let lacks_twins = !is_chunky && palette.len() == usize::from(FULL_BRITE);
    let is_half_brite =
        !is_ham && planes == 6 && (lacks_twins || mode.is_some_and(|mode| mode & EXTRA_HALF_BRITE != 0));
    if is_half_brite {
        palette.resize(usize::from(FULL_BRITE), Color::BLACK);
        palette.extend_from_within(..);
        palette[usize::from(FULL_BRITE)..]
            .iter_mut()
            .for_each(|color| *color = Color::from_pixel(color.pixel() >> 1 & 0x7f_7f7f | 0xff << 24));
    }
    if let Some(color) = header.transparent_entry.and_then(|entry| palette.get_mut(entry)) {
        *color = with_alpha(*color, 0);
    }
    if [b"PCHG", b"SHAM", b"CTBL"].into_iter().any(|name| find(name).is_some()) {
        reading.warn(Code::Skipped.because("the palette changes from row to row, and only the first is used"));
    }

    let body = Body::read(find(b"BODY").ok_or_else(|| lacking("BODY"))?, header)?;
    if wanted == Wanted::Colors {
        return Ok(Picture::TrueColor(paint(&body, palette, is_ham)?));
    }
    let mut ranges = ranges::read(chunks(contents), is_chunky, reading);
    if is_half_brite {
        ranges.extend(ranges::half_brite_twins(&ranges));
    }
    let mut indices = body.values(0..planes)?;
    if let Some(mask) = body.mask()? {
        apply_mask(&mut indices, &mask, &mut palette, &ranges, reading);
    }
    Parts { width, height, indices, palette, ranges }.assemble(reading)
}

fn truncated() -> FormatError {
    FormatError::truncated("IFF")
}

/// Each chunk's name and data. The last may be cut short.
fn chunks(mut rest: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let (name, after) = rest.split_first_chunk()?;
        let (length, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at(after.len().min(u32::from_be_bytes(*length) as usize));
        rest = after.get(data.len() % 2..).unwrap_or_default();
        Some((name, data))
    })
}

fn find<'a>(contents: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    chunks(contents).find(|chunk| chunk.0 == name).map(|chunk| chunk.1)
}

fn greys(planes: usize) -> Vec<Color> {
    let last = (1 << planes) - 1;
    (0..=last).map(|index| Color::hex(index * 255 / last * 0x01_0101)).collect()
}

fn paint(body: &Body, mut palette: Vec<Color>, is_ham: bool) -> Result<Bitmap> {
    let Header { width, height, planes, .. } = body.header;
    let mut bitmap = Bitmap::new(width, height, Color::BLACK)?;
    palette.resize(256, Color::BLACK);
    if planes > 8 {
        for channel in 0..planes / 8 {
            let values = body.values(channel * 8..channel * 8 + 8)?;
            bitmap.rgba_mut().iter_mut().skip(channel).step_by(4).zip(values).for_each(|(byte, value)| *byte = value);
        }
    } else {
        let values = body.values(0..planes)?;
        for (row, values) in
            bitmap.pixels_mut().chunks_exact_mut(width as usize).zip(values.chunks_exact(width as usize))
        {
            let mut color = palette[0];
            for (pixel, &value) in row.iter_mut().zip(values) {
                color =
                    if is_ham { hold_and_modify(color, value, planes, &palette) } else { palette[usize::from(value)] };
                *pixel = color.pixel();
            }
        }
    }
    for (pixel, is_opaque) in bitmap.rgba_mut().chunks_exact_mut(4).zip(body.mask()?.unwrap_or_default()) {
        pixel[3] *= is_opaque;
    }
    Ok(bitmap)
}

/// A HAM pixel is a palette entry, or the pixel to its left with one channel replaced.
fn hold_and_modify(left: Color, value: u8, planes: usize, palette: &[Color]) -> Color {
    let bits = if planes <= 6 { 4 } else { 6 };
    let [red, green, blue, _] = left.channels();
    let high = value << (8 - bits);
    let level = high | high >> bits;
    match value >> bits {
        0 => palette[usize::from(value)],
        1 => Color::rgb(red, green, level),
        2 => Color::rgb(level, green, blue),
        _ => Color::rgb(red, level, blue),
    }
}

/// Moves a mask plane into the palette, changing as few indices as it can.
fn apply_mask(indices: &mut [u8], mask: &[u8], palette: &mut Vec<Color>, ranges: &[CycleRange], reading: &mut Reading) {
    // An entry that shows or cycles must stay opaque.
    let mut needed = [false; 256];
    let shown = indices.iter().zip(mask).filter(|(_, is_opaque)| **is_opaque != 0).map(|(&index, _)| index);
    shown
        .chain(ranges.iter().flat_map(|range| range.entries.iter()))
        .for_each(|entry| needed[usize::from(entry)] = true);
    let used = used_entries(indices);
    let free = |from: usize| (from..256).find(|&entry| !needed[entry] && !used[entry]);
    let spare = (0..256).find(|&entry| !needed[entry] && used[entry]).or(free(palette.len())).or(free(0));
    for (index, _) in indices.iter_mut().zip(mask).filter(|(_, is_opaque)| **is_opaque == 0) {
        let Some(entry) = Some(usize::from(*index)).filter(|&entry| !needed[entry]).or(spare) else {
            return reading
                .warn(Code::Skipped.because("the mask is left out: no palette entry is free to be transparent"));
        };
        *index = entry as u8;
        palette.resize(palette.len().max(entry + 1), Color::BLACK);
        palette[entry] = with_alpha(palette[entry], 0);
    }
}
