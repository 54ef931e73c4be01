//! The things that can linger on the screen after an event.

use std::f32::consts::PI;

use glam::Vec2;

use super::role::Role;
use crate::geom::Sector;

/// One thing that lingers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effect {
    pub form: Form,
    pub age: u32,
    pub life: u32,
    /// Whether it is drawn dark, because it is large and comes too soon after another that was.
    pub muted: bool,
}

impl Effect {
    /// How much of its life has passed, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.age as f32 / self.life as f32
    }
}

/// What an effect looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// A mote that flies `travel` from where it began.
    Spark {
        at: Vec2,
        travel: Vec2,
        role: Role,
    },
    /// A ring that widens to a radius.
    Ripple {
        at: Vec2,
        radius: f32,
        role: Role,
    },
    /// What a dash leaves behind.
    Afterimage {
        at: Vec2,
    },
    /// The rim of the hero's swing, fading.
    Wake(Sector),
    /// Points or coins that rise from where they were won.
    Gain {
        at: Vec2,
        amount: u64,
        coins: bool,
    },
    /// The star where a shot was sent back.
    Parry {
        at: Vec2,
    },
    Burst {
        at: Vec2,
        radius: f32,
        hostile: bool,
    },
    Beam {
        ends: [Vec2; 2],
        width: f32,
    },
    Lightning {
        ends: [Vec2; 2],
    },
    Slash(Sector),
    /// The bar under the hero, lit because their fan is no longer down.
    FanBack,
    /// The edge of the screen, lit by a hit.
    Wound,
    /// It is lit for the first ticks of its life, and cannot be lit again until that is over.
    Flash(Flashing),
}

impl Form {
    /// The square units that it fills with a bright colour.
    pub fn glare(&self) -> f32 {
        match *self {
            Self::Burst { radius, .. } => PI * radius * radius,
            Self::Beam {
                ends: [from, to],
                width,
            } => (from.distance(to) + width) * (width + 1.0),
            Self::Slash(sector) => {
                (sector.to - sector.from).abs().to_radians() * sector.reach * sector.reach / 2.0
            }
            Self::Wound => f32::INFINITY,
            _ => 0.0,
        }
    }

    /// Whether a player who did not see it would have missed nothing.
    pub fn is_ornament(&self) -> bool {
        use Form::*;
        matches!(
            self,
            Spark { .. } | Ripple { .. } | Afterimage { .. } | Wake(_) | Gain { .. } | Wound
        )
    }
}

/// What can flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flashing {
    Enemy(u32),
    Zone(usize),
    Hero,
    /// Anything large. All such things share one gap.
    Strike,
}
