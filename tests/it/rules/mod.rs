//! The rules of play. Every expected value is worked out from the rule, never read off the code.

mod attacks;
mod bosses;
mod determinism;
mod fan;
mod floors;
mod hero;
mod items;
mod movement;
mod pack;
mod reach;
mod shots;
mod spawns;
mod stage;
mod zones;
