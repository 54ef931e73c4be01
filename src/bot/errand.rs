//! What a bot does between fights: loot, secrets, wards, rooms, unseen ground, and the way on.

use glam::{IVec2, Vec2};

use super::manner::{Manner, Skill};
use super::taste::Taste;
use super::trail::Destination;
use crate::content::Seconds;
use crate::geom::{heading, least};
use crate::sim::{EXIT_RADIUS, RoomState, Secrets, World};

/// How long a bot leaves alone what it could not reach or hurt.
const SHUN_TIME: u32 = Seconds(20.0).ticks();
/// How long into a floor the expert, and the novice, still look for more than they need.
const EXPERT_CURIOSITY: u32 = Seconds(150.0).ticks();
const NOVICE_CURIOSITY: u32 = Seconds(75.0).ticks();
/// A bot with fewer hearts than this picks no fight that it does not need.
const BOLD_HEARTS: u32 = 3;
/// How many units further a fight seems than loot.
const RELUCTANCE: f32 = 60.0;
/// The share of its distance that the present errand seems to have, so that two do not take turns.
const PERSISTENCE: f32 = 0.3;
/// How many units a bot walks out of mere curiosity.
const DETOUR: u32 = 90;
/// How long it waits in one place.
const PACING: u32 = Seconds(4.0).ticks();
/// How near a bot walks to what it touches or uses.
const TOUCH: f32 = 2.0;

/// One thing to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Errand {
    /// Take or buy the loot with this id.
    Fetch(u32),
    /// Break into a secret room, at the tile behind its cracked wall.
    Pry(IVec2),
    /// Break the ward of a zone.
    Ward(usize),
    /// Go into a room that will seal.
    Room(usize),
    /// Hurt the enemy with this id.
    Fight(u32),
    /// Look round the next corner, if that is not far.
    Peek,
    /// Walk to ground that has not been seen, however far.
    Explore,
    /// Follow the pointer.
    WayOn,
    /// Pace about the middle until something comes.
    Wait,
}

/// The errands that a bot has given up for a while, each with the tick until which it has.
#[derive(Clone, Debug, Default)]
pub(super) struct Shunned(Vec<(Errand, u64)>);

impl Shunned {
    pub fn add(&mut self, errand: Errand, world: &World) {
        // Loot is left for longer as the floor wears on, or a few pieces could take turns for ever.
        let time = match errand {
            Errand::Fetch(_) | Errand::Pry(_) => world.tick.max(SHUN_TIME.into()),
            _ => SHUN_TIME.into(),
        };
        self.0.push((errand, world.tick + time));
    }

    /// Forgets those whose time is up.
    pub fn relent(&mut self, world: &World) {
        self.0.retain(|&(_, until)| world.tick < until);
    }

    pub fn has(&self, errand: Errand) -> bool {
        self.0.iter().any(|&(shunned, _)| shunned == errand)
    }
}

impl Errand {
    /// The best thing to do next. `last` is kept unless another is much nearer.
    pub fn next(
        world: &World,
        manner: &Manner,
        secrets: &Secrets,
        taste: &Taste,
        shunned: &Shunned,
        last: Self,
    ) -> Self {
        let room = world.sealed_area();
        let is_explored =
            |at: Vec2| room.map_or(world.explored.contains(at), |room| room.contains(at));
        let is_known =
            |at: Vec2| is_explored(at) && secrets.cover(&world.tiles, at.as_ivec2()).is_none();
        let curiosity = match manner.skill {
            Skill::Expert => EXPERT_CURIOSITY,
            Skill::Novice | Skill::Idle => NOVICE_CURIOSITY,
        };
        let curious = room.is_none() && world.level.exit.is_some() && world.tick < curiosity.into();
        let bold = curious && world.hero.hp >= BOLD_HEARTS;

        let loot = world.loot.iter();
        let loot = loot
            .filter(|loot| loot.lock.is_none() && is_known(loot.at) && taste.wants(world, loot))
            .map(|loot| (Self::Fetch(loot.id), loot.at, 0.0));
        let cracks = secrets.thresholds(&world.tiles);
        let cracks = cracks
            .filter(|cell| manner.uses_fan() && is_explored(cell.as_vec2()))
            .map(|cell| (Self::Pry(cell), cell.as_vec2(), 0.0));
        let wards = world.level.zone.iter().zip(&world.zones).enumerate();
        let wards = wards
            .filter(|(_, (zone, state))| zone.ward.is_some() && !state.broken)
            .map(|(index, (zone, _))| (Self::Ward(index), zone.at, RELUCTANCE));
        let rooms = world.level.room.iter().zip(&world.rooms).enumerate();
        let rooms = rooms
            .filter(|(_, (_, state))| **state == RoomState::Waiting)
            .map(|(index, (room, _))| (Self::Room(index), room.at, RELUCTANCE));
        let fights = wards.chain(rooms);
        // With the fight that the pointer shows given up, any other is better than none.
        let way_on = world.way_on();
        let is_thwarted = fights
            .clone()
            .any(|(fight, at, _)| way_on == Some(at) && shunned.has(fight));
        let is_wanted = |at| bold || is_thwarted || way_on == Some(at);
        let fights = fights.filter(|&(_, at, _)| room.is_none() && is_known(at) && is_wanted(at));

        let known = loot
            .chain(cracks.take(1))
            .chain(fights)
            .filter(|&(errand, ..)| !shunned.has(errand));
        let ranked = known.map(|(errand, at, further)| {
            let share = if errand == last { PERSISTENCE } else { 1.0 };
            (at.distance(world.hero.at) * share + further, errand)
        });
        let fallbacks = [
            (Self::Peek, curious),
            (Self::WayOn, way_on.is_some() && !is_thwarted),
            (Self::Explore, room.is_none()),
        ];
        let open = |&(errand, applies): &(Self, bool)| applies && !shunned.has(errand);
        let fallback = || fallbacks.into_iter().find(open).map(|(errand, _)| errand);
        least(ranked).or_else(fallback).unwrap_or(Self::Wait)
    }

    /// Where it takes the hero, unless it is over.
    pub fn destination(self, world: &World) -> Option<Destination> {
        let (to, range) = match self {
            Self::Peek => return Some(Destination::Unseen { within: DETOUR }),
            Self::Explore => return Some(Destination::Unseen { within: u32::MAX }),
            Self::Fetch(id) => (world.loot.iter().find(|loot| loot.id == id)?.at, TOUCH),
            Self::Pry(cell) => (cell.as_vec2() + 0.5, TOUCH),
            Self::Fight(id) => (world.enemy(id)?.at, TOUCH),
            Self::Ward(zone) => {
                let zone = &world.level.zone[zone];
                (zone.at, zone.spawn_radius.max(TOUCH))
            }
            Self::Room(room) => {
                let room = &world.level.room[room];
                (room.at, room.size.min_element() / 5.0)
            }
            Self::WayOn => (world.way_on()?, EXIT_RADIUS - 1.0),
            Self::Wait => {
                let ground = world.sealed_area().unwrap_or(world.tiles.area());
                let round = heading((world.tick / u64::from(PACING) % 8) as f32 * 135.0);
                let at = ground.centre() + round * ground.size() / 4.0;
                (at, ground.size().min_element() / 5.0)
            }
        };
        let to = world.tiles.settle(to).unwrap_or(to);
        Some(Destination::Near { to, range })
    }
}
