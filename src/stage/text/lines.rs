//! Where text breaks into lines.

use super::TextOptions;
use super::typeface::Tables;

pub(super) struct Line<'a> {
    pub characters: &'a [char],
    /// In font pixels.
    pub width: i64,
}

pub(super) struct Lines<'a> {
    font: &'a Tables,
    rest: Option<&'a [char]>,
    /// How far the pen may go.
    room: i64,
}

/// Whether a line may break here, which drops the character.
fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\u{200b}' | '\u{3000}')
}

/// Whether it should not begin a line.
fn is_closer(character: char) -> bool {
    matches!(character, '.' | ',' | ':' | ';' | '!' | '?' | ')' | ']' | '}' | '%' | '…' | '’' | '”')
        || matches!(character, '、' | '。' | '」' | '』' | '！' | '？' | '）' | '，')
}

impl<'a> Lines<'a> {
    pub fn new(font: &'a Tables, text: &'a [char], options: &TextOptions) -> Self {
        let room = options.wrap.map_or(i64::MAX, |wrap| i64::from(wrap / options.scale) + font.gap);
        Self { font, rest: Some(text), room }
    }

    #[inline(never)]
    fn cut(&mut self, text: &'a [char], (end, pen): (usize, i64), next: Option<usize>) -> Option<Line<'a>> {
        self.rest = next.map(|next| &text[next..]);
        Some(Line { characters: &text[..end], width: (pen - self.font.gap).max(0) })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Line<'a>> {
        let text = self.rest?;
        let (mut pen, mut before) = (0, None);
        // Places to end the line, each with the pen there: after the last whole word, and within this one.
        let (mut word_end, mut inside) = ((0, 0), None);
        let (mut word_start, mut end) = (0, text.len());
        for (at, &character) in text.iter().enumerate() {
            if character == '\n' {
                end = at;
                break;
            }
            let advance = i64::from(self.font.letter(character).advance);
            let after = pen + self.font.kerning(before, character) + advance;
            if is_space(character) {
                word_end = if word_start < at { (at, pen) } else { word_end };
                word_start = at + 1;
            } else if advance > 0 && self.room < i64::MAX {
                let overflows = after > self.room;
                if word_start < at && (!is_closer(character) || (overflows && inside.is_none())) {
                    inside = Some((at, pen));
                }
                if overflows && word_end.0 > 0 {
                    return self.cut(text, word_end, Some(word_start));
                } else if overflows && word_start > 0 {
                    // An indent gives way before the word after it does.
                    self.rest = Some(&text[word_start..]);
                    return self.next();
                } else if let Some(inside) = inside.filter(|_| overflows) {
                    return self.cut(text, inside, Some(inside.0));
                }
            }
            (pen, before) = (after, Some(character));
        }
        // Spaces that hang past the edge take no room.
        let hangs = pen > self.room && word_start == end;
        self.cut(text, if hangs { word_end } else { (end, pen) }, (end < text.len()).then_some(end + 1))
    }
}
