//! Shots and lines of sight, and what a pixel shows.

use std::f64::consts::FRAC_PI_2;

use super::grid::Grid;
use super::legend::Form;
use super::render::NEAREST_SPRITE;
use super::trace::Panel;
use crate::data::{Result, require};
use crate::view::{Billboard, Cell, Hit, MapLine, Point, Sight, SpriteId, Sprites, Target};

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
    /// The height above the floor that it starts at, from 0 to 1. 0.5 at first.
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
}

/// A straight line through the maze. Each step along it adds `direction` on the map and `slope` in height.
struct Path {
    origin: Point,
    direction: Point,
    height: f64,
    slope: f64,
}

impl Path {
    fn point_at(&self, steps: f64) -> Point {
        MapLine { start: self.origin, step: self.direction }.at(steps)
    }

    fn height_at(&self, steps: f64) -> f64 {
        self.height + self.slope * steps
    }

    /// The steps that it takes to a panel's plane, and where it is then, from 0 to 1 across and down the panel.
    #[inline(never)]
    fn meet(&self, panel: &Panel) -> (f64, Point) {
        let (steps, across) = panel.meet(self.origin, self.direction);
        (steps, Point { x: across.clamp(0.0, 1.0), y: 1.0 - self.height_at(steps) })
    }

    /// The first wall or door in its way on the map, or a nearer pane whose texel covers.
    fn first_panel(&self, grid: &Grid) -> Option<Panel> {
        let covers = |panel: &Panel| {
            let kind = grid.kind(panel.cell);
            let (texture, look) = (grid.legend.surface(kind.faces[0]).read(), &grid.legend.figure(kind).look);
            texture.is_ok_and(|texture| look.covers(&texture.texels(), self.meet(panel).1))
        };
        let stops_at = |panel: &Panel| panel.form == Form::Door || covers(panel);
        grid.trace(self.origin, self.direction, &mut |panel| panel.is_some_and(stops_at))
    }
}

impl Hit {
    fn on_panel(self, panel: &Panel, place: Point) -> Self {
        Self { cell: panel.cell, face: Some(panel.face), u: place.x, v: place.y, ..self }
    }
}

pub(super) fn cast(grid: &Grid, sprites: &Sprites, ray: &Ray) -> Result<Option<Hit>> {
    let Ray { origin, height, .. } = *ray;
    require(origin.x.abs() <= 1e9 && origin.y.abs() <= 1e9, &("x and y", "from -1e9 to 1e9"))?;
    require(ray.angle.is_finite(), &("angle", "a finite number"))?;
    require(ray.pitch.abs() <= FRAC_PI_2, &("pitch", "from -π/2 to π/2"))?;
    require(ray.max_distance >= 0.0, &("maxDistance", "at least 0"))?;
    require((0.0..=1.0).contains(&height), &("height", "from 0 to 1"))?;
    // A step is one unit on the map.
    let Point { x: level, y: up } = Point::toward(ray.pitch);
    let path = Path { origin, direction: Point::toward(ray.angle), height, slope: up / level };
    let hit = |steps: f64, target| Hit::new(target, steps / level, path.point_at(steps), path.height_at(steps));

    let (plane, z) = if path.slope < 0.0 { (Target::Floor, 0.0) } else { (Target::Ceiling, 1.0) };
    let to_plane = if path.slope == 0.0 { f64::INFINITY } else { (z - height) / path.slope };
    let mut nearest = match path.first_panel(grid).map(|panel| (panel, path.meet(&panel))) {
        Some((panel, (steps, place))) if steps <= to_plane => Some(hit(steps, Target::Wall).on_panel(&panel, place)),
        _ if to_plane.is_finite() => Some(Hit { z, ..hit(to_plane, plane) }).filter(|hit| is_there(grid, hit)),
        _ => None,
    };

    let list = sprites.0.borrow();
    for (slot, sprite) in list.sprites.iter().enumerate().filter(|_| ray.sprites) {
        let (steps, side) = path.direction.along_and_across(sprite.x - origin.x, sprite.y - origin.y);
        // Of two at one distance, it meets the one that is drawn on top.
        let is_later = |other: SpriteId| list.slots[slot].serial > list.slots[other.slot as usize].serial;
        let distance = steps / level;
        let beats =
            |hit: Hit| distance < hit.distance || (distance == hit.distance && hit.sprite.is_some_and(is_later));
        let is_in_the_way = sprite.visible && sprite.look.solid && !sprite.look.flat && steps > NEAREST_SPRITE;
        let is_nearest = is_in_the_way && nearest.is_none_or(beats) && list.id_at(slot) != ray.ignore;
        let Some(sheet) = list.slots[slot].image.as_ref().filter(|_| is_nearest) else { continue };
        let sheet = sheet.read()?;
        let Some(billboard) = Billboard::new(sprite, &sheet) else { continue };
        let place = billboard.place_at(sprite, -side, path.height_at(steps) - sprite.z);
        if sprite.look.covers(&billboard.texels(sprite, &sheet, origin), place) {
            nearest = Some(hit(steps, Target::Sprite).on_sprite(list.id_at(slot), sprite, place));
        }
    }
    Ok(nearest.filter(|hit| hit.distance <= ray.max_distance))
}

/// It follows the order of the drawing: a wall hides the sprites behind it in its whole column, and the floor none.
pub(super) fn pick(grid: &Grid, sprites: &Sprites, sight: &Sight) -> Result<Option<Hit>> {
    let path =
        Path { origin: sight.lens.origin, direction: sight.direction, height: sight.lens.eye, slope: sight.slope };
    let panel = path.first_panel(grid).map(|panel| (panel, path.meet(&panel)));
    let limits = match panel {
        Some((panel, (depth, _))) => [depth, if panel.form == Form::Thin { 0.0 } else { depth }],
        None => [f64::INFINITY; 2],
    };
    let wall = panel.filter(|(_, (_, place))| (0.0..=1.0).contains(&place.y));
    let wall = wall.map(|(panel, (depth, place))| sight.hit(depth, Target::Wall).on_panel(&panel, place));
    let ceiling = || {
        let hit = Hit { z: 1.0, ..sight.hit(((1.0 - path.height) / path.slope).abs().min(1e12), Target::Ceiling) };
        is_there(grid, &hit).then_some(hit)
    };
    Ok(sight.sprite(sprites, NEAREST_SPRITE, limits)?.or(wall).or_else(|| sight.floor()).or_else(ceiling))
}

/// Under the sky there is no ceiling to hit.
fn is_there(grid: &Grid, hit: &Hit) -> bool {
    hit.kind != Target::Ceiling || grid.kind(Cell::at(hit.point.x, hit.point.y)).ceiling.is_some()
}
