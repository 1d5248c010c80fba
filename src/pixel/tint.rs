//! Shade and fog as one multiply and one add a channel. Alpha passes through.

use super::{F32x4, OPAQUE, U32x4, round_bits};
use crate::data::Color;

const ONE: u32 = 256;
const RED_BLUE: u32 = 0x00ff_00ff;

/// Each of red, green and blue becomes `(channel · scale + add) / 256`, which cannot pass 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tint {
    scale: u32,
    add_red_blue: u32,
    add_green: u32,
}

impl Tint {
    pub const NONE: Self = Self { scale: ONE, add_red_blue: 0, add_green: 0 };

    /// Darkens to `light`, then mixes in `haze` of `fog`. Both run from 0 to 1.
    #[inline(always)]
    pub fn new(light: f64, fog: Color, haze: f64) -> Self {
        let weight = round_bits(haze * f64::from(ONE)).min(ONE);
        Self::unpack(round_bits(light * f64::from(ONE - weight)).min(ONE - weight) | (weight << 16), fog)
    }

    /// The same at four places, each packed into one number without the fog's colour.
    #[inline(always)]
    pub fn pack(light: F32x4, haze: F32x4) -> U32x4 {
        let (one, half) = (F32x4::splat(ONE.into()), F32x4::splat(0.5));
        let weight = (haze * one - half).ceil();
        (light * (one - weight) + half).truncate() | (weight.truncate() << 16)
    }

    #[inline(always)]
    pub(super) fn unpack(packed: u32, fog: Color) -> Self {
        let weight = packed >> 16;
        Self {
            scale: packed & 0xffff,
            add_red_blue: (fog.pixel() & RED_BLUE) * weight,
            add_green: ((fog.pixel() >> 8) & 255) * weight,
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub fn is_none(self) -> bool {
        self.scale == ONE
    }

    /// Whether every colour comes out the same.
    pub fn hides_all(self) -> bool {
        self.scale == 0
    }

    #[inline(always)]
    pub fn apply(self, pixel: u32) -> u32 {
        let red_blue = (((pixel & RED_BLUE) * self.scale + self.add_red_blue) >> 8) & RED_BLUE;
        let green = (((pixel >> 8) & 255) * self.scale + self.add_green) & 0xff00;
        (pixel & OPAQUE) | green | red_blue
    }
}

#[cfg(target_arch = "wasm32")]
pub(super) use simd::Tint4;

#[cfg(target_arch = "wasm32")]
mod simd {
    use super::{Color, ONE, RED_BLUE, Tint};
    use crate::pixel::vector::constant;
    use std::arch::wasm32::*;

    /// A tint for each of four pixels.
    #[derive(Clone, Copy)]
    pub struct Tint4 {
        scale_red_blue: v128,
        scale_green_alpha: v128,
        add_red_blue: v128,
        add_green: v128,
        low_bytes: v128,
    }

    impl Tint4 {
        #[inline(always)]
        pub fn splat(tint: Tint) -> Self {
            Self::from_lanes(u32x4_splat(tint.scale), u32x4_splat(tint.add_red_blue), u32x4_splat(tint.add_green))
        }

        #[inline(always)]
        pub fn unpack(packed: v128, fog: Color) -> Self {
            let weighted = |channels: u32| u32x4_mul(u32x4_shr(packed, 16), u32x4_splat(channels));
            let scale = u32x4_shr(u32x4_shl(packed, 16), 16);
            Self::from_lanes(scale, weighted(fog.pixel() & RED_BLUE), weighted((fog.pixel() >> 8) & 255))
        }

        #[inline(always)]
        fn from_lanes(scale: v128, add_red_blue: v128, add_green: v128) -> Self {
            let scale_red_blue = v128_or(scale, u32x4_shl(scale, 16));
            Self {
                scale_red_blue,
                scale_green_alpha: v128_or(scale, u32x4_splat(ONE << 16)),
                add_red_blue,
                add_green,
                low_bytes: constant(RED_BLUE),
            }
        }

        #[inline(always)]
        pub fn apply(self, pixels: v128) -> v128 {
            let low_bytes = self.low_bytes;
            let red_blue = u16x8_add(u16x8_mul(v128_and(pixels, low_bytes), self.scale_red_blue), self.add_red_blue);
            let green_alpha = u16x8_add(u16x8_mul(u16x8_shr(pixels, 8), self.scale_green_alpha), self.add_green);
            v128_or(u16x8_shr(red_blue, 8), v128_andnot(green_alpha, low_bytes))
        }
    }
}
