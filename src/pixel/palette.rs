//! Limits a frame to a palette. Its tables fill as colours turn up, and hold only what follows from the palette.

use super::light::dither;
use super::{Baseline, Frame, OPAQUE, Vector};
use crate::data::{Color, Result, limits, memory, require};

type Rgb = [i32; 3];

/// The search for the nearest colour cuts the cube of colours into boxes of this side.
const BOX: i32 = 16;
const BOXES: usize = (256 / BOX as usize).pow(3);
/// Dithering rounds each channel to this many levels.
const LEVELS: u32 = 32;
const RECENT_BITS: u32 = 15;

const HAS_PATTERN: u8 = 1;
const HAS_PALETTE_COLOR: u8 = 2;

pub(crate) struct Palette {
    colors: Vec<u32>,
    /// For each box, a bit for each colour that may be the nearest in it. None is set until it is asked for.
    candidates: Vec<[u32; 8]>,
    /// Colours that were seen, each with the place of its nearest in the top byte.
    recent: Vec<u32>,
    /// For each rounded colour, 16 places whose colours average to it, from dark to light.
    patterns: Vec<[u8; 16]>,
    notes: Vec<u8>,
}

impl Palette {
    /// Colours that are wholly transparent are left out, and the alpha of the others is ignored.
    pub fn new(given: &[Color]) -> Result<Self> {
        require(given.len() <= limits::PALETTE_COLORS, &("palette", "at most 256 colours"))?;
        let mut colors = Vec::new();
        for color in given.iter().filter(|color| color.alpha() > 0) {
            memory::push(&mut colors, color.pixel() & !OPAQUE)?;
        }
        require(!colors.is_empty(), &("palette", "at least one colour that is not transparent"))?;
        let mut notes = memory::filled(LEVELS.pow(3) as usize, 0)?;
        for &color in &colors {
            notes[rounded(color)] = HAS_PALETTE_COLOR;
        }
        Ok(Self {
            candidates: memory::filled(BOXES, [0; 8])?,
            recent: memory::filled(1 << RECENT_BITS, colors[0])?,
            patterns: memory::filled(notes.len(), [0; 16])?,
            notes,
            colors,
        })
    }

    /// Gives each pixel that shows a colour of the palette. Its alpha stays.
    #[inline(never)]
    pub fn limit(&mut self, frame: &mut Frame, dithers: bool) {
        let width = frame.width();
        for (y, row) in frame.covering_mut(0..frame.height()).chunks_exact_mut(width).enumerate() {
            let turns = dither::<Baseline>(0, y).to_array().map(|threshold| threshold as usize / 8 % 16);
            for (x, pixel) in row.iter_mut().enumerate() {
                if *pixel & OPAQUE != 0 {
                    let color = *pixel & !OPAQUE;
                    let limited = if dithers { self.dithered(color, turns[x % 4]) } else { self.nearest(color) };
                    *pixel = (*pixel & OPAQUE) | limited;
                }
            }
        }
    }

    #[inline(always)]
    fn nearest(&mut self, color: u32) -> u32 {
        let slot = (color.wrapping_mul(0x9e37_79b1) >> (32 - RECENT_BITS)) as usize;
        let mut seen = self.recent[slot];
        if seen & !OPAQUE != color {
            seen = color | (u32::from(self.search(rgb(color))) << 24);
            self.recent[slot] = seen;
        }
        self.colors[(seen >> 24) as usize]
    }

    #[inline(always)]
    fn dithered(&mut self, color: u32, turn: usize) -> u32 {
        let cell = rounded(color);
        let notes = self.notes[cell];
        // Art that is already in the palette stays as it was drawn.
        if notes & HAS_PALETTE_COLOR != 0 && self.nearest(color) == color {
            return color;
        }
        if notes & HAS_PATTERN == 0 {
            self.find_pattern(cell);
        }
        self.colors[usize::from(self.patterns[cell][turn])]
    }

    /// Each colour makes up for what those before it missed, so no spacing of the palette has to be guessed.
    #[inline(never)]
    fn find_pattern(&mut self, cell: usize) {
        let level = |axis: u32| (cell as u32 / LEVELS.pow(axis) % LEVELS * 255 + LEVELS / 2 - 1) / (LEVELS - 1);
        let (goal, mut missed, mut pattern) = ([0, 1, 2].map(|axis| level(axis) as i32), [0; 3], [0; 16]);
        for count in 0..pattern.len() {
            let place = self.search([0, 1, 2].map(|axis| (goal[axis] + missed[axis]).clamp(0, 255)));
            let found = rgb(self.colors[usize::from(place)]);
            missed = [0, 1, 2].map(|axis| missed[axis] + goal[axis] - found[axis]);
            let lightness = |place: u8| dot(rgb(self.colors[usize::from(place)]), [3, 6, 1]);
            let at = pattern[..count].partition_point(|&other| lightness(other) <= lightness(place));
            pattern.copy_within(at..count, at + 1);
            pattern[at] = place;
        }
        self.patterns[cell] = pattern;
        self.notes[cell] |= HAS_PATTERN;
    }

    /// The place of the nearest colour. Of two as near, it is the first.
    #[inline(never)]
    fn search(&mut self, color: Rgb) -> u8 {
        const ACROSS: i32 = 256 / BOX;
        let corner = [color[0] & -BOX, color[1] & -BOX, color[2] & -BOX];
        let candidates = &mut self.candidates[(dot(corner, [1, ACROSS, ACROSS * ACROSS]) / BOX) as usize];
        let mut best = u32::MAX;
        for (word, &bits) in candidates.iter().enumerate() {
            let mut bits = bits;
            while bits != 0 {
                let place = word as u32 * 32 + bits.trailing_zeros();
                best = best.min((distance(color, rgb(self.colors[place as usize])) as u32) << 8 | place);
                bits &= bits - 1;
            }
        }
        if best == u32::MAX {
            *candidates = candidates_in(&self.colors, corner);
            return self.search(color);
        }
        best as u8
    }
}

/// All but the colours that the one nearest to a box's middle beats all over that box.
#[cold]
fn candidates_in(colors: &[u32], corner: Rgb) -> [u32; 8] {
    let middle = corner.map(|low| low + BOX / 2);
    let rival = colors.iter().map(|&color| rgb(color)).min_by_key(|&color| distance(color, middle)).unwrap_or(middle);
    let mut bits = [0; 8];
    for (place, &color) in colors.iter().enumerate() {
        let color = rgb(color);
        let toward = |axis: usize| corner[axis] + if color[axis] > rival[axis] { BOX - 1 } else { 0 };
        let best_corner = [toward(0), toward(1), toward(2)];
        bits[place / 32] |= u32::from(distance(color, best_corner) <= distance(rival, best_corner)) << (place % 32);
    }
    bits
}

/// A colour's place among those of [`LEVELS`] levels a channel.
#[inline(always)]
fn rounded(color: u32) -> usize {
    let level = |shift: u32| (((color >> shift) & 255) * ((LEVELS - 1) * 257) + (1 << 15)) >> 16;
    (level(0) + (level(8) + level(16) * LEVELS) * LEVELS) as usize
}

#[inline(always)]
fn rgb(color: u32) -> Rgb {
    [color as i32 & 255, (color >> 8) as i32 & 255, (color >> 16) as i32]
}

#[inline(always)]
fn dot(a: Rgb, b: Rgb) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Squared.
#[inline(always)]
fn distance(a: Rgb, b: Rgb) -> i32 {
    let apart = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    dot(apart, apart)
}
