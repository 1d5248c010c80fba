//! A frame cut from a larger picture at a slant.
//!
//! Every row runs the same way over the picture, so the texels that a piece of it shows lie in a pattern which depends
//! only on where in its first texel it starts. There is one pattern for each sixteenth of a texel.

use super::{Baseline, Frame, Line, Texels, Vector, fill, round_bits, vectorized};

/// Places are 16.16 texels.
const ONE: i32 = 1 << 16;
/// The columns in a piece.
const PIECE: usize = 128;
/// A steep frame is cut in blocks of this many rows, whose texels stay in the nearest cache.
const BLOCK_ROWS: usize = 16;
/// Up to this rise a pixel, copying the runs of texels that lie side by side is quicker than fetching each.
const GENTLE: i32 = ONE * 2 / 5;

/// For each pixel of a piece, its texel's offset in bytes from the first.
type Pattern = [u32; PIECE];

/// The runs of up to four texels that lie side by side in a pattern: each one's column, and its offset.
#[derive(Clone, Copy)]
struct Runs {
    list: [(u32, u32); PIECE],
    count: usize,
}

/// `line` is that of the frame's first row, and its step is one texel long. Each later row lies a step to the right of
/// the last. Every pixel must lie at least a texel inside the picture, and shows one within 1/5 texel of its place.
/// The picture's first `even_rows` are all of one colour.
#[inline(never)]
pub(crate) fn slant(frame: &mut Frame, texels: Texels, line: &Line, even_rows: usize) {
    let (width, height, (source, pitch)) = (frame.width(), frame.height(), texels.raw());
    let fixed = |value: f64| round_bits(value * f64::from(ONE)) as i32;
    let (u, v, cos, sin) = (fixed(line.u.start), fixed(line.v.start), fixed(line.u.step), fixed(line.v.step));
    let place = |x: usize, y: usize| (u + cos * x as i32 - sin * y as i32, v + sin * x as i32 + cos * y as i32);
    let is_inside = |at: i32, side: usize| (ONE..(side as i32 - 1) * ONE).contains(&at);
    assert!(cos.unsigned_abs().max(sin.unsigned_abs()) <= ONE as u32, "out of bounds");
    assert!((4..1 << 13).contains(&pitch) && source.len() >= pitch * texels.height(), "out of bounds");
    for (u, v) in [place(0, 0), place(width - 1, 0), place(0, height - 1), place(width - 1, height - 1)] {
        assert!(is_inside(u, texels.width()) && is_inside(v, texels.height() - 1), "out of bounds");
    }

    let (mut patterns, is_gentle) = ([[0; PIECE]; 16], cos > 0 && sin.abs() <= GENTLE && width >= PIECE);
    vectorized!(lay_out(&mut patterns, cos, sin, pitch));
    let mut runs = [Runs { list: [(0, 0); PIECE], count: 0 }; 16];
    runs.iter_mut().zip(&patterns).filter(|_| is_gentle).for_each(|(runs, pattern)| runs.find(pattern));
    // Runs spill, so they go in reading order.
    let (pixels, block_rows) = (frame.with_spill(), if is_gentle { 1 } else { BLOCK_ROWS });
    for top in (0..height).step_by(block_rows) {
        for left in (0..width).step_by(PIECE) {
            for y in top..height.min(top + block_rows) {
                let ((u, v), length) = (place(left, y), PIECE.min(width - left));
                let (piece, sixteenth) = (&mut pixels[y * width + left..], ((u >> 14) & 3 | (v >> 12) & 12) as usize);
                let first = source.as_ptr().wrapping_add((v >> 16) as usize * pitch + (u >> 16) as usize);
                if ((v.max(v + sin * length as i32) >> 16) as usize) + 1 < even_rows {
                    fill(&mut piece[..length], source[0]);
                } else if is_gentle && length == PIECE {
                    // SAFETY: the frame's corners lie a texel inside the picture, a pattern strays by 1/8 of one, and
                    // a further row lies under them.
                    unsafe { runs[sixteenth].copy(&mut piece[..PIECE + 3], first) }
                } else {
                    // SAFETY: the same.
                    unsafe { fetch(&mut piece[..length], &patterns[sixteenth], first) }
                }
            }
        }
    }
}

#[inline(always)]
fn lay_out<V: Vector>(patterns: &mut [Pattern; 16], cos: i32, sin: i32, pitch: usize) {
    for (sixteenth, pattern) in (0..).zip(patterns) {
        for (x, four) in (0..).step_by(4).zip(pattern.as_chunks_mut().0) {
            let along = |quarter: i32, step: i32| V::ramp((step * x + quarter * ONE / 4 + ONE / 8) as u32, step as u32);
            let places = along(sixteenth % 4, cos).high_halves(along(sixteenth / 4, sin));
            places.dot(V::pairs(4, 4 * pitch as u32)).store(four);
        }
    }
}

/// # Safety
/// The offsets of as many pixels as the piece has must lead from `first` to texels of a live picture.
#[inline(never)]
unsafe fn fetch(piece: &mut [u32], pattern: &Pattern, first: *const u32) {
    // SAFETY: the caller vouches for the offsets.
    let texel = |offset: u32| unsafe { &*first.byte_offset(offset as i32 as isize) };
    let four = |[a, b, c, d]: [u32; 4]| Baseline::collect([texel(a), texel(b), texel(c), texel(d)]).to_array();
    let (eights, rest) = piece.as_chunks_mut::<8>();
    for (eight, &[a, b, c, d, e, f, g, h]) in eights.iter_mut().zip(pattern.as_chunks().0) {
        *eight = bytemuck::cast([four([a, b, c, d]), four([e, f, g, h])]);
    }
    rest.iter_mut().zip(&pattern[8 * eights.len()..]).for_each(|(pixel, &offset)| *pixel = *texel(offset));
}

impl Runs {
    fn find(&mut self, pattern: &Pattern) {
        let mut x = 0;
        while x < PIECE {
            (self.list[self.count], self.count) = ((4 * x as u32, pattern[x]), self.count + 1);
            let goes_on = |more: &usize| pattern.get(x + more) == Some(&pattern[x].wrapping_add(4 * *more as u32));
            x += 1 + (1..4).take_while(goes_on).count();
        }
        // The last is repeated up to a whole number of fours.
        while !self.count.is_multiple_of(4) {
            (self.list[self.count], self.count) = (self.list[self.count - 1], self.count + 1);
        }
    }

    /// Copies four texels for each run, and the next covers the excess.
    ///
    /// # Safety
    /// `piece` must have three pixels to spare, and each offset must lead from `first` to four texels of a live picture.
    #[inline(never)]
    unsafe fn copy(&self, piece: &mut [u32], first: *const u32) {
        let piece = piece.as_mut_ptr();
        // SAFETY: a run starts within the piece, and the caller vouches for the rest.
        let copy = |(x, offset): (u32, u32)| unsafe {
            Baseline::load(&*first.byte_offset(offset as i32 as isize).cast())
                .store(&mut *piece.byte_add(x as usize).cast());
        };
        for &[a, b, c, d] in self.list[..self.count].as_chunks().0 {
            copy(a);
            copy(b);
            copy(c);
            copy(d);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::Coordinate;
    use crate::pixel::testing::{on_every_back_end, test};

    #[test]
    fn every_pixel_shows_the_texel_that_it_lies_in_or_all_but() {
        let (side, mut random) = (420, fastrand::Rng::with_seed(3));
        let picture: Vec<u32> = (0..side * side).map(|at| if at < 200 * side { 0 } else { at }).collect();
        on_every_back_end(|| {
            for turn in 0..100 {
                let (sin, cos) = ((random.f64() - 0.5) * [0.0, 1e-9, 0.9, 7.0][turn % 4]).sin_cos();
                let [u, v] = [cos, sin].map(|step| Coordinate { start: 205.0 + random.f64() * 10.0, step });
                let mut frame = Frame::new(random.u32(1..190), random.u32(1..40)).unwrap();
                slant(&mut frame, Texels::new(&picture, side as usize, side as usize), &Line { u, v }, 200);
                for (at, pixel) in frame.pixels().iter().enumerate() {
                    let (x, y) = ((at % frame.width()) as f64, (at / frame.width()) as f64);
                    let across = f64::from(pixel % side) + 0.5 - (u.start + cos * x - sin * y);
                    let down = f64::from(pixel / side) + 0.5 - (v.start + sin * x + cos * y);
                    let is_right = if *pixel == 0 { 0.5 - down < 200.13 } else { across.abs().max(down.abs()) < 0.63 };
                    assert!(is_right, "pixel {x}, {y} by {sin}, {cos}");
                }
            }
        });
    }
}
