//! Finds the spans of a flat level's floor and ceiling, which lie at one height each.

use std::ops::Range;

use super::cover::Cover;
use super::floor_spans::{FloorSpan, Floors, with_samplers};
use super::grid::Cell;
use super::legend::SurfaceId;
use super::scene::Scene;
use crate::data::Result;
use crate::pixel::{SPILL, Sampler, Slices, Tint, at_most, round_bits};
use crate::view::{Fog, Lighting};

#[derive(Clone, Copy, PartialEq)]
enum Plane {
    Ceiling,
    Floor,
}

pub(super) struct Planes<'a> {
    scene: &'a Scene<'a>,
    /// The walls, until `cover` has measured them. A frame of plain rows never needs that.
    unmeasured: Option<&'a Slices>,
    cover: &'a mut Cover,
}

impl<'a> Planes<'a> {
    pub fn new(scene: &'a Scene<'a>, walls: &'a Slices, cover: &'a mut Cover) -> Self {
        Self { scene, unmeasured: Some(walls), cover }
    }

    /// Paints what the walls leave bare, or lists it if cells vary. A row of one colour goes straight to the
    /// background, which keeps it.
    pub fn list(&mut self, floors: &mut Floors) -> Result<()> {
        let blank = self.scene.grid.kind(Cell { x: -1, y: -1 });
        let surfaces = [blank.ceiling, Some(blank.floor)];
        with_samplers(&self.scene.grid.legend.surfaces, surfaces, &mut |samplers| self.list_rows(floors, samplers))
    }

    /// `samplers` are those of the ceiling and the floor, unless cells vary.
    #[inline(never)]
    fn list_rows(&mut self, floors: &mut Floors, samplers: &[Option<Sampler>; 2]) -> Result<()> {
        let (scene @ &Scene { grid, lens, fog, lighting, .. }, horizon) =
            (self.scene, self.scene.lens.first_floor_row());
        let mut rows = [0..horizon, horizon..lens.height];
        for (rows, sampler) in rows.iter_mut().zip(samplers) {
            if let (Some(color), None, false) =
                (sampler.and_then(|it| it.plain_color(Tint::NONE)), fog, grid.varies || lighting.is_some())
            {
                floors.background.fill_rows(std::mem::take(rows), color);
            }
        }
        let [mut above, mut below] = rows;
        // From midway between them, a row of ceiling and its mirror image in the horizon show the same places. Both are
        // then painted from near to far, and two such rows add up to this.
        let mirror_sum = Some(round_bits(2.0 * lens.horizon_row - 1.0) as usize).filter(|&sum| {
            sum as f64 == 2.0 * lens.horizon_row - 1.0 && lens.eye == 0.5 && !grid.varies && samplers[0].is_some()
        });
        if mirror_sum.is_some() {
            floors.allow_rows_in_any_order();
        }
        while !(above.is_empty() && below.is_empty()) {
            let sums = mirror_sum.filter(|_| !below.is_empty()).map(|sum| (above.start + below.end - 1, sum));
            let is_floor = above.is_empty() || sums.is_some_and(|(sum, mirror_sum)| sum > mirror_sum);
            let y = match (is_floor, sums) {
                (false, _) => above.next(),
                (true, None) => below.next(),
                (true, Some(_)) => below.next_back(),
            };
            let (y, place) = (y.unwrap_or_default(), usize::from(is_floor));
            let (plane, height) = if is_floor { (Plane::Floor, 0.0) } else { (Plane::Ceiling, 1.0) };
            // The row on the horizon sees infinitely far.
            let depth = at_most(lens.row_depth(y, lens.eye - height).abs(), 1e12);
            let sampler = samplers[place].as_ref();
            let plain = match sampler {
                _ if grid.varies => None,
                Some(_) if fog.is_none() => None,
                Some(sampler) => {
                    let fog = Fog::tint(fog, 1.0, depth);
                    sampler.plain_color(fog).filter(|_| lighting.is_none() || fog.hides_all())
                }
                None => floors.pass.sky.plain_color(y, lens),
            };
            if let Some(color) = plain {
                floors.background.fill_rows(y..y + 1, color);
                continue;
            }
            if let Some(walls) = self.unmeasured.take() {
                self.cover.measure(walls, lens, lighting.is_some_and(Lighting::has_shadows));
            }
            let may_have_twin = !is_floor
                && sums.is_some_and(|(sum, mirror_sum)| sum == mirror_sum)
                && (below.end - y - 2) * lens.width >= SPILL;
            let (stretches, is_same) = self.cover.stretches(y, if may_have_twin { below.end - 1 } else { y });
            let twin = if may_have_twin && is_same { below.next_back().zip(samplers[1].as_ref()) } else { None };
            match sampler {
                _ if grid.varies => {
                    for &[start, end] in stretches {
                        cut_by_cell(scene, (y, depth), start..end, plane, floors)?;
                    }
                }
                Some(sampler) => floors.draw((y, sampler), twin, (depth, 1.0), stretches),
                None => floors.draw_sky(y, stretches)?,
            }
        }
        Ok(())
    }
}

/// A cell's floor or ceiling (`None` is sky), and its light.
#[inline(always)]
fn look_of(Scene { grid, .. }: &Scene, cell: Cell, plane: Plane) -> (Option<SurfaceId>, f64) {
    let kind = grid.kind(cell);
    (if plane == Plane::Floor { Some(kind.floor) } else { kind.ceiling }, grid.light(cell))
}

/// Lists some columns of a row in parts, cut wherever the cells under them look different.
#[inline(never)]
fn cut_by_cell(
    scene: &Scene,
    (y, depth): (usize, f64),
    columns: Range<usize>,
    plane: Plane,
    floors: &mut Floors,
) -> Result<()> {
    let (left, length) = (columns.start, columns.len());
    let cells = scene.lens.line_at(depth).skip(left as f64).cells();
    let (mut start, mut x, mut look) = (0, 0, (None, 0.0));
    while start < length {
        let (cell, pixels) = cells.under(x);
        let next = look_of(scene, cell, plane);
        if x > start && (next != look || x == length) {
            floors.add(FloorSpan { y, columns: left + start..left + x, depth, surface: look.0, light: look.1 })?;
            start = x;
        }
        (look, x) = (next, length.min(x.saturating_add(pixels)));
    }
    Ok(())
}
