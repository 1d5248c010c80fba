use std::cell::{Ref, RefCell, RefMut};
use std::ops::Range;
use std::rc::Rc;

use super::{Frame, blend, blend_color, fill};
use crate::data::{Bitmap, Color, Error, Result};

/// An image that renderers share. A clone is the same image, and a change shows in the next frame.
///
/// Every renderer's frame is one, so it can be another renderer's map, wall or sprite.
#[derive(Clone)]
pub struct Texture(Rc<RefCell<Frame>>);

impl Texture {
    /// A copy of `bitmap`.
    pub fn new(bitmap: &Bitmap) -> Result<Self> {
        Self::written(bitmap.width(), bitmap.height(), |pixels| pixels.copy_from_slice(bitmap.pixels()))
    }

    /// A transparent texture.
    pub(crate) fn blank(width: u32, height: u32) -> Result<Self> {
        Ok(Self(Rc::new(RefCell::new(Frame::new(width, height)?))))
    }

    /// A texture whose pixels `write` sets.
    pub(crate) fn written(width: u32, height: u32, write: impl FnOnce(&mut [u32])) -> Result<Self> {
        let texture = Self::blank(width, height)?;
        let mut frame = texture.write()?;
        write(frame.pixels_mut());
        frame.measure_opacity();
        drop(frame);
        Ok(texture)
    }

    /// A texture of one texel.
    pub(crate) fn plain(color: Color) -> Result<Self> {
        Self::written(1, 1, |pixels| pixels[0] = color.pixel())
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.borrow().width() as u32
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.borrow().height() as u32
    }

    /// The pixels, `0xAABBGGRR`, row by row. While you hold them, a change is refused with [`Error::Borrowed`].
    pub fn pixels(&self) -> Ref<'_, [u32]> {
        Ref::map(self.0.borrow(), Frame::pixels)
    }

    /// A copy of the pixels.
    pub fn snapshot(&self) -> Result<Bitmap> {
        self.read()?.to_bitmap()
    }

    /// The colour at (x, y), or `None` off the texture.
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        let frame = self.0.borrow();
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < frame.width() && y < frame.height()).then(|| Color::from_pixel(frame.texels().at(x, y)))
    }

    /// Blends `source` over this texture, with its top left corner at (x, y).
    pub fn draw(&self, source: &Self, x: i32, y: i32) -> Result<()> {
        if self.is(source) {
            return self.draw(&Self::new(&source.snapshot()?)?, x, y);
        }
        let source = source.read()?;
        let size = (source.width() as u32, source.height() as u32);
        self.change_rows((x, y), size, |span, column, row| {
            blend(span, &source.texels().row(row)[column..][..span.len()]);
        })
    }

    /// Blends `color` over a rectangle.
    pub fn fill_rect(&self, x: i32, y: i32, width: u32, height: u32, color: Color) -> Result<()> {
        self.change_rows((x, y), (width, height), |span, _, _| blend_color(span, color.pixel()))
    }

    /// Makes a rectangle transparent.
    pub fn clear_rect(&self, x: i32, y: i32, width: u32, height: u32) -> Result<()> {
        self.write()?.is_opaque = false;
        self.change_rows((x, y), (width, height), |span, _, _| fill(span, 0))
    }

    /// Calls `change` with each visible row of a rectangle, and that span's column and row within the rectangle.
    fn change_rows(
        &self,
        (x, y): (i32, i32),
        (width, height): (u32, u32),
        mut change: impl FnMut(&mut [u32], usize, usize),
    ) -> Result<()> {
        let mut frame = self.write()?;
        let (columns, rows) = (clip(x, width, frame.width()), clip(y, height, frame.height()));
        let past = |at: usize, start: i32| (at as i64 - i64::from(start)) as usize;
        for row in rows.filter(|_| !columns.is_empty()) {
            change(&mut frame.row_mut(row)[columns.clone()], past(columns.start, x), past(row, y));
        }
        Ok(())
    }

    /// Whether both are the same image, and not merely alike.
    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// Only a renderer holds its frame for writing while it reads, so a refusal means that it reads that frame.
    #[inline]
    pub(crate) fn read(&self) -> Result<Ref<'_, Frame>> {
        self.0.try_borrow().map_err(|_| Error::OwnSource)
    }

    #[inline]
    pub(crate) fn write(&self) -> Result<RefMut<'_, Frame>> {
        self.0.try_borrow_mut().map_err(|_| Error::Borrowed)
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Texture({}×{})", self.width(), self.height())
    }
}

fn clip(start: i32, length: u32, limit: usize) -> Range<usize> {
    let within = |at: i64| (at.max(0) as u64).min(limit as u64) as usize;
    within(start.into())..within(i64::from(start) + i64::from(length))
}
