use std::cell::{Cell, Ref, RefCell, RefMut};
use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Frame, fill};
use crate::data::{Bitmap, Color, Error, Result};

/// An image that renderers share. A clone is the same image, and a change shows in the next frame.
///
/// Every renderer's frame is one, so it can be another renderer's map, wall or sprite.
#[derive(Clone)]
pub struct Texture(Rc<Shared>);

struct Shared {
    frame: RefCell<Frame>,
    last_writer: Cell<Writer>,
    /// Given when it is first asked for after a write.
    revision: Cell<Option<u64>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Writer {
    /// The renderer whose frame this is.
    Owner,
    /// Any other of the crate's calls.
    Crate,
    /// Whoever asked for `pixels_mut`. The size is there to be asked for meanwhile.
    Caller { size: (u32, u32) },
}

impl Texture {
    /// A copy of `bitmap`.
    pub fn new(bitmap: &Bitmap) -> Result<Self> {
        Self::written(bitmap.width(), bitmap.height(), |pixels| pixels.copy_from_slice(bitmap.pixels()))
    }

    /// A transparent texture, 1 to 8192 pixels a side.
    pub fn blank(width: u32, height: u32) -> Result<Self> {
        let frame = RefCell::new(Frame::new(width, height)?);
        Ok(Self(Rc::new(Shared { frame, last_writer: Cell::new(Writer::Crate), revision: Cell::new(None) })))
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
        self.size().0
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size().1
    }

    /// The pixels, `0xAABBGGRR`, row by row. While you hold them, a change is refused with [`Error::Borrowed`].
    ///
    /// # Panics
    /// While you hold [`pixels_mut`](Self::pixels_mut), as a `RefCell` does.
    pub fn pixels(&self) -> Ref<'_, [u32]> {
        Ref::map(self.0.frame.borrow(), Frame::pixels)
    }

    /// The pixels, to change. While you hold them, a call that draws this texture is refused with [`Error::Borrowed`].
    pub fn pixels_mut(&self) -> Result<RefMut<'_, [u32]>> {
        Ok(RefMut::map(self.write_as(Writer::Caller { size: self.size() })?.0, Frame::pixels_mut))
    }

    /// A copy of the pixels.
    pub fn snapshot(&self) -> Result<Bitmap> {
        self.read()?.to_bitmap()
    }

    /// The colour at (x, y), or `None` off the texture and while you hold [`pixels_mut`](Self::pixels_mut).
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        let frame = self.read().ok()?;
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < frame.width() && y < frame.height()).then(|| Color::from_pixel(frame.texels().at(x, y)))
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

    /// Within the crate only a renderer reads while it writes, so then a refusal means that it reads its own frame.
    #[inline]
    pub(crate) fn read(&self) -> Result<Ref<'_, Frame>> {
        self.0.frame.try_borrow().map_err(|_| match self.0.last_writer.get() {
            Writer::Caller { .. } => Error::Borrowed,
            Writer::Owner | Writer::Crate => Error::OwnSource,
        })
    }

    #[inline]
    pub(crate) fn write(&self) -> Result<RefMut<'_, Frame>> {
        Ok(self.write_as(Writer::Crate)?.0)
    }

    /// For the renderer whose frame this is, which may keep pixels that it drew. Also tells whether they are as it
    /// left them.
    #[inline]
    pub(crate) fn resume(&self) -> Result<(RefMut<'_, Frame>, bool)> {
        self.write_as(Writer::Owner).map(|(frame, last)| (frame, last == Writer::Owner))
    }

    #[inline]
    pub(crate) fn size(&self) -> (u32, u32) {
        if let Writer::Caller { size } = self.0.last_writer.get() {
            return size;
        }
        let frame = self.0.frame.borrow();
        (frame.width() as u32, frame.height() as u32)
    }

    /// A number that no other state of any texture has, or `None` if the pixels can change unseen.
    pub(crate) fn revision(&self) -> Option<u64> {
        static REVISIONS: AtomicU64 = AtomicU64::new(0);
        self.read().ok().filter(|frame| !frame.is_exposed())?;
        self.0.revision.update(|known| known.or_else(|| Some(REVISIONS.fetch_add(1, Ordering::Relaxed))));
        self.0.revision.get()
    }

    /// Also gives the writer before.
    #[inline]
    fn write_as(&self, writer: Writer) -> Result<(RefMut<'_, Frame>, Writer)> {
        let frame = self.0.frame.try_borrow_mut().map_err(|_| Error::Borrowed)?;
        self.0.revision.set(None);
        Ok((frame, self.0.last_writer.replace(writer)))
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
