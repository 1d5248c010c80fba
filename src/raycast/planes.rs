//! The floor, the ceiling and the sky, drawn only where walls will not cover them.

use std::ops::Range;

use super::columns::{Columns, Scene};
use super::grid::Cell;
use super::legend::SurfaceId;
use crate::data::{Result, memory};
use crate::pixel::{Frame, STRIP, fill};
use crate::view::{Fog, MapLine, Point, Sky};

/// Knows for each row which strips a wall covers whole, one bit a strip.
pub(super) struct Cover {
    /// For each 64 strips and each row, the strips whose cover begins or ends there.
    changes: Vec<u64>,
}

impl Cover {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Ok(Self { changes: memory::filled(width.div_ceil(64 * STRIP) * (height + 1), 0)? })
    }
}

/// `line` is working room for one row.
pub(super) fn draw_planes(
    frame: &mut Frame,
    (scene, sky): (&Scene, &Sky),
    columns: &Columns,
    cover: &mut Cover,
    line: &mut [u32],
) -> Result<()> {
    let (width, height) = (frame.width(), frame.height());
    let mut planes = Planes { scene, sky, line, first_floor_row: scene.lens.first_floor_row() };
    let bands = columns.slices.chunks(64 * STRIP).zip(cover.changes.chunks_mut(height + 1));
    for ((slices, changes), left) in bands.zip((0..).step_by(64 * STRIP)) {
        let mut bare = 0u64;
        changes.fill(0);
        for (number, strip) in slices.chunks(STRIP).enumerate() {
            let (top, bottom) =
                strip.iter().fold((0, u32::MAX), |(top, bottom), slice| (slice.top.max(top), slice.bottom.min(bottom)));
            bare |= 1 << number;
            changes[top as usize] ^= 1 << number;
            changes[bottom.max(top) as usize] ^= 1 << number;
        }
        for (y, change) in changes[..height].iter().enumerate() {
            bare ^= change;
            let mut rest = bare;
            while rest != 0 {
                let first = rest.trailing_zeros();
                let end = first + (rest >> first).trailing_ones();
                rest &= u64::MAX.unbounded_shl(end);
                let span = left + first as usize * STRIP..width.min(left + end as usize * STRIP);
                planes.draw(frame.row_mut(y), span, y)?;
            }
        }
    }
    Ok(())
}

struct Planes<'a> {
    scene: &'a Scene<'a>,
    sky: &'a Sky,
    line: &'a mut [u32],
    first_floor_row: usize,
}

/// A cell's floor or ceiling (`None` is sky), and its light.
type Look = (Option<SurfaceId>, f64);

impl Planes<'_> {
    #[inline]
    fn draw(&mut self, row: &mut [u32], span: Range<usize>, y: usize) -> Result<()> {
        let Scene { grid, lens, .. } = self.scene;
        let is_floor = y >= self.first_floor_row;
        // The row on the horizon sees infinitely far.
        let depth = lens.row_depth(y, if is_floor { lens.eye } else { lens.eye - 1.0 }).abs();
        let depth = if depth < 1e12 { depth } else { 1e12 };
        let look_of = |cell: Cell| {
            let kind = grid.kind(cell);
            (if is_floor { Some(kind.floor) } else { kind.ceiling }, grid.light(cell))
        };
        if !grid.varies {
            return self.draw_alike(row, span, (y, depth), look_of(Cell { x: -1, y: -1 }));
        }
        let line = lens.line_at(depth);
        let (mut start, mut x, mut look) = (span.start, span.start, (None, 0.0));
        while x < span.end {
            let (cell, pixels) = cell_under(&line, x);
            let next = look_of(cell);
            if next != look && x > start {
                self.draw_alike(row, start..x, (y, depth), look)?;
                start = x;
            }
            (look, x) = (next, x.saturating_add(pixels));
        }
        self.draw_alike(row, start..span.end, (y, depth), look)
    }

    #[inline(never)]
    fn draw_alike(
        &mut self,
        row: &mut [u32],
        span: Range<usize>,
        (y, depth): (usize, f64),
        (surface, light): Look,
    ) -> Result<()> {
        let Scene { grid, lens, fog, .. } = self.scene;
        let (start, pixels) = (span.start, &mut row[span]);
        let Some(surface) = surface else { return self.sky.draw(pixels, (start, y), lens, self.line) };
        let (texture, tint) = (grid.legend.surface(surface).read()?, Fog::tint(*fog, light, depth));
        if let [color] = texture.pixels() {
            fill(pixels, tint.apply(*color));
        } else {
            lens.line_at(depth).skip(start as f64).draw_repeating(
                pixels,
                &texture.texels(),
                Point { x: 1.0, y: 1.0 },
                tint,
            );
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
