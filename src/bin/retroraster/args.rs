//! The command line's arguments.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use retroraster::formats::WallNames;
use retroraster::limits::IMAGE_SIDE;
use retroraster::{Point, TerminalColors};

const EXAMPLES: &str = "\
Examples:
  retroraster maps/castle.cub                   Walk through a cub3D scene
  retroraster waterfall.iff                     Watch a picture's colours cycle
  retroraster track.png                         Fly over an image or a Tiled map
  retroraster maps/castle.cub --save            Write the first frame to screenshot.bmp
  retroraster render waterfall.iff -o loop.gif  Write a seamless loop
  retroraster render track.png -o - --size 80x40
  retroraster render maze.cub -o mine.png --at 4.5,4.5 --angle -45 --fov 66
  retroraster check --strict maps/*.cub";

/// Plays cub3D scenes, cycling pictures and Mode 7 floors in the terminal, renders them and checks them.
#[derive(Parser)]
#[command(name = "retroraster", bin_name = "retroraster", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A .cub scene, a picture or a Tiled map
    pub file: Option<PathBuf>,
    /// Write the first frame to screenshot.bmp instead of playing
    #[arg(long, requires = "file")]
    pub save: bool,
    #[command(flatten)]
    pub look: Look,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a frame as PNG, BMP or GIF, or a cycling picture as a looping GIF
    Render {
        /// A .cub scene, a picture or a Tiled map
        file: PathBuf,
        /// A name that ends in .png, .bmp or .gif, or - to print half blocks
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// The size in pixels; a terminal's cell is 1x2 [default: the file's own, or 640x400]
        #[arg(long, value_name = "WxH", value_parser = parse_size)]
        size: Option<(u32, u32)>,
        #[command(flatten)]
        look: Look,
    },
    /// Check scenes and their textures, and exit 1 if any fails
    Check {
        /// Allow only what the cub3D subject allows, and only names that end in .cub
        #[arg(long)]
        strict: bool,
        /// The files to check
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

/// How a file is shown.
#[derive(Args, Default)]
pub struct Look {
    /// How to show an image or a Tiled map [default: picture if it cycles or is an IFF, level if that is a map's
    /// class, or else floor]
    #[arg(long = "as", value_name = "KIND")]
    pub kind: Option<Kind>,
    /// Whether a scene's NO texture is seen looking north, or covers the sides facing north [default: looking]
    #[arg(long)]
    walls: Option<Walls>,
    /// The terminal's colours [default: truecolor if the terminal says that it has it]
    #[arg(long)]
    colors: Option<Colors>,
    #[command(flatten)]
    pub pose: Pose,
}

/// Where a maze or a floor is seen from.
#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct Pose {
    /// Where the camera stands, from the top left corner: in cells, or on a floor in pixels [default: the start]
    #[arg(long, value_name = "X,Y", value_parser = parse_place, allow_hyphen_values = true)]
    pub at: Option<Point>,
    /// The way that it looks: N, S, E, W, or degrees from east toward south [default: the start's]
    #[arg(long, value_name = "DEGREES", value_parser = parse_angle, allow_hyphen_values = true)]
    pub angle: Option<f64>,
    /// Its field of view from left to right, from 4 to 179 [default: 66.8, or on a floor 97.6]
    #[arg(long, value_name = "DEGREES", value_parser = parse_fov)]
    pub fov: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    Picture,
    Floor,
    Level,
}

#[derive(Clone, Copy, ValueEnum)]
enum Walls {
    Looking,
    Facing,
}

#[derive(Clone, Copy, ValueEnum)]
enum Colors {
    #[value(name = "truecolor")]
    True,
    #[value(name = "256")]
    Xterm256,
}

impl Look {
    pub fn walls(&self) -> WallNames {
        match self.walls {
            Some(Walls::Facing) => WallNames::Facing,
            Some(Walls::Looking) | None => WallNames::Looking,
        }
    }

    pub fn colors(&self) -> TerminalColors {
        match self.colors {
            Some(Colors::True) => TerminalColors::True,
            None if crossterm::style::available_color_count() > 256 => TerminalColors::True,
            Some(Colors::Xterm256) | None => TerminalColors::Xterm256,
        }
    }
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|side| (1..=IMAGE_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| format!("give a width and a height from 1 to {IMAGE_SIDE}, such as 320x200"))
}

fn parse_number(text: &str) -> Option<f64> {
    text.trim().trim_end_matches('°').parse().ok().filter(|number: &f64| number.abs() <= 1e9)
}

fn parse_place(text: &str) -> Result<Point, &'static str> {
    let place = text.split_once(',').and_then(|(x, y)| Some(Point { x: parse_number(x)?, y: parse_number(y)? }));
    place.ok_or("give two numbers with a comma between them, such as 4.5,2.5")
}

/// In radians.
fn parse_angle(text: &str) -> Result<f64, &'static str> {
    let quarters = ["E", "S", "W", "N"].iter().position(|letter| text.eq_ignore_ascii_case(letter));
    let degrees = quarters.map(|quarters| quarters as f64 * 90.0).or_else(|| parse_number(text));
    degrees.map(f64::to_radians).ok_or("give N, S, E, W, or a number of degrees")
}

/// In radians. Anything under 4 was surely meant as radians.
fn parse_fov(text: &str) -> Result<f64, &'static str> {
    let degrees = parse_number(text).filter(|degrees| (4.0..=179.0).contains(degrees));
    degrees.map(f64::to_radians).ok_or("give degrees, not radians, from 4 to 179")
}
