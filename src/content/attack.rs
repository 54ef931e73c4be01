//! Attacks: when an enemy strikes, in what pattern, and with what shots.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::bounds::{FAR, MANY, TINY, WIDE};
use super::{Id, Seconds};

/// One attack of an enemy.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Attack {
    /// What one attack does.
    #[serde(flatten)]
    pub pattern: Pattern,
    /// Seconds from one attack to the next, the warning included.
    #[default(Seconds(2.0))]
    #[schemars(range(min = TINY))]
    pub every: Seconds,
    /// Seconds of warning. Without it: 1 for a laser, 0.7 for a sector, 0.5 for a suicide, else 0.4.
    pub warn: Option<Seconds>,
    /// Extra seconds before the first attack, to interleave it with another.
    pub delay: Seconds,
    /// How many times the pattern is fired after each warning.
    #[default(1)]
    #[schemars(range(min = 1, max = MANY))]
    pub burst: u32,
    /// Seconds between the volleys of a burst.
    #[default(Seconds(0.12))]
    pub burst_gap: Seconds,
    /// Degrees by which the pattern is turned from its usual direction.
    pub offset: f32,
    /// Degrees by which each volley is turned further than the one before.
    pub spin: f32,
    /// Degrees to either side by which each shot may stray at random.
    #[schemars(range(min = 0))]
    pub scatter: f32,
    /// Hearts that a hit takes.
    #[default(1)]
    pub damage: u32,
    /// The speed of its shots, in units a second.
    #[default(12.0)]
    #[schemars(range(min = 0))]
    pub speed: f32,
    /// The radius of its shots, in units.
    #[default(0.4)]
    #[schemars(range(min = 0, max = WIDE))]
    pub shot_radius: f32,
    /// Seconds for which a shot flies.
    #[default(Seconds(6.0))]
    #[schemars(range(min = TINY))]
    pub lifetime: Seconds,
    /// Seconds for which a spent shot stays in view, harmless.
    #[default(Seconds(0.5))]
    pub linger: Seconds,
    /// Whether the fan only breaks its shots, and cannot turn them.
    pub heavy: bool,
    /// Whether its shots fly on after a hit.
    pub pierce: bool,
    /// How many times a shot rebounds from walls.
    pub bounces: u32,
    /// Degrees a second by which its shots bend, clockwise.
    pub curve: f32,
    /// Degrees a second by which its shots bend towards the hero.
    pub homing: f32,
    /// Units a second that its shots gain each second. Below zero they slow, stop and come back.
    pub acceleration: f32,
}

impl Attack {
    /// How long it is warned of.
    pub fn warning(&self) -> Seconds {
        self.warn.unwrap_or(match self.pattern {
            Pattern::Laser(_) => Seconds(1.0),
            Pattern::Sector(_) => Seconds(0.7),
            Pattern::Suicide(_) => Seconds(0.5),
            _ => Seconds(0.4),
        })
    }

    /// The most of its shots that one enemy can have in use at once, at `tempo` times its rate.
    ///
    /// A plain shot may be turned at the end of its life and then fly a second one.
    pub fn shots_in_use(&self, tempo: f32) -> f64 {
        let lives = if self.heavy { 1.0 } else { 2.0 };
        let in_use = f64::from(self.lifetime.0 * lives + self.linger.0);
        let attacks = (in_use * f64::from(tempo / self.every.0)).ceil() + 1.0;
        match self.pattern.shots() {
            0 => 0.0,
            shots => attacks * f64::from(self.burst) * f64::from(shots),
        }
    }
}

/// What one attack does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Pattern {
    /// No shot: it stops near the hero, flashes and charges, and dies when it touches them.
    Suicide(Suicide),
    /// One shot along its facing.
    #[default]
    Front,
    /// One shot at the hero.
    Target(Target),
    /// One shot, turned further each time: a spiral. Only while it stands still.
    Spread(Spread),
    /// A ring of shots, the first along its facing.
    Orbit(Orbit),
    /// An instant beam along the facing that it had when the warning began.
    Laser(Laser),
    /// Two shots that form a winding corridor. Only while it stands still.
    Wave(Wave),
    /// A fan of shots centred on its facing, with one on each edge.
    Angle(Angle),
    /// A melee swing.
    Sector(Swing),
    /// No shot: only its lunges hurt.
    Ram,
    /// Marks the ground under the hero, and bursts there after a moment. Walls do not stop it.
    Mortar(Mortar),
    /// Calls other enemies.
    Summon(Summon),
    /// Heals the other enemies near it.
    Heal(Heal),
}

impl Pattern {
    /// How many shots one volley fires.
    pub fn shots(&self) -> u32 {
        match self {
            Self::Front | Self::Target(_) | Self::Spread(_) => 1,
            Self::Wave(_) => 2,
            Self::Orbit(Orbit { count, .. }) | Self::Angle(Angle { count, .. }) => *count,
            _ => 0,
        }
    }

    /// Whether the enemy's body is the weapon, so that its movement times it and no clock does.
    pub fn is_bodily(&self) -> bool {
        matches!(self, Self::Suicide(_) | Self::Ram)
    }

    /// Whether the enemy must stand still to use it.
    pub fn needs_stillness(&self) -> bool {
        matches!(self, Self::Spread(_) | Self::Wave(_))
    }

    /// Whether the enemy's facing is locked while it is warned of.
    pub fn locks_facing(&self) -> bool {
        matches!(self, Self::Laser(_) | Self::Sector(_))
    }
}

/// The keys of a `suicide` attack.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Suicide {
    /// The distance from the hero at which it stops to flash, in units.
    #[default(12.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub range: f32,
    /// The speed of the charge, in units a second.
    #[default(32.0)]
    #[schemars(range(min = TINY, max = FAR))]
    pub charge_speed: f32,
}

/// The keys of a `target` attack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Target {
    /// From 0, where the hero is, to 1, where the shot would meet them if they kept walking.
    #[schemars(range(min = 0, max = 1))]
    pub lead: f32,
}

/// The keys of a `spread` attack.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Spread {
    /// Degrees from each shot to the next.
    #[default(10.0)]
    pub step: f32,
}

/// The keys of an `orbit` attack.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Orbit {
    /// Shots in the ring.
    #[default(60)]
    #[schemars(range(min = 1))]
    pub count: u32,
    /// How far out each shot starts, in units.
    #[default(3.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub radius: f32,
}

/// The keys of a `laser` attack.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Laser {
    /// The length of the beam, in units.
    #[default(45.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub length: f32,
    /// The width of the beam, in units.
    #[default(1.2)]
    #[schemars(range(min = 0, max = WIDE))]
    pub width: f32,
}

/// The keys of a `wave` attack.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Wave {
    /// How far the corridor winds to each side, in units.
    #[default(5.0)]
    #[schemars(range(min = -FAR, max = FAR))]
    pub amplitude: f32,
    /// From the middle of the corridor to each shot, in units.
    #[default(4.0)]
    #[schemars(range(min = -FAR, max = FAR))]
    pub gap: f32,
    /// Degrees that the phase moves with each pair.
    #[default(5.0)]
    pub step: f32,
}

/// The keys of an `angle` attack.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Angle {
    /// Shots in the fan. One goes straight ahead.
    #[default(5)]
    #[schemars(range(min = 1))]
    pub count: u32,
    /// Degrees from edge to edge.
    #[default(130.0)]
    #[schemars(range(min = 0))]
    pub arc: f32,
    /// How far out each shot starts, in units.
    #[default(2.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub radius: f32,
}

/// The shape of a swing, an enemy's or the hero's.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Swing {
    /// The radius of the sector, in units.
    #[default(8.0)]
    #[schemars(range(min = 0, max = WIDE))]
    pub reach: f32,
    /// Degrees from the facing at which the swing begins.
    #[default(-60.0)]
    pub from: f32,
    /// Degrees from the facing at which it ends.
    #[default(60.0)]
    pub to: f32,
}

impl Swing {
    /// The ground that the swing covers from `origin`.
    pub fn sector(self, origin: glam::Vec2, facing: glam::Vec2) -> crate::geom::Sector {
        let Self { reach, from, to } = self;
        crate::geom::Sector {
            origin,
            facing,
            reach,
            from,
            to,
        }
    }
}

/// The keys of a `mortar` attack.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Mortar {
    /// The radius of each burst, in units.
    #[default(5.0)]
    #[schemars(range(min = 0, max = WIDE))]
    pub radius: f32,
    /// Seconds for which the ground is marked first.
    #[default(Seconds(1.1))]
    pub fuse: Seconds,
    /// Marks at once. The first is under the hero.
    #[default(1)]
    #[schemars(range(min = 1, max = MANY))]
    pub count: u32,
    /// How far from the hero the other marks may fall, in units.
    #[default(14.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub range: f32,
}

/// The keys of a `summon` attack.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["enemy"]))]
pub struct Summon {
    /// The kind that comes.
    pub enemy: Id,
    /// How many come at once.
    #[default(2)]
    #[schemars(range(min = 1))]
    pub count: u32,
    /// The most that one summoner keeps alive.
    #[default(4)]
    #[schemars(range(min = 1))]
    pub limit: u32,
    /// How far from the summoner they appear, in units.
    #[default(6.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub radius: f32,
}

/// The keys of a `heal` attack.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Heal {
    /// Health given to each.
    #[default(2.0)]
    #[schemars(range(min = 0))]
    pub amount: f32,
    /// How far the healing reaches, in units.
    #[default(20.0)]
    #[schemars(range(min = 0, max = WIDE))]
    pub radius: f32,
}
