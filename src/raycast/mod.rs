//! The raycaster.

mod automap;
mod body;
mod cast;
mod casters;
mod clearance;
mod cover;
mod decals;
mod facet;
mod floor_spans;
mod grid;
mod legend;
mod movement;
mod outline;
mod panes;
mod path;
mod planes;
mod render;
mod scene;
mod seen;
mod slicer;
mod solids;
mod sparse;
mod state;
mod stepped;
mod survey;
mod trace;
mod walk;
mod world;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

pub use automap::{AutomapColors, AutomapOptions};
pub use body::{Body, Footing};
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) use decals::DEFAULT_DECAL_LIMIT;
pub use decals::{Decal, DecalId};
pub(crate) use legend::HEIGHT;
use legend::{Form, light_level};
use render::Scratch;
use world::World;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) use world::{DEFAULT_DRAW_DISTANCE, DEFAULT_SHADE};

use crate::data::{CellHeights, Level, Result, limits, require};
use crate::pixel::Texture;
use crate::view::{Camera, Cell, Hit, PerPicture, Point, Ray, SpriteId, View};

/// A maze of walls, steps and ceilings, with doors, panes and sprites. Its unit is one cell.
pub struct Raycaster {
    view: View,
    world: Rc<RefCell<World>>,
    scratch: PerPicture<Scratch>,
}

impl Raycaster {
    /// How far above the floor the camera starts.
    pub const EYE_HEIGHT: f64 = 0.5;

    /// A frame of 1 to 8192 pixels a side, with the camera at the level's start.
    pub fn new(width: u32, height: u32, level: &Level<Texture>) -> Result<Self> {
        let fov = 2.0 * libm::atan2(0.66, 1.0);
        let mut view = View::new(
            width,
            height,
            Camera { x: 0.0, y: 0.0, height: Self::EYE_HEIGHT, angle: 0.0, fov, horizon: 0.5 },
            true,
        )?;
        let world = Rc::new(RefCell::new(World::new(level, view.sprites())?));
        view.ground = Some(world.clone());
        let mut raycaster = Self { view, world, scratch: PerPicture::new(Scratch::new(width, height)?) };
        raycaster.go_to_start(true);
        Ok(raycaster)
    }

    /// A second view of the same world. It has its own frame and camera, and shares all else.
    pub fn split(&self, width: u32, height: u32) -> Result<Self> {
        Ok(Self {
            view: self.view.split(width, height)?,
            world: self.world.clone(),
            scratch: PerPicture::new(Scratch::new(width, height)?),
        })
    }

    /// Changes the frame's size. It is transparent until the next render.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        self.scratch = PerPicture::new(self.view.resize_with(width, height, || Scratch::new(width, height))?);
        Ok(())
    }

    /// Replaces the level and its legend's sprites, and moves this view's camera to the start. Other sprites stay.
    /// The level's ceiling height is 1 again. If either level has heights, the camera goes to 0.5 above the floor.
    pub fn set_level(&mut self, level: &Level<Texture>) -> Result<()> {
        let had_heights = self.has_heights();
        self.world.borrow_mut().set_level(level, self.view.sprites())?;
        self.go_to_start(had_heights || self.has_heights());
        Ok(())
    }

    /// The level's width and height in cells.
    pub fn level_size(&self) -> (u32, u32) {
        let grid = &self.world.borrow().grid;
        (grid.width as u32, grid.height as u32)
    }

    /// Sets the brightness of north and south walls, from 0 to 1. It is 0.5 at first.
    pub fn set_shade(&mut self, shade: f64) -> Result<()> {
        require((0.0..=1.0).contains(&shade), &("shade", "from 0 to 1"))?;
        self.world.borrow_mut().shade = shade;
        Ok(())
    }

    /// Sets the height, from −1000 to 1000, of every ceiling that has none of its own. It is 1 in a new level.
    pub fn set_ceiling_height(&mut self, height: f64) -> Result<()> {
        require(HEIGHT.holds(height), &("level.ceiling_height", HEIGHT.wording))?;
        self.world.borrow_mut().grid.ceiling_height = height;
        Ok(())
    }

    /// Sets how many cells away a level with heights or shaped walls is still drawn, from 1 to 4096. It is 64 at first.
    pub fn set_draw_distance(&mut self, cells: f64) -> Result<()> {
        require((1.0..=limits::LEVEL_SIDE.into()).contains(&cells), &("draw_distance", "from 1 to 4096"))?;
        self.world.borrow_mut().draw_distance = cells;
        Ok(())
    }

    /// A cell's character. It is a space off the map.
    pub fn cell_at(&self, cell: Cell) -> char {
        self.world.borrow().grid.kind(cell).character
    }

    /// How many cells a row of the level now has.
    #[cfg(any(feature = "embedding", test))]
    pub(crate) fn row_length(&self, y: i32) -> i32 {
        self.world.borrow().grid.row_length(y)
    }

    /// Changes a cell, and with it the sprite that the legend puts there. It gets the legend's heights, a new door is
    /// shut, and a light that was set by hand stays. A cell past the end of a short row lengthens the row with spaces.
    pub fn set_cell(&mut self, cell: Cell, character: char) -> Result<()> {
        self.world.borrow_mut().set_cell(cell, character, self.view.sprites())
    }

    /// The sprites that the legend placed and that are still there, each with the cell that placed it.
    pub fn legend_sprites(&self) -> impl Iterator<Item = (Cell, SpriteId)> + '_ {
        let placed = (0..).map_while(|place| self.world.borrow().placed.values().get(place).copied());
        placed.flatten().filter(|&(_, id)| self.sprites().get(id).is_some())
    }

    /// How far a door is open, from 0 to 1, or `None` if the cell has no door.
    pub fn door_at(&self, cell: Cell) -> Option<f64> {
        let grid = &self.world.borrow().grid;
        grid.kind(cell).opens.map(|_| grid.opening(cell))
    }

    /// Moves a door: 0 is shut and 1 is open. One that opens sideways does so from its west or north end.
    pub fn set_door(&mut self, cell: Cell, open: f64) -> Result<()> {
        require(self.door_at(cell).is_some(), &("x and y", "in a door's cell"))?;
        require((0.0..=1.0).contains(&open), &("open", "from 0 to 1"))?;
        self.world.borrow_mut().grid.set_opening(cell, open)
    }

    /// False if every cell is sure to have its floor at 0 and its ceiling at 1.
    pub(crate) fn has_heights(&self) -> bool {
        self.world.borrow().grid.has_heights()
    }

    /// The heights of a cell's floor and ceiling.
    pub fn heights_at(&self, cell: Cell) -> CellHeights {
        self.world.borrow().grid.heights(cell)
    }

    /// Moves a cell's floor and ceiling. The legend's sprite rides with the floor.
    pub fn set_heights(&mut self, cell: Cell, heights: CellHeights) -> Result<()> {
        require(HEIGHT.holds(heights.floor) && HEIGHT.holds(heights.ceiling), &("floor and ceiling", HEIGHT.wording))?;
        self.world.borrow_mut().set_heights(cell, heights, self.view.sprites())
    }

    /// How far a wall has slid, or `None` if the cell has no whole wall.
    pub fn slide_at(&self, cell: Cell) -> Option<Point> {
        let grid = &self.world.borrow().grid;
        let kind = grid.kind(cell);
        (kind.form == Form::Wall && kind.diagonal.is_none()).then(|| grid.slide_of(cell))
    }

    /// Slides a wall by up to one cell along one axis, into the cell beside it.
    pub fn set_slide(&mut self, cell: Cell, slide: Point) -> Result<()> {
        require(self.slide_at(cell).is_some(), &("x and y", "in a whole wall's cell"))?;
        let is_straight = (slide.x == 0.0 || slide.y == 0.0) && (slide.x + slide.y).abs() <= 1.0;
        require(is_straight, &("dx and dy", "from -1 to 1, and one of them 0"))?;
        self.world.borrow_mut().grid.set_slide(cell, slide)
    }

    /// A cell's brightness.
    pub fn light_at(&self, cell: Cell) -> f64 {
        self.world.borrow().grid.light(cell)
    }

    /// Sets the brightness, from 0 to 1, of a cell's floor, ceiling and sprites, and of the walls seen from it.
    pub fn set_light(&mut self, cell: Cell, light: f64) -> Result<()> {
        let grid = &mut self.world.borrow_mut().grid;
        grid.require_inside(cell)?;
        grid.set_light(cell, light_level(light)?);
        Ok(())
    }

    /// Where a body ends up when it moves by (dx, dy), sliding along walls. It never passes through one.
    ///
    /// It is the default [`Body`] with this `radius`. Sprites do not stop it.
    pub fn slide(&self, body: Point, dx: f64, dy: f64, radius: f64) -> Result<Point> {
        Ok(self.move_body(body, dx, dy, &Body { radius, ..Body::DEFAULT })?.point)
    }

    /// The same for any body, with the room that it has there. It climbs low steps and fits under high lintels, and
    /// the others stop it as walls do. Falling is the caller's to do.
    pub fn move_body(&self, from: Point, dx: f64, dy: f64, body: &Body) -> Result<Footing> {
        self.world.borrow().grid.move_body(from, Point { x: dx, y: dy }, body)
    }

    /// The first thing along a ray: a wall, a step, the shut part of a door, a floor, a ceiling, or a texel of a pane or a
    /// sprite that covers at least half.
    pub fn cast(&self, ray: &Ray) -> Result<Option<Hit>> {
        cast::cast(&self.world.borrow().grid, self.view.sprites(), ray)
    }

    /// What the pixel that holds a place in the frame shows, or `None` for the sky and off the frame.
    pub fn pick(&self, column: f64, row: f64) -> Result<Option<Hit>> {
        let Some(sight) = self.view.sight(column, row)? else { return Ok(None) };
        cast::pick(&self.world.borrow(), self.view.sprites(), &sight)
    }

    /// Draws a frame. It allocates nothing, except for the first with roll at this size. A camera that is out of range
    /// leaves the frame as it was.
    pub fn render(&mut self) -> Result<()> {
        render::render(&mut self.view, &self.world.borrow(), &mut self.scratch)
    }

    /// Draws the grid from above into `target`, from the map's point `corner` on, at `step` cells a pixel.
    pub fn draw_overview(&self, target: &Texture, corner: Point, step: f64) -> Result<()> {
        self.world.borrow().draw_overview(&mut *target.write()?, corner, step);
        Ok(())
    }

    fn go_to_start(&mut self, stands_on_floor: bool) {
        let (Point { x, y }, angle) = self.world.borrow().start();
        let height =
            if stands_on_floor { self.heights_at(Cell::at(x, y)).floor + Self::EYE_HEIGHT } else { self.camera.height };
        self.view.camera = Camera { x, y, height, angle, ..self.view.camera };
    }
}

impl std::fmt::Debug for Raycaster {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut maze = f.debug_struct("Raycaster");
        maze.field("view", &self.view).field("level_size", &self.level_size());
        maze.field("shade", &self.world.borrow().shade).finish_non_exhaustive()
    }
}

impl Deref for Raycaster {
    type Target = View;

    fn deref(&self) -> &View {
        &self.view
    }
}

impl DerefMut for Raycaster {
    fn deref_mut(&mut self) -> &mut View {
        &mut self.view
    }
}
