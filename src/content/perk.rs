//! Perks: what an item does when something happens. Any trigger goes with any effect.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::bounds::{FAR, MANY, WIDE};
use super::{Condition, Hand, Seconds, Stat, Volley};

/// An effect, and when it happens.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["do"]))]
pub struct Perk {
    /// What sets it off.
    pub on: Trigger,
    /// What it does.
    #[serde(rename = "do")]
    pub effect: Effect,
    /// It goes off only each n-th time.
    #[default(1)]
    #[schemars(range(min = 1))]
    pub nth: u32,
    /// The chance, from 0 to 1, that it goes off.
    #[default(1.0)]
    #[schemars(range(min = 0, max = 1))]
    pub chance: f32,
    /// The hand whose attacks, hits and kills count. Without it: that of the fan, weapon or
    /// socket, or else both.
    pub hand: Option<Hand>,
    /// It goes off only while this holds.
    pub when: Option<Condition>,
    /// On a hit or a kill, it goes off only if the enemy has this status.
    pub against: Option<Status>,
}

impl Perk {
    /// What it is on an item that `hand` holds: for that hand, unless it names one itself.
    pub fn held_in(&self, hand: Option<Hand>) -> Self {
        Self {
            hand: self.hand.or(hand),
            ..self.clone()
        }
    }
}

/// What sets a perk off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    /// This item is picked up.
    #[default]
    Pickup,
    /// The hero swings or fires.
    Attack,
    /// A swing meets nothing.
    Miss,
    /// A shot is sent back. It happens where the shot is.
    Turn,
    /// A swing, a turned shot or a weapon's shot hurts an enemy. It happens where the enemy is.
    Hit,
    /// An enemy is killed. It happens where the enemy was. A kill that gives no score gives no
    /// health, coins, bombs, lives or points this way either.
    Kill,
    /// A dash begins.
    Dash,
    /// A dash ends.
    Land,
    /// A dash passes through a shot or a blow, once a dash.
    Dodge,
    /// The hero is hit.
    Hurt,
    /// The gale is called.
    Gale,
    /// Coins are picked up.
    Coin,
    /// A sealed room opens or a ward breaks.
    Clear,
    /// A floor begins.
    Floor,
    /// A second passes with a hostile enemy in sight.
    Second,
}

impl Trigger {
    /// Whether it is the deed of one hand or the other.
    pub fn is_per_hand(self) -> bool {
        matches!(self, Self::Attack | Self::Hit | Self::Kill)
    }
}

/// What a perk does, at the place where it was set off.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Effect {
    /// Fires shots the way the deed was going. Piercing shots with no speed are blades on the ground.
    Shots(Volley),
    /// Hurts and pushes the enemies nearby.
    Blast {
        /// How far it reaches, in units.
        #[schemars(range(min = 0, max = WIDE))]
        radius: f32,
        /// Health that it takes from each.
        #[serde(default)]
        #[schemars(range(min = 0))]
        damage: f32,
        /// Units by which it pushes each.
        #[serde(default)]
        #[schemars(range(min = -FAR, max = FAR))]
        push: f32,
    },
    /// Lightning leaps from enemy to enemy, up to 16 units at a time.
    Lightning {
        /// How many it strikes.
        #[schemars(range(max = MANY))]
        jumps: u32,
        /// Health that it takes from each.
        #[schemars(range(min = 0))]
        damage: f32,
    },
    /// Gives enemies a status.
    Afflict {
        /// The status.
        status: Status,
        /// Seconds for which it lasts.
        seconds: Seconds,
        /// How far it reaches, in units. At 0, only the enemy that was hit.
        #[serde(default)]
        #[schemars(range(min = 0, max = WIDE))]
        radius: f32,
    },
    /// Breaks the hostile shots nearby.
    Dispel {
        /// How far it reaches, in units.
        #[schemars(range(min = 0, max = WIDE))]
        radius: f32,
    },
    /// Changes one of the hero's numbers for a while. Setting it off again renews it.
    Surge {
        /// The number.
        stat: Stat,
        /// What is added to it.
        by: f32,
        /// Seconds for which it lasts.
        seconds: Seconds,
    },
    /// Gives the hero something, or takes it if the amount is below zero.
    Gain {
        /// What.
        what: Resource,
        /// How much.
        amount: i32,
    },
    /// Makes the dash and the fan ready at once.
    #[default]
    Refresh,
}

impl Effect {
    /// Whether it gives something that outlasts a fight, which a kill without score must not earn.
    pub fn lasts(&self) -> bool {
        use Resource::*;
        matches!(
            self,
            Self::Gain {
                what: Health | Coins | Bombs | Lives | Score,
                amount: 1..
            }
        )
    }
}

/// Something that the hero has an amount of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Resource {
    /// Hearts. Losing them this way never kills.
    Health,
    /// Ammunition.
    Ammo,
    /// Charge of the gale.
    Gale,
    /// Coins.
    Coins,
    /// A barrier that takes the next hit. The hero has one at most.
    Barrier,
    /// Gales that can be called without charge.
    Bombs,
    /// Times that the hero gets up again.
    Lives,
    /// Points.
    Score,
}

/// Something that ails an enemy for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It loses 1 health a second.
    Burn,
    /// It moves and attacks at half its pace.
    Chill,
    /// It neither moves nor attacks. A boss shrugs it off.
    Stun,
    /// It takes half as much damage again.
    Mark,
}

impl Status {
    /// The health that a burn takes in a second, the share of its pace that a chill or a stun
    /// takes, or the share that a mark adds to damage.
    pub const fn strength(self) -> f32 {
        match self {
            Self::Burn | Self::Stun => 1.0,
            Self::Chill | Self::Mark => 0.5,
        }
    }
}
