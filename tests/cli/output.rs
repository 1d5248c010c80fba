//! What writing a file must leave alone.

use std::fs;

use crate::folder::{Folder, ROOM};

#[test]
fn no_file_that_was_read_is_overwritten() {
    let folder = Folder::new();
    let head = r#"<map width="1" height="1" tilewidth="4" tileheight="2">"#;
    folder.write("track.tmx", format!(r#"{head}<imagelayer><image source="track.png"/></imagelayer></map>"#));
    folder.write("screenshot.bmp", folder.read("track.png"));
    folder.write("game/own.cub", ROOM.replace("./textures/red.xpm", "screenshot.bmp"));
    fs::hard_link(folder.path("track.png"), folder.path("twin.png")).unwrap();
    let before = folder.read("track.png");
    for (arguments, reason) in [
        ("render track.tmx -o track.png", "track.png, which the input needs"),
        ("render track.tmx -o twin.png", "track.png, which the input needs"),
        ("render track.png -o twin.png", "overwrite the input"),
        ("game/own.cub --save", "screenshot.bmp, which the input needs"),
    ] {
        assert!(folder.refusal(arguments).contains(reason), "{arguments}");
        assert!(["track.png", "twin.png", "screenshot.bmp"].iter().all(|name| folder.read(name) == before));
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use crate::folder::{Folder, PROGRAM};

    #[test]
    fn a_failed_write_leaves_the_old_output_and_nothing_else() {
        let folder = Folder::new();
        folder.write("out/a.bmp", "old");
        let on_a_full_disk = r#"trap '' XFSZ; ulimit -f 1; exec "$0" render track.png -o out/a.bmp"#;
        let output =
            Command::new("sh").args(["-c", on_a_full_disk, PROGRAM]).current_dir(folder.path("")).output().unwrap();
        assert!(output.status.code() == Some(1) && output.stderr.starts_with(b"Error\nout/a.bmp: "), "{output:?}");
        assert_eq!((folder.read("out/a.bmp"), fs::read_dir(folder.path("out")).unwrap().count()), (b"old".into(), 1));
    }

    #[test]
    fn an_output_keeps_its_link_and_its_permissions_and_a_new_one_has_the_usual() {
        let folder = Folder::new();
        let mode = |name: &str| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
        folder.write("out/a.png", "old");
        fs::set_permissions(folder.path("out/a.png"), Permissions::from_mode(0o640)).unwrap();
        symlink("out/a.png", folder.path("link.png")).unwrap();
        folder.succeed("render flow.png -o link.png");
        folder.succeed("render flow.png -o new.png");
        assert!(folder.path("link.png").is_symlink() && folder.read("out/a.png") == folder.read("new.png"));
        assert_eq!([mode("out/a.png"), mode("new.png")], [0o640, mode("flow.png")]);
        assert!(folder.refusal("render out/a.png -o link.png").contains("overwrite the input"));
    }
}
