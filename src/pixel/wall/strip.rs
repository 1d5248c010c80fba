//! Sixteen slices, kept within the frame and tied to their textures. All of the walls' unchecked reads are here.

use std::cell::Ref;
use std::marker::PhantomData;
use std::ptr::null;

use super::{ROW_BITS, STRIP, Slices};
use crate::data::Result;
use crate::pixel::{Brightness, Frame, Texture, Vector};

/// The packed tint that leaves a colour alone.
pub const UNTINTED: u32 = 256;

/// Four neighbouring slices. Only a [`Strip`] makes one, and lends it while it holds the textures.
#[derive(Clone, Copy)]
pub struct Group {
    /// `top ≤ bottom ≤` the frame's height.
    top: [u32; 4],
    bottom: [u32; 4],
    /// The texel of any row up to `last_row` lies `(row >> ROW_BITS) · row_bytes` past the column's first.
    columns: [*const u32; 4],
    row_bytes: [u32; 4],
    last_row: [u32; 4],
    /// At most `last_row`.
    row: [u32; 4],
    step: [u32; 4],
    tint: [u32; 4],
    light: [u32; 4],
    bands: RowBands,
}

macro_rules! getters {
    ($($field:ident)+) => {$(
        #[inline(always)]
        pub fn $field(&self) -> &[u32; 4] {
            &self.$field
        }
    )+};
}

impl Group {
    getters!(top bottom last_row row step tint light);

    #[inline(always)]
    pub fn bands(&self) -> RowBands {
        self.bands
    }

    /// Two lanes show the same column of the same texture if this is the same for both.
    #[inline(always)]
    pub fn column_id(&self, lane: usize) -> usize {
        self.columns[lane].addr()
    }

    /// Its texels in the frame's rows from its first on.
    #[inline(always)]
    pub fn across<V: Vector>(&self) -> Across<'_, V> {
        let (last_row, row_bytes, step) = (V::load(&self.last_row), V::load(&self.row_bytes), V::load(&self.step));
        let rows = V::load(&self.row) - step * (V::load(&self.top) - V::splat(self.bands.first));
        Across { bases: V::bases(self.columns), last_row, row_bytes, rows, step, group: PhantomData }
    }

    /// One lane's texels, from the texture's row `first` down.
    #[inline(always)]
    pub fn down<V: Vector>(&self, lane: usize, first: u32) -> Down<'_, V> {
        let row_bytes = self.row_bytes[lane];
        Down {
            base: V::base(self.columns[lane]),
            offsets: V::ramp(first.wrapping_mul(row_bytes), row_bytes),
            stride: V::splat(4 * row_bytes),
            last: V::splat((self.last_row[lane] >> ROW_BITS) * row_bytes),
            group: PhantomData,
        }
    }
}

/// Reads a texel from each of a group's columns.
pub struct Across<'a, V: Vector> {
    bases: V::Bases,
    last_row: V,
    row_bytes: V,
    rows: V,
    step: V,
    group: PhantomData<&'a Group>,
}

impl<V: Vector> Across<'_, V> {
    /// Where the next row's texels lie. Rows past the texture's end give its last.
    #[inline(always)]
    pub fn locate(&mut self) -> V {
        let located = ((self.rows.min(self.last_row) >> ROW_BITS) * self.row_bytes).locate(self.bases);
        self.rows = self.rows + self.step;
        located
    }

    /// # Safety
    /// `located` must come from this one's `locate`.
    #[inline(always)]
    pub unsafe fn fetch(&self, located: [u32; 4]) -> V {
        // SAFETY: no row is past `last_row`, and the textures are held while the group is lent.
        unsafe { V::fetch(located, self.bases) }
    }
}

/// Reads one column, four texels at a time.
pub struct Down<'a, V: Vector> {
    base: V::Bases,
    offsets: V,
    stride: V,
    last: V,
    group: PhantomData<&'a Group>,
}

impl<V: Vector> Down<'_, V> {
    /// Rows past the texture's end give its last.
    #[inline(always)]
    pub fn next(&mut self) -> V {
        // SAFETY: the offsets are whole pixels, none is past the column's last texel, and the texture is held.
        let texels = unsafe { self.offsets.min(self.last).gather(self.base) };
        self.offsets = self.offsets + self.stride;
        texels
    }
}

/// A texture that has been looked up.
#[derive(Clone, Copy)]
struct Found {
    place: u32,
    pixels: *const u32,
    width: u32,
    height: u32,
}

pub struct Strip<'a> {
    groups: [Group; STRIP / 4],
    frame_height: u32,
    /// If not, the groups leave colours as they are, for a later pass.
    is_tinted: bool,
    textures: &'a [Texture],
    recent: Option<Found>,
    /// The textures that were looked up last, so that none can change or move. A strip needs at most one a column.
    held: [Option<Ref<'a, Frame>>; STRIP],
    look_ups: usize,
}

impl<'a> Strip<'a> {
    pub fn new(textures: &'a [Texture], frame_height: usize, is_tinted: bool) -> Self {
        let none = [0; 4];
        let unloaded = Group {
            top: none,
            bottom: none,
            columns: [null(); 4],
            row_bytes: none,
            last_row: none,
            row: none,
            step: none,
            tint: none,
            light: none,
            bands: RowBands { first: 0, solid_top: 0, solid_bottom: 0, end: 0 },
        };
        let (groups, frame_height) = ([unloaded; STRIP / 4], frame_height as u32);
        Self { groups, frame_height, is_tinted, textures, recent: None, held: Default::default(), look_ups: 0 }
    }

    /// The strip whose first slice is at `first`.
    #[inline(always)]
    pub fn load<V: Vector>(&mut self, slices: &Slices, first: usize) -> Result<&[Group; STRIP / 4]> {
        let (slices, frame_height, one) = (slices.strip(first), V::splat(self.frame_height), V::splat(1));
        for place in 0..STRIP / 4 {
            let textures = &slices.texture[place];
            let ([a, b, c, d], width, height) = match self.recent {
                Some(Found { place, pixels, width, height }) if (V::load(textures) ^ V::splat(place)).is_zero() => {
                    ([pixels, pixels, pixels, pixels], V::splat(width), V::splat(height))
                }
                _ => {
                    let (a, b) = (self.find(textures[0])?, self.find(textures[1])?);
                    let (c, d) = (self.find(textures[2])?, self.find(textures[3])?);
                    let width = V::new([a.width, b.width, c.width, d.width]);
                    ([a.pixels, b.pixels, c.pixels, d.pixels], width, V::new([a.height, b.height, c.height, d.height]))
                }
            };
            let top = V::load(&slices.top[place]).min(frame_height);
            let column = V::load(&slices.column[place]).min(width - one).split();
            let past = |pixels: *const u32, lane: usize| pixels.wrapping_add(column[lane] as usize);
            let last_row = (height << ROW_BITS) - one;
            let bottom = V::load(&slices.bottom[place]).min(frame_height).max(top);
            self.groups[place] = Group {
                top: top.to_array(),
                bottom: bottom.to_array(),
                bands: RowBands::of_four(top, bottom),
                columns: [past(a, 0), past(b, 1), past(c, 2), past(d, 3)],
                row_bytes: (width << 2).to_array(),
                last_row: last_row.to_array(),
                row: V::load(&slices.row[place]).min(last_row).to_array(),
                step: slices.step[place],
                tint: if self.is_tinted { slices.tint[place] } else { V::splat(UNTINTED).to_array() },
                light: if self.is_tinted { slices.light[place] } else { V::splat(Brightness::FULL.bits()).to_array() },
            };
        }
        Ok(&self.groups)
    }

    #[inline(always)]
    fn find(&mut self, place: u32) -> Result<Found> {
        match self.recent {
            Some(found) if found.place == place => Ok(found),
            _ => self.look_up(place),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, place: u32) -> Result<Found> {
        // A list's unused places may still name a texture of an earlier level.
        let texture = self.textures.get(place as usize).unwrap_or(&self.textures[0]).read()?;
        let (width, height) = (texture.width() as u32, texture.height() as u32);
        let found = Found { place, pixels: texture.pixels().as_ptr(), width, height };
        self.held[self.look_ups % STRIP] = Some(texture);
        (self.recent, self.look_ups) = (Some(found), self.look_ups + 1);
        Ok(found)
    }
}

/// The edges of three bands of rows: some of the columns cover the first and the last, and all cover the middle one.
/// If every column is empty, `first` lies past `end`.
#[derive(Clone, Copy)]
pub struct RowBands {
    pub first: u32,
    pub solid_top: u32,
    pub solid_bottom: u32,
    pub end: u32,
}

impl RowBands {
    #[inline(always)]
    fn of_four<V: Vector>(top: V, bottom: V) -> Self {
        // Rows fit in 15 bits, so tops and bottoms share a vector. An empty slice begins last and ends first.
        let rows = top.equals(bottom).choose(V::splat(0x7fff), top | (bottom << 16));
        let (least, most) = (rows.min_pairs(rows.pick::<2, 3, 0, 1>()), rows.max_pairs(rows.pick::<2, 3, 0, 1>()));
        let least = least.min_pairs(least.pick::<1, 0, 3, 2>()).to_array()[0];
        let most = most.max_pairs(most.pick::<1, 0, 3, 2>()).to_array()[0];
        Self::ordered(least & 0xffff, most & 0xffff, least >> 16, most >> 16)
    }

    #[inline(always)]
    pub fn of(groups: &[Group; STRIP / 4]) -> Self {
        let [a, b, c, d] = groups;
        let [a, b, c, d] = [&a.bands, &b.bands, &c.bands, &d.bands];
        Self::ordered(
            a.first.min(b.first).min(c.first.min(d.first)),
            a.solid_top.max(b.solid_top).max(c.solid_top.max(d.solid_top)),
            a.solid_bottom.min(b.solid_bottom).min(c.solid_bottom.min(d.solid_bottom)),
            a.end.max(b.end).max(c.end.max(d.end)),
        )
    }

    #[inline(always)]
    fn ordered(first: u32, solid_top: u32, solid_bottom: u32, end: u32) -> Self {
        let solid_top = solid_top.min(end);
        Self { first, solid_top, solid_bottom: solid_bottom.max(solid_top), end }
    }
}
