//! What all views of one maze share: the grid, and what goes with its cells.

use super::decals::Decals;
use super::grid::{Cell, Grid};
use super::legend::Form;
use super::seen::Seen;
use super::sparse::Sparse;
use super::state::Origin;
use crate::data::{CellHeights, Color, Level, Result};
use crate::pixel::{Frame, Texture};
use crate::view::{Point, SpriteId, Sprites};

pub(crate) const DEFAULT_SHADE: f64 = 0.5;
pub(crate) const DEFAULT_DRAW_DISTANCE: f64 = 64.0;

/// A legend's sprite, with the cell that placed it.
type Placed = Option<(Cell, SpriteId)>;

pub(super) struct World {
    pub grid: Grid,
    pub shade: f64,
    pub draw_distance: f64,
    pub placed: Sparse<Placed>,
    pub decals: Decals,
    pub seen: Seen,
    pub origins: Sparse<Origin>,
}

// Each change first makes all the room that it needs, so that one that fails has changed nothing.
impl World {
    pub fn new(level: &Level<Texture>, sprites: &Sprites) -> Result<Self> {
        let grid = Grid::new(level)?;
        let mut world = Self {
            placed: room_for_sprites(&grid, sprites, 0)?,
            origins: Sparse::new(grid.sight.len()),
            grid,
            shade: DEFAULT_SHADE,
            draw_distance: DEFAULT_DRAW_DISTANCE,
            decals: Decals::NONE,
            seen: Seen::default(),
        };
        world.place_all(sprites)?;
        Ok(world)
    }

    pub fn set_level(&mut self, level: &Level<Texture>, sprites: &Sprites) -> Result<()> {
        self.replace_grid(Grid::new(level)?, sprites, false)?;
        (self.origins, self.seen) = (Sparse::new(self.grid.sight.len()), Seen::default());
        Ok(())
    }

    /// In the same level, a cell that stays what it is keeps its sprite and its decals.
    pub fn replace_grid(&mut self, grid: Grid, sprites: &Sprites, is_same_level: bool) -> Result<()> {
        let stays = |cell| is_same_level && grid.kind(cell).character == self.grid.kind(cell).character;
        let living = || self.placed.values().iter().flatten().filter(|(_, id)| sprites.get(*id).is_some());
        let mut placed = room_for_sprites(&grid, sprites, living().count())?;
        // The last slot to be freed is the first to be taken, so the new sprites are listed in their cells' order.
        for &(cell, id) in living().rev() {
            if stays(cell) {
                ride(sprites, (cell, id), grid.heights(cell).floor - self.grid.heights(cell).floor);
                *placed.entry(grid.index(cell))? = Some((cell, id));
            } else {
                sprites.remove(id);
            }
        }
        self.decals.remove_where(&|cell| !stays(cell));
        (self.grid, self.placed) = (grid, placed);
        self.place_all(sprites)
    }

    /// A cell past the end of a short row lengthens the row with spaces, which are what the legend makes of them.
    pub fn set_cell(&mut self, cell: Cell, character: char, sprites: &Sprites) -> Result<()> {
        self.grid.require_inside(cell)?;
        let (number, space) = (self.grid.number_of(character, cell)?, self.grid.number_of(' ', cell)?);
        let gap = (self.grid.row_length(cell.y)..cell.x).map(|x| (Cell { x, ..cell }, space));
        let changes = gap.chain([(cell, number)]);
        let mut more = 0;
        for (cell, number) in changes.clone() {
            self.note_origin(cell)?;
            if self.grid.legend.kinds[usize::from(number)].form == Form::Sprite {
                let old = self.placed.entry(self.grid.index(cell))?;
                more += usize::from(old.is_none_or(|(_, id)| sprites.get(id).is_none()));
            }
        }
        sprites.reserve(more)?;
        self.decals.remove_where(&|other| other == cell);
        for (cell, number) in changes {
            if let Some((_, id)) = self.placed.take(self.grid.index(cell)) {
                sprites.remove(id);
            }
            self.grid.set_kind(cell, number);
            self.place(cell, sprites)?;
        }
        Ok(())
    }

    pub fn set_heights(&mut self, cell: Cell, heights: CellHeights, sprites: &Sprites) -> Result<()> {
        self.grid.require_inside(cell)?;
        let rise = heights.floor - self.grid.heights(cell).floor;
        self.grid.set_heights(cell, heights)?;
        if let Some(placed) = self.placed.get(self.grid.index(cell)) {
            ride(sprites, placed, rise);
        }
        Ok(())
    }

    /// The centre and heading of the first start. Failing one, of the first open cell; failing that, of the first cell.
    pub fn start(&self) -> (Point, f64) {
        let grid = &self.grid;
        let start = grid.cells().find(|&cell| grid.kind(cell).heading.is_some());
        let cell = start.or_else(|| grid.cells().find(|&cell| grid.kind(cell).form == Form::Open)).unwrap_or_default();
        (center_of(cell), grid.kind(cell).heading.unwrap_or(0.0))
    }

    pub fn draw_overview(&self, target: &mut Frame, corner: Point, step: f64) {
        for y in 0..target.height() {
            for (x, pixel) in target.row_mut(y).iter_mut().enumerate() {
                let cell = Cell::at(corner.x + (x as f64 + 0.5) * step, corner.y + (y as f64 + 0.5) * step);
                let color = match self.grid.kind(cell).form {
                    Form::Blank => Color::TRANSPARENT,
                    Form::Open | Form::Sprite => Color::hex(0x262b44),
                    Form::Wall => Color::hex(0x8b9bb4),
                    Form::Door => Color::hex(0xe8903a).mix(Color::hex(0x262b44), self.grid.opening(cell) * 0.7),
                    Form::Thin => Color::hex(0x3f7f9f),
                };
                *pixel = color.pixel();
            }
        }
    }

    fn place_all(&mut self, sprites: &Sprites) -> Result<()> {
        self.grid.cells().try_for_each(|cell| self.place(cell, sprites))
    }

    /// Adds the sprite that the legend puts in a cell, if it puts one and that is not there yet.
    #[inline]
    fn place(&mut self, cell: Cell, sprites: &Sprites) -> Result<()> {
        let (kind, Point { x, y }) = (self.grid.kind(cell), center_of(cell));
        if kind.form == Form::Sprite && self.placed.get(self.grid.index(cell)).is_none() {
            let mut figure = *self.grid.legend.figure(kind);
            (figure.sprite.x, figure.sprite.y) = (figure.x + x, figure.y + y);
            figure.sprite.z += self.grid.heights(cell).floor;
            let id = sprites.add_checked(self.grid.legend.surface(kind.faces[0]), figure, Some(kind.character))?;
            *self.placed.entry(self.grid.index(cell))? = Some((cell, id));
        }
        Ok(())
    }
}

/// Makes room for all of a grid's sprites, which `old` others make way for.
fn room_for_sprites(grid: &Grid, sprites: &Sprites, old: usize) -> Result<Sparse<Placed>> {
    sprites.reserve(sprite_cells(grid).count().saturating_sub(old))?;
    let mut placed = Sparse::new(grid.sight.len());
    sprite_cells(grid).try_for_each(|cell| placed.entry(grid.index(cell)).map(drop))?;
    Ok(placed)
}

/// A legend's sprite rides with its cell's floor, unless it has left the cell.
fn ride(sprites: &Sprites, (cell, id): (Cell, SpriteId), rise: f64) {
    if sprites.get(id).is_some_and(|sprite| Cell::at(sprite.x, sprite.y) == cell) {
        sprites.raise(id, rise);
    }
}

fn sprite_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.cells().filter(|&cell| grid.kind(cell).form == Form::Sprite)
}

fn center_of(cell: Cell) -> Point {
    Point { x: f64::from(cell.x) + 0.5, y: f64::from(cell.y) + 0.5 }
}
