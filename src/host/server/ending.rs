//! Why a connection ends, and what its player is told.

use std::time::Duration;

use jiff::SignedDuration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    /// The client has gone, so nobody can be told.
    Dropped,
    TakenOver,
    Idle(Duration),
    Stopping,
    Crashed,
    SlowLogin(Duration),
    NoTerminal,
    DumbTerminal,
    Command,
    /// The store cannot say who the player is.
    NoRecords,
}

impl Ending {
    /// The line that is left on the player's screen, if there is one.
    pub fn words(self) -> Option<String> {
        let spoken = |time: Duration| {
            let time = SignedDuration::try_from(time).unwrap_or(SignedDuration::MAX);
            format!("{time:#}")
        };
        Some(match self {
            Self::Quit | Self::Dropped => return None,
            Self::TakenOver => "You have connected again, and the game goes on there.".into(),
            Self::Idle(limit) => format!("No key was pressed for {}.", spoken(limit)),
            Self::Stopping => "The server is stopping.".into(),
            Self::Crashed => "Sorry: your game crashed. Its last save is kept.".into(),
            Self::SlowLogin(limit) => format!("Logging in may take at most {}.", spoken(limit)),
            Self::NoTerminal => "The game needs a terminal: connect with `ssh -t`.".into(),
            Self::DumbTerminal => {
                "The game needs a terminal that can move its cursor, and TERM is \"dumb\".".into()
            }
            Self::Command => "This server runs no commands: connect without one to play.".into(),
            Self::NoRecords => "Sorry: the server cannot read its store. Try again later.".into(),
        })
    }

    /// What `ssh` exits with.
    pub fn status(self) -> u32 {
        u32::from(!matches!(self, Self::Quit | Self::Stopping))
    }
}
