//! Finds the depth of the ground at every pixel.
//!
//! Rays walk over the ground in steps that grow with depth, and between two steps the ground is taken to be straight.
//! One over the depth of such a piece is then linear in the row. Each piece leaves those two numbers in the lowest row
//! that is still open, over whatever a hidden piece left there, and one sweep up the columns turns them into depths.

use std::ops::Range;

use super::Relief;
use crate::data::{Result, memory};
use crate::pixel::{Floats, STRIP, Vector, WholeNumbers, at_most, vectorized};
use crate::view::Lens;

/// The depth of a pixel that shows no ground is greater than this.
pub(super) const SKY: f32 = 1e19;
/// With the shortest first step and the longest distance, there are fewer.
const MOST_STEPS: usize = 1200;

/// The ground's depth at each pixel of the rows that show any. Up a column it only grows.
pub(in crate::mode7) struct Depths {
    values: Vec<[f32; 4]>,
    pitch: usize,
    /// For each four columns, the rows that may show ground.
    spans: Vec<Range<usize>>,
    /// No row above the first shows ground, and none from the second on shows sky.
    pub first_row: usize,
    pub first_full_row: usize,
    steps: Vec<Step>,
    /// For each row, from one above the first, the piece that begins there in each of four columns: one over its depth at
    /// the horizon, and what a row adds to that. The second is 0 where none begins.
    marks: Vec<[[u32; 4]; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Step {
    depth: f32,
    nearness: f32,
    /// Rows from the horizon down to ground of level 0, and the rows that a level takes off.
    floor: f32,
    rise: f32,
    /// The same for the ground under four rays, which the columns between them share.
    rows: [u32; 4],
}

impl Depths {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let (pitch, mut steps) = (width.next_multiple_of(STRIP) / 4, Vec::new());
        memory::reserve(&mut steps, MOST_STEPS)?;
        Ok(Self {
            values: memory::filled(pitch * height, [0.0; 4])?,
            pitch,
            spans: memory::filled(width.div_ceil(4), 0..0)?,
            first_row: 0,
            first_full_row: 0,
            steps,
            marks: memory::filled(height + 1, [[0; 4]; 2])?,
        })
    }

    #[inline(never)]
    pub fn survey(&mut self, lens: &Lens, relief: &Relief, reach: f64) {
        // A step is this share of its depth, and neighbouring rays are about as far apart.
        let growth = 1.0 / (lens.focal / 4.0).clamp(56.0, 96.0);
        self.list_steps(lens, relief, reach, growth);
        let group = at_most((3.0 * lens.focal * growth + 1.0) / 4.0, 16.0).max(1.0) as usize;
        (self.first_row, self.first_full_row) = (lens.height, 0);
        for first in (0..self.spans.len()).step_by(group) {
            let apart = (4 * group - 1) as f64 / 3.0;
            let is_shown = !lens.shown_rows(4 * first..4 * (first + group)).is_empty();
            if is_shown {
                vectorized!(read_ground(&mut self.steps, lens, relief, 4 * first, apart));
            }
            for four in first..self.spans.len().min(first + group) {
                let rows = if is_shown { lens.shown_rows(4 * four..4 * four + 4) } else { 0..0 };
                let tops = self.mark(lens, rows.clone(), (4 * (four - first)) as f64 / apart, apart);
                let (highest, lowest) =
                    (tops.into_iter().fold(rows.end, usize::min), tops.into_iter().fold(0, usize::max));
                self.sweep(lens, four, highest..rows.end);
                self.spans[four] = highest..rows.end;
                self.first_row = self.first_row.min(if highest < rows.end { highest } else { lens.height });
                self.first_full_row = self.first_full_row.max(if lowest > rows.start { lowest } else { 0 });
            }
        }
        for y in self.first_row..self.first_full_row {
            for (depths, span) in self.values[y * self.pitch..].iter_mut().zip(&self.spans) {
                if y < span.start {
                    *depths = [10.0 * SKY, 10.0 * SKY, 10.0 * SKY, 10.0 * SKY];
                }
            }
        }
    }

    /// The columns of row `y` between which ground may show, from a multiple of four on, and their depths.
    #[inline(never)]
    pub fn row(&self, y: usize, columns: Range<usize>) -> (Range<usize>, &[[f32; 4]]) {
        let (mut first, mut end) = (columns.start / 4, if y < self.first_row { 0 } else { columns.end.div_ceil(4) });
        while first < end && !self.spans[first].contains(&y) {
            first += 1;
        }
        while first < end && !self.spans[end - 1].contains(&y) {
            end -= 1;
        }
        if first >= end {
            (0..0, &[])
        } else {
            (4 * first..columns.end.min(4 * end), &self.values[y * self.pitch..][first..end])
        }
    }

    /// The first of `rows` from which the ground in column `x` is nearer than `depth`, or their end.
    #[inline]
    pub fn first_row_before(&self, x: usize, rows: &Range<usize>, depth: f32) -> usize {
        let span = &self.spans[x / 4];
        let (mut first, mut end) = (rows.start.max(span.start), rows.end.min(span.end));
        while first < end {
            let middle = first.midpoint(end);
            if self.values[middle * self.pitch + x / 4][x % 4] < depth {
                end = middle;
            } else {
                first = middle + 1;
            }
        }
        first.min(rows.end)
    }

    fn list_steps(&mut self, lens: &Lens, relief: &Relief, reach: f64, growth: f64) {
        let shortest = (1.0 / relief.density[0].max(relief.density[1])).clamp(1.0 / 16.0, 1.0);
        // Nearer than this, the highest ground lies under the picture.
        let nearest = (lens.eye - relief.scale) * lens.focal / (lens.height as f64 - lens.horizon_row).max(1e-9);
        let mut depth = nearest.max(0.01);
        self.steps.clear();
        while self.steps.len() < MOST_STEPS && nearest.max(0.01) < reach {
            let (size, drop) = (lens.focal / depth, lens.depth_and_drop(depth, 0.0).1);
            let (floor, rise) = ((drop * size) as f32, (relief.scale / 255.0 * size) as f32);
            self.steps.push(Step { depth: depth as f32, nearness: (1.0 / depth) as f32, floor, rise, rows: [0; 4] });
            if depth >= reach {
                break;
            }
            depth = reach.min(depth + shortest + depth * growth);
        }
    }

    /// Gives the first row of ground in each of four columns. The first lies `place` rays into the group.
    #[inline(never)]
    fn mark(&mut self, lens: &Lens, rows: Range<usize>, place: f64, apart: f64) -> [usize; 4] {
        vectorized!(mark(&mut self.marks, &self.steps, lens, rows, place, apart)).map(|row| row as usize)
    }

    #[inline(never)]
    fn sweep(&mut self, lens: &Lens, four: usize, rows: Range<usize>) {
        vectorized!(sweep(&mut self.marks, &mut self.values[four..], self.pitch, lens, rows));
    }
}

/// Walks four rays, from column `first` on and `apart` columns apart.
#[inline(always)]
fn read_ground<V: Vector>(steps: &mut [Step], lens: &Lens, relief: &Relief, first: usize, apart: f64) {
    let [u, v] = lens.unit_line.skip(first as f64).fans(lens.origin, relief.density);
    let lanes = V::Floats::new([0.0, 1.0, 2.0, 3.0]);
    let across = V::floats(u.ray.start) + V::floats(u.ray.step * apart) * lanes;
    let down = V::floats(v.ray.start) + V::floats(v.ray.step * apart) * lanes;
    relief.levels.read::<V, _>(
        [u.origin, v.origin],
        steps,
        #[inline(always)]
        |_, step| [across * V::Floats::splat(step.depth), down * V::Floats::splat(step.depth)],
        #[inline(always)]
        |step, levels| {
            (V::Floats::splat(step.floor) - V::Floats::splat(step.rise) * levels).to_bits().store(&mut step.rows)
        },
    );
}

#[inline(always)]
fn mark<V: Vector>(
    marks: &mut [[[u32; 4]; 2]],
    steps: &[Step],
    lens: &Lens,
    rows: Range<usize>,
    place: f64,
    apart: f64,
) -> [u32; 4] {
    let (numbers, least) = (WholeNumbers::<V>::new(), V::constant_floats(1e-36));
    let places = V::floats(place) + V::floats(1.0 / apart) * V::Floats::new([0.0, 1.0, 2.0, 3.0]);
    let rays = places.floor().at_most(V::floats(2.0));
    // The bytes of the ray on each column's left, and on its right.
    let left = numbers.integers(rays) * V::splat(0x0404_0404) + V::splat(0x0302_0100);
    let (right, share) = (left + V::splat(0x0404_0404), places - rays);
    let (horizon, top) = (V::floats(lens.horizon_row - 0.5), V::floats(rows.start as f64));
    let (mut open, mut last_row) = (V::floats(rows.end as f64), V::floats(1e30));
    let mut last_nearness = V::Floats::splat(steps.first().map_or(0.0, |step| step.nearness));
    for step in steps.iter().take(if rows.is_empty() { 0 } else { usize::MAX }) {
        let (rays, nearness) = (V::load(&step.rows), V::Floats::splat(step.nearness));
        let (from, to) = (V::Floats::from_bits(rays.swizzle(left)), V::Floats::from_bits(rays.swizzle(right)));
        let row = from + (to - from) * share;
        let first = (horizon + row).ceil().at_least(top);
        if (first - open).to_bits().has_top_bit() {
            let slope = ((last_nearness - nearness) / (last_row - row)).at_least(least);
            leave::<V>(marks, numbers.integers(open), nearness - slope * row, slope);
            open = open.at_most(first);
        }
        (last_row, last_nearness) = (row, nearness);
    }
    leave::<V>(marks, numbers.integers(open), V::floats(0.1 / f64::from(SKY)), least);
    numbers.integers(open).to_array()
}

#[inline(always)]
fn leave<V: Vector>(marks: &mut [[[u32; 4]; 2]], rows: V, start: V::Floats, slope: V::Floats) {
    let (rows, start, slope) = (rows.split(), start.to_bits().to_array(), slope.to_bits().to_array());
    let mut leave = |lane: usize| {
        if let Some([starts, slopes]) = marks.get_mut(rows[lane] as usize) {
            (starts[lane], slopes[lane]) = (start[lane], slope[lane]);
        }
    };
    leave(0);
    leave(1);
    leave(2);
    leave(3);
}

/// It leaves the marks clear.
#[inline(always)]
fn sweep<V: Vector>(
    marks: &mut [[[u32; 4]; 2]],
    depths: &mut [[f32; 4]],
    pitch: usize,
    lens: &Lens,
    rows: Range<usize>,
) {
    let (zero, one, least) = (V::constant(0), V::constant_floats(1.0), V::constant_floats(0.1 / SKY));
    let (mut start, mut slope, mut row) = (zero, zero, V::floats(rows.end as f64 - 0.5 - lens.horizon_row));
    let mut at = rows.end * pitch;
    for [starts, slopes] in marks[rows.start + 1..rows.end + 1].iter_mut().rev() {
        let goes_on = V::load(slopes).equals(zero);
        (start, slope) = (goes_on.choose(start, V::load(starts)), (slope & goes_on) | V::load(slopes));
        zero.store(slopes);
        at -= pitch;
        depths[at] =
            (one / (V::Floats::from_bits(start) + V::Floats::from_bits(slope) * row).at_least(least)).to_array();
        row = row - one;
    }
    zero.store(&mut marks[rows.start][1]);
}
