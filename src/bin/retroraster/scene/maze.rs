use std::collections::HashMap;
use std::rc::Rc;

use retroraster::{Bitmap, Cell, Level, Point, Raycaster, Result, Texture};

use super::{Controls, Scene};

const CELLS_A_SECOND: f64 = 2.5;
const RADIUS: f64 = 0.25;
/// A door opens within this many cells, and shuts beyond.
const DOOR_REACH: f64 = 1.8;
const DOOR_SECONDS: f64 = 0.4;
/// Far enough that a door has shut before the player has left it out.
const WATCHED_CELLS: i32 = 4;

pub struct Maze(Raycaster);

impl Maze {
    pub fn new(level: Level<Rc<Bitmap>>, (width, height): (u32, u32)) -> Result<Self> {
        // A bitmap that several faces share is copied once.
        let mut textures = HashMap::new();
        let level = level.try_map(|bitmap| {
            let (_, texture) =
                textures.entry(Rc::as_ptr(&bitmap)).or_insert_with(|| (bitmap.clone(), Texture::new(&bitmap)));
            texture.clone()
        })?;
        Raycaster::new(width, height, &level).map(Self)
    }

    fn move_doors(&mut self, seconds: f64) -> Result<()> {
        let Point { x, y } = self.place();
        let around = |centre: f64| centre as i32 - WATCHED_CELLS..=centre as i32 + WATCHED_CELLS;
        for cell in around(y).flat_map(|y| around(x).map(move |x| Cell { x, y })) {
            let Some(open) = self.0.door_at(cell) else { continue };
            let distance = (f64::from(cell.x) + 0.5 - x).hypot(f64::from(cell.y) + 0.5 - y);
            let change = (seconds / DOOR_SECONDS).copysign(DOOR_REACH - distance);
            self.0.set_door(cell, (open + change).clamp(0.0, 1.0))?;
        }
        Ok(())
    }

    fn place(&self) -> Point {
        Point { x: self.0.camera.x, y: self.0.camera.y }
    }
}

impl Scene for Maze {
    fn resize(&mut self, (width, height): (u32, u32)) -> Result<()> {
        self.0.resize(width, height)
    }

    fn advance(&mut self, controls: &Controls, seconds: f64) -> Result<()> {
        let (dx, dy) = controls.steer(&mut self.0.camera, seconds, CELLS_A_SECOND);
        Point { x: self.0.camera.x, y: self.0.camera.y } = self.0.slide(self.place(), dx, dy, RADIUS)?;
        self.move_doors(seconds)
    }

    fn render(&mut self) -> Result<&Texture> {
        self.0.render()?;
        Ok(self.0.frame())
    }

    fn status(&self) -> String {
        let Point { x, y } = self.place();
        format!("WASD walk  ←→ turn  at {x:.1},{y:.1}")
    }
}
