//! Stage's order, scaling, blending and clipping, against worked values.

use retroraster::{
    Align, Bitmap, Blend, Color, DrawOptions, Error, Font, Glyph, Rect, Region, Stage, TextOptions, Texture, Typeface,
};

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);
const WHITE: Color = Color::hex(0xffffff);

/// The colour whose red is this character, so that a frame reads as text.
fn letter(character: char) -> Color {
    Color::rgb(character as u8, 0, 0)
}

fn texture(rows: &[&str]) -> Texture {
    let paint = |x: u32, y: u32| letter(rows[y as usize].as_bytes()[x as usize].into());
    Texture::new(&Bitmap::from_fn(rows[0].len() as u32, rows.len() as u32, paint).unwrap()).unwrap()
}

fn render(stage: &mut Stage) -> Vec<[u8; 4]> {
    stage.render().unwrap();
    stage.frame().pixels().iter().map(|pixel| pixel.to_le_bytes()).collect()
}

fn render_letters(stage: &mut Stage) -> Vec<String> {
    let pixels = render(stage);
    let character = |&[red, .., alpha]: &[u8; 4]| if alpha == 0 { '.' } else { char::from(red) };
    pixels.chunks(stage.frame().width() as usize).map(|row| row.iter().map(character).collect()).collect()
}

fn with<T: Default>(change: impl FnOnce(&mut T)) -> T {
    let mut options = T::default();
    change(&mut options);
    options
}

fn scaled(from: (u32, u32), (width, height): (u32, u32)) -> Stage {
    let mut stage = Stage::new(width, height).unwrap();
    stage.set_virtual_size(Some(from)).unwrap();
    stage
}

#[test]
fn the_higher_order_wins_and_ties_go_by_call_order() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut stage = Stage::new(26, 1).unwrap();
    for _ in 0..200 {
        let mut expected = [(f64::MIN, '.'); 26];
        for character in 'a'..='z' {
            let order = random.choice([-1e300, -2.0, -0.5, -0.0, 0.0, 0.25, 1e15, 1e15 + 1.0]).unwrap();
            let (x, width) = (random.usize(..20), random.usize(1..7));
            stage.fill_rect(Rect::new(x as i32, 0, width as u32, 1), letter(character), order).unwrap();
            for top in expected[x..x + width].iter_mut().filter(|top| order >= top.0) {
                *top = (order, character);
            }
        }
        assert_eq!(render_letters(&mut stage), [String::from_iter(expected.map(|top| top.1))]);
    }
}

#[test]
fn alpha_blends_source_over_in_sorted_order() {
    let mut stage = Stage::new(3, 1).unwrap();
    stage.fill_rect(Rect::new(0, 0, 3, 1), Color::rgba(0, 0, 255, 128), 1.0).unwrap();
    stage.pixel(0, 0, RED, 0.0).unwrap();
    stage.pixel(1, 0, Color::rgba(255, 0, 0, 128), 0.0).unwrap();
    // Half over half covers three quarters, and two thirds of that is the top.
    assert_eq!(render(&mut stage), [[127, 0, 128, 255], [85, 0, 170, 192], [0, 0, 255, 128]]);
}

#[test]
fn opacity_multiplies_alpha_and_the_background_shows_through() {
    let image = Bitmap::from_rgba(2, 1, &[255, 255, 255, 255, 255, 255, 255, 128]).unwrap();
    let mut stage = Stage::new(2, 1).unwrap();
    stage.background = BLUE;
    let options = with(|options: &mut DrawOptions| options.opacity = 0.25);
    stage.draw(&Texture::new(&image).unwrap(), 0, 0, options).unwrap();
    assert_eq!(render(&mut stage), [[64, 64, 255, 255], [32, 32, 255, 255]]);
    assert_eq!(render(&mut stage), [BLUE.channels(); 2]);
}

#[test]
fn a_see_through_image_that_fills_the_frame_hides_the_last_frame_but_not_the_background() {
    let image = Texture::new(&Bitmap::from_rgba(2, 1, &[255, 0, 0, 128, 0, 0, 0, 0]).unwrap()).unwrap();
    for mut stage in [Stage::new(2, 1).unwrap(), scaled((2, 1), (2, 1))] {
        stage.fill_rect(Rect::new(0, 0, 2, 1), WHITE, 0.0).unwrap();
        assert_eq!(render(&mut stage), [WHITE.channels(); 2]);
        stage.draw(&image, 0, 0, DrawOptions::default()).unwrap();
        stage.pixel(0, 0, Color::rgba(0, 0, 255, 128), 0.0).unwrap();
        assert_eq!(render(&mut stage), [[85, 0, 170, 192], [0; 4]]);
        stage.background = BLUE;
        stage.draw(&image, 0, 0, DrawOptions::default()).unwrap();
        assert_eq!(render(&mut stage), [[128, 0, 127, 255], BLUE.channels()]);
    }
}

#[test]
fn growing_repeats_the_nearest_pixel() {
    let mut stage = scaled((3, 2), (7, 3));
    stage.draw(&texture(&["abc", "def"]), 0, 0, DrawOptions::default()).unwrap();
    assert_eq!(render_letters(&mut stage), ["aabbbcc", "ddeeeff", "ddeeeff"]);
}

#[test]
fn shrinking_shows_movement_finer_than_a_pixel() {
    // An output pixel is 5⅓ virtual ones, so each virtual pixel is worth 3/16 of it: 47.8 of 255.
    let mut stage = scaled((272, 224), (51, 42));
    stage.background = Color::BLACK;
    for (x, expected) in [(0, [255, 255, 255, 0]), (1, [207, 255, 255, 48]), (2, [159, 255, 255, 96])] {
        stage.fill_rect(Rect::new(x, 0, 16, 16), WHITE, 0.0).unwrap();
        assert_eq!(render(&mut stage)[..4], expected.map(|grey| [grey, grey, grey, 255]));
    }
}

#[test]
fn one_axis_can_shrink_while_the_other_grows_and_clear_pixels_lend_no_colour() {
    let mut stage = scaled((4, 2), (1, 4));
    stage.background = Color::rgba(0, 255, 0, 0);
    stage.pixel(0, 0, RED, 0.0).unwrap();
    stage.pixel(1, 0, Color::rgba(0, 0, 255, 85), 0.0).unwrap();
    assert_eq!(render(&mut stage), [[191, 0, 64, 85], [191, 0, 64, 85], [0; 4], [0; 4]]);
}

#[test]
fn the_largest_sums_do_not_overflow() {
    for size in [(8192, 2), (2, 8192)] {
        let mut stage = scaled(size, (1, 1));
        stage.background = WHITE;
        assert_eq!(render(&mut stage), [[255; 4]]);
    }
}

#[test]
fn a_cropped_flipped_stretched_and_clipped_image_follows_the_formula() {
    let rows = ["abcdef", "ghijkl", "mnopqr", "stuvwx"];
    let (sheet, mut stage, mut random) = (texture(&rows), Stage::new(70, 9).unwrap(), fastrand::Rng::with_seed(3));
    for _ in 0..500 {
        let crop = Rect::new(random.i32(0..3), random.i32(0..2), random.u32(1..5), random.u32(1..4));
        let target = Rect::new(random.i32(-20..72), random.i32(-6..10), random.u32(..90), random.u32(..12));
        let target = if random.bool() { target } else { Rect { width: crop.width, ..target } };
        let options = with(|options: &mut DrawOptions| {
            (options.crop, options.width, options.height) = (Some(crop), Some(target.width), Some(target.height));
            (options.flip_x, options.flip_y) = (random.bool(), random.bool());
        });
        stage.draw(&sheet, target.x, target.y, options).unwrap();
        let texel = |at: i32, length: u32, flip: bool, start: i32, texels: u32| {
            let at = u32::try_from(at).ok().filter(|&at| at < length)?;
            Some(start as usize + ((2 * if flip { length - 1 - at } else { at } + 1) * texels / (2 * length)) as usize)
        };
        let expected = |x: i32, y: i32| {
            let row = rows[texel(y - target.y, target.height, options.flip_y, crop.y, crop.height)?];
            row.chars().nth(texel(x - target.x, target.width, options.flip_x, crop.x, crop.width)?)
        };
        let expected: Vec<String> = (0..9).map(|y| (0..70).map(|x| expected(x, y).unwrap_or('.')).collect()).collect();
        assert_eq!(render_letters(&mut stage), expected, "{target:?} {options:?}");
    }
}

#[test]
fn a_line_includes_both_ends_and_is_the_same_from_either() {
    let mut stage = Stage::new(6, 4).unwrap();
    for flip in [false, true] {
        for (mut ends, character) in [([(0, 0), (4, 2)], 'a'), ([(5, -3), (4, 6)], 'b'), ([(0, 3), (0, 3)], 'c')] {
            ends.rotate_left(usize::from(flip));
            stage.line(ends[0], ends[1], letter(character), 0.0).unwrap();
        }
        assert_eq!(render_letters(&mut stage), ["a....b", ".aa..b", "...ab.", "c...b."]);
    }
}

#[test]
fn text_is_aligned_outlined_and_scaled() {
    let mut stage = Stage::new(14, 9).unwrap();
    let options = with(|options: &mut TextOptions| (options.align, options.outline) = (Align::Right, letter('o')));
    stage.text("L-", 13, 1, letter('#'), options).unwrap();
    let expected = [
        ".ooo..........",
        ".o#o..........",
        ".o#o..........",
        ".o#o....ooooo.",
        ".o#o....o###o.",
        ".o#o....ooooo.",
        ".o#ooooo......",
        ".o#####o......",
        ".ooooooo......",
    ];
    assert_eq!(render_letters(&mut stage), expected);

    let options = with(|options: &mut TextOptions| (options.align, options.scale) = (Align::Center, 2));
    stage.text("a longer line\n-", 7, -23, letter('#'), options).unwrap();
    assert_eq!(
        render_letters(&mut stage)[..4],
        ["..............", "....######....", "....######....", ".............."]
    );
}

#[test]
fn the_farthest_coordinates_are_clipped() {
    let mut stage = Stage::new(3, 3).unwrap();
    let huge = with(|options: &mut DrawOptions| (options.width, options.height) = (Some(u32::MAX), Some(u32::MAX)));
    let loud = with(|options: &mut TextOptions| (options.scale, options.outline) = (1024, RED));
    stage.draw(&texture(&["abc"]), i32::MIN, i32::MIN, huge).unwrap();
    stage.line((i32::MIN, i32::MIN), (i32::MAX, i32::MAX), letter('x'), 0.0).unwrap();
    for far in [i32::MIN, i32::MAX] {
        stage.fill_rect(Rect::new(far, far, 9, 9), RED, 0.0).unwrap();
        stage.text("far\noff", far, far, RED, loud).unwrap();
    }
    assert_eq!(render_letters(&mut stage), ["xbb", "bxb", "bbx"]);
}

#[test]
fn a_source_is_read_at_render_and_may_have_shrunk() {
    let (mut source, mut stage) = (Stage::new(2, 1).unwrap(), Stage::new(2, 1).unwrap());
    let right_half = with(|options: &mut DrawOptions| options.crop = Some(Rect::new(1, 0, 1, 1)));
    stage.draw(source.frame(), 0, 0, DrawOptions::default()).unwrap();
    stage.draw(source.frame(), 1, 0, right_half).unwrap();
    source.resize(1, 1).unwrap();
    source.background = letter('a');
    source.render().unwrap();
    assert_eq!(render_letters(&mut stage), ["a."]);
    assert_eq!(stage.draw(source.frame(), 0, 0, right_half).unwrap_err().to_string(), "crop must be within the source");
    assert_eq!(stage.draw(&stage.frame().clone(), 0, 0, DrawOptions::default()), Err(Error::OwnSource));
}

#[test]
fn measure_gives_the_longest_line_and_all_the_lines() {
    assert_eq!(Stage::measure("H😀H\n_", 2), Ok((34, 34)));
    assert_eq!(Stage::measure("", 1), Ok((0, 8)));
    assert!(Stage::measure("H", 0).is_err() && Stage::measure("H", 1025).is_err());
}

#[test]
fn a_stage_and_a_texture_turn_a_region_behind_a_mask_alike() {
    let options = with(|options: &mut DrawOptions| {
        options.region = Some(Region::new(Rect::new(1, 0, 3, 2), Some((0.0, 0.0))));
        (options.rotation, options.mask_y) = (std::f64::consts::FRAC_PI_2, 1);
    });
    let (sheet, mask) = (texture(&["-abc", "-def"]), texture(&["#"]));
    let (mut stage, blank) = (Stage::new(3, 3).unwrap(), Texture::blank(3, 3).unwrap());
    stage.draw_masked(&sheet, &mask, 2, 0, options).unwrap();
    blank.draw_masked(&sheet, &mask, 2, 0, options).unwrap();
    assert_eq!(render_letters(&mut stage), ["da.", ".b.", "fc."]);
    assert_eq!(blank.snapshot(), stage.frame().snapshot());
    assert_eq!(stage.draw_masked(&sheet, &stage.frame().clone(), 0, 0, options), Err(Error::OwnSource));
}

#[test]
fn wrong_draw_options_are_refused_by_name() {
    let (sheet, crop) = (texture(&["a"]), Rect::new(0, 0, 1, 1));
    for (options, field) in [
        (with(|options: &mut DrawOptions| options.rotation = f64::NAN), "rotation"),
        (
            with(|options: &mut DrawOptions| options.region = Some(Region::new(crop, Some((0.0, f64::NAN))))),
            "region.pivot",
        ),
        (with(|options: &mut DrawOptions| options.region = Some(Region::new(Rect { x: 1, ..crop }, None))), "crop"),
        (
            with(|options: &mut DrawOptions| {
                (options.crop, options.region) = (Some(crop), Some(Region::new(crop, None)))
            }),
            "crop",
        ),
    ] {
        for result in [Stage::new(1, 1).unwrap().draw(&sheet, 0, 0, options), sheet.draw_with(&sheet, 0, 0, options)] {
            assert!(matches!(result, Err(Error::Invalid(&(name, _))) if name == field), "{result:?}");
        }
    }
}

#[test]
fn a_look_is_laid_before_the_palette_limits_the_frame() {
    let mut stage = Stage::new(1, 1).unwrap();
    let glow = with(|options: &mut DrawOptions| (options.blend, options.tint) = (Blend::Add, RED));
    let light = Texture::new(&Bitmap::new(1, 1, WHITE).unwrap()).unwrap();
    stage.background = BLUE;
    for (palette, expected) in [(None, [255, 0, 255, 255]), (Some([RED, Color::hex(0xe010e0)]), [224, 16, 224, 255])] {
        stage.set_palette(palette.as_ref().map(|colors| &colors[..])).unwrap();
        stage.draw(&light, 0, 0, glow).unwrap();
        assert_eq!(render(&mut stage), [expected]);
    }
    assert!(stage.set_palette(Some(&[])).is_err() && stage.set_palette(Some(&[RED; 257])).is_err());
}

#[test]
fn a_font_is_kerned_and_wrapped_and_joins_decomposed_hangul() {
    let sheet = texture(&["ab-", "cde"]).snapshot().unwrap();
    let mut font = Font::from_grid(sheet.clone(), 1, 1, "한글\r\nAVA").unwrap();
    font.kerning.insert(('A', 'V'), 1);
    let (typeface, mut stage) = (Typeface::new(&font).unwrap(), Stage::new(4, 2).unwrap());
    let (text, options) =
        ("\u{1112}\u{1161}\u{11ab}그\u{11af} AVA", with(|options: &mut TextOptions| options.wrap = Some(4)));
    stage.text_in(&typeface, text, 0, 0, WHITE, options).unwrap();
    assert_eq!(render_letters(&mut stage), ["ab..", "c.dc"]);
    assert_eq!(typeface.measure(text, options), Ok((4, 2)));

    assert!(Font::from_grid(sheet, 2, 1, "abc").is_err());
    font.glyphs.insert('x', Glyph::new(Rect::new(2, 0, 2, 1), (0, 0), 1));
    assert_eq!(Typeface::new(&font).unwrap_err().to_string(), "a glyph's crop must be within the font's image");
}
