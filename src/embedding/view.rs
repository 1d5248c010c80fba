//! What crosses for both 3D renderers.

use std::ops::DerefMut;

use super::{Flat, Form, Options, choices, fields};
use crate::data::{limits, memory, require};
use crate::record::{Check, Rule};
use crate::{
    Attitude, Blend, Camera, Cell, Color, Face, Hit, Mode7, Point, Projection, Ray, Raycaster, Rect, Region, Result,
    Sky, SkyLayer, SpriteId, Target, Texture, View,
};

fields!(Camera in "camera." { x: f64, y: f64, height: f64, angle: f64, fov: f64, horizon: f64, });
fields! {
    /// JavaScript's camera has its attitude in it.
    struct Viewpoint in "camera." { camera: Flat<Camera>, attitude: Flat<Options<Attitude>>, }
}

impl Viewpoint {
    /// A view's own.
    pub fn of(view: &View) -> Self {
        Self { camera: view.camera, attitude: view.attitude }
    }

    /// Makes it a view's.
    pub fn give_to(self, view: &mut View) {
        (view.camera, view.attitude) = (self.camera, self.attitude);
    }
}

fields! {
    /// A [`Ray`], whose `ignore` is a slot.
    struct RayRecord in "" {
        x: f64,
        y: f64,
        angle: f64,
        pitch: f64,
        max_distance: f64,
        height: Option<f64>,
        sprites: bool,
        ignore: Option<u32>,
    }
}

/// A ray in a renderer's world, from its record.
pub fn ray(viewer: &dyn Viewer, record: &[f64]) -> Result<Ray> {
    let RayRecord { x, y, angle, pitch, max_distance, height, sprites, ignore } = RayRecord::read(record)?;
    let ignore = ignore.and_then(|slot| viewer.sprites().0.borrow().id_at(slot as usize));
    Ok(Ray { pitch, max_distance, height: viewer.ray_height(x, y, height)?, sprites, ignore, ..Ray::new(x, y, angle) })
}

fields!(Point in "" { x: f64, y: f64, });
fields!(Projection in "" { x: f64, y: f64, scale: f64, depth: f64, });

fields! {
    /// A [`SkyLayer`] without its image.
    struct LayerRecord in "" {
        repeat: f64 => Rule::within(*limits::SKY_REPEATS.start(), *limits::SKY_REPEATS.end(), "from 0.01 to 1000"),
        lift: f64 => Rule::FINITE,
        offset: f64 => Rule::FINITE,
        parallax: f64 => Rule::FINITE,
    }
}

fields!(Cell in "cell." { x: i32, y: i32, });
fields!(Hit in "" {
    kind: Target,
    distance: f64,
    point: Flat<Point>,
    z: f64,
    cell: Cell,
    face: Option<Face>,
    sprite: Option<SpriteId>,
    u: f64,
    v: f64,
});
fields!(Region in "region." { crop: Rect, pivot: Option<Pivot>, });
fields! {
    /// A region's pivot, which Rust has as a pair.
    struct PivotRecord in "pivot." { x: f64 => Rule::FINITE, y: f64 => Rule::FINITE, }
}

/// The form of a region's pivot.
#[derive(Debug)]
pub struct Pivot;

impl Form for Pivot {
    type Value = (f64, f64);
    const LENGTH: usize = PivotRecord::LENGTH;

    fn read_field(numbers: &[f64], _: &'static Check) -> Result<(f64, f64)> {
        PivotRecord::read(numbers).map(|PivotRecord { x, y }| (x, y))
    }

    fn write(&(x, y): &(f64, f64), numbers: &mut [f64]) {
        PivotRecord::write(&PivotRecord { x, y }, numbers);
    }

    #[cfg(test)]
    fn kind() -> super::typescript::Kind {
        PivotRecord::kind()
    }
}

choices!(Blend as "BLENDS" { Cutout = "cutout", Alpha = "alpha", Add = "add", Multiply = "multiply", });
choices!(Face as "FACES" { North = "north", South = "south", East = "east", West = "west", });
choices!(Target as "TARGETS" { Wall = "wall", Floor = "floor", Ceiling = "ceiling", Sprite = "sprite", });

/// A sky from its gradient's pixels, and an image and a record for each layer.
pub fn sky(gradient: &[u32], images: &[Texture], records: &[f64]) -> Result<Sky> {
    let mut layers = Vec::new();
    for (image, record) in images.iter().zip(records.chunks_exact(LayerRecord::LENGTH)) {
        let LayerRecord { repeat, lift, offset, parallax } = LayerRecord::read(record)?;
        memory::push(&mut layers, SkyLayer { image: image.clone(), repeat, lift, offset, parallax })?;
    }
    Sky::new(memory::collect(gradient.iter().copied().map(Color::from_pixel))?, layers)
}

/// What both 3D renderers do besides what their [`View`] does. Each method is the renderer's of the same name.
#[allow(missing_docs, reason = "the renderers document them")]
pub trait Viewer: DerefMut<Target = View> {
    fn resize(&mut self, width: u32, height: u32) -> Result<()>;
    fn render(&mut self) -> Result<()>;
    fn pick(&self, column: f64, row: f64) -> Result<Option<Hit>>;
    fn draw_overview(&self, target: &Texture, corner: Point, step: f64) -> Result<()>;
    /// The map's width and height, in the world's units.
    fn map_size(&self) -> (u32, u32);
    fn cast(&self, ray: &Ray) -> Result<Option<Hit>>;
    /// The height at which a ray starts from a point, if JavaScript gives this one or none.
    fn ray_height(&self, x: f64, y: f64, given: Option<f64>) -> Result<f64>;
}

macro_rules! viewer {
    ($renderer:ident, $map_size:expr, $ray_height:expr) => {
        impl Viewer for $renderer {
            fn resize(&mut self, width: u32, height: u32) -> Result<()> {
                $renderer::resize(self, width, height)
            }

            fn render(&mut self) -> Result<()> {
                $renderer::render(self)
            }

            fn pick(&self, column: f64, row: f64) -> Result<Option<Hit>> {
                $renderer::pick(self, column, row)
            }

            fn draw_overview(&self, target: &Texture, corner: Point, step: f64) -> Result<()> {
                $renderer::draw_overview(self, target, corner, step)
            }

            fn map_size(&self) -> (u32, u32) {
                $map_size(self)
            }

            fn cast(&self, ray: &Ray) -> Result<Option<Hit>> {
                $renderer::cast(self, ray)
            }

            fn ray_height(&self, x: f64, y: f64, given: Option<f64>) -> Result<f64> {
                $ray_height(self, x, y, given)
            }
        }
    };
}
viewer!(Mode7, Mode7::map_size, height_on_floor);
viewer!(Raycaster, Raycaster::level_size, height_in_maze);

fn height_on_floor(floor: &Mode7, x: f64, y: f64, given: Option<f64>) -> Result<f64> {
    given.map_or_else(|| Ok(floor.height_at(x, y)? + Raycaster::EYE_HEIGHT), Ok)
}

fn height_in_maze(maze: &Raycaster, x: f64, y: f64, given: Option<f64>) -> Result<f64> {
    let height = given.unwrap_or_else(|| maze.heights_at(Cell::at(x, y)).floor + Raycaster::EYE_HEIGHT);
    if maze.has_heights() {
        return Ok(height);
    }
    // It may be a camera's, which can be higher than the walls.
    require((0.0..=1e6).contains(&height), &("height", "from 0 to 1e6")).map(|()| height.min(1.0))
}
