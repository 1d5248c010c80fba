use super::{OPAQUE, Texels};
use crate::data::{Bitmap, Color, Result, limits, memory};

const CACHE_LINE: usize = 64;

/// Pixels that start on a cache line, so that a strip of 16 columns touches one line a row.
pub(crate) struct Frame {
    storage: Vec<u32>,
    start: usize,
    width: usize,
    height: usize,
    /// True only if every pixel is known to be opaque. Whoever writes pixels keeps it honest.
    pub is_opaque: bool,
}

impl Frame {
    /// A transparent frame.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let storage = memory::filled(limits::image_area(width, height)? + CACHE_LINE / 4, 0)?;
        let start = storage.as_ptr().addr().wrapping_neg() % CACHE_LINE / 4;
        Ok(Self { storage, start, width: width as usize, height: height as usize, is_opaque: false })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn pixels(&self) -> &[u32] {
        &self.storage[self.start..][..self.width * self.height]
    }

    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.storage[self.start..][..self.width * self.height]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [u32] {
        &mut self.storage[self.start + y * self.width..][..self.width]
    }

    pub fn texels(&self) -> Texels<'_> {
        Texels::new(self.pixels(), self.width, self.height, self.is_opaque)
    }

    /// Sets `is_opaque` by looking at every pixel.
    pub fn measure_opacity(&mut self) {
        self.is_opaque = self.pixels().iter().fold(OPAQUE, |alpha, pixel| alpha & pixel) == OPAQUE;
    }

    pub fn to_bitmap(&self) -> Result<Bitmap> {
        let mut bitmap = Bitmap::new(self.width as u32, self.height as u32, Color::TRANSPARENT)?;
        bitmap.pixels_mut().copy_from_slice(self.pixels());
        Ok(bitmap)
    }
}
