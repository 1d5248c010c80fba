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

/// How a door moves as it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opens {
    /// It slides east or south.
    Sideways,
    /// It rises.
    Up,
    /// It parts in the middle.
    Apart,
}

/// A direction of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// From west to east.
    X,
    /// From north to south.
    Y,
}

/// A corner of a cell. North is toward −y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Corner {
    /// The least x and the least y.
    Northwest,
    /// The greatest x and the least y.
    Northeast,
    /// The least x and the greatest y.
    Southwest,
    /// The greatest x and the greatest y.
    Southeast,
}

impl Corner {
    /// The signs of its x and y, from the cell's centre.
    pub(crate) fn direction(self) -> [f64; 2] {
        match self {
            Self::Northwest => [-1.0, -1.0],
            Self::Northeast => [1.0, -1.0],
            Self::Southwest => [-1.0, 1.0],
            Self::Southeast => [1.0, 1.0],
        }
    }
}

/// A cell is solid below its floor and above its ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CellHeights {
    /// From −1000 to 1000.
    pub floor: f64,
    /// From −1000 to 1000. Under the sky it says where the walls and roofs that are seen from the cell end.
    pub ceiling: f64,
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
    /// The height of the cell's floor, from −1000 to 1000.
    pub floor_height: f64,
    /// The height of its ceiling, if not the level's.
    pub ceiling_height: Option<f64>,
    /// What shows below its floor and above its ceiling, if not the floor's own surface.
    pub side: Option<Faces<I>>,
    /// How its door opens, if not sideways. With this, a pane opens too.
    pub opens: Option<Opens>,
    /// What the walls at either end of its door or pane show toward it.
    pub jamb: Option<Surface<I>>,
    /// The way that its door or pane runs, if not from one neighbouring wall to the other.
    pub axis: Option<Axis>,
    /// Cuts its wall along a diagonal, and leaves the half at this corner.
    pub diagonal: Option<Corner>,
}

impl<I> Tile<I> {
    /// A fully lit cell with the level's floor and ceiling.
    pub fn new(shape: Shape<I>) -> Self {
        Self {
            shape,
            floor: None,
            ceiling: None,
            light: 1.0,
            sprite: Sprite::DEFAULT,
            look: Look::DEFAULT,
            floor_height: 0.0,
            ceiling_height: None,
            side: None,
            opens: None,
            jamb: None,
            axis: None,
            diagonal: None,
        }
    }

    /// A wall that looks the same from every side.
    pub fn wall(surface: Surface<I>) -> Self
    where
        I: Clone,
    {
        Self::new(Shape::Wall(Faces::all(surface)))
    }
}

impl<I: Clone> Faces<I> {
    /// The same from every side.
    pub fn all(surface: Surface<I>) -> Self {
        Self { north: surface.clone(), south: surface.clone(), east: surface.clone(), west: surface }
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
            Shape::Wall(faces) => Shape::Wall(faces.try_map(convert)?),
            Shape::Sprite(image) => Shape::Sprite(convert(image)?),
            Shape::Door(surface) => Shape::Door(surface.try_map(convert)?),
            Shape::Thin(surface) => Shape::Thin(surface.try_map(convert)?),
        };
        let side = self.side.map(|side| side.try_map(convert)).transpose()?;
        let mut optional = |surface: Option<Surface<I>>| surface.map(|surface| surface.try_map(convert)).transpose();
        Ok(Tile {
            shape,
            floor: optional(self.floor)?,
            jamb: optional(self.jamb)?,
            ceiling: self.ceiling.map(optional).transpose()?,
            light: self.light,
            sprite: self.sprite,
            look: self.look,
            floor_height: self.floor_height,
            ceiling_height: self.ceiling_height,
            side,
            opens: self.opens,
            axis: self.axis,
            diagonal: self.diagonal,
        })
    }
}

impl<I> Faces<I> {
    fn try_map<J, E>(self, convert: &mut impl FnMut(I) -> Result<J, E>) -> Result<Faces<J>, E> {
        Ok(Faces {
            north: self.north.try_map(convert)?,
            south: self.south.try_map(convert)?,
            east: self.east.try_map(convert)?,
            west: self.west.try_map(convert)?,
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
