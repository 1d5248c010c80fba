//! A value for every cell, where few cells have one.

use crate::data::{Result, memory};

/// Neighbouring cells that get their memory together.
const PAGE: usize = 16;

/// Values by a cell's index, each the default until it is set. Finding one takes no search.
pub(super) struct Sparse<T> {
    cells: usize,
    /// Where each page ends in `values`, or 0 if it is not there. Empty until a value is set.
    ends: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> Sparse<T> {
    pub fn new(cells: usize) -> Self {
        Self { cells, ends: Vec::new(), values: Vec::new() }
    }

    #[inline]
    pub fn get(&self, index: usize) -> T {
        self.place_of(index).map_or_else(T::default, |place| self.values[place])
    }

    /// The value to change. Once this has succeeded for a cell, it always does.
    pub fn entry(&mut self, index: usize) -> Result<&mut T> {
        if self.ends.is_empty() {
            self.ends = memory::filled(self.cells.div_ceil(PAGE), 0)?;
        }
        let end = &mut self.ends[index / PAGE];
        if *end == 0 {
            memory::reserve(&mut self.values, PAGE)?;
            self.values.extend([T::default(); PAGE]);
            *end = self.values.len() as u32;
        }
        Ok(&mut self.values[*end as usize - PAGE + index % PAGE])
    }

    /// Gives a value, and leaves the default.
    pub fn take(&mut self, index: usize) -> T {
        self.place_of(index).map_or_else(T::default, |place| std::mem::take(&mut self.values[place]))
    }

    /// Every value that was set, among some defaults.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    fn place_of(&self, index: usize) -> Option<usize> {
        Some((*self.ends.get(index / PAGE)? as usize).checked_sub(PAGE)? + index % PAGE)
    }
}
