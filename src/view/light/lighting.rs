//! The light of one frame.

use std::cell::RefCell;

use super::lamp::{Lamp, Sums};
use super::lattice::{Lattice, Setting};
use super::patch::CellLight;
use super::recent::Recent;
use super::{Casters, Lights, open_air};
use crate::data::{Color, Result, memory};
use crate::pixel::{Bands, Brightness, Span, Tint, fill, illuminate};
use crate::view::{Cell, FloorRow, Lens, MapLine, Point};

/// A lamp still counts if it comes this many cells near the view, for the cells and sprites that reach into that.
const MARGIN: f64 = 4.0;

/// Working memory for one frame width.
pub(crate) struct LightScratch {
    row: Vec<u32>,
    recent: Recent,
    sums: Vec<Sums>,
}

impl LightScratch {
    pub fn new(width: usize) -> Result<Self> {
        Ok(Self {
            row: memory::filled(width + 84, 0)?,
            recent: Recent::NONE,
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
    /// The least and the greatest depth that those reach.
    depths: (f64, f64),
    shadows: Option<(&'a RefCell<Lattice>, &'a dyn Casters)>,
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
            let ((depth, side), radius) = (lens.ahead_and_side(x, y), radius + margin);
            let shows =
                |reach| depth > -radius && depth - radius < reach && side.abs() - depth * half_view < radius * slant;
            if reach.is_none_or(shows) {
                depths = (f64::min(depths.0, depth - radius), f64::max(depths.1, depth + radius));
                lamps.swap(seen, place);
                seen += 1;
            }
        }
        let shadows = lattice.as_ref().zip(casters).inspect(|(lattice, _)| lattice.borrow_mut().start_frame());
        scratch.borrow_mut().recent.clear();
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
        let base = self.base(cell_light);
        match &self.shadows {
            Some((lattice, casters)) => lattice.borrow_mut().at(self.setting(*casters), cell, base, point),
            None => open_air::at(self.lamps, point, base),
        }
    }

    /// Lends `work` the light within one cell of a world with shadows, to ask for at many points.
    #[inline(always)]
    pub fn in_cell(&self, cell: Cell, cell_light: f64, work: impl FnOnce(CellLight)) {
        let base = self.base(cell_light);
        match &self.shadows {
            Some((lattice, casters)) => work(lattice.borrow_mut().in_cell(self.setting(*casters), cell, base)),
            None => work(CellLight { cell, base, points: None }),
        }
    }

    /// Whether rows of floor are quickest to light from near to far.
    #[inline(always)]
    pub fn shares_rows(&self) -> bool {
        self.shadows.is_some() && self.seen > 0
    }

    /// Lights and then fogs a span of floor that starts at the frame's pixel `at`, and shows `seen` from there on.
    #[inline(never)]
    pub fn apply(&self, span: Span, at: (usize, usize), seen: &FloorRow, cell_light: f64, fog: &Tint) {
        let (LightScratch { row, recent, sums }, base, length) =
            (&mut *self.scratch.borrow_mut(), self.base(cell_light), span.len());
        let (FloorRow { depth, line }, row) = (seen, &mut row[at.0..]);
        match &self.shadows {
            None => open_air::along(&self.lamps[..self.seen], (line, length), base, sums, row),
            Some(_) if recent.holds(at.0..at.0 + length, base, *depth, self.lens.focal) => {}
            // Rows near the horizon cross a cell at every pixel, and are seldom lit.
            Some((lattice, casters)) if (self.depths.0..self.depths.1).contains(depth) => {
                // A pixel exactly at a wall's foot belongs to the cell before the wall.
                let line = &MapLine { start: self.lens.origin, step: Point::default() }.toward(*line, 0.9999);
                lattice.borrow_mut().along(self.setting(*casters), line, length, base, row);
            }
            Some(_) => fill(&mut row[..length + 3], base.bits()),
        }
        illuminate(span, at, row, self.bands, fog);
    }

    /// Lights a span of uneven ground that starts at the picture's pixel `at`, and whose pixels lie at `depths`.
    pub fn apply_over(&self, span: Span, at: (usize, usize), depths: &[[f32; 4]]) {
        let LightScratch { row, sums, .. } = &mut *self.scratch.borrow_mut();
        open_air::over(&self.lamps[..self.seen], (self.lens, at.0, depths), self.full_base, sums, row);
        illuminate(span, at, row, self.bands, &Tint::NONE);
    }

    fn setting(&self, casters: &'a dyn Casters) -> Setting<'a> {
        Setting { lamps: &self.lamps[..self.seen], casters }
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
