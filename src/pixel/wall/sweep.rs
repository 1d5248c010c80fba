//! A strip of tall texels. Each texel is marked at the row where it begins, and one sweep carries the marks down.

use std::arch::wasm32::*;
use std::ops::Range;

use super::strip::{Group, Strip, bands};
use super::{ROW_BITS, STRIP};
use crate::data::{Result, memory};
use crate::pixel::tint::Tint4;
use crate::pixel::vector::{constant, gather_from, load, ramp, store};
use crate::pixel::{OPAQUE, Tint};

/// The sweep wins once every column takes at most this many texture rows a frame row. It must be below one.
const LONGEST_STEP: u32 = 1 << (ROW_BITS - 2);
/// Neighbours that show one texture column may reach this many texels further, so they are shaded too.
const MARGIN: u32 = 2;

#[inline(always)]
pub fn pays(strip: &Strip) -> bool {
    let longest = strip.groups().iter().fold(u32x4_splat(0), |longest, group| u32x4_max(longest, load(&group.step)));
    !v128_any_true(u32x4_gt(longest, u32x4_splat(LONGEST_STEP)))
}

pub struct Sweep {
    /// For each frame row, the bits in which each column differs from the row above. A column is 0 outside its wall.
    /// All 0 between strips.
    marks: Vec<[u32; STRIP]>,
    /// Part of a texture column, with its tint applied.
    shaded: Vec<u32>,
}

impl Sweep {
    pub fn new(frame_height: usize) -> Result<Self> {
        Ok(Self { marks: memory::filled(frame_height + 1, [0; STRIP])?, shaded: memory::filled(frame_height + 16, 0)? })
    }

    /// For a strip that [`pays`]. `pixels` starts at its top row, and has `pitch` pixels a row.
    #[inline(always)]
    pub fn draw(&mut self, pixels: &mut [u32], pitch: usize, strip: &Strip) {
        self.mark(strip);
        carry(&mut self.marks, pixels, pitch, bands(strip.groups()));
    }

    #[inline(never)]
    fn mark(&mut self, strip: &Strip) {
        let (mut shaded_key, mut shaded_rows) = ([0; 3], 0..0);
        for x in 0..STRIP {
            let (group, lane) = (&strip.groups()[x / 4], x % 4);
            let (top, bottom, row, step) = (group.top[lane], group.bottom[lane], group.row[lane], group.step[lane]);
            if top == bottom {
                continue;
            }
            let final_texel = group.last_row[lane] >> ROW_BITS;
            let (first, last) = (row >> ROW_BITS, final_texel.min((row + (bottom - top - 1) * step) >> ROW_BITS));
            let [origin, last_row, tint] = [group.origin[lane], group.last_row[lane], group.tint[lane]];
            let is_same = (origin ^ shaded_key[0]) | (last_row ^ shaded_key[1]) | (tint ^ shaded_key[2]) == 0;
            if !is_same || first < shaded_rows.start || last >= shaded_rows.end {
                shaded_rows = first.saturating_sub(MARGIN)..final_texel.min(last + MARGIN) + 1;
                shaded_key = [origin, last_row, tint];
                shade(&mut self.shaded, (group, lane), &shaded_rows, Tint::unpack(tint, strip.fog));
            }
            let colors = &self.shaded[(first - shaded_rows.start) as usize..(last + 1 - shaded_rows.start) as usize];
            mark_column(&mut self.marks[top as usize..bottom as usize + 1], x, (row, step), colors);
        }
    }
}

#[inline(always)]
fn shade(shaded: &mut [u32], (group, lane): (&Group, usize), rows: &Range<u32>, tint: Tint) {
    let (origin, row_bytes) = (group.origin[lane], group.row_bytes[lane]);
    let (mut offsets, stride) = (ramp(rows.start * row_bytes, row_bytes), u32x4_splat(4 * row_bytes));
    let (origin, last) = (u32x4_splat(origin), u32x4_splat((rows.end - 1) * row_bytes));
    let (is_tinted, tint, opaque) = (!tint.is_none(), Tint4::splat(tint), constant(OPAQUE));
    for four in &mut shaded.as_chunks_mut().0[..rows.len().div_ceil(4)] {
        // SAFETY: no offset passes that of the last of `rows`, which lie on the texture.
        let texels = unsafe { gather_from(origin, u32x4_min(offsets, last)) };
        store(four, v128_or(if is_tinted { tint.apply(texels) } else { texels }, opaque));
        offsets = u32x4_add(offsets, stride);
    }
}

/// `marks` runs from the column's top row to the one below its last, and `colors` from its first texel to its last.
#[inline(always)]
fn mark_column(marks: &mut [[u32; STRIP]], x: usize, (row, step): (u32, u32), colors: &[u32]) {
    // Dividends stay below 2³² and divisors below 2¹⁸, so a reciprocal of this many bits divides exactly.
    const RECIPROCAL_BITS: u32 = 50;
    let ([first_row, .., below], [first, later @ ..]) = (&mut *marks, colors) else { return };
    (first_row[x], below[x]) = (*first, *later.last().unwrap_or(first));
    let step = u64::from(step.max(1));
    // Many processors divide 64-bit integers slowly. The float's rounding cannot cross a whole number.
    let quotient = ((1u64 << RECIPROCAL_BITS) as f64 / f64::from(step as i32)).ceil();
    let reciprocal = (quotient + (1u64 << 52) as f64).to_bits() % (1 << 52);
    let to_next_texel = u64::from((1 << ROW_BITS) - (row & ((1 << ROW_BITS) - 1)));
    let (mut place, stride) = ((to_next_texel + step - 1).wrapping_mul(reciprocal), reciprocal << ROW_BITS);
    let (column, mut above) = (marks.as_flattened_mut()[x..].as_mut_ptr(), *first);
    let mut mark = |color: u32| {
        // SAFETY: this is the first row to show the texel, and `colors` ends with the texel of the last row.
        unsafe { *column.add((place >> RECIPROCAL_BITS) as usize * STRIP) = color ^ above };
        (place, above) = (place.wrapping_add(stride), color);
    };
    let (fours, rest) = later.as_chunks();
    for &[a, b, c, d] in fours {
        mark(a);
        mark(b);
        mark(c);
        mark(d);
    }
    rest.iter().for_each(|&color| mark(color));
}

/// Carries each mark down its column until the next, writes the rows, and clears the marks.
#[inline(never)]
fn carry(marks: &mut [[u32; STRIP]], pixels: &mut [u32], pitch: usize, bands: [u32; 4]) {
    let [first, solid_top, solid_bottom, end] = bands;
    if first >= end {
        return;
    }
    assert!((end as usize - 1) * pitch + STRIP <= pixels.len(), "out of bounds");
    let nothing = constant(0);
    let mut colors = [nothing, nothing, nothing, nothing];
    let mut line = pixels.as_mut_ptr().wrapping_add(first as usize * pitch);
    for (y, marks) in (first..).zip(&marks[first as usize..end as usize]) {
        let [a, b, c, d] = bytemuck::cast(*marks);
        colors = [v128_xor(colors[0], a), v128_xor(colors[1], b), v128_xor(colors[2], c), v128_xor(colors[3], d)];
        // SAFETY: `y` is below `end`, whose row was checked above.
        let pixels: &mut [u32; STRIP] = unsafe { &mut *line.cast() };
        *pixels = bytemuck::cast(if y.wrapping_sub(solid_top) < solid_bottom - solid_top {
            colors
        } else {
            let under: [v128; 4] = bytemuck::cast(*pixels);
            let over = |place: usize| v128_or(colors[place], v128_andnot(under[place], i32x4_shr(colors[place], 31)));
            [over(0), over(1), over(2), over(3)]
        });
        line = line.wrapping_add(pitch);
    }
    // Afterwards, so that more of the frame's writes can wait for memory at once.
    marks[first as usize..=end as usize].as_flattened_mut().fill(0);
}
