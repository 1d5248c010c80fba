//! Two ways to draw a strip: a gather for each pixel where walls are small, and a sweep where texels are tall.

use std::arch::wasm32::*;
use std::ops::Range;

use super::{ROW_BITS, STRIP, WallColumn, WallPainter};
use crate::pixel::OPAQUE;
use crate::pixel::tint::Tint4;
use crate::pixel::vector::{address_of, constant, gather, load, store};

/// The sweep wins once every column takes at most this many texture rows a frame row.
const SWEEP_STEP: u32 = 5 << (ROW_BITS - 3);

pub fn draw(painter: &mut WallPainter, pixels: &mut [u32], pitch: usize, strip: &[WallColumn; STRIP]) {
    if strip.iter().all(|column| column.step <= SWEEP_STEP) {
        mark_texels(painter, strip);
        sweep(&mut painter.marks, pixels, pitch, strip);
    } else {
        for (group, columns) in strip.as_chunks().0.iter().enumerate() {
            gather_columns(&mut pixels[4 * group..], pitch, columns);
        }
    }
}

/// The rows that some of the columns cover, in three bands. All of the columns cover the middle one.
#[inline(always)]
fn bands(columns: &[WallColumn]) -> [Range<u32>; 3] {
    let (mut top, mut solid_top, mut solid_bottom, mut bottom) = (u32::MAX, 0, u32::MAX, 0);
    for column in columns {
        (top, solid_top) = (top.min(column.top), solid_top.max(column.top));
        (solid_bottom, bottom) = (solid_bottom.min(column.bottom), bottom.max(column.bottom));
    }
    let solid_bottom = solid_bottom.max(solid_top);
    [top..solid_top, solid_top..solid_bottom, solid_bottom..bottom]
}

#[inline(always)]
fn lanes([a, b, c, d]: &[WallColumn; 4], field: impl Fn(&WallColumn) -> u32) -> v128 {
    u32x4(field(a), field(b), field(c), field(d))
}

/// All ones in the lanes whose column covers row `y`.
#[inline(always)]
fn covers(top: v128, bottom: v128, y: u32) -> v128 {
    let y = u32x4_splat(y);
    v128_andnot(i32x4_gt(bottom, y), i32x4_gt(top, y))
}

#[inline(never)]
fn gather_columns(pixels: &mut [u32], pitch: usize, columns: &[WallColumn; 4]) {
    let [upper, solid, lower] = bands(columns);
    if upper.start >= lower.end {
        return;
    }
    assert!((lower.end as usize - 1) * pitch + 4 <= pixels.len());
    let (top, bottom) = (lanes(columns, |c| c.top), lanes(columns, |c| c.bottom));
    let origin = lanes(columns, |c| address_of(c.texels.raw().0));
    let row_bytes = lanes(columns, |c| 4 * c.texels.raw().1 as u32);
    let (step, opaque) = (lanes(columns, |c| c.step), constant(OPAQUE));
    let mut row = u32x4_sub(lanes(columns, |c| c.row), u32x4_mul(step, u32x4_sub(top, u32x4_splat(upper.start))));
    let tint = Tint4::new([0, 1, 2, 3].map(|lane| columns[lane].tint));
    let is_tinted = columns.iter().any(|column| !column.tint.is_none());

    let fetch = |row| {
        // SAFETY: `WallColumn::new` keeps each covered row on its texture, and the other lanes are masked to row 0.
        v128_or(unsafe { gather(u32x4_add(origin, u32x4_mul(u32x4_shr(row, ROW_BITS), row_bytes))) }, opaque)
    };
    let pixels = pixels.as_mut_ptr();
    // SAFETY: every `y` is below `lower.end`, whose row was checked above, and one reference lives at a time.
    let four_at = |y: u32| unsafe { &mut *pixels.add(y as usize * pitch).cast::<[u32; 4]>() };
    let ragged = |rows: Range<u32>, row: &mut v128| {
        for y in rows {
            let (mask, four) = (covers(top, bottom, y), four_at(y));
            store(four, v128_bitselect(tint.apply(fetch(v128_and(*row, mask))), load(four), mask));
            *row = u32x4_add(*row, step);
        }
    };
    ragged(upper, &mut row);
    let mut next = || {
        let texels = fetch(row);
        row = u32x4_add(row, step);
        texels
    };
    if is_tinted {
        solid.for_each(|y| store(four_at(y), tint.apply(next())));
    } else {
        solid.for_each(|y| store(four_at(y), next()));
    }
    ragged(lower, &mut row);
}

/// Marks each texel at the frame row where it begins. Neighbours that show one texture column share its shading.
#[inline(never)]
fn mark_texels(WallPainter { marks, shaded }: &mut WallPainter, strip: &[WallColumn; STRIP]) {
    const MARGIN: u32 = 2;
    let (mut shaded_key, mut shaded_rows) = (None, 0..0);
    for (x, column) in strip.iter().enumerate().filter(|(_, column)| column.top < column.bottom) {
        let first = column.row >> ROW_BITS;
        let last = (column.row + (column.bottom - column.top - 1) * column.step) >> ROW_BITS;
        let (texels, pitch) = column.texels.raw();
        let key = Some((address_of(texels), pitch, column.tint));
        if key != shaded_key || first < shaded_rows.start || last >= shaded_rows.end {
            shaded_rows = first.saturating_sub(MARGIN)..(last + 1 + MARGIN).min(column.texels.height() as u32);
            shaded_key = key;
            shade(shaded, column, shaded_rows.clone());
        }
        let colors = &shaded[(first - shaded_rows.start) as usize..=(last - shaded_rows.start) as usize];
        mark_column(&mut marks[column.top as usize..column.bottom as usize], x, column, colors);
    }
}

#[inline(always)]
fn shade(shaded: &mut [u32], column: &WallColumn, rows: Range<u32>) {
    let (texels, pitch) = column.texels.raw();
    let (origin, row_bytes) = (address_of(texels), 4 * pitch as u32);
    let last = u32x4_splat(origin + (rows.end - 1) * row_bytes);
    let mut offsets = u32x4_mul(u32x4_add(u32x4_splat(rows.start), u32x4(0, 1, 2, 3)), u32x4_splat(row_bytes));
    let (origin, stride) = (u32x4_splat(origin), u32x4_splat(4 * row_bytes));
    let (last_offset, tint, opaque) = (u32x4_sub(last, origin), Tint4::splat(column.tint), constant(OPAQUE));
    for four in &mut shaded.as_chunks_mut().0[..rows.len().div_ceil(4)] {
        // SAFETY: no offset passes that of the last of `rows`, which lie on the texture.
        let texels = unsafe { gather(u32x4_add(origin, u32x4_min(offsets, last_offset))) };
        store(four, v128_or(tint.apply(texels), opaque));
        offsets = u32x4_add(offsets, stride);
    }
}

#[inline(always)]
fn mark_column(marks: &mut [[u32; STRIP]], x: usize, column: &WallColumn, colors: &[u32]) {
    // Dividends stay below 2³² and divisors below 2¹⁹, so a reciprocal of this many bits divides exactly.
    const RECIPROCAL_BITS: u32 = 51;
    marks[0][x] = colors[0];
    let step = u64::from(column.step.max(1));
    let reciprocal = (1u64 << RECIPROCAL_BITS).div_ceil(step);
    let to_next_texel = u64::from((1 << ROW_BITS) - (column.row & ((1 << ROW_BITS) - 1)));
    let mut place = (to_next_texel + step - 1).wrapping_mul(reciprocal);
    let stride = reciprocal << ROW_BITS;
    for &color in &colors[1..] {
        // SAFETY: this is the first row to show the texel, and `colors` ends with the texel of the last row.
        unsafe { marks.get_unchecked_mut((place >> RECIPROCAL_BITS) as usize)[x] = color };
        place = place.wrapping_add(stride);
    }
}

/// Carries each mark down its column until the next, writes the rows, and clears the marks.
#[inline(never)]
fn sweep(marks: &mut [[u32; STRIP]], pixels: &mut [u32], pitch: usize, strip: &[WallColumn; STRIP]) {
    let [upper, solid, lower] = bands(strip);
    if upper.start >= lower.end {
        return;
    }
    assert!((lower.end as usize - 1) * pitch + STRIP <= pixels.len() && lower.end as usize <= marks.len());
    let groups = strip.as_chunks::<4>().0;
    let extents = [0, 1, 2, 3].map(|group| (lanes(&groups[group], |c| c.top), lanes(&groups[group], |c| c.bottom)));
    let nothing = constant(0);
    let mut colors = [nothing; 4];
    let mut sweep_row = |y: u32, is_ragged: bool| {
        // SAFETY: `y` is below `lower.end`, which was checked above for both.
        let (marks, line) = unsafe {
            (
                marks.get_unchecked_mut(y as usize),
                pixels.get_unchecked_mut(y as usize * pitch..).get_unchecked_mut(..STRIP),
            )
        };
        for group in 0..4 {
            let (marks, four) = (&mut marks.as_chunks_mut().0[group], &mut line.as_chunks_mut().0[group]);
            let mark = load(marks);
            store(marks, nothing);
            colors[group] = v128_or(mark, v128_and(colors[group], u32x4_eq(mark, nothing)));
            let (top, bottom) = extents[group];
            store(
                four,
                if is_ragged {
                    v128_bitselect(colors[group], load(four), covers(top, bottom, y))
                } else {
                    colors[group]
                },
            );
        }
    };
    upper.for_each(|y| sweep_row(y, true));
    solid.for_each(|y| sweep_row(y, false));
    lower.for_each(|y| sweep_row(y, true));
}
