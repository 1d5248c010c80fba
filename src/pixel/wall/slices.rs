//! The slices that each column of a frame shows.

use std::ops::Range;

use super::STRIP;
use crate::data::{Result, memory};
use crate::pixel::{Baseline, Vector};

/// One column of a texture, stretched over the frame's rows `top..bottom`. `T` is one number, or one for each of
/// several neighbouring columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slice<T> {
    pub top: T,
    pub bottom: T,
    /// The texture's place in a list, and its column.
    pub texture: T,
    pub column: T,
    /// The texture's row at `top`, below 2³¹, and what each frame row adds.
    pub row: T,
    pub step: T,
    /// As `Tint::pack` gives it.
    pub tint: T,
    /// The bits of a `Brightness`, which comes before the tint.
    pub light: T,
}

const FIELDS: usize = size_of::<Slice<u8>>();

impl<T> Slice<T> {
    /// Converts each field, given its number.
    #[inline(always)]
    pub fn map<U>(self, mut convert: impl FnMut(usize, T) -> U) -> Slice<U> {
        Slice {
            top: convert(0, self.top),
            bottom: convert(1, self.bottom),
            texture: convert(2, self.texture),
            column: convert(3, self.column),
            row: convert(4, self.row),
            step: convert(5, self.step),
            tint: convert(6, self.tint),
            light: convert(FIELDS - 1, self.light),
        }
    }
}

/// For each column of a frame, a list of slices. A *layer* is every column's first slice, or second, and so on.
pub(crate) struct Slices {
    /// Layer by layer, and in each field by field, `pitch` numbers. Past the end of a column's list, `bottom` is 0.
    numbers: Vec<u32>,
    counts: Vec<u8>,
    width: usize,
    pitch: usize,
    /// How many layers are in use, and how many there is room for.
    layers: usize,
    most: u8,
}

impl Slices {
    /// Empty lists with room for `most` slices each, at least one.
    pub fn new(width: usize, most: u8) -> Result<Self> {
        let (pitch, most) = (width.next_multiple_of(STRIP) + STRIP, most.max(1));
        let numbers = memory::filled(usize::from(most) * FIELDS * pitch, 0)?;
        Ok(Self { numbers, counts: memory::filled(pitch, 0)?, width, pitch, layers: 0, most })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// No list is longer than this.
    pub fn layers(&self) -> usize {
        self.layers
    }

    pub fn count(&self, x: usize) -> usize {
        self.counts[x].into()
    }

    pub fn clear(&mut self) {
        for layer in 0..std::mem::take(&mut self.layers) {
            let bottoms = self.places(layer, 0).bottom;
            self.numbers[bottoms..][..self.pitch].fill(0);
            self.counts.fill(0);
        }
    }

    /// Adds a slice to the list of column `x`, and gives its place there. A full list stays as it is.
    pub fn push(&mut self, x: usize, slice: Slice<u32>) -> Option<usize> {
        let layer = usize::from(Some(self.counts[x]).filter(|&count| count < self.most)?);
        let start = self.places(layer, x).top;
        slice.map(|field, value| self.numbers[start + field * self.pitch] = value);
        (self.counts[x], self.layers) = (layer as u8 + 1, self.layers.max(layer + 1));
        Some(layer)
    }

    /// Takes the last slice of column `x`.
    pub fn pop(&mut self, x: usize) -> Option<Slice<u32>> {
        self.counts[x] = self.counts[x].checked_sub(1)?;
        let places = self.places(self.count(x), x);
        let slice = places.map(|_, place| self.numbers[place]);
        self.numbers[places.bottom] = 0;
        Some(slice)
    }

    /// The short cut for columns that show one slice each: gives the four from `x` on their first.
    #[inline(always)]
    pub fn set_four<V: Vector>(&mut self, x: usize, slices: Slice<V>) {
        assert!(x <= self.pitch - 4, "out of bounds");
        let (numbers, pitch) = (self.numbers.as_mut_ptr(), self.pitch);
        slices.map(
            #[inline(always)]
            // SAFETY: there is a first layer, and each of its fields has four numbers from `x` on.
            |field, values| values.store(unsafe { &mut *numbers.add(field * pitch + x).cast() }),
        );
        self.counts[x..x + 4].copy_from_slice(&[1; 4]);
        self.layers = self.layers.max(1);
    }

    /// The light on the first slices of `columns`, rounded up to whole fours.
    #[inline]
    pub fn lights_mut(&mut self, columns: Range<usize>) -> &mut [[u32; 4]] {
        let start = self.places(0, columns.start).light;
        self.numbers[start..][..columns.len() + 3].as_chunks_mut().0
    }

    /// The columns that fill up the last strip. Whoever sets columns by fours must leave these empty.
    pub fn padding(&self) -> Range<usize> {
        self.width..self.width.next_multiple_of(STRIP)
    }

    /// Rows in which the first slices hide the whole of the strip at `x`.
    #[inline(never)]
    pub fn hidden_rows(&self, x: usize) -> Range<usize> {
        let Slice { top, bottom, .. } = self.strip(0, x);
        // Rows fit in 15 bits, so a top and the opposite of a bottom share a lane, and one maximum serves both.
        let (mut most, opposite) = (Baseline::splat(0), Baseline::splat(0x7fff_0000));
        for (top, bottom) in top.iter().zip(bottom) {
            most = most.max_pairs((Baseline::load(top) | (Baseline::load(bottom) << 16)) ^ opposite);
        }
        let [a, b, c, d] = most.to_array();
        let lowest_top = (a & 0xffff).max(b & 0xffff).max((c & 0xffff).max(d & 0xffff)) as usize;
        lowest_top..(((a.max(b).max(c.max(d)) >> 16) ^ 0x7fff) as usize).max(lowest_top)
    }

    /// One layer of the strip at `x`, by fours.
    #[inline(always)]
    pub(super) fn strip(&self, layer: usize, x: usize) -> Slice<&[[u32; 4]; STRIP / 4]> {
        assert!(layer < usize::from(self.most) && x <= self.pitch - STRIP, "out of bounds");
        // SAFETY: there are `most` layers, and each of their fields has a strip's numbers from `x` on.
        self.places(layer, x).map(|_, place| unsafe { &*self.numbers.as_ptr().add(place).cast() })
    }

    #[inline(always)]
    fn places(&self, layer: usize, x: usize) -> Slice<usize> {
        Slice::<()>::default().map(|field, ()| (layer * FIELDS + field) * self.pitch + x)
    }
}
