//! Which palette entries are free, and how to free more.

use super::shade::{Shade, least, mix, shade_of, squared_distance};
use crate::data::limits::PALETTE_COLORS;
use crate::data::{Color, CycleRange, Entries, HourPalette, IndexedBitmap, Result, memory, require};

/// Entries that are taken as one colour.
pub struct Group {
    /// The one with the most pixels comes first.
    pub entries: Vec<usize>,
    pub pixels: f32,
    /// Their mean in each palette that is compared.
    pub shades: Vec<Shade>,
}

impl Group {
    /// How much squared error it adds to join two groups. Clear pixels join no others while there is a choice.
    fn cost(&self, other: &Self) -> f32 {
        let gaps = self.shades.iter().zip(&other.shades).map(|(&one, &other)| squared_distance(one, other));
        let penalty = if (self.shades[0][3] == 0.0) == (other.shades[0][3] == 0.0) { 1.0 } else { 1e12 };
        gaps.fold(0.0, f32::max) * self.pixels * other.pixels / (self.pixels + other.pixels) * penalty
    }
}

/// Joins the closest of the entries that have pixels, until at most `most` groups are left.
pub fn group(palettes: &[&[Color]], pixels: &[u32; PALETTE_COLORS], most: usize) -> Vec<Group> {
    let alone = |entry: usize| Group {
        entries: vec![entry],
        pixels: pixels[entry] as f32,
        shades: palettes.iter().map(|palette| shade_of(palette[entry])).collect(),
    };
    let mut groups: Vec<_> = (0..PALETTE_COLORS).filter(|&entry| pixels[entry] > 0).map(alone).collect();
    // For each group, what it costs to join each one before it.
    let costs_of = |groups: &[Group], at: usize| groups[..at].iter().map(|other| groups[at].cost(other)).collect();
    let mut costs: Vec<Vec<f32>> = (0..groups.len()).map(|at| costs_of(&groups, at)).collect();
    while groups.len() > most {
        let pairs = (0..groups.len()).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
        let Some((later, earlier)) = least(pairs, |(later, earlier)| costs[later][earlier]) else { break };
        let [joining, mut joined] = [later, earlier].map(|at| groups.remove(at));
        for at in [later, earlier] {
            costs.remove(at);
            costs[at..].iter_mut().for_each(|row| _ = row.remove(at));
        }
        joined.pixels += joining.pixels;
        for (shade, other) in joined.shades.iter_mut().zip(joining.shades) {
            *shade = mix(*shade, other, joining.pixels / joined.pixels);
        }
        let has_more = pixels[joining.entries[0]] > pixels[joined.entries[0]];
        let at = if has_more { 0 } else { joined.entries.len() };
        joined.entries.splice(at..at, joining.entries);
        groups.push(joined);
        costs.push(costs_of(&groups, groups.len() - 1));
    }
    groups
}

pub fn count_pixels(indices: impl Iterator<Item = u8>) -> [u32; PALETTE_COLORS] {
    let mut pixels = [0; PALETTE_COLORS];
    indices.for_each(|index| pixels[usize::from(index)] += 1);
    pixels
}

fn cycled(picture: &IndexedBitmap) -> [bool; PALETTE_COLORS] {
    count_pixels(picture.ranges().iter().flat_map(|range| range.entries.iter())).map(|ranges| ranges > 0)
}

/// The entries that no pixel and no range has, in the order that flows take them: those past the palette's end first.
pub fn free_entries(picture: &IndexedBitmap) -> Vec<u8> {
    let (pixels, cycled) = (count_pixels(picture.indices().iter().copied()), cycled(picture));
    let all = (picture.palette().len()..PALETTE_COLORS).chain(0..picture.palette().len());
    all.filter(|&entry| pixels[entry] == 0 && !cycled[entry]).map(|entry| entry as u8).collect()
}

/// The picture with its closest colours merged until `free` entries are free, all at the palette's end.
///
/// Entries that cycle are never merged, and colours count as close only if they are so at every hour.
pub fn merge_colors(picture: &IndexedBitmap, free: usize) -> Result<IndexedBitmap> {
    let cycled = cycled(picture);
    let mut pixels = count_pixels(picture.indices().iter().copied());
    (0..PALETTE_COLORS).filter(|&entry| cycled[entry]).for_each(|entry| pixels[entry] = 0);
    let room = cycled.iter().filter(|&&cycles| !cycles).count().checked_sub(free);
    let fits = room.is_some_and(|room| room > 0 || pixels == [0; PALETTE_COLORS]);
    require(fits, &("free", "small enough to leave the entries that cycle, and one more"))?;

    let palettes: Vec<_> =
        std::iter::once(picture.palette()).chain(picture.hours().iter().map(|key| &key.palette[..])).collect();
    let groups = group(&palettes, &pixels, room.unwrap_or(0));
    let stays = |&entry: &usize| cycled[entry] || groups.iter().any(|group| group.entries[0] == entry);
    let kept: Vec<_> = (0..PALETTE_COLORS).filter(stays).collect();
    let mut moved = [0; PALETTE_COLORS];
    kept.iter().zip(0..=255).for_each(|(&entry, to)| moved[entry] = to);
    for Group { entries, .. } in &groups {
        entries.iter().for_each(|&entry| moved[entry] = moved[entries[0]]);
    }

    let to = |entry: u8| moved[usize::from(entry)];
    let shortened = |palette: &[Color]| kept.iter().map(|&entry| palette[entry]).collect::<Vec<_>>();
    let ranges = picture.ranges().iter().map(|range| {
        let entries = match &range.entries {
            Entries::Span { low, high } => Entries::Span { low: to(*low), high: to(*high) },
            Entries::List(list) => Entries::List(list.iter().copied().map(to).collect()),
        };
        CycleRange { entries, ..*range }
    });
    let indices = memory::collect(picture.indices().iter().copied().map(to))?;
    let mut merged =
        IndexedBitmap::new(picture.width(), picture.height(), indices, shortened(picture.palette()), ranges.collect())?;
    merged
        .set_hours(picture.hours().iter().map(|key| HourPalette::new(key.hour, shortened(&key.palette))).collect())?;
    Ok(merged)
}
