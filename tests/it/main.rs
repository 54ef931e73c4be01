//! Every test that drives the library or the binary from outside, linked as one program.

mod arcade;
mod bots;
mod command_line;
mod config;
mod controls;
#[cfg(unix)]
mod doctor;
mod layers;
mod levels;
mod mountain;
#[cfg(unix)]
#[expect(dead_code, reason = "not every part is used yet")]
mod pty;
mod roster;
mod rules;
mod typist;
mod wire;
