//! Fills a floor with enemies from its region's roster: dwellers, waves, strays and the boss.

use glam::Vec2;

use super::canvas::Canvas;
use super::layout::Layout;
use super::place::Place;
use crate::content::{Catalog, FloorPlan, Id, Region, Role, RoomWave, Seconds, Spawn, Wake, Zone};
use crate::geom::{Area, Dice, bearing};

/// The fewest and the most dwellers that a zone keeps. More would hide one another.
const DWELLERS: [f32; 2] = [3.0, 5.0];
/// How long after the one before it an enemy appears on a mark that is used again.
const REINFORCEMENT: f32 = 3.0;
/// How often a mark can be used in one wave.
const RANKS: usize = 3;
/// From the centre of an arena to its boss.
const BOSS_STAND: Vec2 = Vec2::new(0.0, -8.0);
/// No stray sleeps this near the start or a shop: the hero's sight, and some steps more.
const PEACE: Vec2 = Vec2::new(44.0, 26.0);
/// How far from the middle of a passage a stray may sleep.
const STRAYING: f32 = 10.0;
/// The least distance between strays, and the level ground that each has on every side.
const STRAY_SPACING: f32 = 7.0;
const STRAY_BED: f32 = 3.0;
/// How many spots are tried for the strays of a floor.
const STRAY_TRIES: usize = 120;

/// A kind that has been called on.
#[derive(Clone, Copy)]
struct Pick {
    role: Role,
    enemy: &'static Id,
    threat: f32,
    limit: usize,
}

/// The part of a wave that appears on one letter of a room.
struct Squad {
    pick: Pick,
    marks: Vec<Vec2>,
}

impl Squad {
    /// The most that it can have. Those that leave their marks can be followed onto them.
    fn size(&self) -> usize {
        let ranks = match self.pick.role {
            Role::Rusher | Role::Shooter | Role::Raider => RANKS,
            _ => 1,
        };
        self.pick.limit.min(self.marks.len() * ranks)
    }
}

pub(super) struct Muster {
    region: &'static Region,
    plan: &'static FloorPlan,
    /// Each role of each kind that this floor may have. Those used longest ago come first.
    queue: Vec<Pick>,
    dice: Dice,
}

impl Muster {
    /// For the `number`-th floor of a region, counting from 1.
    pub fn new(region: &'static Region, number: usize, mut dice: Dice) -> Self {
        let met = region.roster.iter().filter(|(_, it)| it.from <= number);
        let picks = met.flat_map(|(enemy, recruit)| {
            recruit.roles.iter().map(move |&role| Pick {
                role,
                enemy,
                threat: recruit.threat,
                limit: recruit.limit.unwrap_or(usize::MAX),
            })
        });
        let mut queue: Vec<Pick> = picks.collect();
        dice.shuffle(&mut queue);
        Self {
            region,
            plan: &region.floor[number - 1],
            queue,
            dice,
        }
    }

    /// The next kind with a role. Taking turns shows the whole roster before a repeat.
    fn call(&mut self, role: Role) -> Option<Pick> {
        let pick = *self.queue.iter().find(|it| it.role == role)?;
        self.queue.sort_by_key(|it| it.enemy == pick.enemy);
        Some(pick)
    }

    pub fn zone(&mut self, place: &Place) -> Option<Zone> {
        let dweller = self.call(Role::Dweller)?;
        let count = (self.plan.zone_threat / dweller.threat).clamp(DWELLERS[0], DWELLERS[1]);
        let radius = place.ground().size().min_element() / 2.0;
        Some(Zone {
            enemy: dweller.enemy.clone(),
            at: place.centre,
            count: count.round() as u32,
            spawn_radius: radius * 0.7,
            roam_radius: radius * 0.8,
            leash_radius: radius + 4.0,
            rest: [Seconds(2.0), Seconds(6.0)],
            alarm: true,
            ward: Some((count * self.plan.ward_depth).round() as u32),
            prize: place.plan.rewards.first().cloned(),
            ..Zone::default()
        })
    }

    pub fn boss(&self, arena: &Place) -> RoomWave {
        let spawn = vec![Spawn {
            enemy: self.region.boss.clone(),
            at: arena.centre + BOSS_STAND,
            ..Spawn::default()
        }];
        RoomWave { spawn }
    }

    /// The waves of a sealed room: as many of those that it describes as the floor has budgets for.
    pub fn waves(&mut self, place: &Place) -> Vec<RoomWave> {
        let count = place.room.waves.len().min(self.plan.waves.len());
        let waves = (0..count).map(|index| {
            let squads = place.room.waves[index].iter().filter_map(|(&mark, &role)| {
                let pick = self.call(role)?;
                let mut marks = place.marks(mark);
                self.dice.shuffle(&mut marks);
                Some(Squad { pick, marks })
            });
            let squads: Vec<Squad> = squads.collect();
            let mut spawn = deploy(&squads, self.plan.waves[index], place.ground());
            // A wave begins with one of each squad, and the strongest of them is promoted.
            let firsts = spawn.iter_mut().zip(&squads);
            let strongest = firsts.max_by(|(_, a), (_, b)| a.pick.threat.total_cmp(&b.pick.threat));
            if count - index <= self.plan.elites
                && let Some((leader, squad)) = strongest
            {
                leader.elite = self.elite(squad.pick);
            }
            RoomWave { spawn }
        });
        waves.collect()
    }

    /// A variant that suits a kind, and that would not take away a guard which it has.
    fn elite(&mut self, pick: Pick) -> Option<Id> {
        let catalog = Catalog::built_in();
        let is_guarded = catalog.enemies.get(pick.enemy)?.routine.guard.is_some();
        let suited = catalog.elites.iter().filter(|(_, elite)| {
            elite.suits.contains(&pick.role) && !(is_guarded && elite.guard.is_some())
        });
        self.dice.pick(suited).map(|(id, _)| id.clone())
    }

    /// Enemies that sleep along the passages.
    pub fn strays(&mut self, layout: &Layout, canvas: &Canvas) -> Vec<Spawn> {
        let mut strays: Vec<Spawn> = Vec::new();
        let mut budget = self.plan.strays;
        for passage in layout.passages.iter().cycle().take(STRAY_TRIES) {
            let [from, to] = passage.doors;
            let middle = from.lerp(to, self.dice.between(0.2, 0.8));
            let at = self.dice.within(middle, STRAYING).round();
            let is_apart = |other: &Spawn| other.at.distance(at) >= STRAY_SPACING;
            if budget > 0.0
                && may_sleep(at, layout, canvas)
                && strays.iter().all(is_apart)
                && let Some(stray) = self.call(Role::Stray)
            {
                budget -= stray.threat;
                strays.push(Spawn {
                    enemy: stray.enemy.clone(),
                    at,
                    facing: bearing(-passage.way),
                    wake: Wake::Sight,
                    ..Spawn::default()
                });
            }
        }
        strays
    }
}

/// Spends a budget on the squads, one enemy of each in turn. Every squad gets at least one.
fn deploy(squads: &[Squad], mut budget: f32, room: Area) -> Vec<Spawn> {
    let mut spawns = Vec::new();
    for turn in 0..squads.iter().map(Squad::size).max().unwrap_or(0) {
        for Squad { pick, marks } in squads.iter().filter(|squad| turn < squad.size()) {
            if turn == 0 || pick.threat <= budget {
                budget -= pick.threat;
                let at = marks[turn % marks.len()];
                spawns.push(Spawn {
                    enemy: pick.enemy.clone(),
                    at,
                    facing: inward(at, room),
                    after: Seconds((turn / marks.len()) as f32 * REINFORCEMENT),
                    mirror: at.x > room.centre().x,
                    ..Spawn::default()
                });
            }
        }
    }
    spawns
}

/// The facing that leads straight away from the nearest wall of a room.
fn inward(at: Vec2, room: Area) -> f32 {
    let to_centre = room.centre() - at;
    let to_wall = room.size() / 2.0 - to_centre.abs();
    let axis = if to_wall.x < to_wall.y {
        Vec2::X
    } else {
        Vec2::Y
    };
    bearing(axis * to_centre.signum()).round()
}

fn may_sleep(at: Vec2, layout: &Layout, canvas: &Canvas) -> bool {
    let is_taken = |place: &Place| {
        place.plot().contains(at)
            || place.purpose().is_haven() && Area::around(place.centre, PEACE).contains(at)
    };
    let steps = [-STRAY_BED, -1.0, 0.0, 1.0, STRAY_BED];
    let mut bed = steps.iter().flat_map(|&x| steps.map(|y| Vec2::new(x, y)));
    !layout.places.iter().any(is_taken) && bed.all(|step| canvas.get(at + step).is_ground())
}
