//! Perks in words: the occasion, and then the effect.

use super::boost::{change, condition};
use super::volley;
use super::words::{number, ordinal};
use crate::content::{Effect, Hand, Perk, Resource, Status, Trigger};

pub(super) fn describe_perk(perk: &Perk) -> String {
    let mut text = occasion(perk);
    if let Some(status) = perk.against {
        text += &format!(" of a {} enemy", ailment(status).1);
    }
    text += &condition(perk.when);
    if perk.chance < 1.0 {
        text += &format!(" ({}% chance)", number(perk.chance * 100.0));
    }
    let effect = effect(&perk.effect, perk.hand);
    if text.is_empty() {
        effect
    } else {
        format!("{}: {effect}", text.trim_start())
    }
}

fn occasion(perk: &Perk) -> String {
    let deed = match perk.on {
        Trigger::Pickup => return String::new(),
        Trigger::Attack => "attack",
        Trigger::Miss => "missed swing",
        Trigger::Turn => "shot sent back",
        Trigger::Hit => "hit",
        Trigger::Kill if perk.effect.lasts() => "scoring kill",
        Trigger::Kill => "kill",
        Trigger::Dash => "dash",
        Trigger::Land => "landing from a dash",
        Trigger::Dodge => "dash through harm",
        Trigger::Hurt => "hit that you take",
        Trigger::Gale => "gale",
        Trigger::Coin => "pile of coins picked up",
        Trigger::Clear => "room or ward cleared",
        Trigger::Floor => "new floor",
        Trigger::Second => "second of a fight",
    };
    let hand = match perk.hand.filter(|_| perk.on.is_per_hand()) {
        None => "",
        Some(Hand::Fan) => "fan ",
        Some(Hand::Ranged) => "weapon ",
    };
    match perk.nth {
        0 | 1 => format!("each {hand}{deed}"),
        nth => format!("every {} {hand}{deed}", ordinal(nth)),
    }
}

fn effect(effect: &Effect, hand: Option<Hand>) -> String {
    match *effect {
        Effect::Shots(ref shots) => volley(shots),
        Effect::Blast { radius, damage, .. } => {
            format!(
                "a blast of {} damage within {}",
                number(damage),
                number(radius)
            )
        }
        Effect::Lightning { jumps, damage } => {
            format!(
                "lightning of {} damage leaps to {jumps} more",
                number(damage)
            )
        }
        Effect::Afflict {
            status,
            seconds,
            radius,
        } => {
            let (verb, _, meaning) = ailment(status);
            let whom = if radius > 0.0 {
                format!(" all within {}", number(radius))
            } else {
                String::new()
            };
            format!("{verb}{whom} for {} s{meaning}", number(seconds.0))
        }
        Effect::Dispel { radius } => format!("breaks the shots within {}", number(radius)),
        Effect::Surge { stat, by, seconds } => {
            format!("{} for {} s", change(stat, by, hand), number(seconds.0))
        }
        Effect::Gain { what, amount } => gain(what, amount),
        Effect::Refresh => "the dash and the fan are ready again".into(),
    }
}

/// A status as a verb, as an adjective, and what it means.
fn ailment(status: Status) -> (&'static str, &'static str, String) {
    let share = number(status.strength() * 100.0);
    match status {
        Status::Burn => (
            "burns",
            "burning",
            format!(" ({} damage a second)", number(status.strength())),
        ),
        Status::Chill => ("chills", "chilled", format!(" ({share}% slower)")),
        Status::Stun => ("stuns", "stunned", ", but not bosses".into()),
        Status::Mark => (
            "marks",
            "marked",
            format!(" (it takes {share}% more damage)"),
        ),
    }
}

fn gain(what: Resource, amount: i32) -> String {
    let (one, many) = match what {
        Resource::Barrier if amount > 0 => return "a barrier that takes the next hit".into(),
        Resource::Barrier => return "your barrier is lost".into(),
        Resource::Health => ("health", "health"),
        Resource::Ammo => ("ammo", "ammo"),
        Resource::Gale => ("gale charge", "gale charge"),
        Resource::Coins => ("coin", "coins"),
        Resource::Bombs => ("bomb", "bombs"),
        Resource::Lives => ("life", "lives"),
        Resource::Score => ("point", "points"),
    };
    format!(
        "{amount:+} {}",
        if amount.unsigned_abs() == 1 {
            one
        } else {
            many
        }
    )
}
