//! Deluxe Paint's record of a cycle range, which GrafX2 also keeps in PNG and GIF files.
//!
//! It is six bytes, big-endian: rate (2), flags (2), low, high.

use crate::data::{CycleMode, CycleRange, Entries};

pub const PNG_CHUNK: [u8; 4] = *b"crNg";
pub const GIF_APPLICATION: &[u8] = b"CRNG\0\0\0\x001.0";
/// GrafX2 has room for no more.
pub const GRAFX2_RANGES: usize = 16;

pub const ACTIVE: u16 = 1;
const REVERSE: u16 = 2;
/// Deluxe Paint writes this rate for a range that stands still.
const STILL: i16 = 36;
const STEPS_PER_UNIT: f64 = 60.0 / 16384.0;

/// Steps a second, if the stored rate moves at all.
pub fn steps_a_second(rate: i16) -> Option<f64> {
    (rate > 0 && rate != STILL).then(|| f64::from(rate) * STEPS_PER_UNIT)
}

/// The range of a record, if it cycles. Formats differ in which flags mean that it is active.
pub fn read(record: [u8; 6], is_active: impl Fn(u16) -> bool) -> Option<CycleRange> {
    let [rate_high, rate_low, flags_high, flags_low, low, high] = record;
    let rate = steps_a_second(i16::from_be_bytes([rate_high, rate_low]))?;
    let flags = u16::from_be_bytes([flags_high, flags_low]);
    let mode = if flags & REVERSE == 0 { CycleMode::Forward } else { CycleMode::Reverse };
    (low < high && is_active(flags)).then(|| CycleRange { mode, ..CycleRange::new(low, high, rate) })
}

pub fn read_grafx2(records: &[u8]) -> impl Iterator<Item = CycleRange> {
    records.as_chunks().0.iter().filter_map(|&record| read(record, |flags| flags & ACTIVE != 0))
}

/// The record of a range, if it has two or more neighbouring entries that go round at up to 120 steps a second.
pub fn write(range: &CycleRange) -> Option<[u8; 6]> {
    let is_reverse = match range.mode {
        CycleMode::Forward => false,
        CycleMode::Reverse => true,
        _ => return None,
    };
    let (low, high, is_descending) = match &range.entries {
        Entries::Span { low, high } => (*low, *high, false),
        Entries::List(list) => {
            let steps_by = |step: i8| list.windows(2).all(|pair| pair[0].checked_add_signed(step) == Some(pair[1]));
            match (list.first(), list.last()) {
                (Some(&first), Some(&last)) if steps_by(1) || steps_by(-1) => {
                    (first.min(last), first.max(last), first > last)
                }
                _ => return None,
            }
        }
    };
    let rate = match (range.rate.abs() / STEPS_PER_UNIT).round() {
        units if units == 0.0 || low == high || range.rate.abs() > 120.0 => return None,
        units if units as i16 == STILL => STILL + 1,
        units => units as i16,
    };
    let [rate_high, rate_low] = rate.to_be_bytes();
    let flags = if is_reverse ^ is_descending ^ (range.rate < 0.0) { ACTIVE | REVERSE } else { ACTIVE };
    Some([rate_high, rate_low, 0, flags as u8, low, high])
}
