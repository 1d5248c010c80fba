//! Supersampling for the rows in which a pixel covers many texels. It needs no mipmaps, so live maps cost the same.

use super::ground::Ground;
use crate::pixel::{Average, Span, Tint};
use crate::view::{MapLine, Point};

const MOST_DOUBLINGS: u32 = Average::MOST.ilog2();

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

/// `down` is how `line` changes from this row to the next.
#[inline(never)]
pub(super) fn draw_smooth(
    row: Span,
    ground: &Ground,
    (line, down): (MapLine, MapLine),
    tint: Tint,
    sums: &mut Average,
) {
    let squared = |step: Point| step.x * step.x + step.y * step.y;
    let footprint = squared(line.step).max(squared(down.at(row.len() as f64 / 2.0))).sqrt();
    // Two samples for each texel that a pixel covers.
    let doublings =
        (0..MOST_DOUBLINGS).take_while(|&doublings| 2.0 * footprint > f64::from(1 << doublings)).count() as u32;
    if doublings == 0 {
        return ground.draw(row, &line, &tint);
    }
    let share = 1.0 / f64::from(1 << doublings);
    let offset = |sample: u32| (f64::from(sample) + 0.5) * share - 0.5;
    for sample in 0..1u32 << doublings {
        // Reversing the bits spreads the samples evenly over the pixel, one to each sub-row and sub-column.
        let across = sample.reverse_bits() >> (32 - doublings);
        let line = line.plus(down, offset(sample)).skip(offset(across));
        ground.draw(sums.sampling(sample as usize, row.len()), &line, &tint);
    }
    sums.finish(row.fours(), doublings, ground.is_opaque);
}
