use std::ops::Range;

use super::blend::{blend, blend_color, blend_rows};
use super::opacity::Opacity;
use super::{Shader, Texels};
use crate::data::{Bitmap, Color, Result, limits, memory};

const CACHE_LINE: usize = 64;
/// How many pixels past its end a kernel may write.
pub(crate) const SPILL: usize = 16;

/// Pixels that start on a cache line, so that a strip of 16 columns touches one line a row.
///
/// It notes which rows it hands out, so that what it knows of them is never stale.
pub(crate) struct Frame {
    storage: Vec<u32>,
    start: usize,
    width: usize,
    height: usize,
    opacity: Opacity,
}

/// Pixels of a row, followed by [`SPILL`] more that a kernel may scribble on instead of testing for the end.
///
/// So spans are drawn in reading order, and what follows each is drawn later, unless the spill is put back.
pub(crate) struct Span<'a>(&'a mut [u32]);

impl<'a> Span<'a> {
    /// The first `length` of `pixels`.
    #[inline(always)]
    pub fn new(pixels: &'a mut [u32], length: usize) -> Self {
        assert!(length <= limits::IMAGE_SIDE as usize, "out of bounds");
        Self(&mut pixels[..length + SPILL])
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len() - SPILL
    }

    #[inline(always)]
    pub fn part(&mut self, start: usize, end: usize) -> Span<'_> {
        self.reborrow().into_part(start, end)
    }

    #[inline(always)]
    pub fn into_part(self, start: usize, end: usize) -> Self {
        assert!(start <= end && end <= self.len(), "out of bounds");
        Span(&mut self.0[start..end + SPILL])
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Span<'_> {
        Span(self.0)
    }

    #[inline(always)]
    pub fn pixels(self) -> &'a mut [u32] {
        let length = self.len();
        &mut self.0[..length]
    }

    /// What follows it, for whoever draws out of order to put back.
    #[inline(always)]
    pub fn spill(&mut self) -> &mut [u32; SPILL] {
        self.0.last_chunk_mut().expect("a span has its spill")
    }

    /// The pixels, rounded up to whole fours.
    #[inline(always)]
    pub fn fours(self) -> &'a mut [[u32; 4]] {
        let length = self.len();
        self.0[..length + 3].as_chunks_mut().0
    }

    #[inline(always)]
    pub(super) fn with_spill(self) -> &'a mut [u32] {
        self.0
    }
}

impl Frame {
    /// A transparent frame.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let storage = memory::filled(limits::image_area(width, height)? + CACHE_LINE / 4 + SPILL, 0)?;
        let start = storage.as_ptr().addr().wrapping_neg() % CACHE_LINE / 4;
        let (width, height) = (width as usize, height as usize);
        Ok(Self { storage, start, width, height, opacity: Opacity::new(height) })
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
        self.opacity.doubt(0..self.height);
        self.covering_mut()
    }

    /// The pixels, for a kernel that makes none of them less opaque.
    #[inline(always)]
    pub(super) fn covering_mut(&mut self) -> &mut [u32] {
        self.opacity.cover();
        &mut self.storage[self.start..][..self.width * self.height]
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [u32] {
        self.opacity.doubt(y..y + 1);
        &mut self.storage[self.start + y * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_span(&mut self, y: usize) -> Span<'_> {
        self.opacity.doubt(y..y + 1 + SPILL);
        Span::new(&mut self.storage[self.start + y * self.width..], self.width)
    }

    /// The pixels, and at least [`SPILL`] after the last.
    pub(super) fn with_spill(&mut self) -> &mut [u32] {
        self.opacity.doubt(0..self.height);
        &mut self.storage[self.start..]
    }

    pub fn texels(&self) -> Texels<'_> {
        Texels::new(self.pixels(), self.width, self.height)
    }

    /// Blends `source` over row `y`, from column `x` on.
    #[inline]
    pub fn blend(&mut self, x: usize, y: usize, source: &[u32]) {
        let start = y * self.width + x;
        blend(&mut self.covering_mut()[start..][..source.len()], source);
    }

    /// Blends `source` over the rectangle whose corner is (x, y).
    #[inline(always)]
    pub fn blend_rows(&mut self, x: usize, y: usize, source: &Texels) {
        let pitch = self.width;
        blend_rows(&mut self.covering_mut()[y * pitch + x..], pitch, source);
    }

    /// Replaces the rectangle whose corner is (x, y).
    #[inline(never)]
    pub fn copy_rows(&mut self, x: usize, y: usize, source: &Texels) {
        self.opacity.doubt(y..y + source.height());
        let (pixels, (texels, pitch)) = (&mut self.storage[self.start + y * self.width + x..], source.raw());
        // Whole rows follow each other, so they go in one copy.
        let is_whole = source.width() == self.width && pitch == self.width;
        let (length, rows) = if is_whole { (pitch * source.height(), 1) } else { (source.width(), source.height()) };
        for row in 0..rows {
            pixels[row * self.width..][..length].copy_from_slice(&texels[row * pitch..][..length]);
        }
    }

    /// Lays `texels` on row `y`, from column `x` on.
    #[inline]
    pub fn shade(&mut self, x: usize, y: usize, texels: &[u32], shader: &Shader) {
        let start = y * self.width + x;
        shader.draw(&mut self.covering_mut()[start..][..texels.len()], texels);
    }

    /// Blends one colour over part of row `y`.
    #[inline]
    pub fn blend_color(&mut self, columns: Range<usize>, y: usize, pixel: u32) {
        self.blend_color_rows(columns, y..y + 1, pixel);
    }

    /// Blends one colour over a rectangle.
    #[inline]
    pub fn blend_color_rows(&mut self, columns: Range<usize>, rows: Range<usize>, pixel: u32) {
        let (pitch, size) = (self.width, (columns.len(), rows.len()));
        blend_color(&mut self.covering_mut()[rows.start * pitch + columns.start..], pitch, size, pixel);
    }

    /// Whether every pixel is opaque. It lets kernels skip work, and never changes what they draw.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.opacity.is_opaque(self.pixels(), self.width)
    }

    /// Notes that the pixels may from now on be written by their address, at any time.
    #[allow(dead_code, reason = "only the package can do that")]
    pub fn expose(&mut self) {
        self.opacity.expose();
    }

    pub(super) fn is_exposed(&self) -> bool {
        self.opacity.is_exposed()
    }

    pub fn to_bitmap(&self) -> Result<Bitmap> {
        let mut bitmap = Bitmap::new(self.width as u32, self.height as u32, Color::TRANSPARENT)?;
        bitmap.pixels_mut().copy_from_slice(self.pixels());
        Ok(bitmap)
    }
}
