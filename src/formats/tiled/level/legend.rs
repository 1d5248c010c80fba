//! From a cell's tiles and their properties to an entry of the legend.

use std::rc::Rc;

use super::plan::{Laid, Plan, Stack};
use super::settings::{Owner, Settings};
use crate::data::{Axis, Bitmap, Color, Corner, Faces, Level, Opens, Shape, Surface, Tile, limits};
use crate::formats::error::{Code, Result};
use crate::formats::tiled::cells;
use crate::formats::tiled::images::Images;
use crate::formats::tiled::tilesets::Tilesets;

type Image = Rc<Bitmap>;

pub const HEIGHTS: std::ops::RangeInclusive<f64> = -limits::CELL_HEIGHT..=limits::CELL_HEIGHT;
const OPENINGS: [(&str, Opens); 3] = [("sideways", Opens::Sideways), ("up", Opens::Up), ("apart", Opens::Apart)];
const CORNERS: [(&str, Corner); 4] = [
    ("northwest", Corner::Northwest),
    ("northeast", Corner::Northeast),
    ("southwest", Corner::Southwest),
    ("southeast", Corner::Southeast),
];
const A_SIBLING: &str = "the ID of a tile in the same tileset";
/// The floor of a map that has no layer for it.
const BARE_FLOOR: Color = Color::hex(0x70706a);

/// The cells of Tiled's whose pictures the level shows.
pub fn cells_in(plan: &Plan, tilesets: &Tilesets) -> Result<Vec<u32>> {
    let mut cells = Vec::new();
    for (stack, _) in &plan.stacks {
        let settings = plan.settings(stack, tilesets);
        cells.extend(stack.iter().flatten().map(|(cell, _)| cell));
        for name in ["side", "jamb", "north", "south", "east", "west"] {
            cells.extend(named_tile(name, stack, &settings, tilesets)?);
        }
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}

/// The floor and the ceiling that most cells have become the level's, which keeps a plain level quick to draw.
pub fn level_of(plan: &Plan, columns: usize, images: &mut Images) -> Result<Level<Image>> {
    let walkable =
        plan.stacks.iter().filter(|([wall, floor, _], _)| wall.is_none() && (floor.is_some() || !plan.has_floors));
    let [_, floor, ceiling] = walkable.max_by_key(|(_, count)| count).map_or([None; 3], |(stack, _)| *stack);
    let (floor, ceiling) = (surface(floor, images)?.unwrap_or(Surface::Color(BARE_FLOOR)), surface(ceiling, images)?);
    let mut level = Level { rows: Vec::new(), legend: Vec::new(), floor, ceiling };
    let mut unused = ('1'..='9').chain('a'..='z').chain('\u{4e00}'..);
    let mut characters = Vec::new();
    for (stack @ [wall, floor, _], _) in &plan.stacks {
        if wall.is_none() && floor.is_none() && plan.has_floors {
            characters.push(' ');
        } else {
            let character = unused.next().unwrap_or_default();
            level.legend.push((character, tile_of(stack, &plan.settings(stack, images.tilesets), &level, images)?));
            characters.push(character);
        }
    }
    level.rows = plan
        .cells
        .chunks(columns)
        .map(|row| row.iter().map(|&place| characters[usize::from(place)]).collect())
        .collect();
    Ok(level)
}

fn tile_of(
    stack @ &[wall, floor, ceiling]: &Stack,
    settings: &Settings,
    level: &Level<Image>,
    images: &mut Images,
) -> Result<Tile<Image>> {
    let mut tile = Tile::new(Shape::Open);
    let opens = settings.choice("opens", &OPENINGS)?;
    match surface(wall, images)? {
        None => {}
        Some(Surface::Image(image)) if settings.flag("sprite")? == Some(true) => {
            (tile.shape, tile.look) = (Shape::Sprite(image), settings.look()?)
        }
        Some(surface) if settings.flag("thin")? == Some(true) => {
            (tile.shape, tile.look) = (Shape::Thin(surface), settings.look()?)
        }
        Some(surface) if settings.flag("door")?.unwrap_or(opens.is_some()) => tile.shape = Shape::Door(surface),
        Some(surface) => {
            (tile.shape, tile.diagonal) = (Shape::Wall(Faces::all(surface)), settings.choice("diagonal", &CORNERS)?)
        }
    }
    let mut named = |name| {
        let Some(id) = named_tile(name, stack, settings, images.tilesets)? else { return Ok(None) };
        images.of(id)?.map(|image| Some(Surface::Image(image))).ok_or_else(|| settings.refusal(name, A_SIBLING))
    };
    if matches!(tile.shape, Shape::Door(_) | Shape::Thin(_)) {
        (tile.opens, tile.axis, tile.jamb) =
            (opens, settings.choice("axis", &[("x", Axis::X), ("y", Axis::Y)])?, named("jamb")?);
    }
    if let Shape::Wall(Faces { north, south, east, west }) = &mut tile.shape {
        for (name, face) in [("north", north), ("south", south), ("east", east), ("west", west)] {
            if let Some(own) = named(name)? {
                *face = own;
            }
        }
    }
    tile.side = named("side")?.map(Faces::all);
    let is_new = |surface: &Option<Surface<Image>>, usual: Option<&Surface<Image>>| match (surface, usual) {
        (Some(Surface::Image(image)), Some(Surface::Image(usual))) => !Rc::ptr_eq(image, usual),
        _ => surface.is_some() || usual.is_some(),
    };
    let (own_floor, own_ceiling) = (surface(floor, images)?, surface(ceiling, images)?);
    tile.floor = own_floor.clone().filter(|_| is_new(&own_floor, Some(&level.floor)));
    // Nobody paints a ceiling over a whole wall, and none shows there.
    let is_whole = matches!(tile.shape, Shape::Wall(_)) && tile.diagonal.is_none() && ceiling.is_none();
    tile.ceiling = (!is_whole && is_new(&own_ceiling, level.ceiling.as_ref())).then_some(own_ceiling);
    tile.light = settings.number("light", 0.0..=1.0)?.unwrap_or(tile.light);
    tile.floor_height = settings.number("floorHeight", HEIGHTS)?.unwrap_or(tile.floor_height);
    tile.ceiling_height = settings.number("ceilingHeight", HEIGHTS)?;
    Ok(tile)
}

fn surface(laid: Laid, images: &mut Images) -> Result<Option<Surface<Image>>> {
    let Some((cell, _)) = laid else { return Ok(None) };
    let unknown = || {
        Code::Corrupt
            .because(format!("the level has a tile that no tileset holds, with the global id {}", cell & cells::ID))
    };
    Ok(Some(Surface::Image(images.of(cell)?.ok_or_else(unknown)?)))
}

/// The tile that a property names by its ID in its owner's tileset, or for a layer in that of the cell's first tile.
fn named_tile(name: &str, stack: &Stack, settings: &Settings, tilesets: &Tilesets) -> Result<Option<u32>> {
    let Some(index) = settings.number(name, 0.0..=f64::from(cells::ID))? else { return Ok(None) };
    let beside = match settings.owner_of(name) {
        Some(Owner::Tile(id, _)) => Some(id),
        _ => stack.iter().flatten().next().map(|(cell, _)| cell & cells::ID),
    };
    let id = beside.and_then(|id| tilesets.sibling(id, index as u32)).filter(|_| index == index.floor());
    id.map(Some).ok_or_else(|| settings.refusal(name, A_SIBLING))
}
