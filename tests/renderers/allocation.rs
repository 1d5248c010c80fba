//! A frame allocates nothing, not even the first, unless that has roll or hills.

#![expect(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use retroraster::{
    Affine, CellHeights, Color, Filter, Mode7, Outside, PaletteCycle, Point, Ray, Sky, SkyLayer, Sprite,
};

use crate::cycle::random_picture;
use crate::heights::{STEP, stair};
use crate::maze_model::Maze;
use crate::random::{for_seeds, texture};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise about `layout` is the one that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations<T>(work: impl FnOnce() -> T) -> usize {
    let before = ALLOCATIONS.get();
    std::hint::black_box(work());
    ALLOCATIONS.get() - before
}

#[test]
fn the_counter_counts() {
    assert_eq!(allocations(|| vec![1u8; 9]), 1);
}

#[test]
fn a_flight_allocates_only_for_its_first_frame() {
    let mut floor = crate::flight::flight();
    assert!(allocations(|| floor.render().unwrap()) > 0);
    for turn in 0..20 {
        (floor.attitude.roll, floor.camera.horizon) = (0.1 + f64::from(turn), f64::from(turn) / 20.0);
        assert_eq!(allocations(|| floor.render().unwrap()), 0);
    }
}

#[test]
fn mode7_with_a_thousand_moving_sprites_allocates_nothing() {
    for_seeds(6, |random| {
        let image = texture(&random.image(40));
        let mut floor = Mode7::new(3, 3, &image).unwrap();
        floor.set_outside(random.pick(&[Outside::Clamp, Outside::default(), Outside::Tile(image.clone())])).unwrap();
        floor.set_sky(Sky::new(vec![Color::BLACK; 3], vec![SkyLayer::new(image.clone())]).unwrap());
        let ids: Vec<_> = (0..1000).map(|_| floor.sprites().add(&image, Sprite::new(0.0, 0.0, 1.0)).unwrap()).collect();
        floor.resize(90, 50).unwrap();
        let mut matrices = [Affine::default(); 50];
        for filter in [Filter::Nearest, Filter::Smooth] {
            floor.set_filter(filter);
            let count = allocations(|| {
                for &id in &ids {
                    floor
                        .sprites()
                        .set(id, Sprite::new(random.between(30.0..300.0), random.between(0.0..50.0), 4.0))
                        .unwrap();
                }
                floor.render().unwrap();
                floor.scanlines(&mut matrices).unwrap();
                floor.render_scanlines(&matrices).unwrap();
            });
            assert_eq!(count, 0);
        }
    });
}

#[test]
fn the_raycaster_allocates_nothing_to_draw_cast_or_slide() {
    for_seeds(30, |random| {
        let mut maze = Maze::random(random, 70, 40);
        let camera = maze.random_camera(random);
        maze.add_sprites(random, &camera, 50);
        maze.edit(random, 10);
        let maze = &mut maze.raycaster;
        maze.camera = camera;
        assert_eq!(allocations(|| maze.render().unwrap()), 0);
        assert_eq!(allocations(|| maze.cast(&Ray::new(camera.x, camera.y, camera.angle)).unwrap()), 0);
        assert_eq!(allocations(|| maze.slide(Point { x: camera.x, y: camera.y }, 1.0, 2.0, 0.25).unwrap()), 0);
    });
}

#[test]
fn a_moving_lift_allocates_nothing() {
    let mut maze = stair();
    maze.set_heights(STEP, CellHeights { floor: 0.1, ceiling: 1.0 }).unwrap();
    for floor in [0.2, 0.0, -3.0, 0.9] {
        assert_eq!(allocations(|| maze.set_heights(STEP, CellHeights { floor, ceiling: 1.0 }).unwrap()), 0);
        assert_eq!(allocations(|| maze.render().unwrap()), 0);
    }
}

#[test]
fn removing_sprites_allocates_nothing_so_it_works_when_the_memory_is_full() {
    for_seeds(1, |random| {
        let image = texture(&random.image(4));
        let floor = Mode7::new(1, 1, &image).unwrap();
        let sprites = floor.sprites();
        let ids: Vec<_> = (0..1000).map(|_| sprites.add(&image, Sprite::new(0.0, 0.0, 1.0)).unwrap()).collect();
        assert_eq!(allocations(|| ids.iter().for_each(|&id| sprites.remove(id))), 0);
    });
}

#[test]
fn a_palette_cycle_allocates_nothing() {
    for_seeds(30, |random| {
        let mut cycle = PaletteCycle::new(random_picture(random)).unwrap();
        for blend in [false, true, false] {
            (cycle.time, cycle.blend) = (random.between(-9.0..9.0), blend);
            assert_eq!(allocations(|| cycle.render().unwrap()), 0);
        }
    });
}
