//! A temporary folder with a small cub3D project and some pictures in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use retroraster::formats::{decode_bitmap, encode_indexed_png};
use retroraster::{Bitmap, Color, CycleRange, IndexedBitmap};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_retroraster");

/// Its textures are named from the project's root, as students name them. North is red and east is green.
pub const ROOM: &str = "\
NO ./textures/red.xpm
SO ./textures/blue.xpm
WE ./textures/blue.xpm
EA ./textures/green.xpm
F 10,20,30
C 40,50,60

1111111
1000001
1000001
100N001
1000001
1111111
";

pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("game/maps/room.cub", ROOM);
        for (name, color) in [("red", "#c80000"), ("green", "#00c800"), ("blue", "#0000c8")] {
            let xpm = format!("/* XPM */\nstatic char *x[] = {{\n\"1 1 1 1\",\n\"a c {color}\",\n\"a\"\n}};\n");
            folder.write(&format!("game/textures/{name}.xpm"), xpm);
        }
        for (name, ranges) in [("flow.png", vec![CycleRange::new(0, 3, 7.5)]), ("track.png", vec![])] {
            let palette = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff].map(Color::hex).to_vec();
            let picture = IndexedBitmap::new(4, 2, vec![0, 1, 2, 3, 1, 2, 3, 0], palette, ranges).unwrap();
            folder.write(name, encode_indexed_png(&picture).unwrap().0);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Bitmap {
        decode_bitmap(&self.read(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.path("")).args(arguments.split_terminator(' ')).env("COLORTERM", "truecolor");
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code().unwrap(), stdout, stderr }
    }

    /// What a run that must succeed prints.
    pub fn succeed(&self, arguments: &str) -> String {
        let Outcome { code, stdout, stderr } = self.run(arguments);
        assert_eq!(code, 0, "{arguments}: {stderr}");
        stdout
    }

    /// What a run that must be refused says after the line `Error`.
    pub fn refusal(&self, arguments: &str) -> String {
        let Outcome { code, stderr, .. } = self.run(arguments);
        assert!(matches!(code, 1 | 2), "{arguments} exits {code}");
        stderr.strip_prefix("Error\n").unwrap_or_else(|| panic!("{arguments}: {stderr}")).into()
    }
}
