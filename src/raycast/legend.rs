//! A level's legend, resolved: each character has a number, and each surface is a texture.

use crate::data::{Figure, Level, Result, Shape, Surface, Tile, limits, memory, require};
use crate::pixel::Texture;
use crate::record::Rule;

/// A place in [`Legend::surfaces`].
pub(super) type SurfaceId = u16;

/// Light is kept in 250ths, so that tenths and halves read back as they were set.
pub(super) const FULL_LIGHT: u8 = 250;

pub(super) fn light_level(light: f64) -> Result<u8> {
    require(Rule::FRACTION.holds(light), &("light", Rule::FRACTION.wording))?;
    Ok((light * f64::from(FULL_LIGHT) + 0.5) as u8)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Blank,
    Open,
    Sprite,
    Wall,
    Door,
    Thin,
}

/// What a character stands for.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub character: char,
    pub form: Form,
    /// By [`Face`](crate::Face). A door, a pane and a sprite have the same in all four.
    pub faces: [SurfaceId; 4],
    pub floor: SurfaceId,
    pub ceiling: Option<SurfaceId>,
    pub light: u8,
    /// The place among the figures of its sprite or pane.
    pub figure: u16,
    /// The heading, for a start.
    pub heading: Option<f64>,
}

pub(super) struct Legend {
    /// The first is what lies off the map and past the end of a short row.
    pub kinds: Vec<Kind>,
    /// The kinds' numbers in the order of their characters.
    sorted: Vec<(char, u16)>,
    pub surfaces: Vec<Texture>,
    /// The first is the default.
    pub figures: Vec<Figure>,
    /// Whether some kind differs from the level's floor, ceiling or light.
    pub varies: bool,
}

impl Legend {
    pub fn new(level: &Level<Texture>) -> Result<Self> {
        use std::f64::consts::{FRAC_PI_2, PI};

        require(level.legend.len() <= limits::LEGEND_ENTRIES, &("level.legend", "at most 4096 entries long"))?;
        let mut legend =
            Self { kinds: Vec::new(), sorted: Vec::new(), surfaces: Vec::new(), figures: Vec::new(), varies: false };
        memory::push(&mut legend.figures, Figure::DEFAULT)?;
        let floor = legend.add_surface(&level.floor)?;
        let ceiling = level.ceiling.as_ref().map(|ceiling| legend.add_surface(ceiling)).transpose()?;
        let blank = Kind {
            character: ' ',
            form: Form::Blank,
            faces: [floor; 4],
            floor,
            ceiling,
            light: FULL_LIGHT,
            figure: 0,
            heading: None,
        };
        legend.add_kind(blank)?;
        for (character, heading) in
            [('0', None), ('E', Some(0.0)), ('S', Some(FRAC_PI_2)), ('W', Some(PI)), ('N', Some(-FRAC_PI_2))]
        {
            legend.add_kind(Kind { character, form: Form::Open, heading, ..blank })?;
        }
        for (character, tile) in &level.legend {
            let kind = legend.resolve(tile, Kind { character: *character, ..blank })?;
            legend.add_kind(kind)?;
        }
        let look = |kind: &Kind| (kind.floor, kind.ceiling, kind.light);
        legend.varies = legend.kinds.iter().any(|kind| look(kind) != look(&blank));
        Ok(legend)
    }

    pub fn number_of(&self, character: char) -> Option<u16> {
        self.place_of(character).ok().map(|place| self.sorted[place].1)
    }

    pub fn surface(&self, id: SurfaceId) -> &Texture {
        &self.surfaces[usize::from(id)]
    }

    pub fn figure(&self, kind: &Kind) -> &Figure {
        &self.figures[usize::from(kind.figure)]
    }

    fn place_of(&self, character: char) -> Result<usize, usize> {
        self.sorted.binary_search_by_key(&character, |&(character, _)| character)
    }

    fn add_kind(&mut self, kind: Kind) -> Result<()> {
        memory::reserve(&mut self.sorted, 1)?;
        let entry = (kind.character, self.kinds.len() as u16);
        match self.place_of(kind.character) {
            Ok(place) => self.sorted[place] = entry,
            Err(place) => self.sorted.insert(place, entry),
        }
        memory::push(&mut self.kinds, kind)
    }

    fn resolve(&mut self, tile: &Tile<Texture>, mut kind: Kind) -> Result<Kind> {
        (kind.form, kind.faces) = match &tile.shape {
            Shape::Open => (Form::Open, kind.faces),
            Shape::Sprite(image) => (Form::Sprite, [self.add_surface(&Surface::Image(image.clone()))?; 4]),
            Shape::Door(surface) => (Form::Door, [self.add_surface(surface)?; 4]),
            Shape::Thin(surface) => (Form::Thin, [self.add_surface(surface)?; 4]),
            Shape::Wall(wall) => {
                let mut faces = kind.faces;
                for (id, face) in faces.iter_mut().zip([&wall.north, &wall.south, &wall.east, &wall.west]) {
                    *id = self.add_surface(face)?;
                }
                (Form::Wall, faces)
            }
        };
        if matches!(kind.form, Form::Sprite | Form::Thin) {
            let (figure, image) = (Figure { sprite: tile.sprite, look: tile.look }, self.surface(kind.faces[0]));
            figure.check_all((image.width(), image.height()))?;
            kind.figure = self.figures.len() as u16;
            memory::push(&mut self.figures, figure)?;
        }
        if let Some(floor) = &tile.floor {
            kind.floor = self.add_surface(floor)?;
        }
        if let Some(ceiling) = &tile.ceiling {
            kind.ceiling = ceiling.as_ref().map(|ceiling| self.add_surface(ceiling)).transpose()?;
        }
        Ok(Kind { light: light_level(tile.light)?, ..kind })
    }

    #[inline(never)]
    fn add_surface(&mut self, surface: &Surface<Texture>) -> Result<SurfaceId> {
        let texture = match surface {
            Surface::Color(color) => Texture::plain(*color)?,
            Surface::Image(image) => image.clone(),
        };
        memory::push(&mut self.surfaces, texture)?;
        Ok((self.surfaces.len() - 1) as SurfaceId)
    }
}
