//! Which events are heard. A host that has a speaker gives each its sound.

use enum_map::Enum;

use crate::sim::{Event, Find};

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Cue {
    /// The fan cuts the air.
    Swing,
    /// A shot is sent back.
    Turn,
    /// A shield or a ward stops a blow.
    Block,
    /// The hero's weapon fires.
    Fire,
    /// The hero dashes.
    Dash,
    /// The gale blows.
    Gale,
    /// An enemy fires or swings.
    Volley,
    /// A laser or lightning strikes.
    Beam,
    /// Something bursts or falls.
    Blast,
    /// An enemy is hurt.
    Hit,
    /// An enemy dies.
    Kill,
    /// The hero is hurt.
    Hurt,
    /// The hero dies.
    Death,
    /// Coins are picked up.
    Coin,
    /// An item is picked up, or the gale becomes ready.
    Prize,
    /// A room shuts, or a boss begins a phase.
    Gong,
    /// A ward breaks, a room opens or the goal is met.
    Fanfare,
    /// Something cannot be done, or the hero's arm tires.
    Refusal,
}

impl Cue {
    pub(super) fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Swung => Self::Swing,
            Event::Turned {
                sent_back: true, ..
            } => Self::Turn,
            Event::Blocked { .. } | Event::Warded { .. } => Self::Block,
            Event::Fired => Self::Fire,
            Event::Dashed => Self::Dash,
            Event::Gale => Self::Gale,
            Event::Volley { .. } | Event::Slash(_) => Self::Volley,
            Event::Beam { .. } | Event::Lightning { .. } => Self::Beam,
            Event::Blast { .. } | Event::Breached { .. } => Self::Blast,
            Event::Hit { .. } => Self::Hit,
            Event::Killed { .. } => Self::Kill,
            Event::Hurt { .. } => Self::Hurt,
            Event::Died => Self::Death,
            Event::Found {
                find: Find::Coins(_),
                ..
            } => Self::Coin,
            Event::Found { .. } | Event::GaleReady | Event::Revived => Self::Prize,
            Event::Sealed { .. } | Event::Phase { .. } => Self::Gong,
            Event::WardBroken { .. } | Event::Opened { .. } | Event::GoalMet => Self::Fanfare,
            Event::Refused(_) | Event::Tired => Self::Refusal,
            _ => return None,
        })
    }
}
