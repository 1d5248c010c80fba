//! A scene of ../../scenes.mjs, made with the crate.

use retroraster::{
    Bitmap, Camera, Color, CycleMode, CycleRange, Faces, Fog, IndexedBitmap, Level, Mode7, Outside, PaletteCycle,
    Raycaster, Result, Shape, Sky, Surface, Texture, Tile,
};
use serde_json::Value;

pub enum Scene {
    Floor(Box<Mode7>, Vec<Camera>),
    Maze(Box<Raycaster>, Vec<Camera>),
    Cycle(Box<PaletteCycle>, Vec<f64>),
}

impl Scene {
    pub fn new(scene: &Value) -> Result<Self> {
        let (options, states) = (&scene["options"], list(&scene["states"]));
        Ok(match scene["kind"].as_str() {
            Some("mode7") => Self::Floor(Box::new(floor(options)?), states.map(camera).collect()),
            Some("raycaster") => Self::Maze(Box::new(maze(options)?), states.map(camera).collect()),
            _ => Self::Cycle(Box::new(cycle(options)?), states.map(|state| number(&state["time"])).collect()),
        })
    }

    pub fn states(&self) -> usize {
        match self {
            Self::Floor(_, cameras) | Self::Maze(_, cameras) => cameras.len(),
            Self::Cycle(_, times) => times.len(),
        }
    }

    /// Changes every state a little, as the browser's race does, so that no frame repeats.
    pub fn move_on(&mut self) {
        match self {
            Self::Floor(_, cameras) | Self::Maze(_, cameras) => cameras.iter_mut().for_each(|it| it.angle += 1e-5),
            Self::Cycle(_, times) => times.iter_mut().for_each(|time| *time += 2.736),
        }
    }

    pub fn draw(&mut self, state: usize) -> Result<&Texture> {
        match self {
            Self::Floor(floor, cameras) => {
                floor.camera = cameras[state];
                floor.render().map(|()| floor.frame())
            }
            Self::Maze(maze, cameras) => {
                maze.camera = cameras[state];
                maze.render().map(|()| maze.frame())
            }
            Self::Cycle(cycle, times) => {
                cycle.time = times[state];
                cycle.render().map(|_| cycle.frame())
            }
        }
    }
}

fn floor(options: &Value) -> Result<Mode7> {
    let (outside, fog) = (&options["outside"], &options["fog"]);
    let mut floor = Mode7::new(whole(&options["width"]), whole(&options["height"]), &texture(&options["map"])?)?;
    let colors = [0, 1].map(|place| color(&outside["checker"][place]));
    floor.set_outside(Outside::Checker { colors, size: number(&outside["size"]) })?;
    floor.set_fog(Some(Fog::new(color(&fog["color"]), number(&fog["near"]), number(&fog["far"]))?));
    floor.set_sky(Sky::plain(color(&options["sky"])));
    Ok(floor)
}

fn maze(options: &Value) -> Result<Raycaster> {
    let level = &options["level"];
    let [north, south, east, west] =
        ["north", "south", "east", "west"].map(|face| surface(&level["legend"]["1"]["wall"][face]));
    let wall = Shape::Wall(Faces { north: north?, south: south?, east: east?, west: west? });
    let sprite = Shape::Sprite(texture(&level["legend"]["2"]["sprite"])?);
    let level = Level {
        rows: list(&level["rows"]).filter_map(Value::as_str).map(String::from).collect(),
        legend: vec![('1', Tile::new(wall)), ('2', Tile::new(sprite))],
        floor: surface(&level["floor"])?,
        ceiling: Some(surface(&level["ceiling"])?),
    };
    Raycaster::new(whole(&options["width"]), whole(&options["height"]), &level)
}

fn cycle(options: &Value) -> Result<PaletteCycle> {
    let range = |range: &Value| CycleRange {
        mode: if range["mode"] == "reverse" { CycleMode::Reverse } else { CycleMode::Forward },
        ..CycleRange::new(whole(&range["low"]) as u8, whole(&range["high"]) as u8, number(&range["rate"]))
    };
    let palette =
        bytes(&options["palette"]).as_chunks().0.iter().map(|&[r, g, b, a]| Color::rgba(r, g, b, a)).collect();
    let (width, height) = (whole(&options["width"]), whole(&options["height"]));
    let ranges = list(&options["ranges"]).map(range).collect();
    PaletteCycle::new(IndexedBitmap::new(width, height, bytes(&options["indices"]), palette, ranges)?)
}

fn camera(state: &Value) -> Camera {
    let [x, y, height, angle, fov, horizon] =
        ["x", "y", "height", "angle", "fov", "horizon"].map(|field| number(&state[field]));
    Camera { x, y, height, angle, fov, horizon }
}

fn surface(value: &Value) -> Result<Surface<Texture>> {
    if value.is_number() { Ok(Surface::Color(color(value))) } else { texture(value).map(Surface::Image) }
}

fn texture(bitmap: &Value) -> Result<Texture> {
    Texture::new(&Bitmap::from_rgba(whole(&bitmap["width"]), whole(&bitmap["height"]), &bytes(&bitmap["data"]))?)
}

fn color(value: &Value) -> Color {
    Color::hex(whole(value))
}

fn bytes(value: &Value) -> Vec<u8> {
    list(value).map(|byte| whole(byte) as u8).collect()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().expect("a list").iter()
}

fn whole(value: &Value) -> u32 {
    number(value) as u32
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("a number")
}
