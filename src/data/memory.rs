//! Allocation that fails with an error instead of aborting.
//!
//! Some allocations cannot fail that way: `Rc`s, messages, and the boxes, strings and slices of the bindings. All of
//! those are small, and each allocation here succeeds only if it leaves [`SLACK`] free for them. So whatever keeps
//! memory must allocate here too, or call `require_slack`.

use super::{Error, Result};

/// Bytes in one piece. It is more than any one call of the package allocates without asking. Only wasm has a memory
/// that ends where the allocator says so.
const SLACK: usize = if cfg!(target_arch = "wasm32") { 128 << 10 } else { 0 };

/// Refuses unless there is room for a few small allocations that cannot fail.
#[cfg(any(feature = "embedding", test))]
#[inline(always)]
pub fn require_slack() -> Result<()> {
    refusing(fits(0))
}

/// The functions that are not inlined give an `Option`, which is returned in a register and needs no copying.
#[inline(always)]
fn refusing<T>(outcome: Option<T>) -> Result<T> {
    outcome.ok_or(Error::OutOfMemory)
}

/// Whether there is room for this many bytes, with the slack beside them.
#[inline(never)]
fn fits(bytes: usize) -> Option<()> {
    let (mut trial, mut slack) = (Vec::<u8>::new(), Vec::<u8>::new());
    if cfg!(target_arch = "wasm32") {
        trial.try_reserve_exact(bytes).ok()?;
    }
    slack.try_reserve_exact(SLACK).ok()?;
    // Without `black_box`, the compiler would leave out an allocation that nothing uses.
    std::hint::black_box((&trial, &slack));
    Some(())
}

/// Makes room for `more` further items.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if items.capacity() - items.len() >= more { Ok(()) } else { refusing(grow(items, more)) }
}

/// Every type has its own copy of this, so it does as little as it can.
#[inline(never)]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Option<()> {
    let capacity = items.len().saturating_add(more).max(items.capacity().saturating_mul(2));
    fits(capacity.saturating_mul(size_of::<T>()))?;
    items.try_reserve_exact(capacity - items.len()).ok()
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
#[inline(always)]
pub fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>> {
    refusing(copies(length, value))
}

#[inline(never)]
fn copies<T: Clone>(length: usize, value: T) -> Option<Vec<T>> {
    let mut items = Vec::new();
    grow(&mut items, length)?;
    // The compiler then leaves out the growing in `push`.
    while items.len() < length && items.len() < items.capacity() {
        items.push(value.clone());
    }
    Some(items)
}
