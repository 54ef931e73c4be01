//! Every test that drives the library or the binary from outside, linked as one program.

#[cfg(unix)]
mod any_screen;
mod arcade;
mod bots;
mod command_line;
mod config;
mod controls;
#[cfg(unix)]
mod doctor;
#[cfg(unix)]
mod exit;
#[cfg(unix)]
mod first_fight;
mod layers;
mod levels;
mod mountain;
#[cfg(unix)]
mod pty;
mod roster;
mod rules;
mod flow;
#[cfg(unix)]
mod keys;
mod levels;
mod menus;
#[cfg(unix)]
#[expect(dead_code, reason = "not every part is used yet")]
mod pty;
mod seat;
mod typist;
mod wire;
