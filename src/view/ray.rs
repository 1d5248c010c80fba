//! Shots and lines of sight: what they are, and the sprites that stop them.

use std::f64::consts::FRAC_PI_2;

use super::{Billboard, Hit, Point, SpriteId, Sprites, Target, Terrain};
use crate::data::{Result, require};

/// A ray passes the sprites that stand no further ahead than this.
const NEAREST_SPRITE: f64 = 0.1;

/// A ray to cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts. At most 1e9 either way.
    pub origin: Point,
    /// Its heading in radians, as the camera's.
    pub angle: f64,
    /// How far it points up, in radians from −π/2 to π/2. Level at first.
    pub pitch: f64,
    /// How far it goes. Without end at first.
    pub max_distance: f64,
    /// The height above z = 0 that it starts at: from 0 to 1, or on a floor and in a level with heights up to 1e6 either way. 0.5 at first.
    pub height: f64,
    /// Whether sprites stop it. On at first.
    pub sprites: bool,
    /// A sprite that it passes through, such as the one that shoots.
    pub ignore: Option<SpriteId>,
}

impl Ray {
    /// A level ray at eye height that sprites stop too.
    pub fn new(x: f64, y: f64, angle: f64) -> Self {
        let origin = Point { x, y };
        Self { origin, angle, pitch: 0.0, max_distance: f64::INFINITY, height: 0.5, sprites: true, ignore: None }
    }

    /// Checks it, and gives the way that it goes.
    pub(crate) fn course(&self, has_heights: bool) -> Result<Course> {
        let Self { origin, height, .. } = *self;
        require(origin.x.abs() <= 1e9 && origin.y.abs() <= 1e9, &("x and y", "from -1e9 to 1e9"))?;
        require(self.angle.is_finite(), &("angle", "a finite number"))?;
        require(self.pitch.abs() <= FRAC_PI_2, &("pitch", "from -π/2 to π/2"))?;
        require(self.max_distance >= 0.0, &("maxDistance", "at least 0"))?;
        if has_heights {
            require(height.abs() <= 1e6, &("height", "from -1e6 to 1e6"))?;
        } else {
            require((0.0..=1.0).contains(&height), &("height", "from 0 to 1"))?;
        }
        let Point { x: level, y: up } = Point::toward(self.pitch);
        Ok(Course { ray: *self, direction: Point::toward(self.angle), slope: up / level, level })
    }
}

/// A valid ray, in steps of one unit on the map.
pub(crate) struct Course {
    ray: Ray,
    /// What a step adds on the map, and in height.
    pub direction: Point,
    pub slope: f64,
    /// The steps to a unit of distance.
    pub level: f64,
}

impl Course {
    /// A hit on a level surface, for the caller to refine.
    pub fn hit(&self, steps: f64, target: Target) -> Hit {
        Hit::new(target, steps / self.level, self.ray.origin.moved(self.direction, steps), self.height_at(steps))
    }

    fn height_at(&self, steps: f64) -> f64 {
        self.ray.height + self.slope * steps
    }

    /// What the ray ends on: `nearest`, or a sprite before that.
    #[inline(never)]
    pub fn end(&self, mut nearest: Option<Hit>, sprites: &Sprites, terrain: &Terrain) -> Result<Option<Hit>> {
        let (list, ray @ Ray { origin, .. }) = (sprites.0.borrow(), self.ray);
        for (slot, sprite) in list.sprites.iter().enumerate().filter(|_| ray.sprites) {
            let Point { x, y } = terrain.nearest(Point { x: sprite.x, y: sprite.y }, origin);
            let (steps, side) = self.direction.along_and_across(x - origin.x, y - origin.y);
            // Of two at one distance, it meets the one that is drawn on top.
            let is_later = |other: SpriteId| list.slots[slot].serial > list.slots[other.slot as usize].serial;
            let distance = steps / self.level;
            let beats =
                |hit: Hit| distance < hit.distance || (distance == hit.distance && hit.sprite.is_some_and(is_later));
            let is_in_the_way = sprite.visible && sprite.look.solid && !sprite.look.flat && steps > NEAREST_SPRITE;
            let is_nearest = is_in_the_way && nearest.is_none_or(beats) && list.id_at(slot) != ray.ignore;
            let Some(sheet) = list.slots[slot].image.as_ref().filter(|_| is_nearest) else { continue };
            let (sheet, sprite) = (sheet.read()?, &sprite.at(Point { x, y }));
            let Some(billboard) = Billboard::new(sprite, &sheet) else { continue };
            let place = billboard.place_at(sprite, -side, self.height_at(steps) - sprite.z);
            if sprite.look.covers(&billboard.texels(sprite, &sheet, origin), place) {
                nearest = Some(self.hit(steps, Target::Sprite).on_sprite(list.id_at(slot), sprite, place));
            }
        }
        Ok(nearest.filter(|hit| hit.distance <= ray.max_distance))
    }
}
