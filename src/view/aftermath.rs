//! Which effects each event sets off, and how many and how bright they may be.

use glam::Vec2;

use super::effect::{Effect, Flashing, Form};
use super::is_fan_down;
use super::role::Role;
use crate::geom::Dice;
use crate::sim::{Event, FanState, Find, SIGHT, World};

/// The most effects at once, and the most that may be there for an ornament to be added.
const MOST_EFFECTS: usize = 256;
const MOST_ORNAMENTS: usize = 128;
/// The least ticks from one flash of a thing to its next, which keeps them under three a second.
pub(super) const FLASH_GAP: u32 = 21;
/// Ticks for which a struck enemy is white, and for which the screen's edge shows a wound.
const HIT_FLASH: u32 = 4;
const WOUND_FLASH: u32 = 10;
const WARD_FLASH: u32 = 12;

/// Within how many units of a gain another is added to it.
const GATHERING: f32 = 14.0;
/// A strike that covers more square units than this is a large flash.
const LARGE: f32 = 120.0;

/// Every effect of a floor. They draw on a generator of their own, and never touch the world.
#[derive(Clone, Debug)]
pub(super) struct Effects {
    all: Vec<Effect>,
    /// Ticks of shake that are left.
    shake: u32,
    /// Whether the hero's fan was down in the last tick.
    was_fan_down: bool,
    /// Whether to do without ornaments and shake.
    pub calm: bool,
    dice: Dice,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            all: Vec::with_capacity(MOST_EFFECTS),
            shake: 0,
            was_fan_down: false,
            calm: false,
            dice: Dice::new(0),
        }
    }
}

impl Effects {
    pub fn new(calm: bool) -> Self {
        Self {
            calm,
            ..Self::default()
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Effect> {
        self.all
            .iter()
            .filter(|effect| !(self.calm && effect.form.is_ornament()))
    }

    pub fn is_busy(&self) -> bool {
        self.shake > 0 || !self.all.is_empty()
    }

    pub fn is_lit(&self, what: Flashing) -> bool {
        let ticks = match what {
            Flashing::Enemy(_) => HIT_FLASH,
            Flashing::Zone(_) => WARD_FLASH,
            Flashing::Hero | Flashing::Strike => WOUND_FLASH,
        };
        self.flash_of(what).is_some_and(|flash| flash.age < ticks)
    }

    /// The units by which the picture is pushed to the side.
    pub fn jolt(&self) -> i32 {
        match self.shake {
            _ if self.calm => 0,
            0 => 0,
            left => [1, -1][left as usize / 3 % 2],
        }
    }

    pub fn age(&mut self) {
        self.shake = self.shake.saturating_sub(1);
        self.all.retain_mut(|effect| {
            effect.age += 1;
            effect.age < effect.life
        });
    }

    /// Takes in the tick that the world has just played.
    pub fn take_in(&mut self, world: &World) {
        let hero = &world.hero;
        if hero.is_dashing() && world.tick.is_multiple_of(3) {
            self.add(Form::Afterimage { at: hero.at }, 9);
        }
        if hero.dash_wait() == 1 {
            self.ripple(hero.at, 4.0, Role::HeroTrail, 6);
        }
        if let FanState::Striking(stroke) = &hero.fan
            && stroke.age == stroke.ticks
            && !hero.is_tired()
        {
            self.add(Form::Wake(stroke.sector), 5);
        }
        if std::mem::replace(&mut self.was_fan_down, is_fan_down(hero)) && !self.was_fan_down {
            self.add(Form::FanBack, 10);
        }
        for &event in world.events() {
            self.answer(event, world);
        }
    }

    fn answer(&mut self, event: Event, world: &World) {
        let hero = world.hero.at;
        match event {
            Event::Turned {
                at,
                sent_back: true,
            } if !self.has_parry_near(at) => self.add(Form::Parry { at }, 8),
            Event::Broke { at } => self.sparks(at, 1, 3.0, Role::Steel),
            Event::Gale => {
                self.ripple(hero, SIGHT.x * 1.3, Role::Rim, 24);
                self.ripple(hero, SIGHT.x, Role::Rib, 28);
                self.add(
                    Form::Burst {
                        at: hero,
                        radius: 9.0,
                        hostile: false,
                    },
                    12,
                );
                self.shake = 8;
            }
            Event::GaleReady | Event::Revived => self.ripple(hero, 10.0, Role::Rim, 16),
            Event::Hurt { .. } => {
                self.flash(Flashing::Hero);
                self.add(Form::Wound, WOUND_FLASH);
                self.sparks(hero, 10, 8.0, Role::Danger);
                self.shake = 8;
            }
            Event::Died => {
                self.sparks(hero, 24, 16.0, Role::Rim);
                self.ripple(hero, 24.0, Role::Rib, 40);
            }

            Event::Slash(sector) => self.add(Form::Slash(sector), 10),
            Event::Beam { from, to, width } => self.add(
                Form::Beam {
                    ends: [from, to],
                    width,
                },
                12,
            ),
            Event::Blast {
                at,
                radius,
                hostile,
            } => self.add(
                Form::Burst {
                    at,
                    radius,
                    hostile,
                },
                12,
            ),
            Event::Lightning { from, to } => self.add(Form::Lightning { ends: [from, to] }, 8),
            Event::Mended { at, radius } => self.ripple(at, radius, Role::Health, 20),
            Event::Hit { enemy, at, .. } => {
                self.flash(Flashing::Enemy(enemy));
                self.sparks(at, 2, 7.0, Role::Flash);
            }
            Event::Blocked { at, .. } => self.sparks(at, 4, 4.0, Role::Steel),
            Event::Killed {
                kind, at, score, ..
            } => self.mourn(world, kind, at, score),
            Event::Phase { enemy, .. } => {
                let at = world.enemy(enemy).map_or(hero, |boss| boss.at);
                self.ripple(at, SIGHT.x, Role::Ward, 30);
                self.shake = 11;
            }
            Event::Warded { zone } => self.flash(Flashing::Zone(zone)),
            Event::WardBroken { zone } => {
                let zone = &world.level.zone[zone];
                self.ripple(zone.at, zone.leash_radius, Role::WardFlash, 24);
                self.sparks(zone.at, 20, zone.leash_radius, Role::Ward);
            }
            Event::Sealed { .. } => self.shake = 5,
            Event::Breached { at } => {
                self.sparks(at, 14, 9.0, Role::Ledge);
                self.shake = 5;
            }
            Event::Found {
                find: Find::Coins(count),
                at,
            } => self.gain(at, count.into(), true),
            Event::Found { at, .. } => self.ripple(at, 6.0, Role::Pointer, 12),
            _ => {}
        }
    }

    fn mourn(&mut self, world: &World, kind: usize, at: Vec2, score: u64) {
        let kind = &world.level.enemies[kind];
        self.sparks(at, 6, kind.radius + 7.0, Role::Steel);
        if world.hero.tally.multiplier() > 1 && score > 0 {
            self.gain(at, score, false);
        }
        if kind.is_boss() {
            self.sparks(at, 40, 30.0, Role::Flash);
            for (role, life) in [(Role::Flash, 30), (Role::Ward, 45), (Role::ZoneEdge, 60)] {
                self.ripple(at, SIGHT.x * 1.3, role, life);
            }
            self.shake = 23;
        }
    }

    fn add(&mut self, form: Form, life: u32) {
        let room = match form.is_ornament() {
            true if self.calm => 0,
            true => MOST_ORNAMENTS,
            false => MOST_EFFECTS,
        };
        let is_large = form.glare() > LARGE;
        let muted = is_large
            && self
                .flash_of(Flashing::Strike)
                .is_some_and(|last| last.age > 0);
        if is_large {
            self.flash(Flashing::Strike);
        }
        if self.all.len() < room {
            self.all.push(Effect {
                form,
                age: 0,
                life,
                muted,
            });
        }
    }

    /// Gains that come close together show as one sum, since a crowd of them would hide the fight.
    fn gain(&mut self, place: Vec2, gained: u64, is_coins: bool) {
        let sum = self
            .all
            .iter_mut()
            .find_map(|effect| match &mut effect.form {
                Form::Gain { at, amount, coins }
                    if *coins == is_coins && at.distance(place) < GATHERING =>
                {
                    Some(amount)
                }
                _ => None,
            });
        match sum {
            Some(sum) => *sum = sum.saturating_add(gained),
            None => {
                let (at, amount, coins) = (place, gained, is_coins);
                self.add(Form::Gain { at, amount, coins }, 30);
            }
        }
    }

    /// One star stands for all the shots that are turned together.
    fn has_parry_near(&self, point: Vec2) -> bool {
        let is_near = |form| matches!(form, Form::Parry { at } if at.distance(point) < 6.0);
        self.all.iter().any(|effect| is_near(effect.form))
    }

    fn flash_of(&self, what: Flashing) -> Option<&Effect> {
        let is_it = |effect: &&Effect| matches!(effect.form, Form::Flash(lit) if lit == what);
        self.all.iter().find(is_it)
    }

    fn flash(&mut self, what: Flashing) {
        if self.flash_of(what).is_none() {
            self.add(Form::Flash(what), FLASH_GAP);
        }
    }

    fn ripple(&mut self, at: Vec2, radius: f32, role: Role, life: u32) {
        self.add(Form::Ripple { at, radius, role }, life);
    }

    fn sparks(&mut self, at: Vec2, count: u32, reach: f32, role: Role) {
        for _ in 0..count {
            let travel = self.dice.direction() * reach * self.dice.between(0.5, 1.0);
            let life = (reach.min(30.0) + self.dice.between(6.0, 10.0)) as u32;
            self.add(Form::Spark { at, travel, role }, life);
        }
    }
}
