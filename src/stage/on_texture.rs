//! Drawing a picture on a texture, at once, as a stage would at its render.

use std::borrow::Cow;

use super::DrawOptions;
use super::image::Placed;
use crate::data::{Result, memory};
use crate::pixel::{SPILL, Texture};

impl Texture {
    /// Blends `source` over this texture, with its top left corner at (x, y).
    pub fn draw(&self, source: &Self, x: i32, y: i32) -> Result<()> {
        self.draw_with(source, x, y, DrawOptions::DEFAULT)
    }

    /// Draws as [`Stage::draw`](super::Stage::draw) does, but at once, so `order` has no effect.
    pub fn draw_with(&self, source: &Self, x: i32, y: i32, options: DrawOptions) -> Result<()> {
        self.draw_behind(source, None, (x, y), &options)
    }

    /// Draws as [`Stage::draw_masked`](super::Stage::draw_masked) does, but at once.
    pub fn draw_masked(&self, source: &Self, mask: &Self, x: i32, y: i32, options: DrawOptions) -> Result<()> {
        self.draw_behind(source, Some(mask), (x, y), &options)
    }

    pub(crate) fn draw_behind(
        &self,
        source: &Self,
        mask: Option<&Self>,
        place: (i32, i32),
        options: &DrawOptions,
    ) -> Result<()> {
        let (source, mask) = (self.apart(source)?, mask.map(|mask| self.apart(mask)).transpose()?);
        let (source, mask) = (source.read()?, mask.as_deref().map(Self::read).transpose()?);
        options.check_for((source.width(), source.height()))?;
        if let Some(placed) = Placed::new(&source, mask.as_deref(), place, options) {
            let room = if placed.is_direct() { 0 } else { self.width() as usize + SPILL };
            let mut scratch = memory::filled(room, 0)?;
            placed.draw(&mut *self.write()?, &mut scratch, false);
        }
        Ok(())
    }

    /// `other`, or a copy if that is this texture.
    fn apart<'a>(&self, other: &'a Self) -> Result<Cow<'a, Self>> {
        if !self.is(other) {
            return Ok(Cow::Borrowed(other));
        }
        let (frame, (width, height)) = (other.read()?, other.size());
        Self::written(width, height, |pixels| pixels.copy_from_slice(frame.pixels())).map(Cow::Owned)
    }
}
