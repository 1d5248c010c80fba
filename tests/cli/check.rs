use crate::folder::{Folder, ROOM};

#[test]
fn a_sound_scene_passes_with_its_textures_in_a_parent_folder() {
    let folder = Folder::new();
    assert_eq!(folder.succeed("check --strict game/maps/room.cub"), "game/maps/room.cub: ok\n");
    assert_eq!(folder.succeed("check flow.png"), "flow.png: ok\n");
}

#[test]
fn a_fault_is_shown_in_its_line_and_the_other_files_are_still_checked() {
    let folder = Folder::new();
    folder.write("game/two.cub", format!("\u{feff}{}", ROOM.replace("100N001", "100N0S1").replace('\n', "\r\n")));
    let outcome = folder.run("check game/two.cub game/maps/room.cub");
    let lines: Vec<_> = outcome.stderr.lines().collect();
    assert_eq!((outcome.code, lines[0], &lines[2..]), (1, "Error", &["  11 | 100N0S1", "     |      ^"][..]));
    assert!(lines[1].starts_with("game/two.cub:11:6: error: "), "{}", lines[1]);
    assert_eq!(outcome.stdout, "game/maps/room.cub: ok\n");
}

#[test]
fn every_missing_or_broken_texture_fails_a_check_but_not_a_render() {
    let folder = Folder::new();
    folder.write("game/textures/green.xpm", "/* XPM */");
    folder.write("game/lost.cub", "X 1\n".repeat(300) + &ROOM.replace("red", "rouge"));
    let refusal = folder.refusal("check game/lost.cub");
    assert!(refusal.contains("lost.cub:301:4: error") && refusal.contains("lost.cub:304:4: error"), "{refusal}");
    assert!(!refusal.contains("placeholder"), "{refusal}");
    let outcome = folder.run("render game/lost.cub -o lost.png");
    assert!(outcome.code == 0 && outcome.stderr.contains("lost.cub:1:1: warning"), "{}", outcome.stderr);
}

#[test]
fn a_texture_that_is_a_folder_is_called_one() {
    let folder = Folder::new();
    folder.write("game/folder.cub", ROOM.replace("red.xpm", ""));
    assert!(folder.refusal("check game/folder.cub").contains("\"./textures/\": it is a folder"));
}

#[test]
fn strict_refuses_other_endings_and_the_bonus_dialect() {
    let folder = Folder::new();
    for name in ["game/room.txt", "game/room.CUB", "game/.cub", "game/room.cub.bak"] {
        folder.write(name, ROOM);
        folder.succeed(&format!("check {name}"));
        assert!(folder.refusal(&format!("check --strict {name}")).contains("ends in .cub"));
    }
    folder.write("game/bonus.cub", format!("MUSIC song.ogg\n{ROOM}"));
    assert!(folder.succeed("check game/bonus.cub").starts_with("game/bonus.cub:1:1: warning: "));
    assert!(folder.refusal("check --strict game/bonus.cub").starts_with("game/bonus.cub:1:1: error: "));
}

#[test]
fn strict_shows_every_fault_in_the_order_of_the_file() {
    let folder = Folder::new();
    let scene = format!("MUSIC song.ogg\n{ROOM}").replace("green", "vert").replace("100N001", "1X0N001");
    folder.write("game/three.cub", scene);
    let refusal = folder.refusal("check --strict game/three.cub");
    let headings: Vec<_> = refusal.lines().filter_map(|line| line.strip_prefix("game/three.cub:")).collect();
    let expected = [
        r#"1:1: error: "MUSIC" is not an identifier"#,
        r#"5:4: error: cannot read "./textures/vert.xpm": no such file in the map's folder or any above it"#,
        r#"12:2: error: "X" is not a known cell"#,
    ];
    assert_eq!(headings, expected);
}

#[test]
fn the_caret_allows_for_tabs_and_a_long_line_is_cut_round_it() {
    let folder = Folder::new();
    folder.write("game/tab.cub", ROOM.replace("NO ./textures/red", "NO\t벽"));
    assert!(folder.refusal("check game/tab.cub").ends_with("   1 | NO    벽.xpm\n     |       ^\n"));

    let (wall, floor) = ("1".repeat(403), "0".repeat(200));
    let header = ROOM.split_once("\n\n").unwrap().0;
    folder.write("game/wide.cub", format!("{header}\n{wall}\n1N{floor}S{floor}1\n{wall}1\n"));
    let quoted = format!("   8 | …{}S{}…\n     | {}^\n", &floor[..50], &floor[..49], " ".repeat(51));
    assert!(folder.refusal("check game/wide.cub").ends_with(&quoted));
}

#[cfg(unix)]
#[test]
fn names_and_contents_never_reach_the_terminal_as_control_codes() {
    let (folder, codes) = (Folder::new(), "\x1b[31m\x07\u{9b}\u{202e}");
    folder.write(&format!("game/{codes}.cub"), ROOM.replace("red", codes));
    folder.write(&format!("game/fine{codes}.cub"), ROOM);
    for arguments in ["check game/#.cub game/fine#.cub #", "render game/#.cub -o #.png", "render flow.png -o #", "--#"]
    {
        let outcome = folder.run(&arguments.replace('#', codes));
        let shown = outcome.stdout + &outcome.stderr;
        assert!(shown.contains("\\u{202e}") && !shown.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let folder = Folder::new();
    folder.write("empty.cub", "");
    folder.write("cut.png", &folder.read("flow.png")[..40]);
    std::fs::File::create(folder.path("huge.cub")).unwrap().set_len((64 << 20) + 1).unwrap();
    for name in ["absent.cub", "game", "empty.cub", "cut.png", "huge.cub"] {
        assert!(folder.refusal(&format!("check {name}")).starts_with(&format!("{name}:")));
    }
}
