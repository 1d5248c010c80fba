//! Bytes to plain data and back.

#![forbid(unsafe_code)]
