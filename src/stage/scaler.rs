//! The virtual picture, and its way to the frame.

use super::image::{DrawOptions, Placed, nearest};
use crate::data::{Result, memory};
use crate::pixel::Frame;

pub(super) struct Scaler {
    pub picture: Frame,
    /// For each column, the sums of red, green, blue and 1, each times alpha and its row's weight.
    sums: Vec<[u32; 4]>,
}

impl Scaler {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Ok(Self { picture: Frame::new(width, height)?, sums: memory::filled(width as usize, [0; 4])? })
    }

    /// Along an axis that grows, takes the nearest pixel. Along one that shrinks, averages by area.
    pub fn scale_to(&mut self, frame: &mut Frame, scratch: &mut [u32]) {
        frame.is_opaque = self.picture.is_opaque;
        if frame.width() < self.picture.width() || frame.height() < self.picture.height() {
            return self.average_to(frame);
        }
        let (width, height) = (Some(frame.width() as u32), Some(frame.height() as u32));
        if let Some(placed) = Placed::new(&self.picture, (0, 0), &DrawOptions { width, height, ..Default::default() }) {
            placed.draw(frame, scratch, true);
        }
    }

    fn average_to(&mut self, frame: &mut Frame) {
        let across = Axis { from: self.picture.width() as u32, to: frame.width() as u32 };
        let down = Axis { from: self.picture.height() as u32, to: frame.height() as u32 };
        let area = f64::from(across.from * down.from);
        for y in 0..down.to {
            self.sums.fill([0; 4]);
            for (row, weight) in down.weights(y) {
                for (sums, &pixel) in self.sums.iter_mut().zip(self.picture.texels().row(row)) {
                    // Colours count by their alpha, so that what is transparent lends no colour.
                    let (channels, weight) = ((pixel & 0x00ff_ffff | 1 << 24).to_le_bytes(), weight * (pixel >> 24));
                    (0..4).for_each(|channel| sums[channel] += u32::from(channels[channel]) * weight);
                }
            }
            for (pixel, x) in frame.row_mut(y as usize).iter_mut().zip(0..) {
                let mut total = [0.0; 4];
                for (column, weight) in across.weights(x) {
                    let sums = self.sums[column];
                    (0..4).for_each(|channel| total[channel] += f64::from(sums[channel]) * f64::from(weight));
                }
                let mean = |channel: usize, of: f64| ((total[channel] / of + 0.5) as u32) << (8 * channel);
                let coverage = total[3].max(1.0);
                *pixel = mean(0, coverage) | mean(1, coverage) | mean(2, coverage) | mean(3, area);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Axis {
    from: u32,
    to: u32,
}

impl Axis {
    /// The source pixels under output pixel `at`, with weights that add up to `from`.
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
