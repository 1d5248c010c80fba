//! Tells the header's lines from the grid's. The grid need not begin at the first digit, nor with a digit.

use super::Judge;
use super::header::{Header, is_identifier};
use crate::data::limits::LEVEL_SIDE;
use crate::formats::error::{Code, FormatError, Position, Result};
use crate::formats::text::offset_in;

/// The most lines in a scene, blank ones included.
const LINES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// The place of the character with this index.
    pub fn position(&self, index: usize) -> Position {
        Position { line: self.number, column: index as u32 + 1 }
    }

    /// The place of a slice of the line.
    pub fn position_of(&self, part: &str) -> Position {
        self.position(self.text[..offset_in(self.text.as_bytes(), part.as_bytes())].chars().count())
    }

    /// The first word and the rest, both trimmed.
    pub fn words(&self) -> (&'a str, &'a str) {
        let text = self.text.trim();
        let (identifier, value) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        (identifier, value.trim_start())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Entry,
    Row,
    /// Words that are an unknown entry, unless they lie between two rows.
    Unsure,
}

fn kind_of(line: &Line) -> Kind {
    let (word, rest) = line.words();
    let cells = || line.text.chars().filter(|character| !character.is_whitespace());
    let is_cell =
        |character: char| character.is_ascii_digit() || character.is_whitespace() || "NSEWDd".contains(character);
    let is_spaced = || line.text.split_whitespace().all(|cell| cell.chars().count() == 1) && cells().count() >= 3;
    let is_mostly_floor_and_wall = || cells().filter(|cell| matches!(cell, '0' | '1')).count() * 2 > cells().count();

    if word.is_empty() {
        Kind::Blank
    } else if matches!(word.as_bytes(), [b'0'..=b'9']) {
        // `3 ./lamp.xpm` against `3 0 0 1`, and `1 ./wall.xpm` against `1 10x01`.
        let names_file =
            if word < "2" { rest.contains('/') || has_extension(rest) } else { !rest.chars().all(is_cell) };
        if names_file && !is_spaced() { Kind::Entry } else { Kind::Row }
    } else if is_identifier(word) {
        if is_spaced() && cells().all(is_cell) { Kind::Row } else { Kind::Entry }
    } else if word.starts_with('1') && !has_extension(line.text) {
        Kind::Row
    } else if line.text.contains(['/', ',']) || has_extension(line.text) {
        Kind::Entry
    } else if word.starts_with(|first: char| first.is_ascii_digit())
        || is_spaced()
        || is_mostly_floor_and_wall()
        || (cells().count() >= 3 && cells().all(|cell| word.starts_with(cell)))
    {
        Kind::Row
    } else {
        Kind::Unsure
    }
}

/// Where the first `.xpm`, `.xpm42` or `.png` that ends a word ends.
pub fn extension_end(text: &str) -> Option<usize> {
    text.match_indices('.').find_map(|(dot, _)| {
        [".xpm", ".xpm42", ".png"].into_iter().find_map(|extension| {
            let (ending, rest) = text[dot..].split_at_checked(extension.len())?;
            let ends_word = rest.chars().next().is_none_or(char::is_whitespace);
            (ending.eq_ignore_ascii_case(extension) && ends_word).then_some(dot + extension.len())
        })
    })
}

fn has_extension(text: &str) -> bool {
    extension_end(text).is_some()
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.lines().zip(1..).map(|(text, number)| Line { number, text })
}

pub fn looks_like_scene(text: &str) -> bool {
    lines(text).take(LINES).any(|line| {
        let (word, rest) = line.words();
        let is_wall =
            || line.text.matches('1').count() >= 3 && line.text.trim().chars().all(|cell| "1 ".contains(cell));
        (matches!(word, "NO" | "SO" | "WE" | "EA") && (rest.contains('/') || has_extension(rest))) || is_wall()
    })
}

/// Gives the header its lines, and returns the grid's. Where header lines divide the rows, the part with a start counts.
pub fn split<'a>(text: &'a str, header: &mut Header, judge: &mut Judge) -> Result<Vec<Line<'a>>> {
    if let Some(line) = lines(text).nth(LINES) {
        return Err(Code::TooLarge.because(format!("the scene has more than {LINES} lines")).at(line.position(0)));
    }
    let mut rows: Vec<Line> = Vec::new();
    let (mut is_interrupted, mut has_start) = (false, false);
    let mut kinds = lines(text).map(|line| (line, kind_of(&line))).filter(|(_, kind)| *kind != Kind::Blank).peekable();
    while let Some((line, kind)) = kinds.next() {
        let follows_row = rows.last().is_some_and(|row| row.number + 1 == line.number);
        let precedes_row =
            kinds.peek().is_some_and(|(next, kind)| next.number == line.number + 1 && *kind != Kind::Entry);
        if kind == Kind::Entry || (kind == Kind::Unsure && !(follows_row && precedes_row)) {
            if let Some(first) = rows.first().filter(|_| !is_interrupted) {
                let message =
                    format!("this line follows the grid, which starts on line {} and must come last", first.number);
                judge.tolerate(
                    Code::GridNotLast.because(message).at(line.position_of(line.words().0)),
                    "it is read as header",
                )?;
                is_interrupted = true;
            }
            header.read(&line, judge)?;
            continue;
        }
        if is_interrupted {
            let skipped = if has_start { line } else { rows[0] };
            judge
                .reading
                .warn(Code::Skipped.because("rows that lie apart from the grid are skipped").at(skipped.position(0)));
            if has_start {
                while kinds.next_if(|(_, kind)| *kind == Kind::Row).is_some() {}
                continue;
            }
            (rows, is_interrupted) = (Vec::new(), false);
        }
        if rows.first().is_some_and(|first| line.number - first.number >= LEVEL_SIDE) {
            return Err(too_large("rows", line.position(0)));
        }
        has_start |= line.text.contains(['N', 'S', 'E', 'W']);
        rows.push(line);
    }
    Ok(rows)
}

pub fn too_large(what: &str, position: Position) -> FormatError {
    Code::TooLarge.because(format!("the grid has more than {LEVEL_SIDE} {what}")).at(position)
}
