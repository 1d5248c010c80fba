//! What `js/generated` holds.

use super::super::cycle::RangeHead;
use super::super::floor::{GridRecord, HeightsRecord, OutsideName};
use super::super::level::{ShapeName, TileRecord};
use super::super::play::DecalPlace;
use super::super::stage::{Call, ImageCall, LineCall, PlainImageCall, RectCall, TextCall, TextureCall};
use super::super::typeface::{GlyphRecord, MeasureCall, TextSize};
use super::super::view::{LayerRecord, RayRecord, Viewpoint};
use super::{Module, Writer, color};
use crate::data::{Figure, Part, Run, STATE_VERSION, limits};
use crate::embedding::Options;
use crate::raycast::{DEFAULT_DECAL_LIMIT, DEFAULT_DRAW_DISTANCE, DEFAULT_SHADE};
use crate::stage::{ADVANCE, LINE_HEIGHT, METRIC};
use crate::{
    Affine, Align, AutomapColors, AutomapOptions, Axis, Blend, Body, CellHeights, Color, Corner, CycleMode,
    DrawOptions, Face, Filter, Footing, Hit, Light, Opens, Outside, Placing, Point, Projection, Sky, Sun, Target,
    TextOptions, TileFrame, TileGrid,
};

const UPDATE: &str = "UPDATE=1 cargo test --lib generated";

fn write_constants(module: &mut Module) {
    module.constant("IMAGE_SIDE", limits::IMAGE_SIDE);
    module.constant("LEVEL_SIDE", limits::LEVEL_SIDE);
    module.constant("LEGEND_ENTRIES", limits::LEGEND_ENTRIES);
    module.constant("PALETTE_COLORS", limits::PALETTE_COLORS);
    module.constant("LIGHT_BANDS", limits::LIGHT_BANDS);
    module.constant("CYCLE_RANGES", limits::CYCLE_RANGES);
    module.constant("SKY_COLORS", limits::SKY_COLORS);
    module.constant("SKY_LAYERS", limits::SKY_LAYERS);
    module.constant("AFFINE_REACH", limits::AFFINE_REACH);
    module.constant("PLANES", limits::PLANES);
    module.constant("TILE_LAYERS", limits::TILE_LAYERS);
    module.constant("TILE_FRAMES", limits::TILE_FRAMES);
    module.constant("TILE_NUMBER", TileGrid::NUMBER);
    let [x, y, diagonal] = [TileGrid::FLIP_X, TileGrid::FLIP_Y, TileGrid::FLIP_DIAGONAL];
    module.constant("TILE_FLIPS", format!("{{ flipX: {x:#x}, flipY: {y:#x}, flipDiagonal: {diagonal:#x} }} as const"));
    module.constant("STAGE_CALLS", limits::STAGE_CALLS);
    module.constant("TEXT_SCALE", limits::TEXT_SCALE);
    module.constant("FONT_ADVANCE", ADVANCE);
    module.constant("FONT_LINE_HEIGHT", LINE_HEIGHT);
    module.constant("FONT_METRIC", METRIC.most);

    let list = |colors: &[Color]| colors.iter().map(|each| color(each.pixel())).collect::<Vec<_>>().join(", ");
    let Outside::Checker { colors, size } = Outside::default() else { panic!("the default is no longer a checker") };
    module.constant("CELL_HEIGHT", limits::CELL_HEIGHT);
    module.constant("DECALS", limits::DECALS);
    module.constant("STATE_RUNS", limits::STATE_RUNS);
    module.constant("STATE_VERSION", STATE_VERSION);
    module.constant("STATE_RUN_LENGTH", Run::default().len());
    let parts = Part::ALL.map(|(_, name, values)| format!("['{name}', {}]", 3 + values));
    module.constant("STATE_PARTS", format!("[{}] as const", parts.join(", ")));
    module.constant("DEFAULT_DECAL_HEIGHT", crate::Decal::new(crate::Cell::default(), Face::North, 0.0, 0.0).height);
    module.constant("DEFAULT_DECAL_LIMIT", DEFAULT_DECAL_LIMIT);
    module.constant("DEFAULT_DRAW_DISTANCE", DEFAULT_DRAW_DISTANCE);
    module.constant("DEFAULT_SHADE", DEFAULT_SHADE);
    module.constant("DEFAULT_GRADIENT", format!("[{}] as const", list(Sky::default().gradient())));
    module.constant("DEFAULT_CHECKER", format!("[{}] as const", list(&colors)));
    module.constant("DEFAULT_CHECKER_SIZE", size);

    module.choices::<Align>();
    module.choices::<Blend>();
    module.choices::<Target>();
    module.choices::<Call>();
    module.choices::<CycleMode>();
    module.choices::<Face>();
    module.choices::<Filter>();
    module.choices::<OutsideName>();
    module.choices::<ShapeName>();
    module.choices::<Opens>();
    module.choices::<Axis>();
    module.choices::<Corner>();

    module.names::<Affine>("AFFINE_FIELDS");
    module.names::<AutomapColors>("AUTOMAP_COLORS");
    module.names::<AutomapOptions>("AUTOMAP_OPTIONS");
    module.names::<Body>("BODY_FIELDS");
    module.names::<Viewpoint>("CAMERA_FIELDS");
    module.names::<DrawOptions>("DRAW_OPTIONS");
    module.names::<Figure>("SPRITE_FIELDS");
    module.names::<RayRecord>("RAY_FIELDS");
    module.names::<Light>("LIGHT_FIELDS");
    module.names::<LayerRecord>("LAYER_FIELDS");
    module.names::<GridRecord>("GRID_FIELDS");
    module.names::<Placing>("PLACING_FIELDS");
    module.names::<Sun>("SUN_FIELDS");
    module.names::<TextOptions>("TEXT_OPTIONS");
}

fn write_records(module: &mut Module) {
    module.line("import { choice, outOfRange, wrongType } from '../check.js';");
    module.line("import { channelsOf, pixelOf } from '../color.js';");
    module.line("import type { Color } from '../data.js';");
    module.line("import * as constants from './constants.js';");

    module.class::<Figure>("SpriteFields", &Figure::DEFAULT);
    module.writer::<Figure>("Sprite", Writer::Types);
    module.comparer::<Figure>("Sprite");
    module.reader::<Figure>("Sprite");

    module.class::<Light>("LightFields", &Light::DEFAULT);
    module.writer::<Light>("Light", Writer::Types);

    module.writer::<Viewpoint>("Camera", Writer::Types);
    module.reader::<Viewpoint>("Camera");
    module.reader::<Point>("Point");
    module.reader::<Projection>("Projection");
    module.writer::<LayerRecord>("Layer", Writer::Named);

    module.class::<Affine>("AffineFields", &Affine::default());
    module.writer::<Affine>("Affine", Writer::Rules);
    module.filler::<Affine>("Affine");
    module.writer::<HeightsRecord>("Heights", Writer::Types);
    module.writer::<Options<Placing>>("Placing", Writer::Types);
    module.writer::<GridRecord>("Grid", Writer::Rules);
    module.writer::<TileFrame>("TileFrame", Writer::Arguments);

    module.writer::<TileRecord>("Tile", Writer::Named);
    module.writer::<RayRecord>("Ray", Writer::Arguments);
    module.reader::<Hit>("Hit");
    module.reader::<CellHeights>("CellHeights");
    module.writer::<Options<Body>>("Body", Writer::Types);
    module.writer::<DecalPlace>("DecalPlace", Writer::Types);
    module.reader::<Footing>("Footing");
    module.writer::<Options<AutomapOptions>>("Automap", Writer::Types);

    module.writer::<RangeHead>("Range", Writer::Named);

    module.writer::<RectCall>("RectCall", Writer::Arguments);
    module.writer::<LineCall>("LineCall", Writer::Arguments);
    module.writer::<TextCall>("TextCall", Writer::Arguments);
    module.writer::<MeasureCall>("MeasureCall", Writer::Arguments);
    module.reader::<TextSize>("TextSize");
    module.writer::<GlyphRecord>("Glyph", Writer::Named);
    module.writer::<TextureCall>("TextureCall", Writer::Arguments);
    module.writer::<ImageCall>("ImageCall", Writer::Arguments);
    module.writer::<PlainImageCall>("PlainImageCall", Writer::Arguments);
}

/// Compares a file of `js/generated` with what `write` gives.
fn assert_current(name: &str, write: impl FnOnce(&mut Module)) {
    let mut module = Module::default();
    module.line("// biome-ignore-all format: generated");
    module.line("// biome-ignore-all lint: generated");
    module.line("// biome-ignore-all assist: generated");
    module.line(format!("// Written from src/embedding by `{UPDATE}`. Do not edit."));
    write(&mut module);
    let path = format!("{}/js/generated/{name}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &module.text).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == module.text, "{path} is out of date: run `{UPDATE}`");
}

#[test]
fn the_generated_typescript_is_current() {
    assert_current("constants.ts", write_constants);
    assert_current("records.ts", write_records);
}
