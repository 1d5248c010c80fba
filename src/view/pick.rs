//! What one pixel shows.

use super::sprite_pass::sort_visible;
use super::{Billboard, Cell, Hit, Lens, MapLine, Point, SpriteId, Sprites, Surroundings, Target, View};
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
    /// The place in the lens's picture.
    place: Point,
    /// What one unit of depth adds on the map, and in height.
    pub direction: Point,
    pub slope: f64,
    /// What one squared unit adds in height, because the world curves away.
    pub bend: f64,
}

impl View {
    /// Through the pixel that holds a place, or `None` off the frame.
    pub(crate) fn sight(&self, column: f64, row: f64) -> Result<Option<Sight>> {
        let (lens, (width, height)) = (self.lens()?, self.frame().size());
        let is_inside = (0.0..width.into()).contains(&column) && (0.0..height.into()).contains(&row);
        Ok(is_inside.then(|| Sight::new(lens, column.floor() + 0.5, row.floor() + 0.5)))
    }
}

impl Sight {
    #[inline(never)]
    pub fn new(lens: Lens, x: f64, y: f64) -> Self {
        let place = lens.bank.map_or(Point { x, y }, |bank| bank.in_square(Point { x, y }));
        let (ahead, down) = lens.ahead_and_down(place.y);
        let (ahead, slope) = (ahead / lens.focal, -down / lens.focal);
        let direction = lens.ray(place.x).moved(lens.forward, ahead - 1.0);
        Self { place, direction, slope, bend: lens.terrain.bend * ahead * ahead, lens }
    }

    pub fn point_at(&self, depth: f64) -> Point {
        self.lens.origin.moved(self.direction, depth)
    }

    /// The depth at which it meets the plane at height `z`.
    #[inline(never)]
    pub fn depth_to(&self, z: f64) -> Option<f64> {
        self.lens.depth_to(z, self.place.y)
    }

    /// A hit on a level surface at `depth`, for the caller to refine.
    pub fn hit(&self, depth: f64, target: Target) -> Hit {
        let (Point { x, y }, slope) = (self.direction, self.slope);
        let distance = depth * (x * x + y * y + slope * slope).sqrt();
        Hit::new(target, distance, self.point_at(depth), self.lens.eye + (slope + self.bend * depth) * depth)
    }

    /// The topmost sprite that covers the pixel, of the upright ones nearer than `upright` and the flat ones nearer than
    /// `flat`. `ground` is the depth of the uneven ground that it meets.
    pub fn sprite(
        &self,
        sprites: &Sprites,
        surroundings: &dyn Surroundings,
        [upright, flat]: [f64; 2],
        ground: Option<f64>,
    ) -> Result<Option<Hit>> {
        let (list, lens) = (&mut *sprites.0.borrow_mut(), &self.lens);
        sort_visible(list, lens, surroundings.sprite_reach());
        for slot in list.ordered().rev() {
            let (sprite, Some(sheet)) = (&*list.sprites[slot].seen_from(lens), &list.slots[slot].image) else {
                continue;
            };
            let sheet = sheet.read()?;
            let Some(billboard) = Billboard::new(sprite, &sheet) else { continue };
            let (depth, limit, place) = if sprite.look.flat {
                let Some(depth) = (if surroundings.drapes(sprite) { ground } else { self.depth_to(sprite.z) }) else {
                    continue;
                };
                let line = MapLine { start: self.point_at(depth), step: Point::default() };
                (depth, flat, billboard.places_under(sprite, Point::toward(sprite.angle), line).start)
            } else {
                let Some(foot) = lens.project(sprite.x, sprite.y, sprite.z) else { continue };
                let (right, up) = ((self.place.x - foot.x) / foot.scale, (foot.y - self.place.y) / foot.scale);
                (foot.depth, upright, billboard.place_at(sprite, right, up))
            };
            if depth < limit && sprite.look.covers(&billboard.texels(sprite, &sheet, lens.origin), place) {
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
