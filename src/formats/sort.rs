//! One sort for the readers' lists. Each use of the standard one would add 4 KB to the package's module.

use crate::data::SortKey;

/// The items by rising rank. Those of one rank keep their order.
pub fn by_rank<T>(items: Vec<T>, rank: impl Fn(&T) -> i64) -> Vec<T> {
    let mut keys: Vec<SortKey> = items.iter().map(rank).zip(0..).collect();
    keys.sort_unstable();
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    keys.iter().filter_map(|&(_, place)| items[place as usize].take()).collect()
}
