//! What the command can show: each kind of file on its renderer, with what the keys do to it.

mod floor;
mod maze;
mod picture;

use retroraster::{Camera, Point, Result, Texture, TileMap};

use crate::args::Pose;
use crate::document::Content;
use crate::report::Refusal;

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
    /// M was pressed.
    pub map: bool,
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

    /// A picture has none.
    fn camera(&mut self) -> Option<&mut Camera> {
        None
    }

    /// Puts the camera at a place, and tells whether one can stand there.
    fn stand(&mut self, _at: Point) -> Result<bool> {
        Ok(false)
    }

    /// Fills `target` with the map from above, and tells whether there is one.
    fn draw_map(&self, _target: &Texture) -> Result<bool> {
        Ok(false)
    }
}

impl dyn Scene {
    pub fn pose(&mut self) -> Pose {
        self.camera().map_or_else(Pose::default, |&mut Camera { x, y, angle, fov, .. }| Pose {
            at: Some(Point { x, y }),
            angle: Some(angle),
            fov: Some(fov),
        })
    }

    /// If it is refused, the camera stays as it was.
    pub fn take_pose(&mut self, pose: Pose) -> std::result::Result<(), Refusal> {
        if self.camera().is_none() && pose != Pose::default() {
            return Err(Refusal::new("--at, --angle and --fov are for a maze or a floor, and this is a picture"));
        }
        if let Some(at @ Point { x, y }) = pose.at
            && !self.stand(at)?
        {
            return Err(Refusal::new(format_args!(
                "--at {x},{y} is in a wall or outside the level; cells count from 0"
            )));
        }
        if let Some(camera) = self.camera() {
            (camera.angle, camera.fov) = (pose.angle.unwrap_or(camera.angle), pose.fov.unwrap_or(camera.fov));
        }
        Ok(())
    }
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
