//! The hero's state, and the order in which a command is carried out.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::kit::Surge;
use super::strain::Strain;
use super::stride::DashState;
use super::{
    Action, Buttons, Cause, Command, Event, FanState, GALE_CHARGE, Pack, Tally, World, fan, gale,
    kit, loot, pack, stride, weapon,
};
use crate::content::{Catalog, HeroKind, Odds, Seconds, TICKS_PER_SECOND, Trigger};

/// The radius of the hero's hitbox, which is much smaller than their sprite.
pub const HERO_RADIUS: f32 = 0.35;
/// How long a press that came too early is remembered.
const PRESS_BUFFER: u32 = Seconds(0.12).ticks();

/// Where the hero is, what they are doing, and what they have besides their pack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hero {
    /// Their centre.
    pub at: Vec2,
    /// How they moved in the last tick, in units a second.
    pub velocity: Vec2,
    /// The unit vector of the way they last walked.
    pub facing: Vec2,
    /// Hearts. At 0 they are dead.
    pub hp: u32,
    /// The most hearts that they can have, before items.
    pub(super) vitality: u32,
    /// Ticks for which they are still safe after a hit.
    pub mercy: u32,
    /// Whether a barrier will take the next hit.
    pub barrier: bool,
    /// Ammunition. It comes back in fractions.
    pub ammo: f32,
    /// Charge of the gale.
    pub gale: f32,
    /// Coins.
    pub coins: u32,
    /// Gales that they can call without charge.
    pub bombs: u32,
    /// Times that they can get up again.
    pub lives: u32,
    /// What the fan is doing.
    pub fan: FanState,
    /// How far the bow is drawn, from 0 to 1, while it is.
    pub draw: Option<f32>,
    /// Ticks until the weapon can be used again.
    pub reload: f32,
    /// What last hit them.
    pub last_hurt: Option<Cause>,
    /// The score, and other counts of the whole game.
    pub tally: Tally,
    pub(super) dash: DashState,
    pub(super) strain: Strain,
    pub(super) presses: Presses,
    pub(super) surges: SmallVec<[Surge; 4]>,
}

impl Hero {
    /// Whether they have a heart left.
    pub fn is_alive(&self) -> bool {
        self.hp > 0
    }
}

/// The hero with all that goes with them from floor to floor.
#[derive(Clone, Debug)]
pub struct Traveller {
    /// Who they are.
    pub kind: Arc<HeroKind>,
    /// Their health, coins and score.
    pub hero: Hero,
    /// What they carry.
    pub pack: Pack,
}

impl Traveller {
    /// A hero at the start of a game.
    pub fn new(kind: Arc<HeroKind>, odds: &Odds) -> Self {
        let mut pack = Pack::default();
        for id in &kind.items {
            if let Some(item) = Catalog::built_in().items.get(id) {
                pack.add(id.clone(), item.clone(), kind.charms);
            }
        }
        let vitality = kind.hp.saturating_add_signed(odds.hearts).max(1);
        // Entering a floor brings these down to whatever the pack allows.
        let hero = Hero {
            hp: u32::MAX,
            ammo: f32::MAX,
            vitality,
            ..Hero::default()
        };
        Self { kind, hero, pack }
    }
}

/// One button: whether it is down, and for how many more ticks its last press counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Press {
    pub down: bool,
    buffered: u32,
}

impl Press {
    fn update(&mut self, down: bool) {
        let fresh = down && !self.down;
        self.buffered = if fresh {
            PRESS_BUFFER + 1
        } else {
            self.buffered.saturating_sub(1)
        };
        self.down = down;
    }

    /// Whether the button went down in this very tick.
    pub fn is_fresh(self) -> bool {
        self.buffered > PRESS_BUFFER
    }

    /// Whether the button asks for its deed. The remembered press is used up.
    pub fn take(&mut self) -> bool {
        std::mem::take(&mut self.buffered) > 0 || self.down
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Presses {
    pub swing: Press,
    pub fire: Press,
    pub dash: Press,
    pub gale: Press,
}

impl Presses {
    fn update(&mut self, buttons: Buttons) {
        self.swing.update(buttons.swing);
        self.fire.update(buttons.fire);
        self.dash.update(buttons.dash);
        self.gale.update(buttons.gale);
    }
}

/// Sets the hero down on a new floor, with what its level gives them.
pub(super) fn enter(world: &mut World) {
    let level = world.level.clone();
    let (start, old) = (&level.hero, &world.hero);
    let at = start.at.unwrap_or(world.tiles.area().centre());
    world.hero = Hero {
        at: world.tiles.settle(at).unwrap_or(at),
        facing: Vec2::NEG_Y,
        hp: start
            .hp
            .unwrap_or(old.hp.saturating_add(world.rules.odds.rest)),
        vitality: start.hp.unwrap_or(old.vitality),
        barrier: old.barrier,
        ammo: old.ammo,
        gale: start
            .gale
            .map_or(old.gale, |charge| GALE_CHARGE.min(charge as f32)),
        coins: start.coins.unwrap_or(old.coins),
        bombs: start.bombs.unwrap_or(old.bombs),
        lives: start.lives.unwrap_or(old.lives),
        tally: old.tally,
        // A key that is still down must not count as a new press.
        presses: old.presses,
        ..Hero::default()
    };
    kit::rebuild(world);
    for index in start
        .items
        .iter()
        .filter_map(|id| level.items.get_index_of(id))
    {
        if let Some(piece) = pack::acquire(world, index) {
            world.pack.wear(piece);
            kit::rebuild(world);
        }
    }
}

/// Carries out one tick's command.
pub(super) fn act(world: &mut World, command: Command) {
    if !world.hero.is_alive() {
        return;
    }
    world.hero.presses.update(command.buttons);
    pass_time(world);
    let outcome = match command.action {
        None => Ok(()),
        Some(Action::Use) => loot::accept_offer(world),
        Some(action) => pack::rearrange(world, action),
    };
    if let Err(refusal) = outcome {
        world.events.push(Event::Refused(refusal));
    }
    let aim = command.aim.map(|aim| aim.direction());
    stride::walk(world, command.walk.vector());
    fan::wield(world, aim);
    weapon::wield(world, aim);
    gale::call(world);
}

fn pass_time(world: &mut World) {
    let hero = &mut world.hero;
    hero.mercy = hero.mercy.saturating_sub(1);
    hero.tally.pass_time();
    hero.surges.retain(|surge| {
        surge.left = surge.left.saturating_sub(1);
        surge.left > 0
    });
    if world.tick.is_multiple_of(TICKS_PER_SECOND.into())
        && world
            .living()
            .any(|enemy| enemy.is_hostile() && world.in_sight(enemy.at))
    {
        world.occur_at_hero(Trigger::Second);
    }
}
