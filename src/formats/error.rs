use std::fmt;

use crate::data;

pub(super) type Result<T> = std::result::Result<T, FormatError>;

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// The kind of a fault. Codes are stable; messages are not.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            /// The code as the npm package spells it, such as `open-grid`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    /// The file has nothing in it.
    Empty = "empty",
    /// The file is not of a kind that this call reads.
    UnknownFormat = "unknown-format",
    /// The file uses a variant of its format that is not read.
    Unsupported = "unsupported",
    /// The file ends early.
    Truncated = "truncated",
    /// The file breaks its format's rules.
    Corrupt = "corrupt",
    /// The file, or what it describes, is past a limit.
    TooLarge = "too-large",
    /// A file that this one names could not be had.
    MissingFile = "missing-file",
    /// A picture that this file names could not be decoded.
    BadTexture = "bad-texture",
    /// The IFF picture is HAM or true colour, and so has no indices.
    NotIndexed = "not-indexed",
    /// The picture has more than 256 colours.
    TooManyColors = "too-many-colors",
    /// A scene's header line starts with an unknown word.
    UnknownIdentifier = "unknown-identifier",
    /// A scene's header gives an identifier twice.
    DuplicateIdentifier = "duplicate-identifier",
    /// A scene's header lacks an identifier.
    MissingIdentifier = "missing-identifier",
    /// A scene's identifier has nothing after it.
    MissingValue = "missing-value",
    /// A colour cannot be read.
    BadColor = "bad-color",
    /// A scene's `R` is not two positive integers.
    BadResolution = "bad-resolution",
    /// The scene has no grid.
    NoGrid = "no-grid",
    /// A header line follows the grid.
    GridNotLast = "grid-not-last",
    /// A blank line lies between two rows of the grid.
    BlankLineInGrid = "blank-line-in-grid",
    /// The grid has a character that stands for nothing.
    UnknownCell = "unknown-cell",
    /// The grid has no `N`, `S`, `E` or `W`.
    NoStart = "no-start",
    /// The grid has more than one of `N`, `S`, `E` and `W`.
    MultipleStarts = "multiple-starts",
    /// An open cell lies beside a blank or the edge.
    OpenGrid = "open-grid",
    /// A part of the file was left out. Only a warning.
    Skipped = "skipped",
    /// Not given: a PNG holds every range. It stays for programs that name it.
    RangeNotStored = "range-not-stored",
    /// A range's rate was changed to close a GIF's loop. Only a warning.
    RateNudged = "rate-nudged",
}

/// A place in a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters. A tab is one, and a byte order mark is none.
    pub column: u32,
}

/// Why a file was refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FormatError {
    /// The kind of fault.
    pub code: Code,
    /// What is wrong, in English, without the position. It holds no control characters.
    pub message: String,
    /// Where the fault lies in the text that was passed in. For another file's fault, where that file is named.
    pub position: Option<Position>,
    /// The other file that the fault is about, as it was asked of `read_file`.
    pub path: Option<String>,
    /// The index of the cycle range that a warning is about.
    pub range: Option<usize>,
    /// The rate that was used for that range instead of its own.
    pub rate: Option<f64>,
}

/// A fault that did not stop the work. It has the same fields as one that did.
pub type Warning = FormatError;

impl Code {
    pub(super) fn because(self, message: impl Into<String>) -> FormatError {
        FormatError { code: self, message: message.into(), position: None, path: None, range: None, rate: None }
    }
}

impl FormatError {
    pub(super) fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    pub(super) fn truncated(format: &str) -> Self {
        Code::Truncated.because(format!("the {format} file ends early"))
    }

    /// A fault that a decoding crate found.
    pub(super) fn damaged(format: &str, cause: &dyn fmt::Display) -> Self {
        Code::Corrupt
            .because(format!("the {format} file is damaged: {}", super::text::printable(&cause.to_string(), 200)))
    }

    /// This fault of the file at `path`, as a fault of the file that names it.
    pub(super) fn inside(self, path: &str) -> Self {
        let line = self.position.map(|position| format!(", line {}", position.line)).unwrap_or_default();
        let message = format!("in {}{line}: {}", super::text::quoted(path), self.message);
        Self { message, position: None, path: self.path.or(Some(path.into())), ..self }
    }
}

impl From<data::Error> for FormatError {
    fn from(error: data::Error) -> Self {
        let code = if error == data::Error::OutOfMemory { Code::TooLarge } else { Code::Corrupt };
        code.because(error.to_string())
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for FormatError {}
