//! A frame cut from a larger picture at a slant.
//!
//! Every row runs the same way over the picture, so the texels that a piece of it shows lie in a pattern which depends
//! only on where in its first texel it starts. There is one pattern for each sixteenth of a texel.

mod runs;
mod stripes;

use runs::Runs;
use stripes::Stripes;

use super::{Frame, Line, Texels, Vector, round_bits, vectorized};

/// Places are 16.16 texels.
const ONE: i32 = 1 << 16;
/// The most columns in a piece. The usual widths are multiples of it.
const PIECE: usize = 160;
/// The frame is cut in blocks, whose texels lie in few enough pages of memory for the processor to keep at hand.
const STEEP_PIECE: usize = 64;
const BLOCK_ROWS: usize = 32;
/// A larger frame waits for memory, which is quickest in reading order, so a gentle one goes row by row.
const CACHED_PIXELS: usize = 1 << 20;
/// Up to this rise a pixel, copying the runs of texels that lie side by side is quicker than fetching each.
const GENTLE: i32 = ONE * 2 / 5;
/// Fewer whole pieces do not repay the search for runs.
const PIECES_FOR_RUNS: usize = 300;

/// For each pixel of a piece, its texel's offset in bytes from the first. Loads limit the speed, so one brings two.
type Pattern = [u64; PIECE / 2];

/// `line` is that of the frame's first row, and its step is one texel long. Each later row lies a step to the right of
/// the last. Every pixel must lie at least a texel inside the picture, and shows one within 1/5 texel of its place.
/// The picture's first rows have one colour each, which `colors` lists, followed by three of any.
#[inline(never)]
pub(crate) fn slant(frame: &mut Frame, texels: Texels, line: &Line, colors: &[u32]) {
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

    let mut patterns = [[0; PIECE / 2]; 16];
    vectorized!(lay_out(&mut patterns, cos, sin, pitch));
    let mut storage = None;
    let runs = (cos > 0 && sin.abs() <= GENTLE && width / PIECE * height >= PIECES_FOR_RUNS).then(|| {
        let runs = storage.insert([Runs::NONE; 16]);
        runs.iter_mut().zip(&patterns).for_each(|(runs, pattern)| runs.find(pattern));
        &*runs
    });
    let cutter =
        Cutter { source, pitch, width, cos, sin, patterns: &patterns, runs, stripes: &Stripes::new(colors, sin) };
    let (columns, pixels) = (if runs.is_some() { PIECE } else { STEEP_PIECE }, frame.with_spill());
    let rows = if runs.is_some() && width * height > CACHED_PIXELS { 1 } else { BLOCK_ROWS };
    let (mut top, mut left) = (0, 0);
    while top < height {
        let size = (columns.min(width - left), rows.min(height - top));
        // SAFETY: the frame's corners lie a texel inside the picture, and a further row lies under them.
        unsafe { cutter.cut(&mut pixels[top * width + left..], size, place(left, top)) };
        (top, left) = if left + columns < width { (top, left + columns) } else { (top + rows, 0) };
    }
}

struct Cutter<'a> {
    source: &'a [u32],
    /// The picture's and the frame's pixels a row.
    pitch: usize,
    width: usize,
    cos: i32,
    sin: i32,
    patterns: &'a [Pattern; 16],
    runs: Option<&'a [Runs; 16]>,
    stripes: &'a Stripes<'a>,
}

impl Cutter<'_> {
    /// Draws the block that `pixels` starts with, whose first pixel lies at `place`. A piece is one of its rows.
    ///
    /// # Safety
    /// All of it must lie a texel inside the picture, which has a further row.
    #[inline(never)]
    unsafe fn cut(&self, pixels: &mut [u32], size: (usize, usize), place: (i32, i32)) {
        // SAFETY: the caller vouches for the block.
        unsafe { vectorized!(Self::cut_with(self, pixels, size, place)) }
    }

    #[inline(always)]
    unsafe fn cut_with<V: Vector>(
        &self,
        pixels: &mut [u32],
        (length, rows): (usize, usize),
        (mut u, mut v): (i32, i32),
    ) {
        for y in 0..rows {
            let (piece, sixteenth) = (&mut pixels[y * self.width..], ((u >> 14) & 3 | (v >> 12) & 12) as usize);
            let first = self.source.as_ptr().wrapping_add((v >> 16) as usize * self.pitch + (u >> 16) as usize);
            if !self.stripes.draw::<V>(&mut piece[..length], v) {
                match self.runs.filter(|_| length == PIECE) {
                    // SAFETY: a pattern strays from the block by 1/8 of a texel, and a run by three more.
                    Some(runs) => unsafe {
                        // Runs spill. A block of one row comes in reading order, so only a taller one must put that back.
                        let piece = &mut piece[..PIECE + 4];
                        let kept = (rows > 1).then(|| [piece[PIECE], piece[PIECE + 1], piece[PIECE + 2]]);
                        runs[sixteenth].copy(piece, first);
                        kept.inspect(|kept| piece[PIECE..PIECE + 3].copy_from_slice(kept));
                    },
                    // SAFETY: the same.
                    None => unsafe { fetch::<V>(&mut piece[..length], &self.patterns[sixteenth], first) },
                }
            }
            (u, v) = (u - self.sin, v + self.cos);
        }
    }
}

/// On one axis, the places of the four pixels from `x` on, in a piece that starts in a `quarter` of texel 0.
#[inline(always)]
fn places<V: Vector>(quarter: i32, step: i32, x: i32) -> V {
    V::ramp((step * x + quarter * ONE / 4 + ONE / 8) as u32, step as u32)
}

#[inline(always)]
fn lay_out<V: Vector>(patterns: &mut [Pattern; 16], cos: i32, sin: i32, pitch: usize) {
    let (strides, across, down) =
        (V::pairs(4, 4 * pitch as u32), V::splat((4 * cos) as u32), V::splat((4 * sin) as u32));
    for (sixteenth, pattern) in (0..).zip(patterns) {
        let (mut u, mut v) = (places::<V>(sixteenth % 4, cos, 0), places::<V>(sixteenth / 4, sin, 0));
        for four in bytemuck::cast_slice_mut::<_, [u32; 4]>(pattern) {
            u.high_halves(v).dot(strides).store(four);
            (u, v) = (u + across, v + down);
        }
    }
}

/// # Safety
/// The offsets of as many pixels as the piece has must lead from `first` to texels of a live picture.
#[inline(always)]
unsafe fn fetch<V: Vector>(piece: &mut [u32], pattern: &Pattern, first: *const u32) {
    // SAFETY: the caller vouches for the offsets.
    let texel = |offset: u64| unsafe { &*first.byte_offset(offset as i32 as isize) };
    let four = |a: u64, b: u64| [texel(a), texel(a >> 32), texel(b), texel(b >> 32)];
    let (sixteens, rest) = piece.as_chunks_mut::<16>();
    for (sixteen, pairs) in sixteens.iter_mut().zip(pattern.as_chunks::<8>().0) {
        let fours: &mut [[u32; 4]; 4] = bytemuck::cast_mut(sixteen);
        V::collect(four(pairs[0], pairs[1])).store(&mut fours[0]);
        V::collect(four(pairs[2], pairs[3])).store(&mut fours[1]);
        V::collect(four(pairs[4], pairs[5])).store(&mut fours[2]);
        V::collect(four(pairs[6], pairs[7])).store(&mut fours[3]);
    }
    for (x, pixel) in (16 * sixteens.len()..).zip(rest) {
        *pixel = *texel(pattern[x / 2] >> (x % 2 * 32));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::Coordinate;
    use crate::pixel::testing::{on_every_back_end, test};

    #[test]
    fn every_pixel_shows_the_texel_that_it_lies_in_or_all_but() {
        let (side, mut random) = (900, fastrand::Rng::with_seed(3));
        let picture: Vec<u32> = (0..side * side).map(|at| if at < 440 * side { 0 } else { at }).collect();
        on_every_back_end(|| {
            for turn in 0..100 {
                let (sin, cos) = ((random.f64() - 0.5) * [0.0, 1e-9, 0.9, 7.0][turn % 4]).sin_cos();
                let [u, v] = [cos, sin].map(|step| Coordinate { start: 445.0 + random.f64() * 10.0, step });
                let mut frame =
                    Frame::new(random.u32(1..190), random.u32(1..40) + 300 * u32::from(turn % 8 == 2)).unwrap();
                slant(&mut frame, Texels::new(&picture, side as usize, side as usize), &Line { u, v }, &[0; 443]);
                for (at, pixel) in frame.pixels().iter().enumerate() {
                    let (x, y) = ((at % frame.width()) as f64, (at / frame.width()) as f64);
                    let across = f64::from(pixel % side) + 0.5 - (u.start + cos * x - sin * y);
                    let down = f64::from(pixel / side) + 0.5 - (v.start + sin * x + cos * y);
                    let is_right = if *pixel == 0 { 0.5 - down < 440.13 } else { across.abs().max(down.abs()) < 0.63 };
                    assert!(is_right, "pixel {x}, {y} by {sin}, {cos}");
                }
            }
        });
    }

    #[test]
    fn knowing_the_plain_rows_changes_no_pixel() {
        let (side, mut random) = (900, fastrand::Rng::with_seed(5));
        let picture: Vec<u32> = (0..side * side).map(|at| if at < 440 * side { at / side } else { at }).collect();
        let (texels, colors) = (Texels::new(&picture, side as usize, side as usize), Vec::from_iter(0..443));
        on_every_back_end(|| {
            for turn in 0..100 {
                let (sin, cos) = ((random.f64() - 0.5) * [0.0, 0.02, 0.9, 7.0][turn % 4]).sin_cos();
                let [u, v] = [cos, sin].map(|step| Coordinate { start: 432.0 + random.f64() * 20.0, step });
                let size = (random.u32(1..280), random.u32(1..20) + 300 * u32::from(turn % 8 == 2));
                let [told, untold] = [&colors[..], &[]].map(|colors| {
                    let mut frame = Frame::new(size.0, size.1).unwrap();
                    slant(&mut frame, texels, &Line { u, v }, colors);
                    frame
                });
                assert!(told.pixels() == untold.pixels(), "{size:?} by {sin}, {cos}");
            }
        });
    }
}
