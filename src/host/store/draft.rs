//! A game on its way into the store: what has been packed and not yet written, and the writing.

use std::io;

use jiff::Timestamp;
use rusqlite::{Connection, named_params};

use super::{Fault, Player, Quota, players, scores};
use crate::app::{Bestiary, GameId, Mark, Marks, Sitting, Slot, Update};
use crate::replay::{Packer, snapshot};
use crate::run::{Outcome, Run};

/// One sitting at a game. What a failed write leaves unwritten goes with the next.
#[derive(Debug)]
pub(super) struct Draft {
    pub sitting: Sitting,
    player: Player,
    slot: Option<Slot>,
    packer: Packer,
    /// What is to be added to the replay, and to the bestiary.
    piece: Vec<u8>,
    encounters: Bestiary,
    /// The game at the end of `piece`, until it has been written.
    latest: Option<Latest>,
}

#[derive(Debug)]
struct Latest {
    run: Run,
    marks: Marks,
    /// The game as a save, unless it is over.
    save: Option<Vec<u8>>,
}

/// What became of a draft in a transaction.
#[derive(Debug)]
pub(super) enum Verdict {
    /// It had nothing to write.
    Unchanged,
    /// It is in this slot once the transaction has been committed.
    Written(Slot),
    /// The quota has no room for it. The other drafts are written all the same.
    Refused(Fault),
}

impl Draft {
    pub fn new(player: Player, sitting: Sitting) -> Self {
        let slot = sitting.origin();
        Self {
            sitting,
            player,
            slot,
            packer: Packer::default(),
            piece: slot.map_or_else(Packer::opening, |_| Vec::new()),
            encounters: Bestiary::new(),
            latest: None,
        }
    }

    pub fn is_written(&self) -> bool {
        self.latest.is_none()
    }

    /// Packs an update. This is the slow part, so it is done before the store is locked.
    ///
    /// If the game is too large to save just now, its ticks are kept for when it is not.
    pub fn add(&mut self, update: Update) -> io::Result<()> {
        for (enemy, more) in update.encounters {
            let so_far = self.encounters.entry(enemy).or_default();
            so_far.kills += more.kills;
            so_far.deaths += more.deaths;
        }
        self.latest = None;
        self.packer.pack(&update.stretch, &mut self.piece)?;
        let (run, marks) = (update.stretch.run, update.marks);
        let goes_on = run.outcome() == Outcome::Playing;
        let save = goes_on.then(|| snapshot::pack(&run)).transpose()?;
        self.latest = Some(Latest { run, marks, save });
        Ok(())
    }

    /// Writes what is unwritten. A game that is already in the store is never refused.
    pub fn write(&self, db: &Connection, quota: Option<Quota>) -> rusqlite::Result<Verdict> {
        let Some(Latest { run, marks, save }) = &self.latest else {
            return Ok(Verdict::Unchanged);
        };
        if let (None, Some(quota)) = (self.slot, quota)
            && let Some(refusal) = quota.refusal(db, &self.player, save.is_some())?
        {
            return Ok(Verdict::Refused(refusal));
        }
        let game = self.claim(db, run)?;
        let revision = self.slot.map_or(0, |slot| slot.revision) + 1;
        let slot = Slot { game, revision };
        describe(db, slot, run, marks)?;
        db.prepare_cached("INSERT INTO pieces VALUES (?, ?, ?)")?
            .execute((game.0, revision, &self.piece))?;
        players::meet(db, &self.player, &self.encounters)?;
        if let Some(save) = save {
            db.prepare_cached("REPLACE INTO saves (game, snapshot) VALUES (?, ?)")?
                .execute((game.0, save))?;
        } else {
            db.execute("DELETE FROM saves WHERE game = ?", [game.0])?;
            scores::prune(db, &self.player)?;
        }
        Ok(Verdict::Written(slot))
    }

    /// Lets go of what has been written to a slot and committed.
    pub fn settle(&mut self, slot: Slot) {
        self.slot = Some(slot);
        (self.piece, self.encounters, self.latest) = Default::default();
    }

    /// The game to write to. If another copy has moved this one on, or ended it, then from here
    /// on they are two games, each with the replay so far.
    fn claim(&self, db: &Connection, run: &Run) -> rusqlite::Result<GameId> {
        let mut is_ours = db.prepare_cached("SELECT 1 FROM games WHERE id = ? AND revision = ?")?;
        if let Some(slot) = self.slot
            && is_ours.exists((slot.game.0, slot.revision))?
        {
            return Ok(slot.game);
        }
        let setup = run.setup();
        db.execute(
            "INSERT INTO games (player, mode, hero, difficulty, seed) VALUES (?, ?, ?, ?, ?)",
            [
                self.player.key(),
                &setup.course.mode().to_string(),
                &setup.hero,
                &setup.difficulty.to_string(),
                &setup.seed.to_string(),
            ],
        )?;
        let game = GameId(db.last_insert_rowid());
        if let Some(slot) = self.slot {
            db.execute(
                "INSERT INTO pieces SELECT ?, revision, bytes FROM pieces
                 WHERE game = ? AND revision <= ?",
                (game.0, slot.game.0, slot.revision),
            )?;
        }
        Ok(game)
    }
}

/// Writes what the lists show of a game.
fn describe(db: &Connection, slot: Slot, run: &Run, marks: &Marks) -> rusqlite::Result<()> {
    let world = run.world();
    let last_blow = world
        .hero
        .last_hurt
        .filter(|_| run.outcome() == Outcome::Died);
    let signed = |count: u64| i64::try_from(count).unwrap_or(i64::MAX);
    let mut update = db.prepare_cached(
        "UPDATE games SET revision = :revision, outcome = :outcome, floor = :floor, place = :place,
            score = :score, ticks = :ticks, kills = :kills, killer = :killer, marks = :marks,
            played = :played, board = :board
         WHERE id = :id",
    )?;
    update.execute(named_params! {
        ":id": slot.game.0,
        ":revision": slot.revision,
        ":outcome": run.outcome().to_string(),
        ":floor": run.floor(),
        ":place": world.level.name,
        ":score": signed(run.score()),
        ":ticks": signed(run.ticks()),
        ":kills": world.hero.tally.kills,
        ":killer": last_blow.and_then(|cause| world.kind_name(cause.kind?)),
        ":marks": marks.iter().map(Mark::to_string).collect::<Vec<_>>().join(" "),
        ":played": Timestamp::now().as_millisecond(),
        ":board": scores::board(run, marks),
    })?;
    Ok(())
}
