//! The level's cells.

use super::legend::{FULL_LIGHT, Form, Kind, Legend};
use crate::data::{Error, Level, Result, limits, memory, require};
use crate::pixel::Texture;

/// Rings of cells round the level: a blank one for rays from outside to start in, then one that ends every ray.
pub(super) const MARGIN: i32 = 2;

/// What a ray finds in a cell. A value above these is an empty cell: `PANE` plus its distance, counting diagonals
/// as one, to the nearest cell that is not. Rays leap over that much, so a wide level costs little more than a room.
pub(super) const WALL: u8 = 0;
pub(super) const BEYOND: u8 = 1;
pub(super) const PANE: u8 = 2;
const WIDEST_CLEARANCE: u8 = 128;

/// A cell's column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column, from 0.
    pub x: i32,
    /// The row, from 0.
    pub y: i32,
}

impl Cell {
    /// The cell that holds a point.
    pub fn at(x: f64, y: f64) -> Self {
        Self { x: x.floor() as i32, y: y.floor() as i32 }
    }
}

pub(super) struct Grid {
    pub legend: Legend,
    pub width: i32,
    pub height: i32,
    pub sight: Vec<u8>,
    kinds: Vec<u16>,
    lights: Vec<u8>,
    /// How far each door that was ever set is open, in the order of the cells.
    doors: Vec<(Cell, f64)>,
    /// False as long as every cell is sure to have the level's floor, ceiling and full light.
    pub varies: bool,
}

impl Grid {
    pub fn new(level: &Level<Texture>) -> Result<Self> {
        let (width, height) = (level.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), level.rows.len());
        let sides = 1..=limits::LEVEL_SIDE as usize;
        require(sides.contains(&width) && sides.contains(&height), &("level.rows", "1 to 4096 cells a side"))?;
        let legend = Legend::new(level)?;
        let area = (width + 2 * MARGIN as usize) * (height + 2 * MARGIN as usize);
        let mut grid = Self {
            varies: legend.varies(),
            legend,
            width: width as i32,
            height: height as i32,
            sight: memory::filled(area, BEYOND)?,
            kinds: memory::filled(area, 0)?,
            lights: memory::filled(area, FULL_LIGHT)?,
            doors: Vec::new(),
        };
        for y in -1..=grid.height {
            let start = grid.index(Cell { x: -1, y });
            grid.sight[start..][..width + 2].fill(PANE + WIDEST_CLEARANCE);
        }
        for (row, y) in level.rows.iter().zip(0..) {
            for (character, x) in row.chars().zip(0..) {
                let cell = Cell { x, y };
                let (number, index) = (grid.number_of(character, cell)?, grid.index(cell));
                let kind = &grid.legend.kinds[usize::from(number)];
                (grid.kinds[index], grid.lights[index]) = (number, kind.light);
                grid.sight[index] = sight_of(kind.form).unwrap_or(PANE + WIDEST_CLEARANCE);
            }
        }
        grid.measure_clearance();
        Ok(grid)
    }

    #[inline]
    pub fn pitch(&self) -> usize {
        (self.width + 2 * MARGIN) as usize
    }

    /// For a cell of the level or its margin.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        (cell.y + MARGIN) as usize * self.pitch() + (cell.x + MARGIN) as usize
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// Any cell off the map is blank.
    #[inline]
    pub fn kind(&self, cell: Cell) -> &Kind {
        &self.legend.kinds[if self.contains(cell) { usize::from(self.kinds[self.index(cell)]) } else { 0 }]
    }

    #[inline]
    pub fn light(&self, cell: Cell) -> f64 {
        let level = if self.varies && self.contains(cell) { self.lights[self.index(cell)] } else { return 1.0 };
        f64::from(level) / f64::from(FULL_LIGHT)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
    }

    pub fn require_inside(&self, cell: Cell) -> Result<()> {
        require(self.contains(cell), &("x and y", "within the level"))
    }

    pub fn number_of(&self, character: char, cell: Cell) -> Result<u16> {
        let unknown = Error::UnknownCell { character, row: cell.y as u16 + 1, column: cell.x as u16 + 1 };
        self.legend.number_of(character).ok_or(unknown)
    }

    /// For a cell of the level. A light that was set by hand stays.
    pub fn set_kind(&mut self, cell: Cell, number: u16) {
        let (index, old, new) = (self.index(cell), *self.kind(cell), self.legend.kinds[usize::from(number)]);
        self.kinds[index] = number;
        if self.lights[index] == old.light {
            self.lights[index] = new.light;
        }
        if let Ok(place) = self.door_place(cell) {
            self.doors.remove(place);
        }
        match (sight_of(old.form), sight_of(new.form)) {
            (None, Some(sight)) => self.obstruct(cell, sight),
            (Some(_), Some(sight)) => self.sight[index] = sight,
            // The neighbours' clearance is now too small, which only makes rays take shorter leaps.
            (Some(_), None) => self.sight[index] = PANE + 1,
            (None, None) => {}
        }
    }

    pub fn set_light(&mut self, cell: Cell, level: u8) {
        let index = self.index(cell);
        self.lights[index] = level;
        self.varies |= level != FULL_LIGHT;
    }

    /// How far the door in `cell` is open. 0 for any other cell.
    pub fn opening(&self, cell: Cell) -> f64 {
        self.door_place(cell).map_or(0.0, |place| self.doors[place].1)
    }

    pub fn set_opening(&mut self, cell: Cell, open: f64) {
        match self.door_place(cell) {
            Ok(place) => self.doors[place].1 = open,
            Err(place) => self.doors.insert(place, (cell, open)),
        }
    }

    /// Whether a door or pane in `cell` runs from west to east. It joins the walls beside it; failing those, the
    /// doors and panes beside it.
    pub fn pane_runs_east(&self, cell: Cell) -> bool {
        let support = |x, y| match self.kind(Cell { x: cell.x + x, y: cell.y + y }).form {
            Form::Wall => 3,
            Form::Door | Form::Thin => 2,
            _ => 0,
        };
        support(-1, 0) + support(1, 0) >= support(0, -1) + support(0, 1)
    }

    fn door_place(&self, cell: Cell) -> Result<usize, usize> {
        self.doors.binary_search_by_key(&cell, |&(cell, _)| cell)
    }

    /// Two sweeps, each taking from the four neighbours that it has already passed.
    fn measure_clearance(&mut self) {
        let (pitch, last) = (self.pitch(), self.sight.len() - 1);
        for is_backward in [false, true] {
            let place = |index: usize| if is_backward { last - index } else { index };
            for index in pitch + 1..last - pitch {
                let passed = [1, pitch - 1, pitch, pitch + 1].map(|back| self.sight[place(index - back)]);
                let nearest = passed.into_iter().fold(u8::MAX, u8::min).max(PANE);
                self.sight[place(index)] = self.sight[place(index)].min(nearest + 1);
            }
        }
    }

    fn obstruct(&mut self, cell: Cell, sight: u8) {
        let reach = i32::from(WIDEST_CLEARANCE);
        let near = |at: i32, side: i32| (at - reach).max(0)..(at + reach + 1).min(side);
        for y in near(cell.y, self.height) {
            for x in near(cell.x, self.width) {
                let (index, distance) = (self.index(Cell { x, y }), (x - cell.x).abs().max((y - cell.y).abs()));
                self.sight[index] = self.sight[index].min(PANE + distance as u8);
            }
        }
        let index = self.index(cell);
        self.sight[index] = sight;
    }
}

fn sight_of(form: Form) -> Option<u8> {
    match form {
        Form::Wall => Some(WALL),
        Form::Door | Form::Thin => Some(PANE),
        Form::Blank | Form::Open | Form::Sprite => None,
    }
}
