//! Palette indices to pixels.

/// How many neighbouring entries one swizzle can choose from, and how many pixels it draws.
pub(crate) const WINDOW: usize = 16;

/// A palette with each channel apart, as a swizzle wants it.
pub(crate) struct Planes([[u8; 256]; 4]);

impl Planes {
    pub fn new() -> Self {
        Self([[0; 256]; 4])
    }

    /// Takes over the 16 entries from `16 * group`.
    #[inline]
    pub fn update(&mut self, group: usize, entries: &[u32; WINDOW]) {
        for (channel, plane) in self.0.iter_mut().enumerate() {
            plane.as_chunks_mut().0[group] = entries.map(|pixel| (pixel >> (8 * channel)) as u8);
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {scalar as look_up, scalar_window as look_up_window};
#[cfg(target_arch = "wasm32")]
pub(crate) use {simd as look_up, simd_window as look_up_window};

/// Draws `indices` into `span`, which is as long.
pub(crate) fn scalar(span: &mut [u32], indices: &[u8], palette: &[u32; 256]) {
    for (pixel, &index) in span.iter_mut().zip(indices) {
        *pixel = palette[usize::from(index)];
    }
}

/// The same for whole blocks whose indices all lie in the 16 from `first`, which is at most 240.
#[cfg(any(test, not(target_arch = "wasm32")))]
pub(crate) fn scalar_window(span: &mut [[u32; WINDOW]], indices: &[[u8; WINDOW]], planes: &Planes, _first: u8) {
    for (pixel, &index) in span.as_flattened_mut().iter_mut().zip(indices.as_flattened()) {
        *pixel = u32::from_le_bytes([0, 1, 2, 3].map(|channel| planes.0[channel][usize::from(index)]));
    }
}

#[cfg(target_arch = "wasm32")]
#[inline]
pub(crate) fn simd(span: &mut [u32], indices: &[u8], palette: &[u32; 256]) {
    use std::arch::wasm32::*;

    let ((blocks, rest), (index_blocks, index_rest)) = (span.as_chunks_mut::<WINDOW>(), indices.as_chunks::<WINDOW>());
    for (block, indices) in blocks.iter_mut().zip(index_blocks) {
        for (four, indices) in block.as_chunks_mut().0.iter_mut().zip(indices.as_chunks::<4>().0) {
            let [a, b, c, d] = indices.map(|index| palette[usize::from(index)]);
            super::vector::store(four, u32x4(a, b, c, d));
        }
    }
    scalar(rest, index_rest, palette);
}

#[cfg(target_arch = "wasm32")]
#[inline]
pub(crate) fn simd_window(span: &mut [[u32; WINDOW]], indices: &[[u8; WINDOW]], planes: &Planes, first: u8) {
    use std::arch::wasm32::*;

    let start = usize::from(first).min(256 - WINDOW);
    let table = |channel: usize| bytemuck::pod_read_unaligned::<v128>(&planes.0[channel][start..start + WINDOW]);
    let (tables, first) = ([table(0), table(1), table(2), table(3)], u8x16_splat(first));
    for (block, indices) in span.iter_mut().zip(indices) {
        let entries = u8x16_sub(bytemuck::cast(*indices), first);
        let [red, green, blue, alpha] = tables.map(|table| u8x16_swizzle(table, entries));
        let low_bytes = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let high_bytes = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        let low_pairs = u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>;
        let high_pairs = u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>;
        let (a, b) = (low_bytes(red, green), low_bytes(blue, alpha));
        let (c, d) = (high_bytes(red, green), high_bytes(blue, alpha));
        *block = bytemuck::cast([low_pairs(a, b), high_pairs(a, b), low_pairs(c, d), high_pairs(c, d)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_twins, test};
    use fastrand::Rng;

    fn picture(random: &mut Rng, length: usize, colors: u8) -> (Vec<u8>, [u32; 256], u8) {
        let first = random.u8(..=255 - (colors - 1));
        let indices = (0..length).map(|_| first + random.u8(..colors)).collect();
        (indices, std::array::from_fn(|_| random.u32(..)), first)
    }

    #[test]
    fn window_twins_agree_with_a_plain_look_up() {
        for kernel in [scalar_window, look_up_window] {
            let plain = |span: &mut [u32], random: &mut Rng| {
                let (indices, palette, _) = picture(random, span.len() / WINDOW * WINDOW, 16);
                scalar(span, &indices, &palette);
            };
            assert_twins(plain, |span, random| {
                let (indices, palette, first) = picture(random, span.len() / WINDOW * WINDOW, 16);
                let mut planes = Planes::new();
                palette.as_chunks().0.iter().enumerate().for_each(|(group, entries)| planes.update(group, entries));
                kernel(span.as_chunks_mut().0, indices.as_chunks().0, &planes, first);
            });
        }
    }

    #[cfg(target_arch = "wasm32")]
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
