//! A game on its way into the store: what has been packed and not yet written, and the writing.

use std::io;

use jiff::Timestamp;
use rusqlite::{Connection, named_params};

use super::{Fault, Player, players, scores};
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
    unwritten: Option<Unwritten>,
}

#[derive(Debug)]
struct Unwritten {
    run: Run,
    marks: Marks,
    /// The game as a save, unless it is over.
    save: Option<Vec<u8>>,
    piece: Vec<u8>,
    encounters: Bestiary,
}

impl Draft {
    pub fn new(player: Player, sitting: Sitting) -> Self {
        Self {
            slot: sitting.origin(),
            sitting,
            player,
            packer: Packer::default(),
            unwritten: None,
        }
    }

    pub fn is_written(&self) -> bool {
        self.unwritten.is_none()
    }

    /// Packs an update. This is the slow part, so it is done before the store is locked.
    pub fn add(&mut self, update: Update) -> io::Result<()> {
        let run = &update.stretch.run;
        let goes_on = run.outcome() == Outcome::Playing;
        let save = goes_on.then(|| snapshot::pack(run)).transpose()?;
        let mut bytes = Vec::new();
        self.packer.pack(&update.stretch, &mut bytes)?;

        let (mut piece, mut encounters) = match self.unwritten.take() {
            Some(earlier) => (earlier.piece, earlier.encounters),
            None if self.slot.is_none() => (Packer::opening(), Bestiary::new()),
            None => Default::default(),
        };
        piece.extend(bytes);
        for (enemy, more) in update.encounters {
            let so_far = encounters.entry(enemy).or_default();
            so_far.kills += more.kills;
            so_far.deaths += more.deaths;
        }
        self.unwritten = Some(Unwritten {
            run: update.stretch.run,
            marks: update.marks,
            save,
            piece,
            encounters,
        });
        Ok(())
    }

    /// Writes what is unwritten, and gives the slot to [`settle`](Self::settle) in once the
    /// transaction has been committed.
    pub fn write(&self, db: &Connection) -> Result<Option<Slot>, Fault> {
        let Some(unwritten) = &self.unwritten else {
            return Ok(self.slot);
        };
        let game = self.claim(db, &unwritten.run)?;
        let revision = self.slot.map_or(0, |slot| slot.revision) + 1;
        let slot = Slot { game, revision };
        describe(db, slot, &unwritten.run, &unwritten.marks)?;
        db.prepare_cached("INSERT INTO pieces VALUES (?, ?, ?)")?
            .execute((game.0, revision, &unwritten.piece))?;
        players::meet(db, &self.player, &unwritten.encounters)?;
        if let Some(save) = &unwritten.save {
            db.prepare_cached("REPLACE INTO saves (game, snapshot) VALUES (?, ?)")?
                .execute((game.0, save))?;
        } else {
            db.execute("DELETE FROM saves WHERE game = ?", [game.0])?;
            scores::prune(db, &self.player)?;
        }
        Ok(Some(slot))
    }

    pub fn settle(&mut self, slot: Option<Slot>) {
        (self.slot, self.unwritten) = (slot, None);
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
