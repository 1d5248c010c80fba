//! Allocation that fails with an error instead of aborting.
//!
//! Some allocations cannot fail that way: `Rc`s, messages, and the boxes, strings and slices of the bindings. All of
//! those are small, and each allocation here succeeds only if it leaves [`SLACK`] free for them. So whatever keeps
//! memory must allocate here too, or call [`require_slack`].

use super::{Error, Result};

/// Bytes in one piece. It is more than any one call of the package allocates without asking. Only wasm has a memory
/// that ends where the allocator says so.
const SLACK: usize = if cfg!(target_arch = "wasm32") { 128 << 10 } else { 0 };

/// Refuses unless there is room for a few small allocations that cannot fail.
pub fn require_slack() -> Result<()> {
    // Without `black_box`, the compiler would leave out an allocation that nothing uses.
    empty(SLACK).map(|slack| drop(std::hint::black_box(slack)))
}

fn empty(capacity: usize) -> Result<Vec<u8>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
    Ok(items)
}

/// Makes room for `more` further items.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if items.capacity() - items.len() >= more { Ok(()) } else { grow(items, more) }
}

/// Every type has its own copy of this, so it does as little as it can.
#[inline(never)]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    let capacity = capacity_for(items.len(), more, items.capacity(), size_of::<T>())?;
    items.try_reserve_exact(capacity - items.len()).map_err(|_| Error::OutOfMemory)
}

/// The capacity to grow to, once it has been seen to fit with the slack beside it.
#[inline(never)]
fn capacity_for(length: usize, more: usize, capacity: usize, item_bytes: usize) -> Result<usize> {
    let capacity = length.saturating_add(more).max(capacity.saturating_mul(2));
    if cfg!(target_arch = "wasm32") {
        let trial = std::hint::black_box(empty(capacity.saturating_mul(item_bytes))?);
        require_slack()?;
        drop(trial);
    }
    Ok(capacity)
}

/// Adds an item at the end.
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1).map(|()| items.push(item))
}

/// The items of an iterator.
pub fn collect<T>(all: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, all.len())?;
    items.extend(all);
    Ok(items)
}

/// `length` copies of `value`.
#[inline(never)]
pub fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, length)?;
    items.extend(std::iter::repeat_n(value, length));
    Ok(items)
}
