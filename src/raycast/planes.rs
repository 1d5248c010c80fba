//! The floor, the ceiling and the sky, drawn only where walls will not cover them.

use super::grid::{Cell, Grid};
use super::legend::SurfaceId;
use super::scene::Scene;
use crate::data::{Result, limits, memory};
use crate::pixel::{Frame, STRIP, Sampler, Span, Walls, at_most, fill};
use crate::view::{Fog, MapLine, Sky};

/// The columns whose strips fit in one number, at a bit a strip.
const BAND: usize = 64 * STRIP;

/// Knows for each row which strips a wall covers whole.
pub(super) struct Cover {
    /// For each row and each band, the strips whose cover begins or ends there.
    changes: Vec<u64>,
    bands: usize,
}

impl Cover {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let bands = width.div_ceil(BAND);
        Ok(Self { changes: memory::filled(bands * (height + 1), 0)?, bands })
    }

    fn measure(&mut self, walls: &Walls, width: usize) {
        self.changes.fill(0);
        for x in (0..width).step_by(STRIP) {
            let rows = walls.covered_rows(x);
            // Each strip starts bare.
            for y in [0, rows.start, rows.end] {
                self.changes[y * self.bands + x / BAND] ^= 1 << (x % BAND / STRIP);
            }
        }
    }
}

/// `line` is working room for one row.
#[inline(never)]
pub(super) fn draw_planes(
    frame: &mut Frame,
    (scene, sky): (&Scene, &Sky),
    walls: &Walls,
    cover: &mut Cover,
    line: &mut [u32],
) -> Result<()> {
    let (Scene { grid, lens, .. }, mut planes) = (scene, Planes { scene, sky, line });
    let (mut bare, first_floor_row) = ([0u64; limits::IMAGE_SIDE as usize / BAND], lens.first_floor_row());
    cover.measure(walls, lens.width);
    for (is_floor, rows) in [(false, 0..first_floor_row), (true, first_floor_row..lens.height)] {
        let usual = grid.look_of(Cell { x: -1, y: -1 }, is_floor).0;
        let texture = usual.map(|surface| grid.legend.surface(surface).read()).transpose()?;
        let sampler = texture.as_ref().map(|texture| Sampler::new(texture.texels(), true));
        for y in rows {
            // The row on the horizon sees infinitely far.
            let depth = at_most(lens.row_depth(y, if is_floor { lens.eye } else { lens.eye - 1.0 }).abs(), 1e12);
            let mut row = frame.row_span(y);
            for (band, (bare, change)) in
                bare[..cover.bands].iter_mut().zip(&cover.changes[y * cover.bands..]).enumerate()
            {
                *bare ^= change;
                let mut rest = *bare;
                while rest != 0 {
                    let first = rest.trailing_zeros();
                    let end = first + (rest >> first).trailing_ones();
                    rest &= u64::MAX.unbounded_shl(end);
                    let x = band * BAND + first as usize * STRIP;
                    let span = row.part(x, lens.width.min(band * BAND + end as usize * STRIP));
                    if grid.varies {
                        planes.draw_by_cell(span, Place { x, y, depth }, is_floor)?;
                    } else {
                        planes.draw(span, Place { x, y, depth }, sampler.as_ref(), 1.0)?;
                    }
                }
            }
        }
    }
    Ok(())
}

struct Planes<'a> {
    scene: &'a Scene<'a>,
    sky: &'a Sky,
    line: &'a mut [u32],
}

/// Where a span starts in the frame, and how deep its row lies.
#[derive(Clone, Copy)]
struct Place {
    x: usize,
    y: usize,
    depth: f64,
}

/// A cell's floor or ceiling (`None` is sky), and its light.
type Look = (Option<SurfaceId>, f64);

impl Grid {
    #[inline(always)]
    fn look_of(&self, cell: Cell, is_floor: bool) -> Look {
        let kind = self.kind(cell);
        (if is_floor { Some(kind.floor) } else { kind.ceiling }, self.light(cell))
    }
}

impl Planes<'_> {
    /// No sampler is the sky.
    #[inline(always)]
    fn draw(&mut self, span: Span, Place { x, y, depth }: Place, sampler: Option<&Sampler>, light: f64) -> Result<()> {
        let Scene { lens, fog, .. } = self.scene;
        let Some(sampler) = sampler else { return self.sky.draw(span.pixels(), (x, y), lens, self.line) };
        let tint = Fog::tint(*fog, light, depth);
        match sampler.plain_color(tint) {
            Some(color) => fill(span.pixels(), color),
            None => sampler.draw(span, &lens.line_at(depth).skip(x as f64).in_texels(sampler.sides()), &tint),
        }
        Ok(())
    }

    /// Cuts the span wherever the cells under it look different.
    #[inline(never)]
    fn draw_by_cell(&mut self, mut span: Span, place: Place, is_floor: bool) -> Result<()> {
        let (grid, length) = (self.scene.grid, span.len());
        let line = self.scene.lens.line_at(place.depth).skip(place.x as f64);
        let (mut start, mut x, mut look) = (0, 0, (None, 0.0));
        while start < length {
            let (cell, pixels) = cell_under(&line, x);
            let next = grid.look_of(cell, is_floor);
            if x > start && (next != look || x == length) {
                let texture = look.0.map(|surface| grid.legend.surface(surface).read()).transpose()?;
                let sampler = texture.as_ref().map(|texture| Sampler::new(texture.texels(), true));
                self.draw(span.part(start, x), Place { x: place.x + start, ..place }, sampler.as_ref(), look.1)?;
                start = x;
            }
            (look, x) = (next, length.min(x.saturating_add(pixels)));
        }
        Ok(())
    }
}

/// The cell under pixel `x`, and how many pixels from there on lie in it: at least one.
#[inline]
fn cell_under(line: &MapLine, x: usize) -> (Cell, usize) {
    let point = line.at(x as f64);
    let pixels_left = |at: f64, step: f64| {
        let past_edge = at - at.floor();
        if step < 0.0 { (past_edge / -step).floor() + 1.0 } else { ((1.0 - past_edge) / step.abs()).ceil() }
    };
    let (across, down) = (pixels_left(point.x, line.step.x), pixels_left(point.y, line.step.y));
    (Cell::at(point.x, point.y), (if across < down { across } else { down } as usize).max(1))
}
