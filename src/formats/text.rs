//! Text files, places in them, and their words in messages.

use std::borrow::Cow;

use super::error::{Code, Position, Result};

pub const START: Position = Position { line: 1, column: 1 };

pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// For files whose words are skipped or are paths, so that a stray byte does no silent harm.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    Ok(String::from_utf8_lossy(body(bytes)?))
}

/// For files whose words are handed to the caller.
pub fn decode_exactly(bytes: &[u8]) -> Result<&str> {
    let body = body(bytes)?;
    str::from_utf8(body).map_err(|error| {
        Code::UnknownFormat
            .because("this is not UTF-8: save the file as UTF-8 text")
            .at(position(body, error.valid_up_to()))
    })
}

fn body(bytes: &[u8]) -> Result<&[u8]> {
    if bytes.contains(&0) {
        return Err(Code::UnknownFormat.because("the file is binary or UTF-16: save it as UTF-8 text").at(START));
    }
    Ok(without_bom(bytes))
}

/// The place of the byte at `offset`.
pub fn position(text: &[u8], offset: usize) -> Position {
    let before = &text[..offset.min(text.len())];
    let line_start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    Position {
        line: before.iter().filter(|&&byte| byte == b'\n').count() as u32 + 1,
        column: String::from_utf8_lossy(&before[line_start..]).chars().count() as u32 + 1,
    }
}

/// Where `part`, which is a slice of `whole`, starts in it.
pub fn offset_in(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr().saturating_sub(whole.as_ptr().addr())
}

/// At most `limit` characters of a file's text, with control characters spelt out.
pub fn printable(text: &str, limit: usize) -> String {
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == limit => return shown + "…",
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text, 120))
}
