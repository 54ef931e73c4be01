//! What is assumed of a terminal from where it is.

use std::time::Duration;

/// Where the terminal is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// On this machine, as far as anyone can tell.
    Local,
    /// Across a network.
    Remote,
    /// A Windows console, whose answers would come in as key presses.
    Console,
}

/// The speed, in bytes a second, that a link is taken to have until it is measured.
pub(super) struct Guesses {
    /// Before any answer.
    pub at_first: f64,
    /// Once the terminal is known to answer. It can be low, since the next answer corrects it.
    pub answering: f64,
    /// For a terminal that does not answer.
    pub mute: f64,
}

impl Route {
    pub(super) fn guesses(self) -> Guesses {
        let [at_first, answering, mute] = match self {
            Self::Remote => [16e3, 4e3, 64e3],
            Self::Local | Self::Console => [1e9; 3],
        };
        Guesses {
            at_first,
            answering,
            mute,
        }
    }

    /// How long the first answer may take.
    pub(super) fn patience(self) -> Duration {
        match self {
            Self::Remote => Duration::from_millis(1000),
            Self::Local | Self::Console => Duration::from_millis(300),
        }
    }

    /// The gap between questions while the link has room to spare. Each answer costs a wake-up.
    pub(super) fn relaxed_probes(self) -> Duration {
        match self {
            Self::Remote => Duration::from_millis(100),
            Self::Local | Self::Console => Duration::from_millis(300),
        }
    }

    /// With an answer this late, or a write blocked this long, the player is blind.
    pub(super) fn stall(self) -> Duration {
        match self {
            Self::Remote => Duration::from_millis(500),
            Self::Local | Self::Console => Duration::from_millis(1500),
        }
    }
}
