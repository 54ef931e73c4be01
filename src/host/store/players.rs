//! What is kept about each player besides their games.

use std::sync::Arc;

use rusqlite::{Connection, ErrorCode, OptionalExtension, ToSql};

use super::{Error, Fault, Store, scores};
use crate::app::{Bestiary, Encounters, Profile};

/// What the key of every guest begins with.
pub(super) const GUEST: &str = "guest:";

/// Whose saves and scores: a key that means nothing to the store.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Player(Arc<str>);

impl Player {
    /// Whoever sits at this machine's terminal.
    pub fn local() -> Self {
        Self::new("local")
    }

    /// The player with a key, such as the fingerprint of their public key.
    pub fn new(key: &str) -> Self {
        Self(key.into())
    }

    /// A player who will not come back, told from the others by a random number.
    pub fn guest(number: u64) -> Self {
        Self::new(&format!("{GUEST}{number:016x}"))
    }

    /// Whether this is a [`guest`](Self::guest).
    pub fn is_guest(&self) -> bool {
        self.0.starts_with(GUEST)
    }

    pub(super) fn key(&self) -> &str {
        &self.0
    }
}

impl Store {
    /// What the screens need to know about a player.
    pub fn profile(&self, player: &Player) -> Result<Profile, Error> {
        self.read(|db| {
            let sql = "SELECT name, tutorial_seen FROM players WHERE key = ?";
            let known = db.query_row(sql, [player.key()], |row| row.try_into());
            let (name, tutorial_seen) = known.optional()?.unwrap_or_default();
            Ok(Profile {
                name,
                tutorial_seen,
                saves: scores::saved(db, player)?,
                latest: scores::history(db, player, 1)?.pop(),
                bestiary: bestiary(db, player)?,
            })
        })
    }

    /// The text of a player's settings, for a host where they have no config file.
    pub fn settings(&self, player: &Player) -> Result<String, Error> {
        self.read(|db| {
            let sql = "SELECT settings FROM players WHERE key = ?";
            let text = db.query_row(sql, [player.key()], |row| row.get(0));
            Ok(text.optional()?.unwrap_or_default())
        })
    }

    /// Replaces the text of a player's settings.
    pub fn set_settings(&mut self, player: &Player, text: &str) -> Result<(), Error> {
        self.write(|db| Ok(set(db, player, "settings", &text)?))
    }

    /// Gives a player a name that no other has, whatever its case.
    pub fn set_name(&mut self, player: &Player, name: &str) -> Result<(), Error> {
        self.write(|db| {
            set(db, player, "name", &name).map_err(|error| match error.sqlite_error_code() {
                Some(ErrorCode::ConstraintViolation) => Fault::NameTaken,
                _ => error.into(),
            })
        })
    }

    /// Whether others on a server may watch a player's games.
    pub fn watchable(&self, player: &Player) -> Result<bool, Error> {
        self.read(|db| {
            let sql = "SELECT watchable FROM players WHERE key = ?";
            let watchable = db.query_row(sql, [player.key()], |row| row.get(0));
            Ok(watchable.optional()?.unwrap_or(true))
        })
    }

    /// Turns that on or off.
    pub fn set_watchable(&mut self, player: &Player, watchable: bool) -> Result<(), Error> {
        self.write(|db| Ok(set(db, player, "watchable", &watchable)?))
    }

    /// Deletes all that is kept about a player, except their games that a table shows.
    pub fn forget(&mut self, player: &Player) -> Result<(), Error> {
        self.write(|db| Ok(forget(db, player)?))
    }

    /// [Forgets](Self::forget) every guest. A server that was killed leaves some behind, and a
    /// guest's game may have fallen out of its table since they left.
    pub fn forget_guests(&mut self) -> Result<(), Error> {
        self.write(|db| {
            let mut guests = db.prepare(
                "SELECT player FROM games WHERE player GLOB ?1
                 UNION SELECT key FROM players WHERE key GLOB ?1",
            )?;
            let keys = guests.query_map([format!("{GUEST}*")], |row| row.get(0))?;
            for key in keys.collect::<Result<Vec<String>, _>>()? {
                forget(db, &Player::new(&key))?;
            }
            Ok(())
        })
    }

    /// Remembers that a player need not be offered the tutorial again.
    pub fn set_tutorial_seen(&mut self, player: &Player) -> Result<(), Error> {
        self.write(|db| Ok(set(db, player, "tutorial_seen", &true)?))
    }
}

fn forget(db: &Connection, player: &Player) -> rusqlite::Result<()> {
    db.execute("DELETE FROM players WHERE key = ?", [player.key()])?;
    db.execute("DELETE FROM bestiary WHERE player = ?", [player.key()])?;
    scores::drop_unplaced(db, player)
}

fn set(
    db: &Connection,
    player: &Player,
    column: &'static str,
    value: &dyn ToSql,
) -> rusqlite::Result<()> {
    let sql = format!(
        "INSERT INTO players (key, {column}) VALUES (?1, ?2)
         ON CONFLICT (key) DO UPDATE SET {column} = ?2"
    );
    db.execute(&sql, (player.key(), value)).map(drop)
}

fn bestiary(db: &Connection, player: &Player) -> rusqlite::Result<Bestiary> {
    let mut query =
        db.prepare_cached("SELECT enemy, kills, deaths FROM bestiary WHERE player = ?")?;
    let rows = query.query_map([player.key()], |row| {
        let (enemy, kills, deaths): (String, _, _) = row.try_into()?;
        Ok((enemy.into(), Encounters { kills, deaths }))
    })?;
    rows.collect()
}

/// Adds to a player's bestiary.
pub(super) fn meet(db: &Connection, player: &Player, news: &Bestiary) -> rusqlite::Result<()> {
    let mut add = db.prepare_cached(
        "INSERT INTO bestiary VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT DO UPDATE SET kills = kills + ?3, deaths = deaths + ?4 WHERE ?3 + ?4 > 0",
    )?;
    for (enemy, encounters) in news {
        add.execute((player.key(), &**enemy, encounters.kills, encounters.deaths))?;
    }
    Ok(())
}
