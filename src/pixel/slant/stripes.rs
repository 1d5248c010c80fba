//! A piece that crosses only rows of one colour each, such as a sky's gradient.

use super::{ONE, PIECE, places};
use crate::pixel::fill::fill_line;
use crate::pixel::{Baseline, Vector};

/// Four pixels lie within four rows, so one shuffle picks their colours.
#[derive(Clone, Copy)]
struct Sixteen {
    /// For each four, the bytes to pick from its highest row on, and that row's offset in bytes from the piece's first.
    picks: [[u32; 4]; 4],
    offsets: [i32; 4],
}

pub struct Stripes<'a> {
    /// For each quarter of its first row that a piece may start in.
    patterns: [[Sixteen; PIECE / 16]; 4],
    colors: &'a [u32],
    sin: i32,
    /// The last places at which a pixel surely shows a plain row, and a row of the first one's colour.
    plain_end: i32,
    even_end: i32,
}

impl<'a> Stripes<'a> {
    /// `colors` are those of the picture's first rows, and three more of any. A pixel goes `sin` down, at most a row.
    #[inline(always)]
    pub fn new(colors: &'a [u32], sin: i32) -> Self {
        let plain = &colors[..colors.len().saturating_sub(3).min(1 << 13)];
        let even_rows = plain.iter().take_while(|&&color| color == plain[0]).count();
        // A pattern strays by less than a quarter.
        let [plain_end, even_end] = [plain.len(), even_rows].map(|rows| rows as i32 * ONE - ONE / 4);
        let mut patterns = [[Sixteen { picks: [[0; 4]; 4], offsets: [0; 4] }; PIECE / 16]; 4];
        for four in 0..PIECE {
            let (sixteen, place) = (&mut patterns.as_flattened_mut()[four / 4], four % 4);
            let places = places::<Baseline>((4 * four / PIECE) as i32, sin, (4 * four % PIECE) as i32);
            let highest = (places.to_array()[0] as i32 + 3 * sin.min(0)) >> 16;
            let below = (places - Baseline::splat((highest << 16) as u32)) >> 16;
            sixteen.picks[place] = (below * Baseline::splat(0x0404_0404) + Baseline::splat(0x0302_0100)).to_array();
            sixteen.offsets[place] = 4 * highest;
        }
        Self { patterns, colors, sin, plain_end, even_end }
    }

    /// Draws a piece that starts at `v`, if it is made of sixteens and lies in plain rows. Tells whether it did.
    #[inline(always)]
    pub fn draw<V: Vector>(&self, piece: &mut [u32], v: i32) -> bool {
        let end = v + self.sin * (piece.len() as i32 - 1);
        let (lowest, (sixteens, rest)) = (v.max(end), piece.as_chunks_mut::<16>());
        if lowest > self.plain_end || v.min(end) < ONE / 4 || !rest.is_empty() {
            return false;
        }
        if lowest <= self.even_end {
            sixteens.iter_mut().for_each(|sixteen| fill_line(sixteen, self.colors[0]));
            return true;
        }
        let first = self.colors.as_ptr().wrapping_add((v >> 16) as usize);
        for (sixteen, Sixteen { picks, offsets }) in sixteens.iter_mut().zip(&self.patterns[(v >> 14) as usize % 4]) {
            // SAFETY: the piece lies from row 0 to `plain_end`, and three colours follow that.
            let colors = |four: usize| unsafe { &*first.wrapping_byte_offset(offsets[four] as isize).cast() };
            let fours: &mut [[u32; 4]; 4] = bytemuck::cast_mut(sixteen);
            V::load(colors(0)).swizzle(V::load(&picks[0])).store(&mut fours[0]);
            V::load(colors(1)).swizzle(V::load(&picks[1])).store(&mut fours[1]);
            V::load(colors(2)).swizzle(V::load(&picks[2])).store(&mut fours[2]);
            V::load(colors(3)).swizzle(V::load(&picks[3])).store(&mut fours[3]);
        }
        true
    }
}
