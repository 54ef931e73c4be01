//! What a bot is about just now, and when it gives that up.

use glam::Vec2;

use super::duel::{self, Stance};
use super::errand::{Errand, Shunned};
use super::moment::Moment;
use super::rut::Rut;
use super::scene::Foe;
use super::taste::Taste;
use super::trail::{Destination, Guidance, Trail};
use crate::content::Seconds;
use crate::geom::Dice;
use crate::sim::{Action, World};

/// How often a bot thinks its errand over.
const RETHINK: u64 = Seconds(0.5).ticks() as u64;
/// How long it keeps at an errand or an enemy without getting anywhere.
const PATIENCE: u64 = Seconds(15.0).ticks() as u64;
/// How long it waits to plan again after it has found no way to an enemy.
const SULK: u64 = Seconds(0.5).ticks() as u64;
/// Walking this far from where it was counts as getting somewhere.
const HEADWAY: f32 = 40.0;

/// What a bot would do if nothing threatened it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    /// A unit vector, or zero to stand.
    pub way: Vec2,
    pub quarry: Option<Foe>,
    /// The way to a cracked wall that it wants down.
    pub breach: Option<Vec2>,
    pub action: Option<Action>,
}

/// How things stood when a bot last got somewhere.
#[derive(Clone, Copy, Debug)]
struct Milestone {
    task: Errand,
    tick: u64,
    at: Vec2,
    /// The health of the enemy, in a fight.
    hp: f32,
}

/// A bot's plans on one floor.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    errand: Option<(Errand, u64)>,
    quarry: Option<u32>,
    milestone: Option<Milestone>,
    shunned: Shunned,
    trail: Trail,
    barred_until: u64,
    rut: Rut,
}

impl Agenda {
    /// Fights what there is to fight, and otherwise runs the best errand.
    pub fn pursue(&mut self, moment: &Moment, taste: &Taste, dice: &mut Dice) -> Intent {
        let errand = self.errand(moment, taste);
        let ward = match errand {
            Errand::Ward(zone) => Some(zone),
            _ => None,
        };
        let quarry = duel::quarry(moment, self.quarry, ward, &self.shunned);
        self.quarry = quarry.map(|foe| foe.id);
        let task = self.quarry.map_or(errand, Errand::Fight);
        if self.is_fruitless(moment.world, task) && task != Errand::Wait {
            self.give_up(moment.world, task);
        }
        let mut intent = match quarry {
            Some(foe) => self.fight(moment, foe),
            None => self.run(moment, errand),
        };
        intent.way = self.rut.escape(moment.world, dice).unwrap_or(intent.way);
        intent.action = intent.action.or_else(|| taste.tidy(moment.world));
        intent
    }

    fn errand(&mut self, moment: &Moment, taste: &Taste) -> Errand {
        let world = moment.world;
        let last = match self.errand {
            Some((errand, until)) if world.tick < until => return errand,
            last => last.map_or(Errand::Wait, |(errand, _)| errand),
        };
        self.shunned.relent(world);
        let errand = Errand::next(world, moment.manner, taste, &self.shunned, last);
        self.errand = Some((errand, world.tick + RETHINK));
        errand
    }

    fn give_up(&mut self, world: &World, task: Errand) {
        self.shunned.add(task, world);
        (self.errand, self.milestone) = (None, None);
    }

    /// Whether a task has for too long neither hurt its enemy nor taken the hero anywhere.
    fn is_fruitless(&mut self, world: &World, task: Errand) -> bool {
        let hp = match task {
            Errand::Fight(id) => world.enemy(id).map_or(0.0, |enemy| enemy.hp),
            _ => 0.0,
        };
        let (tick, at) = (world.tick, world.hero.at);
        let stalled = self
            .milestone
            .filter(|last| last.task == task && last.hp <= hp && last.at.distance(at) < HEADWAY);
        let milestone = self
            .milestone
            .insert(stalled.unwrap_or(Milestone { task, tick, at, hp }));
        tick > milestone.tick + PATIENCE
    }

    fn fight(&mut self, moment: &Moment, foe: Foe) -> Intent {
        let tick = moment.world.tick;
        let intent = match duel::stance(moment, &foe) {
            Stance::Move(way) => {
                self.rut = Rut::default();
                Intent {
                    way,
                    ..Intent::default()
                }
            }
            Stance::Approach { to, range } => {
                let planned = (tick >= self.barred_until)
                    .then(|| self.head_for(moment, Destination::Near { to, range }));
                if matches!(planned, Some(None)) {
                    self.barred_until = tick + SULK;
                }
                planned.flatten().unwrap_or(Intent {
                    way: (to - moment.at).normalize_or_zero(),
                    ..Intent::default()
                })
            }
        };
        Intent {
            quarry: Some(foe),
            ..intent
        }
    }

    fn run(&mut self, moment: &Moment, errand: Errand) -> Intent {
        let world = moment.world;
        let Some(destination) = errand.destination(world) else {
            self.errand = None;
            return Intent::default();
        };
        if world
            .offer()
            .is_some_and(|loot| errand == Errand::Fetch(loot.id))
        {
            self.errand = None;
            return Intent {
                action: Some(Action::Use),
                ..Intent::default()
            };
        }
        let has_arrived = matches!(destination, Destination::Near { to, range }
            if to.distance(world.hero.at) <= range && world.tiles.sees(world.hero.at, to));
        if has_arrived || errand == Errand::Wait && self.shunned.has(errand) {
            return Intent::default();
        }
        self.head_for(moment, destination).unwrap_or_else(|| {
            self.give_up(world, errand);
            Intent::default()
        })
    }

    /// The next move towards a destination, if there is a way.
    fn head_for(&mut self, moment: &Moment, destination: Destination) -> Option<Intent> {
        self.rut.walk(moment.world, moment.manner.senses.beat);
        let breaches = moment.manner.uses_fan();
        let way_to = |point: Vec2| (point - moment.at).normalize_or_zero();
        let (way, breach) = match self
            .trail
            .follow(moment.world, moment.at, destination, breaches)
        {
            Guidance::Walk(point) => (way_to(point), None),
            Guidance::Breach(point) => (way_to(point), Some(way_to(point))),
            Guidance::Barred => return None,
        };
        Some(Intent {
            way,
            breach,
            ..Intent::default()
        })
    }
}
