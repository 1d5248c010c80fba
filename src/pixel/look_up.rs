//! Palette indices to pixels, a block at a time. A block is named by the place of its first pixel.

/// How many pixels a block has, and how many neighbouring entries one swizzle can choose from.
pub(crate) const BLOCK: usize = 16;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {scalar as look_up, scalar_window as look_up_window};
#[cfg(target_arch = "wasm32")]
pub(crate) use {simd as look_up, simd_window as look_up_window};

/// Draws `indices` into `pixels`, which is as long.
#[inline(always)]
pub(crate) fn scalar(pixels: &mut [u32], indices: &[u8], palette: &[u32; 256]) {
    for (pixel, &index) in pixels.iter_mut().zip(indices) {
        *pixel = palette[usize::from(index)];
    }
}

/// The same for the blocks at `starts` alone, whose indices all lie in the 16 from `first`.
#[cfg(any(test, not(target_arch = "wasm32")))]
pub(crate) fn scalar_window(pixels: &mut [u32], indices: &[u8], palette: &[u32; 256], starts: &[u32], _first: u8) {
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
pub(crate) fn simd_window(pixels: &mut [u32], indices: &[u8], palette: &[u32; 256], starts: &[u32], first: u8) {
    use std::arch::wasm32::*;

    /// Takes each of 16 pixels' bytes to a vector of their own when done four times, and back when done twice.
    #[inline(always)]
    fn shuffle([a, b, c, d]: [v128; 4]) -> [v128; 4] {
        let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let high = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        [low(a, c), high(a, c), low(b, d), high(b, d)]
    }

    let Some(&entries) = palette[usize::from(first)..].first_chunk::<BLOCK>() else { return };
    let Some(last_start) = pixels.len().min(indices.len()).checked_sub(BLOCK) else { return };
    let [red, green, blue, alpha] = (0..4).fold(bytemuck::cast(entries), |bytes, _| shuffle(bytes));
    let first = u8x16_splat(first);
    let mut draw = |start: u32, is_opaque: bool| {
        let start = last_start.min(start as usize);
        // SAFETY: a whole block follows `last_start` in both slices.
        unsafe {
            let entries = u8x16_sub(v128_load(indices.as_ptr().add(start).cast()), first);
            let pick = |channel| u8x16_swizzle(channel, entries);
            let channels = [pick(red), pick(green), pick(blue), if is_opaque { alpha } else { pick(alpha) }];
            pixels.as_mut_ptr().add(start).cast::<[v128; 4]>().write_unaligned(shuffle(shuffle(channels)));
        }
    };
    if v128_any_true(v128_not(alpha)) {
        starts.iter().for_each(|&start| draw(start, false));
    } else {
        starts.iter().for_each(|&start| draw(start, true));
    }
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_twins, test};
    use fastrand::Rng;

    fn picture(random: &mut Rng, length: usize, colors: u8) -> (Vec<u8>, [u32; 256], u8) {
        let (first, alpha) = (random.u8(..=255 - (colors - 1)), if random.bool() { crate::pixel::OPAQUE } else { 0 });
        let indices = (0..length).map(|_| first + random.u8(..colors)).collect();
        (indices, std::array::from_fn(|_| random.u32(..) | alpha), first)
    }

    #[test]
    fn window_twins_agree() {
        type Kernel = fn(&mut [u32], &[u8], &[u32; 256], &[u32], u8);
        let with = |kernel: Kernel| {
            move |span: &mut [u32], random: &mut Rng| {
                let (indices, palette, first) = picture(random, span.len(), 16);
                let starts: Vec<_> =
                    (0..span.len() / BLOCK).map(|_| random.usize(..=span.len() - BLOCK) as u32).collect();
                kernel(span, &indices, &palette, &starts, first);
            }
        };
        assert_twins(with(scalar_window), with(simd_window));
    }

    #[test]
    fn twins_agree() {
        let with = |kernel: fn(&mut [u32], &[u8], &[u32; 256])| {
            move |span: &mut [u32], random: &mut Rng| {
                let (indices, palette, _) = picture(random, span.len(), 255);
                kernel(span, &indices, &palette);
            }
        };
        assert_twins(with(scalar), with(simd));
    }
}
