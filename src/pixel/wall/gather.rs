//! Four columns, with a fetch for each pixel.

use std::arch::wasm32::*;

use super::ROW_BITS;
use super::strip::{Group, bands};
use crate::data::Color;
use crate::pixel::OPAQUE;
use crate::pixel::tint::Tint4;
use crate::pixel::vector::{constant, gather_from, load, store};

/// The packed tints that leave a colour alone and that halve it. Unfogged walls have one or the other by default.
const UNTINTED: u32 = 256;
const HALVED: u32 = 128;

/// Walks down four columns of the frame and of their textures.
struct Walk {
    pixels: *mut u32,
    pitch: usize,
    row: v128,
    step: v128,
    last_row: v128,
    origin: v128,
    row_bytes: v128,
    opaque: v128,
}

impl Walk {
    /// Stores `color(texels, pixels)` on each of the next `count` rows, opaque where it is a texel's.
    ///
    /// # Safety
    /// The frame must have that many rows left.
    #[inline(always)]
    unsafe fn draw(&mut self, count: u32, mut color: impl FnMut(v128, v128) -> v128) {
        for _ in 0..count {
            let row = u32x4_shr(u32x4_min(self.row, self.last_row), ROW_BITS);
            // SAFETY: no row is past `last_row`, and the caller vouches for the frame.
            let (texels, four) =
                unsafe { (gather_from(self.origin, u32x4_mul(row, self.row_bytes)), &mut *self.pixels.cast()) };
            store(four, color(v128_or(texels, self.opaque), load(four)));
            (self.pixels, self.row) = (self.pixels.wrapping_add(self.pitch), u32x4_add(self.row, self.step));
        }
    }
}

/// `pixels` starts at the first column's top row, and has `pitch` pixels a row.
#[inline(never)]
pub fn draw(pixels: &mut [u32], pitch: usize, group: &Group, fog: Color) {
    let [first, solid_top, solid_bottom, end] = bands(std::slice::from_ref(group));
    if first >= end {
        return;
    }
    assert!((end as usize - 1) * pitch + 4 <= pixels.len(), "out of bounds");
    let (top, bottom, step, tints) = (load(&group.top), load(&group.bottom), load(&group.step), load(&group.tint));
    let mut walk = Walk {
        pixels: pixels.as_mut_ptr().wrapping_add(first as usize * pitch),
        pitch,
        row: u32x4_sub(load(&group.row), u32x4_mul(step, u32x4_sub(top, u32x4_splat(first)))),
        step,
        last_row: load(&group.last_row),
        origin: load(&group.origin),
        row_bytes: load(&group.row_bytes),
        opaque: constant(OPAQUE),
    };
    let (tint, all_are) = (Tint4::unpack(tints, fog), |tint| u32x4_all_true(u32x4_eq(tints, u32x4_splat(tint))));
    let (mut ragged, solid) = (first..solid_top, solid_bottom - solid_top);
    // SAFETY: the three bands follow each other and stop at `end`, whose row was checked above.
    unsafe {
        for is_last in [false, true] {
            let (mut y, one) = (u32x4_splat(ragged.start), constant(1));
            walk.draw(
                ragged.len() as u32,
                #[inline(always)]
                |texels, pixels| {
                    let covers = v128_andnot(i32x4_gt(bottom, y), i32x4_gt(top, y));
                    y = u32x4_add(y, one);
                    v128_bitselect(tint.apply(texels), pixels, covers)
                },
            );
            if is_last {
                break;
            } else if all_are(UNTINTED) {
                walk.draw(solid, |texels, _| texels);
            } else if all_are(HALVED) {
                let (low_bits, opaque) = (constant(0x7f7f_7f7f), walk.opaque);
                walk.draw(solid, |texels, _| v128_or(v128_and(u32x4_shr(texels, 1), low_bits), opaque));
            } else {
                walk.draw(solid, |texels, _| tint.apply(texels));
            }
            ragged = solid_bottom..end;
        }
    }
}
