use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use retroraster::formats::{TiledFrame, TiledLevel};
use retroraster::{AutomapOptions, Bitmap, Body, Camera, Cell, Color, Level, Point, Raycaster, Result, Shape, Texture};

use super::{Controls, Scene};

const CELLS_A_SECOND: f64 = 2.5;
/// How fast the player rises onto a step or sinks from one, in cells a second.
const CLIMB_RATE: f64 = 4.0;
/// A door opens within this many cells, and shuts beyond.
const DOOR_REACH: f64 = 1.8;
const DOOR_SECONDS: f64 = 0.4;
/// Far enough that a door has shut before the player has left it out.
const WATCHED_CELLS: i32 = 4;
/// The minimap's pixels to a cell.
const MAP_SCALE: f64 = 2.0;

/// A texture for each bitmap, however many faces and sprites share it.
#[derive(Default)]
struct Textures(HashMap<*const Bitmap, (Rc<Bitmap>, Texture)>);

impl Textures {
    fn of(&mut self, bitmap: Rc<Bitmap>) -> Result<Texture> {
        Ok(match self.0.entry(Rc::as_ptr(&bitmap)) {
            Entry::Occupied(entry) => entry.get().1.clone(),
            Entry::Vacant(entry) => entry.insert((bitmap.clone(), Texture::new(&bitmap)?)).1.clone(),
        })
    }
}

pub struct Maze {
    view: Raycaster,
    animations: Vec<(Texture, Vec<TiledFrame>)>,
    /// The characters of the cells that nobody can stand in.
    solid: Vec<char>,
    time: f64,
}

impl Maze {
    pub fn new(level: Level<Rc<Bitmap>>, size: (u32, u32)) -> Result<Self> {
        Self::with_textures(level, size, &mut Textures::default())
    }

    pub fn of_tiled(tiled: TiledLevel, size: (u32, u32)) -> Result<Self> {
        let (textures, start) = (&mut Textures::default(), tiled.start);
        let mut maze = Self::with_textures(tiled.level, size, textures)?;
        let view = &mut maze.view;
        view.set_ceiling_height(tiled.ceiling_height)?;
        view.camera = Camera {
            x: start.x,
            y: start.y,
            height: start.floor + Raycaster::EYE_HEIGHT,
            angle: start.angle,
            ..view.camera
        };
        view.set_ambient(tiled.ambient);
        view.set_lights(&tiled.lights)?;
        for placed in tiled.sprites {
            let id = view.sprites().add(&textures.of(placed.image)?, placed.sprite)?;
            view.sprites().set_look(id, placed.look)?;
        }
        for (image, frames) in tiled.animations {
            maze.animations.push((textures.of(image)?, frames));
        }
        Ok(maze)
    }

    fn with_textures(level: Level<Rc<Bitmap>>, (width, height): (u32, u32), textures: &mut Textures) -> Result<Self> {
        let walls =
            level.legend.iter().filter(|(_, tile)| matches!(tile.shape, Shape::Wall(_)) && tile.diagonal.is_none());
        let solid = walls.map(|&(character, _)| character).chain([' ']).collect();
        let view = Raycaster::new(width, height, &level.try_map(|bitmap| textures.of(bitmap))?)?;
        Ok(Self { view, animations: Vec::new(), solid, time: 0.0 })
    }

    /// A frame of another size than its tile's is passed over.
    fn animate(&self) -> Result<()> {
        for (texture, frames) in &self.animations {
            let mut left = self.time % frames.iter().map(|frame| frame.seconds).sum::<f64>();
            let is_showing = |frame: &&TiledFrame| {
                left -= frame.seconds;
                left < 0.0
            };
            let Some(TiledFrame { image, .. }) = frames.iter().find(is_showing) else { continue };
            if (image.width(), image.height()) == (texture.width(), texture.height()) {
                texture.pixels_mut()?.copy_from_slice(image.pixels());
            }
        }
        Ok(())
    }

    fn move_doors(&mut self, seconds: f64) -> Result<()> {
        let Point { x, y } = self.place();
        let around = |centre: f64| centre as i32 - WATCHED_CELLS..=centre as i32 + WATCHED_CELLS;
        for cell in around(y).flat_map(|y| around(x).map(move |x| Cell { x, y })) {
            let Some(open) = self.view.door_at(cell) else { continue };
            let distance = (f64::from(cell.x) + 0.5 - x).hypot(f64::from(cell.y) + 0.5 - y);
            let change = (seconds / DOOR_SECONDS).copysign(DOOR_REACH - distance);
            self.view.set_door(cell, (open + change).clamp(0.0, 1.0))?;
        }
        Ok(())
    }

    fn place(&self) -> Point {
        Point { x: self.view.camera.x, y: self.view.camera.y }
    }
}

impl Scene for Maze {
    fn resize(&mut self, (width, height): (u32, u32)) -> Result<()> {
        self.view.resize(width, height)
    }

    fn advance(&mut self, controls: &Controls, seconds: f64) -> Result<()> {
        let (dx, dy) = controls.steer(&mut self.view.camera, seconds, CELLS_A_SECOND);
        let footing = self.view.move_body(self.place(), dx, dy, &Body::default())?;
        let (camera, climb) = (&mut self.view.camera, CLIMB_RATE * seconds);
        Point { x: camera.x, y: camera.y } = footing.point;
        camera.height += (footing.floor + Raycaster::EYE_HEIGHT - camera.height).clamp(-climb, climb);
        self.time += seconds;
        self.move_doors(seconds)
    }

    fn render(&mut self) -> Result<&Texture> {
        self.animate()?;
        self.view.render()?;
        Ok(self.view.frame())
    }

    fn status(&self) -> String {
        let Point { x, y } = self.place();
        let degrees = self.view.camera.angle.to_degrees().round().rem_euclid(360.0).abs();
        format!("WASD walk  ←→ turn  M map  at {x:.1},{y:.1}  {degrees}°")
    }

    fn camera(&mut self) -> Option<&mut Camera> {
        Some(&mut self.view.camera)
    }

    fn stand(&mut self, Point { x, y }: Point) -> Result<bool> {
        let cell = Cell { x: x.floor() as i32, y: y.floor() as i32 };
        if self.solid.contains(&self.view.cell_at(cell)) {
            return Ok(false);
        }
        let height = self.view.heights_at(cell).floor + Raycaster::EYE_HEIGHT;
        self.view.camera = Camera { x, y, height, ..self.view.camera };
        Ok(true)
    }

    fn draw_map(&self, target: &Texture) -> Result<bool> {
        let mut options = AutomapOptions::default();
        (options.all, options.scale, options.colors.background) = (true, MAP_SCALE, Color::BLACK);
        self.view.draw_automap(target, &options, [])?;
        Ok(true)
    }
}
