//! Items in words. Every sentence is made from the item's own numbers, so none can be out of date.

mod boost;
mod perk;
mod words;

use boost::describe_boost;
use perk::describe_perk;
use words::{counted, number, sentence};

use super::{Fan, Form, Item, Volley, Weapon};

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
