//! Who is playing, and the page that lists them.

use super::Name;
use crate::app::menu::{Button, Details, Page, Phrase, Row};
use crate::run::{Mode, Outcome, Run};
use crate::view::Ink;

/// What one player is shown of another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presence {
    /// Tells this visit from every other since the server started.
    pub number: u64,
    /// Who they are.
    pub standing: Standing,
    /// Whether others may watch.
    pub watchable: bool,
    /// How many do.
    pub watchers: usize,
    /// The game that they are in.
    pub progress: Option<Progress>,
}

/// How well the server knows a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// They have no key.
    Guest,
    /// They have a key, and no name yet.
    Newcomer,
    /// They have both.
    Named(Name),
}

impl Standing {
    /// What they are called in a list. No name can be taken for either of the stand-ins.
    pub fn name(&self) -> &str {
        match self {
            Self::Guest => "guest",
            Self::Newcomer => "(no name)",
            Self::Named(name) => name.as_str(),
        }
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    mode: Mode,
    floor: u32,
    score: u64,
    pub(super) state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum State {
    Playing,
    Paused,
    Over,
}

impl Progress {
    pub(super) fn of(run: &Run, is_paused: bool) -> Self {
        Self {
            mode: run.setup().course.mode(),
            floor: run.floor(),
            score: run.score(),
            state: match run.outcome() {
                Outcome::Playing if is_paused => State::Paused,
                Outcome::Playing => State::Playing,
                _ => State::Over,
            },
        }
    }

    fn line(self) -> String {
        let (mode, floor, score, state) = (self.mode.title(), self.floor, self.score, self.state);
        format!("{mode:<6}  floor {floor:<2} {score:>8}  {state}")
    }
}

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Watch(u64),
    Rename,
    SwitchWatching,
    Back,
}

pub(super) fn page(me: &Presence, players: &[Presence]) -> Page<Choice> {
    let mut rows = own_rows(me);
    rows.extend(players.iter().map(|it| row(it, it.number == me.number)));
    Page {
        title: format!("Players: {}", players.len()),
        width: 76,
        rows,
        details: Details::Below,
        buttons: vec![Button::back(Choice::Back)],
        ..Page::default()
    }
}

/// The rows above the list.
pub(super) fn own_rows(me: &Presence) -> Vec<Row<Choice>> {
    let name = match me.standing {
        Standing::Guest => Row::text("Your name").about("Connect with an SSH key to have one."),
        _ => Row {
            verb: "change",
            ..Row::new("Your name", Choice::Rename).about("It belongs to your SSH key.")
        },
    };
    let switch = if me.watchable { "On" } else { "Off" };
    vec![
        name.value(me.standing.name()),
        Row::dial("Others may watch", switch, [Choice::SwitchWatching; 2])
            .about("They see your game, but not your menus, and cannot touch it."),
    ]
}

fn row(player: &Presence, is_me: bool) -> Row<Choice> {
    let doing = player
        .progress
        .map_or("in the menus".into(), Progress::line);
    let ink = if is_me { Ink::Title } else { Ink::Text };
    let label = Phrase::new(ink, format!("{:<18}", player.standing.name())).and(Ink::Dim, doing);
    let audience = match player.watchers {
        _ if !player.watchable => "private".into(),
        0 => String::new(),
        watchers => format!("{watchers} watching"),
    };
    let row = Row::text(label).value(Phrase::new(Ink::Dim, audience));
    if is_me {
        row.about("This is you.")
    } else if player.watchable {
        Row {
            choice: Some(Choice::Watch(player.number)),
            verb: "watch",
            ..row
        }
    } else {
        row.about("They have turned watching off.")
    }
}
