//! Custom properties.

use super::{Budget, Properties, Property};
use crate::formats::error::Result;
use crate::formats::tree::{FIELDS, Node, Value, too_complex};

pub fn read(owner: &Node, budget: &mut Budget) -> Result<Properties> {
    let mut properties = Vec::new();
    add(&mut properties, owner, budget)?;
    Ok(properties)
}

/// Adds a node's properties, which replace any of the same names.
pub fn add(properties: &mut Properties, owner: &Node, budget: &mut Budget) -> Result<()> {
    // Before Tiled 1.2, JSON had them as a plain object.
    if let Some(plain) = owner.node("properties") {
        properties.extend(members(plain, budget)?);
    }
    for property in owner.children("properties") {
        let name = budget.text(property.text("name").unwrap_or_default())?;
        let value = match (property.text("type"), property.get("value")) {
            (Some("int" | "float" | "object"), _) => Property::Number(property.number("value")?.unwrap_or(0.0)),
            (Some("bool"), _) => Property::Bool(property.flag("value")?.unwrap_or(false)),
            (Some("class"), None | Some(Value::Text(_))) => Property::Class(read(property, budget)?),
            (Some("list"), _) => continue,
            (_, Some(value)) => plain(value, budget)?.unwrap_or(Property::Text(String::new())),
            (_, None) => Property::Text(String::new()),
        };
        // Looking for the name is work too, so it is paid for.
        budget.keep(size_of::<Property>() + properties.len())?;
        match properties.iter().position(|(other, _)| *other == name) {
            Some(index) => properties[index].1 = value,
            None if properties.len() >= FIELDS => return Err(too_complex()),
            None => properties.push((name, value)),
        }
    }
    Ok(())
}

fn members(class: &Node, budget: &mut Budget) -> Result<Properties> {
    let mut properties = Vec::new();
    for field in &class.fields {
        let name = budget.text(&field.key)?;
        properties.extend(plain(&field.value, budget)?.map(|value| (name, value)));
    }
    Ok(properties)
}

fn plain(value: &Value, budget: &mut Budget) -> Result<Option<Property>> {
    Ok(match value {
        Value::Bool(flag) => Some(Property::Bool(*flag)),
        Value::Number(number) => Some(Property::Number(*number)),
        Value::Text(text) => Some(Property::Text(budget.text(text)?)),
        Value::Node(class) => Some(Property::Class(members(class, budget)?)),
        Value::Null | Value::Integers(_) | Value::List(_) => None,
    })
}
