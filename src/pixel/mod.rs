//! Frames, textures and the span kernels. All of the renderers' `unsafe` is here.
//!
//! Each kernel is written once, over `vector`, and its tests hold it to a plain loop. The wasm is optimised for size, so
//! whatever runs for each pixel is inlined by hand, and no array there is written `[a; n]`, which would be a loop.

#![allow(unsafe_code)]

mod average;
mod blend;
mod brush;
mod canvas;
mod checker;
mod checker_mean;
mod cut_out;
mod fill;
mod frame;
mod haze;
mod hide;
mod knots;
mod levels;
mod light;
mod line;
mod lines;
mod look_up;
mod magnify;
mod opacity;
mod palette;
mod paving;
mod places;
mod sample;
mod shader;
mod shades;
mod shrink;
mod slant;
mod stamp;
mod stencil;
mod stretch;
mod table;
#[cfg(test)]
pub(crate) mod testing;
mod texels;
mod texture;
mod tiles;
mod tint;
mod top_rows;
mod turn;
pub(crate) mod vector;
mod wall;

pub(crate) use average::Average;
pub(crate) use blend::{blend, blend_rows};
pub(crate) use canvas::{Background, Canvas, PlainRows};
pub(crate) use checker::checker;
pub(crate) use checker_mean::CheckerMean;
pub(crate) use fill::{copy_line, fill};
pub(crate) use frame::{Frame, SPILL, Span};
pub(crate) use haze::{haze, keep_between};
pub(crate) use hide::hide;
pub(crate) use knots::{Knots, Rises};
pub(crate) use levels::Levels;
pub(crate) use light::{Bands, Brightness, FULL_BRIGHT, illuminate};
pub(crate) use line::{Coordinate, Line, Sampler};
use lines::Lines;
pub(crate) use look_up::{BLOCK, LookUp, Window};
pub(crate) use palette::Palette;
pub(crate) use paving::Extras;
pub(crate) use places::{Fan, Places};
pub(crate) use shader::Shader;
pub(crate) use shades::{Shades, Shading, Sunlight};
pub(crate) use shrink::Shrinker;
pub(crate) use slant::slant;
pub(crate) use stamp::{RowLimits, Stamp, StampRow, is_solid};
pub(crate) use stretch::{Phase, stretch};
pub(crate) use table::Table;
pub(crate) use texels::Texels;
pub use texture::Texture;
pub(crate) use tiles::{Tiles, Tileset};
pub(crate) use tint::Tint;
pub(crate) use turn::Turn;
pub(crate) use vector::{Baseline, Floats, Vector, WholeNumbers, vectorized};
pub(crate) use wall::{Paints, ROW_BITS, STRIP, Slice, Slices, WallPainter};

/// The alpha bits of a pixel.
pub(crate) const OPAQUE: u32 = 0xff00_0000;

/// The low 32 bits of the whole number nearest to `value`, for |value| < 2⁵¹. It is much cheaper in wasm than `as`.
#[inline(always)]
pub(crate) fn round_bits(value: f64) -> u32 {
    // At this magnitude the last bit of an f64 is worth exactly 1.
    const WHOLE_NUMBERS: f64 = (3u64 << 51) as f64;
    (value + WHOLE_NUMBERS).to_bits() as u32
}

/// `value`, kept from 0 to `limit`. NaN gives 0. `f64::clamp` would be slower in wasm, and link float printing.
#[inline(always)]
pub(crate) fn at_most(value: f64, limit: f64) -> f64 {
    if value > 0.0 { if value < limit { value } else { limit } } else { 0.0 }
}
