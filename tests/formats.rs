//! The Rust face of the formats. What they make of each kind of file is tested through the package.

#![cfg(feature = "formats")]

use std::io;
use std::rc::Rc;

use retroraster::formats::*;
use retroraster::{
    Atlas, AtlasTag, Bitmap, Color, CycleMode, CycleRange, Font, Glyph, IndexedBitmap, Rect, Region, Shape, Surface,
    TagDirection,
};

const SCENE: &str =
    "NO a.png\nSO a.png\nWE a.png\nEA  b.png\nF 1,2,3\nC 4,5,6\nR 320 200\nS a.png\n\n1111\n1N21\n1111\n";

fn red() -> Bitmap {
    Bitmap::new(2, 2, Color::hex(0xff0000)).unwrap()
}

fn only_a(path: &str) -> io::Result<Vec<u8>> {
    if path == "a.png" { Ok(encode_png(&red()).unwrap()) } else { Err(io::ErrorKind::NotFound.into()) }
}

fn waterfall() -> IndexedBitmap {
    let indices = (0..300 * 300).map(|place| (place / 300 % 4) as u8).collect();
    let palette = (0..4).map(|entry| Color::rgb(0, 0, entry * 60)).collect();
    let range = CycleRange { mode: CycleMode::Reverse, ..CycleRange::new(1, 3, 15.0) };
    IndexedBitmap::new(300, 300, indices, palette, vec![range]).unwrap()
}

#[test]
fn a_scene_asks_once_for_each_texture_and_shares_it() {
    let mut asked = Vec::new();
    let read_file = |path: &str| {
        asked.push(path.to_owned());
        only_a(path)
    };
    let loaded = load_cub(SCENE.as_bytes(), read_file, CubOptions::default()).unwrap();
    assert_eq!(asked, ["a.png", "b.png"]);
    assert_eq!(loaded.size, Some((320, 200)));
    let shapes: Vec<_> = loaded.level.legend.iter().map(|(_, tile)| &tile.shape).collect();
    let [Shape::Wall(faces), Shape::Sprite(sprite)] = shapes[..] else { panic!("{shapes:?}") };
    assert!(matches!(&faces.north, Surface::Image(north) if Rc::ptr_eq(north, sprite)));
    assert_eq!(**sprite, red());
}

#[test]
fn a_texture_fault_stands_at_the_line_that_names_it() {
    let mut options = CubOptions::default();
    options.strictness = Strictness::Strict;
    let error = load_cub(SCENE.as_bytes(), only_a, options).unwrap_err();
    assert_eq!((error.code, error.path.as_deref()), (Code::MissingFile, Some("b.png")));
    assert_eq!(error.position, Some(Position { line: 4, column: 5 }));
    assert!(error.to_string().starts_with("line 4, column 5: cannot read \"b.png\""), "{error}");
}

#[test]
fn a_tiled_map_is_drawn() {
    let map =
        br#"{"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [{"type": "tilelayer", "data": [1]}],
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "a.png"}]}"#;
    assert_eq!(detect_format(map), Some(Format::Tiled));
    assert_eq!(load_tiled(map, only_a).unwrap().map, red());
}

#[test]
fn a_small_map_cannot_ask_for_endless_memory() {
    let objects = r#"<object template="big.tx"/>"#.repeat(5000);
    let map =
        format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>{objects}</objectgroup></map>"#);
    let template = format!(r#"<template><object name="{}"/></template>"#, "a".repeat(1 << 20));
    assert_eq!(load_tiled(map.as_bytes(), |_| Ok(template.clone().into())).unwrap_err().code, Code::TooLarge);
}

/// A map of 1024×1024 cells of one pixel, each with a tile of 1×8192.
fn map_of_tall_tiles(offset: i32) -> Result<TiledMap, FormatError> {
    let map = format!(
        r#"<map width="1024" height="1024" tilewidth="1" tileheight="1"><tileset firstgid="1"><tile id="0">
        <image source="a.png"/></tile></tileset>{}</map>"#,
        format!(r#"<layer offsetx="{offset}"><data encoding="csv">{}</data></layer>"#, "1,".repeat(1 << 20)).repeat(2)
    );
    load_tiled(map.as_bytes(), |_| Ok(encode_png(&Bitmap::new(1, 8192, Color::BLACK).unwrap()).unwrap()))
}

#[test]
fn tiles_cost_what_they_draw() {
    assert!(map_of_tall_tiles(-9000).unwrap().map.pixels().iter().all(|&pixel| pixel == 0));
    assert_eq!(map_of_tall_tiles(0).unwrap_err().code, Code::TooLarge);
}

#[test]
fn a_template_is_read_once_however_many_objects_use_it() {
    let objects = r#"<object template="a.tx"/>"#.repeat(50_000);
    let map =
        format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>{objects}</objectgroup></map>"#);
    // Read for each object, these would come to hundreds of gigabytes.
    let (path, zeros) = ("./".repeat(1 << 20), "0".repeat(1 << 21));
    let template = format!(
        r#"<template><tileset firstgid="1" source="{path}b.tsx"/><object gid="1" width="{zeros}7"/></template>"#
    );
    let read_file = |path: &str| match path {
        "a.tx" => Ok(template.clone().into()),
        "b.tsx" => Ok(br#"<tileset tilewidth="2" tileheight="2"><image source="a.png"/></tileset>"#.into()),
        _ => only_a(path),
    };
    let objects = load_tiled(map.as_bytes(), read_file).unwrap().objects;
    assert_eq!(objects.iter().filter(|object| (object.width, object.height) == (7.0, 2.0)).count(), 50_000);
}

#[test]
fn a_tileset_is_paid_for_each_time_that_it_is_named() {
    let sets = r#"<tileset firstgid="1" source="a.tsx"/>"#.repeat(4000);
    let map = format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1">{sets}</map>"#);
    let tileset = format!(r#"<tileset name="{}"/>"#, "a".repeat(1 << 20));
    assert_eq!(load_tiled(map.as_bytes(), |_| Ok(tileset.clone().into())).unwrap_err().code, Code::TooLarge);
}

#[test]
fn a_picture_tells_the_shape_of_its_pixels() {
    let mut file = encode_bmp(&red()).unwrap();
    assert_eq!(pixel_aspect(&file), None);
    file[38..46].copy_from_slice([200_u32, 100].map(u32::to_le_bytes).as_flattened());
    assert_eq!(pixel_aspect(&file), Some(0.5));
}

#[test]
fn what_is_written_reads_back() {
    assert_eq!(decode_bitmap(&encode_bmp(&red()).unwrap()), Ok(red()));
    for written in [encode_indexed_png(&waterfall()), encode_gif(&waterfall(), GifOptions::default())] {
        let (bytes, warnings) = written.unwrap();
        assert_eq!(decode_indexed(&bytes), Ok((waterfall(), warnings)));
    }
}

#[test]
fn a_gif_made_in_steps_is_the_same_gif() {
    let mut options = GifOptions::default();
    options.scale = 2;
    let mut encoder = GifEncoder::new(waterfall(), options).unwrap();
    let mut progress = vec![0.0];
    while progress.last() != Some(&1.0) {
        progress.push(encoder.step().unwrap());
    }
    assert!(progress.len() > 10 && progress.is_sorted(), "{progress:?}");
    assert_eq!(encoder.finish(), encode_gif(&waterfall(), options));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = vec![b'1'; retroraster::limits::FILE_BYTES + 1];
    assert_eq!(decode_bitmap(&file).unwrap_err().code, Code::TooLarge);
    assert_eq!(parse_cub(&file, Strictness::Lenient).unwrap_err().code, Code::TooLarge);
    assert_eq!(load_tiled(&file, only_a).unwrap_err().code, Code::TooLarge);
}

#[test]
fn an_atlas_is_read_and_played() {
    let frame = r#"{ "frame": { "x": 0, "y": 1, "w": 2, "h": 1 }, "sourceSize": { "w": 6, "h": 4 }, "duration": 100 }"#;
    let meta = r#"{ "image": "a.png", "frameTags": [{ "name": "bob", "from": 1, "to": 3 }] }"#;
    let json = format!(r#"{{ "frames": [{}], "meta": {meta} }}"#, [frame; 4].join(","));
    let (mut atlas, warnings) = load_atlas(json.as_bytes(), only_a).unwrap();
    assert_eq!((&atlas.image, warnings), (&red(), Vec::new()));
    assert_eq!(atlas.frames[0].region, Region::new(Rect::new(0, 1, 2, 1), Some((3.0, 4.0))));

    let played = |atlas: &Atlas, tag, repeat| -> String {
        (0..9).map(|tenths| &*atlas.frame_at(tag, f64::from(tenths) / 10.0, repeat).unwrap().name).collect()
    };
    for (direction, repeat, expected) in [
        (TagDirection::Forward, 0, "123123123"),
        (TagDirection::Reverse, 2, "321321111"),
        (TagDirection::PingPong, 0, "123212321"),
        (TagDirection::PingPong, 3, "123212333"),
        (TagDirection::PingPongReverse, 2, "321233333"),
    ] {
        let tag = atlas.tags.get_mut("bob").unwrap();
        (tag.direction, tag.repeat) = (direction, repeat);
        assert_eq!(played(&atlas, Some("bob"), None), expected);
    }
    assert_eq!([played(&atlas, None, None), played(&atlas, None, Some(1))], ["012301230", "012333333"]);
    atlas.tags.insert("lost".into(), AtlasTag::new([4]));
    for (tag, seconds) in [("lost", 0.0), ("none", 0.0), ("bob", f64::NAN)] {
        assert!(atlas.frame_at(Some(tag), seconds, None).is_err(), "{tag}");
    }
}

#[test]
fn a_font_that_is_read_equals_one_built_by_hand() {
    let glyph = "char id=44032 x=0 y=0 width=2 height=2 xoffset=-1 yoffset=1 xadvance=3";
    let text = format!("common lineHeight=5\npage id=0 file=a.png\n{glyph}\nkerning first=44032 second=65 amount=-1");
    let mut expected = Font::new(red(), 5, [('가', Glyph::new(Rect::new(0, 0, 2, 2), (-1, 1), 3))]);
    expected.kerning.insert(('가', 'A'), -1);
    assert_eq!(load_font(text.as_bytes(), only_a), Ok((expected, Vec::new())));
    let fault = load_font(text.replace("a.png", "b.png").as_bytes(), only_a).unwrap_err();
    assert_eq!((fault.code, fault.position), (Code::MissingFile, Some(Position { line: 2, column: 11 })));
}

#[cfg(feature = "paint")]
#[test]
fn a_flow_and_its_hours_survive_a_png_and_blend_round_the_clock() {
    use retroraster::paint::{Direction, Flow, Preset, QuantizeOptions, flow, free_entries, merge_colors, quantize};
    use retroraster::{Bitmap, Color, Error, HourPalette, formats};

    let painting = Bitmap::from_fn(64, 64, |x, y| Color::rgb(4 * x as u8, 4 * y as u8, 100)).unwrap();
    let full = quantize(&painting, QuantizeOptions::new(256)).unwrap();
    let fire = Flow::new(Preset::Fire, Direction::Outward([32.0, 64.0]));
    assert!(matches!(flow(&full, &[1; 64 * 64], &fire), Err(Error::PaletteFull { needed: 48, .. })));
    let mut still = merge_colors(&full, 200).unwrap();
    assert_eq!(free_entries(&still), (56..=255).collect::<Vec<u8>>());
    let grey = |level| vec![Color::rgb(level, level, level); 56];
    still.set_hours(vec![HourPalette::new(6.0, grey(100)), HourPalette::new(22.0, grey(20))]).unwrap();
    let reds = [6.0, 14.0, 22.0, 24.0, 2.0, -22.0].map(|hour| still.palette_at(hour)[0].channels()[0]);
    assert_eq!(reds, [100, 60, 20, 40, 60, 60]);

    let burning = flow(&still, &[1; 64 * 64], &fire).unwrap();
    let (file, _) = formats::encode_indexed_png(&burning).unwrap();
    assert_eq!(formats::decode_indexed(&file).unwrap(), (burning, Vec::new()));
}
