//! What the two 3D renderers share: one camera, one floor caster, one sprite pass, light, fog and sky.

mod bank;
mod billboard;
mod camera;
mod floor;
mod fog;
mod hit;
mod lens;
mod light;
mod openings;
mod pick;
mod ray;
mod sky;
mod sprite_pass;
mod sprites;

use std::cell::RefCell;
use std::rc::Rc;

use bank::Bank;
pub(crate) use bank::PerPicture;
pub(crate) use billboard::Billboard;
pub use camera::{Attitude, Camera, Point, Projection};
pub(crate) use floor::{FloorRow, MapLine, crossing};
pub use fog::Fog;
pub(crate) use fog::Tints;
pub use hit::{Cell, Face, Hit, Target};
pub(crate) use lens::{Lens, Terrain};
use light::LightScratch;
pub(crate) use light::{Bounds, Casters, Lighting, Lights, Track, Way};
pub(crate) use openings::{FourRows, Openings, RowFinder};
pub(crate) use pick::Sight;
pub use ray::Ray;
pub use sky::{Sky, SkyLayer};
pub(crate) use sprite_pass::{FLAT_SPRITE_DEPTH, Occluder, OpenPart, Surroundings, draw_sprites};
#[cfg(any(feature = "embedding", test))]
pub(crate) use sprites::Slot;
pub use sprites::{SpriteId, Sprites};

use crate::data::{Color, Figure, Light, Result, memory};
use crate::pixel::{Background, Frame, PlainRows, SPILL, StampRow, Texture};

/// The surroundings that all views of one world share.
#[derive(Default)]
struct Atmosphere {
    fog: Option<Fog>,
    sky: Sky,
}

/// Working memory for one frame size.
struct Scratch {
    line: Vec<u32>,
    stamp_row: StampRow,
    light: RefCell<LightScratch>,
    plain_rows: PlainRows,
}

impl Scratch {
    fn new(width: u32, height: u32) -> Result<Self> {
        let (width, height) = (width as usize, height as usize);
        Ok(Self {
            line: memory::filled(width + SPILL, 0)?,
            light: RefCell::new(LightScratch::new(width)?),
            stamp_row: StampRow::new(width)?,
            plain_rows: PlainRows::new(width, height)?,
        })
    }
}

/// A world, as its views see it.
pub(crate) trait Ground {
    /// It refuses an attitude that it cannot be drawn from.
    fn terrain(&self, attitude: &Attitude) -> Result<Terrain>;

    /// The depth at which a line of sight meets the floor, if that is uneven.
    fn depth_along(&self, sight: &Sight, fog: Option<&Fog>) -> Result<Option<f64>>;
}

/// What a renderer tells its view of the frame to draw.
pub(crate) struct Setting<'a> {
    /// Whether the frame shows only what the camera sees, so that lights elsewhere can be left out.
    pub follows_camera: bool,
    /// Whether it takes no notice of pitch and roll.
    pub is_level: bool,
    pub casters: Option<&'a dyn Casters>,
}

/// What a view lends to the drawing of one frame.
pub(crate) struct Pass<'a> {
    pub lens: &'a Lens,
    pub fog: Option<&'a Fog>,
    pub sky: &'a Sky,
    pub sprites: &'a Sprites,
    /// `None` if the world has no light but its cells' own.
    pub lighting: Option<&'a Lighting<'a>>,
    /// Scratch for one row of pixels and its spill.
    pub line: &'a mut [u32],
    pub stamp_row: &'a mut StampRow,
}

/// A camera and its frame, with the world's sprites, light, fog and sky. Both 3D renderers dereference to one.
pub struct View {
    /// Where the next frame is seen from.
    pub camera: Camera,
    /// The camera's pitch and roll.
    pub attitude: Attitude,
    frame: Texture,
    scratch: PerPicture<Scratch>,
    /// The level picture, from the first frame with roll on.
    square: Option<Texture>,
    atmosphere: Rc<RefCell<Atmosphere>>,
    pub(crate) lights: Rc<RefCell<Lights>>,
    sprites: Sprites,
    pub(crate) ground: Option<Rc<dyn Ground>>,
}

impl View {
    pub(crate) fn new(width: u32, height: u32, camera: Camera, has_shadows: bool) -> Result<Self> {
        let (frame, scratch) = (Texture::blank(width, height)?, PerPicture::new(Scratch::new(width, height)?));
        let lights = Rc::new(RefCell::new(Lights::new(has_shadows)));
        let (attitude, atmosphere, sprites) = (Attitude::DEFAULT, Rc::default(), Sprites::new());
        Ok(Self { camera, attitude, frame, scratch, square: None, atmosphere, lights, sprites, ground: None })
    }

    pub(crate) fn split(&self, width: u32, height: u32) -> Result<Self> {
        let view = Self::new(width, height, self.camera, false)?;
        Ok(Self {
            attitude: self.attitude,
            atmosphere: self.atmosphere.clone(),
            lights: self.lights.clone(),
            sprites: self.sprites.clone(),
            ground: self.ground.clone(),
            ..view
        })
    }

    /// `prepare` makes whatever else the new size needs. If anything fails, nothing changes.
    pub(crate) fn resize_with<T>(&mut self, width: u32, height: u32, prepare: impl FnOnce() -> Result<T>) -> Result<T> {
        let frame = Frame::new(width, height)?;
        let (scratch, prepared) = (Scratch::new(width, height)?, prepare()?);
        *self.frame.write()? = frame;
        (self.scratch, self.square) = (PerPicture::new(scratch), None);
        Ok(prepared)
    }

    /// The last rendered frame. It stays live when another renderer uses it as a texture.
    pub fn frame(&self) -> &Texture {
        &self.frame
    }

    /// The world's sprites.
    pub fn sprites(&self) -> &Sprites {
        &self.sprites
    }

    /// The fog.
    pub fn fog(&self) -> Option<Fog> {
        self.atmosphere.borrow().fog
    }

    /// Sets the fog. There is none at first.
    pub fn set_fog(&mut self, fog: Option<Fog>) {
        self.atmosphere.borrow_mut().fog = fog;
    }

    /// The sky. Its layers share their images with the view's.
    pub fn sky(&self) -> Sky {
        self.atmosphere.borrow().sky.clone()
    }

    /// Sets the sky. It is a blue gradient at first.
    pub fn set_sky(&mut self, sky: Sky) {
        self.atmosphere.borrow_mut().sky = sky;
    }

    /// The light that falls everywhere.
    pub fn ambient(&self) -> Color {
        self.lights.borrow().ambient
    }

    /// Sets the light that falls everywhere. It is white at first, and its alpha is ignored.
    pub fn set_ambient(&mut self, ambient: Color) {
        self.lights.borrow_mut().ambient = ambient;
    }

    /// A copy of the lights.
    pub fn lights(&self) -> Vec<Light> {
        self.lights.borrow().list().to_vec()
    }

    /// Replaces the lights with at most 1024 others. Call it as often as they move: it allocates only when there are
    /// more than ever before, and what was worked out for those that stand still is kept.
    pub fn set_lights(&mut self, lights: &[Light]) -> Result<()> {
        self.lights.borrow_mut().set_list(lights)
    }

    /// How many steps light has from dark to full brightness, or 0 if it is smooth.
    pub fn light_bands(&self) -> u32 {
        self.lights.borrow().bands()
    }

    /// Steps the light into at most 64 dithered bands, for the old look. 0, the default, is smooth.
    pub fn set_light_bands(&mut self, bands: u32) -> Result<()> {
        self.lights.borrow_mut().set_bands(bands)
    }

    /// Where the point `z` above (x, y) lands in the frame, or `None` if it is not ahead of the camera.
    pub fn project(&self, x: f64, y: f64, z: f64) -> Result<Option<Projection>> {
        let lens = self.lens()?;
        Ok(lens.project(x, y, z).map(|level @ Projection { x, y, .. }| {
            let Point { x, y } = lens.bank.map_or(Point { x, y }, |bank| bank.in_frame(Point { x, y }));
            Projection { x, y, ..level }
        }))
    }

    /// The point of the floor that shows at a place in the frame, or `None` for the sky. Steps and hills count as floor,
    /// and nothing else is in the way.
    pub fn unproject(&self, column: f64, row: f64) -> Result<Option<Point>> {
        let sight = Sight::new(self.lens()?, column, row);
        Ok(self.floor_depth(&sight)?.map(|depth| sight.point_at(depth)).filter(|point| (point.x + point.y).is_finite()))
    }

    pub(crate) fn floor_depth(&self, sight: &Sight) -> Result<Option<f64>> {
        match self.ground.as_ref().filter(|_| sight.lens.terrain.is_uneven) {
            Some(ground) => ground.depth_along(sight, self.fog().as_ref()),
            None => Ok(sight.depth_to(0.0)),
        }
    }

    /// Lends the lens's picture to `paint`. A camera that is out of range leaves the frame as it was.
    pub(crate) fn draw(
        &mut self,
        setting: Setting,
        paint: &mut dyn FnMut(Background, &mut Pass) -> Result<()>,
    ) -> Result<()> {
        let lens = &self.lens_with(if setting.is_level { &Attitude::DEFAULT } else { &self.attitude })?;
        let Scratch { line, stamp_row, light, plain_rows } = self.scratch.of(lens, Scratch::new)?;
        let (Atmosphere { fog, sky }, lights) = (&*self.atmosphere.borrow(), &mut *self.lights.borrow_mut());
        let sees_by_depth = setting.follows_camera && lens.tilt.y == 0.0;
        let reach = sees_by_depth.then(|| fog.map_or(f64::INFINITY, |fog| fog.far()));
        let lighting = Lighting::new(lights, (lens, reach), setting.casters, light);
        let pass = &mut Pass {
            lens,
            fog: fog.as_ref(),
            sky,
            sprites: &self.sprites,
            lighting: lighting.as_ref(),
            line,
            stamp_row,
        };
        let Some(bank) = &lens.bank else { return paint(Background::new(&self.frame, plain_rows)?, pass) };
        let square = match &mut self.square {
            Some(square) => square,
            none => none.insert(Texture::blank(bank.side, bank.side)?),
        };
        let mut frame = self.frame.write()?;
        paint(Background::new(square, plain_rows)?, pass)?;
        square.read().map(|square| bank.cut(&square, plain_rows, pass.line, &mut frame))
    }

    pub(crate) fn lens(&self) -> Result<Lens> {
        self.lens_with(&self.attitude)
    }

    #[inline(never)]
    fn lens_with(&self, attitude: &Attitude) -> Result<Lens> {
        let terrain = self.ground.as_ref().map(|ground| ground.terrain(attitude)).transpose()?;
        Lens::new(&self.camera, attitude, self.frame.size(), terrain.unwrap_or_default())
    }
}

impl std::fmt::Debug for View {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut view = f.debug_struct("View");
        view.field("camera", &self.camera).field("attitude", &self.attitude);
        view.field("frame", &self.frame).field("sprites", &self.sprites.len());
        view.field("ambient", &self.ambient()).field("lights", &self.lights());
        view.field("fog", &self.fog()).field("sky", &self.sky()).finish()
    }
}
