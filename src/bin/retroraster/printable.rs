//! The user's text, made safe for a terminal.

use unicode_width::UnicodeWidthChar;

/// `text` with each character that would steer the terminal, or reorder the line, spelled out.
pub fn printable(text: &str) -> String {
    let steers = |character: char| {
        character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|each| if steers(each) { each.escape_default().to_string() } else { each.to_string() }).collect()
}

/// The start of `text` that fits in `columns`.
pub fn clipped(text: &str, mut columns: usize) -> String {
    let fits =
        |character: &char| columns.checked_sub(character.width().unwrap_or(0)).map(|left| columns = left).is_some();
    text.chars().take_while(fits).collect()
}
