//! A picture shrunk by exact means: each row of the result is summed down the columns, and then along the sums.

use super::{OPAQUE, Texels, Vector, WholeNumbers, round_bits, vectorized};
use crate::data::{Result, memory};

/// So many whole rows of bytes can be summed in 16 bits.
const MOST_ROWS: usize = 257;
/// Below this area, a total of bytes fits in 31 bits.
const LARGE_AREA: u32 = 1 << 23;

/// The rows or the columns under one pixel of the result. Their weights add up to the picture's side.
#[derive(Clone, Copy, Default)]
struct Share {
    first: usize,
    first_weight: u32,
    /// How many whole ones follow the first. Each weighs as much as the result's side is long.
    whole: usize,
    /// That of the one after those. If it is 0, there need not be one.
    last_weight: u32,
}

impl Share {
    /// For pixel `at` of `to`, over `from`. Along an axis that grows, it is the nearest.
    #[inline(never)]
    fn new(at: u32, from: u32, to: u32) -> Self {
        if from <= to {
            return Self { first: ((2 * at + 1) * from / (2 * to)) as usize, first_weight: from, ..Self::default() };
        }
        // In these units a pixel of the result is `from` long, and one of the picture is `to` long.
        let (first, first_weight) = ((at * from / to) as usize, to - at * from % to);
        Self {
            first,
            first_weight,
            whole: ((from - first_weight) / to) as usize,
            last_weight: (from - first_weight) % to,
        }
    }
}

/// Working memory for pictures of one width.
pub(crate) struct Shrinker {
    /// Each column's four channels, and one more for a last column of no weight.
    sums: Vec<[u32; 4]>,
    /// Those of the result's columns that are being drawn.
    columns: Vec<Share>,
}

impl Shrinker {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self {
            sums: memory::filled(width + 1, [0; 4])?,
            columns: memory::filled(width.max(256), Share::default())?,
        })
    }

    /// Colours count by their alpha, so that what is transparent lends no colour.
    #[inline(never)]
    pub fn shrink(&mut self, picture: &Texels, result: &mut [u32], width: usize) {
        let (from, to) =
            ((picture.width() as u32, picture.height() as u32), (width as u32, (result.len() / width) as u32));
        let area = from.0 * from.1;
        // Only a result that is wider than the picture may take more than one turn.
        let most = self.columns.len();
        for left in (0..width).step_by(most) {
            let columns = &mut self.columns[..most.min(width - left)];
            for (share, x) in columns.iter_mut().zip(left as u32..) {
                *share = Share::new(x, from.0, to.0);
            }
            for (row, y) in result.chunks_mut(width).zip(0..) {
                let (rows, row, sums) = (Share::new(y, from.1, to.1), &mut row[left..], &mut *self.sums);
                if area < LARGE_AREA && rows.whole <= MOST_ROWS && sum_opaque(sums, picture, &rows, to.1) {
                    write_opaque(row, sums, columns, to.0, area);
                } else {
                    sum_any(sums, picture, &rows, to.1);
                    write_any(row, sums, columns, to.0, area);
                }
            }
        }
    }
}

/// Sums each channel times its row's weight. It gives up at a pixel that is not opaque, and tells whether it finished.
#[inline(never)]
fn sum_opaque(sums: &mut [[u32; 4]], picture: &Texels, rows: &Share, whole_weight: u32) -> bool {
    #[inline(always)]
    fn kernel<V: Vector>(sums: &mut [[u32; 4]], picture: &Texels, rows: &Share, whole_weight: u32) -> bool {
        let Some(last_four) = picture.width().checked_sub(4) else { return false };
        let band = picture.part(0, rows.first, picture.width(), 1 + rows.whole + usize::from(rows.last_weight > 0));
        let ((pixels, pitch), zero, opaque) = (band.raw(), V::constant(0), V::constant(OPAQUE));
        let (whole_end, last_start) = ((1 + rows.whole) * pitch, (band.height() - 1) * pitch);
        let (edge_weights, whole_weight) = (V::pairs(rows.first_weight, rows.last_weight), V::splat(whole_weight));
        // The bytes that widen a vector's first four halves, and its last four.
        let widen_first = zero | V::new([0xffff_0100, 0xffff_0302, 0xffff_0504, 0xffff_0706]);
        let widen_last = widen_first + V::constant(0x0808);
        for four in 0..band.width().div_ceil(4) {
            // The last four may overlap the one before.
            let x = (4 * four).min(last_four);
            // SAFETY: each `start` is that of a row of the band, which has four pixels from `x` on.
            let at = |start: usize| unsafe { &*pixels.as_ptr().add(start + x).cast() };
            let (first, last) = (V::load(at(0)), V::load(at(last_start)));
            let (mut left, mut right, mut common, mut start) = (zero, zero, first & last, pitch);
            while start < whole_end {
                let four = V::load(at(start));
                (left, right) = (left.add_pairs(four.zip_low(zero)), right.add_pairs(four.zip_high(zero)));
                (common, start) = (common & four, start + pitch);
            }
            let (true, Some([a, b, c, d])) = (opaque.without(common).is_zero(), sums[x..].first_chunk_mut()) else {
                return false;
            };
            let (left_edges, right_edges) = (first.zip_low(last), first.zip_high(last));
            (left_edges.zip_low(zero).dot(edge_weights) + left.swizzle(widen_first) * whole_weight).store(a);
            (left_edges.zip_high(zero).dot(edge_weights) + left.swizzle(widen_last) * whole_weight).store(b);
            (right_edges.zip_low(zero).dot(edge_weights) + right.swizzle(widen_first) * whole_weight).store(c);
            (right_edges.zip_high(zero).dot(edge_weights) + right.swizzle(widen_last) * whole_weight).store(d);
        }
        true
    }
    vectorized!(kernel(sums, picture, rows, whole_weight))
}

#[inline(never)]
fn write_opaque(row: &mut [u32], sums: &[[u32; 4]], columns: &[Share], whole_weight: u32, area: u32) {
    #[inline(always)]
    fn kernel<V: Vector>(row: &mut [u32], sums: &[[u32; 4]], columns: &[Share], whole_weight: u32, area: u32) {
        // A total loses this many bits on its way to a float.
        let (numbers, lost) = (WholeNumbers::<V>::new(), area.ilog2().saturating_sub(14));
        let (per_area, half) = (V::floats(f64::from(1 << lost) / f64::from(area)), V::splat(area / 2));
        for (pixel, share) in row.iter_mut().zip(columns) {
            let total = total_of::<V>(sums, share, whole_weight, 0, u32::MAX) + half;
            // It is the quotient or one more.
            let guess = numbers.integers(numbers.floats(total >> lost) * per_area);
            let mean = guess + (guess * V::splat(area)).exceeds(total);
            let pairs = mean.narrow(mean);
            *pixel = pairs.narrow(pairs).to_array()[0];
        }
    }
    vectorized!(kernel(row, sums, columns, whole_weight, area));
}

/// Sums red, green, blue and 1, each times alpha and its row's weight.
#[inline(never)]
fn sum_any(sums: &mut [[u32; 4]], picture: &Texels, rows: &Share, whole_weight: u32) {
    #[inline(always)]
    fn add_row<V: Vector>(sums: &mut [[u32; 4]], row: &[u32], weight: u32) {
        let zero = V::constant(0);
        for (sums, &pixel) in sums.iter_mut().zip(row) {
            let channels = V::splat(pixel & !OPAQUE | 1 << 24).zip_low(zero).zip_low(zero);
            (V::load(sums) + channels * V::splat(weight * (pixel >> 24))).store(sums);
        }
    }
    sums.as_flattened_mut().fill(0);
    for down in 0..1 + rows.whole + usize::from(rows.last_weight > 0) {
        let edge_weight = if down == 0 { rows.first_weight } else { rows.last_weight };
        let weight = if (1..=rows.whole).contains(&down) { whole_weight } else { edge_weight };
        vectorized!(add_row(sums, picture.row(rows.first + down), weight));
    }
}

#[inline(never)]
fn write_any(row: &mut [u32], sums: &[[u32; 4]], columns: &[Share], whole_weight: u32, area: u32) {
    #[inline(always)]
    fn kernel<V: Vector>(row: &mut [u32], sums: &[[u32; 4]], columns: &[Share], whole_weight: u32, area: u32) {
        let per_area = 1.0 / f64::from(area);
        for (pixel, share) in row.iter_mut().zip(columns) {
            // A total takes up to 42 bits, so the halves of the sums are added apart.
            let low = total_of::<V>(sums, share, whole_weight, 0, 0xffff).to_array();
            let high = total_of::<V>(sums, share, whole_weight, 16, 0xffff).to_array();
            let total = |channel: usize| f64::from(high[channel]) * 65536.0 + f64::from(low[channel]);
            // The quarter sends a half upward, and outweighs what multiplying by an inverse loses.
            let mean = |channel: usize, per: f64| round_bits((total(channel) + 0.25) * per) << (8 * channel);
            let per_alpha = 1.0 / if total(3) > 1.0 { total(3) } else { 1.0 };
            *pixel = mean(0, per_alpha) | mean(1, per_alpha) | mean(2, per_alpha) | mean(3, per_area);
        }
    }
    vectorized!(kernel(row, sums, columns, whole_weight, area));
}

/// The weighed total of some columns' sums, each shifted down and masked.
#[inline(always)]
fn total_of<V: Vector>(sums: &[[u32; 4]], share: &Share, whole_weight: u32, shift: u32, mask: u32) -> V {
    let (mut total, mask) = (V::splat(0), V::splat(mask));
    let [first, whole @ .., last] = &sums[share.first..][..share.whole + 2] else { return total };
    for sums in whole {
        total = total + ((V::load(sums) >> shift) & mask);
    }
    total * V::splat(whole_weight)
        + ((V::load(first) >> shift) & mask) * V::splat(share.first_weight)
        + ((V::load(last) >> shift) & mask) * V::splat(share.last_weight)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixel::testing::{on_every_back_end, pixels, test};

    /// How much of pixel `at` of `from` lies under pixel `under` of `to`.
    fn weight(at: usize, from: usize, under: usize, to: usize) -> u64 {
        if from <= to {
            return if at == (2 * under + 1) * from / (2 * to) { from as u64 } else { 0 };
        }
        ((under + 1) * from).min((at + 1) * to).saturating_sub((under * from).max(at * to)) as u64
    }

    fn assert_shrinks(picture: &[u32], width: usize, (across, down): (usize, usize)) {
        let (height, mut result) = (picture.len() / width, vec![0; across * down]);
        Shrinker::new(width).unwrap().shrink(&Texels::new(picture, width, height), &mut result, across);
        for (place, pixel) in result.into_iter().enumerate() {
            let mut totals = [0; 4];
            for (row, y) in picture.chunks(width).zip(0..) {
                let row_weight = weight(y, height, place / across, down);
                for (pixel, x) in row.iter().zip(0..).take_while(|_| row_weight > 0) {
                    let [red, green, blue, alpha] = pixel.to_le_bytes().map(u64::from);
                    for (total, channel) in totals.iter_mut().zip([red, green, blue, 1]) {
                        *total += channel * alpha * row_weight * weight(x, width, place % across, across);
                    }
                }
            }
            let mean = |total: u64, of: u64| ((2 * total + of) / (2 * of).max(1)) as u8;
            let [red, green, blue, _] = totals.map(|total| mean(total, totals[3]));
            let expected = [red, green, blue, mean(totals[3], picture.len() as u64)];
            assert_eq!(pixel.to_le_bytes(), expected, "{width}×{height} to {across}×{down}, at {place}");
        }
    }

    #[test]
    fn agrees_with_whole_numbers() {
        let mut random = fastrand::Rng::with_seed(3);
        on_every_back_end(|| {
            for _ in 0..600 {
                let (width, height, solid) = (random.usize(1..30), random.usize(1..20), [0, OPAQUE][random.usize(..2)]);
                let mut picture: Vec<_> = pixels(&mut random, width * height).iter().map(|it| it | solid).collect();
                picture[random.usize(..width * height)] = random.u32(..);
                let across = if random.u8(..30) == 0 { 600 } else { random.usize(1..12) };
                assert_shrinks(&picture, width, (across, random.usize(1..8)));
            }
        });
    }

    #[test]
    fn white_stays_white_at_the_limits_of_the_sums() {
        let white = vec![u32::MAX; 2048 * 4200];
        for (width, height, down) in [(4, 258, 1), (4, 259, 1), (2048, 4095, 17), (2048, 4200, 17)] {
            let (picture, mut result) = (Texels::new(&white[..width * height], width, height), vec![0; down]);
            Shrinker::new(width).unwrap().shrink(&picture, &mut result, 1);
            assert_eq!(result, vec![u32::MAX; down], "{width}×{height}");
        }
    }
}
