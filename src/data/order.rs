use std::collections::BinaryHeap;

/// A rank, and the place of what has it. Of two equal ranks, the earlier place comes first.
pub(crate) type SortKey = (i64, u32);

/// Sorts in place, in a fraction of the code of `sort_unstable`.
#[inline(never)]
pub(crate) fn sort(keys: &mut Vec<SortKey>) {
    if !keys.is_sorted() {
        *keys = BinaryHeap::from(std::mem::take(keys)).into_sorted_vec();
    }
}
