//! Shade and fog as one multiply and one add a channel. Alpha passes through.

use super::{Floats, OPAQUE, Vector, round_bits, vectorized};
use crate::data::Color;

const ONE: u32 = 256;
pub(crate) const RED_BLUE: u32 = 0x00ff_00ff;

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
    pub fn pack<V: Vector>(light: V::Floats, haze: V::Floats) -> V {
        let (one, half) = (V::floats(ONE.into()), V::floats(0.5));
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

    /// Only darkens, to a share from 0 to 1.
    #[inline(always)]
    pub fn dimming(share: f64) -> Self {
        Self::new(share, Color::BLACK, 0.0)
    }

    /// This tint, and then `later`.
    #[inline]
    pub fn then(self, later: Self) -> Self {
        // Each product is rounded down, so the sum still cannot pass 255.
        let faded = |add: u32| (add * later.scale) >> 8;
        Self {
            scale: faded(self.scale),
            add_red_blue: (faded(self.add_red_blue & 0xffff) | (faded(self.add_red_blue >> 16) << 16))
                + later.add_red_blue,
            add_green: faded(self.add_green) + later.add_green,
        }
    }

    /// How much of a colour is left, in 256ths.
    pub fn scale(self) -> u32 {
        self.scale
    }

    /// The same, to the nearest level, for a tint that only darkens.
    #[inline(always)]
    pub fn rounded(self) -> Self {
        Self { add_red_blue: 0x0080_0080, add_green: 0x80, ..self }
    }

    /// Tints pixels where they lie.
    #[inline(always)]
    pub fn cover(&self, fours: &mut [[u32; 4]]) {
        if !self.is_none() {
            cover(self, fours);
        }
    }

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

#[inline(never)]
fn cover(tint: &Tint, fours: &mut [[u32; 4]]) {
    vectorized!(cover_fours(tint, fours));
}

#[inline(always)]
fn cover_fours<V: Vector>(tint: &Tint, fours: &mut [[u32; 4]]) {
    let tint = Tint4::<V>::splat(*tint);
    for four in fours {
        tint.apply(V::load(four)).store(four);
    }
}

/// A tint for each of four pixels.
#[derive(Clone, Copy)]
pub(super) struct Tint4<V> {
    scale_red_blue: V,
    scale_green_alpha: V,
    add_red_blue: V,
    add_green: V,
    low_bytes: V,
}

impl<V: Vector> Tint4<V> {
    #[inline(always)]
    pub fn splat(tint: Tint) -> Self {
        Self::from_lanes(V::splat(tint.scale), V::splat(tint.add_red_blue), V::splat(tint.add_green))
    }

    #[inline(always)]
    pub fn unpack(packed: V, fog: Color) -> Self {
        let (weight, fog) = (packed >> 16, fog.pixel());
        Self::from_lanes(packed << 16 >> 16, weight * V::splat(fog & RED_BLUE), weight * V::splat((fog >> 8) & 255))
    }

    #[inline(always)]
    fn from_lanes(scale: V, add_red_blue: V, add_green: V) -> Self {
        Self {
            scale_red_blue: scale | (scale << 16),
            scale_green_alpha: scale | V::splat(ONE << 16),
            add_red_blue,
            add_green,
            low_bytes: V::constant(RED_BLUE),
        }
    }

    #[inline(always)]
    pub fn apply(self, pixels: V) -> V {
        let red_blue = (pixels & self.low_bytes).mul_pairs(self.scale_red_blue).add_pairs(self.add_red_blue);
        let green_alpha = pixels.shr_pairs(8).mul_pairs(self.scale_green_alpha).add_pairs(self.add_green);
        red_blue.shr_pairs(8) | green_alpha.without(self.low_bytes)
    }
}
