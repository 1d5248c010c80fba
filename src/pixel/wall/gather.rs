//! Four columns, with a fetch for each pixel.

use super::lines::Lines;
use super::strip::{Across, Group, RowBands, UNTINTED};
use crate::data::Color;
use crate::pixel::light::Brightness4;
use crate::pixel::tint::Tint4;
use crate::pixel::{Baseline, Brightness, OPAQUE, Vector, vectorized};

/// The packed tint that halves a colour. Unfogged walls have this or none by default.
const HALVED: u32 = 128;

/// Walks down four columns of the frame and of their textures.
struct Walk<'a, V: Vector> {
    lines: Lines<'a, 1>,
    texels: Across<'a, V>,
    row: V,
    step: V,
    opaque: V,
}

impl<V: Vector> Walk<'_, V> {
    /// Stores `color(texels, pixels)` on each of the next `count` rows. The texels are made opaque.
    #[inline(always)]
    fn draw(&mut self, count: u32, mut color: impl FnMut(V, V) -> V) {
        self.lines.draw(
            count,
            #[inline(always)]
            |[four]| {
                color(self.texels.at(self.row) | self.opaque, V::load(four)).store(four);
                self.row = self.row + self.step;
            },
        );
    }
}

/// `pixels` starts in the group's first column. `place` has the pixels a row, and the row that it starts in.
#[inline(always)]
pub fn draw(pixels: &mut [u32], place: (usize, u32), group: &Group, fog: Color) {
    if (Baseline::load(group.light()) ^ Baseline::splat(Brightness::FULL.bits())).is_zero() {
        Walker::<false>::draw(pixels, place, group, fog);
    } else {
        Walker::<true>::draw(pixels, place, group, fog);
    }
}

/// A function of its own for each, so that walls with no light keep all of the registers.
struct Walker<const IS_LIT: bool>;

impl<const IS_LIT: bool> Walker<IS_LIT> {
    #[inline(never)]
    fn draw(pixels: &mut [u32], place: (usize, u32), group: &Group, fog: Color) {
        vectorized!(Self::walk(pixels, place, group, fog));
    }

    #[inline(always)]
    fn walk<V: Vector>(pixels: &mut [u32], (pitch, first_row): (usize, u32), group: &Group, fog: Color) {
        let RowBands { first, solid_top, solid_bottom, end } = RowBands::of::<V>(std::slice::from_ref(group));
        if first >= end {
            return;
        }
        let (top, bottom) = (V::load(group.top()), V::load(group.bottom()));
        let (step, tints, opaque) = (V::load(group.step()), V::load(group.tint()), V::constant(OPAQUE));
        let mut walk = Walk {
            lines: Lines::new(pixels, pitch, first - first_row),
            texels: group.across(),
            row: V::load(group.row()) - step * (top - V::splat(first)),
            step,
            opaque,
        };
        let (tint, mut ragged, solid) = (Tint4::unpack(tints, fog), first..solid_top, solid_bottom - solid_top);
        let light = Brightness4::new(V::load(group.light()), V::constant(0));
        for is_last in [false, true] {
            let (mut y, one) = (V::splat(ragged.start), V::constant(1));
            walk.draw(
                ragged.len() as u32,
                #[inline(always)]
                |texels, pixels| {
                    let covers = bottom.exceeds(y).without(top.exceeds(y));
                    y = y + one;
                    covers.choose(tint.apply(if IS_LIT { light.apply(texels) } else { texels }), pixels)
                },
            );
            if is_last {
                break;
            } else if (tints ^ V::splat(UNTINTED)).is_zero() {
                walk.draw(
                    solid,
                    #[inline(always)]
                    |texels, _| if IS_LIT { light.apply(texels) } else { texels },
                );
            } else if !IS_LIT && (tints ^ V::splat(HALVED)).is_zero() {
                let low_bits = V::constant(0x7f7f_7f7f);
                walk.draw(
                    solid,
                    #[inline(always)]
                    |texels, _| ((texels >> 1) & low_bits) | opaque,
                );
            } else {
                walk.draw(
                    solid,
                    #[inline(always)]
                    |texels, _| tint.apply(if IS_LIT { light.apply(texels) } else { texels }),
                );
            }
            ragged = solid_bottom..end;
        }
    }
}
