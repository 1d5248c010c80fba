//! The bindings behind `retroraster`.
