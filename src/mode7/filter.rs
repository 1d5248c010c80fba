//! Supersampling for the rows in which a pixel covers many texels. It needs no mipmaps, so live maps cost the same.

use super::among_squares::AmongSquares;
use super::ground::Ground;
use crate::data::Result;
use crate::pixel::{Average, Span, Tint};
use crate::view::{MapLine, Point};

const MOST_DOUBLINGS: u32 = Average::MOST.ilog2();
/// Each sample's number, with its four bits in reverse.
const REVERSED: [u8; Average::MOST] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

/// How the floor's pixels are taken from the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel: crisp, and the distance shimmers.
    #[default]
    Nearest,
    /// The mean of up to 16 samples where texels are smaller than two pixels. Nearer ones stay crisp.
    Smooth,
}

/// Working memory for the smooth filter.
pub(super) struct Smoother {
    lines: [MapLine; Average::MOST],
    sums: Average,
    among_squares: AmongSquares,
}

impl Smoother {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self { lines: Default::default(), sums: Average::new(width)?, among_squares: AmongSquares::default() })
    }

    /// `down` is how `line` changes from this row to the next.
    #[inline(always)]
    pub fn draw(&mut self, row: Span, ground: &Ground, (line, down): (MapLine, MapLine), tint: &Tint) {
        let squared = |step: Point| step.x * step.x + step.y * step.y;
        let footprint = squared(line.step).max(squared(down.at(row.len() as f64 / 2.0))).sqrt();
        // Two samples for each texel that a pixel covers.
        let doublings =
            (0..MOST_DOUBLINGS).take_while(|&doublings| 2.0 * footprint > f64::from(1 << doublings)).count() as u32;
        if doublings == 0 {
            return ground.draw(row, &line, tint);
        }
        let (share, lines) = (1.0 / f64::from(1 << doublings), &mut self.lines[..1 << doublings]);
        let offset = |sample: u8| (f64::from(sample) + 0.5) * share - 0.5;
        for (sample, sampled) in lines.iter_mut().enumerate() {
            // Reversing the bits spreads the samples evenly over the pixel, one to each sub-row and sub-column.
            let across = REVERSED[sample] >> (MOST_DOUBLINGS - doublings);
            *sampled = line.plus(down, offset(sample as u8)).skip(offset(across));
        }
        if let Some(squares) = ground.opaque_squares(tint) {
            return self.among_squares.draw(row, (ground, tint), squares, lines, &mut self.sums);
        }
        for (sample, line) in lines.iter().enumerate() {
            ground.draw(self.sums.sampling(sample, row.len()), line, tint);
        }
        self.sums.finish(row, 0, doublings, ground.is_opaque);
    }
}
