//! The built-in font. It is drawn in `font.txt`, which becomes its ink at compile time.

use std::borrow::Cow;

use super::typeface::{INK_SLACK, Letter, Tables};

/// From one character to the next, in font pixels.
pub const ADVANCE: usize = 6;
/// From one line to the next, in font pixels.
pub const LINE_HEIGHT: usize = 9;

/// The sheet has printable ASCII, then the box that stands for any missing character, then these.
const SYMBOLS: [char; 8] = ['°', '×', '←', '↑', '→', '↓', '★', '♥'];
const ASCII: usize = 95;
const COUNT: usize = ASCII + 1 + SYMBOLS.len();

/// The sheet is bands of 13 glyphs, with a space between glyphs and an empty line between bands.
const SHEET: &[u8] = include_bytes!("font.txt");
const ACROSS: usize = 13;
const LINE: usize = ACROSS * ADVANCE;
const BAND: usize = LINE * 8 + 1;

static INK: [u32; COUNT / ACROSS * BAND - 1 + INK_SLACK] = {
    let mut ink = [0; _];
    assert!(SHEET.len() + INK_SLACK == ink.len(), "font.txt has a line of the wrong length");
    let mut at = 0;
    while at < SHEET.len() {
        ink[at] = if SHEET[at] == b'#' { u32::MAX } else { 0 };
        at += 1;
    }
    ink
};

static LETTERS: [Letter; COUNT] = {
    let mut letters = [Letter::blank(' ', 0); _];
    let mut place = 0;
    while place < COUNT {
        letters[place] = letter(place);
        place += 1;
    }
    letters
};

pub(super) static BUILT_IN: Tables = Tables {
    ink: Cow::Borrowed(&INK),
    is_stencil: true,
    letters: Cow::Borrowed(&LETTERS),
    missing: letter(ASCII),
    kerning: Vec::new(),
    line_height: LINE_HEIGHT as i64,
    gap: 1,
};

const fn letter(place: usize) -> Letter {
    let character = if place <= ASCII { (b' ' + place as u8) as char } else { SYMBOLS[place - ASCII - 1] };
    let start = place / ACROSS * BAND + place % ACROSS * ADVANCE;
    Letter { start: start as u32, pitch: LINE as u16, width: 5, height: 8, ..Letter::blank(character, ADVANCE as i32) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_has_a_glyph_of_its_own() {
        let rows =
            |character| (0..8).map(|row| BUILT_IN.texels(BUILT_IN.letter(character)).row(row)).collect::<Vec<_>>();
        let mut glyphs: Vec<_> = (' '..='~').chain(SYMBOLS).chain(['가']).map(rows).collect();
        glyphs.sort_unstable();
        glyphs.dedup();
        assert_eq!(glyphs.len(), COUNT);
        assert_eq!(rows('_')[6..], [[0; 5], [u32::MAX; 5]]);
    }
}
