//! What the kernels' property tests share.

use fastrand::Rng;

use super::{Frame, Phase};
#[cfg(target_arch = "wasm32")]
use {super::Tint, crate::data::Color};

#[cfg(not(target_arch = "wasm32"))]
pub use std::prelude::v1::test;
#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_test::wasm_bindgen_test as test;

/// Random pixels, in stretches that are opaque, transparent or of any alpha.
pub fn pixels(random: &mut Rng, length: usize) -> Vec<u32> {
    let mut kind = 0;
    let mut pixel = |_| {
        kind = if random.u8(..8) == 0 { random.u8(..3) } else { kind };
        [random.u32(..) | super::OPAQUE, random.u32(..) >> 8, random.u32(..)][usize::from(kind)]
    };
    (0..length).map(&mut pixel).collect()
}

#[cfg(target_arch = "wasm32")]
pub fn tint(random: &mut Rng) -> Tint {
    if random.bool() { Tint::NONE } else { Tint::new(random.f64(), Color::from_pixel(random.u32(..)), random.f64()) }
}

pub fn phase(random: &mut Rng) -> Phase {
    Phase { start: random.u32(..), step: random.u32(..) >> random.u32(..8) }
}

/// Two frames with the same random pixels.
pub fn frames(random: &mut Rng, width: usize, height: usize) -> [Frame; 2] {
    let noise = pixels(random, width * height);
    [(); 2].map(|()| {
        let mut frame = Frame::new(width as u32, height as u32).unwrap();
        frame.pixels_mut().copy_from_slice(&noise);
        frame
    })
}

/// Runs two kernels on a span of every length to 120 at every alignment. They must leave the same pixels, in the
/// span and around it. Both get the same random numbers.
pub fn assert_twins(one: impl Fn(&mut [u32], &mut Rng), other: impl Fn(&mut [u32], &mut Rng)) {
    let mut random = Rng::with_seed(7);
    for length in 0..=120 {
        for start in 0..16 {
            let mut expected = pixels(&mut random, start + length + 40);
            let mut actual = expected.clone();
            let seed = random.u64(..);
            one(&mut expected[start..][..length], &mut Rng::with_seed(seed));
            other(&mut actual[start..][..length], &mut Rng::with_seed(seed));
            assert_eq!(actual, expected, "length {length} at {start}");
        }
    }
}

#[cfg(target_arch = "wasm32")]
pub use spilling::*;

#[cfg(target_arch = "wasm32")]
mod spilling {
    use super::{Rng, assert_twins, pixels, tint};
    use crate::pixel::frame::SPILL;
    use crate::pixel::{Coordinate, Line, Sampler, Span, Texels, Tint};

    /// [`assert_twins`] for kernels that may spill.
    pub fn assert_span_twins(one: impl Fn(Span, &mut Rng), other: impl Fn(Span, &mut Rng)) {
        let spilling = |kernel: &dyn Fn(Span, &mut Rng), pixels: &mut [u32], random: &mut Rng| {
            let Some(length) = pixels.len().checked_sub(SPILL) else { return };
            kernel(Span::new(pixels, length), random);
            pixels[length..].fill(0);
        };
        assert_twins(
            |pixels, random| spilling(&one, pixels, random),
            |pixels, random| spilling(&other, pixels, random),
        );
    }

    type LineKernel = fn(Span, &Sampler, &Line, &Tint);

    /// The same along lines of up to `fastest` texels a pixel, on textures of any size.
    pub fn assert_line_twins(one: LineKernel, other: LineKernel, fastest: f64, repeats_at_any_size: bool) {
        let with = |kernel: LineKernel| {
            move |span: Span, random: &mut Rng| {
                let is_masked = random.bool();
                let [width, height] =
                    [(); 2].map(|()| if is_masked { 1 << random.u32(..5) } else { random.usize(1..20) });
                let texture = pixels(random, (width + 1) * height);
                let texels = Texels::new(&texture, width + 1, height).part(1, 0, width, height);
                let [u, v] = [width, height].map(|side| {
                    let speed = if random.u8(..8) == 0 { 0.0 } else { fastest / f64::from(1 << random.u32(..6)) };
                    Coordinate { start: random.f64() * side as f64, step: (random.f64() - 0.5) * speed }
                });
                let repeats = random.bool() && (is_masked || repeats_at_any_size);
                kernel(span, &Sampler::of_texels(texels, repeats), &Line { u, v }, &tint(random));
            }
        };
        assert_span_twins(with(one), with(other));
    }
}
