//! Palette indices to pixels, a block at a time. A block is named by the place of its first pixel.

use super::opacity::are_opaque;
use super::{Frame, Vector, vectorized};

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
        Self {
            pixels: if are_opaque(palette) { frame.covering_mut(0..frame.height()) } else { frame.pixels_mut() },
            indices,
            palette,
        }
    }

    pub fn all(&mut self) {
        vectorized!(look_up(self.pixels, self.indices, self.palette));
    }

    /// The blocks at `starts`. With a window, all their indices lie in it.
    #[inline(never)]
    pub fn blocks(&mut self, starts: &[u32], window: Option<Window>) {
        match window {
            Some(window) => vectorized!(Self::swizzle_blocks(self, starts, window)),
            None => vectorized!(Self::fetch_blocks(self, starts)),
        }
    }

    #[inline(always)]
    fn fetch_blocks<V: Vector>(&mut self, starts: &[u32]) {
        // Taken out of `self`, or each block would read them again.
        let (indices, palette, pixels) = (self.indices, self.palette, &mut self.pixels[..self.indices.len()]);
        for start in starts.iter().map(|&start| start as usize) {
            look_up::<V>(&mut pixels[start..][..BLOCK], &indices[start..][..BLOCK], palette);
        }
    }

    #[inline(always)]
    fn swizzle_blocks<V: Vector>(&mut self, starts: &[u32], window: Window) {
        let (low, high) = (Half::<V>::new(self.palette, window.low), Half::<V>::new(self.palette, window.high));
        if !V::splat(u32::MAX).without(low.channels[3] & high.channels[3]).is_zero() {
            self.swizzle::<V, true, false>(starts, low, high);
        } else if window.low != window.high {
            self.swizzle::<V, true, true>(starts, low, high);
        } else {
            self.swizzle::<V, false, true>(starts, low, high);
        }
    }

    #[inline(always)]
    fn swizzle<V: Vector, const IS_SPLIT: bool, const IS_OPAQUE: bool>(
        &mut self,
        starts: &[u32],
        low: Half<V>,
        high: Half<V>,
    ) {
        let Some(last_start) = self.pixels.len().min(self.indices.len()).checked_sub(BLOCK) else { return };
        let (pixels, indices) = (self.pixels.as_mut_ptr(), self.indices.as_ptr());
        for &start in starts {
            let start = last_start.min(start as usize);
            // SAFETY: a whole block follows `last_start` in both slices.
            let (entries, block) = unsafe {
                (
                    V::new(indices.add(start).cast::<[u32; 4]>().read_unaligned()),
                    &mut *pixels.add(start).cast::<[[u32; 4]; 4]>(),
                )
            };
            let (own, other) = (low.pick(entries), high.pick(entries));
            // A swizzle gives 0 for an entry that its half lacks, and where the halves overlap they agree.
            let [red, green, blue, alpha] = if IS_SPLIT {
                [own[0] | other[0], own[1] | other[1], own[2] | other[2], own[3] | other[3]]
            } else {
                own
            };
            let [a, b, c, d] = shuffle(shuffle([red, green, blue, if IS_OPAQUE { low.channels[3] } else { alpha }]));
            *block = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
        }
    }
}

/// Draws `indices` into `pixels`, which is as long.
#[inline(always)]
fn look_up<V: Vector>(pixels: &mut [u32], indices: &[u8], palette: &[u32; 256]) {
    let ((blocks, rest), (index_blocks, index_rest)) = (pixels.as_chunks_mut::<BLOCK>(), indices.as_chunks::<BLOCK>());
    for (block, indices) in blocks.iter_mut().zip(index_blocks) {
        let [a, b, c, d] = bytemuck::cast_mut::<_, [[u32; 4]; 4]>(block);
        four_entries::<V>(palette, indices, 0).store(a);
        four_entries::<V>(palette, indices, 4).store(b);
        four_entries::<V>(palette, indices, 8).store(c);
        four_entries::<V>(palette, indices, 12).store(d);
    }
    for (pixel, &index) in rest.iter_mut().zip(index_rest) {
        *pixel = palette[usize::from(index)];
    }
}

#[inline(always)]
fn four_entries<V: Vector>(palette: &[u32; 256], indices: &[u8; BLOCK], at: usize) -> V {
    let entry = |place: usize| &palette[usize::from(indices[at + place])];
    V::collect([entry(0), entry(1), entry(2), entry(3)])
}

/// Sixteen neighbouring entries of a palette.
#[derive(Clone, Copy)]
struct Half<V> {
    /// The first entry's index, in every byte.
    first: V,
    /// The entries' reds, greens, blues and alphas.
    channels: [V; 4],
}

impl<V: Vector> Half<V> {
    #[inline(always)]
    fn new(palette: &[u32; 256], first: u8) -> Self {
        let entries = palette[usize::from(first)..].first_chunk::<BLOCK>().unwrap_or(&[0; BLOCK]);
        let [a, b, c, d] = bytemuck::cast(*entries);
        let channels = shuffle(shuffle(shuffle(shuffle([V::new(a), V::new(b), V::new(c), V::new(d)]))));
        Self { first: V::splat(u32::from(first) * 0x0101_0101), channels }
    }

    /// Each channel of 16 indices.
    #[inline(always)]
    fn pick(self, indices: V) -> [V; 4] {
        let (places, [red, green, blue, alpha]) = (indices.sub_bytes(self.first), self.channels);
        [red.swizzle(places), green.swizzle(places), blue.swizzle(places), alpha.swizzle(places)]
    }
}

/// Takes each of 16 pixels' bytes to a vector of their own when done four times, and back when done twice.
#[inline(always)]
fn shuffle<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    [a.zip_low(c), a.zip_high(c), b.zip_low(d), b.zip_high(d)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{assert_agree, test};
    use fastrand::Rng;

    /// Indices in a window, and a palette that is opaque from some entry on: often the first, and often none.
    fn picture(random: &mut Rng, length: usize) -> (Vec<u8>, [u32; 256], Window) {
        let (low, first_opaque) = (random.u8(..=240), [0, 256, random.usize(..256)][random.usize(..3)]);
        let high = [low, random.u8(..=240)][random.usize(..2)];
        let indices = (0..length).map(|_| [low, high][random.usize(..2)] + random.u8(..16)).collect();
        let alpha = |entry| if entry >= first_opaque { crate::pixel::OPAQUE } else { 0 };
        (indices, std::array::from_fn(|entry| random.u32(..) | alpha(entry)), Window { low, high })
    }

    fn starts(random: &mut Rng, length: usize) -> Vec<u32> {
        (0..length / BLOCK).map(|_| random.usize(..=length - BLOCK) as u32).collect()
    }

    #[test]
    fn all_agrees_with_the_plain_loop() {
        assert_agree(
            |pixels, random| {
                let (indices, palette, _) = picture(random, pixels.len());
                pixels.iter_mut().zip(indices).for_each(|(pixel, index)| *pixel = palette[usize::from(index)]);
            },
            |pixels, random| {
                let (indices, palette, _) = &picture(random, pixels.len());
                LookUp { pixels, indices, palette }.all();
            },
        );
    }

    #[test]
    fn blocks_agree_with_the_plain_loop() {
        assert_agree(
            |pixels, random| {
                let (indices, palette, _) = picture(random, pixels.len());
                for at in starts(random, pixels.len()).into_iter().flat_map(|start| (start as usize..).take(BLOCK)) {
                    pixels[at] = palette[usize::from(indices[at])];
                }
            },
            |pixels, random| {
                let ((indices, palette, window), starts) =
                    (&picture(random, pixels.len()), starts(random, pixels.len()));
                LookUp { pixels, indices, palette }.blocks(&starts, (random.u8(..4) > 0).then_some(*window));
            },
        );
    }
}
