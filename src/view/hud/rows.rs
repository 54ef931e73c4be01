//! The row above the world, which says how things stand, and the row below, which names the keys.

use super::Keys;
use super::news::News;
use super::strip::Parts;
use crate::content::{Goal, ItemClass, TICKS_PER_SECOND};
use crate::sim::{GALE_CHARGE, RoomState, World};
use crate::view::text::{Grouped, Pen, Pips};
use crate::view::{Ink, Look, is_fan_down};

const HEARTS: Pips = Pips {
    full: '♥',
    hollow: '♡',
    ascii: ('#', '-'),
};
const GAUGE: Pips = Pips {
    full: '━',
    hollow: '┄',
    ascii: ('=', '-'),
};
const WARDS: Pips = Pips {
    full: '◆',
    hollow: '◇',
    ascii: ('*', '-'),
};
/// More than this many of anything are given as a number.
const MOST_PIPS: u32 = 10;
const GALE_PIPS: u32 = 8;
const AMMO_PIPS: u32 = 6;
/// The multiplier dims when this share of its time is left.
const CHAIN_ENDING: f32 = 0.3;

/// Where there is no bottom row, the top one also counts the ammunition.
pub(super) fn top(world: &World, keys: &Keys, news: &News, has_bottom: bool, look: Look) -> Parts {
    let boss = news
        .boss(world)
        .and_then(|(boss, _)| world.kind_name(boss.kind));
    Parts {
        left: Pen::of(look, |pen| {
            health(world, pen);
            gale(world, keys, pen);
            if !has_bottom && world.kit.weapon().is_some() {
                pen.put(Ink::Dim, "  ammo ")
                    .put(Ink::Text, world.hero.ammo as u32);
            }
        }),
        middle: Pen::of(look, |pen| match boss {
            Some(name) => _ = pen.put(Ink::Title, name),
            None => _ = pen.put(Ink::Text, &world.level.name),
        }),
        right: Pen::of(look, |pen| {
            if boss.is_none() {
                goal(world, pen);
            }
            purse(world, pen);
        }),
    }
}

fn health(world: &World, pen: &mut Pen) {
    let (hero, most) = (&world.hero, world.max_hp());
    pen.put(Ink::Dim, pen.look.pick("", "hp "));
    if most <= MOST_PIPS {
        pen.pips(Ink::Bad, [hero.hp, most], HEARTS);
    } else {
        pen.put(
            Ink::Bad,
            format_args!("{}{}/{most}", pen.look.pick("♥ ", ""), hero.hp),
        );
    }
    if hero.lives > 0 {
        pen.put(Ink::Dim, " lives ").put(Ink::Text, hero.lives);
    }
}

fn gale(world: &World, keys: &Keys, pen: &mut Pen) {
    let charge = (world.hero.gale / GALE_CHARGE * GALE_PIPS as f32) as u32;
    pen.put(Ink::Dim, "  ");
    if world.hero.bombs > 0 {
        let gales = u64::from(world.hero.bombs) + u64::from(charge >= GALE_PIPS);
        let times = pen.look.pick('×', 'x');
        pen.put(
            Ink::Selected,
            format_args!(" {} gale {times}{gales} ", keys.gale),
        );
    } else if world.gale_ready() {
        pen.put(Ink::Selected, format_args!(" {} gale ", keys.gale));
    } else {
        pen.put(Ink::Dim, "gale");
    }
    if charge < GALE_PIPS {
        pen.put(Ink::Dim, " ")
            .pips(Ink::Key, [charge, GALE_PIPS], GAUGE);
    }
}

fn goal(world: &World, pen: &mut Pen) {
    let sealed = world
        .rooms
        .iter()
        .zip(&world.level.room)
        .find_map(|(state, room)| match *state {
            RoomState::Sealed { sent } => Some((sent, room.wave.len())),
            _ => None,
        });
    match (sealed, &world.level.goal) {
        (Some((sent, waves @ 2..)), _) => pen
            .put(Ink::Dim, "wave ")
            .put(Ink::Ward, format_args!("{sent}/{waves}")),
        (_, None) => return,
        _ if world.progress.met => pen.put(
            Ink::Good,
            if world.level.exit.is_some() {
                "way open"
            } else {
                "done"
            },
        ),
        (_, Some(Goal::Wards { count })) if *count <= MOST_PIPS => pen
            .put(Ink::Dim, "wards ")
            .pips(Ink::Ward, [world.wards_broken(), *count], WARDS),
        (_, Some(Goal::Wards { count })) => pen
            .put(Ink::Dim, "wards ")
            .put(Ink::Ward, format_args!("{}/{count}", world.wards_broken())),
        (_, Some(Goal::Survive { seconds })) => {
            let left = u64::from(seconds.ticks())
                .saturating_sub(world.tick)
                .div_ceil(TICKS_PER_SECOND.into());
            pen.put(Ink::Dim, "survive ")
                .put(Ink::Ward, format_args!("{}:{:02}", left / 60, left % 60))
        }
        (_, Some(Goal::Clear)) => pen
            .put(Ink::Dim, "foes ")
            .put(Ink::Ward, world.living().count() + world.arrivals.len()),
        (_, Some(Goal::Boss)) => return,
    }
    .put(Ink::Dim, "  ");
}

fn purse(world: &World, pen: &mut Pen) {
    let (coins, tally) = (world.hero.coins, &world.hero.tally);
    if coins > 0 {
        pen.put(
            Ink::Warn,
            format_args!("{}{coins}  ", pen.look.pick("¤ ", "$")),
        );
    }
    if tally.multiplier() > 1 {
        let ink = if tally.chain_share() > CHAIN_ENDING {
            Ink::Key
        } else {
            Ink::Dim
        };
        pen.put(
            ink,
            format_args!("{}{} ", pen.look.pick('×', 'x'), tally.multiplier()),
        );
    }
    pen.put(Ink::Text, Grouped(tally.score))
        .put(Ink::Dim, " pts");
}

pub(super) fn bottom(world: &World, keys: &Keys, news: &News, look: Look) -> Parts {
    let hero = &world.hero;
    Parts {
        left: Pen::of(look, |pen| {
            hint(pen, &keys.swing, "fan  ", !is_fan_down(hero));
            hint(pen, &keys.dash, "dash  ", hero.dash_wait() == 0);
            weapon(world, keys, pen);
        }),
        middle: Pen::of(look, |_| {}),
        right: Pen::of(look, |pen| match (news.note(), &keys.menus) {
            (Some(note), _) => note.write(world, pen),
            (None, Some([pack, help])) => {
                hint(pen, pack, "pack  ", true);
                hint(pen, help, "help", true);
            }
            (None, None) => {}
        }),
    }
}

/// A key and what it does. While it would do nothing it is faint, and without colour it is not bold.
fn hint(pen: &mut Pen, key: &str, deed: &str, is_ready: bool) {
    let [key_ink, ink] = if is_ready {
        [Ink::Key, Ink::Dim]
    } else {
        [Ink::Empty; 2]
    };
    pen.put(key_ink, key).put(ink, " ").put(ink, deed);
}

fn weapon(world: &World, keys: &Keys, pen: &mut Pen) {
    let (Some(piece), Some(weapon)) = (
        world.pack.worn(ItemClass::Weapon).next(),
        world.kit.weapon(),
    ) else {
        return;
    };
    let (piece, ammo) = (&world.pack.pieces()[piece], world.hero.ammo);
    hint(
        pen,
        &keys.fire,
        piece.item.name.as_deref().unwrap_or(&piece.id),
        ammo >= weapon.ammo,
    );
    let full = (ammo.floor() / world.max_ammo() * AMMO_PIPS as f32).ceil() as u32;
    pen.put(Ink::Dim, " ")
        .pips(Ink::Text, [full, AMMO_PIPS], GAUGE);
    pen.put(Ink::Text, format_args!(" {}", ammo as u32));
}
