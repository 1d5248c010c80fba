//! Wall columns, drawn a strip at a time so that the frame is written along its rows.

use super::{OPAQUE, Texels, Tint};
use crate::data::{Result, memory};

/// Columns in a strip: one cache line of a row.
pub(crate) const STRIP: usize = 16;
/// The fraction bits of a texture row.
pub(crate) const ROW_BITS: u32 = 19;

/// One column of a texture, stretched over the frame's rows `top..bottom`.
#[derive(Clone, Copy)]
pub(crate) struct WallColumn<'a> {
    texels: Texels<'a>,
    top: u32,
    bottom: u32,
    row: u32,
    step: u32,
    tint: Tint,
}

impl<'a> WallColumn<'a> {
    /// `texels` is one texel wide. `row` is the texture row at `top`, and each frame row adds `step`.
    /// Both are cut back as far as it takes to stay on the texture, which the kernels rely on.
    #[inline(always)]
    pub fn new(texels: Texels<'a>, (top, bottom): (u32, u32), (row, step): (u32, u32), tint: Tint) -> Self {
        let last_row = ((texels.height() as u32 - 1) << ROW_BITS) | ((1 << ROW_BITS) - 1);
        let (bottom, row) = (bottom.max(top), row.min(last_row));
        let steps = (bottom - top).saturating_sub(1);
        let overshoots = u64::from(step) * u64::from(steps) > u64::from(last_row - row);
        Self { texels, top, bottom, row, step: if overshoots { (last_row - row) / steps } else { step }, tint }
    }

    /// Each frame row, and the texel that it shows.
    #[inline]
    pub fn pixels(&self) -> impl Iterator<Item = (usize, u32)> {
        let texel = |y| self.texels.at(0, ((self.row + (y - self.top) * self.step) >> ROW_BITS) as usize);
        (self.top..self.bottom).map(move |y| (y as usize, self.tint.apply(texel(y))))
    }
}

/// Draws strips of wall columns, and keeps the working memory for it.
pub(crate) struct WallPainter {
    /// For each frame row, the colours that begin there, and 0 elsewhere. All 0 between strips.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    marks: Vec<[u32; STRIP]>,
    /// A texture column with its tint applied.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    shaded: Vec<u32>,
}

impl WallPainter {
    pub fn new(frame_height: usize) -> Result<Self> {
        let rows = if cfg!(target_arch = "wasm32") { frame_height } else { 0 };
        Ok(Self { marks: memory::filled(rows, [0; STRIP])?, shaded: memory::filled(rows + 16, 0)? })
    }

    /// Draws at most 16 columns, opaque. `pixels` starts at the first one's top row, and has `pitch` pixels a row.
    #[inline]
    pub fn draw(&mut self, pixels: &mut [u32], pitch: usize, columns: &[WallColumn]) {
        #[cfg(target_arch = "wasm32")]
        if let Ok(strip) = columns.try_into() {
            return simd::draw(self, pixels, pitch, strip);
        }
        scalar(pixels, pitch, columns);
    }
}

fn scalar(pixels: &mut [u32], pitch: usize, columns: &[WallColumn]) {
    for (x, column) in columns.iter().enumerate() {
        column.pixels().for_each(|(y, texel)| pixels[y * pitch + x] = texel | OPAQUE);
    }
}

#[cfg(target_arch = "wasm32")]
mod simd;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{pixels, test, tint};

    #[test]
    fn a_column_stays_on_its_texture() {
        let column = WallColumn::new(Texels::new(&[1, 2, 3], 1, 3, false), (2, 6), (0, u32::MAX), Tint::NONE);
        assert_eq!(column.pixels().collect::<Vec<_>>(), [(2, 1), (3, 1), (4, 2), (5, 3)]);
    }

    #[test]
    fn twins_agree() {
        let mut random = fastrand::Rng::with_seed(3);
        for case in 0..3000 {
            let (height, pitch, start) = (random.u32(1..120), random.usize(32..40), case % 16);
            let rows = random.usize(1..70);
            let texture = pixels(&mut random, 3 * rows);
            let (fastest, tints) = (1 << random.u32(12..23), [tint(&mut random), tint(&mut random)]);
            let margin = random.u32(1..=height);
            let columns: Vec<_> = (0..if case % 10 == 0 { random.usize(..STRIP) } else { STRIP })
                .map(|x| {
                    let texels = Texels::new(&texture, 3, rows, false).part(x / 6, 0, 1, rows);
                    let extent = (random.u32(..margin), height - random.u32(..margin));
                    let line = (random.u32(..(rows as u32) << (ROW_BITS - 1)), random.u32(..fastest));
                    WallColumn::new(texels, extent, line, tints[x / 9])
                })
                .collect();
            let mut expected = pixels(&mut random, height as usize * pitch);
            let mut actual = expected.clone();
            let mut painter = WallPainter::new(height as usize).unwrap();
            // The second strip shows whether the first left marks behind.
            for (x, columns) in [(start, columns.clone()), (15, columns.into_iter().rev().collect())] {
                scalar(&mut expected[x..], pitch, &columns);
                painter.draw(&mut actual[x..], pitch, &columns);
            }
            assert!(actual == expected, "case {case}");
        }
    }
}
