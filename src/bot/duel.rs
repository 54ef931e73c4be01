//! Which enemy to fight, and where to stand to fight it.

use glam::Vec2;

use super::errand::{Errand, Shunned};
use super::hands::range_of;
use super::moment::Moment;
use super::scene::Foe;
use crate::content::Pattern;
use crate::geom::least;
use crate::sim::{Enemy, Source};

/// How many units nearer an enemy seems for being the present quarry, for healing or summoning
/// others, and for being one that can be hurt.
const LOYALTY: f32 = 6.0;
const MENACE: f32 = 14.0;
const OPENNESS: f32 = 60.0;
/// How far inside the fan's reach a bot stands, and how much nearer it lets an enemy come.
const CLOSING: f32 = 2.0;
const COMFORT: f32 = 2.5;
/// How far a bot stands from an enemy that it cannot cut.
const STAND_OFF: f32 = 16.0;
/// An enemy that its own shots hurt this many times as much as a cut is given room to fire.
const RATHER_TURN: f32 = 4.0;
/// How far behind a shield bearer it makes for.
const FLANK: f32 = 4.0;

/// Where a bot would be, dangers aside.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stance {
    /// Within `range` of a point, and in sight of it.
    Approach { to: Vec2, range: f32 },
    /// Walking along a unit vector, or standing if it is zero.
    Move(Vec2),
}

/// The enemy to fight. Peaceful dwellers count only in `ward`, the zone that it has come to break.
pub(super) fn quarry(
    moment: &Moment,
    last: Option<u32>,
    ward: Option<usize>,
    shunned: &Shunned,
) -> Option<Foe> {
    let world = moment.world;
    let room = world.sealed_room();
    let rank = |foe: &Foe| {
        let enemy = world.enemy(foe.id)?;
        let is_last = last == Some(foe.id);
        let wanted = match enemy.origin.zone() {
            _ if room.is_some() => enemy.origin.room() == room,
            Some(zone) if ward == Some(zone) => true,
            Some(zone) => {
                let pays = world.zones[zone].kills < world.level.zone[zone].rewarded_kills();
                (is_last || enemy.is_hostile()) && pays && !shunned.has(Errand::Ward(zone))
            }
            None => is_last || world.tiles.sees(moment.at, foe.at) || moment.is_pointed_at(enemy),
        };
        if !wanted || shunned.has(Errand::Fight(foe.id)) {
            return None;
        }
        let supports = world
            .kind_of(enemy)
            .attacks()
            .any(|attack| matches!(attack.pattern, Pattern::Heal(_) | Pattern::Summon(_)));
        let nearer = LOYALTY * f32::from(is_last)
            + MENACE * f32::from(supports)
            + OPENNESS * openness(moment, enemy);
        Some((foe.at.distance(moment.at) - foe.radius - nearer, *foe))
    };
    least(moment.scene.foes.iter().filter_map(rank))
}

/// The share of its damage, up to all, that the best of the hero's attacks would do.
fn openness(moment: &Moment, enemy: &Enemy) -> f32 {
    let exposures = [Source::Swing, Source::Weapon, Source::Turned]
        .map(|source| moment.world.exposure(enemy, source));
    exposures.into_iter().fold(0.0, f32::max).min(1.0)
}

/// Where to stand against an enemy.
pub(super) fn stance(moment: &Moment, foe: &Foe) -> Stance {
    let world = moment.world;
    let Some(enemy) = world.enemy(foe.id) else {
        return Stance::Move(Vec2::ZERO);
    };
    if let Some(zone) = enemy.origin.zone().map(|zone| &world.level.zone[zone])
        && moment.at.distance(zone.at) > zone.leash_radius - CLOSING
    {
        let range = zone.leash_radius / 2.0;
        return Stance::Approach { to: zone.at, range };
    }

    let [swung, turned] = [Source::Swing, Source::Turned].map(|by| world.exposure(enemy, by));
    let cuts = moment.manner.uses_fan() && swung * RATHER_TURN > turned;
    let reach = match world.kit.weapon() {
        _ if cuts => (world.kit.swing().reach - CLOSING).max(1.0),
        Some(weapon) => STAND_OFF.min(range_of(weapon) - CLOSING),
        None => STAND_OFF,
    };
    let (away, distance) = (moment.at - foe.at).normalize_and_length();
    let gap = distance - foe.radius;
    if gap > reach || !world.tiles.sees(moment.at, foe.at) {
        return Stance::Approach {
            to: foe.at,
            range: reach + foe.radius,
        };
    }
    // A mirror is better waited out, if it ever comes down.
    let waits = world
        .guard_of(enemy)
        .is_some_and(|guard| guard.opens && guard.reflects);
    if foe.is_shielded_from(moment.at) && foe.shield < 360.0 && !waits {
        let behind = foe.at - foe.facing * (foe.radius + FLANK);
        return Stance::Move((behind - moment.at).normalize_or_zero());
    }
    Stance::Move(if gap < reach - COMFORT {
        away
    } else {
        Vec2::ZERO
    })
}
