//! The back end for all other processors, over `fearless_simd`. On x86 the instructions are chosen at run time.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, mask32x4, u32x4};

use super::{Floats, Vector};

/// Calls a kernel with the best vector that the processor has.
macro_rules! vectorized {
    ($($kernel:ident)::+($($argument:expr),*)) => {{
        use $crate::pixel::vector::native::*;
        match Upgrade::best() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Upgrade::Avx2(proof)) => fearless_simd::Simd::vectorize(
                proof,
                #[inline(always)]
                || $($kernel)::+::<U32x4<fearless_simd::x86::Avx2>>($($argument),*),
            ),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Upgrade::Sse4(proof)) => fearless_simd::Simd::vectorize(
                proof,
                #[inline(always)]
                || $($kernel)::+::<U32x4<fearless_simd::x86::Sse4_2>>($($argument),*),
            ),
            None => $($kernel)::+::<Baseline>($($argument),*),
        }
    }};
}
pub(crate) use vectorized;

/// Instructions that this processor has, and that the target does not promise.
#[derive(Clone, Copy)]
pub(crate) enum Upgrade {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Sse4(fearless_simd::x86::Sse4_2),
}

impl Upgrade {
    #[inline(always)]
    pub fn best() -> Option<Self> {
        #[cfg(test)]
        if let Some(forced) = FORCED.get() {
            return forced;
        }
        Self::available().next()
    }

    /// The best first.
    #[inline(always)]
    fn available() -> impl Iterator<Item = Self> {
        cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => {
                let level = fearless_simd::Level::new();
                level.as_avx2().map(Self::Avx2).into_iter().chain(level.as_sse4_2().map(Self::Sse4))
            }
            _ => std::iter::empty(),
        }
    }
}

#[cfg(test)]
thread_local!(static FORCED: std::cell::Cell<Option<Option<Upgrade>>> = const { std::cell::Cell::new(None) });

/// Runs `check` once for each vector that `vectorized!` could choose on this processor.
#[cfg(test)]
pub(crate) fn on_every_back_end(mut check: impl FnMut()) {
    for upgrade in Upgrade::available().map(Some).chain([None]) {
        FORCED.set(Some(upgrade));
        check();
    }
}

/// A set of instructions. Only `vectorized!` names one that the target does not promise, and only once it has proof.
pub(crate) trait Instructions: Simd {
    fn proof() -> Self;
}

macro_rules! instructions {
    ($($type:ty),+) => {$(
        impl Instructions for $type {
            #[inline(always)]
            fn proof() -> Self {
                // SAFETY: code for these instructions runs only where the processor has them, as said above.
                unsafe { Self::assume_supported() }
            }
        }
    )+};
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
instructions!(fearless_simd::x86::Avx2, fearless_simd::x86::Sse4_2);

cfg_select! {
    all(target_feature = "sse2", target_feature = "fxsr") => {
        type Promised = fearless_simd::x86::Sse2;
        instructions!(Promised);
    }
    all(target_arch = "aarch64", target_feature = "neon") => {
        type Promised = fearless_simd::aarch64::Neon;
        instructions!(Promised);
    }
    _ => {
        type Promised = fearless_simd::Fallback;
        impl Instructions for Promised {
            fn proof() -> Self {
                Self::new()
            }
        }
    }
}

/// The vector that needs no `vectorized!`. It suits loads, stores and bitwise work.
pub(crate) type Baseline = U32x4<Promised>;

#[derive(Clone, Copy)]
pub(crate) struct U32x4<S: Simd>(u32x4<S>);

#[derive(Clone, Copy)]
pub(crate) struct F32x4<S: Simd>(f32x4<S>);

macro_rules! operators {
    ($($type:ident $trait:ident $(<$bits:ty>)? $method:ident |$other:ident| $operand:expr;)+) => {$(
        impl<S: Simd> $trait$(<$bits>)? for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: operators!(@operand $($bits)?)) -> Self {
                Self(self.0.$method($operand))
            }
        }
    )+};
    (@operand) => { Self };
    (@operand $bits:ty) => { $bits };
}

operators! {
    U32x4 Add add |other| other.0;
    U32x4 Sub sub |other| other.0;
    U32x4 Mul mul |other| other.0;
    U32x4 BitAnd bitand |other| other.0;
    U32x4 BitOr bitor |other| other.0;
    U32x4 BitXor bitxor |other| other.0;
    U32x4 Shl<u32> shl |bits| bits;
    U32x4 Shr<u32> shr |bits| bits;
    F32x4 Add add |other| other.0;
    F32x4 Sub sub |other| other.0;
    F32x4 Mul mul |other| other.0;
    F32x4 Div div |other| other.0;
}

/// Methods of two vectors that are one operation each, on whatever lanes that takes.
macro_rules! operations {
    ($($method:ident $operation:ident;)+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(self.0.simd.$operation(self.0.bitcast(), other.0.bitcast()).bitcast())
        }
    )+};
}

impl<S: Instructions> U32x4<S> {
    #[inline(always)]
    fn from_mask(mask: mask32x4<S>) -> Self {
        Self::new(bytemuck::cast(<[i32; 4]>::from(mask)))
    }
}

impl<S: Instructions> Vector for U32x4<S> {
    type Floats = F32x4<S>;
    type Bases = [*const u32; 4];

    operations! {
        min min_u32x4;
        max max_u32x4;
        max_signed max_i32x4;
        add_pairs add_u16x8;
        sub_pairs sub_u16x8;
        mul_pairs mul_u16x8;
        min_pairs min_i16x8;
        max_pairs max_i16x8;
        dot pairwise_dot_product_i16x8;
        add_bytes saturating_add_u8x16;
        narrow saturating_narrow_u16x8;
        sub_bytes sub_u8x16;
        max_bytes max_u8x16;
        swizzle swizzle_dyn_precise_u8x16;
        zip_low zip_low_u8x16;
        zip_high zip_high_u8x16;
    }

    #[inline(always)]
    fn new(lanes: [u32; 4]) -> Self {
        Self(lanes.simd_into(S::proof()))
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(S::proof().splat_u32x4(value))
    }

    #[inline(always)]
    fn to_array(self) -> [u32; 4] {
        self.0.into()
    }

    #[inline(always)]
    fn split(self) -> [u32; 4] {
        self.to_array()
    }

    #[inline(always)]
    fn pick<const A: usize, const B: usize, const C: usize, const D: usize>(self) -> Self {
        let bytes_of = |lane: usize| 0x0302_0100 + 0x0404_0404 * lane as u32;
        self.swizzle(Self::new([bytes_of(A), bytes_of(B), bytes_of(C), bytes_of(D)]))
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [Self(self.0.unzip_low(other.0)), Self(self.0.unzip_high(other.0))]
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self::from_mask(self.0.simd_eq(other.0))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        Self::from_mask(self.0.simd.simd_gt_i32x4(self.0.bitcast(), other.0.bitcast()))
    }

    #[inline(always)]
    fn top_bit(self) -> Self {
        Self(self.0.simd.shr_i32x4(self.0.bitcast(), 31).bitcast())
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        (yes & self) | no.without(self)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn has_top_bit(self) -> bool {
        self.0.simd.simd_lt_i32x4(self.0.bitcast(), self.0.simd.splat_i32x4(0)).any_true()
    }

    #[inline(always)]
    fn shr_pairs(self, bits: u32) -> Self {
        Self(self.0.simd.shr_u16x8(self.0.bitcast(), bits).bitcast())
    }

    #[inline(always)]
    fn high_halves(self, other: Self) -> Self {
        (self >> 16) | (other & Self::splat(0xffff_0000))
    }

    #[inline(always)]
    fn collect([a, b, c, d]: [&u32; 4]) -> Self {
        Self::new([*a, *b, *c, *d])
    }

    #[inline(always)]
    fn base(pixel: *const u32) -> Self::Bases {
        [pixel; 4]
    }

    #[inline(always)]
    fn bases(pixels: &[*const u32; 4], offsets: Self) -> Self::Bases {
        let offsets = offsets.split();
        std::array::from_fn(|lane| pixels[lane].wrapping_byte_add(offsets[lane] as usize))
    }

    #[inline(always)]
    fn locate(self, _: Self::Bases) -> Self {
        self
    }

    #[inline(always)]
    unsafe fn fetch(offsets: [u32; 4], bases: Self::Bases) -> Self {
        // SAFETY: the caller vouches that each offset leads to a pixel of its base's slice.
        let pixel = |lane: usize| unsafe { *bases[lane].byte_add(offsets[lane] as usize) };
        Self::new([pixel(0), pixel(1), pixel(2), pixel(3)])
    }
}

impl<S: Instructions> Floats for F32x4<S> {
    type Whole = U32x4<S>;

    #[inline(always)]
    fn from_bits(bits: U32x4<S>) -> Self {
        Self(bits.0.bitcast())
    }

    #[inline(always)]
    fn to_bits(self) -> U32x4<S> {
        U32x4(self.0.bitcast())
    }

    /// By comparisons, because processors' own minimum and maximum disagree about NaN.
    #[inline(always)]
    fn at_least(self, low: Self) -> Self {
        Self(low.0.simd_lt(self.0).select(self.0, low.0))
    }

    #[inline(always)]
    fn at_most(self, high: Self) -> Self {
        Self(high.0.simd_lt(self.0).select(high.0, self.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn ceil(self) -> Self {
        Self(self.0.ceil())
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    fn truncate(self) -> U32x4<S> {
        U32x4(self.0.simd.cvt_i32_f32x4(self.0).bitcast())
    }
}
