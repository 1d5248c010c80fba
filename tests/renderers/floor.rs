//! Mode7 against a per-pixel model, in every outside mode.

use retroraster::{Affine, Bitmap, Color, Filter, Mode7, Outside, Sky};

use crate::model::{Eye, assert_frame, rgba, texel};
use crate::random::{Random, for_seeds, texture};

struct Ground {
    map: Bitmap,
    tile: Bitmap,
    outside: Outside,
}

impl Ground {
    fn random(random: &mut Random) -> (Self, Mode7) {
        let (map, tile, is_opaque) = (random.image(90), random.image(20), random.chance(0.7));
        let colors = [random.color(is_opaque), random.color(is_opaque)];
        let checker = Outside::Checker { colors, size: random.pick(&[1.0, 2.5, 16.0, 23.0]) };
        let (plain, tiled) = (Outside::Color(colors[0]), Outside::Tile(texture(&tile)));
        let outside = random.pick(&[Outside::Wrap, Outside::Clamp, Outside::Transparent, plain, checker, tiled]);
        let mut floor = Mode7::new(random.whole(1..150), random.whole(1..40), &texture(&map)).unwrap();
        floor.set_outside(outside.clone()).unwrap();
        (Self { map, tile, outside }, floor)
    }

    /// `None` where there is no floor at all.
    fn at(&self, (x, y): (f64, f64)) -> Option<Color> {
        let (width, height) = (f64::from(self.map.width()), f64::from(self.map.height()));
        Some(match self.outside {
            _ if (0.0..width).contains(&x) && (0.0..height).contains(&y) => texel(&self.map, x, y),
            Outside::Wrap => texel(&self.map, x, y),
            Outside::Clamp => texel(&self.map, x.clamp(0.0, width - 1.0), y.clamp(0.0, height - 1.0)),
            Outside::Color(color) => color,
            Outside::Checker { colors, size } => {
                colors[((x / size).floor() + (y / size).floor()).rem_euclid(2.0) as usize]
            }
            Outside::Tile(_) => texel(&self.tile, x, y),
            _ => return None,
        })
    }
}

fn random_matrix(random: &mut Random) -> Affine {
    let [a, b, c, d] = [(); 4].map(|()| if random.chance(0.2) { 0.0 } else { random.between(-2.0..2.0) });
    let [center_x, center_y, scroll_x, scroll_y] = [(); 4].map(|()| random.between(-40.0..40.0));
    Affine { a, b, c, d, center_x, center_y, scroll_x, scroll_y }
}

fn transformed(matrix: &Affine, column: f64, row: f64) -> (f64, f64) {
    let (x, y) = (column + matrix.scroll_x - matrix.center_x, row + matrix.scroll_y - matrix.center_y);
    (matrix.a * x + matrix.b * y + matrix.center_x, matrix.c * x + matrix.d * y + matrix.center_y)
}

#[test]
fn the_perspective_floor_with_fog_and_sprites_matches_the_model() {
    for_seeds(250, |random| {
        let (ground, mut floor) = Ground::random(random);
        let (camera, sky) = (random.camera(-40.0..120.0, -40.0..120.0, 1.0..40.0), random.color(false));
        let fog =
            random.chance(0.5).then(|| (random.color(true), random.between(-10.0..50.0), random.between(60.0..300.0)));
        let eye = Eye::aim(&mut floor, camera, fog);
        floor.set_sky(Sky::plain(sky));
        let sprites: Vec<_> = (0..random.whole(0..12)).map(|_| random.sprite(&camera, 60.0, 20.0)).collect();
        for (sprite, sheet) in &sprites {
            floor.sprites().add(&texture(sheet), *sprite).unwrap();
        }
        let expected = |column: f64, row: f64| {
            let solid = sprites.iter().filter_map(|sprite| eye.billboard(sprite, column, row));
            if let Some((depth, color)) = solid.filter(|hit| hit.0 > 1.0).min_by(|a, b| a.0.total_cmp(&b.0)) {
                return eye.tinted(color, 1.0, depth);
            }
            if row <= eye.horizon_row {
                return rgba(sky);
            }
            let depth = eye.plane_depth(row, 0.0);
            ground.at(eye.point(column, depth)).map_or([0.0; 4], |color| eye.tinted(color, 1.0, depth))
        };
        floor.render().unwrap();
        assert_frame(&floor, |column| move |row| expected(column, row));

        let mut matrices = [Affine::default(); 40];
        floor.scanlines(&mut matrices).unwrap();
        floor.render_scanlines(&matrices).unwrap();
        assert_frame(&floor, |column| move |row| expected(column, row));
    });
}

#[test]
fn a_matrix_for_the_frame_or_for_each_row_matches_the_model() {
    for_seeds(200, |random| {
        let (ground, mut floor) = Ground::random(random);
        let whole = random_matrix(random);
        let rows: Vec<_> = (0..random.whole(0..30)).map(|_| random_matrix(random)).collect();
        floor.set_affine(Some(whole)).unwrap();
        if rows.is_empty() { floor.render() } else { floor.render_scanlines(&rows) }.unwrap();
        let expected = |column: f64, row: f64| {
            let matrix = rows.get(row as usize).unwrap_or(&whole);
            ground.at(transformed(matrix, column, row)).map_or([0.0; 4], rgba)
        };
        assert_frame(&floor, |column| move |row| expected(column, row));
    });
}

#[test]
fn the_identity_shows_a_map_of_any_width_texel_for_texel() {
    for_seeds(30, |random| {
        let any = random.whole(1..8193);
        let width = random.pick(&[any, any, 8191, 8192]);
        let map = random.noise(width, 2, false);
        let mut floor = Mode7::new(width, 2, &texture(&map)).unwrap();
        floor.set_outside(random.pick(&[Outside::Wrap, Outside::Clamp, Outside::Transparent])).unwrap();
        floor.set_affine(Some(Affine::default())).unwrap();
        floor.render().unwrap();
        assert!(*floor.frame().pixels() == *map.pixels(), "at width {width}");
    });
}

#[test]
fn smoothing_keeps_a_floor_of_one_colour_as_it_is() {
    for_seeds(40, |random| {
        let color = Color::rgba(random.whole(0..256) as u8, 255, 1, random.pick(&[255, 200]));
        let mut floor = Mode7::new(random.whole(1..70), 30, &texture(&Bitmap::new(5, 7, color).unwrap())).unwrap();
        floor.set_outside(Outside::Color(color)).unwrap();
        floor.set_filter(Filter::Smooth);
        floor.set_sky(Sky::plain(color));
        let camera = random.camera(0.0..5.0, 0.0..7.0, 1.0..40.0);
        Eye::aim(&mut floor, camera, None);
        floor.render().unwrap();
        assert_frame(&floor, |_| |_| rgba(color));
    });
}

#[test]
fn unproject_inverts_project() {
    for_seeds(2000, |random| {
        let mut floor = Mode7::new(random.whole(1..64), random.whole(1..64), &texture(&random.image(1))).unwrap();
        let camera = random.camera(-1e4..1e4, -1e4..1e4, 0.1..100.0);
        let eye = Eye::aim(&mut floor, camera, None);
        let (column, depth) = (random.between(-100.0..100.0), random.between(0.01..1000.0));
        let (x, y) = eye.point(column, depth);
        let seen = floor.project(x, y, 0.0).unwrap().unwrap();
        assert!((seen.x - column).abs() < 1e-6 && (seen.depth - depth).abs() < 1e-6, "{seen:?}");
        assert!((eye.plane_depth(seen.y, 0.0) - depth).abs() < 1e-6 && (seen.scale * depth - eye.focal).abs() < 1e-6);
        let back = floor.unproject(seen.x, seen.y).unwrap().unwrap();
        assert!((back.x - x).hypot(back.y - y) < 1e-5, "{back:?} is not ({x}, {y})");

        let (x, y) = eye.point(column, -depth);
        assert_eq!(floor.project(x, y, 0.0), Ok(None));
        assert_eq!(floor.unproject(column, eye.horizon_row - random.pick(&[0.0, 1e-9, 5.0])), Ok(None));
    });
}
