//! The frames that an atlas's JSON lists.

use crate::formats::atlas::{USUAL_SECONDS, Untrimmed};
use crate::formats::error::Result;
use crate::formats::tree::{Node, Value};

/// How far a place may lie from a corner, or a frame last, so that sums of them stay finite and exact.
const FARTHEST: f64 = 1e9;

pub struct Listed<'a> {
    pub name: String,
    pub node: &'a Node<'a>,
    /// The x, y, width and height of its texels as they lie in the picture.
    pub stored: [u32; 4],
    pub is_rotated: bool,
    pub whole: Untrimmed,
    pub seconds: f64,
}

/// `earlier` frames come before these in the atlas.
pub fn read<'a>(holder: &'a Node<'a>, earlier: usize, is_aseprite: bool) -> Result<Vec<Listed<'a>>> {
    let wrong = || holder.must_be("frames", "a hash or an array of objects");
    let frame = |(index, (key, value)): (usize, (Option<&str>, &'a Value))| {
        let Value::Node(node) = value else { return Err(wrong()) };
        if node.fields.is_empty() {
            return Err(holder.must_be("frames", "objects that each have a \"frame\""));
        }
        let name = key.or(node.text("filename")).map_or_else(|| (earlier + index).to_string(), String::from);
        read_frame(name, node, is_aseprite)
    };
    match holder.get("frames") {
        Some(Value::Node(hash)) => {
            hash.fields.iter().map(|field| (Some(&*field.key), &field.value)).enumerate().map(frame).collect()
        }
        Some(Value::List(array)) => array.iter().map(|value| (None, value)).enumerate().map(frame).collect(),
        Some(Value::Integers(array)) if array.is_empty() => Ok(Vec::new()),
        _ => Err(wrong()),
    }
}

fn read_frame<'a>(name: String, node: &'a Node<'a>, is_aseprite: bool) -> Result<Listed<'a>> {
    let frame = node.node("frame").filter(|frame| !frame.fields.is_empty());
    let frame = frame.ok_or_else(|| node.must_be("frame", "an object with x, y, w and h"))?;
    let [x, y, width, height] = ["x", "y", "w", "h"].map(|key| frame.required_integer(key));
    let (x, y, width, height) = (x?, y?, width?, height?);
    let is_rotated = node.flag("rotated")?.unwrap_or(false);

    let size = (f64::from(width), f64::from(height));
    let mut whole = Untrimmed { corner: (0.0, 0.0), size, pivot: None, is_trimmed: false };
    // Other programs leave anything in these two when they have not trimmed.
    if is_aseprite || node.flag("trimmed")? != Some(false) {
        whole.corner = pair(node, "spriteSourceSize", ["x", "y"])?.unwrap_or(whole.corner);
        whole.size = pair(node, "sourceSize", ["w", "h"])?.unwrap_or(size);
        if is_aseprite && let Some(inner) = pair(node, "spriteSourceSize", ["w", "h"])? {
            // Its "inner padding" is a margin inside the frame, which nothing else tells of.
            whole.corner = (whole.corner.0 - (size.0 - inner.0) / 2.0, whole.corner.1 - (size.1 - inner.1) / 2.0);
        }
        whole.is_trimmed = (whole.corner, whole.size) != ((0.0, 0.0), size);
    }
    let fractions = pair(node, "pivot", ["x", "y"])?.or(pair(node, "anchor", ["x", "y"])?);
    whole.pivot = fractions.map(|(across, down)| (across * whole.size.0, down * whole.size.1));

    let seconds = match node.number("duration")? {
        None => USUAL_SECONDS,
        Some(milliseconds @ 0.0..=FARTHEST) => milliseconds / 1000.0,
        Some(_) => return Err(node.must_be("duration", "from 0 to 1000000000 milliseconds")),
    };
    let stored = if is_rotated { [x, y, height, width] } else { [x, y, width, height] };
    Ok(Listed { name, node, stored, is_rotated, whole, seconds })
}

/// Two numbers of the object at `key`, if there is one.
pub fn pair(node: &Node, key: &str, parts: [&str; 2]) -> Result<Option<(f64, f64)>> {
    if node.get(key).is_none() {
        return Ok(None);
    }
    let holder = node.node(key).filter(|holder| !holder.fields.is_empty());
    let holder = holder.ok_or_else(|| node.must_be(key, &format!("an object with {} and {}", parts[0], parts[1])))?;
    let number = |part| {
        let number = Some(holder.required_number(part)?).filter(|number| number.abs() <= FARTHEST);
        number.ok_or_else(|| holder.must_be(part, "within ±1000000000"))
    };
    Ok(Some((number(parts[0])?, number(parts[1])?)))
}
