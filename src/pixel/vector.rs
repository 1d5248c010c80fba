//! What the SIMD kernels share.

use std::arch::wasm32::*;
use std::ptr::with_exposed_provenance;

#[inline(always)]
pub fn load(pixels: &[u32; 4]) -> v128 {
    bytemuck::cast(*pixels)
}

#[inline(always)]
pub fn store(pixels: &mut [u32; 4], value: v128) {
    *pixels = bytemuck::cast(value);
}

/// The lanes. All but the first go by way of memory, which is quicker than extracting each.
#[inline(always)]
pub fn lanes_of(vector: v128) -> [u32; 4] {
    let (first, lanes) = (u32x4_extract_lane::<0>(vector), (&raw const vector).cast::<u32>());
    // SAFETY: a vector holds four. The reads are volatile so that the optimiser leaves them as they are.
    unsafe { [first, lanes.add(1).read_volatile(), lanes.add(2).read_volatile(), lanes.add(3).read_volatile()] }
}

/// The pixels at four addresses.
///
/// # Safety
/// Each must be the address of a live `u32`.
#[inline(always)]
pub unsafe fn gather([a, b, c, d]: [u32; 4]) -> v128 {
    // SAFETY: the caller vouches for the addresses.
    unsafe {
        let pixels = v128_load32_zero(with_exposed_provenance(a as usize));
        let pixels = v128_load32_lane::<1>(pixels, with_exposed_provenance(b as usize));
        let pixels = v128_load32_lane::<2>(pixels, with_exposed_provenance(c as usize));
        v128_load32_lane::<3>(pixels, with_exposed_provenance(d as usize))
    }
}

/// The pixels that lie `offsets` bytes past `origins`.
///
/// # Safety
/// Each sum must be the address of a live `u32`.
#[inline(always)]
pub unsafe fn gather_from(origins: v128, offsets: v128) -> v128 {
    // SAFETY: the caller vouches for the addresses.
    unsafe { gather(lanes_of(u32x4_add(origins, offsets))) }
}

/// The address of a slice's first pixel, for [`gather`].
#[inline(always)]
pub fn address_of(pixels: &[u32]) -> u32 {
    pixels.as_ptr().expose_provenance() as u32
}

/// Four copies of `value`, hidden from the optimiser. V8 rebuilds a vector literal on every pass of a loop.
#[inline(always)]
pub fn constant(value: u32) -> v128 {
    u32x4_splat(std::hint::black_box(value))
}

/// `start` and the three that follow it by `step`.
#[inline(always)]
pub fn ramp(start: u32, step: u32) -> v128 {
    u32x4_add(u32x4_splat(start), u32x4_mul(u32x4_splat(step), u32x4(0, 1, 2, 3)))
}

/// Four copies of two 16-bit numbers.
#[inline(always)]
pub fn pairs(low: u32, high: u32) -> v128 {
    u32x4_splat((low & 0xffff) | (high << 16))
}
