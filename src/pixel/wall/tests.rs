use fastrand::Rng;

use super::*;
use crate::pixel::testing::{assert_paints, on_every_back_end, pixels, test, texture};
use crate::pixel::{Baseline, Brightness};

fn lit(texel: u32, light: u32) -> u32 {
    let channel = |shift: u32| (((texel >> shift) & 255) * ((light >> shift) & 255) / 128).min(255) << shift;
    channel(0) | channel(8) | channel(16)
}

/// Draws a slice's texels whose alpha, with `alpha` added, is solid.
fn scalar(frame: &mut [u32], (x, width): (usize, usize), slice: &Slice<u32>, paints: Paints, alpha: u32) {
    let texture = paints.textures[slice.texture as usize].read().unwrap();
    let texels = texture.texels();
    for y in slice.top..slice.bottom {
        let row = (slice.row + (y - slice.top) * slice.step) >> ROW_BITS;
        let texel = texels.at((slice.column as usize).min(texels.width() - 1), (row as usize).min(texels.height() - 1));
        if let Some(pixel) = frame.get_mut(y as usize * width + x).filter(|_| is_solid(texel | alpha)) {
            *pixel = Tint::unpack(slice.tint, paints.fog).apply(lit(texel, slice.light)) | OPAQUE;
        }
    }
}

/// `most` slices for each column, some of them empty. They may run off the frame, and off their textures of `rows` rows.
fn slices(random: &mut Rng, (width, height): (usize, u32), rows: u32, most: u8) -> Vec<(usize, Slice<u32>)> {
    let is_lit = most != 2 && random.bool();
    let (fastest, margin) = (1 << random.u32(11..22), random.u32(1..=height));
    let (mut texture, mut tint, mut slices) = (0, 256, Vec::new());
    let mut light = Brightness::FULL.bits();
    for (layer, x) in (0..most).flat_map(|layer| (0..width).map(move |x| (layer, x))) {
        if random.u8(..6) == 0 {
            let light = Baseline::floats([1.0, 0.5, random.f64()][random.usize(..3)]);
            let haze = Baseline::floats(if random.bool() { 0.0 } else { random.f64() });
            tint = Tint::pack::<Baseline>(light, haze).to_array()[0];
        }
        if is_lit && random.u8(..3) == 0 {
            light = Brightness::from_bits(random.u32(..)).bits();
        }
        texture = if random.u8(..most * 2) == 0 { random.u32(..2) } else { texture };
        let (top, bottom, column) = (random.u32(..margin), height + 1 - random.u32(..margin), x as u32 / 3 % 6);
        let (row, step) = (random.u32(..rows << ROW_BITS), random.u32(..fastest));
        let bottom = if layer == 0 || random.bool() { bottom } else { random.u32(..=top) };
        slices.push((x, Slice { top, bottom, texture, column, row, step, tint, light }));
    }
    slices
}

/// Lists slices that run across the frame from left to right, once or several times.
fn list(walls: &mut Slices, listed: &[(usize, Slice<u32>)]) {
    walls.clear();
    for strip in listed.chunk_by(|_, (x, _)| x % STRIP != 0) {
        let first = walls.add_strip(strip[0].0).unwrap();
        for lane in 0..STRIP {
            let slice = strip.get(lane).map_or(Slice::default(), |(_, slice)| *slice);
            walls.set_four(first + lane, slice.map(|_, value| Baseline::splat(value)));
        }
    }
}

#[test]
fn columns_of_several_slices_agree_with_the_plain_loop() {
    let mut random = Rng::with_seed(3);
    on_every_back_end(|| {
        for case in 0..400 {
            let (width, height, rows) = (case % 50 + 1, random.u32(1..120), random.usize(1..70));
            let textures = [3, 5].map(|across| texture(across, &pixels(&mut random, across * rows)));
            let paints = Paints { textures: &textures, fog: Color::hex(random.u32(..)), bands: Bands(0) };
            let (mut walls, mut painter) = (Slices::new(12).unwrap(), WallPainter::new(height as usize).unwrap());
            // Each frame shows whether the one before left anything behind.
            for most in [3, 1, 2] {
                let listed = slices(&mut random, (width, height), rows as u32, most);
                list(&mut walls, &listed);
                assert_paints(
                    &mut random,
                    (width, height as usize),
                    |frame| listed.iter().for_each(|(x, slice)| scalar(frame, (*x, width), slice, paints, OPAQUE)),
                    |canvas| painter.draw(canvas, &walls, paints).unwrap(),
                );
            }
        }
    });
}

#[test]
fn a_pane_shows_only_its_solid_texels() {
    let mut random = Rng::with_seed(6);
    let textures = [3, 5].map(|across| texture(across, &pixels(&mut random, across * 9)));
    let (paints, listed) =
        (Paints { textures: &textures, fog: Color::BLACK, bands: Bands(0) }, slices(&mut random, (40, 30), 9, 2));
    assert_paints(
        &mut random,
        (40, 30),
        |frame| listed.iter().for_each(|(x, slice)| scalar(frame, (*x, 40), slice, paints, 0)),
        |canvas| {
            listed.iter().for_each(|(x, slice)| {
                let texture = textures[slice.texture as usize].read().unwrap();
                slice.draw_pane(canvas, *x, (texture.texels(), 0), &Shader::plain(slice.tint(paints.fog)));
            })
        },
    );
}

#[test]
fn the_tallest_and_the_slowest_slices_stay_on_the_frame() {
    let mut random = Rng::with_seed(8);
    let textures = [texture(1, &pixels(&mut random, 8192))];
    let (paints, mut painter) =
        (Paints { textures: &textures, fog: Color::BLACK, bands: Bands(0) }, WallPainter::new(8192).unwrap());
    for step in [0, 1, 31, 32, 33, 65_535, 65_536, 65_537] {
        for row in [0, 1, (1 << ROW_BITS) - 1, (1 << ROW_BITS) - 8191, 8000 << ROW_BITS] {
            let (slice, mut walls) = (
                Slice { bottom: 8192, row, step, tint: 256, light: Brightness::FULL.bits(), ..Slice::default() },
                Slices::new(1).unwrap(),
            );
            list(&mut walls, &[(0, slice)]);
            let draw = |canvas: &mut Canvas| painter.draw(canvas, &walls, paints).unwrap();
            assert_paints(&mut random, (1, 8192), |frame| scalar(frame, (0, 1), &slice, paints, OPAQUE), draw);
        }
    }
}

#[test]
fn a_full_list_takes_no_more_strips() {
    let mut walls = Slices::new(2).unwrap();
    assert_eq!([32, 0, 16].map(|left| walls.add_strip(left)), [Some(0), Some(STRIP), None]);
    assert_eq!(walls.lefts(), [32, 0]);
}
