//! Who is here: one seat for each player, from which the others can list and watch them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use tokio::sync::{OwnedMutexGuard, watch};

use super::ending::Ending;
use super::inbox::Inbox;
use super::lock;
use crate::app::lobby::{Feed, Lobby, Presence};
use crate::host::store::Player;

#[derive(Default)]
pub struct Hall {
    visits: AtomicU64,
    places: Mutex<BTreeMap<u64, Arc<Place>>>,
}

struct Place {
    player: Player,
    inbox: Arc<Inbox>,
    /// Held by whichever of the player's connections has their game.
    turn: Arc<tokio::sync::Mutex<()>>,
    presence: Mutex<Option<Presence>>,
    feed: watch::Sender<Feed>,
}

/// A player's place, which is given up when this is dropped.
pub struct Seat<'h> {
    hall: &'h Hall,
    place: Arc<Place>,
    turn: Option<OwnedMutexGuard<()>>,
    pub number: u64,
}

impl Hall {
    /// Seats a player. Any earlier connection of theirs is ended, and has saved when this returns.
    pub async fn seat(&self, player: &Player, inbox: &Arc<Inbox>) -> Seat<'_> {
        let mut seat = self.reserve(player, inbox);
        seat.turn = Some(seat.place.turn.clone().lock_owned().await);
        seat
    }

    /// Everybody, in the order in which they came.
    pub fn players(&self) -> Vec<Presence> {
        let places = lock(&self.places);
        let presences = places.values().filter_map(|place| {
            Some(Presence {
                watchers: place.feed.receiver_count(),
                ..lock(&place.presence).clone()?
            })
        });
        presences.collect()
    }

    /// A player's feed, if they are still here. They are woken, since their game may be paused.
    pub fn watch(&self, number: u64) -> Option<watch::Receiver<Feed>> {
        let place = lock(&self.places).get(&number)?.clone();
        let mut feed = place.feed.subscribe();
        feed.mark_changed();
        place.inbox.ring();
        Some(feed)
    }

    fn reserve(&self, player: &Player, inbox: &Arc<Inbox>) -> Seat<'_> {
        let mut places = lock(&self.places);
        let mut turn = Arc::default();
        for earlier in places.values().filter(|place| place.player == *player) {
            earlier.inbox.end(Ending::TakenOver);
            turn = earlier.turn.clone();
        }
        let place = Arc::new(Place {
            player: player.clone(),
            inbox: inbox.clone(),
            turn,
            presence: Mutex::default(),
            feed: watch::Sender::default(),
        });
        let number = self.visits.fetch_add(1, Ordering::Relaxed);
        places.insert(number, place.clone());
        Seat {
            hall: self,
            place,
            turn: None,
            number,
        }
    }
}

impl Seat<'_> {
    /// Shows the others how the player is getting on.
    pub fn publish(&self, lobby: &mut Lobby) {
        let (presence, feed) = (lobby.presence(), &self.place.feed);
        *lock(&self.place.presence) = Some(presence);
        let watchers = feed.receiver_count();
        feed.send_if_modified(|feed| lobby.film(feed, watchers));
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        lock(&self.hall.places).remove(&self.number);
    }
}
