//! Boosts in words: what changes, by how much, and when.

use super::words::number;
use crate::content::{Boost, Condition, Hand, LOW_HEALTH, Stat};

pub(super) fn describe_boost(boost: &Boost) -> String {
    change(boost.stat, boost.by, boost.hand) + &condition(boost.when)
}

pub(super) fn change(stat: Stat, by: f32, hand: Option<Hand>) -> String {
    let (own, shots) = match hand {
        None => ("", "shots"),
        Some(Hand::Fan) => ("fan ", "turned shots"),
        Some(Hand::Ranged) => ("weapon ", "weapon shots"),
    };
    let signed = |value: f32| format!("{}{}", if value < 0.0 { "" } else { "+" }, number(value));
    let amount = if stat.is_share() {
        signed(by * 100.0) + "%"
    } else {
        signed(by)
    };
    match stat {
        Stat::Damage => format!("{amount} {own}damage"),
        Stat::Haste if hand == Some(Hand::Fan) => format!("{amount} fan recovery speed"),
        Stat::Haste => format!("{amount} {own}attack speed"),
        Stat::Push => format!("{amount} {own}knockback"),
        Stat::ShotSpeed => format!("{amount} speed of {shots}"),
        Stat::ExtraShots => format!("{shots} split: {amount} each"),
        Stat::Pierce => format!("{shots} {}pierce", if by < 1.0 { "may not " } else { "" }),
        Stat::PierceGain => format!(
            "{shots} gain {}% damage with each enemy pierced",
            number(by * 100.0)
        ),
        Stat::Homing => format!("{shots} seek enemies: {amount} degrees a second"),
        Stat::Bounces => format!("{shots} rebound from walls: {amount} times"),
        Stat::Blast => format!("{shots} burst for their damage again: {amount} radius"),
        Stat::Reach => format!("{amount} fan reach"),
        Stat::Arc => format!("{amount} degrees of fan arc"),
        Stat::TurnLimit => format!("{amount} shots sent back by one swing"),
        Stat::TurnedDamage => format!("{amount} damage of turned shots"),
        Stat::TurnHeavy => format!(
            "the fan {} heavy shots",
            if by < 1.0 { "may not turn" } else { "turns" }
        ),
        Stat::Hearts => format!("{amount} hearts"),
        Stat::Speed => format!("{amount} walking speed"),
        Stat::Mercy => format!("{amount} time safe after a hit"),
        Stat::DashDistance => format!("{amount} dash distance"),
        Stat::DashHaste => format!("{amount} dash recovery speed"),
        Stat::MaxAmmo => format!("{amount} room for ammo"),
        Stat::AmmoGain => format!("{amount} ammo won by the fan"),
        Stat::GaleGain => format!("{amount} gale charge from turned shots"),
        Stat::GaleDamage => format!("{amount} gale damage"),
        Stat::Magnet => format!("{amount} pickup range"),
        Stat::Greed => format!("{amount} coins from enemies"),
        Stat::Luck => format!("{amount} chance of drops"),
        Stat::Prices => format!("{amount} shop prices"),
    }
}

pub(super) fn condition(condition: Option<Condition>) -> String {
    match condition {
        None => String::new(),
        Some(Condition::LowHealth) => format!(" at {LOW_HEALTH} hearts or fewer"),
        Some(Condition::FullHealth) => " at full health".into(),
        Some(Condition::Still) => " while you stand still".into(),
        Some(Condition::GaleReady) => " while the gale is charged".into(),
        Some(Condition::NoAmmo) => " while you are out of ammo".into(),
        Some(Condition::FullAmmo) => " while your ammo is full".into(),
        Some(Condition::Chain) => " while a chain multiplies your score".into(),
    }
}
