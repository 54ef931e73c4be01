//! Lists of games: the tables, a player's history and their saves; and which replays are kept.

use std::str::FromStr;

use jiff::Timestamp;
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Params, Row};

use super::players::GUEST;
use super::{Error, Player, Store};
use crate::app::{Entry, GameId, Mark, Marks, ScoreTable, Scores};
use crate::run::{Mode, Outcome, Run, daily_date};

/// How many games a table shows.
const TABLE: u32 = 10;
/// How many games a player's history shows.
pub const HISTORY: u32 = 50;

/// The tables that are shown: all but those of daily runs before the last seven that were played.
const BOARDS: &str = "
    SELECT DISTINCT board FROM games WHERE board NOT NULL AND (mode != 'daily' OR seed IN (
        SELECT DISTINCT seed FROM games WHERE board NOT NULL AND mode = 'daily'
        ORDER BY seed DESC LIMIT 7))";

/// The place of `games` in its table. Of two equal scores the earlier game is ahead.
const RANK: &str = "iif(games.board IS NULL, NULL, (
    SELECT count(*) FROM games AS rival WHERE rival.board = games.board
    AND rival.score >= games.score AND (rival.score > games.score OR rival.id <= games.id)))";

/// The last `?2` games that player `?1` finished.
const LAST_FINISHED: &str = "
    WHERE player = ?1 AND outcome != 'playing' ORDER BY played DESC, id DESC LIMIT ?2";

impl Store {
    /// The tables, which all players share, and one player's history.
    pub fn scores(&self, player: &Player) -> Result<Scores, Error> {
        self.read(|db| {
            let mut tables = Vec::new();
            for board in db
                .prepare_cached(BOARDS)?
                .query_map([], |row| row.get::<_, String>(0))?
            {
                let best = "WHERE board = ?2 ORDER BY score DESC, id LIMIT ?3";
                tables.extend(table(entries(db, best, (player.key(), board?, TABLE))?));
            }
            tables.sort_by_key(|table| {
                let date = std::cmp::Reverse(table.date);
                (table.mode, date, table.hero.clone(), table.difficulty as u8)
            });
            let history = history(db, player, HISTORY)?;
            Ok(Scores { tables, history })
        })
    }
}

fn table(entries: Vec<Entry>) -> Option<ScoreTable> {
    let best = entries.first()?;
    Some(ScoreTable {
        mode: best.mode,
        hero: best.hero.clone(),
        difficulty: best.difficulty,
        date: daily_date(best.seed).filter(|_| best.mode == Mode::Daily),
        entries,
    })
}

/// The name of the table that a game enters, if it enters one.
pub(super) fn board(run: &Run, marks: &Marks) -> Option<String> {
    let (setup, mode) = (run.setup(), run.setup().course.mode());
    let counts = mode.has_tables() && !marks.contains(&Mark::Bot);
    let day = if mode == Mode::Daily { setup.seed } else { 0 };
    (counts && run.outcome() != Outcome::Playing)
        .then(|| format!("{mode} {day} {} {}", setup.hero, setup.difficulty))
}

pub(super) fn history(db: &Connection, player: &Player, most: u32) -> rusqlite::Result<Vec<Entry>> {
    entries(db, LAST_FINISHED, (player.key(), most))
}

/// The order of saves. A bot's come last, so that watching one never hides the player's own run.
pub(super) const NEWEST_FIRST: &str = "ORDER BY instr(marks, 'bot') > 0, turn DESC";

pub(super) fn saved(db: &Connection, player: &Player) -> rusqlite::Result<Vec<Entry>> {
    let saves = format!("JOIN saves ON game = id WHERE player = ?1 {NEWEST_FIRST}");
    entries(db, &saves, [player.key()])
}

/// Drops the replays of a player's finished games that no table or history shows any more.
pub(super) fn prune(db: &Connection, player: &Player) -> rusqlite::Result<()> {
    let sql = format!(
        "DELETE FROM pieces WHERE game IN (
            SELECT id FROM games JOIN pieces ON game = id AND pieces.revision = games.revision
            WHERE player = ?1 AND outcome != 'playing'
            AND id NOT IN (SELECT id FROM games {LAST_FINISHED})
            AND {})",
        is_unplaced()
    );
    db.prepare_cached(&sql)?
        .execute((player.key(), HISTORY))
        .map(drop)
}

/// Deletes a player's games that are in no table, saved ones included.
pub(super) fn drop_unplaced(db: &Connection, player: &Player) -> rusqlite::Result<()> {
    let sql = format!("DELETE FROM games WHERE player = ? AND {}", is_unplaced());
    db.execute(&sql, [player.key()]).map(drop)
}

/// The condition that no table shows `games`.
fn is_unplaced() -> String {
    format!("(board IS NULL OR {RANK} > {TABLE} OR board NOT IN ({BOARDS}))")
}

/// The games that the end of a query picks. Its first parameter is the player who asks.
fn entries(db: &Connection, pick: &str, params: impl Params) -> rusqlite::Result<Vec<Entry>> {
    let sql = format!(
        "SELECT games.*, iif(player GLOB '{GUEST}*', 'guest', name) AS name,
            player = ?1 AS own, {RANK} AS rank
         FROM games LEFT JOIN players ON key = player {pick}"
    );
    db.prepare_cached(&sql)?.query_map(params, entry)?.collect()
}

fn entry(row: &Row) -> rusqlite::Result<Entry> {
    let played = row.get::<_, i64>("played")? / 1000;
    Ok(Entry {
        id: GameId(row.get("id")?),
        rank: row.get("rank")?,
        player: row.get("name")?,
        own: row.get("own")?,
        mode: parsed(row, "mode")?,
        hero: row.get::<_, String>("hero")?.into(),
        difficulty: parsed(row, "difficulty")?,
        seed: parsed(row, "seed")?,
        outcome: parsed(row, "outcome")?,
        floor: row.get("floor")?,
        place: row.get("place")?,
        score: row.get::<_, i64>("score")?.unsigned_abs(),
        ticks: row.get::<_, i64>("ticks")?.unsigned_abs(),
        kills: row.get("kills")?,
        killer: row.get("killer")?,
        marks: marks(row)?,
        played: Timestamp::from_second(played).unwrap_or_default(),
    })
}

pub(super) fn marks(row: &Row) -> rusqlite::Result<Marks> {
    let words: String = row.get("marks")?;
    words.split_whitespace().map(parse).collect()
}

fn parsed<T: FromStr>(row: &Row, column: &str) -> rusqlite::Result<T> {
    parse(&row.get::<_, String>(column)?)
}

fn parse<T: FromStr>(text: &str) -> rusqlite::Result<T> {
    text.parse().map_err(|_| FromSqlError::InvalidType.into())
}
