//! Deals the rooms of a run, so that none comes twice until all of its kind have.

use strum::IntoEnumIterator;

use crate::content::{BlueprintFile, PlacePlan, Purpose};
use crate::geom::Dice;

/// A shuffled pile of rooms for each purpose.
pub(super) struct Deck(Vec<(Purpose, Vec<BlueprintFile>)>);

impl Deck {
    pub fn shuffled(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let piles = Purpose::iter().map(|purpose| {
            let mut rooms = purpose.rooms();
            dice.shuffle(&mut rooms);
            (purpose, rooms)
        });
        Self(piles.collect())
    }

    /// The room that a place names, or else the top of its pile, which then goes to the bottom.
    pub fn deal(&mut self, place: &PlacePlan) -> Option<BlueprintFile> {
        let (_, pile) = self.0.iter_mut().find(|(kind, _)| *kind == place.kind)?;
        if let Some(name) = &place.room {
            return pile.iter().find(|room| room.name == &**name).copied();
        }
        let top = *pile.first()?;
        pile.rotate_left(1);
        Some(top)
    }
}
