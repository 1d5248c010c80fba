//! Reads at four places at once, which cannot leave their slice.

use std::marker::PhantomData;

use super::Vector;

#[derive(Clone, Copy)]
pub(crate) struct Table<'a, V: Vector> {
    base: V::Bases,
    last: V,
    items: PhantomData<&'a [u32]>,
}

impl<'a, V: Vector> Table<'a, V> {
    #[inline(always)]
    pub fn new(items: &'a [u32]) -> Self {
        assert!((1..1 << 29).contains(&items.len()), "out of bounds");
        Self { base: V::base(items.as_ptr()), last: V::splat(items.len() as u32 - 1), items: PhantomData }
    }

    /// A place past the end gives the last item.
    #[inline(always)]
    pub fn at(&self, places: V) -> V {
        // SAFETY: they have just been located.
        unsafe { self.fetch(self.locate(places).split()) }
    }

    /// The first half of [`at`](Self::at). In a loop of its own, the second has many reads under way at once.
    #[inline(always)]
    pub fn locate(&self, places: V) -> V {
        (places.min(self.last) << 2).locate(self.base)
    }

    /// # Safety
    /// `located` must come from this table's [`locate`](Self::locate).
    #[inline(always)]
    pub unsafe fn fetch(&self, located: [u32; 4]) -> V {
        // SAFETY: no place is past the last, and the slice is borrowed.
        unsafe { V::fetch(located, self.base) }
    }
}
