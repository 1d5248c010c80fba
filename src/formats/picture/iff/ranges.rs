//! The three chunks that describe cycling.

use super::FULL_BRITE;
use crate::data::{CycleMode, CycleRange, Entries};
use crate::formats::error::Code;
use crate::formats::picture::{crng, first_ranges, used_entries};
use crate::formats::reading::Reading;

/// The ranges that move, in the file's order.
pub fn read<'a>(
    chunks: impl Iterator<Item = (&'a [u8; 4], &'a [u8])>,
    is_chunky: bool,
    reading: &mut Reading,
) -> Vec<CycleRange> {
    // ILBM files hold junk in the flags of unused ranges, and PBM files do not set the active flag.
    let is_active = |flags| is_chunky || matches!(flags, 1 | 3);
    first_ranges(chunks.filter_map(|(name, data)| match name {
        b"CRNG" => crng::read(*data.get(2..)?.first_chunk()?, is_active),
        b"CCRT" => graphicraft(data.first_chunk()?),
        b"DRNG" => deluxe_paint_iv(data, reading),
        _ => None,
    }))
}

/// The Amiga halves a colour as it shows it, so twins follow their ranges, unless the file cycles them itself.
pub fn half_brite_twins(ranges: &[CycleRange]) -> Vec<CycleRange> {
    let cycled = used_entries(&ranges.iter().flat_map(|range| range.entries.iter()).collect::<Vec<_>>());
    let has_free_twin = |entry: u8| entry < FULL_BRITE && !cycled[usize::from(entry + FULL_BRITE)];
    let twin = |range: &CycleRange| {
        let entries = match &range.entries {
            Entries::Span { low, high } => Entries::Span { low: low + FULL_BRITE, high: high + FULL_BRITE },
            Entries::List(list) => Entries::List(list.iter().map(|entry| entry + FULL_BRITE).collect()),
        };
        CycleRange { entries, ..*range }
    };
    ranges.iter().filter(|range| range.entries.iter().all(has_free_twin)).map(twin).collect()
}

fn graphicraft(fields: &[u8; 12]) -> Option<CycleRange> {
    let long = |at: usize| f64::from(i32::from_be_bytes([fields[at], fields[at + 1], fields[at + 2], fields[at + 3]]));
    let (low, high, delay) = (fields[2], fields[3], long(4) + long(8) / 1e6);
    // As GrafX2 and PyDPainter play it.
    let mode = match i16::from_be_bytes([fields[0], fields[1]]) {
        1 => CycleMode::Reverse,
        -1 => CycleMode::Forward,
        _ => return None,
    };
    (low < high && delay > 0.0).then(|| CycleRange { mode, ..CycleRange::new(low, high, 1.0 / delay) })
}

fn deluxe_paint_iv(data: &[u8], reading: &mut Reading) -> Option<CycleRange> {
    let (&[_, _, rate_high, rate_low, _, flags, colors, registers], cells) = data.split_first_chunk()?;
    let rate = crng::steps_a_second(i16::from_be_bytes([rate_high, rate_low]))?;
    if u16::from(flags) & crng::ACTIVE == 0 {
        return None;
    }
    if colors > 0 {
        reading.warn(Code::Skipped.because(format!("a DRNG range's {colors} true-colour cells are left out")));
    }
    let mut entry_of_cell = [None; 256];
    for &[cell, entry] in cells.get(usize::from(colors) * 4..)?.as_chunks().0.get(..usize::from(registers))? {
        entry_of_cell[usize::from(cell)] = Some(entry);
    }
    let listed: Vec<_> = entry_of_cell.into_iter().flatten().collect();
    // Artists end a range on its first entry to close the ring, which a range here does by itself.
    let ring = listed.strip_suffix(listed.get(..1)?).unwrap_or(&listed);
    let mut entries = Vec::new();
    for &entry in ring {
        if !entries.contains(&entry) {
            entries.push(entry);
        } else if reading.can_warn() {
            reading.warn(
                Code::Skipped.because(format!("a DRNG range repeats entry {entry}, which keeps its first place")),
            );
        }
    }
    (entries.len() > 1).then_some(CycleRange { entries: Entries::List(entries), rate, mode: CycleMode::Forward })
}
