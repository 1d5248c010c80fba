//! The sprite pass: flat sprites, then upright ones from far to near, each clipped by what stands in front of it.

use std::borrow::Cow;
use std::ops::Range;

use super::billboard::Outline;
use super::floor::crossing;
use super::sprites::SpriteList;
use super::{Billboard, Cell, Figure, FloorRow, Fog, Lens, Pass, Point};
use crate::data::{Look, Result, Sprite};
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

    /// Whether a flat sprite lies on uneven ground, and takes its shape.
    fn drapes(&self, _: &Figure) -> bool {
        false
    }

    /// Draws such a sprite.
    fn drape(&mut self, _: &mut Canvas, _: &mut Pass, _: (&Figure, &Billboard, Texels), _: &Shader) {}
}

/// Nothing but the reach.
impl Surroundings for Range<f64> {
    fn sprite_reach(&self) -> Range<f64> {
        self.clone()
    }
}

/// What hides sprites.
pub(crate) trait Occluder {
    /// The first stretch of `columns` in which something at `depth` may show.
    fn open_columns(&self, columns: Range<usize>, _depth: f32) -> Range<usize> {
        columns
    }

    /// Where something at `depth` shows within `columns` and `rows`, in parts from 0 on until there is `None`. The range
    /// holds all the rows of a part, and the limits are there if they differ from column to column.
    fn open_part(&mut self, lens: &Lens, area: [Range<usize>; 2], depth: f64, part: u32) -> Option<OpenPart<'_>>;
}

pub(crate) type OpenPart<'a> = (Option<RowLimits<'a>>, Range<usize>);

impl Figure {
    pub(crate) fn at(&self, Point { x, y }: Point) -> Self {
        Self { sprite: Sprite { x, y, ..self.sprite }, ..*self }
    }

    /// The repeat of it that shows.
    #[inline(always)]
    pub(super) fn seen_from(&self, lens: &Lens) -> Cow<'_, Self> {
        let nearest = |_| Cow::Owned(self.at(lens.terrain.nearest(Point { x: self.x, y: self.y }, lens.origin)));
        lens.terrain.period.map_or(Cow::Borrowed(self), nearest)
    }
}

impl Look {
    /// Before light and fog.
    #[inline(never)]
    pub(crate) fn shader(&self) -> Shader {
        Shader::new(self.blend, self.opacity, self.tint, self.flash)
    }
}

pub(crate) fn draw_sprites(
    canvas: &mut Canvas,
    pass: &mut Pass,
    occluder: &mut dyn Occluder,
    surroundings: &mut dyn Surroundings,
) -> Result<()> {
    let list = &mut *pass.sprites.0.borrow_mut();
    sort_visible(list, pass.lens, surroundings.sprite_reach());
    let mut painter = Painter { canvas, pass, occluder, surroundings };
    for slot in list.ordered() {
        let Some(sheet) = &list.slots[slot].image else { continue };
        let (sprite, sheet) = (&*list.sprites[slot].seen_from(painter.pass.lens), sheet.read()?);
        let Some(billboard) = Billboard::new(sprite, &sheet) else { continue };
        let texels = billboard.texels(sprite, &sheet, painter.pass.lens.origin);
        if sprite.look.flat {
            painter.flat(sprite, &billboard, texels);
        } else if let Some(outline) = billboard.outline(sprite, painter.pass.lens) {
            let solid = billboard.solid_part(sprite, &sheet).map(|part| outline.pixels_of(part, painter.pass.lens));
            painter.upright(sprite, outline, texels, solid)?;
        }
    }
    Ok(())
}

/// Lists the sprites that may show, in the order to draw them. Of two at one depth, the one added later is on top.
#[inline(never)]
pub(super) fn sort_visible(list: &mut SpriteList, lens: &Lens, reach: Range<f64>) {
    list.order.clear();
    let half_view = lens.half_view;
    for (slot, (sprite, place)) in list.sprites.iter().zip(&list.slots).enumerate() {
        let Point { x, y } = lens.terrain.nearest(Point { x: sprite.x, y: sprite.y }, lens.origin);
        let ((ahead, side), is_flat) = (lens.ahead_and_side(x, y), sprite.look.flat);
        let depth = lens.depth_and_drop(ahead, sprite.z).0;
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
    occluder: &'a mut dyn Occluder,
    surroundings: &'a mut dyn Surroundings,
}

impl Painter<'_, '_, '_> {
    /// It leaves the frame as it is outside the `solid` columns and rows.
    #[inline(always)]
    fn upright(
        &mut self,
        sprite: &Figure,
        outline: Outline,
        texels: Texels,
        solid: Option<[Range<usize>; 2]>,
    ) -> Result<()> {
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
                let Some((limits, open)) = self.occluder.open_part(lens, [columns.clone(), rows.clone()], depth, part)
                else {
                    break;
                };
                let rows = rows.start.max(open.start)..rows.end.min(open.end);
                if rows.is_empty() {
                    continue;
                }
                let shader = *shader.get_or_insert_with(|| shader_of(self.pass, self.surroundings, sprite, depth));
                self.surroundings.draw_behind(self.canvas, columns.clone(), depth)?;
                let v = Phase::confined((rows.start as f64 + 0.5 - top) / height, 1.0 / height, rows.len());
                let mut stamp = Stamp { texels, columns: columns.clone(), rows, limits, u, v, shader };
                if solid.clone().is_none_or(|solid| stamp.crop(solid)) {
                    stamp.draw(self.canvas, self.pass.stamp_row);
                }
            }
        }
        Ok(())
    }

    /// A flat sprite is a small floor: each row shows a line of it.
    #[inline(never)]
    fn flat(&mut self, sprite: &Figure, billboard: &Billboard, texels: Texels) {
        let (lens, heading, sampler) = (self.pass.lens, Point::toward(sprite.angle), Sampler::of_texels(texels, false));
        let shader = lit_shader_of(self.pass, self.surroundings, sprite);
        if self.surroundings.drapes(sprite) {
            return self.surroundings.drape(self.canvas, self.pass, (sprite, billboard, texels), &shader);
        }
        for y in rows_near(lens, sprite, billboard.reach(sprite)) {
            let Some(FloorRow { depth, line }) = lens.floor_row(sprite.z, y as f64 + 0.5) else { continue };
            let places = billboard.places_under(sprite, heading, line);
            let [across, down] = [(places.start.x, places.step.x), (places.start.y, places.step.y)]
                .map(|(start, step)| crossing(start, step, 1.0, lens.width));
            let mut rest = across.start.max(down.start)..across.end.min(down.end);
            while let Some(columns) = self.take_open(&mut rest, depth) {
                let (line, length) = (places.skip(columns.start as f64).in_texels(sampler.sides()), columns.len());
                for part in 0.. {
                    let Some((limits, open)) =
                        self.occluder.open_part(lens, [columns.clone(), y..y + 1], depth * FLAT_SPRITE_DEPTH, part)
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
        let open = self.occluder.open_columns(all, depth as f32);
        columns.start = open.end;
        Some(open).filter(|open| !open.is_empty())
    }
}

/// The rows that may show the part of a flat sprite's plane that lies within `reach` of it.
fn rows_near(lens: &Lens, sprite: &Figure, reach: f64) -> Range<usize> {
    let (middle, drop) = (lens.ahead_and_side(sprite.x, sprite.y).0, lens.eye - sprite.z);
    // Past its horizon a curved plane comes down the frame again.
    let horizon = if drop > 0.0 { (drop / lens.terrain.bend).sqrt() } else { f64::INFINITY };
    let [near, far] = [middle - reach, middle + reach].map(|ahead| {
        let (depth, drop) = lens.depth_and_drop(ahead.min(horizon).max(-horizon), sprite.z);
        lens.row_from(lens.horizon_row + drop * lens.focal / depth.max(1e-9))
    });
    near.min(far)..near.max(far)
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
