//! The numbers of the hero that items change.

use enum_map::Enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The hearts at which health is low.
pub const LOW_HEALTH: u32 = 2;

/// A change to one of the hero's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Boost {
    /// The number.
    pub stat: Stat,
    /// What is added to it. Where the number is a share, 0.25 is a quarter more.
    pub by: f32,
    /// The hand that it is for. Without it: that of the fan, weapon or socket, or else both.
    pub hand: Option<Hand>,
    /// It counts only while this holds.
    pub when: Option<Condition>,
}

impl Boost {
    /// What it is on an item that `hand` holds: for that hand, unless it names one itself.
    pub fn held_in(self, hand: Option<Hand>) -> Self {
        Self {
            hand: self.hand.or(hand),
            ..self
        }
    }
}

/// The two ways in which the hero attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Hand {
    /// Swings, and the shots that they turn.
    Fan,
    /// The ranged weapon's shots.
    Ranged,
}

/// Something that holds of the hero at times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// Two hearts or fewer.
    LowHealth,
    /// No heart missing.
    FullHealth,
    /// Standing still.
    Still,
    /// The gale is charged.
    GaleReady,
    /// Less ammunition than the weapon needs.
    NoAmmo,
    /// No ammunition missing.
    FullAmmo,
    /// A chain of five kills or more.
    Chain,
}

/// One of the hero's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stat {
    /// For each hand: damage, as a share.
    Damage,
    /// For each hand: how quickly it recovers, draws and fires, as a share.
    Haste,
    /// For each hand: extra units by which its hits push.
    Push,
    /// For each hand: the speed of its shots, as a share.
    ShotSpeed,
    /// For each hand: extra shots beside each that it fires or turns.
    ExtraShots,
    /// For each hand: at 1 or more its shots pierce.
    Pierce,
    /// For each hand: the share of damage that a piercing shot gains with each enemy.
    PierceGain,
    /// For each hand: extra degrees a second by which its shots seek enemies.
    Homing,
    /// For each hand: extra rebounds of its shots from walls.
    Bounces,
    /// For each hand: extra units of burst where its shots hit.
    Blast,
    /// Extra units of the fan's reach.
    Reach,
    /// Extra degrees of the fan's arc.
    Arc,
    /// Extra shots that one swing can send back, beyond five.
    TurnLimit,
    /// The damage of turned shots, as a share.
    TurnedDamage,
    /// At 1 or more the fan turns heavy shots too.
    TurnHeavy,
    /// Extra hearts.
    Hearts,
    /// Walking speed, as a share.
    Speed,
    /// How long the hero is safe after a hit, as a share.
    Mercy,
    /// The length of a dash, as a share.
    DashDistance,
    /// How quickly the dash comes back, as a share.
    DashHaste,
    /// Extra ammunition that can be carried.
    MaxAmmo,
    /// Ammunition gained through the fan, as a share.
    AmmoGain,
    /// Charge gained by turning shots, as a share.
    GaleGain,
    /// Damage that the gale does to every enemy in sight.
    GaleDamage,
    /// Extra units from which coins and pickups fly to the hero.
    Magnet,
    /// Coins that enemies leave, as a share.
    Greed,
    /// The chance that enemies leave items, as a share.
    Luck,
    /// Prices in shops, as a share.
    Prices,
}

impl Stat {
    /// Whether it multiplies something, and so is 1 when nothing changes it.
    pub fn is_share(self) -> bool {
        use Stat::*;
        matches!(
            self,
            Damage
                | Haste
                | ShotSpeed
                | TurnedDamage
                | Speed
                | Mercy
                | DashDistance
                | DashHaste
                | AmmoGain
                | GaleGain
                | Greed
                | Luck
                | Prices
        )
    }

    /// Whether the fan and the ranged weapon each have their own.
    pub fn is_per_hand(self) -> bool {
        self.into_usize() <= Self::Blast.into_usize()
    }
}
