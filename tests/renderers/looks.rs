//! Looks, lights and picking as Rust callers reach them. The package's tests hold the formulas to a model.

use retroraster::{
    Bitmap, Blend, Color, Error, Fog, Level, Light, Look, Mode7, Outside, Ray, Raycaster, Rect, Region, Shape, Sky,
    Sprite, Surface, Target, Texture, Tile,
};

use crate::random::texture;

const GREY: Color = Color::rgb(100, 100, 100);

fn dot(color: Color) -> Texture {
    texture(&Bitmap::new(1, 1, color).unwrap())
}

fn corridor(middle: Tile<Texture>) -> Raycaster {
    let (grey, rows) = (Surface::Color(GREY), ["11111", "E0x01", "11111"].map(String::from).into());
    let legend = vec![('1', Tile::wall(grey.clone())), ('x', middle)];
    Raycaster::new(33, 33, &Level { rows, legend, floor: grey.clone(), ceiling: Some(grey) }).unwrap()
}

fn middle_of(maze: &mut Raycaster) -> Color {
    maze.render().unwrap();
    maze.frame().get(16, 16).unwrap()
}

#[test]
fn a_legends_sprite_has_its_tiles_look_until_it_is_given_another() {
    let mut fire = Tile::new(Shape::Sprite(dot(Color::rgb(50, 20, 0))));
    (fire.look.blend, fire.look.solid, fire.sprite.x) = (Blend::Add, false, 0.25);
    let mut maze = corridor(fire.clone());
    let (_, id) = maze.legend_sprites().next().unwrap();
    assert_eq!((maze.sprites().look(id), maze.sprites().get(id)), (Some(fire.look), Some(Sprite::new(2.75, 1.5, 1.0))));
    assert_eq!(middle_of(&mut maze), Color::rgb(150, 120, 100));
    assert_eq!(maze.pick(16.0, 16.0).unwrap().unwrap().sprite, Some(id));
    assert_eq!(maze.cast(&Ray::new(0.5, 1.5, 0.0)).unwrap().unwrap().kind, Target::Wall);

    let mut look = Look::default();
    look.region = Some(Region::new(Rect::new(0, 0, 2, 1), None));
    assert_eq!(
        maze.sprites().set_look(id, look).unwrap_err().to_string(),
        "sprite.region.crop must be within the image"
    );
    maze.sprites().set_look(id, Look::default()).unwrap();
    assert_eq!(middle_of(&mut maze), Color::rgb(50, 20, 0));
}

#[test]
fn a_wrong_light_leaves_the_lights_as_they_were() {
    let mut maze = corridor(Tile::new(Shape::Open));
    let lights = [Light::new(3.0, 1.5, 2.0)];
    maze.set_ambient(Color::BLACK);
    maze.set_lights(&lights).unwrap();
    for wrong in [Light::new(f64::NAN, 0.0, 1.0), Light::new(0.0, 0.0, 65.0)] {
        assert!(maze.set_lights(&[lights[0], wrong]).is_err());
    }
    assert!(maze.set_light_bands(65).is_err());
    assert_eq!((maze.lights(), maze.ambient(), maze.light_bands()), (lights.into(), Color::BLACK, 0));
    assert!(middle_of(&mut maze).channels()[0].abs_diff(25) <= 2);
}

#[test]
fn a_view_gives_back_its_fog_and_its_sky() {
    let mut floor = Mode7::new(1, 1, &dot(GREY)).unwrap();
    floor.set_fog(Some(Fog::new(GREY, 2.0, 5.0).unwrap()));
    floor.set_sky(Sky::plain(Color::WHITE));
    let fog = floor.fog().unwrap();
    assert_eq!((fog.color(), fog.near(), fog.far(), floor.sky().gradient()), (GREY, 2.0, 5.0, &[Color::WHITE][..]));
    assert!(format!("{floor:?}").contains("map: Texture(1×1)"));
}

#[test]
fn pixels_that_a_caller_changes_show_in_the_next_frame() {
    let map = dot(GREY);
    let mut floor = Mode7::new(20, 20, &map).unwrap();
    floor.set_outside(Outside::Wrap).unwrap();
    floor.set_fog(Some(Fog::new(Color::WHITE, 0.0, 1e-3).unwrap()));
    floor.render().unwrap();
    let before = floor.frame().snapshot().unwrap();

    floor.frame().pixels_mut().unwrap().fill(7);
    floor.render().unwrap();
    assert_eq!(floor.frame().snapshot().unwrap(), before);

    let mut pixels = map.pixels_mut().unwrap();
    pixels[0] = 0;
    assert_eq!((floor.render(), map.width(), map.get(0, 0)), (Err(Error::Borrowed), 1, None));
    drop(pixels);
    floor.render().unwrap();
    assert_eq!([before.pixels()[399] >> 24, floor.frame().pixels()[399] >> 24], [255, 0]);
}
