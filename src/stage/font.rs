//! The built-in font. It is drawn in `font.txt` and packed at compile time, at five bytes a glyph.

/// From one character to the next, in font pixels.
pub const ADVANCE: usize = 6;
/// From one line to the next, in font pixels.
pub const LINE_HEIGHT: i32 = 9;

/// The sheet has printable ASCII, then the box that stands for any missing character, then these.
const SYMBOLS: [char; 8] = ['♥', '★', '←', '↑', '→', '↓', '×', '°'];
const MISSING: usize = 95;
const COUNT: usize = MISSING + 1 + SYMBOLS.len();

static GLYPHS: [[u8; 5]; COUNT] = pack(include_bytes!("font.txt"));

/// The sheet is bands of 13 glyphs, with a space between glyphs and an empty line between bands.
const fn pack(sheet: &[u8]) -> [[u8; 5]; COUNT] {
    const ACROSS: usize = 13;
    const LINE: usize = ACROSS * 6;
    const BAND: usize = LINE * 8 + 1;
    assert!(sheet.len() == COUNT / ACROSS * BAND - 1, "font.txt has a line of the wrong length");
    let mut glyphs = [[0; 5]; COUNT];
    let mut at = 0;
    while at < sheet.len() {
        if sheet[at] == b'#' {
            let (band, row, column) = (at / BAND, at % BAND / LINE, at % BAND % LINE);
            glyphs[band * ACROSS + column / 6][column % 6] |= 1 << row;
        }
        at += 1;
    }
    glyphs
}

/// A character's five columns from the left. Bit 0 of a column is its top pixel.
#[inline(never)]
pub fn glyph(character: char) -> [u8; 5] {
    GLYPHS[match character {
        ' '..='~' => character as usize - 32,
        _ => SYMBOLS.iter().position(|&symbol| symbol == character).map_or(MISSING, |place| MISSING + 1 + place),
    }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_has_a_glyph_of_its_own() {
        let mut glyphs: Vec<_> = (' '..='~').chain(SYMBOLS).chain(['가']).map(glyph).collect();
        glyphs.sort_unstable();
        glyphs.dedup();
        assert_eq!(glyphs.len(), COUNT);
        assert_eq!(glyph('L'), [0x7f, 0x40, 0x40, 0x40, 0x40]);
        assert_eq!(glyph('_'), [0x80; 5]);
    }
}
