//! Redrawing only what changed gives the frame that the formulas give from scratch.

use std::f64::consts::TAU;

use retroraster::{Color, CycleMode, CycleRange, Entries, IndexedBitmap, PaletteCycle};

use crate::random::{Random, for_seeds};

const MODES: [CycleMode; 5] =
    [CycleMode::Forward, CycleMode::Reverse, CycleMode::PingPong, CycleMode::Sine, CycleMode::HalfSine];

fn random_palette(random: &mut Random, length: u32) -> Vec<Color> {
    let is_opaque = random.chance(0.5);
    (0..length).map(|_| random.color(is_opaque)).collect()
}

fn random_ranges(random: &mut Random, colors: u32) -> Vec<CycleRange> {
    let range = |random: &mut Random| {
        let low = random.whole(0..colors);
        let longest = random.pick(&[4, 16, 17, 256]);
        let high = random.whole(low..colors.min(low + longest));
        let mut list: Vec<_> = (0..colors).map(|entry| entry as u8).filter(|_| random.chance(0.05)).collect();
        list.sort_by_key(|entry| entry.wrapping_mul(77));
        let span = Entries::Span { low: low as u8, high: high as u8 };
        let entries = if list.is_empty() || random.chance(0.7) { span } else { Entries::List(list) };
        let rate = if random.chance(0.2) { 0.0 } else { random.between(-20.0..20.0) };
        CycleRange { entries, rate, mode: random.pick(&MODES) }
    };
    (0..random.pick(&[0, 1, 3, 6, 40, 70])).map(|_| range(random)).collect()
}

/// Stretches of near indices, as art has, between stretches of any.
pub fn random_picture(random: &mut Random) -> IndexedBitmap {
    let (width, height, colors) = (random.whole(1..90), random.whole(1..30), random.pick(&[1, 5, 40, 250, 256, 256]));
    let mut indices = Vec::new();
    while indices.len() < (width * height) as usize {
        let (low, spread) = (random.whole(0..colors), random.pick(&[1, 8, 16, 17, 32, 256]));
        indices.extend((0..random.whole(1..120)).map(|_| random.whole(low..colors.min(low + spread)) as u8));
    }
    indices.truncate((width * height) as usize);
    let (palette, ranges) = (random_palette(random, colors), random_ranges(random, colors));
    IndexedBitmap::new(width, height, indices, palette, ranges).unwrap()
}

fn cycled(mut palette: Vec<Color>, ranges: &[CycleRange], time: f64, blend: bool) -> Vec<u32> {
    for range in ranges {
        let entries: Vec<_> = range.entries.iter().map(usize::from).collect();
        let (before, n, p) = (palette.clone(), entries.len() as f64, time * range.rate);
        let position = match range.mode {
            CycleMode::PingPong => n - (p.rem_euclid(2.0 * n) - n).abs(),
            CycleMode::Sine => ((TAU * p / n).sin() + 1.0) * n / 2.0,
            CycleMode::HalfSine => ((TAU * p / n).sin() + 1.0) * n / 4.0,
            _ => p,
        };
        let sign = if range.mode == CycleMode::Reverse { -1.0 } else { 1.0 };
        let (shift, fraction) = (position.floor(), if blend { position - position.floor() } else { 0.0 });
        for (i, &entry) in entries.iter().enumerate() {
            let shifted = |shift: f64| before[entries[(i as f64 - sign * shift).rem_euclid(n) as usize]];
            palette[entry] = shifted(shift).mix(shifted(shift + 1.0), fraction);
        }
    }
    palette.into_iter().map(Color::pixel).collect()
}

#[test]
fn every_frame_of_a_random_history_is_what_the_formulas_give() {
    let mut still_frames = 0;
    for_seeds(200, |random| {
        let picture = random_picture(random);
        let (mut palette, mut ranges, mut fade) = (picture.palette().to_vec(), picture.ranges().to_vec(), None);
        let (colors, mut last) = (palette.len() as u32, Vec::new());
        let mut cycle = PaletteCycle::new(picture.clone()).unwrap();
        for _ in 0..40 {
            match random.whole(0..12) {
                0 => palette = random_palette(random, colors),
                1 => palette[random.whole(0..colors) as usize] = random.color(false),
                2 => fade = random.chance(0.6).then(|| (random_palette(random, colors), random.between(0.0..1.0))),
                3 => cycle.blend = random.chance(0.3),
                4 => cycle.time = random.between(-1e4..1e4),
                5 => {
                    ranges = random_ranges(random, colors);
                    cycle.set_ranges(ranges.clone()).unwrap();
                }
                _ => cycle.advance(random.pick(&[0.0, 0.003, 0.017, -0.1])),
            }
            if cycle.picture().palette() != palette {
                cycle.set_palette(&palette).unwrap();
            }
            cycle.set_fade(fade.clone()).unwrap();
            let changed = cycle.render().unwrap();

            let faded =
                |(i, color): (usize, &Color)| fade.as_ref().map_or(*color, |(to, amount)| color.mix(to[i], *amount));
            let shown = cycled(palette.iter().enumerate().map(faded).collect(), &ranges, cycle.time, cycle.blend);
            let frame: Vec<_> = picture.indices().iter().map(|&index| shown[usize::from(index)]).collect();
            assert_eq!(cycle.shown_palette(), shown);
            assert!(*cycle.frame().pixels() == frame, "the frame differs at time {}", cycle.time);
            assert_eq!(changed, frame != last);
            still_frames += usize::from(!changed);
            last = frame;
        }
        assert_eq!(cycle.picture().indices(), picture.indices());
    });
    assert!(still_frames > 500, "only {still_frames} frames stood still");
}
