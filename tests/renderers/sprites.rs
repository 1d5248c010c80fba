//! The crate's sprite names, which the package hides behind objects.

use retroraster::{Bitmap, Color, Mode7, Sprite, limits};

use crate::random::texture;

#[test]
fn a_removed_sprites_name_never_names_another() {
    let image = texture(&Bitmap::new(1, 1, Color::BLACK).unwrap());
    let floor = Mode7::new(1, 1, &image).unwrap();
    let sprites = floor.sprites();
    let (first, second) = (Sprite::new(1.0, 2.0, 3.0), Sprite::new(4.0, 5.0, 6.0));
    let old = sprites.add(&image, first).unwrap();
    sprites.remove(old);
    let new = sprites.add(&image, second).unwrap();
    sprites.remove(old);
    assert!(sprites.set(old, first).is_err() && sprites.set_image(old, &image).is_err());
    assert_eq!((sprites.get(old), sprites.get(new)), (None, Some(second)));
    assert_eq!(sprites.ids().collect::<Vec<_>>(), [new]);

    for wrong in [Sprite { x: f64::NAN, ..first }, Sprite { directions: 0, ..first }, Sprite { frame: 1, ..first }] {
        assert!(sprites.set(new, wrong).is_err() && sprites.add(&image, wrong).is_err());
    }
    assert_eq!((sprites.len(), sprites.get(new)), (1, Some(second)));

    while sprites.add(&image, first).is_ok() {}
    assert_eq!(sprites.len(), limits::SPRITES);
}

#[test]
fn a_list_prints_its_sprites() {
    let image = texture(&Bitmap::new(1, 1, Color::BLACK).unwrap());
    let (floor, sprite) = (Mode7::new(1, 1, &image).unwrap(), Sprite::new(1.0, 2.0, 3.0));
    floor.sprites().remove(floor.sprites().add(&image, Sprite::new(0.0, 0.0, 0.0)).unwrap());
    floor.sprites().add(&image, sprite).unwrap();
    assert_eq!(format!("{:?}", floor.sprites()), format!("[{sprite:?}]"));
}
