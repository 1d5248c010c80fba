//! The floor, the ceiling and the sky, drawn only where walls will not cover them.

use super::grid::{Cell, Grid};
use super::legend::SurfaceId;
use super::scene::Scene;
use crate::data::{Result, memory};
use crate::pixel::{Frame, STRIP, Sampler, Span, Tint, Walls, at_most, round_bits};
use crate::view::{Fog, MapLine, Point, Room, Sky};

/// The columns whose strips fit in one number, at a bit a strip.
const BAND: usize = 64 * STRIP;

/// Knows for each row which strips no wall covers whole.
pub(super) struct Cover {
    /// For each row and each band, a bit for each such strip.
    bare: Vec<u64>,
    bands: usize,
}

impl Cover {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let bands = width.div_ceil(BAND);
        Ok(Self { bare: memory::filled(bands * (height + 1), 0)?, bands })
    }

    #[inline(never)]
    fn measure(&mut self, walls: &Walls, width: usize) {
        self.bare.fill(0);
        for x in (0..width).step_by(STRIP) {
            let [covered, _] = walls.rows_of_strip(x);
            let mut flip = |y: usize| self.bare[y * self.bands + x / BAND] ^= 1 << (x % BAND / STRIP);
            flip(0);
            flip(covered.start);
            flip(covered.end);
        }
        for place in self.bands..self.bare.len() {
            self.bare[place] ^= self.bare[place - self.bands];
        }
    }
}

#[inline(never)]
pub(super) fn draw_planes(
    frame: &mut Frame,
    (scene, sky): (&Scene, &Sky),
    walls: &Walls,
    cover: &mut Cover,
    Room { line, backdrop }: &mut Room,
) -> Result<()> {
    let (Scene { grid, lens, fog, .. }, mut planes) = (scene, Planes { scene, sky, line });
    let (first_floor_row, mut is_measured) = (lens.first_floor_row(), false);
    for is_floor in [false, true] {
        let rows = if is_floor { first_floor_row..lens.height } else { 0..first_floor_row };
        let usual = grid.look_of(Cell { x: -1, y: -1 }, is_floor).0;
        let texture = usual.map(|surface| grid.legend.surface(surface).read()).transpose()?;
        let sampler = texture.as_ref().map(|texture| Sampler::new(texture, true));
        if let (Some(color), None, false) = (sampler.and_then(|it| it.plain_color(Tint::NONE)), fog, grid.varies) {
            backdrop.paint(frame, rows, color);
            continue;
        }
        for y in rows {
            // The row on the horizon sees infinitely far.
            let depth = at_most(lens.row_depth(y, if is_floor { lens.eye } else { lens.eye - 1.0 }).abs(), 1e12);
            let plain = match &sampler {
                _ if grid.varies => None,
                Some(sampler) => sampler.plain_color(Fog::tint(*fog, 1.0, depth)),
                None => sky.plain_color(y, lens),
            };
            if let Some(color) = plain {
                backdrop.paint(frame, y..y + 1, color);
                continue;
            }
            if !std::mem::replace(&mut is_measured, true) {
                cover.measure(walls, lens.width);
            }
            backdrop.release(y);
            let mut row = frame.row_span(y);
            for band in 0..cover.bands {
                let mut rest = cover.bare[y * cover.bands + band];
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
    if backdrop.is_used {
        for x in (0..lens.width).step_by(STRIP) {
            let [covered, touched] = walls.rows_of_strip(x);
            backdrop.mend(frame, x, covered);
            backdrop.stain(x..x + 1, touched);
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
        let line = lens.line_at(depth).skip(x as f64).in_texels(sampler.sides());
        sampler.draw(span, &line, &Fog::tint(*fog, light, depth));
        Ok(())
    }

    /// Cuts the span wherever the cells under it look different.
    #[inline(never)]
    fn draw_by_cell(&mut self, mut span: Span, place: Place, is_floor: bool) -> Result<()> {
        let (grid, length) = (self.scene.grid, span.len());
        let line = self.scene.lens.line_at(place.depth).skip(place.x as f64);
        let apart = Point { x: 1.0 / line.step.x.abs(), y: 1.0 / line.step.y.abs() };
        let (mut start, mut x, mut look) = (0, 0, (None, 0.0));
        while start < length {
            let (cell, pixels) = cell_under(&line, apart, x);
            let next = grid.look_of(cell, is_floor);
            if x > start && (next != look || x == length) {
                let texture = look.0.map(|surface| grid.legend.surface(surface).read()).transpose()?;
                let sampler = texture.as_ref().map(|texture| Sampler::new(texture, true));
                self.draw(span.part(start, x), Place { x: place.x + start, ..place }, sampler.as_ref(), look.1)?;
                start = x;
            }
            (look, x) = (next, length.min(x.saturating_add(pixels)));
        }
        Ok(())
    }
}

/// The cell under pixel `x`, and how many pixels from there on lie in it: at least one.
///
/// `apart` has the pixels from one cell edge to the next, on each axis.
#[inline(always)]
fn cell_under(line: &MapLine, apart: Point, x: usize) -> (Cell, usize) {
    let point = line.at(x as f64);
    let pixels_left = |at: f64, step: f64, apart: f64| {
        let past_edge = at - at.floor();
        if step < 0.0 { (past_edge * apart).floor() + 1.0 } else { ((1.0 - past_edge) * apart).ceil() }
    };
    let (across, down) = (pixels_left(point.x, line.step.x, apart.x), pixels_left(point.y, line.step.y, apart.y));
    (Cell::at(point.x, point.y), (round_bits(at_most(if across < down { across } else { down }, 1e6)) as usize).max(1))
}
