//! Templates: objects in files of their own, which the map's objects start as copies of. Each is read once.

use std::collections::HashMap;

use super::budget::Budget;
use super::cells::ID;
use super::files::Documents;
use super::objects::{self, Placed};
use super::tilesets::Tilesets;
use crate::formats::error::Result;
use crate::formats::named::{Named, blame, join};
use crate::formats::tree::Node;

pub struct Template<'a> {
    name: &'a Named<'a>,
    placed: Placed,
    /// What a copy costs.
    bytes: u64,
    /// The path of its tile's tileset, and the tile's place in that.
    tile: Option<(String, u32)>,
}

pub struct Templates<'a> {
    templates: Vec<Template<'a>>,
    by_path: HashMap<&'a str, usize>,
}

impl<'a> Templates<'a> {
    /// The templates that `objects` name.
    pub fn read(
        objects: &mut dyn Iterator<Item = &Node>,
        documents: &Documents<'a>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (mut templates, mut by_path) = (Vec::new(), HashMap::new());
        for (name, document) in objects.filter_map(|object| documents.named_by(object, "template")) {
            if *by_path.entry(name.0.as_str()).or_insert(templates.len()) == templates.len() {
                templates.push(Template::read(name, document, budget).map_err(|fault| blame(fault, name))?);
            }
        }
        Ok(Self { templates, by_path })
    }

    /// The tilesets that they name, each at the place where the map names the template.
    pub fn tilesets(&self) -> impl Iterator<Item = Named<'a>> {
        self.templates.iter().filter_map(|template| Some((template.tile.as_ref()?.0.clone(), template.name.1)))
    }

    /// Gives their tiles the map's ids. As in Tiled, a tileset that the map lacks is added after its own.
    pub fn number_tiles<'s>(
        &mut self,
        tilesets: &mut Tilesets<'s>,
        documents: &Documents<'s>,
        budget: &mut Budget,
    ) -> Result<()> {
        let mut by_tileset: Vec<_> = self.templates.iter_mut().filter(|template| template.tile.is_some()).collect();
        // A tileset need not say how many tiles it has, so all of its ids are claimed before the next is added.
        by_tileset.sort_by_cached_key(|template| {
            template.tile.as_ref().map(|(path, _)| (tilesets.first_id_of(path).is_none(), path.clone()))
        });
        for Template { placed: (_, cell), tile, .. } in by_tileset {
            let Some((path, index)) = tile else { continue };
            let id = tilesets.first_id_or_add(path, documents, budget)?.saturating_add(*index);
            *cell = *cell & !ID | tilesets.claim(id)?;
        }
        Ok(())
    }

    /// A copy of the template that an object names.
    pub fn copy_for(&self, object: &Node, budget: &mut Budget) -> Result<Option<Placed>> {
        let Some(&index) = object.text("template").and_then(|name| self.by_path.get(join("", name).as_str())) else {
            return Ok(None);
        };
        budget.keep(self.templates[index].bytes)?;
        Ok(Some(self.templates[index].placed.clone()))
    }
}

impl<'a> Template<'a> {
    fn read(name: &'a Named<'a>, document: &Node, budget: &mut Budget) -> Result<Self> {
        let fields = document.node("object").ok_or_else(|| document.must_be("object", "the template's object"))?;
        let (mut object, before) = (objects::blank(), budget.kept());
        objects::apply(&mut object, fields, budget)?;
        let bytes = budget.kept() - before;
        let (Some(cell), Some(tileset)) =
            (fields.integer("gid")?.filter(|cell| cell & ID != 0), document.node("tileset"))
        else {
            return Ok(Self { name, placed: (object, 0), bytes, tile: None });
        };
        let source = tileset.text("source").ok_or_else(|| tileset.must_be("source", "a tileset's path"))?;
        let index = (cell & ID).checked_sub(tileset.required_integer("firstgid")?);
        let index = index.ok_or_else(|| fields.must_be("gid", "a tile of the template's tileset"))?;
        Ok(Self { name, placed: (object, cell), bytes, tile: Some((join(&name.0, source), index)) })
    }
}
