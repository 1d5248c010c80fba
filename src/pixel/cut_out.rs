//! Blending of texels that are each all or nothing, as pixel art's are. Laying such a texel twice changes nothing.

use super::{Frame, OPAQUE, Texels, Vector, vectorized};
use crate::data::Rect;
use crate::data::limits::IMAGE_SIDE;

/// A larger picture is better blended a row at a time.
pub(super) const LARGEST_SPRITE: usize = 64;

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

/// For a small picture with no soft texel, a rectangle round the solid ones that is as wide as whole fours.
#[derive(Clone, Copy)]
pub(super) struct SolidPart([u8; 4]);

impl SolidPart {
    /// For any other picture.
    const NONE: Self = Self([0; 4]);

    #[inline(never)]
    pub fn of(picture: &Frame) -> Self {
        const { assert!(LARGEST_SPRITE <= u64::BITS as usize) };
        let (width, height) = (picture.width(), picture.height());
        if width.max(height) > LARGEST_SPRITE || picture.is_exposed() {
            return Self::NONE;
        }
        // A bit for each column that has a solid texel, and for each row.
        let (mut columns, mut rows, mut x, mut y) = (0u64, 0u64, 0, 0);
        for texel in picture.pixels() {
            match texel >> 24 {
                0 => {}
                255 => (columns, rows) = (columns | 1 << x, rows | 1 << y),
                _ => return Self::NONE,
            }
            (x, y) = if x + 1 < width { (x + 1, y) } else { (0, y + 1) };
        }
        let (Some(right), Some(bottom)) = (columns.checked_ilog2(), rows.checked_ilog2()) else { return Self::NONE };
        let (left, top) = (columns.trailing_zeros(), rows.trailing_zeros());
        let across = ((right - left) | 3) + 1;
        let Some(room) = (width as u32).checked_sub(across) else { return Self::NONE };
        Self([left.min(room) as u8, top as u8, across as u8, (bottom + 1 - top) as u8])
    }

    #[inline(always)]
    pub fn rect(self) -> Option<Rect> {
        let Self([x, y, width, height]) = self;
        (width > 0).then(|| Rect::new(x.into(), y.into(), width.into(), height.into()))
    }
}

/// Lays the whole fours of `source`, which has no soft texel, as [`cut_out`] does.
#[inline(always)]
pub(super) fn stick(pixels: &mut [u32], pitch: usize, source: &Texels) {
    #[inline(always)]
    fn kernel<V: Vector>(pixels: &mut [u32], pitch: usize, source: &Texels) {
        let (width, height, (texels, source_pitch)) = (source.width(), source.height(), source.raw());
        assert!(pitch <= IMAGE_SIDE as usize && (height - 1) * pitch + width <= pixels.len(), "out of bounds");
        for x in 0..width / 4 {
            let (mut row, mut tops) = (pixels.as_mut_ptr().wrapping_add(4 * x), texels.as_ptr().wrapping_add(4 * x));
            for _ in 0..height {
                // SAFETY: `Texels` vouches for its rows and the assertion for the others, and both have these columns.
                unsafe { lay(V::load(&*tops.cast()), &mut *row.cast()) };
                (row, tops) = (row.wrapping_add(pitch), tops.wrapping_add(source_pitch));
            }
        }
    }
    vectorized!(kernel(pixels, pitch, source));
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
