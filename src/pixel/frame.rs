use std::cell::Cell;
use std::ops::Range;

use super::blend::{blend, blend_color, blend_rows};
use super::cut_out::{SolidPart, stick};
use super::opacity::Opacity;
use super::top_rows::TopRows;
use super::{Shader, Texels, stencil};
use crate::data::{Bitmap, Color, Rect, Result, limits, memory};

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
    top_rows: TopRows,
    /// Worked out when it is first asked for after a write.
    solid_part: Cell<Option<SolidPart>>,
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

    /// The pixels, rounded up to whole sixteens.
    #[inline(always)]
    pub(super) fn lines(self) -> &'a mut [[[u32; 4]; 4]] {
        let length = self.len();
        self.0[..length + 15].as_chunks_mut().0.as_chunks_mut().0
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
        Ok(Self {
            storage,
            start,
            width,
            height,
            opacity: Opacity::new(height),
            top_rows: TopRows::default(),
            solid_part: Cell::new(None),
        })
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

    /// Notes that `rows` may now hold anything.
    #[inline(always)]
    fn doubt(&mut self, rows: Range<usize>) {
        self.opacity.doubt(rows.clone());
        self.note(rows);
    }

    /// Notes any write to `rows`.
    #[inline(always)]
    fn note(&mut self, rows: Range<usize>) {
        self.opacity.cover();
        *self.solid_part.get_mut() = None;
        if self.top_rows.give_up(rows) {
            self.fill_top_rows();
        }
    }

    #[inline(never)]
    fn fill_top_rows(&mut self) {
        self.top_rows.fill(&mut self.storage[self.start..], self.width);
    }

    /// Lets `draw` write, and not read. Some of the work may then be put off until it is done.
    #[inline(always)]
    pub fn draw_unread<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.top_rows.may_stay_unfilled = true;
        let result = draw(self);
        self.top_rows.may_stay_unfilled = false;
        self.fill_top_rows();
        result
    }

    pub fn pixels_mut(&mut self) -> &mut [u32] {
        let length = self.width * self.height;
        &mut self.with_spill()[..length]
    }

    /// The pixels of `rows`, for a kernel that makes none of them less opaque.
    #[inline(always)]
    pub(super) fn covering_mut(&mut self, rows: Range<usize>) -> &mut [u32] {
        self.note(rows.clone());
        &mut self.storage[self.start + rows.start * self.width..][..rows.len() * self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [u32] {
        self.doubt(y..y + 1);
        &mut self.storage[self.start + y * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_span(&mut self, y: usize) -> Span<'_> {
        self.doubt(y..y + 1 + SPILL);
        Span::new(&mut self.storage[self.start + y * self.width..], self.width)
    }

    /// The pixels, and at least [`SPILL`] after the last.
    #[inline(never)]
    pub(super) fn with_spill(&mut self) -> &mut [u32] {
        self.doubt(0..self.height);
        &mut self.storage[self.start..]
    }

    #[inline]
    pub fn texels(&self) -> Texels<'_> {
        Texels::new(self.pixels(), self.width, self.height)
    }

    /// Blends `source` over row `y`, from column `x` on.
    #[inline]
    pub fn blend(&mut self, x: usize, y: usize, source: &[u32]) {
        blend(&mut self.covering_mut(y..y + 1)[x..][..source.len()], source);
    }

    /// Blends `source` over the rectangle whose corner is (x, y).
    #[inline(always)]
    pub fn blend_rows(&mut self, x: usize, y: usize, source: &Texels) {
        let pitch = self.width;
        blend_rows(&mut self.covering_mut(y..y + source.height())[x..], pitch, source);
    }

    /// The same for the [solid part](Self::solid_part) of a picture.
    #[inline(always)]
    pub fn stick(&mut self, x: usize, y: usize, source: &Texels) {
        let pitch = self.width;
        stick(&mut self.covering_mut(y..y + source.height())[x..], pitch, source);
    }

    /// Paints an opaque colour through the solid texels of `shape`, which three more must follow, and tells whether it
    /// did. It leaves to other means one that is very large or not wholly on the frame.
    #[inline(always)]
    pub fn stencil(&mut self, (x, y): (i64, i64), shape: &Texels, scale: usize, pixel: u32) -> bool {
        let (width, height) = (shape.width() * scale, shape.height() * scale);
        let is_on =
            x >= 0 && y >= 0 && x + width as i64 <= self.width as i64 && y + height as i64 <= self.height as i64;
        let suits = is_on && scale <= stencil::LARGEST_SCALE;
        if suits {
            let (x, y) = (x as usize, y as usize);
            self.note(y..y + height);
            stencil::paint(&mut self.storage[self.start + y * self.width + x..], self.width, shape, scale, pixel);
        }
        suits
    }

    /// Becomes a copy of `source`, which is as large.
    #[inline(never)]
    pub fn copy_from(&mut self, source: &Self) {
        self.opacity.doubt(0..self.height);
        *self.solid_part.get_mut() = None;
        self.top_rows.copy(&mut self.storage[self.start..], source.pixels(), self.width);
    }

    /// Replaces the rectangle whose corner is (x, y).
    #[inline(never)]
    pub fn copy_rows(&mut self, x: usize, y: usize, source: &Texels) {
        self.doubt(y..y + source.height());
        let pixels = &mut self.storage[self.start + y * self.width + x..];
        for row in 0..source.height() {
            pixels[row * self.width..][..source.width()].copy_from_slice(source.row(row));
        }
    }

    /// Lays `texels` on row `y`, from column `x` on.
    #[inline]
    pub fn shade(&mut self, x: usize, y: usize, texels: &[u32], shader: &Shader) {
        shader.draw(&mut self.covering_mut(y..y + 1)[x..][..texels.len()], texels);
    }

    /// Blends one colour over part of row `y`.
    #[inline]
    pub fn blend_color(&mut self, columns: Range<usize>, y: usize, pixel: u32) {
        self.blend_color_rows(columns, y..y + 1, pixel);
    }

    /// Blends one colour over a rectangle.
    #[inline(never)]
    pub fn blend_color_rows(&mut self, columns: Range<usize>, rows: Range<usize>, pixel: u32) {
        let (pitch, size) = (self.width, (columns.len(), rows.len()));
        if size.0 == pitch && self.top_rows.are_unfilled(&rows) {
            return blend_color(&mut self.storage[self.start + rows.start * pitch..], pitch, (1, size.1), pixel, false);
        }
        let is_striped = self.top_rows.are_plain(&rows);
        blend_color(&mut self.covering_mut(rows)[columns.start..], pitch, size, pixel, is_striped);
    }

    /// Whether every pixel is opaque. It lets kernels skip work, and never changes what they draw.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.opacity.is_opaque(self.pixels(), self.width)
    }

    /// For a small picture with no soft texel, a rectangle outside which all is transparent.
    #[inline(always)]
    pub fn solid_part(&self) -> Option<Rect> {
        let part = self.solid_part.get().unwrap_or_else(|| SolidPart::of(self));
        self.solid_part.set(Some(part));
        part.rect()
    }

    /// Notes that the pixels may from now on be written by their address, at any time.
    #[allow(dead_code, reason = "only the package can do that")]
    pub fn expose(&mut self) {
        self.opacity.expose();
        self.note(0..self.height);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::OPAQUE;
    use crate::pixel::testing::{on_every_back_end, test};

    const SIZE: (u32, u32) = (9, 6);

    /// The same pixels, of which nothing is known.
    fn unknown(frame: &Frame) -> Frame {
        let mut copy = Frame::new(SIZE.0, SIZE.1).unwrap();
        copy.pixels_mut().copy_from_slice(frame.pixels());
        copy
    }

    /// One of all the ways to write a frame.
    fn write(frame: &mut Frame, mut random: fastrand::Rng) {
        let (x, y, pixel) =
            (random.usize(..5), random.usize(..5), [0, 0x8000_00f0, OPAQUE | 1, OPAQUE | 2][random.usize(..4)]);
        let four = [OPAQUE | 3, pixel & 0xff, 0, 0];
        match random.u8(..14) {
            0 => frame.row_mut(y)[x] = pixel,
            1 => frame.row_span(y).with_spill()[x + 9] = pixel,
            2 => frame.blend(x, y, &[pixel]),
            3 => frame.blend_rows(x, y, &Texels::new(&four, 2, 2)),
            4 => frame.stick(x, y, &Texels::new(&four, 4, 1)),
            5 => frame.copy_rows(x, y, &Texels::new(&four, 2, 2)),
            6 => frame.shade(x, y, &four, &crate::pixel::testing::shader(&mut random)),
            7 | 8 => frame.blend_color_rows(x..9, y..y + 2, pixel),
            9 | 10 => frame.blend_color_rows(0..9, y / 2..y + 1, pixel),
            11 => assert!(frame.stencil((x as i64, 1), &Texels::with_pitch(&four, 1, 1, 1), y % 4 + 1, OPAQUE | 5)),
            12 => frame.pixels_mut()[9 * y + x] = pixel,
            _ => frame.pixels_mut().fill(0),
        }
    }

    #[test]
    fn what_it_knows_of_its_rows_changes_no_pixel() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut source, mut frame) = (Frame::new(SIZE.0, SIZE.1).unwrap(), Frame::new(SIZE.0, SIZE.1).unwrap());
        for _ in 0..3000 {
            let stripes = random.usize(..=6);
            for (at, pixel) in source.pixels_mut().iter_mut().enumerate() {
                *pixel = if at < 9 * stripes { OPAQUE | 7 } else { OPAQUE | (7 + random.u32(..2)) };
            }
            if random.u8(..4) == 0 {
                write(&mut source, random.fork());
            }
            let (mut expected, writes) = (unknown(&source), random.u8(..4));
            let writes: Vec<_> = (0..writes).map(|_| random.fork()).collect();
            writes.iter().for_each(|random| write(&mut expected, random.clone()));
            let draw = |frame: &mut Frame| {
                frame.copy_from(&source);
                writes.iter().for_each(|random| write(frame, random.clone()));
            };
            if random.bool() {
                frame.draw_unread(draw)
            } else {
                draw(&mut frame)
            }
            assert_eq!(frame.pixels(), expected.pixels());
        }
    }

    #[test]
    fn sticking_the_solid_part_is_blending_the_picture_after_any_writes() {
        let (mut random, mut picture) = (fastrand::Rng::with_seed(3), Frame::new(SIZE.0, SIZE.1).unwrap());
        on_every_back_end(|| {
            let mut stuck = 0;
            for _ in 0..3000 {
                write(&mut picture, random.fork());
                let Some(Rect { x, y, width, height }) = picture.solid_part() else { continue };
                let mut expected = Frame::new(SIZE.0, SIZE.1).unwrap();
                expected.pixels_mut().fill_with(|| random.u32(..));
                let (mut actual, x, y) = (unknown(&expected), x as usize, y as usize);
                (0..6).for_each(|row| expected.blend(0, row, picture.texels().row(row)));
                actual.stick(x, y, &picture.texels().part(x, y, width as usize, height as usize));
                assert_eq!(actual.pixels(), expected.pixels());
                stuck += 1;
            }
            assert!(stuck > 300);
        });
    }

    #[test]
    fn pixels_that_can_be_written_unseen_have_no_solid_part() {
        let mut picture = Frame::new(8, 2).unwrap();
        picture.row_mut(1)[6] = OPAQUE;
        assert_eq!(picture.solid_part(), Some(Rect::new(4, 1, 4, 1)));
        picture.expose();
        assert_eq!(picture.solid_part(), None);
    }
}
