//! Which tiles each cell has, from the layers for walls, floors and ceilings.

use std::collections::HashMap;

use super::settings::{Owner, Settings, Source};
use crate::data::limits;
use crate::formats::error::{Code, Result};
use crate::formats::text::quoted;
use crate::formats::tiled::tilesets::Tilesets;
use crate::formats::tiled::{Opened, TiledProperties, cells, properties};

/// The first words of the layers' names. Of a cell's tiles, an earlier one's properties count first.
const ROLES: [&[&str]; 3] = [&["wall", "walls", "벽"], &["floor", "floors", "바닥"], &["ceiling", "ceilings", "천장"]];

/// A cell of Tiled's with its flips, and the place of its layer.
pub type Laid = Option<(u32, usize)>;
/// A cell's wall, floor and ceiling.
pub type Stack = [Laid; 3];

pub struct Plan {
    /// Each different stack, and how many cells have it.
    pub stacks: Vec<(Stack, usize)>,
    /// Each cell's place among those, row by row.
    pub cells: Vec<u16>,
    pub has_floors: bool,
    /// Each layer's name and properties.
    layers: Vec<(String, TiledProperties)>,
}

impl Plan {
    /// Hidden layers count too, because one hides the ceiling to work on the floor.
    pub fn new(Opened { root, grid, layers, budget, reading, .. }: &mut Opened) -> Result<Self> {
        let mut plan = Self { stacks: Vec::new(), cells: Vec::new(), has_floors: false, layers: Vec::new() };
        let mut by_role = [Vec::new(), Vec::new(), Vec::new()];
        for layer in layers.iter().filter(|layer| !layer.cells.is_empty()) {
            if let Some(role) = layer.node.text("class").and_then(role_of).or(role_of(layer.name)) {
                by_role[role].insert(0, (&layer.cells, plan.layers.len()));
                plan.layers.push((budget.text(layer.name)?, properties::read(layer.node, budget)?));
            } else if reading.can_warn() {
                let message =
                    format!("the layer {} is not named walls, floor or ceiling; it is left out", quoted(layer.name));
                reading.warn(Code::Skipped.because(message).at(layer.node.position_of("name")));
            }
        }
        if by_role[0].is_empty() && by_role[1].is_empty() {
            let message = "the map has no tile layer named walls or floor, so it is not a level";
            return Err(Code::Unsupported.because(message).at(root.position_of("layers")));
        }
        plan.has_floors = !by_role[1].is_empty();
        let mut places = HashMap::new();
        for at in 0..grid.cells.columns as usize * grid.cells.rows as usize {
            let topmost = |layers: &Vec<(&Vec<u32>, usize)>| {
                layers.iter().map(|&(cells, layer)| (cells[at], layer)).find(|(cell, _)| cell & cells::ID != 0)
            };
            let stack = by_role.each_ref().map(topmost);
            let last =
                plan.cells.last().map(|&place| usize::from(place)).filter(|&place| plan.stacks[place].0 == stack);
            let place = last.unwrap_or_else(|| *places.entry(stack).or_insert(plan.stacks.len()));
            if place == limits::LEGEND_ENTRIES {
                let message = format!("the map's cells have more than {place} different sets of tiles");
                return Err(Code::TooLarge.because(message).at(root.position_of("layers")));
            } else if place == plan.stacks.len() {
                plan.stacks.push((stack, 0));
            }
            plan.stacks[place].1 += 1;
            plan.cells.push(place as u16);
        }
        Ok(plan)
    }

    /// A layer's properties stand in for those that its tiles lack.
    pub fn settings<'a>(&'a self, stack: &[Laid], tilesets: &'a Tilesets) -> Settings<'a> {
        let of_layer = |&(_, layer): &(u32, usize)| {
            let (name, properties) = &self.layers[layer];
            Source { owner: Owner::Layer(name), class: "", properties }
        };
        let tiles = stack.iter().flatten().filter_map(|(cell, _)| source_of(cell & cells::ID, tilesets));
        Settings(tiles.chain(stack.iter().flatten().map(of_layer)).collect())
    }
}

pub fn source_of<'a>(id: u32, tilesets: &'a Tilesets) -> Option<Source<'a>> {
    let (tile, first_id) = (tilesets.info(id)?, tilesets.sibling(id, 0)?);
    Some(Source { owner: Owner::Tile(id, id - first_id), class: &tile.class, properties: &tile.properties })
}

fn role_of(name: &str) -> Option<usize> {
    let word = name.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty())?;
    ROLES.iter().position(|words| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
}
