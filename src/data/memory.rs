//! Allocation that fails with an error instead of aborting.

use super::{Error, Result};

/// Makes room for `more` further items.
#[inline(never)]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| Error::OutOfMemory)
}

/// `length` copies of `value`.
#[inline(never)]
pub fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, length)?;
    items.resize(length, value);
    Ok(items)
}
