//! Text: fonts made ready to draw, their lines, and their ink.

mod built_in;
mod colors;
mod grid;
mod lines;
mod paint;
mod typeface;

#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) use built_in::{ADVANCE, LINE_HEIGHT};
pub(super) use paint::{Spot, Text};
#[cfg(any(feature = "embedding", test))]
pub(crate) use typeface::METRIC;
pub use typeface::Typeface;

use crate::data::{Color, limits};
use crate::record::{Rule, record};

/// Which part of each line of text lies at its x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// The left edge.
    #[default]
    Left,
    /// The middle.
    Center,
    /// The right edge.
    Right,
}

record! {
    /// How [`Stage::text`](super::Stage::text) draws.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct TextOptions in "" {
        /// The higher is drawn on top. Default 0.
        pub order: f64 = 0.0 => Rule::FINITE,
        /// The side of a font pixel, from 1 to 1024. Default 1.
        pub scale: u32 = 1 => Rule::whole(1, limits::TEXT_SCALE, "a whole number from 1 to 1024"),
        /// Default [`Align::Left`].
        pub align: Align = Align::Left,
        /// The colour of a border of one font pixel. Default transparent.
        pub outline: Color = Color::TRANSPARENT,
        /// The width in pixels past which a line breaks: at a space, or inside a word that cannot fit. Default none.
        pub wrap: Option<u32> as Option<crate::embedding::RoundedDown> = None,
    }
}

impl Default for TextOptions {
    fn default() -> Self {
        Self::DEFAULT
    }
}
