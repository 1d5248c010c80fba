//! Four columns, with a fetch for each pixel.

use super::strip::{Across, Group, RowBands, UNTINTED};
use crate::data::{Color, Result, memory};
use crate::pixel::light::Brightness4;
use crate::pixel::tint::Tint4;
use crate::pixel::{Baseline, Brightness, OPAQUE, Vector, vectorized};

/// The packed tint that halves a colour. Unfogged walls have this or none by default.
const HALVED: u32 = 128;
/// Texels are located this many rows before they are fetched. In one go, the work on a row would be too long a chain
/// for the processor to overlap with the next.
const AHEAD: usize = 4;

pub struct Gather {
    /// Where each row's texels lie.
    located: Vec<[u32; 4]>,
}

/// A frame's pixels from a group's first column and its first row on, and the distance from one row to the next.
type Area<'a> = (&'a mut [u32], usize);

impl Gather {
    pub fn new(frame_height: usize) -> Result<Self> {
        Ok(Self { located: memory::filled(frame_height + AHEAD, [0; 4])? })
    }

    /// The group must not be empty.
    #[inline(always)]
    pub fn draw(&mut self, area: Area, group: &Group, fog: Color) {
        let is = |four, value| (Baseline::load(four) ^ Baseline::splat(value)).is_zero();
        if !is(group.light(), Brightness::FULL.bits()) {
            self.draw_lit(area, group, fog);
        } else if is(group.tint(), UNTINTED) {
            self.draw_plain(area, group);
        } else if is(group.tint(), HALVED) {
            self.draw_halved(area, group);
        } else {
            self.draw_tinted(area, group, fog);
        }
    }

    // Each way is a function of its own, so that it has all of the registers.
    #[inline(never)]
    fn draw_plain(&mut self, area: Area, group: &Group) {
        #[inline(always)]
        fn kernel<V: Vector>(gather: &mut Gather, area: Area, group: &Group) {
            gather.walk(
                area,
                group,
                #[inline(always)]
                |texels: V| texels,
            );
        }
        vectorized!(kernel(self, area, group));
    }

    #[inline(never)]
    fn draw_halved(&mut self, area: Area, group: &Group) {
        #[inline(always)]
        fn kernel<V: Vector>(gather: &mut Gather, area: Area, group: &Group) {
            let low_bits = V::constant(0x7f7f_7f7f);
            gather.walk(
                area,
                group,
                #[inline(always)]
                |texels: V| (texels >> 1) & low_bits,
            );
        }
        vectorized!(kernel(self, area, group));
    }

    #[inline(never)]
    fn draw_tinted(&mut self, area: Area, group: &Group, fog: Color) {
        #[inline(always)]
        fn kernel<V: Vector>(gather: &mut Gather, area: Area, group: &Group, fog: Color) {
            let tint = Tint4::unpack(V::load(group.tint()), fog);
            gather.walk(
                area,
                group,
                #[inline(always)]
                |texels: V| tint.apply(texels),
            );
        }
        vectorized!(kernel(self, area, group, fog));
    }

    #[inline(never)]
    fn draw_lit(&mut self, area: Area, group: &Group, fog: Color) {
        #[inline(always)]
        fn kernel<V: Vector>(gather: &mut Gather, area: Area, group: &Group, fog: Color) {
            let (light, tints) = (Brightness4::new(V::load(group.light()), V::constant(0)), V::load(group.tint()));
            if (tints ^ V::splat(UNTINTED)).is_zero() {
                return gather.walk(
                    area,
                    group,
                    #[inline(always)]
                    |texels: V| light.apply(texels),
                );
            }
            let tint = Tint4::unpack(tints, fog);
            gather.walk(
                area,
                group,
                #[inline(always)]
                |texels: V| tint.apply(light.apply(texels)),
            );
        }
        vectorized!(kernel(self, area, group, fog));
    }

    /// Stores `color(texels)`, made opaque, on the pixels that the group covers.
    #[inline(always)]
    fn walk<V: Vector>(&mut self, (pixels, pitch): Area, group: &Group, color: impl Fn(V) -> V) {
        let RowBands { first, solid_top, solid_bottom, end } = group.bands();
        let located = &mut self.located[..(end - first) as usize + AHEAD];
        let reach = u64::from(end - first - 1) * pitch as u64 + 4;
        assert!(reach <= pixels.len() as u64, "out of bounds");
        let mut texels = group.across::<V>();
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
                let covers = V::load(group.bottom()).exceeds(row).without(V::load(group.top()).exceeds(row));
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
    texels: Across<'a, V>,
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
