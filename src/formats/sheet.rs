//! Packing frames or glyphs into one picture.

use super::error::{Code, Result};
use super::sort;
use crate::data::limits::IMAGE_SIDE;
use crate::data::{Bitmap, Color, Rect};

/// A transparent picture with room for rectangles of these sizes, and the place of each. Empty ones take no room.
///
/// They go on shelves, tallest first, so those of one size keep their order, row by row. `things` names them.
pub fn arrange(sizes: &[(u32, u32)], things: &str) -> Result<(Bitmap, Vec<Rect>)> {
    let order = (0..sizes.len()).filter(|&index| sizes[index].0.min(sizes[index].1) > 0).collect();
    let order = sort::by_rank(order, |&index| -i64::from(sizes[index].1));
    let area: f64 = sizes.iter().map(|&(width, height)| f64::from(width) * f64::from(height)).sum();
    let widest = order.iter().map(|&index| sizes[index].0).max().unwrap_or(1);
    let square = (area.sqrt().ceil() as u32).div_ceil(widest).saturating_mul(widest).min(IMAGE_SIDE);
    let shelves = shelve(sizes, &order, square).or_else(|| shelve(sizes, &order, IMAGE_SIDE));
    let (width, height, places) = shelves.ok_or_else(|| {
        Code::TooLarge.because(format!("the {things} do not fit in one picture of {IMAGE_SIDE}×{IMAGE_SIDE}"))
    })?;
    Ok((Bitmap::new(width, height, Color::TRANSPARENT)?, places))
}

fn shelve(sizes: &[(u32, u32)], order: &[usize], room: u32) -> Option<(u32, u32, Vec<Rect>)> {
    let mut places = vec![Rect::default(); sizes.len()];
    let (mut x, mut y, mut right, mut bottom) = (0, 0, 1, 1);
    for &index in order {
        let (width, height) = sizes[index];
        if width > room - x {
            (x, y) = (0, bottom);
        }
        if width > room || height > IMAGE_SIDE - y {
            return None;
        }
        places[index] = Rect::new(x as i32, y as i32, width, height);
        x += width;
        (right, bottom) = (right.max(x), bottom.max(y + height));
    }
    Some((right, bottom, places))
}

/// The rows of a part that lies inside the picture.
pub fn rows(picture: &Bitmap, part: Rect) -> impl Iterator<Item = &[u32]> {
    let rows = picture.pixels().chunks_exact(picture.width() as usize).skip(part.y as usize);
    rows.take(part.height as usize).map(move |row| &row[part.x as usize..][..part.width as usize])
}

pub fn rows_mut(picture: &mut Bitmap, part: Rect) -> impl Iterator<Item = &mut [u32]> {
    let width = picture.width() as usize;
    let rows = picture.pixels_mut().chunks_exact_mut(width).skip(part.y as usize);
    rows.take(part.height as usize).map(move |row| &mut row[part.x as usize..][..part.width as usize])
}

/// The part of a picture that a file gives as x, y, width and height. `thing` names it, if it does not lie inside.
pub fn part_of(picture: &Bitmap, [x, y, width, height]: [u32; 4], thing: impl Fn() -> String) -> Result<Rect> {
    let (columns, rows) = (picture.width(), picture.height());
    if width == 0 || height == 0 {
        Ok(Rect::default())
    } else if x.saturating_add(width) <= columns && y.saturating_add(height) <= rows {
        Ok(Rect::new(x as i32, y as i32, width, height))
    } else {
        let part = format!("{} is {width}×{height} at ({x}, {y})", thing());
        Err(Code::Corrupt.because(format!("{part}, which is outside its picture of {columns}×{rows}")))
    }
}
