//! The places on the map at which light is wanted.

use crate::pixel::{Floats, Vector, round_bits};
use crate::view::{Cell, MapLine, Point};

/// The places that a row of pixels shows. Each pair is a value at pixel 0, and what each pixel adds.
pub(crate) struct Track {
    pub(super) cell: Cell,
    /// From the cell's corner.
    across: [f32; 2],
    down: [f32; 2],
    /// If it has this, those are divided by it, and then kept within the cell.
    nearness: Option<[f32; 2]>,
    /// Later pixels show this one's place.
    last: f32,
}

impl Track {
    /// A line a hair nearer to the `camera`, so that a pixel exactly at a wall or a door gets the light before it.
    #[inline(always)]
    pub fn drawn_back(line: MapLine, camera: Point) -> MapLine {
        MapLine { start: camera, step: Point::default() }.toward(line, 0.9999)
    }

    /// The places that a row of columns sees of a straight `foot`, kept within `cell`. Each pair is for the first column
    /// and what each adds: one over the depth, and the distance along the foot over the depth.
    #[inline(always)]
    pub fn in_cell(cell: Cell, foot: &MapLine, nearness: [f64; 2], along: [f64; 2]) -> Self {
        let axis = |start: f64, edge: i32, step: f64| {
            let over_depth = |place: usize| ((start - f64::from(edge)) * nearness[place] + step * along[place]) as f32;
            [over_depth(0), over_depth(1)]
        };
        Self {
            cell,
            across: axis(foot.start.x, cell.x, foot.step.x),
            down: axis(foot.start.y, cell.y, foot.step.y),
            nearness: Some([nearness[0] as f32, nearness[1] as f32]),
            last: f32::MAX,
        }
    }

    /// The place in `cell` that is nearest to `point`.
    #[inline(always)]
    pub fn at(cell: Cell, point: Point) -> Self {
        let axis = |at: f64, edge: i32| [(at - f64::from(edge)) as f32, 0.0];
        Self { cell, across: axis(point.x, cell.x), down: axis(point.y, cell.y), nearness: Some([1.0, 0.0]), last: 0.0 }
    }

    /// The places under `length` pixels of `line`.
    #[inline(always)]
    pub fn along(MapLine { start, step }: &MapLine, length: usize) -> Self {
        let (left, top) = (start.x.floor(), start.y.floor());
        Self {
            cell: Cell { x: round_bits(left) as i32, y: round_bits(top) as i32 },
            across: [(start.x - left) as f32, step.x as f32],
            down: [(start.y - top) as f32, step.y as f32],
            nearness: None,
            last: (length as i32 - 1) as f32,
        }
    }

    /// How far across and down four pixels' places lie from the cell's corner.
    #[inline(always)]
    pub(super) fn offsets<V: Vector>(&self, pixels: V::Floats) -> [V::Floats; 2] {
        let (splat, pixels) = (V::Floats::splat, pixels.at_most(V::Floats::splat(self.last)));
        let across = splat(self.across[0]) + splat(self.across[1]) * pixels;
        let down = splat(self.down[0]) + splat(self.down[1]) * pixels;
        let Some([start, step]) = self.nearness else { return [across, down] };
        let (nearness, low, high) = (splat(start) + splat(step) * pixels, splat(0.0), splat(1f32.next_down()));
        [(across / nearness).within(low, high), (down / nearness).within(low, high)]
    }
}
