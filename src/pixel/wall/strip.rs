//! Sixteen columns, with their textures turned into addresses.

use std::arch::wasm32::*;

use super::{Field, ROW_BITS, STRIP, Walls};
use crate::data::{Color, Result};
use crate::pixel::Texture;
use crate::pixel::vector::{address_of, load};

/// Four columns. The kernels' unchecked reads and writes rest on what is said here.
#[derive(Clone, Copy, Default)]
pub struct Group {
    /// `top ≤ bottom ≤` the frame's height.
    pub top: [u32; 4],
    pub bottom: [u32; 4],
    /// The texel of any row up to `last_row` lies at `origin + (row >> ROW_BITS) · row_bytes`.
    pub origin: [u32; 4],
    pub row_bytes: [u32; 4],
    pub last_row: [u32; 4],
    /// Below 2³¹.
    pub row: [u32; 4],
    pub step: [u32; 4],
    pub tint: [u32; 4],
}

/// Its addresses hold while the textures live and nothing resizes them, so it must not outlast one `Walls::draw`.
pub struct Strip<'a> {
    groups: [Group; STRIP / 4],
    textures: &'a [Texture],
    pub fog: Color,
    /// The texture that was last looked up: its place in the list, its address, its width and its height.
    /// All 0 before the first.
    recent: [u32; 4],
}

impl<'a> Strip<'a> {
    pub fn new(textures: &'a [Texture], fog: Color) -> Self {
        Self { groups: Default::default(), textures, fog, recent: [0; 4] }
    }

    #[inline(always)]
    pub fn groups(&self) -> &[Group; STRIP / 4] {
        &self.groups
    }

    #[inline(always)]
    pub fn load(&mut self, walls: &Walls, x: usize, frame_height: usize) -> Result<()> {
        let fours = |field: Field| walls.strip(field, x).as_chunks::<4>().0;
        let (tops, bottoms, textures) = (fours(Field::Top), fours(Field::Bottom), fours(Field::Texture));
        let (columns, rows, steps, tints) =
            (fours(Field::Column), fours(Field::Row), fours(Field::Step), fours(Field::Tint));
        for place in 0..STRIP / 4 {
            let [origin, width, height] = self.look_up(&textures[place])?;
            let top = u32x4_min(load(&tops[place]), u32x4_splat(frame_height as u32));
            let bottom = u32x4_max(top, u32x4_min(load(&bottoms[place]), u32x4_splat(frame_height as u32)));
            let column = u32x4_min(load(&columns[place]), u32x4_sub(width, u32x4_splat(1)));
            let last_row = u32x4_sub(u32x4_shl(height, ROW_BITS), u32x4_splat(1));
            self.groups[place] = Group {
                top: bytemuck::cast(top),
                bottom: bytemuck::cast(bottom),
                origin: bytemuck::cast(u32x4_add(origin, u32x4_shl(column, 2))),
                row_bytes: bytemuck::cast(u32x4_shl(width, 2)),
                last_row: bytemuck::cast(last_row),
                row: bytemuck::cast(u32x4_min(load(&rows[place]), last_row)),
                step: steps[place],
                tint: tints[place],
            };
        }
        Ok(())
    }

    /// The addresses, widths and heights of four textures.
    #[inline(always)]
    fn look_up(&mut self, places: &[u32; 4]) -> Result<[v128; 3]> {
        let spread =
            |[_, origin, width, height]: [u32; 4]| [u32x4_splat(origin), u32x4_splat(width), u32x4_splat(height)];
        let mut found = spread(self.recent);
        let mut is_known =
            if self.recent[1] == 0 { u32x4_splat(0) } else { u32x4_eq(load(places), u32x4_splat(self.recent[0])) };
        while !u32x4_all_true(is_known) {
            let place = places[(u32x4_bitmask(is_known).trailing_ones() % 4) as usize];
            let texture = self.textures[place as usize].read()?;
            self.recent = [place, address_of(texture.pixels()), texture.width() as u32, texture.height() as u32];
            let (own, is_own) = (spread(self.recent), u32x4_eq(load(places), u32x4_splat(place)));
            let take = |field: usize| v128_bitselect(own[field], found[field], is_own);
            (found, is_known) = ([take(0), take(1), take(2)], v128_or(is_known, is_own));
        }
        Ok(found)
    }
}

/// The edges of three bands of rows: some of the columns cover the first and the last, and all cover the middle one.
#[inline(always)]
pub fn bands(groups: &[Group]) -> [u32; 4] {
    let (mut lowest, mut highest) = (u32x4_splat(u32::MAX), u32x4_splat(0));
    for group in groups {
        // Rows fit in 16 bits, so tops and bottoms share a vector.
        let rows = v128_or(load(&group.top), u32x4_shl(load(&group.bottom), 16));
        (lowest, highest) = (u16x8_min(lowest, rows), u16x8_max(highest, rows));
    }
    let across = |rows: v128, pick: fn(v128, v128) -> v128| {
        let rows = pick(rows, u32x4_shuffle::<2, 3, 0, 1>(rows, rows));
        u32x4_extract_lane::<0>(pick(rows, u32x4_shuffle::<1, 0, 3, 2>(rows, rows)))
    };
    let (lowest, highest) = (across(lowest, u16x8_min), across(highest, u16x8_max));
    [lowest & 0xffff, highest & 0xffff, (lowest >> 16).max(highest & 0xffff), highest >> 16]
}
