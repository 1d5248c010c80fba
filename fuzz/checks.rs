//! What must hold for any bytes, besides that nothing panics, hangs or fills the memory.

use std::{fs, io};

use retroraster::formats::*;
use retroraster::{Bitmap, Rect};

/// The files that `seed.mjs` writes for the others to name.
fn read_file(path: &str) -> io::Result<Vec<u8>> {
    match path {
        "wall.xpm" | "door.xpm42" | "sheet.png" | "grey.png" | "ink.png" | "set.tsx" | "tree.tx" => {
            fs::read(format!("{}/corpus/named/{path}", env!("CARGO_MANIFEST_DIR")))
        }
        _ => Err(io::ErrorKind::NotFound.into()),
    }
}

fn check_fault(fault: &FormatError) {
    assert!(!fault.message.is_empty() && !fault.message.contains(char::is_control), "{fault:?}");
}

pub fn picture(bytes: &[u8], formats: &[Format]) {
    if !detect_format(bytes).is_some_and(|format| formats.contains(&format)) {
        return;
    }
    assert!(pixel_aspect(bytes).is_none_or(|aspect| (0.125..=8.0).contains(&aspect)));
    let bitmap = decode_bitmap(bytes).inspect_err(check_fault);
    _ = retroraster::formats::decode_layers(bytes).inspect_err(check_fault);
    let Ok((picture, warnings)) = decode_indexed(bytes).inspect_err(check_fault) else { return };
    warnings.iter().for_each(check_fault);
    let bitmap = bitmap.expect("a picture with indices has colours");
    if picture.indices().len() > 1 << 12 {
        return;
    }
    if warnings.is_empty() {
        let seen = |pixel: &u32| if pixel >> 24 == 0 { 0 } else { *pixel };
        assert!(picture.to_bitmap().unwrap().pixels().iter().map(seen).eq(bitmap.pixels().iter().map(seen)));
    }
    let (again, _) = decode_indexed(&encode_indexed_png(&picture).unwrap().0).unwrap();
    assert_eq!(again, picture);
    let mut options = GifOptions::default();
    options.max_seconds = 0.2;
    let (gif, _) = encode_gif(&picture, options).unwrap();
    assert_eq!(decode_bitmap(&gif).unwrap().width(), picture.width());
}

pub fn cub(bytes: &[u8]) {
    let lenient = load_cub(bytes, read_file, CubOptions::default()).inspect_err(check_fault);
    if let Ok(strict) = parse_cub(bytes, Strictness::Strict).inspect_err(check_fault) {
        assert_eq!(parse_cub(bytes, Strictness::Lenient), Ok(strict));
    }
    let Ok(LoadedCub { level, warnings, .. }) = lenient else { return };
    warnings.iter().for_each(check_fault);
    let cells = level.rows.concat();
    assert_eq!(cells.matches(['N', 'S', 'E', 'W']).count(), 1);
    assert!(cells.chars().all(|cell| "0 NSEW".contains(cell) || level.legend.iter().any(|entry| entry.0 == cell)));
}

pub fn tiled(bytes: &[u8]) {
    if let Ok(level) = load_tiled_level(bytes, read_file).inspect_err(check_fault) {
        level.warnings.iter().for_each(check_fault);
    }
    if let Ok(TiledMap { map, grid: Some(grid), .. }) = load_large_tiled(bytes, read_file, 0).inspect_err(check_fault) {
        retroraster::TileMap::new(&retroraster::Texture::new(&map).unwrap(), grid).unwrap();
    }
    let Ok(map) = load_tiled(bytes, read_file).inspect_err(check_fault) else { return };
    map.warnings.iter().for_each(check_fault);
    assert!(map.layers.iter().all(|layer| layer.tiles.len() as u32 == map.columns * map.rows));
}

fn lies_in(crop: Rect, image: &Bitmap) -> bool {
    crop.x.min(crop.y) >= 0
        && crop.x as u32 + crop.width <= image.width()
        && crop.y as u32 + crop.height <= image.height()
}

pub fn atlas(bytes: &[u8]) {
    let Ok((atlas, warnings)) = load_atlas(bytes, read_file).inspect_err(check_fault) else { return };
    warnings.iter().for_each(check_fault);
    for region in atlas.frames.iter().map(|frame| frame.region) {
        assert!(lies_in(region.crop, &atlas.image) && region.crop.width.min(region.crop.height) > 0);
        assert_eq!(region.pivot.is_some(), atlas.frames[0].region.pivot.is_some());
        assert!(region.pivot.is_none_or(|(x, y)| (x + y).is_finite()));
    }
    for tag in atlas.tags.keys().map(|name| Some(name.as_str())).chain([None]) {
        for seconds in [0.0, 0.35, 1e300] {
            atlas.frame_at(tag, seconds, None).expect("every tag can be played");
        }
    }
}

pub fn font(bytes: &[u8]) {
    let Ok((font, warnings)) = load_font(bytes, read_file).inspect_err(check_fault) else { return };
    warnings.iter().for_each(check_fault);
    assert!((1..=8192).contains(&font.line_height) && !font.glyphs.is_empty());
    for glyph in font.glyphs.values() {
        assert!(lies_in(glyph.crop, &font.image));
        assert!([glyph.offset.0, glyph.offset.1, glyph.advance].iter().all(|distance| distance.abs() <= 8192));
    }
}
