//! The definitions inside a save or a replay, held to the ranges and the limits of a level file.
//!
//! Names and places are not checked: the game passes over what it cannot find, and a save must
//! still open when the built-in content has changed.

use std::sync::{Arc, LazyLock};

use super::{census, ground};
use crate::content::{Catalog, Elite, EnemyKind, HeroKind, KeyPath, Level, Mistake, Odds, Shape};
use crate::sim::Pack;

/// What a difficulty may multiply the tempo and the pace by.
const ODDS: std::ops::RangeInclusive<f32> = 0.1..=10.0;
/// A little more than the most that an elite multiplies a speed, a score or coins by.
const ELITE_FACTOR: u8 = 128;

/// The definitions of a floor in play.
#[derive(Debug)]
pub struct Definitions<'g> {
    /// The floor's level.
    pub level: &'g Level,
    /// The kind of each enemy that is on the floor or yet to appear, as its index in the level.
    pub crowd: &'g [usize],
    /// The difficulty.
    pub odds: &'g Odds,
    /// The hero.
    pub hero: &'g HeroKind,
    /// What they carry.
    pub pack: &'g Pack,
}

impl Definitions<'_> {
    /// The first thing in them, or in the written levels of their game, that no file could give.
    pub fn mistake(&self, written: &[Level]) -> Option<Mistake> {
        static HERO: LazyLock<Shape> = LazyLock::new(Shape::of::<HeroKind>);

        if !ODDS.contains(&self.odds.tempo) || !ODDS.contains(&self.odds.pace) {
            let message = "its `tempo` or `pace` is out of range";
            return Some(Mistake::new(KeyPath::top("odds"), message));
        }
        let mut levels = [self.level].into_iter().chain(written);
        HERO.misfit(self.hero)
            .or_else(|| levels.find_map(|level| of_level(level, self.odds)))
            .or_else(|| of_level(&self.carried(), self.odds))
            .or_else(|| census::crowd(self.level, self.odds, self.crowd))
    }

    /// An empty level that defines each piece of the pack. Two pieces with one id may differ.
    fn carried(&self) -> Level {
        let pieces = self.pack.pieces().iter().enumerate();
        let items =
            pieces.map(|(place, it)| (format!("{}#{place}", it.id).into(), it.item.clone()));
        Level {
            items: items.collect(),
            ..Level::default()
        }
    }
}

fn of_level(level: &Level, odds: &Odds) -> Option<Mistake> {
    // What is built in needs no check, and is most of a level in play.
    let (catalog, mut own) = (Catalog::built_in(), level.clone());
    own.items
        .retain(|id, item| catalog.items.get(id) != Some(item));
    own.enemies
        .retain(|id, kind| catalog.enemies.get(id) != Some(kind));
    for (_, kind) in own
        .enemies
        .iter_mut()
        .filter(|(id, _)| Elite::base_of(id).is_some())
    {
        demote(Arc::make_mut(kind));
    }
    Level::shape()
        .misfit(&own)
        .or_else(|| ground::extent(&own))
        .or_else(|| census::mistakes(&own, &[odds]).into_iter().next())
}

/// Brings whatever an elite can make of a kind's numbers back within the ranges of their keys.
fn demote(kind: &mut EnemyKind) {
    kind.hp = libm::cbrtf(kind.hp);
    kind.speed /= f32::from(ELITE_FACTOR);
    kind.coins /= f32::from(ELITE_FACTOR);
    kind.score /= u32::from(ELITE_FACTOR);
}
