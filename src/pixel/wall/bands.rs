//! Which rows some neighbouring slices cover.

use super::Slice;
use crate::pixel::Vector;

/// The edges of three bands of rows: some of the columns cover the first and the last, and all cover the middle one.
/// If every column is empty, `first` lies past `end`.
#[derive(Clone, Copy)]
pub struct RowBands {
    pub first: u32,
    pub solid_top: u32,
    pub solid_bottom: u32,
    pub end: u32,
}

/// The rows of four slices, kept within a frame so that `top ≤ bottom`.
#[derive(Clone, Copy)]
pub struct Ends<V> {
    pub top: V,
    pub bottom: V,
}

impl<V: Vector> Ends<V> {
    #[inline(always)]
    pub fn new(top: &[u32; 4], bottom: &[u32; 4], frame_height: V) -> Self {
        let top = V::load(top).min(frame_height);
        Self { top, bottom: V::load(bottom).min(frame_height).max(top) }
    }

    /// Rows fit in 15 bits, so tops and bottoms share a vector. An empty slice begins last and ends first.
    #[inline(always)]
    fn paired(self) -> V {
        self.top.equals(self.bottom).choose(V::splat(0x7fff), self.top | (self.bottom << 16))
    }
}

/// For each four of a strip, the least and the most of its tops and bottoms, paired. They are found side by side, so
/// that no four's kernel has to wait for its own.
pub struct Extremes {
    least: [u32; 4],
    most: [u32; 4],
}

impl Extremes {
    #[inline(always)]
    pub fn of_strip<V: Vector>(strip: &Slice<&[[u32; 4]; 4]>, frame_height: V) -> Self {
        let of = |place: usize| Ends::new(&strip.top[place], &strip.bottom[place], frame_height).paired();
        let ([a, b], [c, d]) = (of(0).unzip(of(1)), of(2).unzip(of(3)));
        let (least, most) = (a.min_pairs(b).unzip(c.min_pairs(d)), a.max_pairs(b).unzip(c.max_pairs(d)));
        Self { least: least[0].min_pairs(least[1]).to_array(), most: most[0].max_pairs(most[1]).to_array() }
    }

    #[inline(always)]
    pub fn of_four(&self, place: usize) -> RowBands {
        RowBands::between(self.least[place], self.most[place])
    }

    #[inline(always)]
    pub fn of_all<V: Vector>(&self) -> RowBands {
        let (least, most) = (V::load(&self.least), V::load(&self.most));
        let (least, most) = (least.min_pairs(least.pick::<2, 3, 0, 1>()), most.max_pairs(most.pick::<2, 3, 0, 1>()));
        let least = least.min_pairs(least.pick::<1, 0, 3, 2>()).to_array()[0];
        RowBands::between(least, most.max_pairs(most.pick::<1, 0, 3, 2>()).to_array()[0])
    }
}

impl RowBands {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.first >= self.end
    }

    #[inline(always)]
    fn between(least: u32, most: u32) -> Self {
        let (first, end) = (least & 0xffff, most >> 16);
        let solid_top = (most & 0xffff).min(end);
        Self { first, solid_top, solid_bottom: (least >> 16).max(solid_top), end }
    }
}
