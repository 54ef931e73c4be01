//! What a square unit of the map can be, and its character in a drawn map.

use strum::{EnumIter, IntoEnumIterator};

/// One square unit of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Tile {
    /// Open ground.
    Ground,
    /// Ground with plants on it.
    Grass,
    /// Ground that is paved.
    Paving,
    /// Ground that carries the level's hazard.
    Hazard,
    /// Blocks bodies, but not shots.
    Water,
    /// Blocks everything.
    Wall,
    /// A wall that looks like a tree or a pillar.
    Tree,
    /// A wall that a swing of the fan brings down.
    Cracked,
    /// The wall that shuts a sealed room.
    Gate,
}

impl Tile {
    /// The tile that a character of a drawn map stands for.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            ' ' => Some(Self::Ground),
            _ => Self::iter().find(|tile| tile.symbol() == symbol),
        }
    }

    /// The tile's character in a drawn map. A gate is never drawn, and reads as a wall.
    pub fn symbol(self) -> char {
        match self {
            Self::Ground => '.',
            Self::Grass => ',',
            Self::Paving => '=',
            Self::Hazard => '^',
            Self::Water => '~',
            Self::Wall | Self::Gate => '#',
            Self::Tree => 'T',
            Self::Cracked => '%',
        }
    }

    /// Whether it stops shots, beams and swings as well as bodies.
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Tree | Self::Cracked | Self::Gate)
    }

    /// Whether a body can stand on it.
    pub fn is_ground(self) -> bool {
        !self.is_wall() && self != Self::Water
    }
}
