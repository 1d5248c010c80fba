//! What the two 3D renderers share: one camera, one floor caster, one billboard pass, fog and sky.

mod billboard;
mod camera;
mod floor;
mod fog;
mod openings;
mod sky;
mod sprites;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use billboard::{Billboard, Surroundings, draw_billboards};
pub(crate) use camera::Lens;
pub use camera::{Camera, Point, Projection};
pub(crate) use floor::MapLine;
pub use fog::Fog;
pub(crate) use fog::Tints;
pub(crate) use openings::Openings;
pub use sky::{Sky, SkyLayer};
#[cfg(any(feature = "embedding", test))]
pub(crate) use sprites::Figure;
pub use sprites::{Sprite, SpriteId, Sprites};

use crate::data::{Result, memory};
use crate::pixel::{Background, Frame, PlainRows, StampRow, Texture};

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
    plain_rows: PlainRows,
}

impl Scratch {
    fn new(width: u32, height: u32) -> Result<Self> {
        let (width, height) = (width as usize, height as usize);
        Ok(Self {
            line: memory::filled(width + 3, 0)?,
            stamp_row: StampRow::new(width)?,
            plain_rows: PlainRows::new(width, height)?,
        })
    }
}

/// What a view lends to the drawing of one frame.
pub(crate) struct Pass<'a> {
    pub lens: &'a Lens,
    pub fog: Option<&'a Fog>,
    pub sky: &'a Sky,
    pub sprites: &'a Sprites,
    /// Scratch for one row of pixels, rounded up to whole fours.
    pub line: &'a mut [u32],
    pub stamp_row: &'a mut StampRow,
}

/// A camera and its frame, with the world's sprites, fog and sky. Both 3D renderers dereference to one.
pub struct View {
    /// Where the next frame is seen from.
    pub camera: Camera,
    frame: Texture,
    scratch: Scratch,
    atmosphere: Rc<RefCell<Atmosphere>>,
    sprites: Sprites,
}

impl View {
    pub(crate) fn new(width: u32, height: u32, camera: Camera) -> Result<Self> {
        let (frame, scratch) = (Texture::blank(width, height)?, Scratch::new(width, height)?);
        Ok(Self { camera, frame, scratch, atmosphere: Rc::default(), sprites: Sprites::new() })
    }

    pub(crate) fn split(&self, width: u32, height: u32) -> Result<Self> {
        let view = Self::new(width, height, self.camera)?;
        Ok(Self { atmosphere: self.atmosphere.clone(), sprites: self.sprites.clone(), ..view })
    }

    /// `prepare` makes whatever else the new size needs. If anything fails, nothing changes.
    pub(crate) fn resize_with<T>(&mut self, width: u32, height: u32, prepare: impl FnOnce() -> Result<T>) -> Result<T> {
        let frame = Frame::new(width, height)?;
        let (scratch, prepared) = (Scratch::new(width, height)?, prepare()?);
        *self.frame.write()? = frame;
        self.scratch = scratch;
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

    /// Where the point `z` above (x, y) lands in the frame, or `None` if it is not ahead of the camera.
    pub fn project(&self, x: f64, y: f64, z: f64) -> Result<Option<Projection>> {
        Ok(self.lens()?.project(x, y, z))
    }

    /// The point of the floor that shows at a place in the frame, or `None` at and above the horizon.
    pub fn unproject(&self, column: f64, row: f64) -> Result<Option<Point>> {
        Ok(self.lens()?.unproject(column, row))
    }

    /// Lends the frame to `paint`. A camera that is out of range leaves it as it was.
    pub(crate) fn draw(&mut self, paint: &mut dyn FnMut(Background, &mut Pass) -> Result<()>) -> Result<()> {
        let (lens, atmosphere, Scratch { line, stamp_row, plain_rows }) =
            (&self.lens()?, self.atmosphere.borrow(), &mut self.scratch);
        let (fog, sky, sprites) = (atmosphere.fog.as_ref(), &atmosphere.sky, &self.sprites);
        paint(Background::new(&self.frame, plain_rows)?, &mut Pass { lens, fog, sky, sprites, line, stamp_row })
    }

    pub(crate) fn lens(&self) -> Result<Lens> {
        Lens::new(&self.camera, self.frame.width(), self.frame.height())
    }
}

impl std::fmt::Debug for View {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut view = f.debug_struct("View");
        view.field("camera", &self.camera).field("frame", &self.frame).field("sprites", &self.sprites.len());
        view.field("fog", &self.fog()).field("sky", &self.sky()).finish()
    }
}
