//! Frames, textures and the span kernels. All SIMD and all `unsafe` of the renderers is here.
//!
//! A kernel's file holds its definition, `scalar`, which native builds run, and its `simd` twin for wasm.

#![allow(unsafe_code)]

mod average;
mod blend;
mod cutout;
mod fill;
mod frame;
mod look_up;
mod magnify;
mod sample;
#[cfg(test)]
mod testing;
mod texels;
mod texture;
mod tint;
#[cfg(target_arch = "wasm32")]
mod vector;
mod wall;

pub(crate) use average::Average;
pub(crate) use blend::{blend, blend_color};
pub(crate) use cutout::{cutout, is_solid, solid_extent};
pub(crate) use fill::fill;
pub(crate) use frame::Frame;
pub(crate) use look_up::{Planes, WINDOW, look_up, look_up_window};
pub(crate) use sample::{Line, Phase, draw_line};
pub(crate) use texels::Texels;
pub use texture::Texture;
pub(crate) use tint::Tint;
pub(crate) use wall::{ROW_BITS, STRIP, WallColumn, WallPainter};

/// The alpha bits of a pixel.
pub(crate) const OPAQUE: u32 = 0xff00_0000;

/// The low 32 bits of the whole number nearest to `value`, for |value| < 2⁵¹. It is much cheaper in wasm than `as`.
#[inline]
pub(crate) fn round_bits(value: f64) -> u32 {
    // At this magnitude the last bit of an f64 is worth exactly 1.
    const WHOLE_NUMBERS: f64 = (3u64 << 51) as f64;
    (value + WHOLE_NUMBERS).to_bits() as u32
}
