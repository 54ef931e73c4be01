//! A world as a picture: camera, raster, effects and HUD, drawn into a ratatui `Buffer`.
#![allow(dead_code, unused_variables)]

mod colour;
mod look;

use enum_map::{Enum, EnumMap};
use glam::Vec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

pub use look::{Depth, Ink, Look, Theme};

use crate::content::Sprite;
use crate::sim::World;

/// The smallest screen that shows all that can hurt the hero.
pub const MIN_SIZE: Size = Size::new(80, 22);

/// Something that the level lab can draw over the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Overlay {
    /// The circles of bodies and shots.
    Hitboxes,
    /// The ground that each swing would cover.
    Sectors,
    /// Paths, and the point that each enemy is walking to.
    Waypoints,
    /// The spawn, roam and leash circles.
    Zones,
    /// Each enemy's state and health.
    States,
    /// How much of each pool of shots is in use.
    Pools,
}

/// One player's picture of a game.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// How it is drawn.
    pub look: Look,
    /// Whether the link is too slow for particles and shake.
    pub strained: bool,
    /// Which of the lab's overlays are on.
    pub overlays: EnumMap<Overlay, bool>,
}

impl View {
    /// A view that has seen nothing yet.
    pub fn new(look: Look) -> Self {
        Self {
            look,
            ..Self::default()
        }
    }

    /// Sets what puts the player's keys in place of `{swing}` and the like.
    pub fn name_keys(&mut self, fill_in: impl Fn(&str) -> String + Send + Sync + 'static) {}

    /// Lets a sixtieth of a second pass, and takes in the world's last tick if that is new.
    pub fn observe(&mut self, world: &World) {}

    /// Draws the world with its HUD.
    pub fn draw(&mut self, world: &World, area: Rect, buffer: &mut Buffer) {}

    /// Draws the world alone.
    pub fn draw_scene(&mut self, world: &World, area: Rect, buffer: &mut Buffer) {}

    /// Draws a map of what the hero has seen.
    pub fn draw_map(&mut self, world: &World, area: Rect, buffer: &mut Buffer) {}

    /// The point of the world that a cell showed in the last picture.
    pub fn world_at(&self, cell: Position) -> Vec2 {
        Vec2::ZERO
    }
}

/// The cells that a sprite's portrait would like.
pub fn sprite_size(sprite: &Sprite, look: &Look) -> Size {
    Size::ZERO
}

/// Draws a sprite's portrait in the middle of an area.
pub fn draw_sprite(sprite: &Sprite, look: &Look, area: Rect, buffer: &mut Buffer) {}
