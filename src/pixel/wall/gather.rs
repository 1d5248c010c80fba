//! Four columns, with a fetch for each pixel.

use super::UNTINTED;
use super::bands::RowBands;
use super::group::{Binder, Group};
use crate::data::{Color, Result, memory};
use crate::pixel::light::Brightness4;
use crate::pixel::tint::Tint4;
use crate::pixel::{Brightness, OPAQUE, Vector, vectorized};

/// The packed tint that halves a colour. Unfogged walls have this or none by default.
const HALVED: u32 = 128;
/// Texels are located this many rows before they are fetched. In one go, the work on a row would be too long a chain
/// for the processor to overlap with the next.
const AHEAD: usize = 4;

pub struct Gather {
    /// Where each row's texels lie.
    located: Vec<[u32; 4]>,
}

/// A frame's pixels from a strip's first column and `first_row` on.
pub struct Area<'a> {
    pub pixels: &'a mut [u32],
    /// The distance from one row to the next.
    pub pitch: usize,
    pub first_row: u32,
    /// Those of the four that is drawn next.
    pub rows: RowBands,
}

impl Gather {
    pub fn new(frame_height: usize) -> Result<Self> {
        Ok(Self { located: memory::filled(frame_height + AHEAD, [0; 4])? })
    }

    /// Draws the four slices that are bound, with their light and their tints.
    #[inline(always)]
    pub fn draw<V: Vector>(&mut self, area: &mut Area, four: &Binder, fog: Color) {
        let (tint, lit) =
            (V::load(four.slices().tint), V::load(four.slices().light) ^ V::splat(Brightness::FULL.bits()));
        if ((tint ^ V::splat(UNTINTED)) | lit).is_zero() {
            self.draw_plain(area, four);
        } else if ((tint ^ V::splat(HALVED)) | lit).is_zero() {
            self.draw_halved(area, four);
        } else if lit.is_zero() {
            self.draw_tinted(area, four, fog);
        } else {
            self.draw_lit(area, four, fog);
        }
    }

    // Each way is a function of its own, so that it has all of the registers.
    #[inline(never)]
    pub fn draw_plain(&mut self, area: &mut Area, four: &Binder) {
        #[inline(always)]
        fn kernel<V: Vector>(gather: &mut Gather, area: &mut Area, four: &Binder) {
            gather.walk(
                area,
                four,
                #[inline(always)]
                |texels: V| texels,
            );
        }
        vectorized!(kernel(self, area, four));
    }

    #[inline(never)]
    fn draw_halved(&mut self, area: &mut Area, four: &Binder) {
        #[inline(always)]
        fn kernel<V: Vector>(gather: &mut Gather, area: &mut Area, four: &Binder) {
            let low_bits = V::constant(0x7f7f_7f7f);
            gather.walk(
                area,
                four,
                #[inline(always)]
                |texels: V| (texels >> 1) & low_bits,
            );
        }
        vectorized!(kernel(self, area, four));
    }

    #[inline(never)]
    fn draw_tinted(&mut self, area: &mut Area, four: &Binder, fog: Color) {
        #[inline(always)]
        fn kernel<V: Vector>(gather: &mut Gather, area: &mut Area, four: &Binder, fog: Color) {
            let tint = Tint4::unpack(V::load(four.slices().tint), fog);
            gather.walk(
                area,
                four,
                #[inline(always)]
                |texels: V| tint.apply(texels),
            );
        }
        vectorized!(kernel(self, area, four, fog));
    }

    #[inline(never)]
    fn draw_lit(&mut self, area: &mut Area, four: &Binder, fog: Color) {
        #[inline(always)]
        fn kernel<V: Vector>(gather: &mut Gather, area: &mut Area, four: &Binder, fog: Color) {
            let (light, tints) =
                (Brightness4::new(V::load(four.slices().light), V::constant(0)), V::load(four.slices().tint));
            if (tints ^ V::splat(UNTINTED)).is_zero() {
                return gather.walk(
                    area,
                    four,
                    #[inline(always)]
                    |texels: V| light.apply(texels),
                );
            }
            let tint = Tint4::unpack(tints, fog);
            gather.walk(
                area,
                four,
                #[inline(always)]
                |texels: V| tint.apply(light.apply(texels)),
            );
        }
        vectorized!(kernel(self, area, four, fog));
    }

    /// Stores `color(texels)`, made opaque, on the pixels that the four cover.
    #[inline(always)]
    fn walk<V: Vector>(&mut self, area: &mut Area, four: &Binder, color: impl Fn(V) -> V) {
        let mut texels = four.group::<V>();
        let (ends, RowBands { first, solid_top, solid_bottom, end }) = (texels.ends, area.rows);
        if area.rows.is_empty() {
            return;
        }
        let (pitch, pixels) =
            (area.pitch, &mut area.pixels[(first - area.first_row) as usize * area.pitch + four.x()..]);
        let located = &mut self.located[..(end - first) as usize + AHEAD];
        let reach = u64::from(end - first - 1) * pitch as u64 + 4;
        assert!(reach <= pixels.len() as u64, "out of bounds");
        texels.start_at(first);
        let [a, b, c, d, ..] = located else { return };
        texels.locate().store(a);
        texels.locate().store(b);
        texels.locate().store(c);
        texels.locate().store(d);
        let (start, opaque) = (located.as_mut_ptr(), V::constant(OPAQUE));
        let mut walk = Walk { texels, next: start, line: pixels.as_mut_ptr(), pitch };
        let (mut y, mut ragged_end) = (first, solid_top);
        loop {
            while y < ragged_end {
                let row = V::splat(y);
                let covers = ends.bottom.exceeds(row).without(ends.top.exceeds(row));
                // SAFETY: the bands are in order, so this row lies before `end`, up to which both slices were checked.
                let (texels, four) = unsafe { walk.step() };
                covers.choose(color(texels) | opaque, V::load(four)).store(four);
                y += 1;
            }
            if y == end {
                return;
            }
            while walk.next != start.wrapping_add((solid_bottom - first) as usize) {
                // SAFETY: as above.
                let (texels, four) = unsafe { walk.step() };
                (color(texels) | opaque).store(four);
            }
            (y, ragged_end) = (solid_bottom, end);
        }
    }
}

/// Walks down four columns of the frame and of their textures.
struct Walk<'a, V: Vector> {
    texels: Group<'a, V>,
    /// The places of the next [`AHEAD`] rows' texels.
    next: *mut [u32; 4],
    line: *mut u32,
    pitch: usize,
}

impl<V: Vector> Walk<'_, V> {
    /// The next row's texels and pixels.
    ///
    /// # Safety
    /// The frame must have that row, and there must be room after the places for one more.
    #[inline(always)]
    unsafe fn step(&mut self) -> (V, &mut [u32; 4]) {
        // SAFETY: every place came from `locate`, and the caller vouches for the rest.
        unsafe {
            let (texels, four) = (self.texels.fetch(*self.next), &mut *self.line.cast());
            self.texels.locate().store(&mut *self.next.add(AHEAD));
            (self.next, self.line) = (self.next.add(1), self.line.wrapping_add(self.pitch));
            (texels, four)
        }
    }
}
