//! What one pixel shows.

use std::ops::Range;

use super::sprite_pass::sort_visible;
use super::{Billboard, Cell, Hit, Lens, MapLine, Point, SpriteId, Sprites, Target, View};
use crate::data::{Look, Result, Sprite};
use crate::pixel::Texels;

impl Look {
    /// Whether the texel at `place`, from 0 to 1 across and down, covers at least half. Off the picture it does not.
    #[inline(never)]
    pub(crate) fn covers(&self, texels: &Texels, place: Point) -> bool {
        let texel = |place: f64, side: usize| ((place * side as f64) as usize).min(side - 1);
        let is_on = (0.0..=1.0).contains(&place.x) && (0.0..=1.0).contains(&place.y);
        is_on && self.shader().covers(texels.at(texel(place.x, texels.width()), texel(place.y, texels.height())))
    }
}

/// The line of sight through a place in the frame. Along it, things lie at their depth.
pub(crate) struct Sight {
    pub lens: Lens,
    /// What one unit of depth adds on the map, and in height.
    pub direction: Point,
    pub slope: f64,
}

impl View {
    /// Through the pixel that holds a place, or `None` off the frame.
    pub(crate) fn sight(&self, column: f64, row: f64) -> Result<Option<Sight>> {
        let lens = self.lens()?;
        let is_inside = (0.0..lens.width as f64).contains(&column) && (0.0..lens.height as f64).contains(&row);
        Ok(is_inside.then(|| Sight::new(lens, column.floor() + 0.5, row.floor() + 0.5)))
    }
}

impl Sight {
    pub fn new(lens: Lens, column: f64, row: f64) -> Self {
        Self { direction: lens.ray(column), slope: (lens.horizon_row - row) / lens.focal, lens }
    }

    pub fn point_at(&self, depth: f64) -> Point {
        MapLine { start: self.lens.origin, step: self.direction }.at(depth)
    }

    /// A hit on a level surface at `depth`, for the caller to refine.
    pub fn hit(&self, depth: f64, target: Target) -> Hit {
        let (Point { x, y }, slope) = (self.direction, self.slope);
        let distance = depth * (x * x + y * y + slope * slope).sqrt();
        Hit::new(target, distance, self.point_at(depth), self.lens.eye + slope * depth)
    }

    /// The floor, if it looks down.
    pub fn floor(&self) -> Option<Hit> {
        (self.slope < 0.0).then(|| Hit { z: 0.0, ..self.hit(self.lens.eye / -self.slope, Target::Floor) })
    }

    /// The topmost sprite that covers the pixel, of the upright ones nearer than `upright` and the flat ones nearer than
    /// `flat`. Only those within `reach` are drawn.
    pub fn sprite(&self, sprites: &Sprites, reach: Range<f64>, [upright, flat]: [f64; 2]) -> Result<Option<Hit>> {
        let (list, lens) = (&mut *sprites.0.borrow_mut(), &self.lens);
        sort_visible(list, lens, reach);
        for slot in list.ordered().rev() {
            let (sprite, Some(sheet)) = (&list.sprites[slot], &list.slots[slot].image) else { continue };
            let sheet = sheet.read()?;
            let Some(billboard) = Billboard::new(sprite, &sheet) else { continue };
            let (depth, limit, place) = if sprite.look.flat {
                let depth = (sprite.z - lens.eye) / self.slope;
                let line = MapLine { start: self.point_at(depth), step: Point::default() };
                (depth, flat, billboard.places_under(sprite, Point::toward(sprite.angle), line).start)
            } else {
                let (depth, side) = lens.depth_and_side(sprite.x, sprite.y);
                let right = lens.forward.along_and_across(self.direction.x, self.direction.y).1 * depth - side;
                (depth, upright, billboard.place_at(sprite, right, lens.eye + self.slope * depth - sprite.z))
            };
            if depth > 0.0 && depth < limit && sprite.look.covers(&billboard.texels(sprite, &sheet, lens.origin), place)
            {
                return Ok(Some(self.hit(depth, Target::Sprite).on_sprite(list.id_at(slot), sprite, place)));
            }
        }
        Ok(None)
    }
}

impl Hit {
    pub(crate) fn on_sprite(self, id: Option<SpriteId>, sprite: &Sprite, place: Point) -> Self {
        Self { cell: Cell::at(sprite.x, sprite.y), sprite: id, u: place.x, v: place.y, ..self }
    }
}
