use std::f64::consts::FRAC_PI_2;

use super::*;
use crate::data::{Color, Level, Sprite, Surface, Tile};
use crate::pixel::testing::{test, texture};
use crate::pixel::{Brightness, OPAQUE, Slice, Texture};
use crate::raycast::Raycaster;
use crate::raycast::floor_spans::FloorSpan;
use crate::view::{Camera, Sky};

fn letters(width: usize, text: &str) -> Texture {
    texture(width, &text.bytes().map(|letter| OPAQUE | u32::from(letter)).collect::<Vec<_>>())
}

/// What is listed need not be flat. Here a platform `=` with a top of `b` stands on a floor of `a`, before a wall `#`.
/// The sprite `F` is behind the platform, and `n` is before it.
#[test]
fn paints_several_slices_floors_and_openings_in_a_column() {
    let wall = |text| (char::from(b'1' + u8::from(text == "=")), Tile::wall(Surface::Image(letters(1, text))));
    let (floor, legend) = (Surface::Image(letters(2, "ab")), vec![wall("#"), wall("=")]);
    let mut maze = Raycaster::new(8, 8, &Level { rows: vec!["12".into()], legend, floor, ceiling: None }).unwrap();
    maze.camera = Camera { x: 0.0, y: 0.0, height: 1.0, angle: 0.0, fov: FRAC_PI_2, horizon: 0.25 };
    maze.set_sky(Sky::plain(Color::rgb(b'.', 0, 0)));
    maze.sprites().add(&letters(2, "FF"), Sprite { z: -1.0, ..Sprite::new(4.0, 0.0, 3.0) }).unwrap();
    maze.sprites().add(&letters(1, "nnnn"), Sprite::new(1.0, 0.125, 1.0)).unwrap();

    let Raycaster { view, world, .. } = &mut maze;
    let grid = &world.borrow().grid;
    let [wall, platform] = [0, 1].map(|x| *grid.kind(Cell { x, y: 0 }));
    let scratch = &mut Scratch::with_capacity(8, 8, Capacity { walls: 2, openings: 1 }).unwrap();
    let Scratch { visible, spans, wall_painter, .. } = scratch;
    let slice = |top, bottom, surface: u16| Slice {
        top,
        bottom,
        texture: surface.into(),
        tint: 256,
        light: Brightness::FULL.bits(),
        ..Slice::default()
    };
    for x in 0..8 {
        if x < 6 {
            visible.walls.push(x, slice(4, 6, platform.faces[0]));
            assert!(visible.openings.narrow(x, 1.5, 0..3) && !visible.openings.narrow(x, 2.0, 0..2));
        }
        visible.walls.push(x, slice(1, 3, wall.faces[0]));
    }
    visible.openings.end_four(0, [3.0, 3.0, 9.0, 9.0]);
    let drawn = view.draw(Setting { follows_camera: true, casters: None }, &mut |background, pass| {
        let scene = Scene { grid, lens: pass.lens, fog: None, lighting: None, shade: 1.0 };
        let mut floors = Floors::new(spans, &grid.legend.surfaces, background, pass);
        for y in 0..8 {
            // The floor's texture is `a` at a depth of 0.25, and `b` at 0.75.
            let span =
                |columns, depth| FloorSpan { y, columns, depth, surface: (y > 2).then_some(wall.floor), light: 1.0 };
            let edge = if y == 3 { 6 } else { 0 };
            floors.add(span(0..edge, 0.75))?;
            floors.add(span(edge..8, 0.25))?;
        }
        paint(floors, visible, wall_painter, &scene)
    });
    drawn.unwrap();

    let text: String = view.frame().pixels().iter().map(|&pixel| char::from(pixel as u8)).collect();
    let expected = "
        ........
        ##FFFFF#
        ##FFnFF#
        bbbbnbFa
        ====n=aa
        ====n=aa
        aaaaaaaa
        aaaaaaaa";
    assert_eq!(text, expected.split_whitespace().collect::<String>());
}
