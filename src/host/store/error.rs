//! Why the store cannot do something, in a player's words.

use std::io;
use std::path::PathBuf;

use rusqlite::ErrorCode;

use super::SCHEMA;
use crate::app::GameId;
use crate::replay;

/// A fault, and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("{fault} ({})", .path.display())]
pub struct Error {
    /// The store's file.
    pub path: PathBuf,
    /// What is wrong. It names no path, so it can be shown to anybody.
    pub fault: Fault,
}

/// What is wrong.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The file is not as SQLite left it, or is not a store at all.
    #[error("the store is damaged, and is left as it is; move it away to start a new one")]
    Damaged,
    /// The file has a schema that this build does not know.
    #[error(
        "the store is from a newer version of ironfan, and is left as it is; \
         it has schema {0}, and this version knows up to {SCHEMA}"
    )]
    Newer(u32),
    /// The disk has no room, or the file has reached the size of its [`Quota`](super::Quota).
    #[error("the disk is full")]
    Full,
    /// The file is so near the size of its quota that only games that it already has are saved.
    #[error("the server has no room for new games")]
    NoRoom,
    /// The player has as many saves as the quota allows.
    #[error("the limit on saved runs is {0}: give one up in Saved runs")]
    TooManySaves(u32),
    /// The system failed a read or a write.
    #[error("the disk refused: it may be full, over a quota, or failing")]
    Refused,
    /// The file or its folder may not be written, or the file not even read.
    #[error("the store or its folder is read-only, or may not be opened")]
    Forbidden,
    /// Another program has held the file for too long.
    #[error("another program has the store locked")]
    Locked,
    /// The player has no game to continue, or not that one.
    #[error("there is no saved run to continue")]
    NoSave,
    /// There is no such game, or it is too old for its replay to be kept.
    #[error("there is no replay of game {}", .0.0)]
    NoReplay(GameId),
    /// A save or a replay cannot be read.
    #[error("game {} cannot be opened, and is left as it is: {cause}", .game.0)]
    Unreadable {
        /// The game.
        game: GameId,
        /// Why.
        cause: replay::Error,
    },
    /// Another player has the name.
    #[error("that name is taken")]
    NameTaken,
    /// The system refused for another reason.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// SQLite refused for another reason.
    #[error("{0}")]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{
            FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType,
        };
        match (error.sqlite_error_code(), &error) {
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _) => Self::Damaged,
            (Some(ErrorCode::DiskFull), _) => Self::Full,
            (Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen), _) => Self::Forbidden,
            (Some(ErrorCode::SystemIoFailure), _) => Self::Refused,
            (Some(ErrorCode::DatabaseBusy), _) => Self::Locked,
            (
                _,
                FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..),
            ) => Self::Damaged,
            _ => Self::Sqlite(error),
        }
    }
}
