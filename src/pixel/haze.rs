//! Fog on pixels that each lie at their own depth.

use super::tint::RED_BLUE;
use super::{Floats, OPAQUE, Span, Vector, WholeNumbers, vectorized};
use crate::data::Color;

/// Mixes each pixel toward `color` by `(depth − near) × density`, which is kept from 0 to 1. Alpha passes through.
#[inline(never)]
pub(crate) fn haze(span: Span, depths: &[[f32; 4]], color: Color, near: f64, density: f64) {
    vectorized!(haze_fours(span.fours(), depths, color, near, density));
}

#[inline(always)]
fn haze_fours<V: Vector>(fours: &mut [[u32; 4]], depths: &[[f32; 4]], color: Color, near: f64, density: f64) {
    let (near, density, numbers) = (V::floats(near), V::floats(256.0 * density), WholeNumbers::<V>::new());
    let (zero, whole, low_bytes) = (V::constant_floats(0.0), V::constant_floats(256.0), V::constant(RED_BLUE));
    let (fog_red_blue, fog_green) =
        (V::splat(color.pixel() & RED_BLUE), V::splat((color.pixel() & !OPAQUE) >> 8 & 255));
    for (four, &depths) in fours.iter_mut().zip(depths) {
        let weight = numbers.integers(((V::Floats::new(depths) - near) * density).within(zero, whole));
        let pixels = V::load(four);
        // The sums wrap on the way, and end within 16 bits.
        let (red_blue, green_alpha) = (pixels & low_bytes, pixels.shr_pairs(8));
        let red_blue = (red_blue << 8).add_pairs(fog_red_blue.sub_pairs(red_blue).mul_pairs(weight | (weight << 16)));
        let green_alpha = (green_alpha << 8).add_pairs(fog_green.sub_pairs(green_alpha).mul_pairs(weight));
        (red_blue.shr_pairs(8) | green_alpha.without(low_bytes)).store(four);
    }
}

/// Makes transparent the pixels whose depth is not from `near` to `far`. Depths are not negative.
#[inline(never)]
pub(crate) fn keep_between(span: Span, depths: &[[f32; 4]], near: f32, far: f32) {
    vectorized!(keep_fours(span.fours(), depths, near, far));
}

#[inline(always)]
fn keep_fours<V: Vector>(fours: &mut [[u32; 4]], depths: &[[f32; 4]], near: f32, far: f32) {
    let (near, far) = (V::splat(near.to_bits()), V::splat(far.to_bits()));
    for (four, &depths) in fours.iter_mut().zip(depths) {
        let depths = V::Floats::new(depths).to_bits();
        V::load(four).without(near.exceeds(depths) | depths.exceeds(far)).store(four);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::Tint;
    use crate::pixel::testing::{assert_spans_agree, test};

    #[test]
    fn agrees_with_the_plain_loop() {
        let scene = |random: &mut fastrand::Rng| {
            let depths: Vec<_> = (0..32).map(|_| [(); 4].map(|()| f32::from(random.u16(..400)))).collect();
            (depths, Color::from_pixel(random.u32(..)))
        };
        assert_spans_agree(
            |span, random| {
                let (depths, color) = scene(random);
                for (pixel, &depth) in span.pixels().iter_mut().zip(depths.as_flattened()) {
                    let tint = Tint::new(1.0, color, ((f64::from(depth) - 50.0) / 256.0).clamp(0.0, 1.0));
                    *pixel = if (20.0..=350.0).contains(&depth) { tint.apply(*pixel) } else { 0 };
                }
            },
            |mut span, random| {
                let (depths, color) = scene(random);
                haze(span.reborrow(), &depths, color, 50.0, 1.0 / 256.0);
                keep_between(span, &depths, 20.0, 350.0);
            },
        );
    }
}
