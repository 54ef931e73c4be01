//! How much a server keeps. A limit turns new games away, and never deletes anything.

use rusqlite::Connection;

use super::{Fault, Player};

/// New games stop at this many tenths of the size, so that those under way can go on being saved.
const OPEN_TENTHS: u64 = 9;

/// The limits on a store that strangers write to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    /// The most that the file grows to, in MiB.
    pub mebibytes: u32,
    /// The most unfinished games of one player.
    pub saves: u32,
}

impl Quota {
    /// Makes every write on a connection fail that would grow the file past the size.
    pub(super) fn impose(self, db: &Connection) -> rusqlite::Result<()> {
        let pages = u32::try_from(self.pages(db)?).unwrap_or(u32::MAX);
        db.pragma_update(None, "max_page_count", pages)
    }

    /// Why there is no room for another game of a player's, if there is none.
    pub(super) fn refusal(
        self,
        db: &Connection,
        player: &Player,
        needs_save: bool,
    ) -> rusqlite::Result<Option<Fault>> {
        let (used, saves): (u32, u32) = db.query_row(
            "SELECT page_count - freelist_count,
                (SELECT count(*) FROM games JOIN saves ON game = id WHERE player = ?)
             FROM pragma_page_count, pragma_freelist_count",
            [player.key()],
            |row| row.try_into(),
        )?;
        Ok(if u64::from(used) * 10 >= self.pages(db)? * OPEN_TENTHS {
            Some(Fault::NoRoom)
        } else {
            (needs_save && saves >= self.saves).then_some(Fault::TooManySaves(self.saves))
        })
    }

    fn pages(self, db: &Connection) -> rusqlite::Result<u64> {
        let page: u32 = db.pragma_query_one(None, "page_size")?;
        Ok((u64::from(self.mebibytes) << 20) / u64::from(page))
    }
}
