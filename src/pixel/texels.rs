use crate::data::limits::IMAGE_SIDE;

/// A rectangle of pixels to read. The kernels' unchecked reads rest on what its constructors assert.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pixels: &'a [u32],
    width: usize,
    height: usize,
    pitch: usize,
}

impl<'a> Texels<'a> {
    #[inline]
    pub fn new(pixels: &'a [u32], width: usize, height: usize) -> Self {
        let sides = 1..=IMAGE_SIDE as usize;
        assert!(sides.contains(&width) && sides.contains(&height) && pixels.len() == width * height, "out of bounds");
        Self { pixels, width, height, pitch: width }
    }

    /// The rectangle that `pixels` start with, whose rows are `pitch` apart.
    #[inline]
    pub fn with_pitch(pixels: &'a [u32], width: usize, height: usize, pitch: usize) -> Self {
        let sides = 1..=IMAGE_SIDE as usize;
        assert!(sides.contains(&width) && sides.contains(&height) && sides.contains(&pitch), "out of bounds");
        Self { pixels, width, height, pitch }.moved(0)
    }

    /// A rectangle within this one, of at least one texel.
    #[inline]
    pub fn part(self, x: usize, y: usize, width: usize, height: usize) -> Self {
        assert!(x < self.width && y < self.height, "out of bounds");
        assert!((1..=self.width - x).contains(&width) && (1..=self.height - y).contains(&height), "out of bounds");
        Self { pixels: &self.pixels[y * self.pitch + x..], width, height, ..self }
    }

    /// The rectangle of the same size that begins this many pixels later.
    #[inline]
    pub(super) fn moved(self, by: usize) -> Self {
        let pixels = &self.pixels[by..];
        assert!(pixels.len() >= (self.height - 1) * self.pitch + self.width, "out of bounds");
        Self { pixels, ..self }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.pitch + x]
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &'a [u32] {
        &self.pixels[y * self.pitch..][..self.width]
    }

    /// The pixels from the top left texel on, and the distance from one row to the next.
    #[inline(always)]
    pub(super) fn raw(&self) -> (&'a [u32], usize) {
        (self.pixels, self.pitch)
    }
}
