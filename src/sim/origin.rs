//! Origins: what put each enemy on the floor, which is how rooms, zones and tags count their own.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{EnemyState, World};
use crate::content::{EnemyKind, Id, Level, Spawn};

/// What put an enemy on the floor. The numbers index the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(
    missing_docs,
    reason = "the fields are the indices that their names say"
)]
pub enum Origin {
    /// One of the level's own spawns.
    Spawn(usize),
    /// A spawn of a wave of a sealed room.
    Wave {
        room: usize,
        wave: usize,
        spawn: usize,
    },
    /// A zone.
    Zone(usize),
    /// The enemy whose id is `master`, in life.
    Summons { master: u32, room: Option<usize> },
    /// The death of another. It is `endless` if that one could be summoned again and again.
    Remains { endless: bool, room: Option<usize> },
}

impl Default for Origin {
    fn default() -> Self {
        Self::Remains {
            endless: true,
            room: None,
        }
    }
}

impl Origin {
    /// The zone that it dwells in.
    pub fn zone(self) -> Option<usize> {
        match self {
            Self::Zone(zone) => Some(zone),
            _ => None,
        }
    }

    /// The sealed room that it belongs to.
    pub fn room(self) -> Option<usize> {
        match self {
            Self::Wave { room, .. } => Some(room),
            Self::Summons { room, .. } | Self::Remains { room, .. } => room,
            Self::Spawn(_) | Self::Zone(_) => None,
        }
    }

    /// The id of the enemy that summoned it.
    pub fn master(self) -> Option<u32> {
        match self {
            Self::Summons { master, .. } => Some(master),
            _ => None,
        }
    }

    /// Whether another enemy brought it, so that the level does not list it.
    pub(super) fn is_called(self) -> bool {
        matches!(self, Self::Summons { .. } | Self::Remains { .. })
    }

    /// Whether there is no end to such enemies, so that killing them must earn nothing.
    pub(super) fn is_endless(self) -> bool {
        matches!(
            self,
            Self::Summons { .. } | Self::Remains { endless: true, .. }
        )
    }

    pub(super) fn spawn(self, level: &Level) -> Option<&Spawn> {
        match self {
            Self::Spawn(spawn) => level.spawn.get(spawn),
            Self::Wave { room, wave, spawn } => {
                level.room.get(room)?.wave.get(wave)?.spawn.get(spawn)
            }
            _ => None,
        }
    }

    pub(super) fn tag(self, level: &Level) -> Option<&Id> {
        self.spawn(level)?.tag.as_ref()
    }
}

impl World {
    /// The origin and the place of every enemy that is alive, is yet to appear, or has not finished
    /// dying and so may yet leave others behind.
    pub(super) fn roll(&self) -> impl Iterator<Item = (Origin, Vec2)> {
        let present = self
            .enemies
            .iter()
            .filter(|it| it.state != EnemyState::Dead);
        let coming = self.arrivals.iter().map(|it| (it.origin, it.at));
        present.map(|it| (it.origin, it.at)).chain(coming)
    }

    /// The origins on the [roll](Self::roll).
    pub(super) fn origins(&self) -> impl Iterator<Item = Origin> {
        self.roll().map(|(origin, _)| origin)
    }

    /// The kind of every enemy that is alive or is yet to appear.
    pub(super) fn kinds_at_large(&self) -> impl Iterator<Item = &EnemyKind> {
        let present = self.living().map(|enemy| enemy.kind);
        let coming = self.arrivals.iter().map(|arrival| arrival.kind);
        present.chain(coming).map(|kind| &*self.level.enemies[kind])
    }
}
