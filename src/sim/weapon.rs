//! The ranged weapon: instant or drawn, and the ammunition that it spends.

use glam::Vec2;

use super::shot::fan_out;
use super::{Event, Flight, Refusal, Shot, Source, World};
use crate::content::{Hand, Stat, TICK, TICKS_PER_SECOND, Trigger, Weapon};
use crate::geom::turned;

/// How far in front of the hero a shot starts.
const MUZZLE: f32 = 1.5;
/// Degrees between the extra shots that an item adds.
const FLANK_STEP: f32 = 12.0;
/// The share of its damage, and of its speed, that a shot has when it is loosed undrawn.
const UNDRAWN_DAMAGE: f32 = 0.25;
const UNDRAWN_SPEED: f32 = 0.5;
/// Ammunition that comes back by itself each second, and only up to one use of the weapon.
const TRICKLE: f32 = 0.4;
/// Taken off each reload, so that rounding cannot make a whole number of ticks one more.
const ROUNDING: f32 = 1e-3;

/// Reloads, draws, or fires. Without an `aim` the hero picks a target.
pub(super) fn wield(world: &mut World, aim: Option<Vec2>) {
    let Some(weapon) = world.kit.weapon().cloned() else {
        return;
    };
    let haste = world.kit.of(Hand::Ranged, Stat::Haste);
    let hero = &mut world.hero;
    // What is left over from a reload carries to the next, so that the rate is exact.
    hero.reload = if hero.reload > 0.0 {
        hero.reload - haste
    } else {
        0.0
    };
    if hero.ammo < weapon.ammo {
        hero.ammo = (hero.ammo + TRICKLE * TICK).min(weapon.ammo);
    }
    let aim = |world: &World| aim.unwrap_or_else(|| world.weapon_aim());

    if let Some(drawn) = hero.draw {
        let time = weapon.draw.map_or(0.0, |draw| draw.ticks() as f32);
        if hero.presses.fire.down {
            hero.draw = Some((drawn + haste / time).min(1.0));
            hold(world, aim(world));
        } else {
            let aim = aim(world);
            let arrow = unload(world);
            fire(world, &weapon, aim, drawn, arrow.map(|arrow| arrow.id));
        }
    } else if hero.ammo < weapon.ammo {
        if hero.presses.fire.is_fresh() {
            world.events.push(Event::Refused(Refusal::NoAmmo));
        }
    } else if hero.reload <= 0.0 && hero.presses.fire.take() {
        let aim = aim(world);
        match weapon.draw {
            Some(_) => load(world, &weapon, aim),
            None => fire(world, &weapon, aim, 1.0, None),
        }
    }
}

fn load(world: &mut World, weapon: &Weapon, aim: Vec2) {
    let (id, flight) = (world.new_id(), Flight::Loaded);
    let arrow = Shot {
        id,
        flight,
        ..Shot::of_volley(&weapon.volley, Source::Weapon)
    };
    world.shots.loaded = world.shots.add(arrow);
    world.hero.draw = Some(0.0);
    hold(world, aim);
}

/// Keeps the loaded shot on the bow.
fn hold(world: &mut World, aim: Vec2) {
    let loaded = world.shots.loaded;
    if let Some(arrow) = loaded.and_then(|handle| world.shots.hero.get_mut(handle)) {
        arrow.at = world.hero.at + aim * MUZZLE;
        arrow.direction = aim;
    }
}

/// Takes the loaded shot off the bow, if there is one, and frees its slot.
pub(super) fn unload(world: &mut World) -> Option<Shot> {
    world.hero.draw = None;
    world.shots.hero.release(world.shots.loaded.take()?)
}

/// Fires one use of the weapon. The first shot keeps the id of the `arrow` that was loaded.
fn fire(world: &mut World, weapon: &Weapon, aim: Vec2, drawn: f32, mut arrow: Option<u32>) {
    let mut shot = Shot::of_volley(&weapon.volley, Source::Weapon);
    shot.damage *= UNDRAWN_DAMAGE + (1.0 - UNDRAWN_DAMAGE) * drawn;
    shot.speed *= UNDRAWN_SPEED + (1.0 - UNDRAWN_SPEED) * drawn;
    world.kit.empower(&mut shot, Hand::Ranged);
    let (count, arc) = (weapon.volley.count, weapon.volley.arc);
    let edge = if count > 1 { arc / 2.0 } else { 0.0 };
    let extras = flanks(world.kit.extra_shots(Hand::Ranged)).map(|side| side + edge.copysign(side));
    for degrees in fan_out(count, arc).chain(extras) {
        let (direction, id) = (turned(aim, degrees), arrow.take().unwrap_or(0));
        // It starts at the hero's own centre, so that an enemy at arm's length is not skipped.
        world.launch(Shot { id, ..shot.clone() }, world.hero.at, direction);
    }
    world.hero.ammo = (world.hero.ammo - weapon.ammo).max(0.0);
    world.hero.reload += weapon.every.0 * TICKS_PER_SECOND as f32 - ROUNDING;
    world.events.push(Event::Fired);
    world.occur(Trigger::Attack, world.hero.at, aim).hand = Some(Hand::Ranged);
}

/// The angles of `count` extra shots, to the right and the left in turn.
pub(super) fn flanks(count: u32) -> impl Iterator<Item = f32> {
    let side = |index: u32| if index.is_multiple_of(2) { 1.0 } else { -1.0 };
    (0..count).map(move |index| (index / 2 + 1) as f32 * FLANK_STEP * side(index))
}

/// Gives ammunition that the fan has earned.
pub(super) fn win_ammo(world: &mut World, amount: f32) {
    let won = amount * world.kit.stat(Stat::AmmoGain);
    world.hero.ammo = (world.hero.ammo + won).min(world.max_ammo());
}
