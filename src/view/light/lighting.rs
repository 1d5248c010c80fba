//! The light of one frame.

use std::cell::RefCell;

use super::lamp::{Lamp, Sums};
use super::lattice::{Lattice, Setting};
use super::shadow::SIDE;
use super::{Casters, Lights, Track, open_air};
use crate::data::{Color, Result, memory};
use crate::pixel::{Bands, Brightness, Knots, Rises, Span, Tint, fill, illuminate};
use crate::view::{Cell, FloorRow, Lens, MapLine, Point};

/// A lamp still counts if it comes this many cells near the view, for the cells and sprites that reach into that.
const MARGIN: f64 = 4.0;
/// Mixing a cell's points carries light less than this many cells past a lamp's circle.
const BLUR: f64 = 0.5;

/// Working memory for one frame width.
pub(crate) struct LightScratch {
    pub(super) row: Vec<u32>,
    pub(super) knots: Vec<[u32; 4]>,
    /// All 0 between spans.
    pub(super) sums: Vec<Sums>,
}

impl LightScratch {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self {
            row: memory::filled(width + 84, 0)?,
            knots: memory::filled(width / 16 + 2, [0; 4])?,
            sums: memory::filled(width / 4 + 2, Sums::default())?,
        })
    }
}

pub(crate) struct Lighting<'a> {
    lens: &'a Lens,
    ambient: [f32; 3],
    /// The ambient light on a cell that has all of it.
    full_base: Brightness,
    pub bands: Bands,
    /// Those that may be seen come first.
    lamps: &'a [Lamp],
    seen: usize,
    /// The least and the greatest depth at which those light a floor.
    depths: (f64, f64),
    shadows: Option<(&'a RefCell<Lattice>, Setting<'a>)>,
    scratch: &'a RefCell<LightScratch>,
}

impl<'a> Lighting<'a> {
    /// `None` if there is nothing to do. `reach` is the greatest depth that shows, if the frame is the lens's own.
    pub fn new(
        Lights { ambient, bands, list, lamps, lattice, .. }: &'a mut Lights,
        (lens, reach): (&'a Lens, Option<f64>),
        casters: Option<&'a dyn Casters>,
        scratch: &'a RefCell<LightScratch>,
    ) -> Option<Self> {
        lamps.clear();
        lamps.extend(list.iter().filter_map(Lamp::new));
        lamps.iter_mut().for_each(|lamp| lamp.place = lens.terrain.nearest(lamp.place, lens.origin));
        let [red, green, blue, _] = ambient.channels();
        if lamps.is_empty() && Color::rgb(red, green, blue) == Color::WHITE && *bands == Bands(0) {
            return None;
        }
        let (mut seen, mut depths) = (0, (f64::INFINITY, 0.0));
        let (half_view, margin) = (lens.half_view, if casters.is_some() { MARGIN } else { 0.0 });
        let slant = (1.0 + half_view * half_view).sqrt();
        for place in 0..lamps.len() {
            let Lamp { place: Point { x, y }, radius, .. } = lamps[place];
            let (depth, side) = lens.ahead_and_side(x, y);
            let shows = |radius: f64| {
                reach.is_none_or(|reach| {
                    depth > -radius && depth - radius < reach && side.abs() - depth * half_view < radius * slant
                })
            };
            if shows(radius + BLUR) {
                depths = (f64::min(depths.0, depth - radius - BLUR), f64::max(depths.1, depth + radius + BLUR));
            }
            if shows(radius + margin) {
                lamps.swap(seen, place);
                seen += 1;
            }
        }
        let shadows = lattice.as_ref().zip(casters).map(|(lattice, casters)| {
            let setting = Setting { lamps: &lamps[..seen], casters, lens };
            lattice.borrow_mut().start_frame(&setting);
            (lattice, setting)
        });
        let ambient = [red, green, blue].map(|channel| f32::from(channel) / 255.0);
        Some(Self {
            lens,
            ambient,
            full_base: Brightness::new(ambient),
            bands: *bands,
            lamps,
            seen,
            depths,
            shadows,
            scratch,
        })
    }

    /// The brightness at `point`, which lies in `cell` or on its edge. `cell_light` is the cell's own, from 0 to 1.
    #[inline(never)]
    pub fn at(&self, cell: Cell, point: Point, cell_light: f64) -> Brightness {
        if self.shadows.is_none() {
            return open_air::at(self.lamps, point, self.base(cell_light));
        }
        let mut four = [[0; 4]];
        self.on_track((&Track::at(cell, point), 0), cell_light, &mut four);
        Brightness::from_bits(four[0][0])
    }

    /// Writes the bits of the brightness at every so many pixels of a track, in a world with shadows.
    #[inline(never)]
    fn on_track(&self, track: (&Track, usize), cell_light: f64, fours: &mut [[u32; 4]]) {
        let base = self.base(cell_light);
        match &self.shadows {
            Some((lattice, setting)) => lattice.borrow_mut().light(setting, track, base, fours),
            None => fill(fours.as_flattened_mut(), base.bits()),
        }
    }

    /// The same for each column of a wall, dimmed by `shade`. It is taken at every fourth, unless light may change abruptly
    /// because the cell `is_parted`.
    #[inline(always)]
    pub fn on_wall(&self, track: &Track, (cell_light, is_parted): (f64, bool), shade: &Tint, fours: &mut [[u32; 4]]) {
        let knots = &mut self.scratch.borrow_mut().knots[..fours.len() / 4 + 1];
        let (taken, apart) = if is_parted { (&mut *fours, 1) } else { (&mut *knots, 1 << Knots::LEAST_BITS) };
        self.on_track((track, apart), cell_light, taken);
        shade.cover(taken);
        if !is_parted {
            Knots::new(&knots.as_flattened()[..fours.len() + 1], Knots::LEAST_BITS).write(fours);
        }
    }

    /// Whether a span of floor must have no hidden pixels, since light from behind a wall would reach the others.
    #[inline(always)]
    pub fn has_shadows(&self) -> bool {
        self.shadows.is_some() && self.seen > 0
    }

    /// The light on `length` pixels of floor in a world with shadows. `room` holds a row.
    #[inline(never)]
    pub fn on_floor<'b>(&self, seen: &FloorRow, length: usize, cell_light: f64, room: &'b mut [[u32; 4]]) -> Knots<'b> {
        // Rows near the horizon cross a cell at every pixel, and are seldom lit.
        if !(self.depths.0..self.depths.1).contains(&seen.depth) {
            return Knots::level(self.base(cell_light), length, room);
        }
        // From one to two steps of a cell's points apart, and closer in a row that crosses the edge of a shadow.
        let Point { x, y } = seen.line.step;
        let mut bits = Knots::bits_for((SIDE / 2) as f64 * if x.abs() > y.abs() { x } else { y });
        let track = &Track::along(&Track::drawn_back(seen.line, self.lens.origin), length);
        loop {
            let count = Knots::count(length, bits).div_ceil(4);
            self.on_track((track, 1 << bits), cell_light, &mut room[..count]);
            let rises = Rises::of(&room[..count]);
            if bits == Knots::LEAST_BITS || rises.are_smooth() {
                return Knots::new(room[..count].as_flattened(), bits).with_rises(rises);
            }
            bits = (bits - 2).max(Knots::LEAST_BITS);
        }
    }

    /// Lights by `knots`, and then fogs, a span that starts at the frame's pixel `at`. Without any, it has the light of
    /// the last span.
    #[inline(always)]
    pub fn apply_knots(&self, span: Span, at: (usize, usize), knots: Option<&Knots>, fog: &Tint) {
        let row = &mut self.scratch.borrow_mut().row;
        knots.inspect(|knots| knots.write(row[..span.len() + 3].as_chunks_mut().0));
        illuminate(span, at, row, self.bands, fog);
    }

    /// Lights and then fogs a span of floor in the open air, which starts at the frame's pixel `at` and shows `line`.
    #[inline(never)]
    pub fn apply(&self, span: Span, at: (usize, usize), line: &MapLine, fog: &Tint) {
        let scratch = &mut *self.scratch.borrow_mut();
        open_air::along(&self.lamps[..self.seen], (line, span.len()), self.full_base, scratch);
        illuminate(span, at, &scratch.row, self.bands, fog);
    }

    /// Lights a span of uneven ground that starts at the picture's pixel `at`, and whose pixels lie at `depths`.
    pub fn apply_over(&self, span: Span, at: (usize, usize), depths: &[[f32; 4]]) {
        let LightScratch { row, sums, .. } = &mut *self.scratch.borrow_mut();
        open_air::over(&self.lamps[..self.seen], (self.lens, at.0, depths), self.full_base, sums, row);
        illuminate(span, at, row, self.bands, &Tint::NONE);
    }

    #[inline]
    fn base(&self, cell_light: f64) -> Brightness {
        if cell_light == 1.0 {
            return self.full_base;
        }
        let ([red, green, blue], share) = (self.ambient, cell_light as f32);
        Brightness::new([red * share, green * share, blue * share])
    }
}
