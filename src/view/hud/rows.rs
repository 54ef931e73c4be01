//! The words of the row above the world, which says how things stand, and of the row below, which
//! names the keys. They take nothing from the world but names.

use super::Keys;
use super::readout::{AMMO_PIPS, GALE_PIPS, Means, Quiver, Standing, Task, weapon_in_hand};
use super::strip::Parts;
use crate::sim::World;
use crate::view::text::{Grouped, Pen, Pips};
use crate::view::{Ink, Look};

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

pub(super) fn top(standing: &Standing, world: &World, keys: &Keys, look: Look) -> Parts {
    let boss = standing.boss.and_then(|kind| world.kind_name(kind));
    Parts {
        left: Pen::of(look, |pen| {
            health(standing, pen);
            gale(standing, keys, pen);
            if let Some(ammo) = standing.ammo {
                pen.put(Ink::Dim, "  ammo ").put(Ink::Text, ammo);
            }
        }),
        middle: Pen::of(look, |pen| match boss {
            Some(name) => _ = pen.put(Ink::Title, name),
            None => _ = pen.put(Ink::Text, &world.level.name),
        }),
        right: Pen::of(look, |pen| {
            if let Some(left) = standing.task {
                task(left, pen).put(Ink::Dim, "  ");
            }
            purse(standing, pen);
        }),
    }
}

fn health(standing: &Standing, pen: &mut Pen) {
    let [full, all] = standing.hearts;
    pen.put(Ink::Dim, pen.look.pick("", "hp "));
    if all <= MOST_PIPS {
        pen.pips(Ink::Bad, standing.hearts, HEARTS);
    } else {
        let sign = pen.look.pick("♥ ", "");
        pen.put(Ink::Bad, format_args!("{sign}{full}/{all}"));
    }
    if standing.lives > 0 {
        pen.put(Ink::Dim, " lives ").put(Ink::Text, standing.lives);
    }
}

fn gale(standing: &Standing, keys: &Keys, pen: &mut Pen) {
    let (key, times) = (&keys.gale, pen.look.pick('×', 'x'));
    let is_charged = standing.gale >= GALE_PIPS;
    let gales = u64::from(standing.bombs) + u64::from(is_charged);
    pen.put(Ink::Dim, "  ");
    match (standing.is_gale_ready, standing.bombs) {
        (false, _) => pen.put(Ink::Dim, "gale"),
        (_, 0) => pen.put(Ink::Selected, format_args!(" {key} gale ")),
        _ => pen.put(Ink::Selected, format_args!(" {key} gale {times}{gales} ")),
    };
    if !is_charged {
        pen.put(Ink::Dim, " ")
            .pips(Ink::Key, [standing.gale, GALE_PIPS], GAUGE);
    }
}

fn task(task: Task, pen: &mut Pen) -> &mut Pen {
    match task {
        Task::Waves { sent, of } => pen
            .put(Ink::Dim, "wave ")
            .put(Ink::Ward, format_args!("{sent}/{of}")),
        Task::Wards { broken, of } if of <= MOST_PIPS => {
            pen.put(Ink::Dim, "wards ")
                .pips(Ink::Ward, [broken, of], WARDS)
        }
        Task::Wards { broken, of } => pen
            .put(Ink::Dim, "wards ")
            .put(Ink::Ward, format_args!("{broken}/{of}")),
        Task::Survive { seconds } => pen.put(Ink::Dim, "survive ").put(
            Ink::Ward,
            format_args!("{}:{:02}", seconds / 60, seconds % 60),
        ),
        Task::Foes(count) => pen.put(Ink::Dim, "foes ").put(Ink::Ward, count),
        Task::Leave => pen.put(Ink::Good, "way open"),
        Task::Done => pen.put(Ink::Good, "done"),
    }
}

fn purse(standing: &Standing, pen: &mut Pen) {
    let (coins, multiplier) = (standing.coins, standing.multiplier);
    let [coin, times] = pen.look.pick(["¤ ", "×"], ["$", "x"]);
    if coins > 0 {
        pen.put(Ink::Warn, format_args!("{coin}{coins}  "));
    }
    if multiplier > 1 {
        let ink = match standing.is_chain_ending {
            true => Ink::Dim,
            false => Ink::Key,
        };
        pen.put(ink, format_args!("{times}{multiplier} "));
    }
    pen.put(Ink::Text, Grouped(standing.score))
        .put(Ink::Dim, " pts");
}

pub(super) fn bottom(means: &Means, world: &World, keys: &Keys, look: Look) -> Parts {
    Parts {
        left: Pen::of(look, |pen| {
            hint(pen, &keys.swing, "fan  ", means.can_swing);
            hint(pen, &keys.dash, "dash  ", means.can_dash);
            if let Some((quiver, piece)) = means.weapon.as_ref().zip(weapon_in_hand(world)) {
                weapon(quiver, piece.name(), keys, pen);
            }
        }),
        middle: Pen::of(look, |_| {}),
        right: Pen::of(look, |pen| match (means.note, &keys.menus) {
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

fn weapon(quiver: &Quiver, name: &str, keys: &Keys, pen: &mut Pen) {
    hint(pen, &keys.fire, name, quiver.can_fire);
    pen.put(Ink::Dim, " ")
        .pips(Ink::Text, [quiver.pips, AMMO_PIPS], GAUGE)
        .put(Ink::Text, format_args!(" {}", quiver.ammo));
}
