//! What a pixel shows, and what a ray meets.

use super::ground::Ground;
use super::hills::{self, SightLine};
use super::slab::OpenAir;
use super::{Mode7, Plane};
use crate::data::Result;
use crate::pixel::{SPILL, Span, Tint};
use crate::view::{FLAT_SPRITE_DEPTH, Hit, MapLine, Point, Ray, Target};

impl Mode7 {
    /// How high the ground is at a point. It is 0 without heights.
    pub fn height_at(&self, x: f64, y: f64) -> Result<f64> {
        self.world.borrow().with_relief(|relief| Ok(relief.map_or(0.0, |relief| relief.height_at(Point { x, y }))))
    }

    /// The first thing along a ray: the ground, or a texel of a sprite that covers at least half. Planes do not stop it,
    /// and it takes no notice of curvature. Over heights it gives up after 65,536 of their texels.
    pub fn cast(&self, ray: &Ray) -> Result<Option<Hit>> {
        let (world, course) = (self.world.borrow(), ray.course(true)?);
        let line = SightLine {
            origin: ray.origin,
            direction: course.direction,
            height: ray.height,
            slope: course.slope,
            bend: 0.0,
        };
        let ground = world.with_relief(|relief| {
            Ok(match relief {
                Some(relief) => {
                    relief.meet(&line, ray.max_distance * course.level).map(|steps| course.hit(steps, Target::Floor))
                }
                None => {
                    let steps = Some(ray.height / -course.slope).filter(|steps| (0.0..f64::INFINITY).contains(steps));
                    steps.map(|steps| Hit { z: 0.0, ..course.hit(steps, Target::Floor) })
                }
            })
        })?;
        course.end(ground, self.view.sprites(), &world.terrain())
    }

    /// What the pixel that holds a place in the frame shows, or `None` for the sky and off the frame. A plane counts where
    /// its texel covers at least half: as floor from above, and as ceiling from below.
    ///
    /// It follows the camera or the matrix, and knows nothing of [`render_scanlines`](Self::render_scanlines).
    pub fn pick(&self, column: f64, row: f64) -> Result<Option<Hit>> {
        let Some(sight) = self.view.sight(column, row)? else { return Ok(None) };
        if let Some(affine) = self.affine {
            return Ok(Some(Hit::new(Target::Floor, 0.0, affine.line(row as usize).at(column.floor()), 0.0)));
        }
        let (world, lens, floor) = (self.world.borrow(), &sight.lens, self.view.floor_depth(&sight)?);
        let (is_uneven, mut nearest, mut hiding, mut last) =
            (lens.terrain.is_uneven, None, f64::INFINITY, f64::INFINITY);
        for plane in world.layers(lens.eye) {
            let (is_floor, z) = (world.is_floor(plane), plane.placing.z);
            let depth = if is_floor { floor } else { sight.depth_to(z) };
            let Some(depth) = depth.filter(|depth| depth * FLAT_SPRITE_DEPTH <= last) else { continue };
            let (is_backdrop, is_hill) = (is_floor && world.has_floor_last(lens.eye), is_floor && is_uneven);
            last = depth;
            if is_backdrop || covers(plane, sight.point_at(depth))? {
                let hit = sight.hit(depth, if z < lens.eye || is_hill { Target::Floor } else { Target::Ceiling });
                nearest = Some(if is_hill { hit } else { Hit { z, ..hit } });
                hiding = if is_backdrop && !is_hill && lens.terrain.bend == 0.0 { hiding } else { depth };
            }
        }
        let reach = if is_uneven { hills::reach(self.fog().as_ref()) } else { f64::INFINITY };
        let limit = reach.min(hiding / FLAT_SPRITE_DEPTH);
        let sprite = world
            .with_relief(|relief| sight.sprite(self.sprites(), &OpenAir { relief, hills: None }, [limit; 2], floor));
        Ok(sprite?.or(nearest))
    }
}

fn covers(plane: &Plane, point: Point) -> Result<bool> {
    let mut pixels = [0; 1 + SPILL];
    Ground::borrow(plane, &mut |ground| {
        ground.draw(
            Span::new(&mut pixels, 1),
            &plane.on_map(MapLine { start: point, step: Point::default() }),
            &Tint::NONE,
        );
        Ok(())
    })?;
    Ok(plane.shader().covers(pixels[0]))
}
