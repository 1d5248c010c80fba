//! Plain rows are kept from frame to frame. Whatever came before, a frame must equal that of a new view.

use retroraster::{
    Affine, Camera, Color, Fog, Level, Mode7, Outside, Raycaster, Shape, Sky, SkyLayer, Surface, Tile, View,
};

use crate::random::{Random, for_seeds, texture};

/// Mostly leaves the horizon, the fog and the sky alone, so that rows keep their colours.
fn stir(view: &mut View, random: &mut Random, unit: f64) {
    let camera = random.camera(0.0..8.0 * unit, 0.0..8.0 * unit, 0.1 * unit..0.9 * unit);
    let Camera { horizon, height, fov, .. } = if random.chance(0.7) { view.camera } else { camera };
    view.camera = Camera { horizon, height, fov, ..camera };
    if random.chance(0.15) {
        view.set_fog(random.chance(0.6).then(|| Fog::new(random.color(true), unit, 4.0 * unit).unwrap()));
    }
    if random.chance(0.15) {
        let layers = (0..random.whole(0..2)).map(|_| SkyLayer::new(texture(&random.image(30)))).collect();
        view.set_sky(Sky::new((0..random.whole(1..3)).map(|_| random.color(false)).collect(), layers).unwrap());
    }
    let (sprite, sheet) = random.sprite(&view.camera, 3.0 * unit, unit);
    view.sprites().add(&texture(&sheet), sprite).unwrap();
}

#[test]
fn a_floor_keeps_nothing_of_earlier_frames() {
    for_seeds(100, |random| {
        let (width, height) = (random.whole(1..100), random.whole(1..50));
        let mut floor = Mode7::new(width, height, &texture(&random.image(90))).unwrap();
        floor.set_outside(Outside::Wrap).unwrap();
        for _ in 0..20 {
            stir(&mut floor, random, 16.0);
            let mut fresh = floor.split(width, height).unwrap();
            let affine = random.chance(0.1).then(Affine::default);
            for view in [&mut floor, &mut fresh] {
                view.set_affine(affine).unwrap();
                view.render().unwrap();
            }
            assert!(*floor.frame().pixels() == *fresh.frame().pixels());
        }
    });
}

fn level(random: &mut Random) -> Level<retroraster::Texture> {
    let surface = |random: &mut Random| match random.chance(0.7) {
        true => Surface::Color(random.pick(&[Color::BLACK, Color::TRANSPARENT, Color::hex(0x405060)])),
        false => Surface::Image(texture(&random.image(20))),
    };
    let pane = Shape::Thin(Surface::Image(texture(&random.noise(5, 5, false))));
    let legend = vec![('1', Tile::wall(Surface::Image(texture(&random.image(20))))), ('|', Tile::new(pane))];
    let cells = ['0', '0', '0', '0', '0', '0', '1', '|'];
    let rows = (0..8).map(|_| (0..8).map(|_| random.pick(&cells)).collect()).collect();
    Level { rows, legend, floor: surface(random), ceiling: random.chance(0.7).then(|| surface(random)) }
}

#[test]
fn a_maze_keeps_nothing_of_earlier_frames() {
    for_seeds(150, |random| {
        let (width, height) = (random.whole(1..100), random.whole(1..50));
        let mut maze = Raycaster::new(width, height, &level(random)).unwrap();
        for _ in 0..20 {
            if random.chance(0.15) {
                maze.set_level(&level(random)).unwrap();
            }
            stir(&mut maze, random, 1.0);
            let mut fresh = maze.split(width, height).unwrap();
            maze.render().unwrap();
            fresh.render().unwrap();
            assert!(*maze.frame().pixels() == *fresh.frame().pixels());
        }
    });
}
