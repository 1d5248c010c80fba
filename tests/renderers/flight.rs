//! Hills, planes, tile maps and the camera's attitude. The package's tests hold them to a model.

use retroraster::{
    Bitmap, Cell, Color, Error, Fog, Heights, Light, Mode7, Outside, Plane, Ray, Sprite, Sun, Target, Texture,
    TileGrid, TileMap,
};

fn pattern(width: u32, height: u32, alpha: fn(u32) -> u32) -> Texture {
    let texel =
        |x: u32, y: u32| Color::rgba((x * 37 + y * y * 11) as u8, (x * y) as u8, (y * 29) as u8, alpha(x + y) as u8);
    Texture::new(&Bitmap::from_fn(width, height, texel).unwrap()).unwrap()
}

/// Everything at once. tests/package/flight.test.mjs has the same scene.
pub fn flight() -> Mode7 {
    let mut grid = TileGrid::new(9, 7, 16, 16);
    grid.layers.push((0..63u32).map(|at| (1 + at % 6) | at << 29).collect());
    let mut floor = Mode7::over(150, 70, &TileMap::new(&pattern(48, 32, |_| 255), grid).unwrap()).unwrap();
    let mut heights = Heights::new(&pattern(7, 5, |_| 255), 12.0);
    heights.sun = Some(Sun::default());
    floor.set_heights(Some(heights)).unwrap();
    floor.set_outside(Outside::Wrap).unwrap();
    floor
        .set_planes(&[Plane::new(&pattern(9, 9, |at| at * 20), 6.0), Plane::new(&pattern(8, 8, |at| at * 9), 40.0)])
        .unwrap();
    floor.set_curvature(0.002).unwrap();
    floor.set_fog(Some(Fog::new(Color::hex(0x96d2ff), 40.0, 300.0).unwrap()));
    floor.set_lights(&[Light::new(100.0, 60.0, 30.0)]).unwrap();
    floor.sprites().add(&pattern(4, 4, |_| 255), Sprite::new(110.0, 50.0, 20.0)).unwrap();
    (floor.camera.height, floor.attitude.roll) = (25.0, 0.3);
    floor
}

#[test]
fn every_build_draws_the_same_flight() {
    let mut floor = flight();
    floor.render().unwrap();
    let hash =
        floor.frame().pixels().iter().fold(0u32, |hash, pixel| (hash ^ pixel).wrapping_mul(16_777_619).rotate_left(5));
    assert_eq!(hash, 426_420_963);
}

#[test]
fn a_ray_meets_a_slope() {
    let slope = Bitmap::from_fn(2, 1, |x, _| Color::rgb(255 * x as u8, 0, 0)).unwrap();
    let mut floor = Mode7::new(8, 8, &pattern(40, 40, |_| 255)).unwrap();
    floor.set_heights(Some(Heights::new(&Texture::new(&slope).unwrap(), 20.0))).unwrap();
    assert_eq!([0.0, 15.0, 99.0].map(|x| floor.height_at(x, 0.0).unwrap()), [0.0, 5.0, 20.0]);
    let mut ray = Ray::new(0.0, 0.0, 0.0);
    ray.height = 8.0;
    let hit = floor.cast(&ray).unwrap().unwrap();
    assert_eq!((hit.kind, hit.distance, hit.z), (Target::Floor, 18.0, 8.0));
}

#[test]
fn a_tile_map_refuses_a_number_that_its_tileset_lacks() {
    let mut grid = TileGrid::new(2, 1, 16, 16);
    grid.layers.push(vec![1, 0]);
    let (tiles, cell) = (TileMap::new(&pattern(32, 16, |_| 255), grid).unwrap(), Cell { x: 1, y: 0 });
    assert_eq!(tiles.set(cell, 0, 3), Err(Error::UnknownTile { column: 1, row: 0 }));
    assert_eq!((tiles.get(cell, 0), tiles.get(cell, 1)), (Some(0), None));
    tiles.set(cell, 0, 2 | TileGrid::FLIP_X).unwrap();
    assert_eq!(tiles.get(cell, 0), Some(2 | TileGrid::FLIP_X));
}
