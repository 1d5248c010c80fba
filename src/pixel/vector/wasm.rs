//! The back end for WebAssembly, tuned for the code that V8 makes of it.

use std::arch::wasm32::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Shl, Shr, Sub};
use std::ptr::with_exposed_provenance;

use super::{Floats, Vector};

/// Calls a kernel with the best vector that the processor has. Here there is only one.
macro_rules! vectorized {
    ($($kernel:ident)::+($($argument:expr),*)) => {
        $($kernel)::+::<$crate::pixel::Baseline>($($argument),*)
    };
}
pub(crate) use vectorized;

#[cfg(test)]
pub(crate) fn on_every_back_end(mut check: impl FnMut()) {
    check();
}

/// The vector that needs no `vectorized!`.
#[derive(Clone, Copy)]
pub(crate) struct Baseline(v128);

#[derive(Clone, Copy)]
pub(crate) struct F32x4(v128);

/// Methods of two vectors that are one instruction each.
macro_rules! instructions {
    ($($method:ident $instruction:expr;)+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self($instruction(self.0, other.0))
        }
    )+};
}

macro_rules! operators {
    ($($type:ident $trait:ident $method:ident $instruction:ident;)+) => {$(
        impl $trait for $type {
            type Output = Self;
            instructions!($method $instruction;);
        }
    )+};
}

operators! {
    Baseline Add add u32x4_add;
    Baseline Sub sub u32x4_sub;
    Baseline Mul mul u32x4_mul;
    Baseline BitAnd bitand v128_and;
    Baseline BitOr bitor v128_or;
    Baseline BitXor bitxor v128_xor;
    F32x4 Add add f32x4_add;
    F32x4 Sub sub f32x4_sub;
    F32x4 Mul mul f32x4_mul;
    F32x4 Div div f32x4_div;
}

impl Shl<u32> for Baseline {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(u32x4_shl(self.0, bits))
    }
}

impl Shr<u32> for Baseline {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(u32x4_shr(self.0, bits))
    }
}

impl Vector for Baseline {
    type Floats = F32x4;
    /// An address fits in a lane here, so one addition locates four pixels.
    type Bases = Self;

    instructions! {
        min u32x4_min;
        max u32x4_max;
        max_signed i32x4_max;
        without v128_andnot;
        equals u32x4_eq;
        exceeds i32x4_gt;
        add_pairs u16x8_add;
        sub_pairs u16x8_sub;
        mul_pairs u16x8_mul;
        min_pairs i16x8_min;
        max_pairs i16x8_max;
        dot i32x4_dot_i16x8;
        add_bytes u8x16_add_sat;
        narrow u8x16_narrow_i16x8;
        sub_bytes u8x16_sub;
        max_bytes u8x16_max;
        swizzle u8x16_swizzle;
        zip_low u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        zip_high u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
    }

    #[inline(always)]
    fn new(lanes: [u32; 4]) -> Self {
        Self(bytemuck::cast(lanes))
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(u32x4_splat(value))
    }

    /// Hidden from the optimiser, because V8 rebuilds a vector literal on every pass of a loop.
    #[inline(always)]
    fn constant(value: u32) -> Self {
        Self::splat(std::hint::black_box(value))
    }

    #[inline(always)]
    fn to_array(self) -> [u32; 4] {
        bytemuck::cast(self.0)
    }

    /// All but the first go by way of memory, which is quicker than extracting each.
    #[inline(always)]
    fn split(self) -> [u32; 4] {
        let (first, lanes) = (u32x4_extract_lane::<0>(self.0), (&raw const self.0).cast::<u32>());
        // SAFETY: a vector holds four. The reads are volatile so that the optimiser leaves them as they are.
        unsafe { [first, lanes.add(1).read_volatile(), lanes.add(2).read_volatile(), lanes.add(3).read_volatile()] }
    }

    #[inline(always)]
    fn pick<const A: usize, const B: usize, const C: usize, const D: usize>(self) -> Self {
        Self(u32x4_shuffle::<A, B, C, D>(self.0, self.0))
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [Self(u32x4_shuffle::<0, 2, 4, 6>(self.0, other.0)), Self(u32x4_shuffle::<1, 3, 5, 7>(self.0, other.0))]
    }

    #[inline(always)]
    fn top_bit(self) -> Self {
        Self(i32x4_shr(self.0, 31))
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        Self(v128_bitselect(yes.0, no.0, self.0))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        !v128_any_true(self.0)
    }

    #[inline(always)]
    fn has_top_bit(self) -> bool {
        i32x4_bitmask(self.0) != 0
    }

    #[inline(always)]
    fn shr_pairs(self, bits: u32) -> Self {
        Self(u16x8_shr(self.0, bits))
    }

    #[inline(always)]
    fn high_halves(self, other: Self) -> Self {
        Self(u16x8_shuffle::<0, 9, 2, 11, 4, 13, 6, 15>((self >> 16).0, other.0))
    }

    #[inline(always)]
    fn collect([a, b, c, d]: [&u32; 4]) -> Self {
        // SAFETY: these are references.
        unsafe { load_lanes([a, b, c, d]) }
    }

    #[inline(always)]
    fn base(pixel: *const u32) -> Self {
        Self::splat(pixel.expose_provenance() as u32)
    }

    #[inline(always)]
    fn bases(pixels @ [a, b, c, d]: &[*const u32; 4], offsets: Self) -> Self {
        let _ = [a.expose_provenance(), b.expose_provenance(), c.expose_provenance(), d.expose_provenance()];
        // SAFETY: four pointers are as large as a vector. One load is quicker than building it from their addresses.
        Self(unsafe { v128_load(pixels.as_ptr().cast()) }) + offsets
    }

    #[inline(always)]
    fn locate(self, bases: Self) -> Self {
        bases + self
    }

    #[inline(always)]
    unsafe fn fetch([a, b, c, d]: [u32; 4], _: Self) -> Self {
        let pixel = |address: u32| with_exposed_provenance(address as usize);
        // SAFETY: the caller vouches that `locate` made these the addresses of live pixels.
        unsafe { load_lanes([pixel(a), pixel(b), pixel(c), pixel(d)]) }
    }
}

/// # Safety
/// Each must point to a live pixel.
#[inline(always)]
unsafe fn load_lanes([a, b, c, d]: [*const u32; 4]) -> Baseline {
    // SAFETY: the caller vouches for the pointers.
    Baseline(unsafe {
        v128_load32_lane::<3>(v128_load32_lane::<2>(v128_load32_lane::<1>(v128_load32_zero(a), b), c), d)
    })
}

impl Floats for F32x4 {
    type Whole = Baseline;

    #[inline(always)]
    fn from_bits(bits: Baseline) -> Self {
        Self(bits.0)
    }

    #[inline(always)]
    fn to_bits(self) -> Baseline {
        Baseline(self.0)
    }

    #[inline(always)]
    fn at_least(self, low: Self) -> Self {
        Self(f32x4_pmax(low.0, self.0))
    }

    #[inline(always)]
    fn at_most(self, high: Self) -> Self {
        Self(f32x4_pmin(self.0, high.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(f32x4_sqrt(self.0))
    }

    #[inline(always)]
    fn ceil(self) -> Self {
        Self(f32x4_ceil(self.0))
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(f32x4_floor(self.0))
    }

    #[inline(always)]
    fn truncate(self) -> Baseline {
        Baseline(i32x4_trunc_sat_f32x4(self.0))
    }
}
