//! The most enemies and shots that a level can have at once, held against the limits.

use std::collections::BTreeMap;

use super::keys;
use crate::content::{
    Attack, Catalog, Effect, EnemyKind, Form, Item, KeyPath, Level, Mistake, Odds, Pattern, Summon,
    TICK, quoted,
};
use crate::sim::MAX_SHOTS;

/// The most enemies of a level, with all that they can summon.
pub const ENEMY_LIMIT: usize = 10_000;
/// The most shots that a level's enemies can have in use: in flight, turned back or spent.
pub const SHOT_LIMIT: usize = MAX_SHOTS;
/// The most shots, beams, shells and swings that a level's enemies can make in a second.
pub const RATE_LIMIT: usize = 2_000_000;
/// The most items that a level can give its hero at the start.
pub const CARRIED_LIMIT: usize = 1_000;
/// How many blows one healing or summons counts as, since it looks at every enemy.
const CALL_COST: u32 = 100;
/// The longest line of summoners. One that is still growing after this many never stops.
const GENERATIONS: usize = 32;

/// What an enemy and all that it summons can have at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Load {
    enemies: f64,
    shots: f64,
    /// Shots and other blows a second.
    rate: f64,
}

impl Load {
    fn plus(self, other: Self, times: impl Into<f64>) -> Self {
        let times = times.into();
        Self {
            enemies: self.enemies + other.enemies * times,
            shots: self.shots + other.shots * times,
            rate: self.rate + other.rate * times,
        }
    }

    fn max(self, other: Self) -> Self {
        Self {
            enemies: self.enemies.max(other.enemies),
            shots: self.shots.max(other.shots),
            rate: self.rate.max(other.rate),
        }
    }

    /// The first limit that it is past, in words.
    fn excess(self) -> Option<String> {
        let totals = [
            (self.enemies, ENEMY_LIMIT, "enemies"),
            (self.shots, SHOT_LIMIT, "shots at once"),
            (self.rate, RATE_LIMIT, "shots and blows a second"),
        ];
        let mut past = totals
            .into_iter()
            .filter(|&(total, limit, _)| total > limit as f64);
        let (total, limit, what) = past.next()?;
        Some(format!("up to {total:.0} {what}, and the limit is {limit}"))
    }
}

type Loads<'l> = BTreeMap<&'l str, Load>;

/// What takes a level past a limit at any of some difficulties.
pub(super) fn mistakes(level: &Level, difficulties: &[&Odds]) -> Vec<Mistake> {
    let tempos = difficulties.iter().map(|odds| tempo(level, odds));
    let (tempo, mut found) = (tempos.fold(0.0, f32::max), Vec::new());
    if level.hero.items.len() > CARRIED_LIMIT {
        let message = format!("the hero can begin with at most {CARRIED_LIMIT} items");
        found.push(Mistake::new(KeyPath::top("hero").to("items"), message));
    }
    for (path, item) in keys::items(level) {
        volleys(&path, item, &mut found);
    }
    let before = found.len();
    for (path, attack) in keys::attacks(level) {
        if let Some(excess) = own_load(attack, tempo).excess() {
            let mistake = Mistake::new(path, format!("this attack makes {excess}"));
            found.push(mistake.help("lower its `count` or `lifetime`, or raise its `every`"));
        }
    }
    // An attack that is too much alone would be blamed again on each spawn that has it.
    if found.len() > before {
        return found;
    }
    match loads(level, tempo) {
        Ok(loads) => found.extend(overflow(level, tempo, &loads)),
        Err(id) => {
            let message = format!("what {} summons multiplies without end", quoted(id));
            let mistake = Mistake::new(KeyPath::top("enemies").to(id), message);
            found.push(mistake.help("end the line with a kind that summons nothing"));
        }
    }
    found
}

/// Holds the enemies of a floor in play, given by the index of each one's kind, to the limits.
///
/// Each counts as half, since it may be the corpse of one whose successor is there too.
pub(super) fn crowd(level: &Level, odds: &Odds, members: &[usize]) -> Option<Mistake> {
    let (tempo, kinds) = (tempo(level, odds), level.enemies.values());
    let loads: Vec<_> = kinds.map(|kind| load(kind, tempo, &Loads::new())).collect();
    let members = members.iter().filter_map(|&kind| loads.get(kind));
    let total = members.fold(Load::default(), |total, &one| total.plus(one, 0.5));
    let message = format!("those on the floor come to {}", total.excess()?);
    Some(Mistake::new(KeyPath::top("enemies"), message))
}

/// What the shots in use are multiplied by: more of them, or slower ones.
fn tempo(level: &Level, odds: &Odds) -> f32 {
    level.tempo * odds.tempo / (level.pace * odds.pace).min(1.0)
}

fn own_load(attack: &Attack, tempo: f32) -> Load {
    let volleys = f64::from(attack.burst) * f64::from(tempo / attack.every.0);
    let (blows, shells) = match &attack.pattern {
        Pattern::Mortar(mortar) => (mortar.count, f64::from(mortar.fuse.0) * volleys + 1.0),
        Pattern::Heal(_) | Pattern::Summon(_) => (CALL_COST, 0.0),
        pattern => (pattern.shots().max(1), 0.0),
    };
    Load {
        enemies: 0.0,
        shots: attack.shots_in_use(tempo) + shells * f64::from(blows),
        // However seldom it comes, an attack takes memory, and time in every tick.
        rate: (volleys * f64::from(blows)).max(1.0),
    }
}

/// Finds the weapons and perks that could fill the hero's own pool.
fn volleys(path: &KeyPath, item: &Item, found: &mut Vec<Mistake>) {
    let weapon = match &item.form {
        Form::Weapon(weapon) => Some((path.clone(), &weapon.volley, weapon.every.0)),
        _ => None,
    };
    let perks = keys::each(path.to("perks"), &item.perks);
    let perks = perks.filter_map(|(path, perk)| match &perk.effect {
        Effect::Shots(volley) => Some((path.to("do"), volley, TICK)),
        _ => None,
    });
    for (path, volley, every) in perks.chain(weapon) {
        let uses = (volley.lifetime.0 + volley.linger.0) / every.max(TICK) + 1.0;
        let load = Load {
            shots: f64::from(uses) * f64::from(volley.count),
            ..Load::default()
        };
        if let Some(excess) = load.excess() {
            let mistake = Mistake::new(path, format!("this fires {excess}"));
            found.push(mistake.help("lower its `count` or `lifetime`"));
        }
    }
}

/// The load of each kind, or one of the level's own whose summons never settle.
fn loads(level: &Level, tempo: f32) -> Result<Loads<'_>, &str> {
    let all = Catalog::built_in().enemies.iter().chain(&level.enemies);
    let kinds: BTreeMap<&str, &EnemyKind> = all.map(|(id, kind)| (&**id, &**kind)).collect();
    let grown = |loads: &Loads| -> Loads<'_> {
        let kinds = kinds.iter();
        kinds
            .map(|(&id, kind)| (id, load(kind, tempo, loads)))
            .collect()
    };
    let mut loads = grown(&Loads::new());
    let mut next = grown(&loads);
    for _ in 0..GENERATIONS {
        if next == loads {
            return Ok(loads);
        }
        loads = next;
        next = grown(&loads);
    }
    let mut own = level.enemies.keys().map(|id| &**id);
    let growing = |id: &&str| next[id] != loads[id] || loads[id].enemies.is_infinite();
    own.find(growing).map_or(Ok(next.clone()), Err)
}

/// The load of a kind, given those of the generation that it summons.
fn load(kind: &EnemyKind, tempo: f32, loads: &Loads) -> Load {
    let body = Load {
        enemies: 1.0,
        ..Load::default()
    };
    let turns = kind.phases.iter().flat_map(|phase| &phase.patterns);
    let routines = turns.map(|turn| &turn.routine).chain([&kind.routine]);
    let in_life = routines.flat_map(|routine| &routine.attack.0);
    armed(body, in_life, &kind.on_death.0, tempo, loads)
}

/// The load of a body with attacks. What it leaves when it dies takes its place.
fn armed<'a>(
    body: Load,
    in_life: impl Iterator<Item = &'a Attack> + Clone,
    in_death: &'a [Attack],
    tempo: f32,
    loads: &Loads,
) -> Load {
    let summoned = |total: Load, attack: &Attack, number: fn(&Summon) -> u32| match &attack.pattern
    {
        Pattern::Summon(summon) => total.plus(load_of(&summon.enemy, loads), number(summon)),
        _ => total,
    };
    let attacks = in_life.clone().chain(in_death);
    let own = attacks.fold(body, |total, attack| total.plus(own_load(attack, tempo), 1));
    let remains = in_death.iter();
    let remains = remains.fold(Load::default(), |total, it| {
        summoned(total, it, |s| s.count)
    });
    in_life.fold(own.max(remains), |total, it| {
        summoned(total, it, |s| s.limit)
    })
}

fn load_of(id: &str, loads: &Loads) -> Load {
    loads.get(id).copied().unwrap_or_default()
}

/// The spawn or zone that takes the level past a limit.
fn overflow(level: &Level, tempo: f32, loads: &Loads) -> Option<Mistake> {
    let elites = Catalog::built_in().elites.iter().chain(&level.elites);
    let extras: Loads = elites
        .map(|(id, elite)| {
            let (in_life, in_death) = (elite.attack.0.iter(), &elite.on_death.0);
            (
                &**id,
                armed(Load::default(), in_life, in_death, tempo, loads),
            )
        })
        .collect();
    let spawns = keys::spawns(level).map(|(path, spawn, _)| {
        let extra = load_of(spawn.elite.as_deref().unwrap_or(""), &extras);
        (
            path,
            load_of(&spawn.enemy, loads).plus(extra, 1),
            spawn.count,
        )
    });
    let zones = keys::top("zone", &level.zone).map(|(path, zone)| {
        let mut load = load_of(&zone.enemy, loads);
        // The shots of dead dwellers may still be flying when those of their successors are.
        load.shots *= 2.0;
        (path, load, zone.count)
    });
    let mut total = Load::default();
    spawns.chain(zones).find_map(|(path, load, count)| {
        total = total.plus(load, count);
        let message = format!("with this, the level has {}", total.excess()?);
        Some(Mistake::new(path.to("count"), message))
    })
}
