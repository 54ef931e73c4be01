//! Reading a file that may be of any size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The bytes of a file up to one past a limit, which is enough to refuse it and costs no more.
pub(crate) fn read_past(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
