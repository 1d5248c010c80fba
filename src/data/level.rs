use super::{Bitmap, Color, Look, Sprite};

/// What covers a wall, a floor or a ceiling. `I` is a [`Bitmap`], or a texture that stays live.
#[derive(Clone, Debug, PartialEq)]
pub enum Surface<I = Bitmap> {
    /// One colour.
    Color(Color),
    /// An image, once a cell.
    Image(I),
}

/// A wall's four looks. `north` is the one you see when you look north, toward −y.
#[derive(Clone, Debug, PartialEq)]
pub struct Faces<I = Bitmap> {
    /// Seen when looking toward −y.
    pub north: Surface<I>,
    /// Seen when looking toward +y.
    pub south: Surface<I>,
    /// Seen when looking toward +x.
    pub east: Surface<I>,
    /// Seen when looking toward −x.
    pub west: Surface<I>,
}

/// What stands in a cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape<I = Bitmap> {
    /// Nothing.
    Open,
    /// A block that fills the cell.
    Wall(Faces<I>),
    /// A sprite: at the centre and one cell high, unless the tile says otherwise.
    Sprite(I),
    /// A sliding door across the middle.
    Door(Surface<I>),
    /// A fixed pane across the middle, see-through as the tile's look says: at first where its alpha is below 128.
    Thin(Surface<I>),
}

/// What one character of a level stands for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tile<I = Bitmap> {
    /// What stands in the cell.
    pub shape: Shape<I>,
    /// The cell's floor, if not the level's.
    pub floor: Option<Surface<I>>,
    /// The cell's ceiling, if not the level's. `Some(None)` opens it to the sky.
    pub ceiling: Option<Option<Surface<I>>>,
    /// The cell's brightness, from 0 to 1.
    pub light: f64,
    /// The cell's sprite, if it has one. Its `x` and `y` count from the cell's centre.
    pub sprite: Sprite,
    /// How the cell's sprite or pane is drawn. A pane takes `opacity`, `blend`, `tint`, `flash` and `lit`.
    pub look: Look,
}

impl<I> Tile<I> {
    /// A fully lit cell with the level's floor and ceiling.
    pub fn new(shape: Shape<I>) -> Self {
        Self { shape, floor: None, ceiling: None, light: 1.0, sprite: Sprite::DEFAULT, look: Look::DEFAULT }
    }

    /// A wall that looks the same from every side.
    pub fn wall(surface: Surface<I>) -> Self
    where
        I: Clone,
    {
        Self::new(Shape::Wall(Faces {
            north: surface.clone(),
            south: surface.clone(),
            east: surface.clone(),
            west: surface,
        }))
    }
}

/// A grid of characters and what they stand for.
#[derive(Clone, Debug, PartialEq)]
pub struct Level<I = Bitmap> {
    /// `0` is floor, a space is blank, and `N`, `S`, `E` or `W` is the start. Short rows end in blanks.
    pub rows: Vec<String>,
    /// The other characters. It overrides the built-in ones.
    pub legend: Vec<(char, Tile<I>)>,
    /// The floor.
    pub floor: Surface<I>,
    /// The ceiling. `None` shows the sky.
    pub ceiling: Option<Surface<I>>,
}

impl<I> Level<I> {
    /// The same level with each image converted, as in `level.try_map(|bitmap| Texture::new(&bitmap))`.
    pub fn try_map<J, E>(self, mut convert: impl FnMut(I) -> Result<J, E>) -> Result<Level<J>, E> {
        let convert = &mut convert;
        let legend = self.legend.into_iter().map(|(character, tile)| Ok((character, tile.try_map(convert)?)));
        Ok(Level {
            rows: self.rows,
            legend: legend.collect::<Result<_, E>>()?,
            floor: self.floor.try_map(convert)?,
            ceiling: self.ceiling.map(|ceiling| ceiling.try_map(convert)).transpose()?,
        })
    }
}

impl<I> Tile<I> {
    fn try_map<J, E>(self, convert: &mut impl FnMut(I) -> Result<J, E>) -> Result<Tile<J>, E> {
        let shape = match self.shape {
            Shape::Open => Shape::Open,
            Shape::Wall(Faces { north, south, east, west }) => Shape::Wall(Faces {
                north: north.try_map(convert)?,
                south: south.try_map(convert)?,
                east: east.try_map(convert)?,
                west: west.try_map(convert)?,
            }),
            Shape::Sprite(image) => Shape::Sprite(convert(image)?),
            Shape::Door(surface) => Shape::Door(surface.try_map(convert)?),
            Shape::Thin(surface) => Shape::Thin(surface.try_map(convert)?),
        };
        let mut optional = |surface: Option<Surface<I>>| surface.map(|surface| surface.try_map(convert)).transpose();
        Ok(Tile {
            shape,
            floor: optional(self.floor)?,
            ceiling: self.ceiling.map(optional).transpose()?,
            light: self.light,
            sprite: self.sprite,
            look: self.look,
        })
    }
}

impl<I> Surface<I> {
    fn try_map<J, E>(self, convert: &mut impl FnMut(I) -> Result<J, E>) -> Result<Surface<J>, E> {
        Ok(match self {
            Self::Color(color) => Surface::Color(color),
            Self::Image(image) => Surface::Image(convert(image)?),
        })
    }
}
