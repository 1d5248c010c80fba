//! Brightness in a grid with shadows. It is worked out at the points of the cells that are seen, kept, and mixed
//! between them. No two cells share a point, so none leaks through a wall.

use super::lamp::{Lamp, stir};
use super::patch::{CellLight, Partition};
use super::shadow::{self, Casters, Points, SIDE};
use crate::data::{Result, memory};
use crate::pixel::Brightness;
use crate::view::{Cell, Point};

/// Cells this far apart on both axes are kept in the same place.
const KEPT_SIDE: usize = 32;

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
    scratch: shadow::Scratch,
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
            kept: memory::filled(
                KEPT_SIDE * KEPT_SIDE,
                (None, Points { levels: [0; 2 * SIDE * SIDE], are_even: true }),
            )?,
            scratch: shadow::Scratch::default(),
            #[cfg(test)]
            cells_worked_out: 0,
        })
    }

    /// Until this is called again, every call must have the same setting.
    pub fn start_frame(&mut self) {
        self.frame += 1;
    }

    /// The light within one cell.
    #[inline(never)]
    pub fn in_cell(&mut self, setting: Setting, cell: Cell, base: Brightness) -> CellLight<'_> {
        CellLight { cell, base, points: self.points_of(setting, cell, base) }
    }

    /// The brightness at a point of one cell.
    #[inline(never)]
    pub fn at(&mut self, setting: Setting, cell: Cell, base: Brightness, point: Point) -> Brightness {
        self.in_cell(setting, cell, base).at(point)
    }

    #[inline(always)]
    pub(super) fn points_of(
        &mut self,
        setting: Setting,
        cell: Cell,
        base: Brightness,
    ) -> Option<(&Points, Option<Partition>)> {
        let place = cell.y as usize % KEPT_SIDE * KEPT_SIDE + cell.x as usize % KEPT_SIDE;
        let visit = &self.visits[place];
        if !(visit.frame == self.frame && visit.cell == cell && visit.base == base) {
            self.visit(setting, place, cell, base);
        }
        let visit = &self.visits[place];
        visit.key.map(|_| (&self.kept[place].1, visit.partition))
    }

    #[inline(never)]
    fn visit(&mut self, setting @ Setting { lamps, casters }: Setting, place: usize, cell: Cell, base: Brightness) {
        let reaching = lamps.iter().filter(|lamp| shadow::reaches(lamp, cell));
        let (mut key, mut partition) = (reaching.map(|lamp| lamp.key).reduce(u64::wrapping_add), None);
        if let Some([[west, east], [north, south]]) = key.and_then(|_| casters.caster(cell)) {
            let is_in_middle = |low: f64, high: f64| low == high && low != low.floor();
            if is_in_middle(north, south) {
                partition = Some(Partition::RunsEast);
            } else if is_in_middle(west, east) {
                partition = Some(Partition::RunsSouth);
            } else if (east - west) * (south - north) == 1.0 {
                key = None;
            }
        }
        let rest = [casters.revision(), base.bits().into(), cell.x as u64, cell.y as u64];
        let key = key.map(|key| rest.into_iter().fold(key, stir));
        self.visits[place] = Visit { frame: self.frame, cell, base, key, partition };
        let (kept_key, points) = &mut self.kept[place];
        if key.is_some() && std::mem::replace(kept_key, key) != key {
            shadow::work_out(points, cell, base, setting, &mut self.scratch);
            #[cfg(test)]
            (self.cells_worked_out += 1);
        }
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
        let mut maze = Raycaster::new(320, 200, &level).unwrap();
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
