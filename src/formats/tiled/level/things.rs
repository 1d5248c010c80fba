//! Sprites, lights and the start, from a map's objects.

use std::collections::HashMap;
use std::rc::Rc;

use super::TiledLevel;
use super::legend::HEIGHTS;
use super::plan::source_of;
use super::settings::{Owner, Settings, Source};
use crate::data::{Bitmap, Light, Look, Shape, Sprite, limits};
use crate::formats::error::{Code, Result};
use crate::formats::tiled::grid::Grid;
use crate::formats::tiled::tilesets::Tilesets;
use crate::formats::tiled::{TiledObject, TiledShape};

const LIGHT_RADIUS: f64 = 4.0;

/// A tile object as a sprite.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledSprite {
    /// Its picture.
    pub image: Rc<Bitmap>,
    /// Its place and its height, in cells.
    pub sprite: Sprite,
    /// How it is drawn.
    pub look: Look,
    /// The id of its object.
    pub object: u32,
}

impl TiledLevel {
    /// An object may be several of these at once, as a torch is a sprite and a light.
    pub(super) fn furnish(&mut self, objects: &[TiledObject], grid: Grid, tilesets: &Tilesets) -> Result<()> {
        let (mut start, rows) =
            (None, self.level.rows.iter().map(|row| row.chars().collect()).collect::<Vec<Vec<_>>>());
        let legend: HashMap<_, _> = self.level.legend.iter().map(|(character, tile)| (character, tile)).collect();
        let tile_at = |x: f64, y: f64| {
            let [x, y] = [x, y].map(|at| usize::try_from(at.floor() as i64).ok());
            legend.get(rows.get(y?)?.get(x?)?)
        };
        let floor_at = |x, y| tile_at(x, y).map_or(0.0, |tile| tile.floor_height);
        for object in objects {
            let own = Source { owner: Owner::Object(object.id), class: &object.class, properties: &object.properties };
            let settings = Settings([Some(own), source_of(object.tile, tilesets)].into_iter().flatten().collect());
            let is =
                |word: &str| [&object.class, &object.name].iter().any(|name| name.trim().eq_ignore_ascii_case(word));
            let (x, y) = center_of(object, grid);
            if !(x.abs() <= 1e9 && y.abs() <= 1e9 && object.height.is_finite()) {
                return Err(
                    Code::Corrupt.because(format!("the object with ID {} lies too far from the map", object.id))
                );
            }
            let angle = settings.number("angle", -3600.0..=3600.0)?.map_or(object.rotation, f64::to_radians);
            if is("start") {
                start.get_or_insert((x, y, angle));
                continue;
            }
            let drawn_radius =
                Some(object.width / f64::from(grid.tile_width) / 2.0).filter(|&it| it > 0.0 && object.image.is_none());
            let radius = settings.number("radius", 0.0..=limits::MAZE_LIGHT_RADIUS);
            if object.visible && (is("light") || (object.image.is_some() && settings.owner_of("intensity").is_some())) {
                let plain =
                    Light::new(x, y, radius?.or(drawn_radius).unwrap_or(LIGHT_RADIUS).min(limits::MAZE_LIGHT_RADIUS));
                let intensity = settings.number("intensity", 0.0..=100.0)?.unwrap_or(plain.intensity);
                self.lights.push(Light { color: settings.color("color")?.unwrap_or(plain.color), intensity, ..plain });
            }
            if let Some(image) = object.image.clone() {
                let z = floor_at(x, y) + settings.number("z", HEIGHTS)?.unwrap_or(0.0);
                let sprite = Sprite {
                    z,
                    angle,
                    visible: object.visible,
                    ..Sprite::new(x, y, object.height.abs() / f64::from(grid.tile_height))
                };
                let look = Look {
                    flat: settings.flag("flat")? == Some(true),
                    solid: settings.flag("solid")? != Some(false),
                    ..settings.look()?
                };
                self.sprites.push(TiledSprite { image, sprite, look, object: object.id });
            }
        }
        if self.lights.len() > limits::LIGHTS || self.sprites.len() > limits::SPRITES {
            return Err(Code::TooLarge.because(format!(
                "the map has more than {} lights or {} sprites",
                limits::LIGHTS,
                limits::SPRITES
            )));
        }
        let is_open = |cell| legend.get(cell).is_some_and(|tile| tile.shape == Shape::Open);
        let first_open = rows.iter().zip(0..).find_map(|(row, y)| Some((row.iter().position(is_open)?, y)));
        let (x, y, angle) =
            start.or(first_open.map(|(x, y)| (x as f64 + 0.5, f64::from(y) + 0.5, 0.0))).unwrap_or((0.5, 0.5, 0.0));
        self.start = super::TiledStart { x, y, floor: floor_at(x, y), angle };
        Ok(())
    }
}

/// The middle of what Tiled draws, in cells. A tile stands on its place, and other shapes hang from it.
fn center_of(object: &TiledObject, grid: Grid) -> (f64, f64) {
    let (right, down) = (object.width / 2.0, object.height / if object.shape == TiledShape::Tile { -2.0 } else { 2.0 });
    let (sin, cos) = libm::sincos(object.rotation);
    (
        (object.x + right * cos - down * sin) / f64::from(grid.tile_width),
        (object.y + right * sin + down * cos) / f64::from(grid.tile_height),
    )
}
