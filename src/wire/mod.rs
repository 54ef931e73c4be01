//! What goes over the line to a terminal: pictures out as bytes, bytes in as events, and when.
//!
//! Nothing here does I/O. A host moves the bytes and tells the time, and [`Connection`] does the rest,
//! the same for the local terminal and for a player over SSH.

mod connection;
mod decoder;
mod encoder;
mod gauge;
mod meter;
pub mod modes;
mod pacer;
mod route;

pub use connection::Connection;
pub use decoder::{Decoder, Input, Reply};
pub use encoder::{Encoder, still};
pub use route::Route;
