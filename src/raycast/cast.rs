//! Shots and lines of sight.

use super::grid::{Cell, Grid};
use super::legend::Form;
use super::render::NEAREST_SPRITE;
use super::trace::{Face, Panel};
use crate::data::{Result, require};
use crate::pixel::{Texels, is_solid};
use crate::view::{Billboard, Point, SpriteId, Sprites};

/// A level ray to cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts. At most 1e9 either way.
    pub origin: Point,
    /// Its heading in radians, as the camera's.
    pub angle: f64,
    /// How far it goes. Without end at first.
    pub max_distance: f64,
    /// Its height above the floor, which decides the texels of sprites and panes that it meets. 0.5 at first.
    pub height: f64,
    /// Whether sprites stop it. On at first.
    pub sprites: bool,
}

impl Ray {
    /// A ray at eye height that sprites stop too.
    pub fn new(x: f64, y: f64, angle: f64) -> Self {
        Self { origin: Point { x, y }, angle, max_distance: f64::INFINITY, height: 0.5, sprites: true }
    }
}

/// The first thing in a ray's way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The true distance along the ray.
    pub distance: f64,
    /// Where the ray ends.
    pub point: Point,
    /// The cell of the wall, door or pane, or the one that the sprite stands in.
    pub cell: Cell,
    /// The side that was hit, unless it was a sprite.
    pub face: Option<Face>,
    /// The sprite that was hit.
    pub sprite: Option<SpriteId>,
}

pub(super) fn cast(grid: &Grid, sprites: &Sprites, ray: &Ray) -> Result<Option<Hit>> {
    let Ray { origin, height: z, .. } = *ray;
    require(origin.x.abs() <= 1e9 && origin.y.abs() <= 1e9, &("x and y", "from -1e9 to 1e9"))?;
    require(ray.angle.is_finite(), &("angle", "a finite number"))?;
    require(ray.max_distance >= 0.0, &("maxDistance", "at least 0"))?;
    require((0.0..=1.0).contains(&z), &("height", "from 0 to 1"))?;
    let direction = Point::toward(ray.angle);
    let hit = |distance: f64, cell, face, sprite| {
        let point = Point { x: origin.x + direction.x * distance, y: origin.y + direction.y * distance };
        Hit { distance, point, cell, face, sprite }
    };

    let is_solid_pane = |panel: &Panel| {
        let texture = grid.legend.surface(grid.kind(panel.cell).faces[0]).read();
        texture.is_ok_and(|texture| is_solid_at(&texture.texels(), panel.meet(origin, direction).1, 1.0 - z))
    };
    let panel = grid.trace(origin, direction, &mut |panel| {
        panel.is_some_and(|panel| panel.form == Form::Door || is_solid_pane(panel))
    });
    let mut nearest = panel.map(|panel| hit(panel.meet(origin, direction).0, panel.cell, Some(panel.face), None));

    let list = sprites.0.borrow();
    for (slot, sprite) in list.sprites.iter().enumerate().filter(|(_, sprite)| ray.sprites && sprite.visible) {
        let (distance, side) = direction.along_and_across(sprite.x - origin.x, sprite.y - origin.y);
        // Of two at one distance, it meets the one that is drawn on top.
        let is_later = |other: SpriteId| list.slots[slot].serial > list.slots[other.slot as usize].serial;
        let beats =
            |hit: Hit| distance < hit.distance || (distance == hit.distance && hit.sprite.is_some_and(is_later));
        let is_nearest = distance > NEAREST_SPRITE && nearest.is_none_or(beats);
        let Some(sheet) = list.slots[slot].image.as_ref().filter(|_| is_nearest) else { continue };
        let sheet = sheet.read()?;
        let Some(billboard) = Billboard::new(sprite, &sheet, origin) else { continue };
        let u = 0.5 + if sprite.flip_x { side } else { -side } / billboard.width;
        let v = 1.0 - (z - sprite.z) / sprite.height;
        if (0.0..=1.0).contains(&u) && (0.0..=1.0).contains(&v) && is_solid_at(&billboard.texels, u, v) {
            nearest = Some(hit(distance, Cell::at(sprite.x, sprite.y), None, list.id_at(slot)));
        }
    }
    Ok(nearest.filter(|hit| hit.distance <= ray.max_distance))
}

/// `u` and `v` run from 0 to 1 across and down.
fn is_solid_at(texels: &Texels, u: f64, v: f64) -> bool {
    let texel = |place: f64, side: usize| ((place * side as f64) as usize).min(side - 1);
    is_solid(texels.at(texel(u, texels.width()), texel(v, texels.height())))
}
