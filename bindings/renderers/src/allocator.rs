//! The module's memory, which grows in few steps: each costs the engine milliseconds, and empties every view.

#![expect(unsafe_code, reason = "an allocator's source of memory is an unsafe trait")]

use std::alloc::Layout;
use std::arch::wasm32::memory_grow;
use std::ptr::{NonNull, with_exposed_provenance_mut};

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::source::Source;
use talc::wasm::WasmBinning;

const PAGE: usize = 64 << 10;
/// More than the allocator keeps beside an allocation.
const OVERHEAD: usize = 1 << 10;
/// The most pages that the memory grows by beyond what is needed: 64 MiB.
const MOST_SPARE: usize = 1024;

#[global_allocator]
static ALLOCATOR: TalcSyncCell<Growing, WasmBinning> = TalcSyncCell::new_wasm(Growing { end: None, pages: 0 });

#[derive(Debug)]
struct Growing {
    /// The end of the heap, as the allocator gave it.
    end: Option<NonNull<u8>>,
    pages: usize,
}

// SAFETY: `acquire` uses no other allocator.
unsafe impl Source for Growing {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        let needed = (layout.size() + layout.align() + OVERHEAD).div_ceil(PAGE);
        // Half as much again, or as much of that as there is.
        let mut spare = ((talc.source.pages + needed) / 2).min(MOST_SPARE);
        let first_page = loop {
            match memory_grow::<0>(needed + spare) {
                usize::MAX if spare == 0 => return Err(()),
                usize::MAX => spare /= 2,
                first_page => break first_page,
            }
        };
        talc.source.pages += needed + spare;
        let start = with_exposed_provenance_mut::<u8>(first_page * PAGE);
        // The end of a full 4 GiB has no address.
        let size = (needed + spare).saturating_mul(PAGE).min(usize::MAX - start.addr());
        talc.source.end = match talc.source.end.filter(|end| end.as_ptr() == start) {
            // SAFETY: `end` is the heap's present end, and the pages after it are new, so that nothing else uses them.
            Some(end) => Some(unsafe { talc.extend(end, start.wrapping_add(size)) }),
            // SAFETY: the pages are new, so that nothing else uses them.
            None => unsafe { talc.claim(start, size) },
        };
        talc.source.end.map(drop).ok_or(())
    }
}
