//! Every test that drives the library or the binary from outside, linked as one program.

#[cfg(unix)]
mod any_screen;
mod arcade;
mod bestiary;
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
mod flow;
#[cfg(unix)]
mod keys;
mod layers;
mod levels;
mod lobby;
mod menus;
mod mountain;
#[cfg(unix)]
mod pty;
mod replay;
mod roster;
mod rules;
mod screens;
mod seat;
#[cfg(all(unix, feature = "serve"))]
mod serve;
mod store;
mod tutorial;
mod typist;
mod view;
mod wire;
