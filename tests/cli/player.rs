//! The player in a real pseudo-terminal, whose output goes through a terminal emulator.

use std::io::{Read, Write};
use std::process::Child;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::tcgetattr;
use vt100::{Color, Screen};

use crate::folder::{Folder, PROGRAM, ROOM};

const NORTH_WALL: Color = Color::Rgb(100, 0, 0);
const EAST_WALL: Color = Color::Rgb(0, 200, 0);
const CEILING: Color = Color::Rgb(40, 50, 60);

struct Session {
    pty: Arc<Pty>,
    child: Child,
    output: mpsc::Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    modes_before: String,
    folder: Folder,
}

impl Session {
    fn start(file: &str) -> Self {
        let (folder, (pty, pts)) = (Folder::new(), pty_process::blocking::open().unwrap());
        pty.resize(pty_process::Size::new(20, 100)).unwrap();
        let modes_before = format!("{:?}", tcgetattr(&pty));
        let child = Command::new(PROGRAM).arg(folder.path(file)).env("COLORTERM", "truecolor").spawn(pts).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = (&*reader).read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let mut terminal = vt100::Parser::new(20.try_into().unwrap(), 100.try_into().unwrap(), 0);
        terminal.process(b"$ retroraster");
        let mut session = Self { pty, child, output, terminal, modes_before, folder };
        session.hold("", |screen| screen.contents().contains("Q quit"));
        session
    }

    /// Repeats `keys`, as a held key does, until the screen is as wanted.
    fn hold(&mut self, keys: &str, is_reached: impl Fn(&Screen) -> bool) {
        let start = Instant::now();
        while !is_reached(self.terminal.screen()) {
            assert!(start.elapsed().as_secs() < 30, "gave up at:\n{}", self.terminal.screen().contents());
            (&*self.pty).write_all(keys.as_bytes()).unwrap();
            std::thread::sleep(Duration::from_millis(20));
            self.output.try_iter().for_each(|bytes| self.terminal.process(&bytes));
        }
    }

    fn press(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    /// What is written in the next half second.
    fn watch(&mut self) -> String {
        std::thread::sleep(Duration::from_millis(500));
        let bytes: Vec<u8> = self.output.try_iter().flatten().collect();
        self.terminal.process(&bytes);
        String::from_utf8_lossy(&bytes).into()
    }

    fn cells(&self) -> Vec<String> {
        self.terminal.screen().rows_formatted(0, 100).take(19).collect()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn color(screen: &Screen, line: u16, column: u16) -> Color {
    screen.cell(line, column).unwrap().bgcolor()
}

#[test]
fn keys_walk_and_turn_and_a_still_view_writes_no_cells() {
    let mut session = Session::start("game/maps/room.cub");
    let screen = session.terminal.screen();
    assert_eq!([color(screen, 0, 50), color(screen, 9, 50)], [CEILING, NORTH_WALL]);
    assert!(screen.contents().contains("room.cub"));
    assert!(!session.watch().contains("48;2"));
    session.hold("w", |screen| color(screen, 0, 50) == NORTH_WALL);
    session.hold("\x1b[C", |screen| color(screen, 9, 50) == EAST_WALL);
}

#[test]
fn where_the_terminal_reports_releases_a_key_counts_until_its_release() {
    let mut session = Session::start("game/maps/room.cub");
    // The release of some other key, and then a press of W and one repeat.
    session.press("\x1b[120;1:3uw\x1b[119;1:2u");
    session.hold("", |screen| color(screen, 0, 50) == NORTH_WALL);
    session.press("\x1b[119;1:3u");
    session.hold("s", |screen| color(screen, 0, 50) == CEILING);
}

#[test]
fn a_letter_from_an_input_method_is_a_tap_even_where_releases_are_reported() {
    let mut session = Session::start("game/maps/room.cub");
    let first = session.cells();
    session.press("\x1b[120;1:3uㅈㅇ");
    session.hold("", |screen| screen.rows_formatted(0, 100).take(19).ne(first.clone()));
    while session.watch().contains("48;2") {}
    assert_eq!(color(session.terminal.screen(), 9, 99), NORTH_WALL, "it walked on into the corner");
}

#[test]
fn it_ends_when_its_terminal_closes_even_if_sighup_is_ignored() {
    let (folder, (mut pty, pts)) = (Folder::new(), pty_process::blocking::open().unwrap());
    pty.resize(pty_process::Size::new(20, 100)).unwrap();
    let command = Command::new("sh").args(["-c", r#"trap '' HUP; exec "$0" "$1""#, PROGRAM]);
    let mut child = command.arg(folder.path("game/maps/room.cub")).spawn(pts).unwrap();
    let mut output = Vec::new();
    while !output.ends_with(b"room.cub") {
        pty.read_exact(std::slice::from_mut(output.push_mut(0))).unwrap();
    }
    drop(pty);
    let mut waits = (0..1500).inspect(|_| std::thread::sleep(Duration::from_millis(20)));
    waits.find(|_| child.try_wait().unwrap().is_some());
    let _ = child.kill();
    assert!(child.wait().unwrap().success());
}

#[test]
fn half_the_code_of_a_key_does_not_keep_a_signal_out() {
    let mut session = Session::start("game/maps/room.cub");
    session.press("\x1b[1;");
    session.watch();
    kill_process(Pid::from_child(&session.child), Signal::TERM).unwrap();
    session.hold("", |screen| !screen.alternate_screen());
}

#[test]
fn a_picture_cycles_and_a_floor_flies_until_space() {
    for file in ["flow.png", "track.png"] {
        let mut session = Session::start(file);
        let first = session.cells();
        session.hold("", |screen| screen.rows_formatted(0, 100).take(19).ne(first.clone()));
        session.press(" ");
        session.hold("", |screen| screen.contents().contains("Space play"));
        assert!(!session.watch().contains("48;2"), "{file}");
    }
}

#[test]
fn it_follows_a_resize_even_to_one_cell() {
    let mut session = Session::start("game/maps/room.cub");
    for (lines, columns) in [(1, 1), (30, 120), (12, 40)] {
        session.terminal.screen_mut().set_size(lines.max(2).try_into().unwrap(), columns.max(2).try_into().unwrap());
        session.pty.resize(pty_process::Size::new(lines, columns)).unwrap();
        session.watch();
        session.hold("", |screen| {
            let has_status = screen.rows(0, columns).last().unwrap().starts_with("Q quit");
            lines == 1 || has_status && color(screen, lines - 2, columns - 1) != Color::Default
        });
    }
}

#[test]
fn every_way_out_gives_the_terminal_back() {
    for way_out in [Ok("q"), Ok("\x03"), Ok("\x1b"), Ok("ㅂ"), Err(Signal::TERM), Err(Signal::INT)] {
        let mut session = Session::start("track.png");
        assert!(session.terminal.screen().alternate_screen() && session.terminal.screen().hide_cursor());
        assert_ne!(format!("{:?}", tcgetattr(&*session.pty)), session.modes_before);
        match way_out {
            Ok(keys) => session.press(keys),
            Err(signal) => kill_process(Pid::from_child(&session.child), signal).unwrap(),
        }
        session.hold("", |screen| !screen.alternate_screen());
        assert!(session.child.wait().unwrap().success());
        let screen = session.terminal.screen();
        assert_eq!(
            (&*screen.contents(), screen.hide_cursor(), screen.bgcolor()),
            ("$ retroraster", false, Color::Default)
        );
        assert_eq!(format!("{:?}", tcgetattr(&*session.pty)), session.modes_before, "{way_out:?}");
    }
}

#[test]
fn a_saved_map_or_texture_shows_from_where_the_player_stands_and_a_broken_one_gives_its_reason() {
    let mut session = Session::start("game/maps/room.cub");
    session.hold("\x1b[C", |screen| color(screen, 9, 50) == EAST_WALL);
    session.folder.write("game/textures/green.xpm", session.folder.read("game/textures/red.xpm"));
    session.hold("", |screen| color(screen, 9, 50) == Color::Rgb(200, 0, 0));
    session.folder.write("game/maps/room.cub", ROOM.replace("100N001", "100N000"));
    session.hold("", |screen| {
        screen
            .contents()
            .contains("room.cub:11:7: error: the grid is not closed: there is no wall to the right of this cell")
    });
    assert_eq!(color(session.terminal.screen(), 9, 50), Color::Rgb(200, 0, 0));
    session.folder.write("game/maps/room.cub", ROOM.replace("EA ./textures/green", "EA ./textures/blue"));
    session.hold("", |screen| color(screen, 9, 50) == Color::Rgb(0, 0, 200) && screen.contents().contains("Q quit"));
}

#[test]
fn m_takes_the_minimap_away_and_brings_it_back() {
    let mut session = Session::start("game/maps/room.cub");
    let has_camera =
        |screen: &Screen| (0..8).any(|line| (84..100).any(|x| color(screen, line, x) == Color::Rgb(255, 59, 78)));
    session.hold("", has_camera);
    session.press("m");
    session.hold("", |screen| color(screen, 0, 99) == CEILING && !has_camera(screen));
    session.press("ㅡ");
    session.hold("", has_camera);
}
