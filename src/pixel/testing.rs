//! What the kernels' property tests share. Each kernel is held to a plain loop, on every back end.

use fastrand::Rng;
#[cfg(not(target_arch = "wasm32"))]
pub use std::prelude::v1::test;
#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_test::wasm_bindgen_test as test;

use super::frame::SPILL;
use super::{
    Background, Brightness, Canvas, Coordinate, Line, Phase, PlainRows, Sampler, Shader, Span, Texels, Texture, Tint,
};
use crate::data::{Blend, Color};

pub(crate) use super::vector::on_every_back_end;

/// Random pixels, in stretches that are opaque, transparent or of any alpha.
pub fn pixels(random: &mut Rng, length: usize) -> Vec<u32> {
    let mut kind = 0;
    let mut pixel = |_| {
        kind = if random.u8(..8) == 0 { random.u8(..3) } else { kind };
        [random.u32(..) | super::OPAQUE, random.u32(..) >> 8, random.u32(..)][usize::from(kind)]
    };
    (0..length).map(&mut pixel).collect()
}

pub fn texture(width: usize, texels: &[u32]) -> Texture {
    Texture::written(width as u32, (texels.len() / width) as u32, |pixels| pixels.copy_from_slice(texels)).unwrap()
}

pub fn tint(random: &mut Rng) -> Tint {
    if random.bool() { Tint::NONE } else { Tint::new(random.f64(), Color::from_pixel(random.u32(..)), random.f64()) }
}

pub fn shader(random: &mut Rng) -> Shader {
    let blend = [Blend::Cutout, Blend::Alpha, Blend::Add, Blend::Multiply][random.usize(..4)];
    let opacity = if random.bool() { 1.0 } else { random.f64() };
    let [color, flash, light] =
        [u32::MAX, 0, 0x8080_8080].map(|none| if random.bool() { none } else { random.u32(..) });
    let shader = Shader::new(blend, opacity, Color::from_pixel(color), Color::from_pixel(flash));
    shader.lit(Brightness::from_bits(light)).fogged(tint(random))
}

pub fn phase(random: &mut Rng) -> Phase {
    Phase { start: random.u32(..), step: random.u32(..) >> random.u32(..8) }
}

/// Runs a plain loop and a kernel on frames of the same random pixels. They must leave the same.
pub fn assert_paints(
    random: &mut Rng,
    (width, height): (usize, usize),
    plain: impl FnOnce(&mut [u32]),
    kernel: impl FnOnce(&mut Canvas),
) {
    let mut expected = pixels(random, width * height);
    let (target, mut rows) = (texture(width, &expected), PlainRows::new(width, height).unwrap());
    plain(&mut expected);
    kernel(&mut Background::new(&target, &mut rows).unwrap().finish(&|_| 0..0));
    assert!(*target.pixels() == *expected, "{width} × {height}");
}

/// Runs a plain loop and a kernel on a span of every length to 120 at every alignment. They must leave the same
/// pixels, in the span and around it. Both get the same random numbers.
pub fn assert_agree(plain: impl Fn(&mut [u32], &mut Rng), kernel: impl Fn(&mut [u32], &mut Rng)) {
    let mut random = Rng::with_seed(7);
    on_every_back_end(|| {
        for (length, start) in (0..=120).flat_map(|length| (0..16).map(move |start| (length, start))) {
            let mut expected = pixels(&mut random, start + length + 40);
            let mut actual = expected.clone();
            let seed = random.u64(..);
            plain(&mut expected[start..][..length], &mut Rng::with_seed(seed));
            kernel(&mut actual[start..][..length], &mut Rng::with_seed(seed));
            assert_eq!(actual, expected, "length {length} at {start}");
        }
    });
}

/// The same for a kernel that may spill.
pub fn assert_spans_agree(plain: impl Fn(Span, &mut Rng), kernel: impl Fn(Span, &mut Rng)) {
    let spilling = |draw: &dyn Fn(Span, &mut Rng), pixels: &mut [u32], random: &mut Rng| {
        let Some(length) = pixels.len().checked_sub(SPILL) else { return };
        draw(Span::new(pixels, length), random);
        pixels[length..].fill(0);
    };
    assert_agree(|pixels, random| spilling(&plain, pixels, random), |pixels, random| spilling(&kernel, pixels, random));
}

type LineKernel = fn(Span, &Sampler, &Line, &Tint);

/// The same along lines of up to `fastest` texels a pixel, on textures of any size.
pub fn assert_lines_agree(plain: LineKernel, kernel: LineKernel, fastest: f64, repeats_at_any_size: bool) {
    let with = |draw: LineKernel| {
        move |span: Span, random: &mut Rng| {
            let is_masked = random.bool();
            let [width, height] = [(); 2].map(|()| if is_masked { 1 << random.u32(..5) } else { random.usize(1..20) });
            let texture = pixels(random, (width + 1) * height);
            let texels = Texels::new(&texture, width + 1, height).part(1, 0, width, height);
            let [u, v] = [width, height].map(|side| {
                let speed = if random.u8(..8) == 0 { 0.0 } else { fastest / f64::from(1 << random.u32(..6)) };
                Coordinate { start: random.f64() * side as f64, step: (random.f64() - 0.5) * speed }
            });
            let repeats = random.bool() && (is_masked || repeats_at_any_size);
            draw(span, &Sampler::of_texels(texels, repeats), &Line { u, v }, &tint(random));
        }
    };
    assert_spans_agree(with(plain), with(kernel));
}
