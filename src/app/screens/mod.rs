//! The menus of the game. Each is a function from how things stand to a [`Page`], and what the
//! player chooses there comes back as a [`Deed`] for the app to do.

mod bestiary;
mod coaching;
mod drills;
mod end;
mod help;
mod numbers;
mod options;
mod pack;
mod pause;
mod question;
mod scores;
mod title;

pub(super) use coaching::coaching;
pub(super) use drills::{drill, drill_row};
use question::Question;
pub(super) use scores::place_of_last_game;
pub(super) use title::Mode;

use super::menu::{Button, Page, Row, as_arrow};
use super::session::Session;
use super::{GameId, Profile, Scores, Setting, Settings};
use crate::input::{Bindings, Control, Key, Keyboard, Preset};
use crate::sim::Action;

/// A menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Screen {
    Title,
    NewGame(Mode),
    Saves,
    Drills,
    Bestiary,
    /// One leaf of the scores: a table, or after the last of them the history.
    Scores(usize),
    Options,
    Keys,
    /// Waiting for a key to bind.
    Capture(Control, Rebind),
    Help,
    Pause,
    Map,
    Pack,
    /// Choosing where a gem of the pack goes.
    Socket(u16),
    Question(Question),
    End,
}

/// What becomes of a control's old keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rebind {
    Replace,
    Add,
}

/// What the player asks of the app in a menu.
#[derive(Clone, Copy, Debug)]
pub(super) enum Deed {
    Nothing,
    Open(Screen),
    /// Show another screen in this one's place, with the same row selected.
    Become(Screen),
    Back,
    Begin(Mode),
    /// Practise the drill at this place in the list.
    Practise(usize),
    /// Play the tutorial.
    Learn,
    Continue(GameId),
    Abandon(GameId),
    Retry,
    /// Leave the tutorial for whatever it stood in front of.
    Graduate,
    /// Leave the game for the title screen, or for the list of drills.
    Leave,
    Quit,
    /// Step a setting through its values, back or on.
    Turn(Setting, isize),
    ResetKeys(Preset),
    Act(Action),
    /// Fetch the scores. Their screen opens when they come.
    Scores,
    /// Turn to this leaf of the scores.
    Leaf(usize),
    Watch(GameId),
    Export(GameId),
    Players,
    LastMoments,
}

/// Where the game runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Venue {
    Home,
    Server,
}

/// How things stand.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub settings: &'a Settings,
    pub profile: &'a Profile,
    pub scores: &'a Scores,
    pub keyboard: &'a Keyboard,
    pub session: Option<&'a Session>,
    pub venue: Venue,
}

impl Context<'_> {
    fn keys(&self) -> &Bindings {
        &self.settings.handling.bindings
    }

    /// The way to the list of players, where there are others.
    fn players(&self) -> Option<Row<Deed>> {
        (self.venue == Venue::Server).then(|| Row::new("Players", Deed::Players).shortcut('l'))
    }

    /// The way out of a game, named for where it leads.
    fn leave(&self) -> Row<Deed> {
        let drill = self.session.and_then(|session| drill_row(session.run()));
        let place = drill.map_or("Title screen", |_| "Back to the drills");
        Row::new(place, Deed::Leave).shortcut('t')
    }

    /// Esc, and unseen the keys of the control that opened the screen.
    fn closers(&self, opener: Control, label: &str) -> Vec<Button<Deed>> {
        let keys = self.keys().keys(opener).iter();
        let unseen = keys.map(|&key| Button::new(key, "", Deed::Back));
        let esc = Button::new(Key::ESC, label, Deed::Back);
        [esc].into_iter().chain(unseen).collect()
    }
}

impl Screen {
    pub fn page(self, context: Context) -> Page<Deed> {
        let mut page = self.plain_page(context);
        // Walking comes first: Q is left on a French keyboard, and must not quit from under a dial.
        for row in &mut page.rows {
            row.shortcut
                .take_if(|key| as_arrow(*key, context.keys()) != *key);
        }
        page
    }

    fn plain_page(self, context: Context) -> Page<Deed> {
        match (self, context.session) {
            (Self::NewGame(mode), _) => title::new_game(context, mode),
            (Self::Saves, _) => title::saves(context),
            (Self::Question(question), _) => question::page(context, question),
            (Self::Drills, _) => drills::page(context),
            (Self::Bestiary, _) => bestiary::page(context),
            (Self::Scores(leaf), _) => scores::page(context, leaf),
            (Self::Options, _) => options::page(context),
            (Self::Keys, _) => options::keys(context),
            (Self::Capture(control, _), _) => options::capture(control),
            (Self::Help, _) => help::page(context),
            (Self::Title, _) | (_, None) => title::page(context),
            (Self::Pause, Some(session)) => pause::page(context, session),
            (Self::Map, Some(_)) => pause::map(context),
            (Self::Pack, Some(session)) => pack::page(context, session.world()),
            (Self::Socket(gem), Some(session)) => pack::socket(session.world(), gem),
            (Self::End, Some(session)) => end::page(context, session),
        }
    }
}
