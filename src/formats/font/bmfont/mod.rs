//! AngelCode's BMFont, as text or as XML. Its glyphs are gathered from all pages into one picture.

mod descriptor;
mod ink;
mod tags;

use std::collections::{BTreeMap, HashMap};

use crate::data::{Bitmap, Font, Glyph, Rect};
use crate::formats::error::{Code, Result};
use crate::formats::reading::{ReadFile, Reading};
use crate::formats::{named, sheet};
use descriptor::{Descriptor, Listed};
use ink::{Ink, Survey};

pub fn read(source: &str, read_file: ReadFile, reading: &mut Reading) -> Result<Font> {
    let font = Descriptor::read(source, reading)?;
    if let Some(glyph) = font.glyphs.iter().find(|glyph| has_ink(glyph) && !font.pages.contains_key(&glyph.page)) {
        let message = format!("{} lies on page {}, which no \"page\" tag names", name(glyph), glyph.page);
        return Err(Code::Corrupt.because(message).at(glyph.spot.position()));
    }
    let pictures = named::pages(read_file, font.pages.values().cloned(), reading)?;
    // Each distinct picture is numbered and looked over once, however many pages name it.
    let (mut pages, mut numbers, mut number_of) = (Vec::new(), HashMap::new(), BTreeMap::new());
    for (&id, page) in &font.pages {
        let number = numbers.entry(&page.0).or_insert_with(|| {
            named::check_size(page, &pictures[&page.0], font.page_size, reading);
            pages.push((&pictures[&page.0], true));
            pages.len() - 1
        });
        number_of.insert(id, *number);
    }

    // Characters that share their texels still do afterwards.
    let (mut parts, mut known, mut part_of_glyph) = (vec![(0, Rect::default(), 0)], HashMap::new(), Vec::new());
    for glyph in &font.glyphs {
        let Some(&number) = number_of.get(&glyph.page).filter(|_| has_ink(glyph)) else {
            part_of_glyph.push(0);
            continue;
        };
        let (picture, corner_is_blank) = &mut pages[number];
        let part =
            sheet::part_of(picture, glyph.stored, || name(glyph)).map_err(|fault| fault.at(glyph.spot.position()))?;
        *corner_is_blank &= !reaches_corner(part, picture);
        part_of_glyph.push(*known.entry((number, glyph.stored, glyph.channels)).or_insert_with(|| {
            parts.push((number, part, glyph.channels));
            parts.len() - 1
        }));
    }
    let survey = |&(picture, corner_is_blank): &(&Bitmap, bool)| {
        Survey::new(picture, picture.pixels().last().copied().filter(|_| corner_is_blank), &font.channels)
    };
    let surveys: Vec<_> = pages.iter().map(survey).collect();

    let sizes: Vec<_> = parts.iter().map(|(_, part, _)| (part.width, part.height)).collect();
    let (mut image, places) = sheet::arrange(&sizes, "glyphs")?;
    for (&(number, part, mask), &place) in parts.iter().zip(&places).skip(1) {
        let (stored, survey) = (|| sheet::rows(pages[number].0, part), &surveys[number]);
        let ink = Ink::choose(&font.channels, survey, mask, stored().flatten());
        for (row, stored) in sheet::rows_mut(&mut image, place).zip(stored()) {
            row.iter_mut().zip(stored).for_each(|(pixel, &stored)| *pixel = ink.read(stored, survey));
        }
    }
    let glyphs = font.glyphs.iter().zip(part_of_glyph);
    let glyphs = glyphs.map(|(glyph, part)| (glyph.character, Glyph::new(places[part], glyph.offset, glyph.advance)));
    let plain = Font::new(image, font.line_height, glyphs);
    Ok(Font { kerning: font.kerning, ..plain })
}

fn has_ink(glyph: &Listed) -> bool {
    glyph.stored[2] > 0 && glyph.stored[3] > 0
}

fn name(glyph: &Listed) -> String {
    format!("the glyph of U+{:04X}", u32::from(glyph.character))
}

/// Whether a part has the picture's last pixel, which packers fill last.
fn reaches_corner(part: Rect, picture: &Bitmap) -> bool {
    (part.x as u32 + part.width, part.y as u32 + part.height) == (picture.width(), picture.height())
}
