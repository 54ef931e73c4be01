//! Items in words. Every sentence is made from the item's own numbers, so none can be out of date.

use super::{
    Boost, Condition, Effect, Fan, Form, Hand, Item, LOW_HEALTH, Perk, Resource, Stat, Status,
    Trigger, Volley, Weapon,
};

impl Item {
    /// What it does, as a few short sentences.
    pub fn describe(&self) -> Vec<String> {
        let form = match &self.form {
            Form::Fan(fan) => describe_fan(fan),
            Form::Weapon(weapon) => describe_weapon(weapon),
            Form::Pickup(pickup) if !pickup.cycle.is_empty() => {
                vec![format!("changes every {} s", number(pickup.every.0))]
            }
            _ => Vec::new(),
        };
        let own = self.class().hand();
        let boosts = self
            .boosts
            .iter()
            .map(|boost| describe_boost(&boost.held_in(own)));
        let perks = self
            .perks
            .iter()
            .map(|perk| describe_perk(&perk.held_in(own)));
        form.into_iter()
            .chain(boosts)
            .chain(perks)
            .map(|clause| sentence(&clause))
            .collect()
    }
}

fn describe_fan(fan: &Fan) -> Vec<String> {
    let arc = (fan.swing.to - fan.swing.from).abs();
    let [damage, reach, arc, strike, recover, miss] = [
        fan.damage,
        fan.swing.reach,
        arc,
        fan.strike.0,
        fan.recover.0,
        fan.miss.0,
    ]
    .map(number);
    vec![
        format!("{damage} damage, reach {reach}, over {arc} degrees"),
        format!("strikes for {strike} s; recovers in {recover} s, or {miss} s after a miss"),
    ]
}

fn describe_weapon(weapon: &Weapon) -> Vec<String> {
    let rhythm = match weapon.draw {
        Some(draw) => format!("draws in {} s", number(draw.0)),
        None => format!("every {} s", number(weapon.every.0)),
    };
    vec![
        volley(&weapon.volley),
        format!("{rhythm}, for {} ammo", number(weapon.ammo)),
    ]
}

/// Such as "3 piercing shots of 2 damage".
fn volley(volley: &Volley) -> String {
    let lies_still = volley.speed == 0.0 && volley.acceleration == 0.0;
    let traits = [
        (volley.homing > 0.0, "seeking "),
        (volley.acceleration < 0.0, "returning "),
        (volley.bounces > 0, "rebounding "),
        (volley.pierce, "piercing "),
    ];
    let traits: String = traits
        .iter()
        .filter(|(has, _)| *has)
        .map(|(_, word)| *word)
        .collect();
    let shots = counted(
        volley.count,
        &format!("{traits}{}", if lies_still { "blade" } else { "shot" }),
    );
    let ring = if volley.arc >= 360.0 {
        "a ring of "
    } else {
        ""
    };
    let mut text = format!("{ring}{shots} of {} damage", number(volley.damage));
    if lies_still {
        text += &format!(", on the ground for {} s", number(volley.lifetime.0));
    }
    if volley.blast > 0.0 {
        text += &format!(", bursting for as much within {}", number(volley.blast));
    }
    text
}

fn describe_boost(boost: &Boost) -> String {
    change(boost.stat, boost.by, boost.hand) + &condition(boost.when)
}

fn change(stat: Stat, by: f32, hand: Option<Hand>) -> String {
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

fn condition(condition: Option<Condition>) -> String {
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

fn describe_perk(perk: &Perk) -> String {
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

fn counted(count: u32, noun: &str) -> String {
    if count == 1 {
        format!("a {noun}")
    } else {
        format!("{count} {noun}s")
    }
}

fn ordinal(nth: u32) -> String {
    let suffix = match (nth % 100, nth % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{nth}{suffix}")
}

/// To two decimals at most.
fn number(value: f32) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).chain(['.']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(item: &str) -> Vec<String> {
        toml::from_str::<Item>(item).unwrap().describe()
    }

    #[test]
    fn a_weapon_is_described_from_its_numbers() {
        let bow = "kind = 'weapon'\ndraw = 0.6\nammo = 2\ncount = 3\ndamage = 4.5\npierce = true";
        assert_eq!(
            described(bow),
            [
                "3 piercing shots of 4.5 damage.",
                "Draws in 0.6 s, for 2 ammo."
            ]
        );
    }

    #[test]
    fn a_share_reads_as_a_percentage_with_its_hand_and_condition() {
        let charm = "kind = 'charm'\nboosts = [{ stat = 'damage', by = -0.3, hand = 'fan', when = 'still' }]";
        assert_eq!(described(charm), ["-30% fan damage while you stand still."]);
    }

    #[test]
    fn what_a_weapon_does_of_itself_is_said_of_the_weapon_alone() {
        let bell =
            "kind = 'weapon'\nperks = [{ on = 'attack', do = { kind = 'dispel', radius = 11 } }]";
        assert_eq!(
            described(bell)[2],
            "Each weapon attack: breaks the shots within 11."
        );
    }

    #[test]
    fn a_perk_names_its_occasion_and_its_effect() {
        let gem = "kind = 'gem'
            [[perks]]
            on = 'kill'
            nth = 12
            against = 'chill'
            chance = 0.5
            do = { kind = 'afflict', status = 'burn', seconds = 3, radius = 8 }";
        let expected = "Every 12th kill of a chilled enemy (50% chance): \
                        burns all within 8 for 3 s (1 damage a second).";
        assert_eq!(described(gem), [expected]);
    }
}
