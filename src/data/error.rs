use std::fmt;

/// The result of a call that checks its arguments.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. The object it was made on stays usable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A value lies outside what its field takes. It holds the field's name, and what the field takes.
    Invalid(&'static (&'static str, &'static str)),
    /// A level has a character that is neither built in nor in its legend.
    UnknownCell {
        /// The character.
        character: char,
        /// Its row, counted from 1.
        row: u16,
        /// Its column, counted from 1.
        column: u16,
    },
    /// A tile map's cell was given a number that its tileset lacks.
    UnknownTile {
        /// The cell's column, counted from 0.
        column: u16,
        /// Its row, counted from 0.
        row: u16,
    },
    /// A flow found too few palette entries free.
    #[cfg(feature = "paint")]
    PaletteFull {
        /// How many it would take.
        needed: u16,
        /// How many there are.
        free: u16,
    },
    /// A renderer was asked to draw its own frame into that frame.
    OwnSource,
    /// A texture was changed while its pixels were borrowed.
    Borrowed,
    /// An allocation failed.
    OutOfMemory,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid((field, expected)) => write!(f, "{field} must be {expected}"),
            Self::UnknownCell { character, row, column } => {
                if character.is_control() {
                    write!(f, "character {}", u32::from(*character))?;
                } else {
                    write!(f, "'{character}'")?;
                }
                write!(f, " at row {row}, column {column} is not in level.legend")
            }
            Self::UnknownTile { column, row } => {
                write!(f, "the tile for column {column} of row {row} is not in the tileset, whose first tile is 1")
            }
            #[cfg(feature = "paint")]
            Self::PaletteFull { needed, free } => {
                write!(
                    f,
                    "the palette is full: the flow takes {needed} entries, and {free} are free. Merge some colours"
                )
            }
            Self::OwnSource => f.write_str("a renderer cannot be its own source"),
            Self::Borrowed => f.write_str("the texture's pixels are still borrowed"),
            Self::OutOfMemory => f.write_str("out of memory"),
        }
    }
}

impl std::error::Error for Error {}

pub(crate) fn require(holds: bool, rule: &'static (&'static str, &'static str)) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid(rule)) }
}

#[cfg(test)]
mod tests {
    use crate::pixel::testing::test;

    /// Every `?` copies an error. A larger one adds 5 KB to the package's download.
    #[test]
    fn an_error_is_two_words() {
        assert_eq!(size_of::<super::Error>(), 2 * size_of::<usize>());
    }
}
