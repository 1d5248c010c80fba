//! From a font's own codes to characters.

use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;
use crate::formats::text::quoted;
use crate::formats::tree::Spot;

/// Codes 128 to 159, where Windows-1252 differs from Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

#[derive(Default)]
pub enum Charset {
    #[default]
    Unicode,
    Windows1252,
    /// Only its ASCII is known.
    Other(String),
}

impl Charset {
    /// By X11's name or BMFont's. A font that gives none is in Unicode.
    pub fn named(name: &str) -> Self {
        let key = name.to_ascii_uppercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
        match key.as_str() {
            "" | "ISO88591" => Self::Unicode,
            _ if ["ISO10646", "UNICODE", "UTF"].iter().any(|start| key.starts_with(start)) => Self::Unicode,
            "ANSI" | "MICROSOFTCP1252" | "WINDOWS1252" => Self::Windows1252,
            _ => Self::Other(name.into()),
        }
    }

    /// The character that a code stands for. A code that stands for none, such as half of a UTF-16 pair, gives `None`.
    pub fn character(&self, code: u32, spot: Spot) -> Result<Option<char>> {
        match self {
            Self::Windows1252 if (128..160).contains(&code) => Ok(WINDOWS_1252.chars().nth(code as usize - 128)),
            Self::Other(name) if code >= 128 => {
                let message = format!("the font's encoding is {}, which is not read: save it in Unicode", quoted(name));
                Err(Code::Unsupported.because(message).at(spot.position()))
            }
            _ => Ok(char::from_u32(code)),
        }
    }
}

/// Tells once of glyphs whose codes stand for no character.
pub fn warn_of_strays(first: Option<(u32, Spot)>, reading: &mut Reading) {
    if let Some((code, spot)) = first {
        let message = format!("code {code} is no Unicode character, so its glyph and any like it are left out");
        reading.warn(Code::Skipped.because(message).at(spot.position()));
    }
}
