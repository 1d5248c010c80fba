//! The virtual picture, and its way to the frame.

use super::DrawOptions;
use super::image::Placed;
use crate::data::Result;
use crate::pixel::{Frame, Shrinker};

pub(super) struct Scaler {
    pub picture: Frame,
    shrinker: Shrinker,
}

impl Scaler {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Ok(Self { picture: Frame::new(width, height)?, shrinker: Shrinker::new(width as usize)? })
    }

    pub fn averages_for(&self, frame: &Frame) -> bool {
        frame.width() < self.picture.width() || frame.height() < self.picture.height()
    }

    /// Along an axis that grows, takes the nearest pixel. Along one that shrinks, averages by area.
    pub fn scale_to(&mut self, frame: &mut Frame, scratch: &mut [u32]) {
        if self.averages_for(frame) {
            let width = frame.width();
            return self.shrinker.shrink(&self.picture.texels(), frame.pixels_mut(), width);
        }
        let (width, height) = (Some(frame.width() as u32), Some(frame.height() as u32));
        if let Some(placed) =
            Placed::new(&self.picture, None, (0, 0), &DrawOptions { width, height, ..Default::default() })
        {
            placed.draw(frame, scratch, true);
        }
    }

    /// Averages `source` into `frame` with no copy, if a copy of it would be the whole picture. Tells whether it did.
    pub fn average_in_place_of_picture(&mut self, source: &Frame, frame: &mut Frame) -> bool {
        let (width, size) = (frame.width(), (source.width(), source.height()));
        let may = self.averages_for(frame) && size == (self.picture.width(), self.picture.height());
        if may {
            self.shrinker.shrink(&source.texels(), frame.pixels_mut(), width);
        }
        may
    }
}
