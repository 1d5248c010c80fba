//! A body never ends inside anything, never passes through it, and is stopped only by what it touches.

use retroraster::{Cell, Point};

use crate::maze_model::Maze;
use crate::random::for_seeds;

/// What stops a body in the cells that the box from `low` to `high` reaches into.
fn overlapped(maze: &Maze, low: [f64; 2], high: [f64; 2]) -> Option<Cell> {
    let (first, last) = (Cell::at(low[0], low[1]), Cell::at(high[0], high[1]));
    let mut cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell { x, y }));
    cells.find(|&cell| {
        let (start, end) = maze.bounds(cell);
        " 12D|".contains(maze.at(cell)) && start != end && (0..2).all(|i| start[i] < high[i] && end[i] > low[i])
    })
}

/// The same for a body that sweeps from one place to another along an axis.
fn swept(maze: &Maze, from: Point, to: Point, radius: f64) -> Option<Cell> {
    let low = [from.x.min(to.x) - radius, from.y.min(to.y) - radius];
    overlapped(maze, low, [from.x.max(to.x) + radius, from.y.max(to.y) + radius])
}

#[test]
fn a_random_walk_stays_clear_of_everything() {
    let mut blocked = 0;
    for_seeds(300, |random| {
        let maze = Maze::random(random, 1, 1);
        let radius = random.pick(&[0.0, 0.1, 0.25, 0.25, 0.5, 1.3]);
        let (inner, outer) = (f64::max(radius - 1e-7, 1e-7), radius + 1e-5);
        let mut body = Point { x: random.between(0.0..maze.size.0), y: random.between(0.0..maze.size.1) };
        if swept(&maze, body, body, outer).is_some() {
            return;
        }
        for _ in 0..100 {
            let reach = random.pick(&[0.05, 0.4, 3.0, 300.0, 1e300]);
            let (dx, dy) = (random.between(-reach..reach), random.between(-reach..reach));
            let (dx, dy) = random.pick(&[(dx, dy), (dx, 0.0), (0.0, dy)]);
            let end = maze.raycaster.slide(body, dx, dy, radius).unwrap();
            let step = format!("{body:?} by ({dx}, {dy}) to {end:?}, radius {radius}");
            assert_eq!(swept(&maze, end, end, inner), None, "{step}");
            for (moved, asked) in [(end.x - body.x, dx), (end.y - body.y, dy)] {
                assert!((asked.min(0.0) - 1e-9..=asked.max(0.0) + 1e-9).contains(&moved), "{step}");
            }
            if dx == 0.0 || dy == 0.0 {
                assert_eq!(swept(&maze, body, end, inner), None, "tunnelled: {step}");
                if end != (Point { x: body.x + dx, y: body.y + dy }) {
                    assert!(swept(&maze, end, end, outer).is_some(), "stopped in the open: {step}");
                    blocked += 1;
                }
            }
            body = end;
        }
    });
    assert!(blocked > 1000, "only {blocked} moves met anything");
}

/// Two cells that touch at a corner seal a room, even against a point that is aimed at the very corner.
#[test]
fn a_slanting_move_never_leaves_its_region() {
    for_seeds(150, |random| {
        let maze = Maze::random(random, 1, 1);
        let is_walkable = |cell: Cell| !" 12".contains(maze.at(cell));
        let start = Cell::at(random.between(0.0..maze.size.0), random.between(0.0..maze.size.1));
        if maze.size.0 > 15.0 || maze.at(start) != '0' {
            return;
        }
        let (mut region, mut done) = (vec![start], 0);
        while let Some(&Cell { x, y }) = region.get(done) {
            let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|(x, y)| Cell { x, y });
            let new: Vec<_> = beside.into_iter().filter(|cell| is_walkable(*cell) && !region.contains(cell)).collect();
            region.extend(new);
            done += 1;
        }
        for _ in 0..100 {
            let from = random.pick(&region);
            let body = Point { x: f64::from(from.x) + 0.5, y: f64::from(from.y) + 0.5 };
            let [dx, dy] = [(); 2].map(|()| random.pick(&[-1e6, -3.0, -1.0, 1.0, 3.0, 1e6]));
            let end = maze.raycaster.slide(body, dx, dy, random.pick(&[0.0, 0.25])).unwrap();
            assert!(region.contains(&Cell::at(end.x, end.y)), "{body:?} by ({dx}, {dy}) reached {end:?}");
        }
    });
}
