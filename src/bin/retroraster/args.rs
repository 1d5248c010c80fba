//! The command line's arguments.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use retroraster::TerminalColors;
use retroraster::formats::WallNames;
use retroraster::limits::IMAGE_SIDE;

const EXAMPLES: &str = "\
Examples:
  retroraster maps/castle.cub                   Walk through a cub3D scene
  retroraster waterfall.iff                     Watch a picture's colours cycle
  retroraster track.png                         Fly over an image or a Tiled map
  retroraster maps/castle.cub --save            Write the first frame to screenshot.bmp
  retroraster render waterfall.iff -o loop.gif  Write a seamless loop
  retroraster render track.png -o - --size 80x40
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
