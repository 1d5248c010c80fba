//! The JSON that Aseprite and TexturePacker write beside a sheet, with its frames as a hash or as an array.

mod frames;
mod meta;

use std::collections::HashMap;

use super::{ATLAS_FRAMES, set_pivots, too_many_frames};
use crate::data::{Atlas, AtlasFrame, Bitmap, Rect, Region};
use crate::formats::error::{Code, Result};
use crate::formats::named::{self, Named};
use crate::formats::reading::{ReadFile, Reading};
use crate::formats::sheet;
use crate::formats::text::quoted;
use crate::formats::tree::{self, Node};
use frames::Listed;

/// A picture, and the frames in it.
struct Page<'a> {
    name: Named<'a>,
    /// The object that names it.
    about: &'a Node<'a>,
    frames: Vec<Listed<'a>>,
}

pub fn read(source: &str, read_file: ReadFile, reading: &mut Reading) -> Result<Atlas> {
    let root = tree::read_json_with_tables(source, &["frames", "animations"])?;
    let pages = pages(&root)?;
    let listed = || pages.iter().flat_map(|page| &page.frames);
    if let Some(excess) = listed().nth(ATLAS_FRAMES) {
        return Err(too_many_frames().at(excess.node.position_of("frame")));
    }
    if listed().next().is_none() {
        return Err(Code::Corrupt.because("the atlas has no frames").at(root.position_of("frames")));
    }
    if let Some(polygon) = listed().find(|frame| frame.node.get("triangles").is_some()) {
        let message = "the frames' polygons are left out, so a frame may show parts of its neighbours";
        reading.warn(Code::Skipped.because(message).at(polygon.node.position_of("triangles")));
    }
    let names: Vec<_> = listed().map(|frame| frame.name.as_str()).collect();
    let tags = meta::tags(&root, &names, reading)?;
    let mut wholes: Vec<_> = listed().map(|frame| frame.whole).collect();
    meta::slices(&root)?.give_pivots(&mut wholes);

    let pictures = named::pages(read_file, pages.iter().map(|page| page.name.clone()), reading)?;
    for Page { name, about, .. } in &pages {
        if let Some(size) = about.node("size") {
            named::check_size(name, &pictures[&name.0], (size.number("w")?, size.number("h")?), reading);
        }
    }
    let (image, crops) = upright(&pages, pictures)?;
    let frame = |(listed, crop): (&Listed, _)| AtlasFrame::new(&listed.name, Region::new(crop, None), listed.seconds);
    let mut frames: Vec<_> = listed().zip(crops).map(frame).collect();
    set_pivots(&mut frames, &wholes);
    Ok(Atlas { image, frames, tags: tags.by_name })
}

/// One, or the several `textures` of TexturePacker's export for Phaser.
fn pages<'a>(root: &'a Node<'a>) -> Result<Vec<Page<'a>>> {
    let app = root.node("meta").and_then(|meta| meta.text("app")).unwrap_or_default().to_ascii_lowercase();
    let is_aseprite = app.contains("aseprite") || app.contains("libresprite");
    let mut count = 0;
    let mut page = |holder: &'a Node<'a>, about: Result<&'a Node<'a>>| {
        let (frames, about) = (frames::read(holder, count, is_aseprite)?, about?);
        count += frames.len();
        let path = about.text("image").filter(|path| !path.is_empty());
        let mut path = named::join("", path.ok_or_else(|| about.must_be("image", "the name of the sheet's picture"))?);
        // Old versions wrote where the sheet lay on the artist's disk.
        if is_aseprite && (path.starts_with('/') || path.get(1..3) == Some(":/")) {
            path = path.rsplit('/').next().unwrap_or_default().into();
        }
        Ok(Page { name: (path, about.spot("image")), about, frames })
    };
    if root.get("frames").is_some() {
        Ok(vec![page(root, root.required_node("meta"))?])
    } else if root.get("textures").is_some() {
        root.children("textures").map(|texture| page(texture, Ok(texture))).collect()
    } else {
        let message = "this JSON has no \"frames\", so it is not an atlas of Aseprite's or TexturePacker's";
        Err(Code::UnknownFormat.because(message).at(root.position_of("frames")))
    }
}

/// One picture in which every frame is upright, and their crops. It is the file's own if that will do.
fn upright(pages: &[Page], pictures: HashMap<String, Bitmap>) -> Result<(Bitmap, Vec<Rect>)> {
    // Packers store frames that look the same once, and so does this.
    let (mut parts, mut known, mut part_of_frame) = (Vec::new(), HashMap::new(), Vec::new());
    for (number, page) in pages.iter().enumerate() {
        let picture = &pictures[&page.name.0];
        for frame in &page.frames {
            let part = sheet::part_of(picture, frame.stored, || format!("the frame {}", quoted(&frame.name)));
            let part = part.map_err(|fault| fault.at(frame.node.position_of("frame")))?;
            part_of_frame.push(*known.entry((number, frame.stored, frame.is_rotated)).or_insert_with(|| {
                parts.push((picture, part, frame.is_rotated));
                parts.len() - 1
            }));
        }
    }
    let crops = |places: &[Rect]| part_of_frame.iter().map(|&part| places[part]).collect();
    if pictures.len() == 1 && parts.iter().all(|&(_, part, is_rotated)| !is_rotated && part.width > 0) {
        let places: Vec<_> = parts.iter().map(|&(_, part, _)| part).collect();
        return Ok((pictures.into_values().collect::<Vec<_>>().swap_remove(0), crops(&places)));
    }

    // A frame that was trimmed to nothing gets one transparent texel, as a renderer takes no empty crop.
    let size = |&(_, Rect { width, height, .. }, is_rotated): &(_, Rect, bool)| {
        if is_rotated { (height.max(1), width.max(1)) } else { (width.max(1), height.max(1)) }
    };
    let (mut image, places) = sheet::arrange(&parts.iter().map(size).collect::<Vec<_>>(), "frames")?;
    for (&(picture, part, is_rotated), &place) in parts.iter().zip(&places).filter(|(part, _)| part.1.width > 0) {
        let stored: Vec<_> = sheet::rows(picture, part).collect();
        for (y, row) in sheet::rows_mut(&mut image, place).enumerate() {
            if is_rotated {
                // It was turned clockwise, which made its top row the right column.
                row.iter_mut().zip(&stored).for_each(|(pixel, column)| *pixel = column[column.len() - 1 - y]);
            } else {
                row.copy_from_slice(stored[y]);
            }
        }
    }
    Ok((image, crops(&places)))
}
