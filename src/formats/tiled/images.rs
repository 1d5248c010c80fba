//! Each tile's own picture, cut out once for each way that it is flipped.

use std::collections::HashMap;
use std::rc::Rc;

use super::objects::Placed;
use super::tilesets::{TILE_IMAGES, Tilesets};
use super::{TiledFrame, cells, paint};
use crate::data::Bitmap;
use crate::formats::error::{Code, Result};
use crate::formats::reading::Reading;
use crate::formats::sort;

/// Things by a tile's id, in rising order.
type ById<T> = Vec<(u32, T)>;

pub struct Images<'a> {
    pub tilesets: &'a Tilesets<'a>,
    pub reading: &'a mut Reading,
    by_cell: HashMap<u32, Rc<Bitmap>>,
}

impl<'a> Images<'a> {
    pub fn new(tilesets: &'a Tilesets<'a>, reading: &'a mut Reading) -> Self {
        Self { tilesets, reading, by_cell: HashMap::new() }
    }

    /// `None` if no tileset holds the cell's tile.
    pub fn of(&mut self, cell: u32) -> Result<Option<Rc<Bitmap>>> {
        let Some(stamp) = self.tilesets.stamp(cell & cells::ID) else { return Ok(None) };
        if !self.by_cell.contains_key(&cell) {
            self.by_cell.insert(cell, Rc::new(paint::cut_out(stamp, cell, self.reading)?));
        }
        Ok(self.by_cell.get(&cell).cloned())
    }

    /// The frames of a cell's tile, flipped as it is.
    pub fn frames_of(&mut self, cell: u32) -> Result<Vec<TiledFrame>> {
        let mut frames = Vec::new();
        for &(tile, milliseconds) in
            self.tilesets.frames_of(cell & cells::ID).iter().filter(|(tile, _)| *tile <= cells::ID)
        {
            let seconds = f64::from(milliseconds) / 1000.0;
            frames.extend(self.of(tile | cell & !cells::ID)?.map(|image| TiledFrame { tile, image, seconds }));
        }
        Ok(frames)
    }

    /// Gives each tile object its picture, and its tile's size where it has none.
    pub fn dress(&mut self, objects: &mut [Placed]) -> Result<()> {
        for (object, cell) in objects {
            object.image = self.of(*cell)?;
            let Some(image) = &object.image else { continue };
            for (side, own) in [(&mut object.width, image.width()), (&mut object.height, image.height())] {
                *side = if *side == 0.0 { own.into() } else { *side };
            }
        }
        Ok(())
    }

    /// The pictures and the animations of the tiles that were wanted. A map is of use without them, so past a limit
    /// they are left out.
    pub fn of_wanted(&mut self) -> (ById<Rc<Bitmap>>, ById<Vec<TiledFrame>>) {
        let (mut images, mut animations, wanted) = (Vec::new(), Vec::new(), self.tilesets.wanted());
        let mut add = |id: u32| {
            images.extend(self.of(id)?.map(|image| (id, image)));
            let frames = self.frames_of(id)?;
            images.extend(frames.iter().map(|frame| (frame.tile, frame.image.clone())));
            animations.extend((!frames.is_empty()).then_some((id, frames)));
            Result::Ok(())
        };
        if wanted.len() > TILE_IMAGES || wanted.iter().copied().try_for_each(&mut add).is_err() {
            self.reading
                .warn(Code::Skipped.because("the map shows too many different tiles to give each its own picture"));
            return Default::default();
        }
        let mut images = sort::by_rank(images, |&(id, _)| id.into());
        images.dedup_by_key(|(id, _)| *id);
        (images, animations)
    }
}
