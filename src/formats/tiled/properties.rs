//! Custom properties.

use std::collections::HashMap;

use super::budget::Budget;
use super::{TiledProperties, TiledProperty};
use crate::formats::error::Result;
use crate::formats::tree::{FIELDS, Node, Value, too_complex};

pub fn read(owner: &Node, budget: &mut Budget) -> Result<TiledProperties> {
    let mut properties = Vec::new();
    add(&mut properties, owner, budget)?;
    Ok(properties)
}

/// Adds a node's properties, which replace any of the same names.
pub fn add(properties: &mut TiledProperties, owner: &Node, budget: &mut Budget) -> Result<()> {
    // Before Tiled 1.2, JSON had them as a plain object.
    let mut added = owner.node("properties").map_or(Ok(Vec::new()), |plain| members(plain, budget))?;
    for property in owner.children("properties") {
        let name = budget.text(property.text("name").unwrap_or_default())?;
        let value = match (property.text("type"), property.get("value")) {
            (Some("int" | "float" | "object"), _) => TiledProperty::Number(property.number("value")?.unwrap_or(0.0)),
            (Some("bool"), _) => TiledProperty::Bool(property.flag("value")?.unwrap_or(false)),
            (Some("class"), None | Some(Value::Text(_))) => TiledProperty::Class(read(property, budget)?),
            (Some("list"), _) => continue,
            (_, Some(value)) => plain(value, budget)?.unwrap_or(TiledProperty::Text(String::new())),
            (_, None) => TiledProperty::Text(String::new()),
        };
        budget.keep_values::<TiledProperty>(1)?;
        added.push((name, value));
    }
    if added.is_empty() {
        return Ok(());
    }
    let mut places = HashMap::new();
    for (name, value) in std::mem::take(properties).into_iter().chain(added) {
        let place = *places.entry(name.clone()).or_insert(properties.len());
        match properties.get_mut(place) {
            Some(earlier) => earlier.1 = value,
            None if place == FIELDS => return Err(too_complex()),
            None => properties.push((name, value)),
        }
    }
    Ok(())
}

pub fn members(class: &Node, budget: &mut Budget) -> Result<TiledProperties> {
    let mut properties = Vec::new();
    for field in &class.fields {
        let name = budget.text(&field.key)?;
        budget.keep_values::<TiledProperty>(1)?;
        properties.extend(plain(&field.value, budget)?.map(|value| (name, value)));
    }
    Ok(properties)
}

fn plain(value: &Value, budget: &mut Budget) -> Result<Option<TiledProperty>> {
    Ok(match value {
        Value::Bool(flag) => Some(TiledProperty::Bool(*flag)),
        Value::Number(number) => Some(TiledProperty::Number(*number)),
        Value::Text(text) => Some(TiledProperty::Text(budget.text(text)?)),
        Value::Node(class) => Some(TiledProperty::Class(members(class, budget)?)),
        Value::Null | Value::Integers(_) | Value::List(_) => None,
    })
}
