//! Reading one game back: its save or its replay.

use rusqlite::OptionalExtension;

use super::scores::NEWEST_FIRST;
use super::{Error, Fault, Player, Store, scores};
use crate::app::{GameId, Saved, Slot};
use crate::replay::{Packer, Replay, snapshot};

impl Store {
    /// One of a player's saved games, or else their newest.
    pub fn load(&self, player: &Player, game: Option<GameId>) -> Result<Saved, Error> {
        self.read(|db| {
            let found = db.query_row(
                &format!(
                    "SELECT id, revision, snapshot, marks FROM games JOIN saves ON game = id
                     WHERE player = ?1 AND id = coalesce(?2, id) {NEWEST_FIRST} LIMIT 1"
                ),
                (player.key(), game.map(|game| game.0)),
                |row| Ok((row.try_into()?, scores::marks(row)?)),
            );
            let ((id, revision, bytes), marks): ((_, _, Vec<u8>), _) =
                found.optional()?.ok_or(Fault::NoSave)?;
            let game = GameId(id);
            Ok(Saved {
                run: snapshot::unpack(&bytes).map_err(|cause| Fault::Unreadable { game, cause })?,
                marks,
                slot: Slot { game, revision },
            })
        })
    }

    /// Deletes one of a player's saved games, and its replay.
    pub fn abandon(&mut self, player: &Player, game: GameId) -> Result<(), Error> {
        let sql = "DELETE FROM games WHERE id = ? AND player = ? AND outcome = 'playing'";
        self.write(|db| Ok(db.execute(sql, (game.0, player.key())).map(drop)?))
    }

    /// The replay of a game that is a player's own, or that is in a table.
    pub fn replay(&self, player: &Player, game: GameId) -> Result<Replay, Error> {
        let mut bytes = self.read(|db| {
            // An unfinished replay may not end with a snapshot, so its save stands in for one.
            let mut pieces = db.prepare_cached(
                "SELECT part, bytes FROM (
                    SELECT game, revision AS part, bytes FROM pieces WHERE game = ?1
                    UNION ALL SELECT game, NULL, snapshot FROM saves WHERE game = ?1)
                 JOIN games ON id = game WHERE player = ?2 OR board NOT NULL
                 ORDER BY part NULLS LAST",
            )?;
            let pieces = pieces.query_map((game.0, player.key()), |row| row.try_into())?;
            let pieces: Vec<(Option<u32>, Vec<u8>)> = pieces.collect::<Result<_, _>>()?;
            match pieces.first() {
                Some((Some(1), _)) => Ok(pieces.into_iter().flat_map(|piece| piece.1).collect()),
                _ => Err(Fault::NoReplay(game)),
            }
        })?;
        Packer::close(&mut bytes).map_err(|cause| self.error(cause.into()))?;
        Replay::read(bytes).map_err(|cause| self.error(Fault::Unreadable { game, cause }))
    }
}
