//! Four slices, kept within the frame and tied to their textures. All of the walls' unchecked reads are here.

use std::marker::PhantomData;

use super::bands::Ends;
use super::{ROW_BITS, STRIP, Slice, Slices};
use crate::data::Result;
use crate::pixel::{Texture, Vector};

static BLANK: u32 = 0;

/// Ties one four of slices after another to their textures. It does not keep those borrowed, so none may be written
/// while it lives.
pub struct Binder<'a> {
    slices: &'a Slices,
    textures: &'a [Texture],
    frame_height: u32,
    /// The place of the first of the four.
    place: usize,
    /// Each lane's texture, which the next four mostly have too.
    texture: [u32; 4],
    pixels: [*const u32; 4],
    widths: [u32; 4],
    last_row: [u32; 4],
}

impl<'a> Binder<'a> {
    #[inline(always)]
    pub fn new(slices: &'a Slices, textures: &'a [Texture], frame_height: u32) -> Self {
        // Until the first look-up, every lane has a texture of one texel.
        let (texture, pixels, widths, last_row) = ([u32::MAX; 4], [&raw const BLANK; 4], [1; 4], [0; 4]);
        Self { slices, textures, frame_height, place: 0, texture, pixels, widths, last_row }
    }

    /// Moves on to the four from `place`.
    #[inline(always)]
    pub fn bind<V: Vector>(&mut self, place: usize) -> Result<()> {
        self.place = place;
        let texture = self.slices().texture;
        if (V::load(texture) ^ V::load(&self.texture)).is_zero() { Ok(()) } else { self.look_up(texture) }
    }

    #[inline(never)]
    fn look_up(&mut self, texture: &[u32; 4]) -> Result<()> {
        let mut lane = 0;
        while lane < 4 {
            // A list's unused places may still name a texture of an earlier level.
            let place = texture[lane];
            let frame = self.textures.get(place as usize).unwrap_or(&self.textures[0]).read()?;
            let found = (frame.pixels().as_ptr(), frame.width() as u32, ((frame.height() as u32) << ROW_BITS) - 1);
            while lane < 4 && texture[lane] == place {
                (self.pixels[lane], self.widths[lane], self.last_row[lane]) = found;
                (self.texture[lane], lane) = (place, lane + 1);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn slices(&self) -> Slice<&'a [u32; 4]> {
        self.slices.four(self.place)
    }

    #[inline(always)]
    pub fn group<V: Vector>(&self) -> Group<'a, V> {
        let (slices, widths, last_row) = (self.slices(), V::load(&self.widths), V::load(&self.last_row));
        Group {
            ends: Ends::new(slices.top, slices.bottom, V::splat(self.frame_height)),
            columns: V::bases(&self.pixels, V::load(slices.column).min(widths - V::splat(1)) << 2),
            row_bytes: widths << 2,
            last_row,
            row: V::load(slices.row).min(last_row),
            step: V::load(slices.step),
            textures: PhantomData,
        }
    }

    /// How far into its strip the four lie.
    #[inline(always)]
    pub fn x(&self) -> usize {
        self.place % STRIP
    }

    /// One of the four.
    #[inline(always)]
    pub fn column(&self, lane: usize) -> Column<'a> {
        let (slices, last_row) = (self.slices(), self.last_row[lane]);
        let top = slices.top[lane].min(self.frame_height);
        Column {
            top,
            bottom: slices.bottom[lane].min(self.frame_height).max(top),
            row: slices.row[lane].min(last_row),
            step: slices.step[lane],
            first: self.pixels[lane].wrapping_add(slices.column[lane].min(self.widths[lane] - 1) as usize),
            row_bytes: 4 * self.widths[lane],
            last_texel: last_row >> ROW_BITS,
            textures: PhantomData,
        }
    }
}

/// Four neighbouring slices.
pub struct Group<'a, V: Vector> {
    pub ends: Ends<V>,
    /// The texel of any row up to `last_row` lies `(row >> ROW_BITS) · row_bytes` past the column's first.
    columns: V::Bases,
    row_bytes: V,
    last_row: V,
    row: V,
    step: V,
    textures: PhantomData<&'a Texture>,
}

impl<V: Vector> Group<'_, V> {
    /// Goes back from each slice's top to the frame's row `y`, as if the textures went on without end.
    #[inline(always)]
    pub fn start_at(&mut self, y: u32) {
        self.row = self.row - self.step * (self.ends.top - V::splat(y));
    }

    /// Where the next row's texels lie. Rows past the texture's end give its last.
    #[inline(always)]
    pub fn locate(&mut self) -> V {
        let located = ((self.row.min(self.last_row) >> ROW_BITS) * self.row_bytes).locate(self.columns);
        self.row = self.row + self.step;
        located
    }

    /// # Safety
    /// `located` must come from this one's `locate`.
    #[inline(always)]
    pub unsafe fn fetch(&self, located: [u32; 4]) -> V {
        // SAFETY: no row is past `last_row`, and the textures outlive the group unchanged.
        unsafe { V::fetch(located, self.columns) }
    }
}

/// One slice.
pub struct Column<'a> {
    /// `top ≤ bottom ≤` the frame's height.
    pub top: u32,
    pub bottom: u32,
    /// Within the texture.
    pub row: u32,
    pub step: u32,
    first: *const u32,
    row_bytes: u32,
    last_texel: u32,
    textures: PhantomData<&'a Texture>,
}

impl Column<'_> {
    /// Two slices show the same column of the same texture if this is the same for both.
    #[inline(always)]
    pub fn id(&self) -> usize {
        self.first.addr()
    }

    #[inline(always)]
    pub fn last_texel(&self) -> u32 {
        self.last_texel
    }

    /// Its texels from the texture's row `first` down.
    #[inline(always)]
    pub fn down<V: Vector>(&self, first: u32) -> Down<'_, V> {
        Down {
            base: V::base(self.first),
            offsets: V::ramp(first.wrapping_mul(self.row_bytes), self.row_bytes),
            stride: V::splat(4 * self.row_bytes),
            last: V::splat(self.last_texel * self.row_bytes),
            column: PhantomData,
        }
    }
}

/// Reads one column, four texels at a time.
pub struct Down<'a, V: Vector> {
    base: V::Bases,
    offsets: V,
    stride: V,
    last: V,
    column: PhantomData<&'a Texture>,
}

impl<V: Vector> Down<'_, V> {
    /// Rows past the texture's end give its last.
    #[inline(always)]
    pub fn next(&mut self) -> V {
        // SAFETY: the offsets are whole pixels, none is past the column's last texel, and the texture lives on.
        let texels = unsafe { self.offsets.min(self.last).gather(self.base) };
        self.offsets = self.offsets + self.stride;
        texels
    }
}
