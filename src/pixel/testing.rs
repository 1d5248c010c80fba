//! What the kernels' property tests share.

use fastrand::Rng;

use super::Tint;
use crate::data::Color;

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

pub fn tint(random: &mut Rng) -> Tint {
    if random.bool() { Tint::NONE } else { Tint::new(random.f64(), Color::from_pixel(random.u32(..)), random.f64()) }
}

/// Runs two kernels on a span of every length to 100 at every alignment. They must leave the same pixels, in the
/// span and around it. Both get the same random numbers.
pub fn assert_twins(one: impl Fn(&mut [u32], &mut Rng), other: impl Fn(&mut [u32], &mut Rng)) {
    let mut random = Rng::with_seed(7);
    for length in 0..=100 {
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
