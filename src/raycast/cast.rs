//! Shots and lines of sight, and what a pixel shows.

use std::cell::RefCell;

use super::facet::Part;
use super::grid::Grid;
use super::legend::Form;
use super::path::{Meeting, Path};
use super::world::World;
use crate::data::{Result, require};
use crate::view::{Attitude, Cell, FLAT_SPRITE_DEPTH, Fog, Ground, Hit, Point, Ray, Sight, Sprites, Target, Terrain};

pub(super) fn cast(grid: &Grid, sprites: &Sprites, ray: &Ray) -> Result<Option<Hit>> {
    let (course, Ray { origin, height, .. }) = (ray.course(grid.has_heights())?, *ray);
    let path = Path { origin, direction: course.direction, height, slope: course.slope };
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
    let solid = solid.map(|solid| path.hit(&solid, &|steps, target| course.hit(steps, target)));
    course.end(solid, sprites, &Terrain::default())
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
    Ok(sight.sprite(sprites, &world.sprite_reach(), [depth, flat_depth], None)?.or(solid))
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
    fn terrain(&self, attitude: &Attitude) -> Result<Terrain> {
        require(
            attitude.pitch == 0.0,
            &("camera.pitch", "0 in a raycaster, which looks up and down by camera.horizon"),
        )?;
        let has_heights = self.borrow().grid.has_heights();
        Ok(Terrain { is_uneven: has_heights, has_depths: has_heights, ..Terrain::default() })
    }

    fn depth_along(&self, sight: &Sight, _: Option<&Fog>) -> Result<Option<f64>> {
        let (world, path) = (self.borrow(), Some(Path::of(sight)).filter(|path| path.slope < 0.0));
        Ok(path.and_then(|path| path.first_solid(&world.grid, world.cell_reach(), true)).map(|ground| ground.steps()))
    }
}
