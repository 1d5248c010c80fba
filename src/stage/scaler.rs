//! The virtual picture, and its way to the frame.

use super::DrawOptions;
use super::image::{Placed, nearest};
use crate::data::{Result, memory};
use crate::pixel::{Frame, OPAQUE, Vector, round_bits, vectorized};

pub(super) struct Scaler {
    pub picture: Frame,
    /// For each column, the sums of red, green, blue and 1, each times alpha and its row's weight.
    sums: Vec<[u32; 4]>,
}

impl Scaler {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Ok(Self { picture: Frame::new(width, height)?, sums: memory::filled(width as usize, [0; 4])? })
    }

    pub fn averages_for(&self, frame: &Frame) -> bool {
        frame.width() < self.picture.width() || frame.height() < self.picture.height()
    }

    /// Along an axis that grows, takes the nearest pixel. Along one that shrinks, averages by area.
    pub fn scale_to(&mut self, frame: &mut Frame, scratch: &mut [u32]) {
        if self.averages_for(frame) {
            return self.average_to(frame);
        }
        let (width, height) = (Some(frame.width() as u32), Some(frame.height() as u32));
        if let Some(placed) =
            Placed::new(&self.picture, None, (0, 0), &DrawOptions { width, height, ..Default::default() })
        {
            placed.draw(frame, scratch, true);
        }
    }

    #[inline(never)]
    fn average_to(&mut self, frame: &mut Frame) {
        let across = Axis { from: self.picture.width() as u32, to: frame.width() as u32 };
        let down = Axis { from: self.picture.height() as u32, to: frame.height() as u32 };
        let area = f64::from(across.from * down.from);
        for y in 0..down.to {
            self.sums.as_flattened_mut().fill(0);
            for (row, weight) in down.weights(y) {
                vectorized!(add_row(&mut self.sums, self.picture.texels().row(row), weight));
            }
            for (pixel, x) in frame.row_mut(y as usize).iter_mut().zip(0..) {
                let (mut red, mut green, mut blue, mut alpha) = (0.0, 0.0, 0.0, 0.0);
                for (column, weight) in across.weights(x) {
                    let weighted = |channel: usize| f64::from(self.sums[column][channel]) * f64::from(weight);
                    (red, green, blue, alpha) =
                        (red + weighted(0), green + weighted(1), blue + weighted(2), alpha + weighted(3));
                }
                let mean = |total: f64, of: f64| round_bits((total / of + 0.5).floor());
                let coverage = if alpha > 1.0 { alpha } else { 1.0 };
                *pixel = mean(red, coverage)
                    | mean(green, coverage) << 8
                    | mean(blue, coverage) << 16
                    | mean(alpha, area) << 24;
            }
        }
    }
}

#[inline(always)]
fn add_row<V: Vector>(sums: &mut [[u32; 4]], row: &[u32], weight: u32) {
    let zero = V::constant(0);
    for (sums, &pixel) in sums.iter_mut().zip(row) {
        let channels = V::splat(pixel & !OPAQUE | 1 << 24).zip_low(zero).zip_low(zero);
        // Colours count by their alpha, so that what is transparent lends no colour.
        (V::load(sums) + channels * V::splat(weight * (pixel >> 24))).store(sums);
    }
}

#[derive(Clone, Copy)]
struct Axis {
    from: u32,
    to: u32,
}

impl Axis {
    /// The source pixels under output pixel `at`, with weights that add up to `from`.
    #[inline(always)]
    fn weights(self, at: u32) -> impl Iterator<Item = (usize, u32)> {
        // In these units an output pixel is `from` long, and a source pixel is `side` long.
        let (start, side) = if self.from > self.to {
            (at * self.from, self.to)
        } else {
            (nearest(at, self.from, self.to) as u32 * self.from, self.from)
        };
        let end = start + self.from;
        (start / side..end.div_ceil(side))
            .map(move |source| (source as usize, end.min((source + 1) * side) - start.max(source * side)))
    }
}
