//! Palette indices to pixels, a block at a time. A block is named by the place of its first pixel.

use super::Frame;
use super::opacity::are_opaque;

/// How many pixels a block has, and how many neighbouring entries one swizzle can choose from.
pub(crate) const BLOCK: usize = 16;

/// The 16 entries from `low` and the 16 from `high`. Neither is above 240. It is quickest when they are the same.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Window {
    pub low: u8,
    pub high: u8,
}

/// Redraws parts of a frame from its indices, in one palette.
pub(crate) struct LookUp<'a> {
    pixels: &'a mut [u32],
    indices: &'a [u8],
    palette: &'a [u32; 256],
}

impl<'a> LookUp<'a> {
    /// There is an index for each of the frame's pixels.
    pub fn new(frame: &'a mut Frame, indices: &'a [u8], palette: &'a [u32; 256]) -> Self {
        Self { pixels: if are_opaque(palette) { frame.covering_mut() } else { frame.pixels_mut() }, indices, palette }
    }

    pub fn all(&mut self) {
        look_up(self.pixels, self.indices, self.palette);
    }

    /// The blocks at `starts`. With a window, all their indices lie in it.
    pub fn blocks(&mut self, starts: &[u32], window: Option<Window>) {
        if let Some(window) = window {
            return look_up_window(self.pixels, self.indices, self.palette, starts, window);
        }
        for start in starts.iter().map(|&start| start as usize) {
            look_up(&mut self.pixels[start..][..BLOCK], &self.indices[start..][..BLOCK], self.palette);
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
use {scalar as look_up, scalar_window as look_up_window};
#[cfg(target_arch = "wasm32")]
use {simd as look_up, simd_window as look_up_window};

/// Draws `indices` into `pixels`, which is as long.
#[inline(always)]
pub(crate) fn scalar(pixels: &mut [u32], indices: &[u8], palette: &[u32; 256]) {
    for (pixel, &index) in pixels.iter_mut().zip(indices) {
        *pixel = palette[usize::from(index)];
    }
}

/// The same for the blocks at `starts` alone, whose indices all lie in the window.
#[cfg(any(test, not(target_arch = "wasm32")))]
pub(crate) fn scalar_window(pixels: &mut [u32], indices: &[u8], palette: &[u32; 256], starts: &[u32], _: Window) {
    for &start in starts {
        scalar(&mut pixels[start as usize..][..BLOCK], &indices[start as usize..], palette);
    }
}

#[cfg(target_arch = "wasm32")]
#[inline(always)]
pub(crate) fn simd(pixels: &mut [u32], indices: &[u8], palette: &[u32; 256]) {
    use super::vector::{address_of, gather};

    let origin = address_of(palette);
    let ((blocks, rest), (index_blocks, index_rest)) = (pixels.as_chunks_mut::<BLOCK>(), indices.as_chunks::<BLOCK>());
    for (block, indices) in blocks.iter_mut().zip(index_blocks) {
        let address = |place: usize| origin + 4 * u32::from(indices[place]);
        let four = |at: usize| {
            // SAFETY: the palette has an entry for every byte.
            unsafe { gather([address(at), address(at + 1), address(at + 2), address(at + 3)]) }
        };
        *block = bytemuck::cast([four(0), four(4), four(8), four(12)]);
    }
    scalar(rest, index_rest, palette);
}

#[cfg(target_arch = "wasm32")]
#[inline(never)]
pub(crate) fn simd_window(pixels: &mut [u32], indices: &[u8], palette: &[u32; 256], starts: &[u32], window: Window) {
    use std::arch::wasm32::*;

    /// Takes each of 16 pixels' bytes to a vector of their own when done four times, and back when done twice.
    #[inline(always)]
    fn shuffle([a, b, c, d]: [v128; 4]) -> [v128; 4] {
        let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let high = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        [low(a, c), high(a, c), low(b, d), high(b, d)]
    }

    #[inline(never)]
    fn channels_from(palette: &[u32; 256], first: u8) -> [v128; 4] {
        let entries = palette[usize::from(first)..].first_chunk::<BLOCK>().unwrap_or(&[0; BLOCK]);
        (0..4).fold(bytemuck::cast(*entries), |bytes, _| shuffle(bytes))
    }

    let Some(last_start) = pixels.len().min(indices.len()).checked_sub(BLOCK) else { return };
    let (low, high) = (channels_from(palette, window.low), channels_from(palette, window.high));
    let (low_first, high_first) = (u8x16_splat(window.low), u8x16_splat(window.high));
    // Inlining folds the flags away, and a closure takes an attribute only as an argument.
    let mut draw = std::convert::identity(
        #[inline(always)]
        |start: u32, is_split: bool, is_opaque: bool| {
            let start = last_start.min(start as usize);
            // SAFETY: a whole block follows `last_start` in both slices.
            unsafe {
                let entries = v128_load(indices.as_ptr().add(start).cast());
                let (in_low, in_high) = (u8x16_sub(entries, low_first), u8x16_sub(entries, high_first));
                // A swizzle gives 0 for an entry that its half lacks, and where the halves overlap they agree.
                let pick = std::convert::identity(
                    #[inline(always)]
                    |channel: usize| {
                        let bytes = u8x16_swizzle(low[channel], in_low);
                        if is_split { v128_or(bytes, u8x16_swizzle(high[channel], in_high)) } else { bytes }
                    },
                );
                let channels = [pick(0), pick(1), pick(2), if is_opaque { low[3] } else { pick(3) }];
                pixels.as_mut_ptr().add(start).cast::<[v128; 4]>().write_unaligned(shuffle(shuffle(channels)));
            }
        },
    );
    if v128_any_true(v128_not(v128_and(low[3], high[3]))) {
        starts.iter().for_each(|&start| draw(start, true, false));
    } else if window.low != window.high {
        starts.iter().for_each(|&start| draw(start, true, true));
    } else {
        starts.iter().for_each(|&start| draw(start, false, true));
    }
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_twins, test};
    use fastrand::Rng;

    /// Opaque from some entry on: often the first, and often none.
    fn palette(random: &mut Rng) -> [u32; 256] {
        let first_opaque = [0, 256, random.usize(..256)][random.usize(..3)];
        std::array::from_fn(|entry| random.u32(..) | if entry >= first_opaque { crate::pixel::OPAQUE } else { 0 })
    }

    #[test]
    fn window_twins_agree() {
        type Kernel = fn(&mut [u32], &[u8], &[u32; 256], &[u32], Window);
        let with = |kernel: Kernel| {
            move |span: &mut [u32], random: &mut Rng| {
                let low = random.u8(..=240);
                let high = [low, random.u8(..=240)][random.usize(..2)];
                let indices: Vec<_> = span.iter().map(|_| [low, high][random.usize(..2)] + random.u8(..16)).collect();
                let starts: Vec<_> =
                    (0..span.len() / BLOCK).map(|_| random.usize(..=span.len() - BLOCK) as u32).collect();
                kernel(span, &indices, &palette(random), &starts, Window { low, high });
            }
        };
        assert_twins(with(scalar_window), with(simd_window));
    }

    #[test]
    fn twins_agree() {
        let with = |kernel: fn(&mut [u32], &[u8], &[u32; 256])| {
            move |span: &mut [u32], random: &mut Rng| {
                let indices: Vec<_> = span.iter().map(|_| random.u8(..)).collect();
                kernel(span, &indices, &palette(random));
            }
        };
        assert_twins(with(scalar), with(simd));
    }
}
