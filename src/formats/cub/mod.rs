//! cub3D scenes: a header of `IDENTIFIER value` lines, and then a grid.

mod grid;
mod header;
mod level;
mod lines;
mod placeholder;

pub use level::{CubOptions, LoadedCub, WallNames, load_cub};
pub(super) use lines::looks_like_scene;

use super::detect::{Format, detect_format};
use super::error::{Code, FormatError, Position, Result, Warning};
use super::reading::{Reading, check_file};
use super::text;
use crate::data::Color;
use crate::formats::sort;

/// Which scenes to accept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    /// Also what the bonus part produces, with a warning for each guess.
    #[default]
    Lenient,
    /// Only what the school's subject allows.
    Strict,
}

/// A texture that a scene names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TexturePath {
    /// The path as it is written.
    pub path: String,
    /// Where it is written.
    pub position: Position,
}

/// A scene's floor or ceiling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CubSurface {
    /// One colour.
    Color(Color),
    /// A texture.
    Texture(TexturePath),
}

/// What a `.cub` file says. Whatever its header lacks is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CubScene {
    /// The grid: `0`, `1`, spaces, one of `N S E W`, the doors `D` and `d`, and the characters of `sprites`.
    pub rows: Vec<String>,
    /// `NO`.
    pub north: Option<TexturePath>,
    /// `SO`.
    pub south: Option<TexturePath>,
    /// `EA`.
    pub east: Option<TexturePath>,
    /// `WE`.
    pub west: Option<TexturePath>,
    /// `D` or `DO`.
    pub door: Option<TexturePath>,
    /// `F`, `FT` or `FL`.
    pub floor: Option<CubSurface>,
    /// `C` or `CE`.
    pub ceiling: Option<CubSurface>,
    /// Each digit's sprite. `S` is that of `2`.
    pub sprites: Vec<(char, TexturePath)>,
    /// `R`: the width and the height, each at most 8192.
    pub size: Option<(u32, u32)>,
    /// What was guessed or skipped, in the file's order.
    pub warnings: Vec<Warning>,
}

/// Reads a scene, but none of its textures.
pub fn parse_cub(bytes: &[u8], strictness: Strictness) -> Result<CubScene> {
    check_file(bytes).map_err(|error| error.at(text::START))?;
    if let Some(other) = detect_format(bytes).filter(|&format| format != Format::Cub) {
        return Err(other.instead_of("a cub3D scene").at(text::START));
    }
    let text = text::decode(bytes)?;
    if text.trim_end().contains('\r') && !text.trim_end().contains('\n') {
        return Err(Code::Unsupported
            .because("the lines end in CR alone: save the file with LF or CRLF")
            .at(text::START));
    }
    let mut judge = Judge { strictness, reading: Reading::default() };
    let mut header = header::Header::default();
    let rows = lines::split(&text, &mut header, &mut judge)?;
    let Some(first) = rows.first() else {
        let end = text::position(text.as_bytes(), text.trim_end().len());
        return Err(Code::NoGrid.because("the scene has no grid after its header").at(end));
    };
    let mut scene = header.finish(first.position(0), &mut judge)?;
    scene.rows = grid::read(&rows, &scene, &mut judge)?;
    scene.warnings = in_file_order(judge.reading.warnings);
    Ok(scene)
}

fn in_file_order(warnings: Vec<Warning>) -> Vec<Warning> {
    sort::by_rank(warnings, |warning| {
        warning.position.map_or(0, |at| (i64::from(at.line) << 32) + i64::from(at.column))
    })
}

/// Decides what becomes of a fault that only the subject forbids.
struct Judge {
    strictness: Strictness,
    reading: Reading,
}

impl Judge {
    fn is_strict(&self) -> bool {
        self.strictness == Strictness::Strict
    }

    /// Refuses the file if strict, and otherwise warns of the fault and of what is done about it.
    fn tolerate(&mut self, fault: FormatError, remedy: &str) -> Result<()> {
        if self.is_strict() {
            return Err(fault);
        }
        self.reading.warn(Warning { message: format!("{}; {remedy}", fault.message), ..fault });
        Ok(())
    }
}
