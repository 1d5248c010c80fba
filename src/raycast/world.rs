//! What all views of one maze share: the grid, and the sprites that its legend places.

use super::grid::{Cell, Grid};
use super::legend::Form;
use crate::data::{Color, Level, Result, memory};
use crate::pixel::{Frame, Texture};
use crate::view::{Point, Sprite, SpriteId, Sprites};

pub(super) struct World {
    pub grid: Grid,
    pub shade: f64,
    /// The legend's sprites, each with the cell that placed it.
    pub placed: Vec<(Cell, SpriteId)>,
}

impl World {
    pub fn new(level: &Level<Texture>, sprites: &Sprites) -> Result<Self> {
        let mut world = Self { grid: Grid::new(level)?, shade: 0.5, placed: Vec::new() };
        world.place_all(sprites)?;
        Ok(world)
    }

    pub fn set_level(&mut self, level: &Level<Texture>, sprites: &Sprites) -> Result<()> {
        let grid = Grid::new(level)?;
        let leaving = self.placed.iter().filter(|(_, id)| sprites.get(*id).is_some()).count();
        sprites.reserve(sprite_cells(&grid).count().saturating_sub(leaving))?;
        self.placed.drain(..).for_each(|(_, id)| sprites.remove(id));
        self.grid = grid;
        self.place_all(sprites)
    }

    pub fn set_cell(&mut self, cell: Cell, character: char, sprites: &Sprites) -> Result<()> {
        self.grid.require_inside(cell)?;
        let number = self.grid.number_of(character, cell)?;
        let old = self.placed.iter().position(|&(home, _)| home == cell);
        let frees_a_slot = old.is_some_and(|place| sprites.get(self.placed[place].1).is_some());
        let has_sprite = self.grid.legend.kinds[usize::from(number)].form == Form::Sprite;
        sprites.reserve(usize::from(has_sprite && !frees_a_slot))?;
        if let Some(place) = old {
            sprites.remove(self.placed.swap_remove(place).1);
        }
        self.grid.set_kind(cell, number);
        if has_sprite { self.place(cell, sprites) } else { Ok(()) }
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
        for cell in self.grid.cells() {
            if self.grid.kind(cell).form == Form::Sprite {
                self.place(cell, sprites)?;
            }
        }
        Ok(())
    }

    fn place(&mut self, cell: Cell, sprites: &Sprites) -> Result<()> {
        memory::reserve(&mut self.placed, 1)?;
        let (image, Point { x, y }) = (self.grid.legend.surface(self.grid.kind(cell).faces[0]), center_of(cell));
        self.placed.push((cell, sprites.add(image, Sprite::new(x, y, 1.0))?));
        Ok(())
    }
}

fn sprite_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.cells().filter(|&cell| grid.kind(cell).form == Form::Sprite)
}

fn center_of(cell: Cell) -> Point {
    Point { x: f64::from(cell.x) + 0.5, y: f64::from(cell.y) + 0.5 }
}
