//! Palettes and ranges on their way in.

use super::{Form, choices, fields};
use crate::data::{limits, memory, require};
use crate::record::Rule;
use crate::{Color, CycleMode, CycleRange, Entries, IndexedBitmap, Result};

choices!(CycleMode as "CYCLE_MODES" {
    Forward = "forward",
    Reverse = "reverse",
    PingPong = "pingpong",
    Sine = "sine",
    HalfSine = "half-sine",
});

fields! {
    /// A range without its entries.
    struct RangeHead in "" {
        rate: f64 => Rule::FINITE,
        mode: CycleMode,
        /// How many entries it has.
        length: u32,
    }
}

/// The colours of RGBA bytes.
pub fn colors(rgba: &[u8]) -> Result<Vec<Color>> {
    memory::collect(rgba.as_chunks().0.iter().map(|&bytes| Color::from_pixel(u32::from_le_bytes(bytes))))
}

/// A picture with no ranges, whose `length` indices `write` sets.
pub fn indexed_picture(
    (width, height): (u32, u32),
    palette: &[u8],
    length: usize,
    write: impl FnOnce(&mut [u8]),
) -> Result<IndexedBitmap> {
    require(length == limits::image_area(width, height)?, &("indices", "width × height bytes long"))?;
    let mut indices = memory::filled(length, 0)?;
    write(&mut indices);
    IndexedBitmap::new(width, height, indices, colors(palette)?, Vec::new())
}

/// Ranges from a record for each, and all their entries in a row.
pub fn ranges(heads: &[f64], mut entries: &[u8]) -> Result<Vec<CycleRange>> {
    let mut ranges = Vec::new();
    for head in heads.chunks_exact(RangeHead::LENGTH) {
        let RangeHead { rate, mode, length } = RangeHead::read(head)?;
        let own = entries.split_off(..length as usize).unwrap_or_default();
        let entries = match *own {
            [low, .., high] if own.iter().copied().eq(low..=high) => Entries::Span { low, high },
            _ => Entries::List(memory::collect(own.iter().copied())?),
        };
        memory::push(&mut ranges, CycleRange { entries, rate, mode })?;
    }
    Ok(ranges)
}
