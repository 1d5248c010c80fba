//! Slices of textures, listed by strips of a frame's columns.

use std::ops::Range;

use super::STRIP;
use super::bands::Extremes;
use crate::data::limits::IMAGE_SIDE;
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

/// A list of strips, each with a slice for every one of its columns. A slice's *place* counts along the whole list.
pub(crate) struct Slices {
    /// Field by field, `pitch` numbers.
    numbers: Vec<u32>,
    pitch: usize,
    /// The frame's column in which each strip begins.
    lefts: Vec<usize>,
}

impl Slices {
    /// An empty list, with room for `strips`.
    pub fn new(strips: usize) -> Result<Self> {
        let (pitch, mut lefts) = ((strips + 1) * STRIP, Vec::new());
        memory::reserve(&mut lefts, strips)?;
        Ok(Self { numbers: memory::filled(FIELDS * pitch, 0)?, pitch, lefts })
    }

    /// Strips side by side across a frame, so that a slice's place is its column.
    pub fn across(width: usize) -> Result<Self> {
        let mut slices = Self::new(width.div_ceil(STRIP))?;
        while slices.add_strip(slices.lefts.len() * STRIP).is_some() {}
        Ok(slices)
    }

    /// Adds a strip whose slices are yet to be set, and gives the place of the first. A full list stays as it is.
    #[inline]
    pub fn add_strip(&mut self, left: usize) -> Option<usize> {
        let place = Some(self.lefts.len() * STRIP).filter(|place| place + STRIP < self.pitch)?;
        self.lefts.push(left);
        Some(place)
    }

    pub fn clear(&mut self) {
        self.lefts.clear();
    }

    /// Sets the four slices from `place` on, which may reach three past the last strip.
    #[inline(always)]
    pub fn set_four<V: Vector>(&mut self, place: usize, slices: Slice<V>) {
        assert!(place <= self.pitch - 4, "out of bounds");
        let (numbers, pitch) = (self.numbers.as_mut_ptr(), self.pitch);
        slices.map(
            #[inline(always)]
            // SAFETY: each field has four numbers from `place` on.
            |field, values| values.store(unsafe { &mut *numbers.add(field * pitch + place).cast() }),
        );
    }

    /// The frame's rows that one slice covers.
    pub fn rows(&self, place: usize) -> Range<u32> {
        self.numbers[self.fields(place).top]..self.numbers[self.fields(place).bottom]
    }

    /// The light on some slices, rounded up to whole fours.
    #[inline]
    pub fn lights_mut(&mut self, places: Range<usize>) -> &mut [[u32; 4]] {
        let start = self.fields(places.start).light;
        self.numbers[start..][..places.len() + 3].as_chunks_mut().0
    }

    /// Cuts each strip down to the rows that `rows_of` gives for its columns.
    #[inline(never)]
    pub fn clip(&mut self, rows_of: &dyn Fn(Range<usize>) -> Range<usize>) {
        for strip in 0..self.lefts.len() {
            let rows = rows_of(self.lefts[strip]..self.lefts[strip] + STRIP);
            let [first, end] = [rows.start, rows.end].map(|row| Baseline::splat(row as u32));
            for four in 0..STRIP / 4 {
                let slices = self.strip(strip * STRIP).map(|_, field| Baseline::load(&field[four]));
                let (top, bottom) = (slices.top.max(first).min(end), slices.bottom.max(first).min(end));
                let row = slices.row + ((slices.step * (top - slices.top)) & bottom.exceeds(top));
                self.set_four(strip * STRIP + 4 * four, Slice { top, bottom, row, ..slices });
            }
        }
    }

    /// Rows that every slice of the strip at `place` covers.
    #[inline(never)]
    pub fn hidden_rows(&self, place: usize) -> Range<usize> {
        let bands = Extremes::of_strip(&self.strip(place), Baseline::splat(IMAGE_SIDE)).of_all::<Baseline>();
        bands.solid_top as usize..bands.solid_bottom as usize
    }

    pub(super) fn lefts(&self) -> &[usize] {
        &self.lefts
    }

    /// The strip at `place`, by fours.
    #[inline(always)]
    pub fn strip(&self, place: usize) -> Slice<&[[u32; 4]; STRIP / 4]> {
        assert!(place <= self.pitch - STRIP, "out of bounds");
        // SAFETY: each field has a strip's numbers from `place` on.
        self.fields(place).map(|_, at| unsafe { &*self.numbers.as_ptr().add(at).cast() })
    }

    /// The four slices from `place` on.
    #[inline(always)]
    pub(super) fn four(&self, place: usize) -> Slice<&[u32; 4]> {
        assert!(place <= self.pitch - 4, "out of bounds");
        // SAFETY: each field has four numbers from `place` on.
        self.fields(place).map(|_, at| unsafe { &*self.numbers.as_ptr().add(at).cast() })
    }

    /// Where a slice's fields lie in `numbers`.
    #[inline(always)]
    fn fields(&self, place: usize) -> Slice<usize> {
        Slice::<()>::default().map(|field, ()| field * self.pitch + place)
    }
}
