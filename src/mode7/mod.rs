//! The Mode 7 floor.

mod affine;
mod aim;
mod among_squares;
mod filter;
mod ground;
mod hills;
mod plane;
mod render;
mod slab;
mod tile_map;
mod tile_rows;
mod world;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

pub use affine::Affine;
pub use filter::Filter;
use ground::Ground;
pub use ground::Outside;
pub use hills::{Heights, Sun};
pub use plane::{Map, Placing, Plane};
use render::{Matrices, Scratch};
pub use tile_map::TileMap;
use world::World;

use crate::data::{Result, require};
use crate::pixel::{Texture, Tint};
use crate::view::{Camera, PerPicture, Point, View};

/// A map in perspective, flat or over hills, under a sky, with sprites on it. Its unit is one texel of the map.
pub struct Mode7 {
    view: View,
    world: Rc<RefCell<World>>,
    affine: Option<Affine>,
    scratch: PerPicture<Scratch>,
}

impl Mode7 {
    /// A frame of 1 to 8192 pixels a side, with the camera 16 above the map's centre.
    pub fn new(width: u32, height: u32, map: &Texture) -> Result<Self> {
        Self::over(width, height, map)
    }

    /// The same for any kind of map, such as a `&TileMap`.
    pub fn over(width: u32, height: u32, map: impl Into<Map>) -> Result<Self> {
        let floor = Plane { outside: Outside::default(), ..Plane::new(map, 0.0) };
        let (x, y) = (f64::from(floor.map.size().0) / 2.0, f64::from(floor.map.size().1) / 2.0);
        let fov = 2.0 * libm::atan2(80.0, 70.0);
        let mut view = View::new(width, height, Camera { x, y, height: 16.0, angle: 0.0, fov, horizon: 0.36 }, false)?;
        let world = Rc::new(RefCell::new(World::new(floor)));
        view.ground = Some(world.clone());
        Ok(Self { view, world, affine: None, scratch: PerPicture::new(Scratch::new(width, height)?) })
    }

    /// A second view of the same world. It has its own frame, camera and matrix, and shares all else.
    pub fn split(&self, width: u32, height: u32) -> Result<Self> {
        let view = self.view.split(width, height)?;
        Ok(Self {
            view,
            world: self.world.clone(),
            affine: None,
            scratch: PerPicture::new(Scratch::new(width, height)?),
        })
    }

    /// Changes the frame's size. It is transparent until the next render.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        self.scratch = PerPicture::new(self.view.resize_with(width, height, || Scratch::new(width, height))?);
        Ok(())
    }

    /// The map, or the tileset of a tile map.
    pub fn map(&self) -> Texture {
        self.world.borrow().floor.map.texture().clone()
    }

    /// The map's width and height in texels.
    pub fn map_size(&self) -> (u32, u32) {
        self.world.borrow().floor.map.size()
    }

    /// Replaces the map. The camera stays where it is.
    pub fn set_map(&mut self, map: &Texture) {
        self.cover_with(map);
    }

    /// The same for any kind of map, such as a `&TileMap`.
    pub fn cover_with(&mut self, map: impl Into<Map>) {
        self.world.borrow_mut().floor.map = map.into();
    }

    /// Raises the ground, or with `None` makes it flat. Hills are drawn as far as the fog's `far`, or 2000 without fog.
    ///
    /// Rendering them refuses pitch, [`Filter::Smooth`] and scanlines.
    pub fn set_heights(&mut self, heights: Option<Heights>) -> Result<()> {
        heights.iter().try_for_each(Heights::check)?;
        self.world.borrow_mut().heights = heights;
        Ok(())
    }

    /// Replaces the planes with at most 8 others. Of two at one height, the later lies on top.
    pub fn set_planes(&mut self, planes: &[Plane]) -> Result<()> {
        self.world.borrow_mut().set_planes(planes)
    }

    /// Makes the world curve away ahead of the camera, as if its radius were one over `curvature`, which is from 0 to 1.
    pub fn set_curvature(&mut self, curvature: f64) -> Result<()> {
        require((0.0..=1.0).contains(&curvature), &("curvature", "from 0 to 1"))?;
        self.world.borrow_mut().curvature = curvature;
        Ok(())
    }

    /// Sets whether, under [`Outside::Wrap`], sprites and lights show in the repeat of the map that is nearest.
    pub fn set_wrap_sprites(&mut self, wraps: bool) {
        self.world.borrow_mut().wraps_sprites = wraps;
    }

    /// Sets what lies beyond the map's edges.
    pub fn set_outside(&mut self, outside: Outside) -> Result<()> {
        outside.check()?;
        self.world.borrow_mut().floor.outside = outside;
        Ok(())
    }

    /// Sets how pixels are taken from the map.
    pub fn set_filter(&mut self, filter: Filter) {
        self.world.borrow_mut().filter = filter;
    }

    /// Draws the whole frame by one matrix, with no sky, fog or sprites. `None` goes back to the camera.
    pub fn set_affine(&mut self, affine: Option<Affine>) -> Result<()> {
        affine.iter().try_for_each(Affine::check)?;
        self.affine = affine;
        Ok(())
    }

    /// Draws a frame. It allocates nothing, except for the first with roll and the first with hills at this size. A camera
    /// that is out of range leaves the frame as it was.
    pub fn render(&mut self) -> Result<()> {
        self.draw(None)
    }

    /// Writes the matrix that each row of the floor would use, for you to change and pass to
    /// [`render_scanlines`](Self::render_scanlines). Returns the first such row: those above it are sky.
    pub fn scanlines(&self, matrices: &mut [Affine]) -> Result<usize> {
        let (lens, height) = (&self.view.lens()?, self.frame().height() as usize);
        let matrix_of = |row: usize| {
            let seen = lens.floor_row(0.0, row as f64 + 0.5)?;
            Some(Affine::through(seen.line, render::down_from(lens, 0.0, row, seen.depth), row, lens.center_column))
        };
        let mut first = height;
        for row in (0..height).rev() {
            let Some(own) = self.affine.or_else(|| matrix_of(row)) else { continue };
            first = row;
            matrices.get_mut(row).into_iter().for_each(|matrix| *matrix = own);
        }
        Ok(first)
    }

    /// Draws a frame whose floor takes one matrix a row. Rows past the end of `matrices` are drawn as usual.
    pub fn render_scanlines(&mut self, matrices: &[Affine]) -> Result<()> {
        self.draw(Some(matrices))
    }

    /// Draws the map from above into `target`, from the map's point `corner` on, at `step` texels a pixel.
    pub fn draw_overview(&self, target: &Texture, corner: Point, step: f64) -> Result<()> {
        let (world, mut target) = (self.world.borrow(), target.write()?);
        let (center_x, center_y) = (corner.x, corner.y);
        let matrix =
            Affine { a: step, b: 0.0, c: 0.0, d: step, center_x, center_y, scroll_x: center_x, scroll_y: center_y };
        Ground::borrow(&world.floor, &mut |ground| {
            (0..target.height()).for_each(|row| ground.draw(target.row_span(row), &matrix.line(row), &Tint::NONE));
            Ok(())
        })
    }

    fn draw(&mut self, rows: Option<&[Affine]>) -> Result<()> {
        let matrices = Matrices { whole: self.affine.as_ref(), rows };
        render::render(&mut self.view, &self.world.borrow(), matrices, &mut self.scratch)
    }
}

impl Deref for Mode7 {
    type Target = View;

    fn deref(&self) -> &View {
        &self.view
    }
}

impl DerefMut for Mode7 {
    fn deref_mut(&mut self) -> &mut View {
        &mut self.view
    }
}

impl std::fmt::Debug for Mode7 {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (world, mut floor) = (self.world.borrow(), f.debug_struct("Mode7"));
        let map: &dyn std::fmt::Debug = match &world.floor.map {
            Map::Texture(texture) => texture,
            Map::Tiles(tiles) => tiles,
        };
        floor.field("view", &self.view).field("map", map).field("outside", &world.floor.outside);
        floor.field("filter", &world.filter).field("heights", &world.heights).field("curvature", &world.curvature);
        floor.field("affine", &self.affine).finish_non_exhaustive()
    }
}
