//! Values at and past the limits: each call draws or refuses, and none panics or hangs.

use retroraster::{
    Affine, Bitmap, Camera, Color, Error, Filter, Fog, Mode7, Outside, PaletteCycle, Point, Ray, Sky, SkyLayer, Sprite,
    View,
};

use crate::cycle::random_picture;
use crate::maze_model::Maze;
use crate::random::{Random, for_seeds, texture};

const SIZES: [(u32, u32); 9] = [(1, 1), (1, 9), (2, 1), (15, 3), (17, 17), (33, 20), (8192, 1), (8191, 3), (2, 8192)];

fn finite(random: &mut Random) -> f64 {
    let size = random.pick(&[0.0, 5e-324, 1e-300, 1e-9, 0.1, 0.5, 1.0, 2.0, 7.5, 4096.0, 1e9, 3e9, 1e30, f64::MAX]);
    size * random.pick(&[-1.0, 1.0, 1.0])
}

fn within_a_billion(random: &mut Random) -> f64 {
    finite(random).clamp(-1e9, 1e9)
}

/// Gives the view an extreme camera, fog, sky and sprites, all of them allowed.
fn strain(view: &mut View, random: &mut Random) {
    view.camera = Camera {
        x: within_a_billion(random),
        y: within_a_billion(random),
        height: finite(random).abs().clamp(5e-324, 1e6),
        angle: finite(random),
        fov: random.pick(&[0.01, 1.0, 3.13]),
        horizon: random.pick(&[-1000.0, 0.0, 1e-300, 0.5, 0.5, 0.5 - 1e-16, 1.0, 1000.0]),
    };
    view.set_fog(Fog::new(Color::BLACK, finite(random), finite(random)).ok());
    let mut layer = SkyLayer::new(texture(&random.image(9)));
    layer.repeat = random.pick(&[0.01, 1.0, 1000.0]);
    (layer.lift, layer.offset, layer.parallax) = (finite(random), finite(random), finite(random));
    view.set_sky(Sky::new(vec![Color::BLACK; random.pick(&[1, 2, 256])], vec![layer]).unwrap_or_default());
    view.sprites().ids().for_each(|id| view.sprites().remove(id));
    for _ in 0..6 {
        let (sin, cos) = view.camera.angle.sin_cos();
        let ahead = finite(random).abs() / 2.0 + random.pick(&[0.1, 1.0]);
        let (directions, frames) = (random.pick(&[1, 1, 2, 8192, u32::MAX]), random.pick(&[1, 1, 3, u32::MAX]));
        let place = Sprite::new(view.camera.x + cos * ahead, view.camera.y + sin * ahead, finite(random).abs());
        let z = if random.chance(0.7) { random.pick(&[0.0, -place.height / 2.0]) } else { finite(random) };
        let sprite = Sprite {
            z,
            angle: finite(random),
            directions,
            frames,
            frame: frames - 1,
            flip_x: random.chance(0.5),
            ..place
        };
        view.sprites().add(&texture(&random.image(9)), sprite).unwrap();
    }
    let seen = view.project(finite(random), finite(random), finite(random)).unwrap();
    assert!(
        seen.is_none_or(|seen| [seen.x, seen.y, seen.scale, seen.depth].iter().all(|value| value.is_finite())),
        "{seen:?}"
    );
    let point = view.unproject(finite(random), finite(random)).unwrap();
    assert!(point.is_none_or(|point| point.x.is_finite() && point.y.is_finite()), "{point:?}");
}

fn matrix(mut field: impl FnMut() -> f64) -> Affine {
    let [a, b, c, d, center_x, center_y, scroll_x, scroll_y] = [(); 8].map(|()| field());
    Affine { a, b, c, d, center_x, center_y, scroll_x, scroll_y }
}

#[test]
fn mode7_draws_every_pixel_at_any_allowed_values() {
    for_seeds(1500, |random| {
        let (width, height) = random.pick(&SIZES);
        let (across, down) = if random.chance(0.1) { random.pick(&SIZES) } else { (5, 3) };
        let mut floor = Mode7::new(width, height, &texture(&random.noise(across, down, true))).unwrap();
        let checker = Outside::Checker { colors: [Color::BLACK; 2], size: finite(random).abs().max(5e-324) };
        let tile = Outside::Tile(texture(&random.noise(3, 2, true)));
        floor.set_outside(random.pick(&[Outside::Wrap, Outside::Clamp, checker, tile])).unwrap();
        floor.set_filter(random.pick(&[Filter::Nearest, Filter::Nearest, Filter::Smooth]));
        floor.set_affine(random.chance(0.2).then(|| matrix(|| within_a_billion(random)))).unwrap();
        strain(&mut floor, random);
        let wild = |random: &mut Random| {
            if random.chance(0.1) { random.pick(&[f64::NAN, f64::INFINITY]) } else { finite(random) }
        };
        let rows: Vec<_> = (0..random.pick(&[0, 0, 20])).map(|_| matrix(|| wild(random))).collect();
        floor.render_scanlines(&rows).unwrap();
        assert!(floor.frame().pixels().iter().all(|pixel| pixel >> 24 == 255), "a pixel was left undrawn");
    });
}

#[test]
fn the_raycaster_takes_any_allowed_values() {
    for_seeds(120, |random| {
        let mut maze = Maze::random(random, 1, 1).raycaster;
        for _ in 0..12 {
            let (width, height) = random.pick(&SIZES);
            maze.resize(width, height).unwrap();
            strain(&mut maze, random);
            maze.render().unwrap();
            let Camera { x, y, angle, .. } = maze.camera;
            let hit = maze.cast(&Ray::new(x, y, angle)).unwrap();
            assert!(hit.is_none_or(|hit| hit.distance >= 0.0 && hit.distance.is_finite()), "{hit:?}");
            let end =
                maze.slide(Point { x, y }, finite(random), finite(random), random.pick(&[0.0, 0.25, 2.0])).unwrap();
            assert!(end.x.is_finite() && end.y.is_finite());
        }
    });
}

#[test]
fn a_palette_shows_only_its_own_colours_at_any_time_and_rate() {
    for_seeds(300, |random| {
        let picture = random_picture(random);
        let mut cycle = PaletteCycle::new(picture.clone()).unwrap();
        let mut ranges = picture.ranges().to_vec();
        ranges.iter_mut().for_each(|range| range.rate = finite(random));
        cycle.set_ranges(ranges).unwrap();
        cycle.time = finite(random);
        cycle.render().unwrap();
        let mut palettes =
            [cycle.shown_palette().to_vec(), picture.palette().iter().map(|color| color.pixel()).collect()];
        palettes.iter_mut().for_each(|palette| palette.sort_unstable());
        assert_eq!(palettes[0], palettes[1]);
        cycle.blend = true;
        cycle.render().unwrap();
    });
}

#[test]
fn a_renderer_that_reads_its_own_frame_or_writes_a_borrowed_one_is_refused() {
    let map = texture(&Bitmap::new(4, 4, Color::BLACK).unwrap());
    let mut floor = Mode7::new(8, 8, &map).unwrap();
    let own = floor.frame().clone();
    floor.set_map(&own);
    assert_eq!(floor.render(), Err(Error::OwnSource));
    floor.set_map(&map);

    let id = floor.sprites().add(&own, Sprite::new(20.0, 2.0, 4.0)).unwrap();
    assert_eq!(floor.render(), Err(Error::OwnSource));
    floor.sprites().remove(id);

    let borrowed = own.pixels();
    assert_eq!((floor.render(), floor.resize(2, 2)), (Err(Error::Borrowed), Err(Error::Borrowed)));
    drop(borrowed);
    assert_eq!((floor.render(), own.width()), (Ok(()), 8));
}
