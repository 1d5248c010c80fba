//! The brightness along a row of floor, in a grid with shadows.

use std::ops::Range;

use super::lattice::{Lattice, Setting};
use super::patch::{CELL, PLACE_BITS, Partition, Patch};
use super::shadow::Points;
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
            *bits = self.at(setting, Cell::at(point.x, point.y), base, point).bits();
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
        let (pace, mut x) = (Pace::new([across.step, down.step]), 0);
        while x < length {
            let end = length.min(pixel_past(across.edge.min(down.edge)));
            if x < end {
                match self.points_of(setting, cell, base) {
                    Some((points, None)) => {
                        pace.ramp(points, None, (across.place_at(x), down.place_at(x)), end - x, &mut light[x..])
                    }
                    Some((points, Some(partition))) => {
                        pace.ramp_parted(points, partition, [across, down], x..end, light)
                    }
                    None => {
                        let even = V::splat(base.bits());
                        light[x..end + 3].as_chunks_mut().0.iter_mut().for_each(|four| even.store(four));
                    }
                }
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

/// How a line goes over a cell's points.
struct Pace {
    /// What a pixel adds to a place.
    step: [i32; 2],
    /// Pixels from one mix to the next: from point to point, and more where they are even.
    close: usize,
    wide: usize,
}

impl Pace {
    #[inline(always)]
    fn new(step: [i32; 2]) -> Self {
        let pixels_a_point = (1 << PLACE_BITS) / step[0].abs().max(step[1].abs()).max(1) as usize;
        let in_fours = |pixels: usize| pixels.clamp(4, LONGEST_RAMP) & !3;
        Self { step, close: in_fours(pixels_a_point), wide: in_fours(3 * pixels_a_point) }
    }

    /// Lights `length` pixels from `place` on, which lie in one cell and on one side of its partition. It is a function
    /// of its own so that its loops keep their registers. `place` is a tuple because an array would go through memory.
    #[inline(never)]
    fn ramp(&self, points: &Points, partition: Option<Partition>, place: (i32, i32), length: usize, light: &mut [u32]) {
        vectorized!(Self::ramp_with(self, points, partition, place, length, light));
    }

    #[inline(always)]
    fn ramp_with<V: Vector>(
        &self,
        points: &Points,
        partition: Option<Partition>,
        mut place: (i32, i32),
        length: usize,
        light: &mut [u32],
    ) {
        let (mixer, patch, [across, down]) = (Mixer::<V>::new(), Patch::new(points, partition, place), self.step);
        let apart = if points.are_even { self.wide } else { self.close };
        let (mut from, mut x) = (patch.at(&mixer, place), 0);
        while x < length {
            let count = apart.min(length - x);
            place = (place.0 + across * count as i32, place.1 + down * count as i32);
            let to = patch.at(&mixer, place);
            // Always as many pixels, so that the processor foresees the end of the loop.
            mixer.ramp(from, to, count, light[x..][..apart].as_chunks_mut().0);
            (from, x) = (to, x + count);
        }
    }

    /// The same for a cell's `pixels` on both sides of its partition.
    #[inline(never)]
    fn ramp_parted(
        &self,
        points: &Points,
        partition: Partition,
        axes: [Axis; 2],
        mut pixels: Range<usize>,
        light: &mut [u32],
    ) {
        while !pixels.is_empty() {
            let x = pixels.start;
            let place = (axes[0].place_at(x), axes[1].place_at(x));
            pixels.start = pixels.end.min(axes[partition.crossing_axis()].middle_pixel(x));
            self.ramp(points, Some(partition), place, pixels.start - x, &mut light[x..]);
        }
    }
}

/// Distances along a row have this many fraction bits to a pixel.
const PIXEL_BITS: u32 = 30;

#[inline(always)]
fn pixel_past(distance: i64) -> usize {
    ((distance >> PIXEL_BITS) + 1) as usize
}

/// A line's way along one axis of the grid, at less than a cell a pixel.
#[derive(Clone, Copy)]
struct Axis {
    /// Where pixel 0 lies, as a place in the present cell, and what a pixel adds. The first may wrap.
    origin: i32,
    step: i32,
    /// How far in it meets the next edge, and how far it then takes to cross a cell.
    edge: i64,
    stride: i64,
    direction: i32,
}

impl Axis {
    #[inline(always)]
    fn new(start: f64, step: f64) -> Self {
        let (within, stride) = (start - start.floor(), at_most(1.0 / step.abs(), 1e12));
        let (direction, gap) = if step < 0.0 { (-1, within) } else { (1, 1.0 - within) };
        let distance = |pixels: f64| (at_most(pixels, 1e6) * f64::from(1 << PIXEL_BITS)) as i64;
        let (origin, step) = (round_bits(within * CELL) as i32, round_bits(step * CELL) as i32);
        Self { origin, step, edge: distance(gap * stride), stride: distance(stride), direction }
    }

    /// The first pixel past the cell's middle, if that lies after `x`.
    fn middle_pixel(&self, x: usize) -> usize {
        let is_past = (2 * self.place_at(x) < CELL as i32) == (self.direction < 0);
        if is_past { usize::MAX } else { pixel_past((self.edge - self.stride / 2).max(0)).max(x + 1) }
    }

    #[inline(always)]
    fn place_at(&self, x: usize) -> i32 {
        self.origin.wrapping_add(self.step.wrapping_mul(x as i32))
    }

    /// May go into the next cell, with no branch for the processor to guess. Gives the step that it took.
    #[inline(always)]
    fn cross_if(&mut self, crosses: bool) -> i32 {
        let step = self.direction * i32::from(crosses);
        self.edge += self.stride * i64::from(crosses);
        self.origin = self.origin.wrapping_sub(step * CELL as i32);
        step
    }
}
