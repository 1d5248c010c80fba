//! The lines of a BDF font, each a keyword and its values.

use crate::formats::error::{Code, FormatError, Result};
use crate::formats::font::FARTHEST;
use crate::formats::text::{self, quoted};
use crate::formats::tree::Spot;

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    source: &'a str,
    rest: &'a str,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub keyword: &'a str,
    pub values: &'a str,
    pub spot: Spot<'a>,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, rest: source }
    }

    /// The next that is neither blank nor a comment. Callers stop at `ENDFONT`, so the end of the text is a fault.
    pub fn take(&mut self) -> Result<Line<'a>> {
        loop {
            let rest = self.rest.trim_start();
            let end = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
            let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
            self.rest = after;
            let (keyword, values) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let spot = Spot::new(self.source, text::offset_in(self.source.as_bytes(), line.as_bytes()));
            match keyword {
                // A last line that is cut short would be blamed for what it lacks.
                _ if end.is_none() && keyword != "ENDFONT" => {
                    return Err(FormatError::truncated("BDF").at(Spot::new(self.source, self.source.len()).position()));
                }
                "COMMENT" => {}
                _ => return Ok(Line { keyword, values: values.trim(), spot }),
            }
        }
    }
}

impl Line<'_> {
    pub fn fault(&self, code: Code, message: impl Into<String>) -> FormatError {
        code.because(message).at(self.spot.position())
    }

    pub fn must_be(&self, expected: &str) -> FormatError {
        self.fault(
            Code::Corrupt,
            format!("{} must be followed by {expected}, not {}", self.keyword, quoted(self.values)),
        )
    }

    /// A property's value.
    pub fn unquoted(&self) -> &str {
        self.values.trim_matches('"')
    }

    /// Its first values, which are distances in pixels.
    pub fn pixels<const N: usize>(&self) -> Result<[i32; N]> {
        let (mut words, mut numbers) = (self.unquoted().split_whitespace(), [0; N]);
        for number in &mut numbers {
            let parsed = words.next().and_then(|word| word.parse().ok()).filter(|n| (-FARTHEST..=FARTHEST).contains(n));
            let count = || if N == 1 { "a whole number".into() } else { format!("{N} whole numbers") };
            *number = parsed.ok_or_else(|| self.must_be(&format!("{} within ±{FARTHEST}", count())))?;
        }
        Ok(numbers)
    }
}
