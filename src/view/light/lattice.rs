//! Brightness in a grid with shadows. It is worked out at the points of the cells that are seen, kept, and mixed
//! between them. No two cells share a point, so none leaks through a wall.

use super::lamp::{Lamp, stir};
use super::shadow::{self, Casters, Points, SIDE};
use crate::data::{Result, memory};
use crate::pixel::{Brightness, RED_BLUE, Spread, Vector, at_most, fill, round_bits, vectorized};
use crate::view::{Cell, MapLine, Point};

/// Cells this far apart on both axes are kept in the same place.
const KEPT_SIDE: usize = 32;
/// A place within a cell has this many fraction bits to the distance between two points.
const PLACE_BITS: u32 = 16;
const CELL: f64 = ((SIDE - 1) << PLACE_BITS) as f64;

/// The line across a cell's middle that light does not cross.
#[derive(Clone, Copy, PartialEq)]
enum Partition {
    RunsEast,
    RunsSouth,
}

/// What was found out about a cell in this frame.
#[derive(Clone, Copy)]
struct Visit {
    frame: u64,
    cell: Cell,
    base: Brightness,
    /// It stands for all that the cell's points depend on. `None` if no lamp reaches them.
    key: Option<u64>,
    partition: Option<Partition>,
}

pub struct Lattice {
    frame: u64,
    visits: Vec<Visit>,
    /// Points, with the key that they were worked out for.
    kept: Vec<(Option<u64>, Points)>,
    #[cfg(test)]
    pub cells_worked_out: usize,
}

/// The lamps and casters of one frame.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub lamps: &'a [Lamp],
    pub casters: &'a dyn Casters,
}

impl Lattice {
    pub fn new() -> Result<Self> {
        let unvisited = Visit { frame: 0, cell: Cell::default(), base: Brightness::FULL, key: None, partition: None };
        Ok(Self {
            frame: 0,
            visits: memory::filled(KEPT_SIDE * KEPT_SIDE, unvisited)?,
            kept: memory::filled(KEPT_SIDE * KEPT_SIDE, (None, [Spread::default(); SIDE * SIDE]))?,
            #[cfg(test)]
            cells_worked_out: 0,
        })
    }

    /// Until this is called again, every call must have the same setting.
    pub fn start_frame(&mut self) {
        self.frame += 1;
    }

    /// The brightness at the place in `cell` that is nearest to `point`.
    #[inline]
    pub fn at(&mut self, setting: Setting, cell: Cell, point: Point, base: Brightness) -> Brightness {
        let Some((points, partition)) = self.points_of(setting, cell, base) else { return base };
        let place = place_in(cell, point);
        Patch::new(points, partition, place).at(place).brightness()
    }

    /// Writes the brightness of `length` pixels along `line`. `light` has room for three more.
    #[inline(never)]
    pub fn along(&mut self, setting: Setting, line: &MapLine, length: usize, base: Brightness, light: &mut [u32]) {
        vectorized!(Self::walk(self, setting, line, length, base, light));
    }

    #[inline(always)]
    fn walk<V: Vector>(
        &mut self,
        setting: Setting,
        line: &MapLine,
        length: usize,
        base: Brightness,
        light: &mut [u32],
    ) {
        let (cells, low_bytes, mut x) = (line.cells(), V::constant(RED_BLUE), 0);
        // A step of a cell or more leaves the cell, and so is never taken.
        let step = [line.step.x, line.step.y].map(|step| round_bits((at_most(step + 1.0, 2.0) - 1.0) * CELL) as i32);
        // About two mixes from one point to the next, in whole fours.
        let apart = (((1 << PLACE_BITS) / 2) / step[0].abs().max(step[1].abs()).max(1)).clamp(4, 16) as usize & !3;
        while x < length {
            let (cell, pixels) = cells.under(x);
            let Some((points, partition)) = self.points_of(setting, cell, base) else {
                let end = length.min(x + pixels);
                fill(&mut light[x..end], base.bits());
                x = end;
                continue;
            };
            let pixels =
                if partition.is_some() { MapLine::default().plus(*line, 2.0).cells().under(x).1 } else { pixels };
            let (end, mut place) = (length.min(x + pixels), place_in(cell, line.at(x as f64)));
            let patch = Patch::new(points, partition, place);
            let mut from = patch.at(place);
            while x < end {
                let count = apart.min(end - x);
                place = [place[0] + step[0] * count as i32, place[1] + step[1] * count as i32];
                let to = patch.at(place);
                from.ramp_to(to, count, &mut light[x..], low_bytes);
                (from, x) = (to, x + count);
            }
        }
    }

    #[inline(always)]
    fn points_of(&mut self, setting: Setting, cell: Cell, base: Brightness) -> Option<(&Points, Option<Partition>)> {
        let place = cell.y as usize % KEPT_SIDE * KEPT_SIDE + cell.x as usize % KEPT_SIDE;
        let visit = &self.visits[place];
        if !(visit.frame == self.frame && visit.cell == cell && visit.base == base) {
            self.visit(setting, place, cell, base);
        }
        let visit = &self.visits[place];
        visit.key.map(|_| (&self.kept[place].1, visit.partition))
    }

    #[inline(never)]
    fn visit(&mut self, Setting { lamps, casters }: Setting, place: usize, cell: Cell, base: Brightness) {
        let reaching = lamps.iter().filter(|lamp| shadow::reaches(lamp, cell));
        let (mut key, mut partition) = (reaching.map(|lamp| lamp.key).reduce(u64::wrapping_add), None);
        match key.and_then(|_| casters.caster(cell)) {
            Some([_, [north, south]]) if north == south => partition = Some(Partition::RunsEast),
            Some([[west, east], _]) if west == east => partition = Some(Partition::RunsSouth),
            Some(_) => key = None,
            None => {}
        }
        let rest = [casters.revision(), base.bits().into(), cell.x as u64, cell.y as u64];
        let key = key.map(|key| rest.into_iter().fold(key, stir));
        self.visits[place] = Visit { frame: self.frame, cell, base, key, partition };
        let (kept_key, points) = &mut self.kept[place];
        if key.is_some() && std::mem::replace(kept_key, key) != key {
            shadow::work_out(points, cell, base, lamps, casters);
            #[cfg(test)]
            (self.cells_worked_out += 1);
        }
    }
}

#[inline(always)]
fn place_in(cell: Cell, point: Point) -> [i32; 2] {
    let along = |at: f64, edge: i32| round_bits(at_most(at - f64::from(edge), 1.0) * CELL) as i32;
    [along(point.x, cell.x), along(point.y, cell.y)]
}

/// A cell's points, or those on one side of its partition.
struct Patch<'a> {
    points: &'a Points,
    /// On each axis, the first and the last place.
    limits: [[i32; 2]; 2],
}

impl<'a> Patch<'a> {
    /// The side that `place` lies on.
    #[inline(always)]
    fn new(points: &'a Points, partition: Option<Partition>, place: [i32; 2]) -> Self {
        const LAST: i32 = CELL as i32 - 1;
        const MIDDLE: i32 = (SIDE as i32 / 2) << PLACE_BITS;
        let side = |at: i32, is_parted: bool| match (is_parted, 2 * at < CELL as i32) {
            (false, _) => [0, LAST],
            (true, true) => [0, MIDDLE - (1 << PLACE_BITS)],
            (true, false) => [MIDDLE, LAST],
        };
        let (across, down) = (partition == Some(Partition::RunsSouth), partition == Some(Partition::RunsEast));
        Self { points, limits: [side(place[0], across), side(place[1], down)] }
    }

    #[inline(always)]
    fn at(&self, [x, y]: [i32; 2]) -> Spread {
        let within = |at: i32, [first, last]: [i32; 2]| at.max(first).min(last) as u32 >> (PLACE_BITS - 8);
        let (x, y) = (within(x, self.limits[0]), within(y, self.limits[1]));
        let corner = (((y >> 8) as usize * SIDE) + (x >> 8) as usize).min(SIDE * SIDE - SIDE - 2);
        let row = |start: usize| self.points[start].mix(self.points[start + 1], x & 255);
        row(corner).mix(row(corner + SIDE), y & 255)
    }
}

#[cfg(test)]
mod tests {
    use crate::data::{Color, Level, Surface, Tile};
    use crate::pixel::testing::test;
    use crate::{Light, Raycaster};

    /// How many cells the next frame works out.
    fn work_of(maze: &mut Raycaster) -> usize {
        maze.render().unwrap();
        std::mem::take(&mut maze.lights.borrow().lattice.as_ref().unwrap().borrow_mut().cells_worked_out)
    }

    #[test]
    fn only_what_is_seen_and_has_changed_is_worked_out() {
        let room = ["111111111111", "100000000001", "1E0000000001", "100000000001", "111111111111"];
        let rows = (0..200).map(|y| room.get(y).unwrap_or(&"").to_string() + &"0".repeat(200)).collect();
        let grey = Surface::Color(Color::hex(0x808080));
        let level = Level { rows, legend: vec![('1', Tile::wall(grey.clone()))], floor: grey, ceiling: None };
        let mut maze = Raycaster::new(64, 200, &level).unwrap();
        let mut lights = vec![Light::new(4.5, 2.5, 1.2), Light::new(8.5, 2.5, 1.2)];
        maze.set_lights(&lights).unwrap();
        assert_eq!([work_of(&mut maze), work_of(&mut maze)], [18, 0]);

        lights.reverse();
        lights.extend(
            (0..900).map(|place| Light::new(f64::from(20 + place % 30 * 6), f64::from(20 + place / 30 * 6), 5.0)),
        );
        maze.set_lights(&lights).unwrap();
        maze.camera.x += 0.1;
        assert_eq!(work_of(&mut maze), 0);

        lights[0].intensity = 0.9;
        maze.set_lights(&lights).unwrap();
        assert_eq!(work_of(&mut maze), 9);
    }
}
