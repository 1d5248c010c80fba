//! The bindings behind `retroraster/formats`.
