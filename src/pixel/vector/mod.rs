//! The vector layer: 128 bits that every kernel is written over, and a back end for each kind of processor.
//!
//! A kernel is an `#[inline(always)]` function that is generic over a [`Vector`], and [`vectorized!`] calls it with the
//! best one. All that it calls with a vector must be inlined too, or it is compiled without that processor's features.
//! Every operation gives the same bits on every back end.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Shl, Shr, Sub};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod native;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) use native::on_every_back_end;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::{Baseline, vectorized};
#[cfg(all(test, target_arch = "wasm32"))]
pub(crate) use wasm::on_every_back_end;
#[cfg(target_arch = "wasm32")]
pub(crate) use wasm::{Baseline, vectorized};

/// Four `u32` lanes, which wrap. A *mask* is all ones or all zeros in each lane, and a *pair* is a lane's two halves.
pub(crate) trait Vector:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Floats: Floats<Whole = Self>;
    /// For each lane, the pixel that its offsets count from.
    type Bases: Copy;

    fn new(lanes: [u32; 4]) -> Self;
    fn splat(value: u32) -> Self;
    fn to_array(self) -> [u32; 4];
    /// The same as `to_array`, and quicker where each lane is then used by itself.
    fn split(self) -> [u32; 4];
    /// The lanes at four places.
    fn pick<const A: usize, const B: usize, const C: usize, const D: usize>(self) -> Self;
    /// The even lanes of both, and then the odd ones.
    fn unzip(self, other: Self) -> [Self; 2];

    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn max_signed(self, other: Self) -> Self;
    /// Clears the bits that `other` has.
    fn without(self, other: Self) -> Self;

    /// A mask of the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// A mask of the lanes that are greater, as signed numbers.
    fn exceeds(self, other: Self) -> Self;
    /// A mask of the lanes whose top bit is set.
    fn top_bit(self) -> Self;
    /// `yes` where this mask is set, and `no` elsewhere.
    fn choose(self, yes: Self, no: Self) -> Self;
    fn is_zero(self) -> bool;
    fn has_top_bit(self) -> bool;

    fn add_pairs(self, other: Self) -> Self;
    fn sub_pairs(self, other: Self) -> Self;
    fn mul_pairs(self, other: Self) -> Self;
    fn shr_pairs(self, bits: u32) -> Self;
    /// Pairs are signed in this and the next two.
    fn min_pairs(self, other: Self) -> Self;
    fn max_pairs(self, other: Self) -> Self;
    /// In each lane, the product of the low halves plus that of the high halves.
    fn dot(self, other: Self) -> Self;
    /// Pairs of this vector's high half, as the low one, and `other`'s high half.
    fn high_halves(self, other: Self) -> Self;

    /// Each sum is at most 255.
    fn add_bytes(self, other: Self) -> Self;
    fn sub_bytes(self, other: Self) -> Self;
    fn max_bytes(self, other: Self) -> Self;
    /// The bytes that `places` names, and 0 for a place past 15.
    fn swizzle(self, places: Self) -> Self;
    /// The first eight bytes of both, by turns.
    fn zip_low(self, other: Self) -> Self;
    /// The last eight bytes of both, by turns.
    fn zip_high(self, other: Self) -> Self;

    /// The halves of both, which lie below 2¹⁵, as bytes. Each is at most 255.
    fn narrow(self, other: Self) -> Self;

    /// Four pixels from anywhere.
    fn collect(pixels: [&u32; 4]) -> Self;
    /// One base for all four lanes.
    fn base(pixel: *const u32) -> Self::Bases;
    /// For each lane, what lies this many bytes past its pixel.
    fn bases(pixels: &[*const u32; 4], offsets: Self) -> Self::Bases;
    /// The first half of [`gather`](Self::gather): turns offsets in bytes into what `fetch` takes.
    fn locate(self, bases: Self::Bases) -> Self;
    /// The second half.
    ///
    /// # Safety
    /// `located` must come from `locate` with the same bases, and offsets that `gather` could take.
    unsafe fn fetch(located: [u32; 4], bases: Self::Bases) -> Self;

    /// The pixels that lie this many bytes past the bases.
    ///
    /// # Safety
    /// Each must be a pixel of the live slice that its base points into.
    #[inline(always)]
    unsafe fn gather(self, bases: Self::Bases) -> Self {
        // SAFETY: the caller vouches for the offsets.
        unsafe { Self::fetch(self.locate(bases).split(), bases) }
    }

    #[inline(always)]
    fn load(lanes: &[u32; 4]) -> Self {
        Self::new(*lanes)
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u32; 4]) {
        *lanes = self.to_array();
    }

    /// Four copies of a literal that a loop uses.
    #[inline(always)]
    fn constant(value: u32) -> Self {
        Self::splat(value)
    }

    /// Four copies of two 16-bit numbers.
    #[inline(always)]
    fn pairs(low: u32, high: u32) -> Self {
        Self::splat((low & 0xffff) | (high << 16))
    }

    /// A mask of the first `count` lanes, for a loop.
    #[inline(always)]
    fn first_lanes(count: usize) -> Self {
        Self::constant(count as u32).exceeds(Self::new([0, 1, 2, 3]))
    }

    /// `start` and the three that follow it by `step`.
    #[inline(always)]
    fn ramp(start: u32, step: u32) -> Self {
        Self::splat(start) + Self::splat(step) * Self::new([0, 1, 2, 3])
    }

    /// Four floats, all the same.
    #[inline(always)]
    fn floats(value: f64) -> Self::Floats {
        Self::Floats::splat(value as f32)
    }

    /// The same for a literal that a loop uses.
    #[inline(always)]
    fn constant_floats(value: f32) -> Self::Floats {
        Self::Floats::from_bits(Self::constant(value.to_bits()))
    }
}

/// Four `f32` lanes.
pub(crate) trait Floats:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Whole: Vector<Floats = Self>;

    fn from_bits(bits: Self::Whole) -> Self;
    fn to_bits(self) -> Self::Whole;
    /// NaN gives `low`.
    fn at_least(self, low: Self) -> Self;
    fn at_most(self, high: Self) -> Self;
    fn sqrt(self) -> Self;
    fn ceil(self) -> Self;
    fn floor(self) -> Self;
    /// The whole part of lanes that lie from 0 to 2³¹.
    fn truncate(self) -> Self::Whole;

    /// Each lane, kept from `low` to `high`. NaN gives `low`.
    #[inline(always)]
    fn within(self, low: Self, high: Self) -> Self {
        self.at_least(low).at_most(high)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self::from_bits(self.to_bits() << 1 >> 1)
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::from_bits(Self::Whole::splat(value.to_bits()))
    }

    #[inline(always)]
    fn new(lanes: [f32; 4]) -> Self {
        Self::from_bits(Self::Whole::new(bytemuck::cast(lanes)))
    }

    #[inline(always)]
    fn to_array(self) -> [f32; 4] {
        bytemuck::cast(self.to_bits().to_array())
    }
}

/// Turns whole numbers from 0 to 2²³ from floats into integers and back, in fewer steps than `truncate` takes in wasm.
#[derive(Clone, Copy)]
pub(crate) struct WholeNumbers<V: Vector>(V::Floats);

impl<V: Vector> WholeNumbers<V> {
    #[inline(always)]
    pub fn new() -> Self {
        // At this magnitude the last bit of an f32 is worth exactly 1.
        Self(V::constant_floats(8_388_608.0))
    }

    #[inline(always)]
    pub fn integers(self, floats: V::Floats) -> V {
        (floats + self.0).to_bits() ^ self.0.to_bits()
    }

    #[inline(always)]
    pub fn floats(self, integers: V) -> V::Floats {
        V::Floats::from_bits(integers | self.0.to_bits()) - self.0
    }
}
