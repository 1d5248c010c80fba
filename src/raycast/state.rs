//! Saves what has changed in a level, and restores it.

use super::Raycaster;
use super::grid::{Cell, Grid};
use super::legend::{Form, HEIGHT, light_level};
use super::seen::Seen;
use super::sparse::Sparse;
use super::world::World;
use crate::data::{CellHeights, Digest, Error, LevelState, Part, Result, Run, limits, memory, require};
use crate::view::{Point, Sprites};

const DAMAGED: &(&str, &str) = &("state", "as it was saved, and this one is damaged");

/// What a cell was when the level was set.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Origin {
    /// What it is now.
    #[default]
    Unchanged,
    /// Past the end of its row.
    Absent,
    Character(char),
}

impl Raycaster {
    /// What has changed in the level since it was set. Sprites, lights, decals and the camera are not part of it.
    pub fn save_state(&self) -> Result<LevelState> {
        self.world.borrow().save()
    }

    /// Makes the level what it was when `state` was saved, here or in another raycaster that was given the same level.
    ///
    /// A state that is damaged or from another level is refused. A legend's sprite stays if its cell does, and one
    /// that is missing is placed anew.
    pub fn restore_state(&mut self, state: &LevelState) -> Result<()> {
        self.world.borrow_mut().restore(state, self.view.sprites())
    }
}

impl World {
    /// To be called before a cell changes. It changes nothing that shows.
    pub fn note_origin(&mut self, cell: Cell) -> Result<()> {
        let first = self.first_character(cell);
        *self.origins.entry(self.grid.index(cell))? = first.map_or(Origin::Absent, Origin::Character);
        Ok(())
    }

    fn first_character(&self, cell: Cell) -> Option<char> {
        match self.origins.get(self.grid.index(cell)) {
            Origin::Unchanged => (cell.x < self.grid.row_length(cell.y)).then(|| self.grid.kind(cell).character),
            Origin::Absent => None,
            Origin::Character(character) => Some(character),
        }
    }

    /// Of the cells as they were set, with their shapes and heights. Surfaces are left out, so new art keeps old saves.
    fn digest(&self) -> u32 {
        let (grid, mut digest) = (&self.grid, Digest::default());
        digest.add(&[grid.width.into()]);
        for cell in grid.cells() {
            let number = self.first_character(cell).and_then(|character| grid.legend.number_of(character));
            let kind = &grid.legend.kinds[usize::from(number.unwrap_or(0))];
            let (opens, diagonal) =
                (kind.opens.map_or(7, |opens| opens as u32), kind.diagonal.map_or(7, |at| at as u32));
            let shape = u32::from(kind.character) << 9 | (kind.form as u32) << 6 | opens << 3 | diagonal;
            digest.add(&[shape.into(), kind.floor_height, kind.ceiling_height.unwrap_or(grid.ceiling_height)]);
        }
        digest.finish()
    }

    fn save(&self) -> Result<LevelState> {
        let mut runs = Vec::<Run>::new();
        for &(part, ..) in &Part::ALL {
            for cell in self.grid.cells() {
                let Some([first, second]) = self.change_at(part, cell) else { continue };
                let (part, x, y) = (f64::from(part as u8), f64::from(cell.x), f64::from(cell.y));
                match runs.last_mut() {
                    Some(run) if *run == [part, x - run[3], y, run[3], first, second] => run[3] += 1.0,
                    _ => {
                        require(runs.len() < limits::STATE_RUNS, &("a level's state", "at most 262144 runs of cells"))?;
                        memory::push(&mut runs, [part, x, y, 1.0, first + 0.0, second + 0.0])?;
                    }
                }
            }
        }
        let state = LevelState { level: self.digest(), check: 0, runs };
        Ok(LevelState { check: state.digest(), ..state })
    }

    /// A cell's values in one part, unless they are the level's own.
    fn change_at(&self, part: Part, cell: Cell) -> Option<[f64; 2]> {
        let grid = &self.grid;
        match part {
            Part::Cells => {
                let character = grid.kind(cell).character;
                let is_new = cell.x < grid.row_length(cell.y) && self.first_character(cell) != Some(character);
                is_new.then_some([u32::from(character).into(), 0.0])
            }
            Part::Doors => Some([grid.opening(cell), 0.0]).filter(|values| values[0] != 0.0),
            Part::Slides => Some(grid.slide_of(cell)).filter(|&by| by != Point::default()).map(|by| [by.x, by.y]),
            Part::Heights => grid.has_own_heights(cell).then(|| grid.heights(cell)).map(|own| [own.floor, own.ceiling]),
            Part::Lights => grid.has_own_light(cell).then(|| [grid.light(cell), 0.0]),
            Part::Seen => self.seen.has(grid, cell).then_some([0.0; 2]),
        }
    }

    /// All is built beside the old level, so that a refusal has changed nothing.
    fn restore(&mut self, state: &LevelState, sprites: &Sprites) -> Result<()> {
        require(state.check == state.digest(), DAMAGED)?;
        require(state.level == self.digest(), &("state", "from this level, and this one is from another"))?;
        require(are_in_order(&state.runs, &self.grid), DAMAGED)?;
        let (mut origins, mut seen) = (Sparse::new(self.grid.sight.len()), Seen::default());
        let mut grid = self.grid.with_rows(&self.rows_in(&state.runs, &mut origins)?)?;
        for &[part, x, y, length, first, second] in &state.runs {
            for x in x as i32..(x + length) as i32 {
                let cell = Cell { x, y: y as i32 };
                let kind = grid.kind(cell);
                match Part::ALL[part as usize].0 {
                    Part::Cells => {}
                    Part::Doors if kind.opens.is_some() && (0.0..=1.0).contains(&first) => {
                        grid.set_opening(cell, first)?
                    }
                    Part::Slides
                        if kind.form == Form::Wall
                            && kind.diagonal.is_none()
                            && (first == 0.0 || second == 0.0)
                            && (first + second).abs() <= 1.0 =>
                    {
                        grid.set_slide(cell, Point { x: first, y: second })?;
                    }
                    Part::Heights if HEIGHT.holds(first) && HEIGHT.holds(second) => {
                        grid.set_heights(cell, CellHeights { floor: first, ceiling: second })?;
                    }
                    Part::Lights => grid.set_light(cell, light_level(first)?),
                    Part::Seen => seen.set(&grid, cell, true)?,
                    _ => return Err(Error::Invalid(DAMAGED)),
                }
            }
        }
        self.replace_grid(grid, sprites, true)?;
        (self.origins, self.seen) = (origins, seen);
        Ok(())
    }

    /// The level's first rows with the cells that `runs` change, whose origins it notes.
    fn rows_in(&self, runs: &[Run], origins: &mut Sparse<Origin>) -> Result<Vec<String>> {
        let mut changes = runs.iter().take_while(|run| run[0] == f64::from(Part::Cells as u8)).peekable();
        let (mut rows, mut row) = (Vec::new(), String::new());
        for y in 0..self.grid.height {
            let mut length = 0;
            for x in 0..self.grid.width {
                let (cell, (column, line)) = (Cell { x, y }, (f64::from(x), f64::from(y)));
                let mut character = self.first_character(cell);
                if let Some(&&[_, start, _, count, code, _]) =
                    changes.peek().filter(|run| run[2] == line && run[1] <= column)
                {
                    *origins.entry(self.grid.index(cell))? = character.map_or(Origin::Absent, Origin::Character);
                    character = char::from_u32(code as u32).filter(|_| length == x);
                    require(character.is_some(), DAMAGED)?;
                    changes.next_if(|_| start + count == column + 1.0);
                }
                row.extend(character);
                length += i32::from(character.is_some());
            }
            memory::push(&mut rows, String::from_utf8(memory::collect(row.bytes())?).unwrap_or_default())?;
            row.clear();
        }
        Ok(rows)
    }
}

/// Whether each run lies in the level and after the one before, which also bounds the work that they make.
fn are_in_order(runs: &[Run], grid: &Grid) -> bool {
    let (width, height, mut reached) = (f64::from(grid.width), f64::from(grid.height), 0.0);
    runs.iter().all(|&[part, x, y, length, ..]| {
        let is_below = |number: f64, end: f64| (0.0..end).contains(&number) && number == number.floor();
        let start = (part * height + y) * width + x;
        let is_inside = is_below(x, width) && is_below(y, height) && is_below(length - 1.0, width - x);
        is_below(part, Part::ALL.len() as f64) && is_inside && start >= std::mem::replace(&mut reached, start + length)
    })
}
