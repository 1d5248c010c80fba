//! The Mode 7 floor.

mod affine;
mod filter;
mod ground;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

pub use affine::Affine;
pub use filter::Filter;
use ground::Ground;
pub use ground::Outside;

use crate::data::Result;
use crate::pixel::{Average, Texture, Tint};
use crate::view::{Camera, Fog, Hit, Lens, MapLine, Point, Setting, Surroundings, Target, View, draw_sprites};

/// Sprites no deeper than this are not drawn.
const NEAREST_SPRITE: f64 = 1.0;

/// What all views of one floor share.
struct World {
    map: Texture,
    outside: Outside,
    filter: Filter,
}

/// A flat map in perspective, under a sky, with sprites on it. Its unit is one texel of the map.
pub struct Mode7 {
    view: View,
    world: Rc<RefCell<World>>,
    affine: Option<Affine>,
    sums: Average,
}

impl Mode7 {
    /// A frame of 1 to 8192 pixels a side, with the camera 16 above the map's centre.
    pub fn new(width: u32, height: u32, map: &Texture) -> Result<Self> {
        let (x, y) = (f64::from(map.width()) / 2.0, f64::from(map.height()) / 2.0);
        let fov = 2.0 * libm::atan2(80.0, 70.0);
        let view = View::new(width, height, Camera { x, y, height: 16.0, angle: 0.0, fov, horizon: 0.36 }, false)?;
        let world = World { map: map.clone(), outside: Outside::default(), filter: Filter::default() };
        Ok(Self { view, world: Rc::new(RefCell::new(world)), affine: None, sums: Average::new(width as usize)? })
    }

    /// A second view of the same world. It has its own frame, camera and matrix, and shares all else.
    pub fn split(&self, width: u32, height: u32) -> Result<Self> {
        let view = self.view.split(width, height)?;
        Ok(Self { view, world: self.world.clone(), affine: None, sums: Average::new(width as usize)? })
    }

    /// Changes the frame's size. It is transparent until the next render.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        self.sums = self.view.resize_with(width, height, || Average::new(width as usize))?;
        Ok(())
    }

    /// The map.
    pub fn map(&self) -> Texture {
        self.world.borrow().map.clone()
    }

    /// Replaces the map. The camera stays where it is.
    pub fn set_map(&mut self, map: &Texture) {
        self.world.borrow_mut().map = map.clone();
    }

    /// Sets what lies beyond the map's edges.
    pub fn set_outside(&mut self, outside: Outside) -> Result<()> {
        outside.check()?;
        self.world.borrow_mut().outside = outside;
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

    /// What the pixel that holds a place in the frame shows, or `None` for the sky and off the frame.
    ///
    /// It follows the camera or the matrix, and knows nothing of [`render_scanlines`](Self::render_scanlines).
    pub fn pick(&self, column: f64, row: f64) -> Result<Option<Hit>> {
        let Some(sight) = self.view.sight(column, row)? else { return Ok(None) };
        if let Some(affine) = self.affine {
            return Ok(Some(Hit::new(Target::Floor, 0.0, affine.line(row as usize).at(column.floor()), 0.0)));
        }
        Ok(sight.sprite(self.view.sprites(), OpenAir.sprite_reach(), [f64::INFINITY; 2])?.or_else(|| sight.floor()))
    }

    /// Draws a frame, and allocates nothing. A camera that is out of range leaves the frame as it was.
    pub fn render(&mut self) -> Result<()> {
        self.draw(None)
    }

    /// Writes the matrix that each row of the floor would use, for you to change and pass to
    /// [`render_scanlines`](Self::render_scanlines). Returns the first such row: those above it are sky.
    pub fn scanlines(&self, matrices: &mut [Affine]) -> Result<usize> {
        let lens = self.view.lens()?;
        let first = first_floor_row(self.affine.as_ref(), &lens);
        for (row, matrix) in matrices.iter_mut().enumerate().take(lens.height).skip(first) {
            *matrix = self.affine.unwrap_or_else(|| {
                let depth = lens.row_depth(row, lens.eye);
                Affine::through(lens.line_at(depth), perspective_down(&lens, depth), row, lens.center_column)
            });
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
        Ground::borrow(&world.map, &world.outside, &mut |ground| {
            (0..target.height()).for_each(|row| ground.draw(target.row_span(row), &matrix.line(row), &Tint::NONE));
            Ok(())
        })
    }

    fn draw(&mut self, matrices: Option<&[Affine]>) -> Result<()> {
        let (world, affine, sums) = (self.world.borrow(), self.affine.as_ref(), &mut self.sums);
        let setting = Setting { follows_camera: affine.is_none() && matrices.is_none(), casters: None };
        self.view.draw(setting, &mut |mut background, pass| {
            let (lens, first_floor_row) = (pass.lens, first_floor_row(affine, pass.lens));
            Ground::borrow(&world.map, &world.outside, &mut |ground| {
                for y in 0..first_floor_row {
                    match pass.sky.plain_color(y, lens) {
                        Some(color) => background.fill_rows(y..y + 1, color),
                        None => pass.sky.draw(background.row(y).pixels(), (0, y), lens, pass.line)?,
                    }
                }
                for y in first_floor_row..lens.height {
                    let depth = lens.row_depth(y, lens.eye);
                    let matrix = matrices.and_then(|matrices| matrices.get(y)).or(affine);
                    let line = matrix.map_or_else(|| lens.line_at(depth), |matrix| matrix.line(y));
                    let tint = if affine.is_some() { Tint::NONE } else { Fog::tint(pass.fog, 1.0, depth) };
                    if let Some(color) = ground.plain_color(tint) {
                        background.fill_rows(y..y + 1, color);
                        continue;
                    }
                    // Fog follows light.
                    let (mut row, early) = (background.row(y), if pass.lighting.is_some() { Tint::NONE } else { tint });
                    if world.filter == Filter::Nearest {
                        ground.draw(row.reborrow(), &line, &early);
                    } else {
                        let down = affine.and(matrix).map_or_else(|| perspective_down(lens, depth), Affine::down);
                        filter::draw_smooth(row.reborrow(), ground, (line, down), early, sums);
                    }
                    if let Some(lighting) = pass.lighting {
                        lighting.apply(row, (0, y), &line, 1.0, &tint);
                    }
                }
                Ok(())
            })?;
            let canvas = &mut background.finish(&|_| 0..0);
            if affine.is_some() { Ok(()) } else { draw_sprites(canvas, pass, None, &mut OpenAir) }
        })
    }
}

fn first_floor_row(affine: Option<&Affine>, lens: &Lens) -> usize {
    if affine.is_some() { 0 } else { lens.first_floor_row() }
}

/// How the floor's line at `depth` changes from one row to the next.
fn perspective_down(lens: &Lens, depth: f64) -> MapLine {
    MapLine::default().plus(lens.unit_line, -depth * depth / (lens.eye * lens.focal))
}

/// Nothing stands on the floor but sprites.
struct OpenAir;

impl Surroundings for OpenAir {
    fn sprite_reach(&self) -> std::ops::Range<f64> {
        NEAREST_SPRITE..f64::INFINITY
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
        let World { map, outside, filter } = &*self.world.borrow();
        let mut floor = f.debug_struct("Mode7");
        floor.field("view", &self.view).field("map", map).field("outside", outside).field("filter", filter);
        floor.field("affine", &self.affine).finish()
    }
}
