//! What the command can show: each kind of file on its renderer, with what the keys do to it.

mod floor;
mod maze;
mod picture;

use retroraster::{Camera, Result, Texture, TileMap};

use crate::document::Content;

/// For a maze or a floor that has no size of its own.
const DEFAULT_SIZE: (u32, u32) = (640, 400);
const TURN_RATE: f64 = 2.0;

/// What the keys ask of one frame. Each number is −1, 0 or 1.
pub struct Controls {
    pub forward: f64,
    pub right: f64,
    pub turn: f64,
    pub climb: f64,
    /// Space was pressed.
    pub toggle: bool,
}

impl Controls {
    /// Turns `camera`, and gives the move on the map that the keys then ask for.
    fn steer(&self, camera: &mut Camera, seconds: f64, speed: f64) -> (f64, f64) {
        camera.angle += self.turn * TURN_RATE * seconds;
        let ((sin, cos), distance) = (camera.angle.sin_cos(), speed * seconds);
        ((self.forward * cos - self.right * sin) * distance, (self.forward * sin + self.right * cos) * distance)
    }
}

pub trait Scene {
    /// The largest size that suits the scene and fits in `room`.
    fn size_within(&self, room: (u32, u32)) -> (u32, u32) {
        room
    }

    fn resize(&mut self, size: (u32, u32)) -> Result<()>;

    fn advance(&mut self, controls: &Controls, seconds: f64) -> Result<()>;

    fn render(&mut self) -> Result<&Texture>;

    /// The keys and the state, for the line of status.
    fn status(&self) -> String;
}

/// The scene at its start, and at its own size. `pixel_aspect` shapes a picture that is fitted to a terminal.
pub fn of(content: Content, pixel_aspect: Option<f64>) -> Result<Box<dyn Scene>> {
    Ok(match content {
        Content::Maze(level, size) => Box::new(maze::Maze::new(level, size.unwrap_or(DEFAULT_SIZE))?),
        Content::TiledMaze(tiled) => Box::new(maze::Maze::of_tiled(*tiled, DEFAULT_SIZE)?),
        Content::Floor(map) => Box::new(floor::Floor::new((&Texture::new(&map)?).into(), DEFAULT_SIZE)?),
        Content::TileFloor(tileset, grid) => {
            Box::new(floor::Floor::new((&TileMap::new(&Texture::new(&tileset)?, grid)?).into(), DEFAULT_SIZE)?)
        }
        Content::Cycling(picture) => Box::new(picture::Picture::cycling(picture, pixel_aspect)?),
        Content::Still(bitmap) => Box::new(picture::Picture::still(&bitmap, pixel_aspect)?),
    })
}
