//! The sprite pass: flat sprites, then upright ones from far to near, each clipped by what stands in front of it.

use std::ops::Range;

use super::billboard::Outline;
use super::floor::crossing;
use super::sprites::SpriteList;
use super::{Billboard, Cell, Figure, Fog, Lens, Openings, Pass, Point};
use crate::data::{Look, Result};
use crate::pixel::{Brightness, Canvas, Phase, RowLimits, Sampler, Shader, Span, Stamp, Texels, Tint};

/// A flat sprite counts as this much of its depth, so that the floor that it lies on does not hide it.
pub(crate) const FLAT_SPRITE_DEPTH: f64 = 0.999;

/// What else a renderer has in its world.
pub(crate) trait Surroundings {
    /// Sprites no deeper than its start, or further away than its end, are not drawn.
    fn sprite_reach(&self) -> Range<f64>;

    /// Draws whatever see-through things lie deeper than `depth` in `columns`.
    fn draw_behind(&mut self, _: &mut Canvas, _columns: Range<usize>, _depth: f64) -> Result<()> {
        Ok(())
    }

    /// A cell's own light, from 0 to 1.
    fn cell_light(&self, _: Cell) -> f64 {
        1.0
    }
}

impl Look {
    /// Before light and fog.
    #[inline(never)]
    pub(crate) fn shader(&self) -> Shader {
        Shader::new(self.blend, self.opacity, self.tint, self.flash)
    }
}

/// With no `openings`, nothing hides a sprite.
pub(crate) fn draw_sprites(
    canvas: &mut Canvas,
    pass: &mut Pass,
    openings: Option<&mut Openings>,
    surroundings: &mut dyn Surroundings,
) -> Result<()> {
    let list = &mut *pass.sprites.0.borrow_mut();
    sort_visible(list, pass.lens, surroundings.sprite_reach());
    let mut painter = Painter { canvas, pass, openings, surroundings };
    for slot in list.ordered() {
        let (sprite, Some(sheet)) = (&list.sprites[slot], &list.slots[slot].image) else { continue };
        let sheet = sheet.read()?;
        let Some(billboard) = Billboard::new(sprite, &sheet) else { continue };
        let texels = billboard.texels(sprite, &sheet, painter.pass.lens.origin);
        if sprite.look.flat {
            painter.flat(sprite, &billboard, texels);
        } else if let Some(outline) = billboard.outline(sprite, painter.pass.lens) {
            painter.upright(sprite, outline, texels)?;
        }
    }
    Ok(())
}

/// Lists the sprites that may show, in the order to draw them. Of two at one depth, the one added later is on top.
#[inline(never)]
pub(super) fn sort_visible(list: &mut SpriteList, lens: &Lens, reach: Range<f64>) {
    list.order.clear();
    let half_view = lens.center_column / lens.focal;
    for (slot, (sprite, place)) in list.sprites.iter().zip(&list.slots).enumerate() {
        let ((depth, side), is_flat) = (lens.depth_and_side(sprite.x, sprite.y), sprite.look.flat);
        let is_within = (is_flat || depth > reach.start) && depth * depth + side * side <= reach.end * reach.end;
        let Some(sheet) = place.image.as_ref().filter(|_| sprite.visible && is_within) else { continue };
        let past_edge = side.abs() - depth * half_view;
        let reaches_in =
            |billboard: Billboard| past_edge <= billboard.reach(sprite) * if is_flat { 1.0 + half_view } else { 1.0 };
        if past_edge <= 0.0 || sheet.read().is_ok_and(|sheet| Billboard::new(sprite, &sheet).is_some_and(reaches_in)) {
            // A positive float's bits grow with it. A flat sprite's distance is that of its plane.
            let flat_rank = || i64::MIN + i64::from(!((lens.eye - sprite.z).abs() as f32).to_bits());
            let key = list.key_of(slot, if is_flat { flat_rank() } else { -(depth.to_bits() as i64) });
            list.order.push(key);
        }
    }
    list.order.sort_unstable();
}

struct Painter<'a, 'frame, 'pass> {
    canvas: &'a mut Canvas<'frame>,
    pass: &'a mut Pass<'pass>,
    openings: Option<&'a mut Openings>,
    surroundings: &'a mut dyn Surroundings,
}

impl Painter<'_, '_, '_> {
    #[inline(always)]
    fn upright(&mut self, sprite: &Figure, outline: Outline, texels: Texels) -> Result<()> {
        let (Outline { left, top, bottom, width, height, depth }, lens) = (outline, self.pass.lens);
        let rows = lens.row_from(top)..lens.row_from(bottom);
        let mut rest = lens.column_from(left)..lens.column_from(left + width);
        while !rows.is_empty()
            && let Some(columns) = self.take_open(&mut rest, depth)
        {
            let (start, step) = ((columns.start as f64 + 0.5 - left) / width, 1.0 / width);
            let (start, step) = if sprite.flip_x { (1.0 - start, -step) } else { (start, step) };
            let (u, mut shader) = (Phase::confined(start, step, columns.len()), None);
            for part in 0.. {
                let Some((limits, open)) = open_part(&mut self.openings, lens, columns.clone(), depth, part) else {
                    break;
                };
                let rows = rows.start.max(open.start)..rows.end.min(open.end);
                if rows.is_empty() {
                    continue;
                }
                let shader = *shader.get_or_insert_with(|| shader_of(self.pass, self.surroundings, sprite, depth));
                self.surroundings.draw_behind(self.canvas, columns.clone(), depth)?;
                let v = Phase::confined((rows.start as f64 + 0.5 - top) / height, 1.0 / height, rows.len());
                Stamp { texels, columns: columns.clone(), rows, limits, u, v, shader }
                    .draw(self.canvas, self.pass.stamp_row);
            }
        }
        Ok(())
    }

    /// A flat sprite is a small floor: each row shows a line of it.
    #[inline(never)]
    fn flat(&mut self, sprite: &Figure, billboard: &Billboard, texels: Texels) {
        let (lens, heading, sampler) = (self.pass.lens, Point::toward(sprite.angle), Sampler::of_texels(texels, false));
        let (drop, middle, reach) =
            (lens.eye - sprite.z, lens.depth_and_side(sprite.x, sprite.y).0, billboard.reach(sprite));
        let [near, far] = [middle - reach, middle + reach]
            .map(|depth| lens.row_from(lens.horizon_row + drop * lens.focal / depth.max(1e-9)));
        let shader = lit_shader_of(self.pass, self.surroundings, sprite);
        for y in near.min(far)..near.max(far) {
            let depth = lens.row_depth(y, drop);
            let places = billboard.places_under(sprite, heading, lens.line_at(depth));
            let [across, down] = [(places.start.x, places.step.x), (places.start.y, places.step.y)]
                .map(|(start, step)| crossing(start, step, 1.0, lens.width));
            let mut rest = across.start.max(down.start)..across.end.min(down.end);
            while depth > 0.0
                && let Some(columns) = self.take_open(&mut rest, depth)
            {
                let (line, length) = (places.skip(columns.start as f64).in_texels(sampler.sides()), columns.len());
                for part in 0.. {
                    let Some((limits, open)) =
                        open_part(&mut self.openings, lens, columns.clone(), depth * FLAT_SPRITE_DEPTH, part)
                    else {
                        break;
                    };
                    if open.contains(&y) {
                        sampler.draw(Span::new(self.pass.line, length), &line, &Tint::NONE);
                        let texels = &mut self.pass.line[..length];
                        limits.inspect(|&limits| clear_hidden(texels, limits, y as u32));
                        self.canvas.shade(
                            columns.start,
                            y,
                            texels,
                            &shader.fogged(Fog::tint(self.pass.fog, 1.0, depth)),
                        );
                    }
                }
            }
        }
    }

    /// Takes from `columns` the first stretch in which something at `depth` shows.
    #[inline(always)]
    fn take_open(&self, columns: &mut Range<usize>, depth: f64) -> Option<Range<usize>> {
        let all = Some(columns.clone()).filter(|all| !all.is_empty())?;
        let open = self.openings.as_ref().map_or(all.clone(), |openings| openings.open_columns(all, depth as f32));
        columns.start = open.end;
        Some(open).filter(|open| !open.is_empty())
    }
}

/// As [`Openings::limits`], for any world. In a flat one there is one part, which has every row and no limits.
#[inline(always)]
fn open_part<'a>(
    openings: &'a mut Option<&mut Openings>,
    lens: &Lens,
    columns: Range<usize>,
    depth: f64,
    part: u32,
) -> Option<(Option<RowLimits<'a>>, Range<usize>)> {
    match openings.as_mut().filter(|openings| openings.is_stepped()) {
        Some(openings) => openings.limits(lens, columns, depth, part).map(|(limits, rows)| (Some(limits), rows)),
        None => (part == 0).then_some((None, 0..lens.height)),
    }
}

#[inline(always)]
fn shader_of(pass: &Pass, surroundings: &dyn Surroundings, sprite: &Figure, depth: f64) -> Shader {
    if pass.lighting.is_none() && sprite.look.is_plain() {
        // With no more than this to do, the cell's light and the fog are one step.
        return Shader::plain(Fog::tint(pass.fog, surroundings.cell_light(Cell::at(sprite.x, sprite.y)), depth));
    }
    lit_shader_of(pass, surroundings, sprite).fogged(Fog::tint(pass.fog, 1.0, depth))
}

#[inline(never)]
fn lit_shader_of(pass: &Pass, surroundings: &dyn Surroundings, sprite @ Figure { look, .. }: &Figure) -> Shader {
    let (cell, place) = (Cell::at(sprite.x, sprite.y), Point { x: sprite.x, y: sprite.y });
    let cell_light = surroundings.cell_light(cell);
    look.shader().lit(match pass.lighting {
        _ if !look.lit => Brightness::FULL,
        Some(lighting) => lighting.bands.nearest(lighting.at(cell, place, cell_light)),
        None => Brightness::FULL.dimmed(cell_light),
    })
}

fn clear_hidden(texels: &mut [u32], RowLimits { tops, bottoms }: RowLimits, y: u32) {
    for ((texel, &top), &bottom) in texels.iter_mut().zip(tops.as_flattened()).zip(bottoms.as_flattened()) {
        *texel = if (top..bottom).contains(&y) { *texel } else { 0 };
    }
}
