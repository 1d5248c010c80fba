//! The brightness along a row of floor, in a grid with shadows.

use super::lattice::{Lattice, Setting};
use super::patch::{CELL, PLACE_BITS, Partition, Patch};
use crate::pixel::{Brightness, LONGEST_RAMP, Mixer, Vector, at_most, round_bits, vectorized};
use crate::view::{Cell, MapLine};

impl Lattice {
    /// Writes the brightness of `length` pixels along `line`. `light` has room for [`LONGEST_RAMP`] more.
    #[inline(never)]
    pub fn along(&mut self, setting: Setting, line: &MapLine, length: usize, base: Brightness, light: &mut [u32]) {
        if line.step.x.abs() + line.step.y.abs() < 0.5 {
            return vectorized!(Self::walk(self, setting, line, length, base, light));
        }
        for (x, bits) in light[..length].iter_mut().enumerate() {
            let point = line.at(x as f64);
            *bits = self.in_cell(setting, Cell::at(point.x, point.y), base).at(point).bits();
        }
    }

    /// Goes from cell to cell, and in each mixes the points every few pixels and ramps between the results.
    #[inline(always)]
    fn walk<V: Vector>(
        &mut self,
        setting: Setting,
        line: &MapLine,
        length: usize,
        base: Brightness,
        light: &mut [u32],
    ) {
        let mut cell = Cell::at(line.start.x, line.start.y);
        let (mut across, mut down) = (Axis::new(line.start.x, line.step.x), Axis::new(line.start.y, line.step.y));
        // Pixels from one mix to the next: from point to point, or more where they are even.
        let pixels_a_point = (1 << PLACE_BITS) / across.step.abs().max(down.step.abs()).max(1) as usize;
        let in_fours = |pixels: usize| pixels.clamp(4, LONGEST_RAMP) & !3;
        let (close, wide) = (in_fours(pixels_a_point), in_fours(3 * pixels_a_point));
        let (mixer, mut x) = (Mixer::<V>::new(), 0);
        while x < length {
            let end = length.min(across.edge_pixel().min(down.edge_pixel()));
            if x < end
                && let Some((points, partition)) = self.points_of(setting, cell, base)
            {
                let apart = if points.are_even { wide } else { close };
                while x < end {
                    let mut place = [across.place_at(x), down.place_at(x)];
                    let parted = partition.map(|line| if line == Partition::RunsSouth { &across } else { &down });
                    let patch = Patch::new(points, partition, place);
                    let end = parted.map_or(end, |axis| end.min(axis.middle_pixel(x)));
                    let mut from = patch.at(&mixer, place);
                    while x < end {
                        let count = apart.min(end - x);
                        place = [place[0] + across.step * count as i32, place[1] + down.step * count as i32];
                        let to = patch.at(&mixer, place);
                        // Always as many pixels, so that the processor foresees the end of the loop.
                        mixer.ramp(from, to, count, light[x..][..wide].as_chunks_mut().0);
                        (from, x) = (to, x + count);
                    }
                }
            } else if x < end {
                let even = V::splat(base.bits());
                light[x..end + 3].as_chunks_mut().0.iter_mut().for_each(|four| even.store(four));
                x = end;
            }
            let is_across = across.edge < down.edge;
            cell = Cell {
                x: cell.x.wrapping_add(across.cross_if(is_across)),
                y: cell.y.wrapping_add(down.cross_if(!is_across)),
            };
        }
    }
}

/// A line's way along one axis of the grid, at less than a cell a pixel.
struct Axis {
    /// Where pixel 0 lies, as a place in the present cell, and what a pixel adds.
    origin: i64,
    step: i32,
    /// How many pixels in it meets the next edge, and how many it then takes to cross a cell.
    edge: f64,
    stride: f64,
    direction: i32,
}

impl Axis {
    #[inline(always)]
    fn new(start: f64, step: f64) -> Self {
        let (within, stride) = (start - start.floor(), at_most(1.0 / step.abs(), 1e12));
        let (direction, gap) = if step < 0.0 { (-1, within) } else { (1, 1.0 - within) };
        let origin = round_bits(within * CELL).into();
        Self { origin, step: round_bits(step * CELL) as i32, edge: gap * stride, stride, direction }
    }

    /// The first pixel past the next edge.
    #[inline(always)]
    fn edge_pixel(&self) -> usize {
        round_bits(at_most(self.edge + 0.5, 1e6)) as usize
    }

    /// The first pixel past the cell's middle, if that lies after `x`.
    fn middle_pixel(&self, x: usize) -> usize {
        let is_past = (2 * self.place_at(x) < CELL as i32) == (self.direction < 0);
        let pixel = round_bits(at_most(self.edge - self.stride / 2.0 + 0.5, 1e6)) as usize;
        if is_past { usize::MAX } else { pixel.max(x + 1) }
    }

    #[inline(always)]
    fn place_at(&self, x: usize) -> i32 {
        (self.origin + i64::from(self.step) * x as i64) as i32
    }

    /// May go into the next cell, with no branch for the processor to guess. Gives the step that it took.
    #[inline(always)]
    fn cross_if(&mut self, crosses: bool) -> i32 {
        let (times, step) = (i32::from(crosses), self.direction * i32::from(crosses));
        self.edge += self.stride * f64::from(times);
        self.origin -= i64::from(step) * CELL as i64;
        step
    }
}
