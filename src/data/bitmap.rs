use super::{Color, Result, limits, memory, require};

/// An image of 1 to 8192 pixels a side, row by row from the top. A pixel is `0xAABBGGRR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    width: u32,
    height: u32,
    pixels: Vec<u32>,
}

impl Bitmap {
    /// An image of one colour.
    pub fn new(width: u32, height: u32, color: Color) -> Result<Self> {
        Ok(Self { width, height, pixels: memory::filled(limits::image_area(width, height)?, color.pixel())? })
    }

    /// An image whose pixel (x, y) has the colour `paint(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut paint: impl FnMut(u32, u32) -> Color) -> Result<Self> {
        let mut bitmap = Self::new(width, height, Color::TRANSPARENT)?;
        for (row, y) in bitmap.pixels.chunks_exact_mut(width as usize).zip(0..) {
            for (pixel, x) in row.iter_mut().zip(0..) {
                *pixel = paint(x, y).pixel();
            }
        }
        Ok(bitmap)
    }

    /// A copy of `width × height × 4` RGBA bytes.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self> {
        require(bytes.len() == limits::image_area(width, height)? * 4, &("data", "width × height × 4 bytes long"))?;
        let mut bitmap = Self::new(width, height, Color::TRANSPARENT)?;
        bitmap.rgba_mut().copy_from_slice(bytes);
        Ok(bitmap)
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// The pixels as RGBA bytes.
    pub fn rgba(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// The pixels as RGBA bytes, to change.
    pub fn rgba_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.pixels)
    }
}
