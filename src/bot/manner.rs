//! How a bot plays: the limits of its eyes and hands, and its habits.

use crate::content::Seconds;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// Does nothing.
    Idle,
    /// Plays with a slow reaction and sloppy aim.
    Novice,
    /// Explores, shops, dodges and parries.
    Expert,
}

/// When a bot swings the fan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fanning {
    /// When the swing would meet something.
    #[default]
    Timed,
    /// With the key held down in every fight, trusting that to meet every shot.
    Mashed,
    /// With the key held down in every fight, but dodging shots as if it had no fan.
    Held,
    /// Never.
    Unused,
}

/// What a bot plays with. It always walks as keys do, in eight directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grip {
    /// It aims every attack.
    #[default]
    Pointer,
    /// It leaves the aim to the hero.
    Keys {
        /// Ticks by which it expects its commands to come late.
        lag: u32,
    },
}

/// The limits of a player. They are assumed, not measured: see `docs/balance.md`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Senses {
    /// Ticks from something showing to the first decision that can know of it.
    pub reaction: u32,
    /// Ticks from one decision to the next, in a fight.
    pub beat: u32,
    /// The most units by which it misplaces a shot, an enemy or the hero.
    pub blur: f32,
    /// The most by which it misjudges a velocity along each axis, as a share of the speed.
    pub drift: f32,
    /// The most seconds by which it misjudges when a warning will end, or a step begin.
    pub mistiming: f32,
    /// The most degrees by which it misses its aim.
    pub slop: f32,
    /// How many dangers it can keep in mind.
    pub attention: usize,
    /// Seconds for which it looks ahead.
    pub foresight: f32,
}

impl Senses {
    pub const EXPERT: Self = Self {
        reaction: Seconds(0.167).ticks(),
        beat: 5,
        blur: 0.5,
        drift: 0.1,
        mistiming: 0.1,
        slop: 4.0,
        attention: 12,
        foresight: 0.6,
    };

    pub const NOVICE: Self = Self {
        reaction: Seconds(0.25).ticks(),
        beat: 8,
        blur: 1.0,
        drift: 0.25,
        mistiming: 0.3,
        slop: 25.0,
        attention: 4,
        foresight: 0.45,
    };
}

/// All that sets one bot apart from another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Manner {
    pub skill: Skill,
    pub senses: Senses,
    pub fanning: Fanning,
    pub grip: Grip,
}

impl Manner {
    pub fn of(skill: Skill) -> Self {
        Self {
            skill,
            senses: match skill {
                Skill::Expert => Senses::EXPERT,
                Skill::Novice | Skill::Idle => Senses::NOVICE,
            },
            fanning: Fanning::default(),
            grip: Grip::default(),
        }
    }

    /// Ticks by which its commands come late.
    pub fn lag(&self) -> u32 {
        match self.grip {
            Grip::Pointer => 0,
            Grip::Keys { lag } => lag,
        }
    }

    pub fn uses_fan(&self) -> bool {
        self.fanning != Fanning::Unused
    }
}
