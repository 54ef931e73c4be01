//! What a tick reports. Effects, sound, bots and tests all read the same events.

use glam::Vec2;

use super::{Cause, Find, Source};
use crate::geom::Sector;

/// Something that happened in a tick. A `kind` indexes the level's `enemies`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields mean the same in every variant")]
pub enum Event {
    /// The hero began a swing.
    Swung,
    /// A swing ended without meeting anything.
    Missed,
    /// Misses in a row have tired the hero's arm.
    Tired,
    /// The fan turned a shot: back at its owner if `sent_back`, and otherwise only aside.
    Turned { at: Vec2, sent_back: bool },
    /// A hostile shot was broken.
    Broke { at: Vec2 },
    /// The hero's weapon fired.
    Fired,
    /// The hero began a dash.
    Dashed,
    /// The hero called the gale.
    Gale,
    /// The gale has just become ready.
    GaleReady,
    /// The hero was hit, and lost `hearts`: none if a barrier took it or they cannot be hurt.
    Hurt { cause: Cause, hearts: u32 },
    /// The hero spent a life to get up again.
    Revived,
    /// The hero died.
    Died,
    /// An enemy appeared during play.
    Appeared { enemy: u32, at: Vec2 },
    /// An enemy fired a volley.
    Volley { enemy: u32 },
    /// An enemy swung.
    Slash(Sector),
    /// A laser struck.
    Beam { from: Vec2, to: Vec2, width: f32 },
    /// Something burst: an enemy's shell or suicide if `hostile`, and otherwise the hero's.
    Blast {
        at: Vec2,
        radius: f32,
        hostile: bool,
    },
    /// The hero's lightning leapt.
    Lightning { from: Vec2, to: Vec2 },
    /// An enemy healed those round it.
    Mended { at: Vec2, radius: f32 },
    /// An enemy was hurt.
    Hit {
        enemy: u32,
        at: Vec2,
        damage: f32,
        source: Source,
    },
    /// An enemy's guard stopped a blow.
    Blocked { enemy: u32, at: Vec2 },
    /// The hero killed an enemy.
    Killed {
        enemy: u32,
        kind: usize,
        at: Vec2,
        score: u64,
    },
    /// A boss began a phase after its first.
    Phase { enemy: u32, phase: usize },
    /// A zone stopped a blow from outside it.
    Warded { zone: usize },
    /// A zone broke for good.
    WardBroken { zone: usize },
    /// A room shut.
    Sealed { room: usize },
    /// A wave of the sealed room began.
    Wave { room: usize, wave: usize },
    /// A room opened.
    Opened { room: usize },
    /// A cracked wall came down.
    Breached { at: Vec2 },
    /// The hero picked something up, or bought it.
    Found { find: Find, at: Vec2 },
    /// The goal was met.
    GoalMet,
    /// The hero asked for something that cannot be done.
    Refused(Refusal),
}

/// Why something that the hero asked for cannot be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The weapon needs more ammunition.
    #[error("Out of ammunition: the fan wins it back")]
    NoAmmo,
    /// The gale is not charged.
    #[error("Turn more shots to charge the gale")]
    NoCharge,
    /// The price is too high.
    #[error("Not enough coins")]
    NoCoins,
    /// The bargain would take the last heart.
    #[error("Not enough hearts")]
    NoBlood,
    /// There is nothing to heal.
    #[error("Already at full health")]
    Unhurt,
    /// No more charms can be worn.
    #[error("Take a charm off first")]
    NoRoomForCharm,
    /// The fan or weapon has no free socket.
    #[error("No free socket")]
    NoSocket,
    /// The fan in hand, or a boon, cannot be given up.
    #[error("That cannot be given up")]
    Bound,
    /// The action does not apply to that piece.
    #[error("That cannot be done")]
    Unfit,
}
