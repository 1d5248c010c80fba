//! The billboard pass: sprites far to near, each clipped by what stands in front of it.

use std::f64::consts::TAU;
use std::ops::Range;

use super::sprites::SpriteList;
use super::{Fog, Lens, Openings, Pass, Point, Sprite};
use crate::data::Result;
use crate::pixel::{Canvas, Frame, Phase, Shader, Stamp, Texels};

/// What else a renderer has standing in its world.
pub(crate) trait Surroundings {
    /// Sprites no deeper than this are not drawn.
    fn nearest_sprite(&self) -> f64;

    /// Draws whatever see-through things lie deeper than `depth` in `columns`.
    fn draw_behind(&mut self, _: &mut Canvas, _columns: Range<usize>, _depth: f64) -> Result<()> {
        Ok(())
    }

    fn light_at(&self, _x: f64, _y: f64) -> f64 {
        1.0
    }
}

/// The cell of a sheet that a sprite turns toward a viewer.
pub(crate) struct Billboard<'a> {
    pub texels: Texels<'a>,
    /// In the world's units.
    pub width: f64,
}

impl<'a> Billboard<'a> {
    /// A live sheet may shrink below one texel a cell, and then there is nothing to show.
    pub fn new(sprite: &Sprite, sheet: &'a Frame, viewer: Point) -> Option<Self> {
        let width = sheet.width().checked_div(sprite.directions as usize).filter(|&width| width > 0)?;
        let height = sheet.height().checked_div(sprite.frames as usize).filter(|&height| height > 0)?;
        let mut column = 0;
        if sprite.directions > 1 {
            let turns = (sprite.angle - libm::atan2(viewer.y - sprite.y, viewer.x - sprite.x)) / TAU;
            column = ((turns - turns.floor()) * f64::from(sprite.directions) + 0.5) as u32 % sprite.directions;
        }
        let row = sprite.frame.min(sprite.frames - 1);
        let texels = sheet.texels().part(column as usize * width, row as usize * height, width, height);
        Some(Self { texels, width: sprite.height * width as f64 / height as f64 })
    }
}

/// With no `openings`, nothing hides a sprite.
pub(crate) fn draw_billboards(
    canvas: &mut Canvas,
    Pass { lens, fog, sprites, stamp_row, .. }: &mut Pass,
    mut openings: Option<&mut Openings>,
    surroundings: &mut dyn Surroundings,
) -> Result<()> {
    let list = &mut *sprites.0.borrow_mut();
    sort_visible(list, lens, surroundings.nearest_sprite());
    for slot in list.order.iter().map(|&(.., slot)| slot as usize) {
        let (sprite, Some(sheet)) = (&list.sprites[slot], &list.slots[slot].image) else { continue };
        let sheet = sheet.read()?;
        let Some(foot) = lens.project(sprite.x, sprite.y, sprite.z) else { continue };
        let Some(billboard) = Billboard::new(sprite, &sheet, lens.origin) else { continue };
        let (width, height) = (billboard.width * foot.scale, sprite.height * foot.scale);
        let (left, top) = (foot.x - width / 2.0, foot.y - height);
        let rows = lens.row_from(top)..lens.row_from(foot.y);
        let mut columns = lens.column_from(left)..lens.column_from(left + width);
        while !columns.is_empty() && !rows.is_empty() {
            let open =
                openings.as_ref().map_or(columns.clone(), |it| it.open_columns(columns.clone(), foot.depth as f32));
            if open.is_empty() {
                break;
            }
            surroundings.draw_behind(canvas, open.clone(), foot.depth)?;
            let (start, step) = ((open.start as f64 + 0.5 - left) / width, 1.0 / width);
            let (start, step) = if sprite.flip_x { (1.0 - start, -step) } else { (start, step) };
            let u = Phase::confined(start, step, open.len());
            let v = Phase::confined((rows.start as f64 + 0.5 - top) / height, 1.0 / height, rows.len());
            let shader = Shader::plain(Fog::tint(*fog, surroundings.light_at(sprite.x, sprite.y), foot.depth));
            let limits = openings.as_mut().and_then(|openings| openings.limits(open.clone(), foot.depth as f32));
            columns.start = open.end;
            Stamp { texels: billboard.texels, columns: open, rows: rows.clone(), limits, u, v, shader }
                .draw(canvas, stamp_row);
        }
    }
    Ok(())
}

/// Lists the sprites that may show, deepest first. Of two at one depth, the one added later is drawn on top.
fn sort_visible(list: &mut SpriteList, lens: &Lens, nearest: f64) {
    list.order.clear();
    let half_view = lens.center_column / lens.focal;
    for (slot, (sprite, place)) in list.sprites.iter().zip(&list.slots).enumerate() {
        let (depth, side) = lens.depth_and_side(sprite.x, sprite.y);
        let Some(sheet) = place.image.as_ref().filter(|_| sprite.visible && depth > nearest) else { continue };
        let past_edge = side.abs() - depth * half_view;
        let reaches_in = |sheet: &Frame| {
            let (across, down) = (sheet.width() as f64, (sheet.height() / sprite.frames.max(1) as usize) as f64);
            2.0 * past_edge * down * f64::from(sprite.directions) <= sprite.height * across
        };
        if past_edge <= 0.0 || sheet.read().is_ok_and(|sheet| reaches_in(&sheet)) {
            list.order.push((-(depth.to_bits() as i64), place.serial, slot as u32));
        }
    }
    list.order.sort_unstable();
}
