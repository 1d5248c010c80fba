//! Source-over blending with straight alpha.

use super::cut_out::{LARGEST_SPRITE, cut_out};
use super::tint::RED_BLUE;
use super::{OPAQUE, Texels, Vector, fill, vectorized};
use crate::data::Color;

/// Blends `source` over `span`, which is as long.
#[inline(never)]
pub(crate) fn blend(span: &mut [u32], source: &[u32]) {
    #[inline(always)]
    fn kernel<V: Vector>(span: &mut [u32], source: &[u32]) {
        Blender::<V>::new().span(span, source);
    }
    vectorized!(kernel(span, source));
}

/// Blends `source` over the rectangle that `pixels` start with, whose rows are `pitch` apart.
#[inline(never)]
pub(crate) fn blend_rows(pixels: &mut [u32], pitch: usize, source: &Texels) {
    if source.width().max(source.height()) > LARGEST_SPRITE || !cut_out(pixels, pitch, source) {
        for y in 0..source.height() {
            blend(&mut pixels[y * pitch..][..source.width()], source.row(y));
        }
    }
}

/// Blends one colour over such a rectangle. If it `is_striped`, each of its rows has one colour.
#[inline(never)]
pub(super) fn blend_color(
    pixels: &mut [u32],
    pitch: usize,
    (width, height): (usize, usize),
    pixel: u32,
    is_striped: bool,
) {
    for y in 0..height {
        let row = &mut pixels[y * pitch..][..width];
        // Lines and text are made of single pixels and short runs, which are not worth a kernel's set-up.
        if pixel >= OPAQUE {
            if width < 16 { row.fill(pixel) } else { fill(row, pixel) }
        } else if width < 4 {
            one_by_one(row, &[pixel, pixel, pixel]);
        } else if is_striped && veil(&mut row[..4], pixel) > 0 {
            fill(row, row[0]);
        } else {
            let done = veil(row, pixel);
            if done < width {
                let source = [pixel; 64];
                row[done..].chunks_mut(source.len()).for_each(|part| blend(part, &source[..part.len()]));
            }
        }
    }
}

/// Blends one colour over as many whole fours as are opaque, and tells how many pixels that was.
#[inline(never)]
fn veil(span: &mut [u32], pixel: u32) -> usize {
    #[inline(always)]
    fn kernel<V: Vector>(span: &mut [u32], pixel: u32) -> usize {
        let (blender, mut done) = (Blender::<V>::new(), 0);
        let over = blender.weighed(V::splat(pixel));
        for four in span.as_chunks_mut().0 {
            if !blender.lay_on_opaque(over, four) {
                break;
            }
            done += 4;
        }
        done
    }
    vectorized!(kernel(span, pixel))
}

#[inline(never)]
fn one_by_one(span: &mut [u32], source: &[u32]) {
    for (pixel, &top) in span.iter_mut().zip(source) {
        // Over nothing there is nothing to divide.
        let is_alone = *pixel == 0 && top >> 24 != 0;
        *pixel = if is_alone { top } else { Color::from_pixel(top).over(Color::from_pixel(*pixel)).pixel() };
    }
}

/// Four colours times their alphas, and how much each leaves of what is under it.
#[derive(Clone, Copy)]
struct Weighed<V> {
    red_blue: V,
    green: V,
    rest: V,
}

struct Blender<V> {
    opaque: V,
    low_bytes: V,
    half: V,
}

impl<V: Vector> Blender<V> {
    #[inline(always)]
    fn new() -> Self {
        Self { opaque: V::constant(OPAQUE), low_bytes: V::constant(RED_BLUE), half: V::constant(0x0080_0080) }
    }

    #[inline(always)]
    fn span(&self, span: &mut [u32], source: &[u32]) {
        let ((fours, rest), (tops, top_rest)) = (span.as_chunks_mut(), source.as_chunks());
        for (four, top_four) in fours.iter_mut().zip(tops) {
            let top = V::load(top_four);
            let solid = top.top_bit();
            // One test for both all and nothing is one that the processor foresees.
            if ((top ^ solid) & self.opaque).is_zero() {
                solid.choose(top, V::load(four)).store(four);
            } else if !self.lay_on_opaque(self.weighed(top), four) {
                if V::load(four).is_zero() {
                    // Over nothing, all that shows stays as it is.
                    top.without((top >> 24).equals(V::load(four))).store(four);
                } else {
                    // Over a see-through pixel the result needs a true division.
                    one_by_one(four, top_four);
                }
            }
        }
        if !rest.is_empty() {
            one_by_one(rest, top_rest);
        }
    }

    #[inline(always)]
    fn weighed(&self, top: V) -> Weighed<V> {
        let alpha = (top >> 24) | (top >> 24 << 16);
        Weighed {
            red_blue: (top & self.low_bytes).mul_pairs(alpha).add_pairs(self.half),
            green: top.shr_pairs(8).mul_pairs(alpha).add_pairs(self.half),
            rest: alpha ^ self.low_bytes,
        }
    }

    /// Tells whether all four were opaque, and otherwise leaves them alone.
    #[inline(always)]
    fn lay_on_opaque(&self, over: Weighed<V>, four: &mut [u32; 4]) -> bool {
        let bottom = V::load(four);
        let is_opaque = self.opaque.without(bottom).is_zero();
        if is_opaque {
            let red_blue = mix(over.red_blue, bottom & self.low_bytes, over.rest);
            let green = mix(over.green, bottom.shr_pairs(8), over.rest);
            (red_blue.shr_pairs(8) | green.without(self.low_bytes) | self.opaque).store(four);
        }
        is_opaque
    }
}

/// `(weighed + bottom · rest) / 255`, in the high byte of each half.
#[inline(always)]
fn mix<V: Vector>(weighed: V, bottom: V, rest: V) -> V {
    let sum = weighed.add_pairs(bottom.mul_pairs(rest));
    sum.add_pairs(sum.shr_pairs(8))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::pixel::testing::{assert_agree, pixels, test};

    #[test]
    fn gives_worked_values() {
        let mut span = [0xff00_00ff, 0x0012_3456, 0x8000_00ff, 0xff01_0203, 0xff01_0203];
        blend(&mut span, &[0x80ff_0000, 0x80ff_0000, 0x80ff_0000, 0x00ff_ffff, 0xff0a_0b0c]);
        // Half over half covers three quarters, of which two thirds are the top.
        assert_eq!(span, [0xff80_007f, 0x80ff_0000, 0xc0aa_0055, 0xff01_0203, 0xff0a_0b0c]);
    }

    #[test]
    fn agrees_with_the_plain_loop() {
        assert_agree(
            |span, random| one_by_one(span, &pixels(random, span.len())),
            |span, random| blend(span, &pixels(random, span.len())),
        );
    }

    #[test]
    fn agrees_with_the_plain_loop_over_nothing() {
        assert_agree(
            |span, random| {
                let over_nothing = |top| Color::from_pixel(top).over(Color::TRANSPARENT).pixel();
                span.copy_from_slice(&pixels(random, span.len()).into_iter().map(over_nothing).collect::<Vec<_>>());
            },
            |span, random| {
                span.fill(0);
                blend(span, &pixels(random, span.len()));
            },
        );
    }

    /// Runs a plain loop on each row of a rectangle in the pixels, and `kernel` on all of it.
    fn assert_rectangles_agree(source: fn(&mut Rng, usize) -> Vec<u32>, kernel: impl Fn(&mut [u32], usize, Texels)) {
        let with = |is_plain: bool| {
            let kernel = &kernel;
            move |pixels: &mut [u32], random: &mut Rng| {
                let (height, margin) = (random.usize(1..4), random.usize(..3));
                let pitch = pixels.len() / height;
                let Some(width @ 1..) = pitch.checked_sub(margin) else { return };
                let texels = source(random, (width + 1) * height);
                let texels = Texels::new(&texels, width + 1, height).part(1, 0, width, height);
                if is_plain {
                    (0..height).for_each(|y| one_by_one(&mut pixels[y * pitch..][..width], texels.row(y)));
                } else {
                    kernel(pixels, pitch, texels);
                }
            }
        };
        assert_agree(with(true), with(false));
    }

    #[test]
    fn rows_agree_with_the_plain_loop() {
        let mostly_cut_out = |random: &mut Rng, length| {
            let alphas =
                |random: &mut Rng| if random.u8(..100) == 0 { random.u32(..256) } else { 255 * random.u32(..2) };
            (0..length).map(|_| alphas(random) << 24 | random.u32(..) >> 8).collect()
        };
        for source in [pixels, mostly_cut_out] {
            assert_rectangles_agree(source, |pixels, pitch, texels| blend_rows(pixels, pitch, &texels));
        }
    }

    #[test]
    fn one_color_agrees_with_the_plain_loop() {
        assert_rectangles_agree(
            |random, length| pixels(random, 1).repeat(length),
            |pixels, pitch, texels| {
                blend_color(pixels, pitch, (texels.width(), texels.height()), texels.at(0, 0), false)
            },
        );
    }
}
