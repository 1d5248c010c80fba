//! The raycaster's frames and casts against a model that takes no short cut.

use std::f64::consts::FRAC_PI_4;

use retroraster::{Bitmap, Camera, Cell, Color, Face, Level, Ray, Raycaster, Shape, Sprite, Surface, Tile};

use crate::maze_model::Maze;
use crate::model::{Eye, assert_frame};
use crate::random::{Random, for_seeds, texture};

#[test]
fn frames_match_the_model_through_edits() {
    for_seeds(150, |random| {
        let (width, height) =
            if random.chance(0.1) { (random.whole(1000..1200), 6) } else { (random.whole(1..120), 30) };
        let mut maze = Maze::random(random, width, height);
        for _ in 0..3 {
            let camera = maze.random_camera(random);
            let fog =
                random.chance(0.4).then(|| (random.color(true), random.between(0.0..3.0), random.between(4.0..40.0)));
            let eye = Eye::aim(&mut maze.raycaster, camera, fog);
            maze.add_sprites(random, &camera, 3);
            maze.raycaster.render().unwrap();
            assert_frame(&maze.raycaster, |column| maze.column(&eye, column));
            maze.edit(random, 8);
        }
    });
}

/// A narrow view and a tall frame make a post that is far off both wide and high enough to show.
#[test]
fn far_posts_are_neither_leapt_over_nor_skipped() {
    for_seeds(150, |random| {
        let mut maze = Maze::random(random, 300, 8);
        maze.edit(random, 10);
        let camera = Camera { fov: random.between(0.05..0.9), horizon: 0.5, ..maze.random_camera(random) };
        let eye = Eye::aim(&mut maze.raycaster, camera, None);
        maze.raycaster.render().unwrap();
        assert_frame(&maze.raycaster, |column| maze.column(&eye, column));
    });
}

#[test]
fn casts_match_the_model_through_edits() {
    for_seeds(100, |random| {
        let mut maze = Maze::random(random, 1, 1);
        for round in 0..200 {
            if round % 40 == 39 {
                maze.edit(random, 6);
            }
            let Camera { x, y, angle, height: z, .. } = maze.random_camera(random);
            let angle = if random.chance(0.2) { (angle / FRAC_PI_4).round() * FRAC_PI_4 } else { angle };
            let mut ray = Ray::new(x, y, angle);
            (ray.height, ray.max_distance) = (z, random.pick(&[f64::INFINITY, f64::INFINITY, 3.0]));
            let wanted = maze.crossings([x, y], [angle.cos(), angle.sin()]).into_iter();
            let wanted = wanted.filter(|met| met.depth <= ray.max_distance).find(|met| maze.color_of(met, z).is_some());
            let hit = maze.raycaster.cast(&ray).unwrap();
            assert_eq!(hit.map(|hit| (hit.cell, hit.face)), wanted.map(|met| (met.cell, Some(met.face))), "{ray:?}");
            if let Some((hit, wanted)) = hit.zip(wanted) {
                assert!((hit.distance - wanted.depth).abs() < 1e-6, "{hit:?} is not {wanted:?}");
                assert!((hit.point.x - x - angle.cos() * wanted.depth).abs() < 1e-6);
                assert!((hit.point.y - y - angle.sin() * wanted.depth).abs() < 1e-6);
            }
        }
    });
}

/// Everything has a colour of its own, so the pixel in the cross hairs names what a shot should hit.
#[test]
fn a_cast_hits_what_is_drawn_in_the_cross_hairs() {
    let [wall, door, pane, nothing] = [1, 2, 3, 0].map(|red| Color::rgb(red, 0, 0));
    let mut hits = [0; 5];
    for_seeds(60, |random| {
        let holed = |random: &mut Random, color: Color, width| {
            let paint = |_, _| if random.chance(0.6) { color } else { Color::TRANSPARENT };
            texture(&Bitmap::from_fn(width, 7, paint).unwrap())
        };
        let legend = vec![
            ('1', Tile::wall(Surface::Color(wall))),
            ('D', Tile::new(Shape::Door(Surface::Color(door)))),
            ('|', Tile::new(Shape::Thin(Surface::Image(holed(random, pane, 5))))),
        ];
        let cells = ['0', '0', '0', '0', '0', '0', '1', 'D', '|'];
        let rows = (0..10).map(|_| (0..10).map(|_| random.pick(&cells)).collect()).collect();
        let level = Level { rows, legend, floor: Surface::Color(nothing), ceiling: Some(Surface::Color(nothing)) };
        let mut maze = Raycaster::new(33, 9, &level).unwrap();
        maze.set_shade(1.0).unwrap();
        let mut sprites = Vec::new();
        for green in 1..20 {
            let sprite =
                Sprite { frames: 1, frame: 0, ..random.sprite(&Camera { x: 5.0, y: 5.0, ..maze.camera }, 5.0, 1.0).0 };
            let color = Color::rgb(4, green, 0);
            sprites.push((maze.sprites().add(&holed(random, color, 6 * sprite.directions), sprite).unwrap(), color));
            let cell = Cell::at(sprite.x, sprite.y);
            if maze.door_at(cell).is_some() {
                maze.set_door(cell, random.between(0.0..1.0)).unwrap();
            }
        }
        for _ in 0..50 {
            maze.camera = Camera { horizon: 0.5, ..random.camera(0.0..10.0, 0.0..10.0, 0.1..0.9) };
            maze.render().unwrap();
            let mut ray = Ray::new(maze.camera.x, maze.camera.y, maze.camera.angle);
            ray.height = maze.camera.height;
            let hit = maze.cast(&ray).unwrap();
            let wanted = hit.map_or(nothing, |hit| match maze.cell_at(hit.cell) {
                _ if hit.sprite.is_some() => sprites.iter().find(|(id, _)| Some(*id) == hit.sprite).unwrap().1,
                '1' => wall,
                'D' => door,
                _ => pane,
            });
            assert_eq!(maze.frame().get(16, 4), Some(wanted), "{hit:?} from {:?}", maze.camera);
            hits[usize::from(wanted.channels()[0])] += 1;
        }
    });
    assert!(hits.iter().all(|&count| count > 100), "every kind of hit should come up: {hits:?}");
}

/// From a cell's corner, along a grid line or through corners, rounding decides which cell a ray enters.
#[test]
fn no_ray_leaks_out_of_a_closed_room_along_a_grid_line() {
    let mut rows = vec![format!("1{}1", "0".repeat(38)); 40];
    (rows[0], rows[39]) = ("1".repeat(40), "1".repeat(40));
    let legend = vec![('1', Tile::wall(Surface::Color(Color::BLACK)))];
    let maze =
        Raycaster::new(1, 1, &Level { rows, legend, floor: Surface::Color(Color::BLACK), ceiling: None }).unwrap();
    for_seeds(3000, |random| {
        let [x, y] = [(); 2].map(|()| f64::from(random.whole(3..77)) / 2.0);
        let angle = f64::from(random.whole(0..17)) * FRAC_PI_4 - 8.0 * FRAC_PI_4;
        let hit = maze.cast(&Ray::new(x, y, angle)).unwrap().expect("a wall");
        let to_wall = |at: f64, step: f64| (if step > 0.0 { 39.0 - at } else { at - 1.0 }) / step.abs();
        let wanted = to_wall(x, angle.cos()).min(to_wall(y, angle.sin()));
        assert!((hit.distance - wanted).abs() < 1e-6, "{hit:?} from ({x}, {y}) at {angle} is not {wanted} away");
        let (edge, line) = match hit.face.unwrap() {
            Face::North => (hit.point.y, hit.cell.y + 1),
            Face::South => (hit.point.y, hit.cell.y),
            Face::East => (hit.point.x, hit.cell.x),
            Face::West => (hit.point.x, hit.cell.x + 1),
        };
        assert!((edge - f64::from(line)).abs() < 1e-6, "{hit:?}");
    });
}
