//! Why a recording cannot be read, or does not play as it was recorded.

use super::FORMAT;

const MIB: usize = 1 << 20;

/// Why a replay or a snapshot cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It is some other kind of file.
    #[error("it is not an ironfan replay")]
    Foreign,
    /// It has a format that this build does not know.
    #[error("it has format {0}, from a newer version of ironfan; this one reads up to {FORMAT}")]
    Newer(u8),
    /// It stops before its end.
    #[error("it is cut short, after {0} bytes")]
    Cut(usize),
    /// The block that begins at this byte is not as it was written, or is out of place.
    #[error("it is damaged in the block at byte {0}")]
    Damaged(usize),
    /// It is larger than any game makes.
    #[error("it is past the limit of {limit} {unit}")]
    TooLarge {
        /// The most that is allowed.
        limit: usize,
        /// What is counted.
        unit: &'static str,
    },
    /// A block is intact, but does not hold what this build expects. The text may quote the file.
    #[error("this version of ironfan cannot read what it holds: {}", .0.escape_debug())]
    Unreadable(String),
    /// A snapshot is past the limits of a level file, so it was altered.
    #[error("it holds a game that cannot be: {0}")]
    Impossible(String),
    /// Its commands, played under the present rules, do not give what was recorded.
    #[error("tick {0} is the first that differs: it was made under other rules, or was altered")]
    Differs(u64),
}

impl Error {
    pub(super) fn limit(count: usize, limit: usize, unit: &'static str) -> Result<(), Self> {
        (count <= limit)
            .then_some(())
            .ok_or(Self::TooLarge { limit, unit })
    }

    /// A limit that is given in bytes, and told in MiB.
    pub(super) fn limit_size(size: usize, limit: usize, unit: &'static str) -> Result<(), Self> {
        Self::limit(size.div_ceil(MIB), limit / MIB, unit)
    }

    pub(super) fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }
}
