//! What a bot is about just now, and when it gives that up.

use glam::Vec2;

use super::duel::{self, Stance};
use super::errand::{Errand, Shunned};
use super::moment::Moment;
use super::patience::Patience;
use super::rut::Rut;
use super::scene::Foe;
use super::taste::Taste;
use super::trail::{Destination, Guidance, Trail};
use crate::content::Seconds;
use crate::geom::Dice;
use crate::sim::{Action, Secrets, World};

/// How often a bot thinks its errand over.
const RETHINK: u64 = Seconds(0.5).ticks() as u64;
/// How long it waits to plan again after it has found no way to an enemy.
const SULK: u64 = Seconds(0.5).ticks() as u64;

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

/// A bot's plans on one floor.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    errand: Option<(Errand, u64)>,
    quarry: Option<u32>,
    with_errand: Patience,
    with_quarry: Patience,
    shunned: Shunned,
    secrets: Secrets,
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
        self.drop_what_is_fruitless(moment.world, errand);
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
        let errand = Errand::next(
            world,
            moment.manner,
            self.secrets.of(world),
            taste,
            &self.shunned,
            last,
        );
        self.errand = Some((errand, world.tick + RETHINK));
        errand
    }

    fn give_up(&mut self, world: &World, task: Errand) {
        self.shunned.add(task, world);
        (self.errand, self.quarry) = (None, None);
    }

    fn drop_what_is_fruitless(&mut self, world: &World, errand: Errand) {
        let fight = self.quarry.map(Errand::Fight);
        // The errand is watched through a fight in the open too, or the two could take turns for ever.
        let is_at_hand = fight.is_none() || world.sealed_room().is_none();
        if self
            .with_errand
            .runs_out(world, is_at_hand.then_some(errand))
        {
            self.give_up(world, errand);
        }
        if let (true, Some(fight)) = (self.with_quarry.runs_out(world, fight), fight) {
            self.give_up(world, fight);
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Course, Run, Setup};

    #[test]
    fn an_errand_that_takes_turns_with_a_fight_is_given_up_after_fifteen_seconds() {
        let mut run = Run::new(Setup::new(Course::Mountain, 1)).unwrap();
        let (world, mut agenda) = (run.world_mut(), Agenda::default());
        let given_up = (0..60).find(|second| {
            world.tick = second * 60;
            agenda.quarry = (second % 6 < 3).then_some(1);
            agenda.drop_what_is_fruitless(world, Errand::Explore);
            agenda.shunned.has(Errand::Explore)
        });
        assert_eq!(given_up, Some(16));
    }
}
