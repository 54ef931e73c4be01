//! The hero's numbers, and what a change to the pack would do to them.

use std::cmp::Ordering;

use crate::app::menu::Phrase;
use crate::content::{Hand, Stat};
use crate::sim::{Action, Kit, World};
use crate::view::Ink;

/// One number to compare: its name, its unit, which way is better, and how to read it from a kit.
type Measure = (
    &'static str,
    &'static str,
    Ordering,
    fn(&Kit) -> Option<f32>,
);

const MORE: Ordering = Ordering::Greater;
const LESS: Ordering = Ordering::Less;

const MEASURES: [Measure; 15] = [
    ("Fan damage", "", MORE, |kit| {
        Some(kit.fan().damage * kit.of(Hand::Fan, Stat::Damage))
    }),
    ("Fan reach", "", MORE, |kit| Some(kit.swing().reach)),
    ("Fan arc", "°", MORE, |kit| {
        Some((kit.swing().to - kit.swing().from).abs())
    }),
    ("Fan recovery", " s", LESS, |kit| {
        Some(kit.fan().recover.0 / kit.of(Hand::Fan, Stat::Haste))
    }),
    ("After a miss", " s", LESS, |kit| {
        Some(kit.fan().miss.0 / kit.of(Hand::Fan, Stat::Haste))
    }),
    ("Turned damage", "%", MORE, |kit| {
        Some(kit.stat(Stat::TurnedDamage) * 100.0)
    }),
    ("Shot damage", "", MORE, |kit| {
        Some(kit.weapon()?.volley.damage * kit.of(Hand::Ranged, Stat::Damage))
    }),
    ("Shots at once", "", MORE, |kit| {
        Some(kit.weapon()?.volley.count as f32 + kit.of(Hand::Ranged, Stat::ExtraShots).floor())
    }),
    ("Rate of fire", "/s", MORE, |kit| {
        let weapon = kit.weapon()?;
        let seconds = weapon.every.0 + weapon.draw.unwrap_or_default().0;
        Some(kit.of(Hand::Ranged, Stat::Haste) / seconds)
    }),
    ("Ammo to fire", "", LESS, |kit| Some(kit.weapon()?.ammo)),
    ("Extra ammo", "", MORE, |kit| Some(kit.stat(Stat::MaxAmmo))),
    ("Extra hearts", "", MORE, |kit| Some(kit.stat(Stat::Hearts))),
    ("Walking speed", "%", MORE, |kit| {
        Some(kit.stat(Stat::Speed) * 100.0)
    }),
    ("Dash length", "%", MORE, |kit| {
        Some(kit.stat(Stat::DashDistance) * 100.0)
    }),
    ("Gale charge", "%", MORE, |kit| {
        Some(kit.stat(Stat::GaleGain) * 100.0)
    }),
];

/// Each number that the pack gives the hero, less those that are nothing.
pub(super) fn numbers(world: &World) -> Vec<Phrase> {
    let kit = Kit::of_pack(&world.pack);
    let numbers = MEASURES
        .iter()
        .map(|(name, unit, _, read)| (name, unit, rounded(read(&kit))));
    numbers
        .filter(|&(.., number)| number != 0.0)
        .map(|(name, unit, number)| {
            Phrase::new(Ink::Dim, format!("{name:<14}"))
                .and(Ink::Text, format!("{number:>5}{unit}"))
        })
        .collect()
}

/// A heading and each number that the action would change, or else why it cannot be done.
pub(super) fn comparison(world: &World, action: Action, heading: &str) -> Vec<Phrase> {
    let after = match world.pack.after(action, world.hero_kind.charms) {
        Ok((pack, _)) => Kit::of_pack(&pack),
        Err(refusal) => return vec![Phrase::default(), Phrase::new(Ink::Bad, refusal)],
    };
    let before = Kit::of_pack(&world.pack);
    let changes = MEASURES.iter().filter_map(|(name, unit, better, read)| {
        let [old, new] = [&before, &after].map(|kit| rounded(read(kit)));
        let (ink, verdict) = match new.total_cmp(&old) {
            Ordering::Equal => return None,
            change if change == *better => (Ink::Good, "better"),
            _ => (Ink::Bad, "worse"),
        };
        let was = Phrase::from(format!("{name:<14}")).and(Ink::Dim, format!("{old:>5} > "));
        let new = format!("{new}{unit}");
        Some(was.and(ink, format!("{new:<8}{verdict}")))
    });
    let mut lines = vec![Phrase::default(), Phrase::new(Ink::Dim, heading)];
    lines.extend(changes);
    if lines.len() == 2 {
        lines.clear();
    }
    lines
}

/// To two decimal places.
fn rounded(number: Option<f32>) -> f32 {
    (number.unwrap_or(0.0) * 100.0).round() / 100.0
}
