//! The CAMG chunk: the Amiga screen that a picture was made for.

use std::f64::consts::SQRT_2;

use super::find;

pub const HOLD_AND_MODIFY: u32 = 0x800;
pub const EXTRA_HALF_BRITE: u32 = 0x80;
const INTERLACE: u32 = 0x4;
const SUPER_HIGH_RESOLUTION: u32 = 0x20;
const HIGH_RESOLUTION: u32 = 0x8000;
/// Without this bit the upper half of a mode is junk, and with it the number of a monitor.
const NAMES_MONITOR: u32 = 0x1000;
/// The last of the monitors that are televisions. On the others, the bits of the resolution mean other things.
const PAL: u32 = 2;
/// The shape of NTSC's low resolution, which many programs write whatever the screen.
const STOCK_ASPECT: f64 = 10.0 / 11.0;

pub fn mode(contents: &[u8]) -> Option<u32> {
    find(contents, b"CAMG")?.first_chunk().map(|&mode| u32::from_be_bytes(mode))
}

/// BMHD's shape of a pixel, unless it is that of low resolution and the screen is another.
pub fn pixel_aspect(bytes: &[u8]) -> Option<f64> {
    let contents = bytes.get(12..)?;
    let stated = match *find(contents, b"BMHD")?.get(14..16)? {
        [width @ 1..=255, height @ 1..=255] => f64::from(width) / f64::from(height),
        _ => 1.0,
    };
    let mode = mode(contents).unwrap_or(0);
    let monitor = if mode & NAMES_MONITOR == 0 { 0 } else { mode >> 16 };
    if monitor > PAL || !(1.0 / SQRT_2..SQRT_2).contains(&stated) {
        return Some(stated);
    }
    let doubled_by = |bits: u32| if mode & bits == bits { 2.0 } else { 1.0 };
    let low_resolution = if monitor == PAL && stated == STOCK_ASPECT { 1.0 } else { stated };
    let columns = doubled_by(HIGH_RESOLUTION) * doubled_by(HIGH_RESOLUTION | SUPER_HIGH_RESOLUTION);
    Some(low_resolution * doubled_by(INTERLACE) / columns)
}
