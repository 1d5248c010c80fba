//! A strip of tall texels, drawn from a table of where its columns change colour.
//!
//! Each texel is fetched and tinted once, and noted at the row where it begins, as the bits in which it differs from
//! the texel above. One sweep down the table then flips those bits, and stores all 16 columns of each row at once.

use super::bands::RowBands;
use super::group::{Binder, Column};
use super::{ROW_BITS, STRIP, UNTINTED};
use crate::data::{Color, Result, memory};
use crate::pixel::Lines;
use crate::pixel::light::Brightness4;
use crate::pixel::tint::Tint4;
use crate::pixel::{Brightness, OPAQUE, Tint, Vector, vectorized};

/// The sweep wins once every column takes at most this many texture rows a frame row. It must be below one.
const LONGEST_STEP: u32 = 1 << (ROW_BITS - 2);
/// Neighbours that show one texture column may reach this many texels further, so they are shaded too.
const MARGIN: u32 = 2;

/// Whether no texel of a strip with these steps is less than four pixels tall.
#[inline(always)]
pub fn suits<V: Vector>([a, b, c, d]: &[[u32; 4]; STRIP / 4]) -> bool {
    let limit = V::splat(LONGEST_STEP);
    (V::load(a).max(V::load(b)).max(V::load(c).max(V::load(d))).max(limit) ^ limit).is_zero()
}

pub struct Sweep {
    /// For each frame row, the bits in which each column differs from the row above. A column is 0 outside its slice.
    /// All 0 between strips.
    changes: Vec<[u32; STRIP]>,
    /// Part of a texture column, with its light and tint applied.
    shaded: Vec<u32>,
}

impl Sweep {
    pub fn new(frame_height: usize) -> Result<Self> {
        let changes = memory::filled(frame_height + 1, [0; STRIP])?;
        Ok(Self { changes, shaded: memory::filled(frame_height + 16, 0)? })
    }

    /// For a strip that [`suits`] it, whose first slice is at `first`. With no `fog`, it leaves light and tints out.
    #[inline(never)]
    pub fn note_changes(&mut self, binder: &mut Binder, first: usize, fog: Option<Color>) -> Result<()> {
        vectorized!(note_changes(self, binder, first, fog)).inspect_err(|_| self.changes.as_flattened_mut().fill(0))
    }

    /// `lines` start in the strip's first column and the first band's first row.
    #[inline(never)]
    pub fn write_rows(&mut self, lines: Lines<4>, bands: RowBands) {
        let changes = &mut self.changes[bands.first as usize..=bands.end as usize];
        vectorized!(write_rows(changes, lines, bands));
        // Afterwards, so that more of the frame's writes can wait for memory at once.
        changes.as_flattened_mut().fill(0);
    }
}

#[inline(always)]
fn note_changes<V: Vector>(sweep: &mut Sweep, binder: &mut Binder, place: usize, fog: Option<Color>) -> Result<()> {
    let Sweep { changes, shaded } = sweep;
    let (mut shaded_column, mut shaded_tint, mut shaded_light, mut shaded_rows) = (0, 0, 0, 0..0);
    for x in 0..STRIP {
        let lane = x % 4;
        if lane == 0 {
            binder.bind::<V>(place + x)?;
        }
        let (slices, slice) = (binder.slices(), binder.column(lane));
        let Column { top, bottom, row, step, .. } = slice;
        if top == bottom {
            continue;
        }
        let final_texel = slice.last_texel();
        let (first, last) = (row >> ROW_BITS, final_texel.min((row + (bottom - top - 1) * step) >> ROW_BITS));
        let column = slice.id();
        let (tint, light) =
            if fog.is_some() { (slices.tint[lane], slices.light[lane]) } else { (UNTINTED, Brightness::FULL.bits()) };
        let is_same = (column == shaded_column) & (tint == shaded_tint) & (light == shaded_light);
        if !is_same || first < shaded_rows.start || last >= shaded_rows.end {
            shaded_rows = first.saturating_sub(MARGIN)..final_texel.min(last + MARGIN) + 1;
            (shaded_column, shaded_tint, shaded_light) = (column, tint, light);
            let (is_lit, light) = (light != Brightness::FULL.bits(), Brightness4::new(V::splat(light), V::constant(0)));
            let (mut texels, tint) =
                (slice.down::<V>(shaded_rows.start), Tint::unpack(tint, fog.unwrap_or(Color::BLACK)));
            let (is_tinted, tint, opaque) = (!tint.is_none(), Tint4::splat(tint), V::constant(OPAQUE));
            for four in &mut shaded.as_chunks_mut().0[..shaded_rows.len().div_ceil(4)] {
                let colors = if is_lit { light.apply(texels.next()) } else { texels.next() };
                (if is_tinted { tint.apply(colors) } else { colors } | opaque).store(four);
            }
        }
        let colors = &shaded[(first - shaded_rows.start) as usize..(last + 1 - shaded_rows.start) as usize];
        note_column(&mut changes[top as usize..bottom as usize + 1], x, (row, step), colors);
    }
    Ok(())
}

/// `changes` runs from the column's top row to the one below its last, and `colors` from its first texel to its last.
#[inline(always)]
fn note_column(changes: &mut [[u32; STRIP]], x: usize, (row, step): (u32, u32), colors: &[u32]) {
    // Dividends stay below 2³² and divisors below 2¹⁸, so a reciprocal of this many bits divides exactly.
    const RECIPROCAL_BITS: u32 = 50;
    let ([first_row, .., below], [first, later @ ..]) = (&mut *changes, colors) else { return };
    (first_row[x], below[x]) = (*first, *later.last().unwrap_or(first));
    let Some(strides) = later.len().checked_sub(1) else { return };
    let step = u64::from(step.max(1));
    // Many processors divide 64-bit integers slowly. The float's rounding cannot cross a whole number.
    let quotient = ((1u64 << RECIPROCAL_BITS) as f64 / f64::from(step as i32)).ceil();
    let reciprocal = (quotient + (1u64 << 52) as f64).to_bits() % (1 << 52);
    let to_next_texel = u64::from((1 << ROW_BITS) - (row & ((1 << ROW_BITS) - 1)));
    let (mut place, stride) = ((to_next_texel + step - 1).wrapping_mul(reciprocal), reciprocal << ROW_BITS);
    // The last place, rounded up, in few enough bits that the sum cannot overflow.
    let reach = (place >> 32) + 1 + u64::from(strides as u16) * ((stride >> 32) + 1);
    assert!(strides <= u16::MAX.into() && reach >> (RECIPROCAL_BITS - 32) < changes.len() as u64, "out of bounds");
    let (column, mut above) = (changes.as_flattened_mut()[x..].as_mut_ptr(), *first);
    let mut note = |color: u32| {
        // SAFETY: no place passes `reach`, which lies within `changes`, and `x` has indexed a row above.
        unsafe { *column.add((place >> RECIPROCAL_BITS) as usize * STRIP) = color ^ above };
        (place, above) = (place.wrapping_add(stride), color);
    };
    let (fours, rest) = later.as_chunks();
    for &[a, b, c, d] in fours {
        note(a);
        note(b);
        note(c);
        note(d);
    }
    rest.iter().for_each(|&color| note(color));
}

/// `changes` and `lines` start at the first band's first row.
#[inline(always)]
fn write_rows<V: Vector>(changes: &[[u32; STRIP]], mut lines: Lines<4>, bands: RowBands) {
    let (nothing, solid_rows) = (V::constant(0), bands.solid_bottom - bands.solid_top);
    let (mut a, mut b, mut c, mut d) = (nothing, nothing, nothing, nothing);
    let (mut changes, mut past_solid_top) = (changes.iter(), bands.first.wrapping_sub(bands.solid_top));
    lines.draw(
        bands.end - bands.first,
        #[inline(always)]
        |line| {
            let Some(flips) = changes.next() else { return };
            let flips: &[[u32; 4]; 4] = bytemuck::cast_ref(flips);
            (a, b) = (a ^ V::load(&flips[0]), b ^ V::load(&flips[1]));
            (c, d) = (c ^ V::load(&flips[2]), d ^ V::load(&flips[3]));
            *line = if past_solid_top < solid_rows {
                [a.to_array(), b.to_array(), c.to_array(), d.to_array()]
            } else {
                [over(a, &line[0]), over(b, &line[1]), over(c, &line[2]), over(d, &line[3])]
            };
            past_solid_top = past_solid_top.wrapping_add(1);
        },
    );
}

/// Opaque colours, and `under` where they are 0.
#[inline(always)]
fn over<V: Vector>(colors: V, under: &[u32; 4]) -> [u32; 4] {
    (colors | V::load(under).without(colors.top_bit())).to_array()
}
