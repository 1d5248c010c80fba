//! Four numbers at a time: a vector in wasm, and an array elsewhere. Both give the same bits.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Shl, Shr, Sub};

#[cfg(target_arch = "wasm32")]
use std::arch::wasm32::*;

#[cfg(target_arch = "wasm32")]
type Bits = v128;
#[cfg(not(target_arch = "wasm32"))]
type Bits = [u32; 4];

/// Four floats.
#[derive(Clone, Copy)]
pub(crate) struct F32x4(Bits);

/// Four whole numbers, which wrap.
#[derive(Clone, Copy)]
pub(crate) struct U32x4(Bits);

/// One wasm instruction, or the same for each lane in turn.
macro_rules! lanewise {
    ($instruction:ident, |$($name:ident),+| $lane:expr) => {{
        #[cfg(target_arch = "wasm32")]
        let bits = $instruction($($name.0),+);
        #[cfg(not(target_arch = "wasm32"))]
        let bits = bytemuck::cast([0, 1, 2, 3].map(|lane| {
            $(let $name = $name.to_array()[lane];)+
            $lane
        }));
        bits
    }};
}

macro_rules! operators {
    ($type:ident: $($trait:ident $method:ident $instruction:ident |$a:ident, $b:ident| $lane:expr;)+) => {$(
        impl $trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                Self(lanewise!($instruction, |$a, $b| $lane))
            }
        }
    )+};
}

operators! { F32x4:
    Add add f32x4_add |a, b| a + b;
    Sub sub f32x4_sub |a, b| a - b;
    Mul mul f32x4_mul |a, b| a * b;
    Div div f32x4_div |a, b| a / b;
}

operators! { U32x4:
    Add add u32x4_add |a, b| a.wrapping_add(b);
    Mul mul u32x4_mul |a, b| a.wrapping_mul(b);
    BitAnd bitand v128_and |a, b| a & b;
    BitOr bitor v128_or |a, b| a | b;
}

macro_rules! shifts {
    ($($trait:ident $method:ident $instruction:ident;)+) => {$(
        impl $trait<u32> for U32x4 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                #[cfg(target_arch = "wasm32")]
                return Self($instruction(self.0, bits));
                #[cfg(not(target_arch = "wasm32"))]
                Self(self.0.map(|lane| lane.$method(bits)))
            }
        }
    )+};
}

shifts! {
    Shl shl u32x4_shl;
    Shr shr u32x4_shr;
}

impl F32x4 {
    #[inline(always)]
    pub fn new(lanes: [f32; 4]) -> Self {
        Self(bytemuck::cast(lanes))
    }

    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self(U32x4::splat((value as f32).to_bits()).0)
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 4] {
        bytemuck::cast(self.0)
    }

    /// Each lane, kept from `low` to `high`. NaN gives `low`.
    #[inline(always)]
    pub fn within(self, low: Self, high: Self) -> Self {
        let value = self;
        let value = Self(lanewise!(f32x4_pmax, |low, value| if low < value { value } else { low }));
        Self(lanewise!(f32x4_pmin, |value, high| if high < value { high } else { value }))
    }

    #[inline(always)]
    pub fn ceil(self) -> Self {
        let value = self;
        Self(lanewise!(f32x4_ceil, |value| value.ceil()))
    }

    /// The whole part of lanes that lie from 0 to 2³¹.
    #[inline(always)]
    pub fn truncate(self) -> U32x4 {
        let value = self;
        U32x4(lanewise!(i32x4_trunc_sat_f32x4, |value| value as i32))
    }
}

impl U32x4 {
    #[inline(always)]
    pub fn new(lanes: [u32; 4]) -> Self {
        Self(bytemuck::cast(lanes))
    }

    #[inline(always)]
    pub fn splat(value: u32) -> Self {
        Self::new([value, value, value, value])
    }

    /// A pixel's four bytes, the lowest first.
    #[inline(always)]
    pub fn bytes_of(pixel: u32) -> Self {
        #[cfg(target_arch = "wasm32")]
        return Self(u32x4_extend_low_u16x8(u16x8_extend_low_u8x16(u32x4_splat(pixel))));
        #[cfg(not(target_arch = "wasm32"))]
        Self(pixel.to_le_bytes().map(u32::from))
    }

    /// Four copies, hidden from the optimiser. V8 rebuilds a vector literal on every pass of a loop.
    #[inline(always)]
    pub fn constant(value: u32) -> Self {
        Self::splat(std::hint::black_box(value))
    }

    #[inline(always)]
    pub fn to_array(self) -> [u32; 4] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        let value = self;
        Self(lanewise!(u32x4_min, |value, other| value.min(other)))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        let value = self;
        Self(lanewise!(u32x4_max, |value, other| value.max(other)))
    }

    /// All ones in the lanes that differ, and 0 in the others.
    #[inline(always)]
    pub fn differs_from(self, other: Self) -> Self {
        let value = self;
        Self(lanewise!(u32x4_ne, |value, other| if value == other { 0 } else { u32::MAX }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::test;

    #[test]
    fn floats_give_worked_values() {
        let value = F32x4::new([f32::NAN, -1.5, 2.25, f32::INFINITY]).within(F32x4::splat(0.0), F32x4::splat(7.5));
        assert_eq!(value.to_array(), [0.0, 0.0, 2.25, 7.5]);
        assert_eq!((value.truncate().to_array(), value.ceil().to_array()), ([0, 0, 2, 7], [0.0, 0.0, 3.0, 8.0]));
        let two = F32x4::splat(2.0);
        assert_eq!(((value + two) * two - value / two).to_array(), [4.0, 4.0, 7.375, 15.25]);
    }

    #[test]
    fn whole_numbers_give_worked_values() {
        let (value, three) = (U32x4::new([0, 1, 6, u32::MAX]), U32x4::splat(3));
        assert_eq!((value * three + three).to_array(), [3, 6, 21, 0]);
        assert_eq!(((value << 4 | three) >> 1).to_array(), [1, 9, 49, 0x7fff_fff9]);
        assert_eq!([value.min(three), value.max(three)].map(U32x4::to_array), [[0, 1, 3, 3], [3, 3, 6, u32::MAX]]);
        assert_eq!(U32x4::bytes_of(0xff80_0201).to_array(), [1, 2, 128, 255]);
        assert_eq!((value & three).differs_from(value).to_array(), [0, 0, u32::MAX, u32::MAX]);
    }
}
