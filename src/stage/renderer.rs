use std::ops::Range;

use super::DrawOptions;
use super::image::{Placed, draw_plain};
use super::scaler::Scaler;
use super::shapes::{self, Rect};
use super::text::{Spot, Text, TextOptions, Typeface};
use crate::data::{Color, Error, Result, SortKey, limits, memory, require};
use crate::pixel::{Frame, Palette, SPILL, Texture, fill};

enum Command {
    Rect(Rect, Color),
    Line((i32, i32), (i32, i32), Color),
    /// A range of the stage's characters.
    Text(Range<usize>, Text),
    Image(Image),
}

struct Image {
    source: Texture,
    /// A range of the stage's places. Calls in a row that draw one source as it is share a command.
    places: Range<usize>,
    /// Its place among the stage's, unless it is drawn as it is.
    manner: Option<usize>,
}

/// How an image is drawn. It is kept apart, because it is several times as large as any command.
struct Manner {
    mask: Option<Texture>,
    options: DrawOptions,
}

impl Image {
    /// `None` if its source has shrunk past its crop since the call.
    #[inline(always)]
    fn with_placed<T>(
        &self,
        manners: &[Manner],
        places: &[(i32, i32)],
        work: impl FnOnce(&Placed) -> T,
    ) -> Result<Option<T>> {
        let manner = self.manner.and_then(|place| manners.get(place));
        let (mask, options) = manner.map_or((None, &DrawOptions::DEFAULT), |it| (it.mask.as_ref(), &it.options));
        let (source, mask) = (self.source.read()?, mask.map(Texture::read).transpose()?);
        Ok(Placed::new(&source, mask.as_deref(), places[self.places.start], options).as_ref().map(work))
    }
}

/// Draws sprites, shapes and text in a virtual resolution, and scales the result to its frame.
///
/// The drawing calls only queue. [`render`](Self::render) draws them from the lowest order to the highest, ties in
/// the order of the calls, and empties the queue.
///
/// ```
/// use retroraster::{Color, Rect, Stage};
///
/// let mut stage = Stage::new(1, 1)?;
/// stage.set_virtual_size(Some((2, 2)))?;
/// stage.pixel(0, 0, Color::hex(0xff0000), 1.0)?;
/// stage.fill_rect(Rect::new(0, 0, 2, 2), Color::BLACK, 0.0)?;
/// stage.render()?;
/// assert_eq!(stage.frame().get(0, 0), Some(Color::hex(0x400000)));
/// # Ok::<(), retroraster::Error>(())
/// ```
pub struct Stage {
    /// What each frame starts from. Default transparent.
    pub background: Color,
    /// Whether a [palette](Self::set_palette)'s colours are mixed in an ordered pattern of 4×4 pixels. Default false.
    pub dither: bool,
    frame: Texture,
    palette: Option<Palette>,
    scaler: Option<Scaler>,
    scratch: Vec<u32>,
    commands: Vec<Command>,
    manners: Vec<Manner>,
    places: Vec<(i32, i32)>,
    calls: usize,
    /// Each command's order, as an integer that sorts the same way, and its place in `commands`.
    keys: Vec<SortKey>,
    characters: Vec<char>,
    /// Room for the longest line.
    spots: Vec<Spot>,
}

impl Stage {
    /// A stage whose frame is 1 to 8192 pixels a side.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Ok(Self {
            background: Color::TRANSPARENT,
            frame: Texture::blank(width, height)?,
            dither: false,
            palette: None,
            scaler: None,
            scratch: memory::filled(limits::IMAGE_SIDE as usize + SPILL, 0)?,
            commands: Vec::new(),
            manners: Vec::new(),
            places: Vec::new(),
            calls: 0,
            keys: Vec::new(),
            characters: Vec::new(),
            spots: Vec::new(),
        })
    }

    /// The last rendered frame. It stays live as a texture of other renderers.
    pub fn frame(&self) -> &Texture {
        &self.frame
    }

    /// Changes the frame's size. A frame of a new size is transparent until the next render.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        if (width, height) != (self.frame.width(), self.frame.height()) {
            *self.frame.write()? = Frame::new(width, height)?;
        }
        Ok(())
    }

    /// The size that coordinates refer to. `None`, the default, is the frame's.
    pub fn virtual_size(&self) -> Option<(u32, u32)> {
        self.scaler.as_ref().map(|scaler| (scaler.picture.width() as u32, scaler.picture.height() as u32))
    }

    /// Sets the size that coordinates refer to. A larger frame repeats pixels, and a smaller one averages them.
    pub fn set_virtual_size(&mut self, size: Option<(u32, u32)>) -> Result<()> {
        self.scaler = size.map(|(width, height)| Scaler::new(width, height)).transpose()?;
        Ok(())
    }

    /// Limits each frame to 1 to 256 colours, or with `None`, the default, to none.
    ///
    /// A pixel takes the nearest colour, and keeps its alpha. Colours that are wholly transparent are left out.
    pub fn set_palette(&mut self, colors: Option<&[Color]>) -> Result<()> {
        self.palette = colors.map(Palette::new).transpose()?;
        Ok(())
    }

    /// Queues one pixel.
    pub fn pixel(&mut self, x: i32, y: i32, color: Color, order: f64) -> Result<()> {
        self.fill_rect(Rect::new(x, y, 1, 1), color, order)
    }

    /// Queues a filled rectangle.
    pub fn fill_rect(&mut self, rect: Rect, color: Color, order: f64) -> Result<()> {
        self.queue(Command::Rect(rect, color), order)
    }

    /// Queues a line one pixel wide that includes both ends.
    pub fn line(&mut self, from: (i32, i32), to: (i32, i32), color: Color, order: f64) -> Result<()> {
        self.queue(Command::Line(from, to, color), order)
    }

    /// Queues text whose top is at `y`. Characters stand 6 pixels apart and lines 9.
    ///
    /// The font has printable ASCII and `♥★←↑→↓×°`. Any other character but `\n` shows as a box.
    pub fn text(&mut self, text: &str, x: i32, y: i32, color: Color, options: TextOptions) -> Result<()> {
        self.text_in(&Typeface::default(), text, x, y, color, options)
    }

    /// Queues text in a font of your own. A character that it lacks shows as its U+FFFD, or else as a box.
    pub fn text_in(
        &mut self,
        typeface: &Typeface,
        text: &str,
        x: i32,
        y: i32,
        color: Color,
        options: TextOptions,
    ) -> Result<()> {
        self.queue_text(typeface, text.chars(), (x, y), color, options)
    }

    /// The width and height that `text` takes at a scale from 1 to 1024, without its outline.
    ///
    /// ```
    /// assert_eq!(retroraster::Stage::measure("GAME\nOVER!", 2)?, (58, 34));
    /// # Ok::<(), retroraster::Error>(())
    /// ```
    pub fn measure(text: &str, scale: u32) -> Result<(u64, u64)> {
        Typeface::default().measure(text, TextOptions { scale, ..TextOptions::DEFAULT })
    }

    pub(crate) fn queue_text(
        &mut self,
        typeface: &Typeface,
        text: impl Iterator<Item = char>,
        place: (i32, i32),
        color: Color,
        options: TextOptions,
    ) -> Result<()> {
        options.check()?;
        let start = self.characters.len();
        typeface.spell(text, &mut self.characters)?;
        memory::reserve(&mut self.spots, self.characters.len() - start)?;
        let text = Text { typeface: typeface.clone(), place, color, options };
        self.queue(Command::Text(start..self.characters.len(), text), options.order)
    }

    /// Queues `source` with its top left corner, or its region's pivot, at (x, y). Its pixels are read at `render`.
    pub fn draw(&mut self, source: &Texture, x: i32, y: i32, options: DrawOptions) -> Result<()> {
        if options == DrawOptions::DEFAULT {
            return self.queue_plain_image(source, (x, y));
        }
        self.queue_image(source, None, (x, y), &options)
    }

    /// The same, behind `mask`: an image that lies over the stage, unseen, and hides `source` as far as it is opaque.
    pub fn draw_masked(
        &mut self,
        source: &Texture,
        mask: &Texture,
        x: i32,
        y: i32,
        options: DrawOptions,
    ) -> Result<()> {
        self.queue_image(source, Some(mask), (x, y), &options)
    }

    pub(crate) fn queue_image(
        &mut self,
        source: &Texture,
        mask: Option<&Texture>,
        place: (i32, i32),
        options: &DrawOptions,
    ) -> Result<()> {
        if source.is(&self.frame) || mask.is_some_and(|mask| mask.is(&self.frame)) {
            return Err(Error::OwnSource);
        }
        options.check_for(source.read().map(|source| (source.width(), source.height()))?)?;
        memory::reserve(&mut self.manners, 1)?;
        self.queue_first_place(source, place, Some(self.manners.len()), options.order)?;
        self.manners.push(Manner { mask: mask.cloned(), options: *options });
        Ok(())
    }

    /// The same with no mask and the default options.
    #[inline(always)]
    pub(crate) fn queue_plain_image(&mut self, source: &Texture, place: (i32, i32)) -> Result<()> {
        if source.is(&self.frame) {
            return Err(Error::OwnSource);
        }
        drop(source.read()?);
        match self.commands.last_mut() {
            Some(Command::Image(Image { source: last, places, manner: None })) if last.is(source) => {
                require_room(self.calls)?;
                memory::push(&mut self.places, place)?;
                (places.end, self.calls) = (places.end + 1, self.calls + 1);
                Ok(())
            }
            _ => self.queue_first_place(source, place, None, DrawOptions::DEFAULT.order),
        }
    }

    #[inline(always)]
    fn queue_first_place(
        &mut self,
        source: &Texture,
        place: (i32, i32),
        manner: Option<usize>,
        order: f64,
    ) -> Result<()> {
        memory::reserve(&mut self.places, 1)?;
        let places = self.places.len()..self.places.len() + 1;
        self.add_key(order)?;
        self.places.push(place);
        self.commands.push(Command::Image(Image { source: source.clone(), places, manner }));
        Ok(())
    }

    /// Makes room for further calls, for those of them that are images with options, and for their text.
    #[cfg(any(feature = "embedding", test))]
    pub(crate) fn reserve(&mut self, calls: usize, manners: usize, characters: usize) -> Result<()> {
        memory::reserve(&mut self.commands, calls)?;
        memory::reserve(&mut self.keys, calls)?;
        memory::reserve(&mut self.places, calls)?;
        memory::reserve(&mut self.manners, manners)?;
        memory::reserve(&mut self.spots, characters)?;
        memory::reserve(&mut self.characters, characters)
    }

    /// It is inlined so that a command is built in its place. Copying one would be a call out of the wasm module.
    #[inline(always)]
    fn queue(&mut self, command: Command, order: f64) -> Result<()> {
        self.add_key(order)?;
        self.commands.push(command);
        Ok(())
    }

    /// Also makes room for the command.
    #[inline(never)]
    fn add_key(&mut self, order: f64) -> Result<()> {
        require(order.is_finite(), &("order", "a finite number"))?;
        require_room(self.calls)?;
        memory::reserve(&mut self.commands, 1)?;
        memory::reserve(&mut self.keys, 1)?;
        let magnitude = order.abs().to_bits() as i64;
        self.keys.push((if order < 0.0 { -magnitude } else { magnitude }, self.commands.len() as u64));
        self.calls += 1;
        Ok(())
    }

    /// Draws what is queued, and empties the queue.
    pub fn render(&mut self) -> Result<()> {
        let result = self.draw_queue();
        self.commands.clear();
        self.manners.clear();
        self.places.clear();
        self.calls = 0;
        self.keys.clear();
        self.characters.clear();
        result
    }

    fn draw_queue(&mut self) -> Result<()> {
        self.keys.sort_unstable();
        let mut frame = self.frame.write()?;
        let size = (frame.width(), frame.height());
        let mut scaler =
            self.scaler.as_mut().filter(|scaler| (scaler.picture.width(), scaler.picture.height()) != size);
        let mut limit =
            |frame: &mut Frame| self.palette.iter_mut().for_each(|palette| palette.limit(frame, self.dither));

        // A stage that only shrinks another's frame, as for a terminal, needs no picture of its own.
        if let (Some(scaler), [Command::Image(Image { source, manner: None, .. })], [(0, 0)]) =
            (&mut scaler, &*self.commands, &*self.places)
            && let source = source.read()?
            && (self.background.alpha() == 0 || source.is_opaque())
            && scaler.average_in_place_of_picture(&source, &mut frame)
        {
            limit(&mut frame);
            return Ok(());
        }

        let picture = scaler.as_mut().map_or(&mut *frame, |scaler| &mut scaler.picture);

        picture.draw_unread(|picture| {
            // Under a HUD lies a whole frame of something else, so there is nothing to clear or to blend with.
            let mut start_from = |placed: &Placed| {
                let hides_all = placed.covers(picture) && (self.background.alpha() == 0 || placed.is_opaque());
                hides_all.then(|| placed.draw(picture, &mut self.scratch, true)).is_some()
            };
            if let Some(Command::Image(image)) = self.keys.first().map(|&(_, index)| &mut self.commands[index as usize])
                && image.with_placed(&self.manners, &self.places, &mut start_from)? == Some(true)
            {
                image.places.start += 1;
            } else {
                fill(picture.pixels_mut(), self.background.pixel());
            }

            for &(_, index) in &self.keys {
                match &self.commands[index as usize] {
                    Command::Rect(rect, color) => shapes::fill_rect(picture, *rect, *color),
                    Command::Line(from, to, color) => shapes::line(picture, *from, *to, *color),
                    Command::Text(range, text) => {
                        text.draw(&self.characters[range.clone()], picture, &mut self.spots, &mut self.scratch);
                    }
                    Command::Image(image) if image.places.is_empty() => {}
                    Command::Image(Image { source, places, manner: None }) => {
                        draw_plain(picture, &*source.read()?, &self.places[places.clone()]);
                    }
                    Command::Image(image) => {
                        let draw = |placed: &Placed| placed.draw(picture, &mut self.scratch, placed.is_worth_copying());
                        image.with_placed(&self.manners, &self.places, draw)?;
                    }
                }
            }
            Ok::<_, Error>(())
        })?;

        match scaler {
            None => limit(&mut frame),
            // Averaging makes new colours, so the palette comes after it.
            Some(scaler) if scaler.averages_for(&frame) => {
                scaler.scale_to(&mut frame, &mut self.scratch);
                limit(&mut frame);
            }
            Some(scaler) => {
                limit(&mut scaler.picture);
                scaler.scale_to(&mut frame, &mut self.scratch);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn require_room(calls: usize) -> Result<()> {
    require(calls < limits::STAGE_CALLS, &("drawing calls", "at most 1,048,576 a frame"))
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut stage = f.debug_struct("Stage");
        stage.field("frame", &self.frame).field("virtual_size", &self.virtual_size());
        stage.field("background", &self.background).field("queued", &self.calls).finish()
    }
}
