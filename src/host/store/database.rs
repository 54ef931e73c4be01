//! The file: opening it, knowing it for a store, and bringing its schema up to date.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::{Error, Fault};
use crate::host::home::Home;

/// Each takes the schema from one version to the next. A released one is never changed.
const MIGRATIONS: &[&str] = &[include_str!("schema_1.sql")];
/// The version of the schema that this build uses.
pub const SCHEMA: u32 = MIGRATIONS.len() as u32;

/// What marks an SQLite file as a store.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"iFan");
/// How long to wait for another copy of the game to finish a write.
const PATIENCE: Duration = Duration::from_secs(5);

/// What a store is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// No file is made. One that is missing reads as empty.
    Read,
    /// The file is made if it is missing, and checked through if it is not.
    Write,
}

/// An open store.
///
/// It uses SQLite's rollback journal, not its write-ahead log, so that at rest it is one file, which
/// can be read without making another, and in a folder that is read-only.
#[derive(Debug)]
pub struct Store {
    path: PathBuf,
    connection: Connection,
}

impl Store {
    /// Where the store of a home is.
    pub fn path_in(home: &Home) -> PathBuf {
        home.data.join("ironfan.db")
    }

    /// Opens the store in a file.
    pub fn open(path: &Path, access: Access) -> Result<Self, Error> {
        let opened = match access {
            Access::Read => open_to_read(path),
            Access::Write => open_to_write(path),
        };
        let path = path.to_owned();
        match opened {
            Ok(connection) => Ok(Self { path, connection }),
            Err(fault) => Err(Error { path, fault }),
        }
    }

    /// Runs queries against one state of the store.
    pub(super) fn read<T>(
        &self,
        queries: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        let read = || queries(&*self.connection.unchecked_transaction()?);
        read().map_err(|fault| self.error(fault))
    }

    /// Makes all of some changes, or none of them.
    pub(super) fn write<T>(
        &mut self,
        changes: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        change(&mut self.connection, changes).map_err(|fault| self.error(fault))
    }

    pub(super) fn error(&self, fault: Fault) -> Error {
        let path = self.path.clone();
        Error { path, fault }
    }
}

fn open_to_read(path: &Path) -> Result<Connection, Fault> {
    if path.try_exists()? {
        // Even a reader may have to undo the half-made write of a game that was killed.
        let (connection, version) = connect(path, OpenFlags::empty())?;
        match version {
            0 => {}
            SCHEMA => return Ok(connection),
            _ => return migrated(connection),
        }
    }
    migrated(Connection::open_in_memory()?)
}

fn open_to_write(path: &Path) -> Result<Connection, Fault> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let (connection, _) = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    migrated(connection)
}

/// Opens a file that is empty or a store, and gives the version of its schema.
fn connect(path: &Path, flags: OpenFlags) -> Result<(Connection, u32), Fault> {
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // A relative name that begins with "file:" would be taken for a URI.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(PATIENCE)?;
    connection.pragma_update(None, "foreign_keys", true)?;

    let lock = connection.unchecked_transaction()?;
    let version = version(&lock)?;
    // SQLite would fill a last page that is cut short with zeros, and take one byte for no file.
    let page: u32 = lock.pragma_query_one(None, "page_size")?;
    if !path.metadata()?.len().is_multiple_of(page.into()) {
        return Err(Fault::Damaged);
    }
    drop(lock);
    Ok((connection, version))
}

/// The version of the schema, which is 0 in an empty file. Any other file is refused.
fn version(connection: &Connection) -> Result<u32, Fault> {
    let identity = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| <(i32, u32, u32)>::try_from(row),
    );
    match identity? {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, version @ 1..=SCHEMA, _) => Ok(version),
        (APPLICATION_ID, version @ 1.., _) => Err(Fault::Newer(version)),
        _ => Err(Fault::Damaged),
    }
}

/// Makes a store ready for writing. It first looks at every page, since a write to a damaged file
/// could destroy what might be recovered.
fn migrated(mut connection: Connection) -> Result<Connection, Fault> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Fault::Damaged);
    }
    change(&mut connection, |_| Ok(()))?;
    Ok(connection)
}

/// The version is read under the lock, since another copy of the game may have changed it.
fn change<T>(
    connection: &mut Connection,
    changes: impl FnOnce(&Connection) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let known = version(&transaction)?;
    for (migration, version) in MIGRATIONS.iter().zip(1..=SCHEMA).skip(known as usize) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    let result = changes(&transaction)?;
    transaction.commit()?;
    Ok(result)
}
