use std::io::Cursor;
use std::process::Stdio;

use retroraster::formats::{Format, decode_indexed, detect_format, encode_bmp};
use retroraster::{Bitmap, Color};

use crate::folder::{Folder, ROOM};

fn color_at(bitmap: &Bitmap, x: u32, y: u32) -> Color {
    Color::from_pixel(bitmap.pixels()[(y * bitmap.width() + x) as usize])
}

#[test]
fn with_no_file_it_prints_help_with_examples() {
    assert!(Folder::new().succeed("").contains("Examples:\n  retroraster "));
}

#[test]
fn save_writes_the_first_frame_at_the_size_that_the_scene_asks_for() {
    let folder = Folder::new();
    folder.write("game/old.cub", format!("R 90 60\nS ./textures/red.xpm\n{ROOM}"));
    for (file, width, height) in [("game/old.cub", 90, 60), ("game/maps/room.cub", 640, 400)] {
        folder.succeed(&format!("{file} --save"));
        let frame = folder.picture("screenshot.bmp");
        assert_eq!((frame.width(), frame.height()), (width, height));
        let column = [0, height / 2, height - 1].map(|y| color_at(&frame, width / 2, y));
        assert_eq!(column, [Color::rgb(40, 50, 60), Color::rgb(100, 0, 0), Color::rgb(10, 20, 30)]);
    }
    folder.succeed("game/maps/room.cub --save --walls facing");
    assert_eq!(color_at(&folder.picture("screenshot.bmp"), 320, 200), Color::rgb(0, 0, 100));
}

#[test]
fn a_scene_may_have_xpm42_textures() {
    let folder = Folder::new();
    folder.write("game/textures/red.xpm42", "!XPM42\n1 1 1 1 c\n  #F00000FF\n \n");
    folder.write("game/mlx.cub", ROOM.replace("red.xpm", "red.xpm42"));
    assert_eq!(folder.succeed("check --strict game/mlx.cub"), "game/mlx.cub: ok\n");
    folder.succeed("game/mlx.cub --save");
    assert_eq!(color_at(&folder.picture("screenshot.bmp"), 320, 200), Color::rgb(120, 0, 0));
}

#[test]
fn a_picture_is_fitted_to_the_terminal_by_the_shape_of_its_pixels() {
    let folder = Folder::new();
    let mut file = encode_bmp(&Bitmap::new(8, 1, Color::BLACK).unwrap()).unwrap();
    folder.write("square.bmp", &file);
    file[38..46].copy_from_slice([200_u32, 100].map(u32::to_le_bytes).as_flattened());
    folder.write("narrow.bmp", &file);
    let lines = |name: &str| folder.succeed(&format!("render {name} -o - --as picture")).lines().count();
    assert!(lines("narrow.bmp") > lines("square.bmp"));
}

#[test]
fn the_ending_picks_the_format() {
    let folder = Folder::new();
    for (name, format) in [("a.png", Format::Png), ("a.BMP", Format::Bmp), ("a.gif", Format::Gif)] {
        folder.succeed(&format!("render game/maps/room.cub -o {name} --size 33x21"));
        assert_eq!(detect_format(&folder.read(name)), Some(format));
        assert_eq!(folder.picture(name), folder.picture("a.png"));
    }
    assert_eq!(folder.picture("a.png").pixels().len(), 33 * 21);
}

#[test]
fn a_cycling_picture_becomes_a_loop_or_keeps_its_ranges() {
    let folder = Folder::new();
    folder.succeed("render flow.png -o loop.gif --size 10x5");
    let gif = gif::Decoder::new(Cursor::new(folder.read("loop.gif"))).unwrap();
    assert_eq!((gif.width(), gif.height(), gif.into_iter().count()), (10, 5, 4));
    folder.succeed("render flow.png -o copy.png");
    assert_eq!(decode_indexed(&folder.read("copy.png")), decode_indexed(&folder.read("flow.png")));
}

#[test]
fn other_images_and_tiled_maps_are_floors_unless_asked_for_as_pictures() {
    let folder = Folder::new();
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="4" tileheight="2" tilecount="1" columns="1">
        <image source="../track.png" width="4" height="2"/></tileset>"#;
    let layer = r#"<layer name="l" width="1" height="1"><data encoding="csv">1</data></layer>"#;
    let head = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="2">"#;
    folder.write("game/map.tmx", format!("{head}{tileset}{layer}</map>"));
    let track = folder.picture("track.png");
    image::save_buffer(folder.path("track.webp"), track.rgba(), 4, 2, image::ColorType::Rgba8).unwrap();
    for file in ["track.png", "game/map.tmx", "track.webp"] {
        folder.succeed(&format!("render {file} -o flat.png --as picture"));
        assert_eq!(folder.picture("flat.png"), track);
        folder.succeed(&format!("render {file} -o floor.png"));
        let floor = folder.picture("floor.png");
        assert!(floor.width() == 640 && track.pixels().contains(&color_at(&floor, 320, 399).pixel()), "{file}");
    }
}

#[test]
fn a_dash_prints_half_blocks_in_the_colours_that_the_terminal_has() {
    let folder = Folder::new();
    let text = folder.succeed("render flow.png -o - --size 4x2");
    assert!(text.starts_with("\x1b[38;2;255;0;0;48;2;0;255;0m▀") && text.ends_with("▀\x1b[0m\n"), "{text:?}");
    assert_eq!(folder.succeed("render track.png -o - --size 30x21").lines().count(), 11);

    let mut command = folder.command("render flow.png -o - --size 4x2");
    let output = command.env_remove("COLORTERM").env("TERM", "xterm-256color").output().unwrap();
    assert!(output.stdout.starts_with("\x1b[38;5;196;48;5;46m▀".as_bytes()));
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let folder = Folder::new();
    for (arguments, code) in [("render track.png -o -", 0), ("", 0), ("--help", 0), ("check flow.png absent.cub", 1)] {
        let writer = Stdio::from(std::io::pipe().unwrap().1);
        let status = folder.command(arguments).stdout(writer).stderr(std::io::pipe().unwrap().1).status();
        assert_eq!(status.unwrap().code(), Some(code), "{arguments}");
    }
}

#[test]
fn mistakes_are_refused_with_the_remedy() {
    let folder = Folder::new();
    for (arguments, remedy) in [
        ("render flow.png -o a.jpg", ".png, .bmp or .gif"),
        ("render flow.png -o ./flow.png", "overwrite the input"),
        ("render flow.png -o nowhere/a.png", "nowhere/a.png: "),
        ("render flow.png -o a.png --size 0x9", "such as 320x200"),
        ("render flow.png -o a.png --size 8193x9", "from 1 to 8192"),
        ("render flow.png -o - --size 4000x9", "at most 2048"),
        ("flow.png", "needs a terminal"),
        ("--save", "<FILE>"),
        ("flow.png track.png", "give one FILE"),
    ] {
        assert!(folder.refusal(arguments).contains(remedy), "{arguments}");
    }
}

#[test]
fn a_tiled_map_is_a_level_by_its_class_or_when_asked() {
    let folder = Folder::new();
    let map = r#"<map class="level" width="2" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="textures/red.xpm"/></tileset>
        <layer name="walls"><data encoding="csv">0,1</data></layer></map>"#;
    folder.write("game/level.tmx", map);
    folder.write("game/plain.tmx", map.replace(r#"class="level""#, ""));
    let top_of = |arguments: &str| {
        folder.succeed(&format!("render {arguments} -o a.png"));
        color_at(&folder.picture("a.png"), 320, 0)
    };
    let wall = Color::rgb(200, 0, 0);
    assert_eq!([top_of("game/level.tmx"), top_of("game/plain.tmx --as level")], [wall; 2]);
    assert!(top_of("game/plain.tmx") != wall && top_of("game/level.tmx --as floor") != wall);
    assert!(folder.refusal("render track.png --as level -o a.png").contains("only a Tiled map or a scene"));
}

#[test]
fn a_frame_is_drawn_from_any_place_angle_and_field_of_view() {
    let folder = Folder::new();
    let wall_rows = |pose: &str, wall: u32| {
        folder.succeed(&format!("render game/maps/room.cub -o out.png --size 200x200 {pose}"));
        folder
            .picture("out.png")
            .pixels()
            .iter()
            .skip(100)
            .step_by(200)
            .filter(|&&pixel| pixel == Color::hex(wall).pixel())
            .count()
    };
    // At 90° the focal length is 100 pixels, and a wall is that over its depth high.
    assert_eq!(wall_rows("--at 4,2.5 --angle E --fov 90", 0x00c800), 50);
    assert_eq!(wall_rows("--at 2,2.5 --angle 360 --fov 90", 0x00c800), 25);
    assert_eq!(wall_rows("--at 3.5,2 --angle -90 --fov 90", 0x640000), 100);
    assert_eq!(wall_rows("--at 3.5,2 --angle n --fov 120", 0x640000), 58);
    for (pose, reason) in [
        ("--at 0.5,2", "in a wall"),
        ("--at -3,2", "outside the level"),
        ("--at 3", "two numbers"),
        ("--angle nan", "number of degrees"),
        ("--fov 1.15", "not radians"),
    ] {
        assert!(folder.refusal(&format!("render game/maps/room.cub -o out.png {pose}")).contains(reason), "{pose}");
    }
    assert!(folder.refusal("render flow.png -o out.gif --angle 3").contains("this is a picture"));
}

#[test]
fn the_lettered_scene_is_strict_and_gives_the_manuals_picture() {
    let (folder, docs) = (Folder::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"));
    for name in ["compass.cub", "textures/north.xpm", "textures/south.xpm", "textures/east.xpm", "textures/west.xpm"] {
        folder.write(name, std::fs::read(docs.join("compass").join(name)).unwrap());
    }
    folder.write("manual.png", std::fs::read(docs.join("pictures/compass.png")).unwrap());
    folder.succeed("check --strict compass.cub");
    folder.succeed("render compass.cub -o out.png --at 4.5,4.5 --angle -45 --fov 66");
    assert!(folder.picture("out.png") == folder.picture("manual.png"));
}
