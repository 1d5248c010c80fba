//! Shots and lines of sight, and what a pixel shows.

use std::cell::RefCell;
use std::f64::consts::FRAC_PI_2;

use super::facet::Part;
use super::grid::Grid;
use super::legend::Form;
use super::path::{Meeting, Path};
use super::render::NEAREST_SPRITE;
use super::world::World;
use crate::data::{Result, require};
use crate::view::{Billboard, Cell, FLAT_SPRITE_DEPTH, Ground, Hit, Point, Sight, SpriteId, Sprites, Target};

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
    /// The height above z = 0 that it starts at: from 0 to 1, or in a level with heights up to 1e6 either way. 0.5 at first.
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

pub(super) fn cast(grid: &Grid, sprites: &Sprites, ray: &Ray) -> Result<Option<Hit>> {
    let Ray { origin, height, .. } = *ray;
    require(origin.x.abs() <= 1e9 && origin.y.abs() <= 1e9, &("x and y", "from -1e9 to 1e9"))?;
    require(ray.angle.is_finite(), &("angle", "a finite number"))?;
    require(ray.pitch.abs() <= FRAC_PI_2, &("pitch", "from -π/2 to π/2"))?;
    require(ray.max_distance >= 0.0, &("maxDistance", "at least 0"))?;
    if grid.has_heights() {
        require(height.abs() <= 1e6, &("height", "from -1e6 to 1e6"))?;
    } else {
        require((0.0..=1.0).contains(&height), &("height", "from 0 to 1"))?;
    }
    // A step is one unit on the map.
    let Point { x: level, y: up } = Point::toward(ray.pitch);
    let path = Path { origin, direction: Point::toward(ray.angle), height, slope: up / level };
    let hit = |steps: f64, target| Hit::new(target, steps / level, path.point_at(steps), path.height_at(steps));

    let solid = if grid.is_plain() {
        let (plane, z) = if path.slope < 0.0 { (Target::Floor, 0.0) } else { (Target::Ceiling, 1.0) };
        let to_plane = if path.slope == 0.0 { f64::INFINITY } else { (z - height) / path.slope };
        let plane = || {
            Some(Meeting::Plane(to_plane, plane, z))
                .filter(|plane| to_plane.is_finite() && is_there(grid, &path, plane))
        };
        path.first_panel(grid).filter(|panel| panel.steps() <= to_plane).or_else(plane)
    } else {
        // A cell's centre is less than one from all of it.
        path.first_solid(grid, ray.max_distance + 1.0, false)
    };
    let mut nearest = solid.map(|solid| path.hit(&solid, &hit));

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

/// It follows the drawing. In a flat world a wall hides the sprites behind it in its whole column, and the floor none.
pub(super) fn pick(world @ World { grid, .. }: &World, sprites: &Sprites, sight: &Sight) -> Result<Option<Hit>> {
    let path = Path::of(sight);
    let (shown, hiding) = if grid.is_plain() {
        let panel = path.first_panel(grid);
        let (plane, z) = if path.slope < 0.0 { (Target::Floor, 0.0) } else { (Target::Ceiling, 1.0) };
        let plane = Meeting::Plane(
            ((z - path.height) / path.slope).abs().min(if z == 0.0 { f64::MAX } else { 1e12 }),
            plane,
            z,
        );
        let wall = panel.filter(|panel| (0.0..=1.0).contains(&path.height_at(panel.steps())));
        (wall.or(Some(plane).filter(|plane| is_there(grid, &path, plane))), panel)
    } else {
        let shown = path.first_solid(grid, world.cell_reach(), false);
        let is_hidden_by_pixel = grid.has_heights() || matches!(shown, Some(Meeting::Facet(..)));
        let level =
            Path { height: path.height_at(shown.map_or(0.0, |it| it.steps())).clamp(0.0, 1.0), slope: 0.0, ..path };
        (shown, if is_hidden_by_pixel { shown } else { level.first_solid(grid, world.cell_reach(), false) })
    };
    let depth = hiding.map_or(f64::INFINITY, |solid| solid.steps());
    let flat_depth = match hiding {
        // Panes are drawn over all flat sprites.
        Some(Meeting::Facet(_, facet)) if facet.part == Part::Leaf && grid.kind(facet.cell).form == Form::Thin => 0.0,
        _ if grid.is_plain() => depth,
        _ => depth / FLAT_SPRITE_DEPTH,
    };
    let solid = shown.map(|solid| path.hit(&solid, &|depth, target| sight.hit(depth, target)));
    Ok(sight.sprite(sprites, world.sprite_reach(), [depth, flat_depth])?.or(solid))
}

/// Under the sky there is no ceiling to hit.
fn is_there(grid: &Grid, path: &Path, plane: &Meeting) -> bool {
    let Point { x, y } = path.point_at(plane.steps());
    !matches!(plane, Meeting::Plane(_, Target::Ceiling, _)) || grid.kind(Cell::at(x, y)).ceiling.is_some()
}

impl Path {
    fn of(sight: &Sight) -> Self {
        Self { origin: sight.lens.origin, direction: sight.direction, height: sight.lens.eye, slope: sight.slope }
    }
}

impl Ground for RefCell<World> {
    fn has_heights(&self) -> bool {
        self.borrow().grid.has_heights()
    }

    fn depth_along(&self, sight: &Sight) -> Option<f64> {
        let world = self.borrow();
        Path::of(sight).first_solid(&world.grid, world.cell_reach(), true).map(|ground| ground.steps())
    }
}
