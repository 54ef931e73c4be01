//! Everything that a player, a bot or a replay can ask of the hero in one tick.
//!
//! A command is quantised when it is made, so live play uses exactly what a replay stores.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::geom::{bearing, heading};

/// One tick of input. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Command {
    /// Which way to walk, and how fast.
    pub walk: Walk,
    /// Where to swing and fire. With none, the hero picks a target.
    pub aim: Option<Aim>,
    /// The buttons that are down.
    pub buttons: Buttons,
    /// At most one deed that is not fighting.
    pub action: Option<Action>,
}

/// The buttons that are down in a tick. One tick is enough: the hero remembers a press for a
/// moment, and a button that stays down acts again as soon as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Buttons {
    /// Swing the fan.
    pub swing: bool,
    /// Fire the ranged weapon. A bow is drawn while this is down and loosed when it comes up.
    pub fire: bool,
    /// Dash.
    pub dash: bool,
    /// Call the gale.
    pub gale: bool,
}

/// A deed that is not fighting. The numbers are places in the [pack](super::Pack).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Take or buy what is on offer beside the hero.
    Use,
    /// Take up the next ranged weapon in the pack.
    Swap,
    /// Wear a piece, or take a worn charm off.
    Equip(u16),
    /// Set a gem in a free socket.
    Socket {
        /// The gem.
        gem: u16,
        /// The fan or weapon that receives it.
        host: u16,
    },
    /// Move every gem of a fan or weapon back to the pack.
    Unsocket(u16),
    /// Sell a piece.
    Sell(u16),
}

/// A direction and a share of full speed, in 127ths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walk(i8, i8);

impl Walk {
    /// Standing still.
    pub const STILL: Self = Self(0, 0);

    /// Quantises a vector. Anything longer than 1 is full speed, so diagonals are no faster.
    pub fn new(vector: Vec2) -> Self {
        // At full speed the longer axis is stretched to the limit, so rounding cannot slow it.
        let longest = vector.abs().max_element();
        let full_speed = vector.length_squared() > 0.999;
        let scaled = if full_speed { vector / longest } else { vector };
        let steps = (scaled * 127.0).round();
        Self(steps.x as i8, steps.y as i8)
    }

    /// The vector, of length 1 at most.
    pub fn vector(self) -> Vec2 {
        (Vec2::new(self.0.into(), self.1.into()) / 127.0).clamp_length_max(1.0)
    }
}

/// An angle in tenths of a degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim(u16);

impl Aim {
    /// Quantises an angle: 0 is right and 90 is down.
    pub fn degrees(degrees: f32) -> Self {
        Self(((degrees * 10.0).round() as i64).rem_euclid(3600) as u16)
    }

    /// The aim along a vector, unless that is zero.
    pub fn along(vector: Vec2) -> Option<Self> {
        (vector != Vec2::ZERO).then(|| Self::degrees(bearing(vector)))
    }

    /// The unit vector.
    pub fn direction(self) -> Vec2 {
        heading(f32::from(self.0) / 10.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_direction_walks_at_full_speed() {
        for degrees in 0..360 {
            let length = Walk::new(heading(degrees as f32)).vector().length();
            assert!((length - 1.0).abs() < 1e-5, "{degrees}: {length}");
        }
    }

    #[test]
    fn a_short_vector_walks_slowly() {
        let vector = Walk::new(Vec2::new(0.0, -0.5)).vector();
        assert!(vector.abs_diff_eq(Vec2::new(0.0, -0.5), 0.005));
    }

    #[test]
    fn an_aim_wraps_round_the_circle() {
        assert_eq!(Aim::degrees(-90.0), Aim::degrees(630.0));
        assert_eq!(Aim::degrees(-90.0).direction(), Vec2::NEG_Y);
    }
}
