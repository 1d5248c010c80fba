//! A level's legend, resolved: each character has a number, and each surface is a texture.

use crate::data::{Axis, Corner, Faces, Figure, Level, Opens, Result, Shape, Surface, Tile, limits, memory, require};
use crate::pixel::Texture;
use crate::record::Rule;

/// A place in [`Legend::surfaces`].
pub(super) type SurfaceId = u16;

/// Light is kept in 250ths, so that tenths and halves read back as they were set.
pub(super) const FULL_LIGHT: u8 = 250;

pub(crate) const HEIGHT: Rule = Rule::within(-limits::CELL_HEIGHT, limits::CELL_HEIGHT, "from -1000 to 1000");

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
    /// What shows below the floor and above the ceiling.
    pub sides: [SurfaceId; 4],
    pub floor: SurfaceId,
    pub ceiling: Option<SurfaceId>,
    pub light: u8,
    /// The place among the figures of its sprite or pane.
    pub figure: u16,
    /// The heading, for a start.
    pub heading: Option<f64>,
    pub floor_height: f64,
    /// `None` is the level's.
    pub ceiling_height: Option<f64>,
    /// Every door has this, and so has a pane that opens.
    pub opens: Option<Opens>,
    pub jamb: Option<SurfaceId>,
    pub axis: Option<Axis>,
    pub diagonal: Option<Corner>,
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
    /// Whether some kind has a floor that is not at 0, or a ceiling of its own that is not at 1.
    pub has_heights: bool,
    /// Whether some kind has a diagonal wall, a jamb, or a door that does not open sideways.
    pub has_shapes: bool,
}

impl Legend {
    pub fn new(level: &Level<Texture>) -> Result<Self> {
        use std::f64::consts::{FRAC_PI_2, PI};

        require(level.legend.len() <= limits::LEGEND_ENTRIES, &("level.legend", "at most 4096 entries long"))?;
        let mut legend = Self {
            kinds: Vec::new(),
            sorted: Vec::new(),
            surfaces: Vec::new(),
            figures: Vec::new(),
            varies: false,
            has_heights: false,
            has_shapes: false,
        };
        memory::push(&mut legend.figures, Figure::DEFAULT)?;
        let floor = legend.add_surface(&level.floor)?;
        let ceiling = level.ceiling.as_ref().map(|ceiling| legend.add_surface(ceiling)).transpose()?;
        let blank = Kind {
            character: ' ',
            form: Form::Blank,
            faces: [floor; 4],
            sides: [floor; 4],
            floor,
            ceiling,
            light: FULL_LIGHT,
            figure: 0,
            heading: None,
            floor_height: 0.0,
            ceiling_height: None,
            opens: None,
            jamb: None,
            axis: None,
            diagonal: None,
        };
        legend.add_kind(blank)?;
        for (character, heading) in
            [('0', None), ('E', Some(0.0)), ('S', Some(FRAC_PI_2)), ('W', Some(PI)), ('N', Some(-FRAC_PI_2))]
        {
            legend.add_kind(Kind { character, form: Form::Open, heading, ..blank })?;
        }
        for (character, tile) in &level.legend {
            let kind = legend.resolve(tile, Kind { character: *character, ..blank })?;
            legend.has_heights |= kind.floor_height != 0.0 || kind.ceiling_height.is_some_and(|height| height != 1.0);
            legend.has_shapes |=
                kind.diagonal.is_some() || kind.jamb.is_some() || matches!(kind.opens, Some(Opens::Up | Opens::Apart));
            legend.add_kind(kind)?;
        }
        let look = |kind: &Kind| (kind.floor, kind.ceiling, kind.light);
        legend.varies = legend.kinds.iter().any(|kind| look(kind) != look(&blank));
        Ok(legend)
    }

    pub fn copy(&self) -> Result<Self> {
        Ok(Self {
            kinds: memory::collect(self.kinds.iter().copied())?,
            sorted: memory::collect(self.sorted.iter().copied())?,
            surfaces: memory::collect(self.surfaces.iter().cloned())?,
            figures: memory::collect(self.figures.iter().copied())?,
            ..*self
        })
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
            Shape::Wall(faces) => (Form::Wall, self.add_faces(faces)?),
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
        let Tile { floor_height, ceiling_height, opens, axis, diagonal, .. } = *tile;
        require(HEIGHT.holds(floor_height), &("floor_height", HEIGHT.wording))?;
        require(ceiling_height.is_none_or(|height| HEIGHT.holds(height)), &("ceiling_height", HEIGHT.wording))?;
        require(diagonal.is_none() || kind.form == Form::Wall, &("diagonal", "given only with a wall"))?;
        let is_for_leaves = opens.is_some() || axis.is_some() || tile.jamb.is_some();
        let has_leaves = matches!(kind.form, Form::Door | Form::Thin);
        require(has_leaves || !is_for_leaves, &("opens, jamb and axis", "given only with a door or a thin wall"))?;
        Ok(Kind {
            light: light_level(tile.light)?,
            sides: tile.side.as_ref().map_or(Ok([kind.floor; 4]), |side| self.add_faces(side))?,
            jamb: tile.jamb.as_ref().map(|jamb| self.add_surface(jamb)).transpose()?,
            opens: opens.or((kind.form == Form::Door).then_some(Opens::Sideways)),
            floor_height,
            ceiling_height,
            axis,
            diagonal,
            ..kind
        })
    }

    #[inline(never)]
    fn add_faces(&mut self, Faces { north, south, east, west }: &Faces<Texture>) -> Result<[SurfaceId; 4]> {
        Ok([self.add_surface(north)?, self.add_surface(south)?, self.add_surface(east)?, self.add_surface(west)?])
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
