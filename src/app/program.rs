//! What a host drives: the game, the replay viewer, the lab and the doctor are each a [`Program`].
//!
//! A program has no clock, file or environment. Time comes in as a [`Duration`] since the host
//! started, and whatever needs the outside world goes out as a [`Request`].

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};

use super::{Answer, Change, Errand};
use crate::input::Key;
use crate::view::{Cue, Surface};

/// An interactive, full-screen program.
///
/// A host first sends an [`Event::Resize`] with the size of the screen. Then, each time it wakes,
/// it passes on what has happened, calls [`advance`](Self::advance), carries out the
/// [requests](Self::request), draws if the picture has [changed](Self::changed) and the link has
/// room, and sleeps until the next event or [`wake_at`](Self::wake_at).
pub trait Program: Send {
    /// Takes a key, mouse, focus, paste or resize event.
    fn event(&mut self, event: &Event, now: Duration);

    /// Takes news from the host.
    fn notice(&mut self, notice: Notice, now: Duration);

    /// Runs every tick that is due by `now`.
    fn advance(&mut self, now: Duration);

    /// When [`advance`](Self::advance) next has work. With none, only an event brings any.
    fn wake_at(&self) -> Option<Duration>;

    /// Whether the picture may differ from the one last drawn.
    fn changed(&self) -> bool;

    /// Paints every cell. Frames may be skipped: nothing depends on this call.
    fn draw(&mut self, surface: &mut dyn Surface);

    /// The oldest request that the host has not yet taken.
    fn request(&mut self) -> Option<Request>;
}

/// News from the host.
#[derive(Debug)]
pub enum Notice {
    /// The process is about to stop, as on Ctrl-Z.
    Suspended,
    /// The process runs again after a stop.
    Resumed,
    /// Frames have stopped arriving, so the player is blind.
    Stalled,
    /// The host is about to end. It still carries out the requests that this brings.
    Closing,
    /// Fresh figures about the link. They wake nobody and are only shown on request.
    Link(Link),
    /// The terminal has begun, or has ceased, to spell keys as those do that send releases too.
    Releases {
        /// Whether they are now to be expected.
        coming: bool,
    },
    /// Something to tell the player, such as why the game cannot be saved.
    Message(String),
    /// An answer from the store.
    Stored(Answer),
}

/// How the pictures are getting to the player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// Frames sent in the last second.
    pub frames_per_second: f32,
    /// Bytes sent in the last second.
    pub bytes_per_second: f32,
    /// The time from sending a frame to hearing that it arrived, if the terminal says.
    pub lag: Option<Duration>,
    /// The link cannot carry every frame, so particles and shake should go.
    pub strained: bool,
}

/// Something that only the host can do.
#[derive(Debug)]
pub enum Request {
    /// End the program.
    Quit,
    /// Stop the process as Ctrl-Z would. A host with no shell behind it ignores this.
    Suspend,
    /// Keep a change to the player's settings.
    SaveSettings(Box<Change>),
    /// Keep something in the store, or fetch it.
    Store(Errand),
    /// Play a sound. Only a build with the `sound` feature asks for one.
    Sound(Cue),
    /// Show who else is on this server.
    Players,
}

impl Request {
    /// What Ctrl-C and Ctrl-Z ask of every program, since raw mode turns them into plain keys.
    pub fn from_control_key(event: &Event) -> Option<Self> {
        let key = event.as_key_press_event()?;
        match Key::from(key.code) {
            _ if !key.modifiers.contains(KeyModifiers::CONTROL) => None,
            Key::Board(KeyCode::Char('c')) => Some(Self::Quit),
            Key::Board(KeyCode::Char('z')) => Some(Self::Suspend),
            _ => None,
        }
    }
}
