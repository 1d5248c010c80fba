use std::cell::{Cell, Ref, RefCell, RefMut};
use std::ops::Range;
use std::rc::Rc;

use super::{Frame, fill};
use crate::data::{Bitmap, Color, Error, Result};

/// An image that renderers share. A clone is the same image, and a change shows in the next frame.
///
/// Every renderer's frame is one, so it can be another renderer's map, wall or sprite.
#[derive(Clone)]
pub struct Texture(Rc<Shared>);

struct Shared {
    frame: RefCell<Frame>,
    /// Whether the last to write was the renderer whose frame this is.
    is_as_left: Cell<bool>,
}

impl Texture {
    /// A copy of `bitmap`.
    pub fn new(bitmap: &Bitmap) -> Result<Self> {
        Self::written(bitmap.width(), bitmap.height(), |pixels| pixels.copy_from_slice(bitmap.pixels()))
    }

    /// A transparent texture.
    pub(crate) fn blank(width: u32, height: u32) -> Result<Self> {
        Ok(Self(Rc::new(Shared { frame: RefCell::new(Frame::new(width, height)?), is_as_left: Cell::new(false) })))
    }

    /// A texture whose pixels `write` sets.
    pub(crate) fn written(width: u32, height: u32, write: impl FnOnce(&mut [u32])) -> Result<Self> {
        let texture = Self::blank(width, height)?;
        write(texture.write()?.pixels_mut());
        Ok(texture)
    }

    /// A texture of one texel.
    pub(crate) fn plain(color: Color) -> Result<Self> {
        Self::written(1, 1, |pixels| pixels[0] = color.pixel())
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.frame.borrow().width() as u32
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.frame.borrow().height() as u32
    }

    /// The pixels, `0xAABBGGRR`, row by row. While you hold them, a change is refused with [`Error::Borrowed`].
    pub fn pixels(&self) -> Ref<'_, [u32]> {
        Ref::map(self.0.frame.borrow(), Frame::pixels)
    }

    /// The pixels, to change. Drop them before any other call that uses this texture, as with a `RefCell`.
    pub fn pixels_mut(&self) -> Result<RefMut<'_, [u32]>> {
        Ok(RefMut::map(self.write()?, Frame::pixels_mut))
    }

    /// A copy of the pixels.
    pub fn snapshot(&self) -> Result<Bitmap> {
        self.read()?.to_bitmap()
    }

    /// The colour at (x, y), or `None` off the texture.
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        let frame = self.0.frame.borrow();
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
        self.change_rows((x, y), size, |frame, columns, row| {
            let past = |at: usize, start: i32| (at as i64 - i64::from(start)) as usize;
            let texels = &source.texels().row(past(row, y))[past(columns.start, x)..];
            frame.blend(columns.start, row, &texels[..columns.len()]);
        })
    }

    /// Blends `color` over a rectangle.
    pub fn fill_rect(&self, x: i32, y: i32, width: u32, height: u32, color: Color) -> Result<()> {
        self.change_rows((x, y), (width, height), |frame, columns, row| frame.blend_color(columns, row, color.pixel()))
    }

    /// Makes a rectangle transparent.
    pub fn clear_rect(&self, x: i32, y: i32, width: u32, height: u32) -> Result<()> {
        self.change_rows((x, y), (width, height), |frame, columns, row| fill(&mut frame.row_mut(row)[columns], 0))
    }

    /// Calls `change` with the visible columns of a rectangle, for each of its visible rows.
    fn change_rows(
        &self,
        (x, y): (i32, i32),
        (width, height): (u32, u32),
        mut change: impl FnMut(&mut Frame, Range<usize>, usize),
    ) -> Result<()> {
        let mut frame = self.write()?;
        let (columns, rows) = (clip(x, width, frame.width()), clip(y, height, frame.height()));
        for row in rows.filter(|_| !columns.is_empty()) {
            change(&mut frame, columns.clone(), row);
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
        self.0.frame.try_borrow().map_err(|_| Error::OwnSource)
    }

    #[inline]
    pub(crate) fn write(&self) -> Result<RefMut<'_, Frame>> {
        let (frame, _) = self.resume()?;
        self.0.is_as_left.set(false);
        Ok(frame)
    }

    /// For the renderer whose frame this is, which may keep pixels that it drew. Also tells whether they are as it
    /// left them.
    #[inline]
    pub(crate) fn resume(&self) -> Result<(RefMut<'_, Frame>, bool)> {
        let frame = self.0.frame.try_borrow_mut().map_err(|_| Error::Borrowed)?;
        Ok((frame, self.0.is_as_left.replace(true)))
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
