//! Safe loads and stores of four pixels.

use std::arch::wasm32::*;

#[inline(always)]
pub fn load(pixels: &[u32; 4]) -> v128 {
    bytemuck::cast(*pixels)
}

#[inline(always)]
pub fn store(pixels: &mut [u32; 4], value: v128) {
    *pixels = bytemuck::cast(value);
}

/// The pixels at four addresses.
///
/// # Safety
/// Each lane must be the address of a live `u32`.
#[inline(always)]
pub unsafe fn gather(addresses: v128) -> v128 {
    let at = |address: u32| std::ptr::with_exposed_provenance::<u32>(address as usize);
    // SAFETY: the caller vouches for the addresses.
    unsafe {
        let pixels = v128_load32_zero(at(u32x4_extract_lane::<0>(addresses)));
        let pixels = v128_load32_lane::<1>(pixels, at(u32x4_extract_lane::<1>(addresses)));
        let pixels = v128_load32_lane::<2>(pixels, at(u32x4_extract_lane::<2>(addresses)));
        v128_load32_lane::<3>(pixels, at(u32x4_extract_lane::<3>(addresses)))
    }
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
