//! What a bot wants to own: what it buys, wears, sets in sockets and sells.
//!
//! It trusts the price tag, bent by a liking for each item that comes from its seed. So different
//! seeds make different builds, and every item gets played.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::content::{Item, ItemClass};
use crate::geom::least;
use crate::sim::{Action, Find, Loot, Piece, Place, World};

/// The least and the most that a liking multiplies a price by.
const LIKING: (f32, f32) = (0.5, 1.5);
/// How many times better than what it replaces something must seem to be worth paying for.
const UPGRADE: f32 = 1.2;
/// The hearts that a bot keeps when it takes a bargain.
const KEPT_HEARTS: u32 = 5;
/// The coins that it keeps when it buys a pickup that does not heal.
const KEPT_COINS: u32 = 70;

/// One bot's likings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Taste(pub u64);

impl Taste {
    fn worth(&self, id: &str, item: &Item) -> f32 {
        let share = f32::from(xxh3_64_with_seed(id.as_bytes(), self.0) as u16) / 65536.0;
        item.price as f32 * (LIKING.0 + (LIKING.1 - LIKING.0) * share)
    }

    fn of(&self, piece: &Piece) -> f32 {
        self.worth(&piece.id, &piece.item)
    }

    /// Whether it would walk to a piece of loot and take it.
    pub fn wants(&self, world: &World, loot: &Loot) -> bool {
        if world.objection(loot).is_some() {
            return false;
        }
        let is_bettered = || {
            let mut rivals = world
                .loot
                .iter()
                .filter(|rival| rival.choice == loot.choice);
            let own = self.appeal(world, loot);
            rivals.any(|rival| world.objection(rival).is_none() && self.appeal(world, rival) > own)
        };
        !loot.is_offer()
            || self.appeal(world, loot) > 0.0 && (loot.choice.is_none() || !is_bettered())
    }

    /// How much it would gain by an offer: nothing, if it would sooner keep what that costs.
    fn appeal(&self, world: &World, loot: &Loot) -> f32 {
        if loot.blood > 0 && world.max_hp() < loot.blood + KEPT_HEARTS {
            return 0.0;
        }
        let price = world.price_of(loot);
        let (id, item) = match world.showing(loot) {
            Find::Coins(count) => return count as f32 / 2.0 - price as f32,
            Find::Item(index) => match world.level.items.get_index(index) {
                Some(entry) => entry,
                None => return 0.0,
            },
        };
        let worth = self.worth(id, item);
        let is_free = price == 0 && loot.blood == 0;
        let gain = match item.class() {
            ItemClass::Boon => worth,
            ItemClass::Pickup if item.only_heals() => {
                worth * (world.max_hp() - world.hero.hp) as f32
            }
            ItemClass::Pickup => f32::from(world.hero.coins >= price + KEPT_COINS),
            class => {
                let replaced = self.rival_at_work(world, class);
                worth - replaced.map_or(0.0, |piece| self.of(&world.pack.pieces()[piece])) * UPGRADE
            }
        };
        if is_free { gain.max(1.0) } else { gain }
    }

    /// The piece at work that a new one of a class would take the place of, if there is no room.
    fn rival_at_work(&self, world: &World, class: ItemClass) -> Option<usize> {
        let pack = &world.pack;
        let is_full = match class {
            ItemClass::Charm => pack.worn(class).count() >= world.hero_kind.charms as usize,
            ItemClass::Gem => world.pack.free_host().is_none(),
            _ => true,
        };
        let pieces = pack.pieces().iter().enumerate();
        let at_work = pieces.filter(|(_, piece)| {
            is_full && piece.item.class() == class && piece.place != Place::Loose
        });
        least(at_work.map(|(index, piece)| (self.of(piece), index)))
    }

    /// The next step towards a pack that has the best at work and nothing loose.
    pub fn tidy(&self, world: &World) -> Option<Action> {
        let pieces = world.pack.pieces();
        let is_loose = |(_, piece): &(usize, &Piece)| piece.place == Place::Loose;
        // Gems come last, when the fan and the weapon that will hold them are settled.
        let loose = pieces.iter().enumerate().filter(is_loose);
        let (index, piece) = loose.min_by_key(|(_, piece)| piece.item.class())?;
        let (class, own) = (piece.item.class(), index as u16);
        Some(match self.rival_at_work(world, class) {
            Some(old) if self.of(&pieces[old]) >= self.of(piece) => Action::Sell(own),
            Some(old) if matches!(class, ItemClass::Charm | ItemClass::Gem) => {
                Action::Sell(old as u16)
            }
            None if class == ItemClass::Gem => {
                world.pack.free_host().map_or(Action::Sell(own), |host| {
                    let host = host as u16;
                    Action::Socket { gem: own, host }
                })
            }
            _ => Action::Equip(own),
        })
    }
}
