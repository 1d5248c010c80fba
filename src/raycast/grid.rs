//! The level's cells.

use std::sync::atomic::{AtomicU64, Ordering};

use super::clearance::UNMEASURED;
use super::legend::{FULL_LIGHT, Form, Kind, Legend};
use super::sparse::Sparse;
use crate::data::{Axis, CellHeights, Error, Level, Result, limits, memory, require};
use crate::pixel::Texture;
pub(super) use crate::view::Cell;
use crate::view::Point;

/// Rings of cells round the level: a blank one for rays from outside to start in, then one that ends every ray.
pub(super) const MARGIN: i32 = 2;

/// What a ray finds in a cell. A value above these is an empty cell: `PANE` plus its distance, counting diagonals
/// as one, to the nearest cell that is not. Rays leap over that much, so a wide level costs little more than a room.
pub(super) const WALL: u8 = 0;
pub(super) const BEYOND: u8 = 1;
pub(super) const PANE: u8 = 2;

/// The bits beside a cell's kind that say that its light, or its heights, were set by hand.
const OWN_LIGHT: u16 = 1 << 15;
const OWN_HEIGHTS: u16 = 1 << 14;
const NUMBER: u16 = OWN_HEIGHTS - 1;

const FLAT: CellHeights = CellHeights { floor: 0.0, ceiling: 1.0 };

pub(super) struct Grid {
    pub legend: Legend,
    pub width: i32,
    pub height: i32,
    pub sight: Vec<u8>,
    kinds: Vec<u16>,
    lights: Vec<u8>,
    /// How many cells have less than full light.
    dimmed: usize,
    /// How far each door is open.
    doors: Sparse<f64>,
    /// The height of each ceiling that has none of its own.
    pub ceiling_height: f64,
    /// The heights that were set by hand, and how many of them are not those of a flat level.
    own_heights: Sparse<CellHeights>,
    uneven: usize,
    /// How far each wall has slid, and how many have.
    slides: Sparse<Point>,
    slid: usize,
    /// How many cells each row has. Those past its end are blank, whatever the legend makes of a space.
    row_lengths: Vec<u16>,
    /// False if every cell is sure to have the level's floor, ceiling and full light.
    pub varies: bool,
    /// It changes with the walls and doors, to a number that no grid has had.
    pub revision: u64,
}

impl Grid {
    pub fn new(level: &Level<Texture>) -> Result<Self> {
        Self::of(&level.rows, &|| Legend::new(level))
    }

    /// Other rows with the same legend and ceiling height.
    pub fn with_rows(&self, rows: &[String]) -> Result<Self> {
        Ok(Self { ceiling_height: self.ceiling_height, ..Self::of(rows, &|| self.legend.copy())? })
    }

    fn of(rows: &[String], legend: &dyn Fn() -> Result<Legend>) -> Result<Self> {
        let (width, height) = (rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), rows.len());
        let sides = 1..=limits::LEVEL_SIDE as usize;
        require(sides.contains(&width) && sides.contains(&height), &("level.rows", "1 to 4096 cells a side"))?;
        let legend = legend()?;
        let area = (width + 2 * MARGIN as usize) * (height + 2 * MARGIN as usize);
        let mut grid = Self {
            varies: legend.varies,
            legend,
            width: width as i32,
            height: height as i32,
            sight: memory::filled(area, BEYOND)?,
            kinds: memory::filled(area, 0)?,
            lights: memory::filled(area, FULL_LIGHT)?,
            dimmed: 0,
            revision: next_revision(),
            doors: Sparse::new(area),
            ceiling_height: FLAT.ceiling,
            own_heights: Sparse::new(area),
            uneven: 0,
            slides: Sparse::new(area),
            slid: 0,
            row_lengths: memory::collect(rows.iter().map(|row| row.chars().count() as u16))?,
        };
        for y in -1..=grid.height {
            let start = grid.index(Cell { x: -1, y });
            grid.sight[start..][..width + 2].fill(UNMEASURED);
        }
        for (row, y) in rows.iter().zip(0..) {
            for (character, x) in row.chars().zip(0..) {
                let cell = Cell { x, y };
                let (number, index) = (grid.number_of(character, cell)?, grid.index(cell));
                let kind = &grid.legend.kinds[usize::from(number)];
                (grid.kinds[index], grid.lights[index]) = (number, kind.light);
                grid.sight[index] = sight_of(kind.form).unwrap_or(UNMEASURED);
                grid.dimmed += usize::from(kind.light != FULL_LIGHT);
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
        &self.legend.kinds[usize::from(self.bits_of(cell) & NUMBER)]
    }

    #[inline]
    pub fn heights(&self, cell: Cell) -> CellHeights {
        if self.has_own_heights(cell) {
            return self.own_heights.get(self.index(cell));
        }
        let kind = self.kind(cell);
        CellHeights { floor: kind.floor_height, ceiling: kind.ceiling_height.unwrap_or(self.ceiling_height) }
    }

    /// False if every cell is sure to have its floor at 0 and its ceiling at 1.
    pub fn has_heights(&self) -> bool {
        self.legend.has_heights || self.ceiling_height != FLAT.ceiling || self.uneven > 0
    }

    #[inline]
    pub fn has_slides(&self) -> bool {
        self.slid > 0
    }

    /// Whether it is one storey of whole walls, panes and sliding doors, for which there are short cuts.
    pub fn is_plain(&self) -> bool {
        !(self.has_heights() || self.has_slides() || self.legend.has_shapes)
    }

    #[inline]
    pub fn light(&self, cell: Cell) -> f64 {
        let level = if self.varies && self.contains(cell) { self.lights[self.index(cell)] } else { return 1.0 };
        f64::from(level) / f64::from(FULL_LIGHT)
    }

    /// True only if passing from one cell into the other changes nothing.
    #[inline(always)]
    pub fn are_alike(&self, cell: Cell, other: Cell) -> bool {
        let bits = self.bits_of(cell);
        bits == self.bits_of(other) && bits <= NUMBER && self.legend.kinds[usize::from(bits)].form != Form::Wall
    }

    /// Whether the level lies behind one who leaves `cell` by steps of these signs.
    #[inline(always)]
    pub fn is_behind(&self, cell: Cell, step: Cell) -> bool {
        let has_passed = |at: i32, step: i32, side: i32| if step < 0 { at < 0 } else { at >= side };
        has_passed(cell.x, step.x, self.width) || has_passed(cell.y, step.y, self.height)
    }

    #[inline(always)]
    pub fn has_own_heights(&self, cell: Cell) -> bool {
        self.bits_of(cell) & OWN_HEIGHTS != 0
    }

    pub fn has_own_light(&self, cell: Cell) -> bool {
        self.bits_of(cell) & OWN_LIGHT != 0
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

    /// How many cells a row has. 0 off the map.
    pub fn row_length(&self, y: i32) -> i32 {
        self.row_lengths.get(y as usize).map_or(0, |&length| length.into())
    }

    /// For a cell of the level that is in its row, or the next after it. Of all that was set by hand, the light stays.
    pub fn set_kind(&mut self, cell: Cell, number: u16) {
        let (index, kind) = (self.index(cell), self.legend.kinds[usize::from(number)]);
        let is_upright = |form| sight_of(form).is_some();
        if is_upright(kind.form) || is_upright(self.kind(cell).form) {
            self.revision = next_revision();
        }
        let own_light = self.kinds[index] & OWN_LIGHT;
        self.uneven -= usize::from(self.is_uneven(index));
        self.slid -= usize::from(self.slides.take(index) != Point::default());
        self.kinds[index] = number | own_light;
        if own_light == 0 {
            self.change_light(index, kind.light);
        }
        self.doors.take(index);
        self.set_sight(cell, sight_of(kind.form));
        self.row_lengths[cell.y as usize] = self.row_length(cell.y).max(cell.x + 1) as u16;
    }

    /// For a cell of the level.
    pub fn set_light(&mut self, cell: Cell, level: u8) {
        let index = self.index(cell);
        self.kinds[index] |= OWN_LIGHT;
        self.change_light(index, level);
    }

    /// For a cell of the level.
    pub fn set_heights(&mut self, cell: Cell, heights: CellHeights) -> Result<()> {
        let index = self.index(cell);
        let was_uneven = self.is_uneven(index);
        *self.own_heights.entry(index)? = heights;
        self.kinds[index] |= OWN_HEIGHTS;
        self.uneven = self.uneven + usize::from(heights != FLAT) - usize::from(was_uneven);
        Ok(())
    }

    /// How far the wall in `cell` has slid. Nowhere for any other cell.
    pub fn slide_of(&self, cell: Cell) -> Point {
        if self.contains(cell) { self.slides.get(self.index(cell)) } else { Point::default() }
    }

    /// For a whole wall's cell.
    pub fn set_slide(&mut self, cell: Cell, slide: Point) -> Result<()> {
        let old = std::mem::replace(self.slides.entry(self.index(cell))?, slide);
        if old != slide {
            self.slid = self.slid + usize::from(slide != Point::default()) - usize::from(old != Point::default());
            self.revision = next_revision();
        }
        Ok(())
    }

    /// How far the door in `cell` is open. 0 for any other cell.
    pub fn opening(&self, cell: Cell) -> f64 {
        if self.contains(cell) { self.doors.get(self.index(cell)) } else { 0.0 }
    }

    /// For a door's cell.
    pub fn set_opening(&mut self, cell: Cell, open: f64) -> Result<()> {
        if std::mem::replace(self.doors.entry(self.index(cell))?, open) != open {
            self.revision = next_revision();
        }
        Ok(())
    }

    /// Whether a door or pane in `cell` runs from west to east. Unless it was told, it joins the walls beside it;
    /// failing those, the doors and panes beside it.
    pub fn pane_runs_east(&self, cell: Cell) -> bool {
        if let Some(axis) = self.kind(cell).axis {
            return axis == Axis::X;
        }
        let support = |x, y| match self.kind(Cell { x: cell.x + x, y: cell.y + y }).form {
            Form::Wall => 3,
            Form::Door | Form::Thin => 2,
            _ => 0,
        };
        support(-1, 0) + support(1, 0) >= support(0, -1) + support(0, 1)
    }

    #[inline(always)]
    fn bits_of(&self, cell: Cell) -> u16 {
        if self.contains(cell) { self.kinds[self.index(cell)] } else { 0 }
    }

    fn is_uneven(&self, index: usize) -> bool {
        self.kinds[index] & OWN_HEIGHTS != 0 && self.own_heights.get(index) != FLAT
    }

    fn change_light(&mut self, index: usize, level: u8) {
        let old = std::mem::replace(&mut self.lights[index], level);
        self.dimmed = self.dimmed + usize::from(level != FULL_LIGHT) - usize::from(old != FULL_LIGHT);
        self.varies = self.legend.varies || self.dimmed > 0;
    }
}

fn next_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(0);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}

fn sight_of(form: Form) -> Option<u8> {
    match form {
        Form::Wall => Some(WALL),
        Form::Door | Form::Thin => Some(PANE),
        Form::Blank | Form::Open | Form::Sprite => None,
    }
}
