//! Custom properties.

use super::{Budget, TiledProperties, TiledProperty};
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
    if let Some(plain) = owner.node("properties") {
        properties.extend(members(plain, budget)?);
    }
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
        // Looking for the name is work too, so it is paid for.
        budget.keep(size_of::<TiledProperty>() + properties.len())?;
        match properties.iter().position(|(other, _)| *other == name) {
            Some(index) => properties[index].1 = value,
            None if properties.len() >= FIELDS => return Err(too_complex()),
            None => properties.push((name, value)),
        }
    }
    Ok(())
}

fn members(class: &Node, budget: &mut Budget) -> Result<TiledProperties> {
    let mut properties = Vec::new();
    for field in &class.fields {
        let name = budget.text(&field.key)?;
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
