//! Everything that a key can be bound to.

use enum_map::Enum;
use glam::IVec2;
use strum::{Display, EnumIter, EnumString, VariantNames};

/// What a key does in play. Its name in the config file and on signs is in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Enum, EnumIter, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Control {
    /// Walk up.
    Up,
    /// Walk left.
    Left,
    /// Walk down.
    Down,
    /// Walk right.
    Right,
    /// Walk up and left.
    UpLeft,
    /// Walk up and right.
    UpRight,
    /// Walk down and left.
    DownLeft,
    /// Walk down and right.
    DownRight,
    /// Stop walking. With Stillness, let time pass.
    Stop,
    /// Swing the fan.
    Swing,
    /// Fire the ranged weapon.
    Fire,
    /// Dash.
    Dash,
    /// Call the gale.
    Gale,
    /// Take, buy or open what is near.
    Use,
    /// Take up the next ranged weapon.
    Swap,
    /// Open the pack.
    Pack,
    /// Open the map.
    Map,
    /// Pause.
    Pause,
    /// Show the help.
    Help,
    /// Show frames a second, bytes a second and lag.
    Figures,
}

impl Control {
    /// The way that this walks, if it does.
    pub fn direction(self) -> Option<IVec2> {
        let (x, y) = match self {
            Self::Up => (0, -1),
            Self::Left => (-1, 0),
            Self::Down => (0, 1),
            Self::Right => (1, 0),
            Self::UpLeft => (-1, -1),
            Self::UpRight => (1, -1),
            Self::DownLeft => (-1, 1),
            Self::DownRight => (1, 1),
            _ => return None,
        };
        Some(IVec2::new(x, y))
    }

    /// What it does, in a few words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Up => "Walk up",
            Self::Left => "Walk left",
            Self::Down => "Walk down",
            Self::Right => "Walk right",
            Self::UpLeft => "Walk up-left",
            Self::UpRight => "Walk up-right",
            Self::DownLeft => "Walk down-left",
            Self::DownRight => "Walk down-right",
            Self::Stop => "Stop",
            Self::Swing => "Swing the fan",
            Self::Fire => "Fire",
            Self::Dash => "Dash",
            Self::Gale => "Call the gale",
            Self::Use => "Use, take, buy",
            Self::Swap => "Next weapon",
            Self::Pack => "Pack",
            Self::Map => "Map",
            Self::Pause => "Pause",
            Self::Help => "Help",
            Self::Figures => "Frame rate, lag",
        }
    }
}
