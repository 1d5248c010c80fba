//! Blending of texels that are each all or nothing, as pixel art's are. Laying such a texel twice changes nothing.

use super::{OPAQUE, Texels, Vector, vectorized};
use crate::data::limits::IMAGE_SIDE;

type Line = [[u32; 4]; 4];

/// Lays `source` on the rectangle that `pixels` start with, whose rows are `pitch` apart, and tells whether it
/// finished. It gives up at a soft texel, or if `source` is narrower than four, and may by then have laid any solid one.
///
/// It goes down strips of columns, so `source` should be small.
#[inline(never)]
pub(super) fn cut_out(pixels: &mut [u32], pitch: usize, source: &Texels) -> bool {
    vectorized!(kernel(pixels, pitch, source))
}

#[inline(always)]
fn kernel<V: Vector>(pixels: &mut [u32], pitch: usize, source: &Texels) -> bool {
    let (width, height, (texels, source_pitch)) = (source.width(), source.height(), source.raw());
    let Some(last_four) = width.checked_sub(4) else { return false };
    assert!(pitch <= IMAGE_SIDE as usize && (height - 1) * pitch + width <= pixels.len(), "out of bounds");
    let (opaque, mut x) = (V::constant(OPAQUE), 0);
    while x < width {
        // The last four may overlap the one before.
        let mut row = pixels.as_mut_ptr().wrapping_add(x.min(last_four));
        let mut tops = texels.as_ptr().wrapping_add(x.min(last_four));
        if x + 16 <= width {
            for _ in 0..height {
                // SAFETY: `Texels` vouches for its rows and the assertion for the others, and both have these columns.
                let ([a, b, c, d], [first, second, third, fourth]) =
                    unsafe { (&*tops.cast::<Line>(), &mut *row.cast::<Line>()) };
                let (a, b, c, d) = (V::load(a), V::load(b), V::load(c), V::load(d));
                if !((softness(a) | softness(b) | softness(c) | softness(d)) & opaque).is_zero() {
                    return false;
                }
                lay(a, first);
                lay(b, second);
                lay(c, third);
                lay(d, fourth);
                (row, tops) = (row.wrapping_add(pitch), tops.wrapping_add(source_pitch));
            }
            x += 16;
        } else {
            for _ in 0..height {
                // SAFETY: as above.
                let (top, four) = unsafe { (V::load(&*tops.cast()), &mut *row.cast()) };
                if !(softness(top) & opaque).is_zero() {
                    return false;
                }
                lay(top, four);
                (row, tops) = (row.wrapping_add(pitch), tops.wrapping_add(source_pitch));
            }
            x += 4;
        }
    }
    true
}

/// Its alphas are 0 where those of `texels` are 0 or 255.
#[inline(always)]
fn softness<V: Vector>(texels: V) -> V {
    texels ^ texels.top_bit()
}

#[inline(always)]
fn lay<V: Vector>(top: V, four: &mut [u32; 4]) {
    top.top_bit().choose(top, V::load(four)).store(four);
}
