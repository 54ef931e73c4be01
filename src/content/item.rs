//! Items: everything that can be found, bought, worn or picked up.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::bounds::TINY;
use super::{Boost, Effect, Fan, Hand, Id, Perk, Prop, Resource, Seconds, Sprite, Weapon};

/// Something that the hero can have.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Item {
    /// An item to start from. This one then gives only what differs.
    pub like: Option<Id>,
    /// The name that players see. Without it, the item's id.
    pub name: Option<String>,
    /// A line of colour. What it does is described from its numbers.
    pub about: String,
    /// What sort of thing it is.
    #[serde(flatten)]
    pub form: Form,
    /// Numbers that it changes while it is worn.
    pub boosts: Vec<Boost>,
    /// What it does when something happens.
    pub perks: Vec<Perk>,
    /// Its price in a shop, in coins.
    #[default(30)]
    pub price: u32,
    /// How often it comes up at random, beside the others. At 0 it never does.
    #[default(1.0)]
    #[schemars(range(min = 0))]
    pub frequency: f32,
    /// The first tier of level on which it comes up at random.
    #[default(1)]
    pub tier: u32,
    /// Its picture on the ground and in the pack. Without it, that of its class.
    pub sprite: Sprite,
}

impl Item {
    /// The name that players see, given its id.
    pub fn title<'i>(&'i self, id: &'i str) -> &'i str {
        self.name.as_deref().unwrap_or(id)
    }

    /// Its class.
    pub fn class(&self) -> ItemClass {
        match self.form {
            Form::Fan(_) => ItemClass::Fan,
            Form::Weapon(_) => ItemClass::Weapon,
            Form::Charm => ItemClass::Charm,
            Form::Gem => ItemClass::Gem,
            Form::Boon => ItemClass::Boon,
            Form::Pickup(_) => ItemClass::Pickup,
        }
    }

    /// Its sprite, with whichever drawing that lacks taken from its class.
    pub fn picture(&self) -> Sprite {
        let (mut own, class) = (self.sprite.clone(), Prop::from(self.class()).sprite());
        if own.frames.is_empty() {
            own.frames.clone_from(&class.frames);
            own.colours = class
                .colours
                .clone()
                .into_iter()
                .chain(own.colours)
                .collect();
        }
        if own.ascii.is_empty() {
            own.ascii.clone_from(&class.ascii);
        }
        own
    }

    /// The gems that it can hold.
    pub fn sockets(&self) -> u32 {
        match &self.form {
            Form::Fan(fan) => fan.sockets,
            Form::Weapon(weapon) => weapon.sockets,
            _ => 0,
        }
    }

    /// Whether it is a pickup that gives health and nothing else, so that it is wasted on the unhurt.
    pub fn only_heals(&self) -> bool {
        let heals = |perk: &Perk| {
            matches!(
                perk.effect,
                Effect::Gain {
                    what: Resource::Health,
                    amount: 1..
                }
            )
        };
        self.class() == ItemClass::Pickup && !self.perks.is_empty() && self.perks.iter().all(heals)
    }

    /// The coins that selling it brings.
    pub fn resale(&self) -> u32 {
        self.price / 3
    }
}

/// What sort of thing an item is, with the keys of that sort.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Form {
    /// A fan. One is in hand.
    Fan(Fan),
    /// A ranged weapon. One is in hand.
    Weapon(Weapon),
    /// Works while it is worn. A hero can wear only a few.
    #[default]
    Charm,
    /// Works in a socket, and on the attacks of that fan or weapon alone.
    Gem,
    /// Works for good, takes no room and cannot be sold. Copies add up.
    Boon,
    /// Is used up when it is picked up, by its `pickup` perks.
    Pickup(Pickup),
}

/// The keys of a pickup.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pickup {
    /// Items that it becomes in turn while it lies there. The hero gets the one that is showing.
    pub cycle: Vec<Id>,
    /// Seconds for which each of them shows.
    #[default(Seconds(1.5))]
    #[schemars(range(min = TINY))]
    pub every: Seconds,
}

/// A class of items.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum ItemClass {
    /// Fans.
    Fan,
    /// Ranged weapons.
    Weapon,
    /// Charms.
    Charm,
    /// Gems.
    Gem,
    /// Boons.
    Boon,
    /// Pickups.
    Pickup,
}

impl ItemClass {
    /// The hand that holds items of the class, if one does.
    pub fn hand(self) -> Option<Hand> {
        match self {
            Self::Fan => Some(Hand::Fan),
            Self::Weapon => Some(Hand::Ranged),
            _ => None,
        }
    }

    /// Whether items of the class can be put on, taken off and sold.
    pub fn is_gear(self) -> bool {
        !matches!(self, Self::Boon | Self::Pickup)
    }
}
