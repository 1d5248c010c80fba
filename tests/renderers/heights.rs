//! Heights, decals and saved states as Rust callers reach them. The package's tests hold them to a model.

use retroraster::{
    AutomapOptions, Bitmap, Body, Cell, CellHeights, Color, Decal, Level, Point, Ray, Raycaster, Shape, Surface, Tile,
};

use crate::random::texture;

const RED: Color = Color::rgb(200, 0, 0);
pub const STEP: Cell = Cell { x: 2, y: 1 };

/// A corridor with a red step and then a door.
pub fn stair() -> Raycaster {
    let grey = Surface::Color(Color::rgb(100, 100, 100));
    let mut step = Tile::new(Shape::Open);
    (step.floor_height, step.floor) = (0.25, Some(Surface::Color(RED)));
    let legend = vec![('"', Tile::wall(grey.clone())), ('a', step), ('D', Tile::new(Shape::Door(grey.clone())))];
    let rows = [r#""""""""#, r#"E0aD0""#, r#""""""""#].map(String::from).into();
    Raycaster::new(33, 33, &Level { rows, legend, floor: grey.clone(), ceiling: Some(grey) }).unwrap()
}

#[test]
fn a_step_is_climbed_and_once_raised_is_seen_shot_and_marked() {
    let mut maze = stair();
    let walk = |maze: &Raycaster| maze.move_body(Point { x: 0.5, y: 1.5 }, 2.0, 0.0, &Body::default()).unwrap();
    assert_eq!((walk(&maze).point.x, walk(&maze).floor), (2.5, 0.25));

    maze.set_heights(STEP, CellHeights { floor: 0.75, ceiling: 1.0 }).unwrap();
    assert!((walk(&maze).point.x - 1.75).abs() < 1e-3);
    let hit = maze.cast(&Ray::new(0.5, 1.5, 0.0)).unwrap().unwrap();
    assert_eq!((hit.cell, hit.distance), (STEP, 1.5));
    maze.render().unwrap();
    assert_eq!(maze.frame().get(16, 16), Some(RED));

    maze.add_decal(&texture(&Bitmap::new(1, 1, Color::WHITE).unwrap()), &Decal::at(&hit).unwrap()).unwrap();
    maze.render().unwrap();
    assert_eq!([16, 21].map(|row| maze.frame().get(16, row)), [Some(Color::WHITE), Some(RED)]);
}

#[test]
fn the_automap_ends_at_a_shut_door() {
    let mut maze = stair();
    maze.explore(None).unwrap();
    assert_eq!([2, 4].map(|x| maze.seen_at(Cell { x, y: 1 })), [true, false]);
    let map = texture(&Bitmap::new(40, 9, Color::WHITE).unwrap());
    let marks = [2.5, 4.5].map(|x| (Point { x, y: 1.5 }, RED));
    maze.draw_automap(&map, &AutomapOptions::default(), marks).unwrap();
    assert_eq!([28, 36].map(|x| map.get(x, 4) == Some(RED)), [true, false]);
}

#[cfg(feature = "formats")]
#[test]
fn a_state_goes_through_json_and_damage_is_refused() {
    use retroraster::formats::{decode_level_state, encode_level_state};

    let mut maze = stair();
    maze.set_cell(Cell { x: 4, y: 1 }, '"').unwrap();
    maze.set_door(Cell { x: 3, y: 1 }, 0.5).unwrap();
    maze.set_heights(STEP, CellHeights { floor: -0.1, ceiling: 2.0 }).unwrap();
    maze.explore(None).unwrap();
    let saved = maze.save_state().unwrap();
    let json = encode_level_state(&saved);
    assert!(json.contains(r#""doors":[[3,1,1,0.5]],"slides":[],"heights":[[2,1,1,-0.1,2]]"#), "{json}");

    let mut other = stair();
    assert!(other.restore_state(&decode_level_state(json.replace("0.5", "0.6").as_bytes()).unwrap()).is_err());
    assert!(decode_level_state(json.replace(r#""version":1"#, r#""version":2"#).as_bytes()).is_err());
    assert!((0..json.len()).all(|end| decode_level_state(&json.as_bytes()[..end]).is_err()));
    other.restore_state(&decode_level_state(json.as_bytes()).unwrap()).unwrap();
    assert_eq!((other.save_state().unwrap(), other.cell_at(Cell { x: 4, y: 1 })), (saved, '"'));
}
