//! The pack: what the hero carries, wears and has set in sockets.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Action, Refusal, World, kit, perk, weapon};
use crate::content::{Hand, Id, Item, ItemClass};

/// One item in the pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// The item's id.
    pub id: Id,
    /// The item as it was when it was found, so that a later change of content cannot lose it.
    pub item: Arc<Item>,
    /// Where it is.
    pub place: Place,
    /// For each of its perks, how far it has come towards its `nth`.
    #[serde(default)]
    pub(super) counts: Vec<u32>,
}

impl Piece {
    /// The name that players see.
    pub fn name(&self) -> &str {
        self.item.title(&self.id)
    }
}

/// Where a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// Carried, and doing nothing.
    Loose,
    /// In hand, or worn.
    Worn,
    /// In a socket of the piece at this index.
    Socket(usize),
}

/// What the hero carries, in the order in which it was found. It has no limit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pack {
    pub(super) pieces: Vec<Piece>,
}

impl Pack {
    /// Every piece. [`Action`]s name them by their index here.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The indices of the pieces of a class that are in hand or worn.
    pub fn worn(&self, class: ItemClass) -> impl Iterator<Item = usize> {
        self.of_class(class)
            .filter(|&index| self.pieces[index].place == Place::Worn)
    }

    /// The indices of the gems in the sockets of a piece.
    pub fn gems_in(&self, host: usize) -> impl Iterator<Item = usize> {
        (0..self.pieces.len()).filter(move |&index| self.pieces[index].place == Place::Socket(host))
    }

    /// The number of empty sockets of a piece.
    pub fn free_sockets(&self, host: usize) -> usize {
        let sockets = self
            .pieces
            .get(host)
            .map_or(0, |piece| piece.item.sockets());
        (sockets as usize).saturating_sub(self.gems_in(host).count())
    }

    /// The index of the fan in hand if it has a free socket, or else of the weapon if that has.
    pub fn free_host(&self) -> Option<usize> {
        let mut hands = self
            .worn(ItemClass::Fan)
            .chain(self.worn(ItemClass::Weapon));
        hands.find(|&host| self.free_sockets(host) > 0)
    }

    /// The pieces that are at work, each with the hand that it belongs to, if it belongs to one.
    pub(super) fn at_work(&self) -> impl Iterator<Item = (usize, Option<Hand>)> {
        (0..self.pieces.len()).filter_map(|index| {
            let holder = match self.pieces[index].place {
                Place::Socket(host) => self.pieces.get(host)?,
                _ => &self.pieces[index],
            };
            let hand = holder.item.class().hand();
            (holder.place == Place::Worn).then_some((index, hand))
        })
    }

    fn of_class(&self, class: ItemClass) -> impl Iterator<Item = usize> {
        (0..self.pieces.len()).filter(move |&index| self.pieces[index].item.class() == class)
    }

    /// Adds a piece, worn if there is room to wear it, and returns its index.
    pub(super) fn add(&mut self, id: Id, item: Arc<Item>, charms: u32) -> usize {
        let room = match item.class() {
            ItemClass::Fan | ItemClass::Weapon => 1,
            ItemClass::Charm => charms as usize,
            ItemClass::Boon => usize::MAX,
            ItemClass::Gem | ItemClass::Pickup => 0,
        };
        let place = if self.worn(item.class()).count() < room {
            Place::Worn
        } else {
            Place::Loose
        };
        self.pieces.push(Piece {
            id,
            counts: vec![0; item.perks.len()],
            item,
            place,
        });
        self.pieces.len() - 1
    }

    /// Puts a fan or a weapon in place of the one in hand, or a gem in the first free socket.
    pub(super) fn wear(&mut self, index: usize) {
        match self.pieces[index].item.class() {
            ItemClass::Gem => {
                self.pieces[index].place = self.free_host().map_or(Place::Loose, Place::Socket);
            }
            class @ (ItemClass::Fan | ItemClass::Weapon) => {
                let held = self.worn(class).next().unwrap_or(index);
                self.pieces[held].place = Place::Loose;
                self.pieces[index].place = Place::Worn;
            }
            ItemClass::Charm | ItemClass::Boon | ItemClass::Pickup => {}
        }
    }

    /// The pack as an action would leave it, and the coins that the action would bring.
    /// `charms` is how many the hero can wear.
    pub fn after(&self, action: Action, charms: u32) -> Result<(Self, u32), Refusal> {
        let (mut pack, mut coins) = (self.clone(), 0);
        match action {
            Action::Use => {}
            Action::Swap => pack.swap_weapon(),
            Action::Equip(piece) => pack.equip(self.index(piece)?, charms)?,
            Action::Socket { gem, host } => pack.socket(self.index(gem)?, self.index(host)?)?,
            Action::Unsocket(host) => pack.unsocket(self.index(host)?),
            Action::Sell(piece) => coins = pack.sell(self.index(piece)?)?,
        }
        Ok((pack, coins))
    }

    fn index(&self, piece: u16) -> Result<usize, Refusal> {
        Some(piece.into())
            .filter(|&index| index < self.pieces.len())
            .ok_or(Refusal::Unfit)
    }

    fn swap_weapon(&mut self) {
        let held = self.worn(ItemClass::Weapon).next();
        let later = self
            .of_class(ItemClass::Weapon)
            .find(|&index| Some(index) > held);
        if let Some(next) = later.or_else(|| self.of_class(ItemClass::Weapon).next()) {
            self.wear(next);
        }
    }

    fn equip(&mut self, index: usize, charms: u32) -> Result<(), Refusal> {
        let Piece { item, place, .. } = &self.pieces[index];
        match (item.class(), place) {
            (ItemClass::Boon | ItemClass::Pickup, _) => return Err(Refusal::Bound),
            (ItemClass::Charm, Place::Worn) | (ItemClass::Gem, Place::Socket(_)) => {
                self.pieces[index].place = Place::Loose;
                return Ok(());
            }
            (ItemClass::Charm, _) if self.worn(ItemClass::Charm).count() >= charms as usize => {
                return Err(Refusal::NoRoomForCharm);
            }
            (ItemClass::Charm, _) => self.pieces[index].place = Place::Worn,
            _ => self.wear(index),
        }
        if self.pieces[index].place == Place::Loose {
            Err(Refusal::NoSocket)
        } else {
            Ok(())
        }
    }

    fn socket(&mut self, gem: usize, host: usize) -> Result<(), Refusal> {
        if self.pieces[gem].item.class() != ItemClass::Gem {
            return Err(Refusal::Unfit);
        }
        if self.free_sockets(host) == 0 {
            return Err(Refusal::NoSocket);
        }
        self.pieces[gem].place = Place::Socket(host);
        Ok(())
    }

    fn unsocket(&mut self, host: usize) {
        let gems = self
            .pieces
            .iter_mut()
            .filter(|piece| piece.place == Place::Socket(host));
        gems.for_each(|gem| gem.place = Place::Loose);
    }

    /// Its gems stay in the pack.
    fn sell(&mut self, index: usize) -> Result<u32, Refusal> {
        let (class, place) = (self.pieces[index].item.class(), self.pieces[index].place);
        if !class.is_gear() || (class, place) == (ItemClass::Fan, Place::Worn) {
            return Err(Refusal::Bound);
        }
        self.unsocket(index);
        for piece in &mut self.pieces {
            if let Place::Socket(host) = &mut piece.place {
                *host -= usize::from(*host > index);
            }
        }
        Ok(self.pieces.remove(index).item.resale())
    }
}

pub(super) fn rearrange(world: &mut World, action: Action) -> Result<(), Refusal> {
    let (pack, coins) = world.pack.after(action, world.hero_kind.charms)?;
    world.pack = pack;
    world.hero.coins = world.hero.coins.saturating_add(coins);
    weapon::unload(world);
    kit::rebuild(world);
    Ok(())
}

/// Gives the hero the level's `index`-th item. Returns its place in the pack, unless it is used up.
pub(super) fn acquire(world: &mut World, index: usize) -> Option<usize> {
    let level = world.level.clone();
    let (id, item) = level.items.get_index(index)?;
    let piece = (item.class() != ItemClass::Pickup).then(|| {
        let hearts = world.max_hp();
        let piece = world
            .pack
            .add(id.clone(), item.clone(), world.hero_kind.charms);
        kit::rebuild(world);
        // New hearts come full, but only here: putting a charm on and off must not heal.
        world.hero.hp += world.max_hp().saturating_sub(hearts);
        piece
    });
    perk::pick_up(world, item);
    piece
}
