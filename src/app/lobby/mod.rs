//! The game as it is on a server: a name to choose, other players to list, and their games to watch.

mod name;
mod players;
mod spectator;

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{Event, KeyEventKind};

pub use name::{BadName, Name};
pub use players::{Presence, Progress, Standing};
pub use spectator::{Feed, Reel};

use super::menu::Menu;
use super::screens::Venue;
use super::{App, Notice, Program, Request, window};
use crate::view::Surface;
use name::{Naming, Verdict};
use players::Choice;
use spectator::Spectator;

/// How often the list of players is fetched while it is on show.
const REFRESH: Duration = Duration::from_secs(1);
const GUEST_WELCOME: &str = "You are a guest, so your runs end when you leave. A key keeps them.";

/// What the lobby asks of the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    /// Take this name, and say whether that could be done with [`News::Named`].
    Name(Name),
    /// Remember whether others may watch.
    Watchable(bool),
    /// Send the [`News::Players`].
    Players,
    /// Send the [`News::Feed`] of the player with this number, each time that it changes.
    Watch(u64),
    /// Stop that.
    Unwatch,
}

/// What the server tells the lobby.
#[derive(Debug)]
pub enum News {
    /// The player's new name, or why they cannot have it.
    Named(Result<Name, String>),
    /// Everybody who is here.
    Players(Vec<Presence>),
    /// The game that is being watched.
    Feed(Feed),
}

/// A screen of the lobby's own, which lies over the game's menus.
enum Screen {
    Naming(Naming),
    Players,
    Watching(Box<Spectator>),
}

/// The [`App`], with the screens that only a server has.
pub struct Lobby {
    app: App,
    me: Presence,
    screen: Option<Screen>,
    players: Vec<Presence>,
    menu: Menu,
    refresh_at: Duration,
    active_at: Duration,
    wishes: VecDeque<Wish>,
    changed: bool,
}

impl Lobby {
    /// Opens on the app, or first asks a newcomer for a name, with `suggestion` if that is one.
    pub fn new(mut app: App, me: Presence, suggestion: &str) -> Self {
        app.venue = Venue::Server;
        if me.standing == Standing::Guest {
            app.notice(Notice::Message(GUEST_WELCOME.into()), Duration::ZERO);
        }
        let is_new = me.standing == Standing::Newcomer;
        Self {
            app,
            me,
            screen: is_new.then(|| Screen::Naming(Naming::new(suggestion))),
            players: Vec::new(),
            menu: Menu::default(),
            refresh_at: Duration::ZERO,
            active_at: Duration::ZERO,
            wishes: VecDeque::new(),
            changed: true,
        }
    }

    /// What the others are shown of this player.
    pub fn presence(&self) -> Presence {
        Presence {
            progress: self.progress(),
            ..self.me.clone()
        }
    }

    /// When the player last pressed something, or was last shown news of a game that they watch.
    pub fn active_at(&self) -> Duration {
        self.active_at
    }

    /// The oldest wish that the server has not yet taken.
    pub fn wish(&mut self) -> Option<Wish> {
        self.wishes.pop_front()
    }

    /// Takes news from the server.
    pub fn hear(&mut self, news: News, now: Duration) {
        self.changed = true;
        match (news, &mut self.screen) {
            (News::Named(Ok(name)), _) => {
                self.leave_naming(now);
                (self.me.standing, self.refresh_at) = (Standing::Named(name), now + REFRESH);
            }
            (News::Named(Err(reason)), Some(Screen::Naming(naming))) => naming.refuse(reason),
            (News::Players(players), _) => self.list(players),
            (News::Feed(feed), Some(Screen::Watching(spectator))) => {
                spectator.show(feed);
                self.active_at = now;
            }
            _ => {}
        }
    }

    /// Brings what watchers see up to date, and says whether that changed it.
    ///
    /// With no watchers nothing is copied, so a game that nobody watches pays nothing.
    pub fn film(&mut self, feed: &mut Feed, watchers: usize) -> bool {
        let progress = self.progress();
        match self.app.session.as_mut().zip(progress) {
            Some((session, progress)) if self.me.watchable && watchers > 0 => {
                feed.follow(session, progress.state)
            }
            unwatched => {
                if let Some((session, _)) = unwatched {
                    session.tap = None;
                }
                feed.fall_to(match self.me.watchable {
                    true => Feed::Idle,
                    false => Feed::Private,
                })
            }
        }
    }

    fn progress(&self) -> Option<Progress> {
        Some(Progress::of(self.app.run()?, self.app.screen().is_some()))
    }

    /// Takes a fresh list, and keeps the selection on the same player.
    fn list(&mut self, players: Vec<Presence>) {
        let own_rows = players::own_rows(&self.me).len();
        let selected = self.menu.selected().checked_sub(own_rows);
        let number = selected.and_then(|row| Some(self.players.get(row)?.number));
        if let Some(row) = players.iter().position(|it| Some(it.number) == number) {
            self.menu.select(own_rows + row);
        }
        self.players = players;
    }

    fn show_players(&mut self, now: Duration) {
        self.screen = Some(Screen::Players);
        self.wishes.push_back(Wish::Players);
        (self.refresh_at, self.changed) = (now + REFRESH, true);
    }

    fn leave_naming(&mut self, now: Duration) {
        match self.me.standing {
            Standing::Newcomer => self.screen = None,
            _ => self.show_players(now),
        }
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Back => self.screen = None,
            Choice::Rename => {
                self.screen = Some(Screen::Naming(Naming::new(self.me.standing.name())));
            }
            Choice::SwitchWatching => {
                self.me.watchable ^= true;
                self.wishes.push_back(Wish::Watchable(self.me.watchable));
            }
            Choice::Watch(number) => {
                if let Some(player) = self.players.iter().find(|it| it.number == number) {
                    let spectator =
                        Spectator::new(player.standing.name(), self.app.look(), self.app.keys());
                    self.screen = Some(Screen::Watching(spectator.into()));
                    self.wishes.push_back(Wish::Watch(number));
                }
            }
        }
    }

    /// Whether an event is for the lobby's screen. The app keeps track of the size and of held keys.
    fn takes(&self, event: &Event) -> bool {
        let is_choice = match event {
            Event::Key(key) => key.kind != KeyEventKind::Release,
            Event::Mouse(_) | Event::Paste(_) => true,
            _ => false,
        };
        self.screen.is_some()
            && self.app.fits()
            && is_choice
            && Request::from_control_key(event).is_none()
    }
}

impl Program for Lobby {
    fn event(&mut self, event: &Event, now: Duration) {
        if matches!(event, Event::Key(_) | Event::Mouse(_)) {
            self.active_at = now;
        }
        self.changed |= self.screen.is_some();
        if !self.takes(event) {
            return self.app.event(event, now);
        }
        let keys = self.app.keys();
        match &mut self.screen {
            Some(Screen::Naming(naming)) => match naming.event(event, &keys) {
                Some(Verdict::Chosen(name)) => self.wishes.push_back(Wish::Name(name)),
                Some(Verdict::Cancelled) => self.leave_naming(now),
                None => {}
            },
            Some(Screen::Players) => {
                let page = players::page(&self.me, &self.players);
                if let Some(choice) = self.menu.event(&page, event, &keys) {
                    self.choose(choice);
                }
            }
            Some(Screen::Watching(spectator)) => {
                let is_ended = spectator.is_ended_by(event, &keys);
                if is_ended {
                    self.wishes.push_back(Wish::Unwatch);
                    self.show_players(now);
                }
            }
            None => {}
        }
    }

    fn notice(&mut self, notice: Notice, now: Duration) {
        if let (Notice::Link(link), Some(Screen::Watching(spectator))) = (&notice, &mut self.screen)
        {
            spectator.set_strained(link.strained);
        }
        self.app.notice(notice, now);
    }

    fn advance(&mut self, now: Duration) {
        match self.screen {
            None => self.app.advance(now),
            Some(Screen::Players) if now >= self.refresh_at => self.show_players(now),
            Some(_) => {}
        }
    }

    fn wake_at(&self) -> Option<Duration> {
        match self.screen {
            None => self.app.wake_at(),
            Some(Screen::Players) => Some(self.refresh_at),
            Some(_) => None,
        }
    }

    fn changed(&self) -> bool {
        self.changed || self.screen.is_none() && self.app.changed()
    }

    fn draw(&mut self, surface: &mut dyn Surface) {
        self.changed = false;
        let (look, area) = (self.app.look(), surface.area());
        let Some(screen) = self.screen.as_mut().filter(|_| self.app.fits()) else {
            return self.app.draw(surface);
        };
        window::draw(look, surface, |surface| match screen {
            Screen::Naming(naming) => naming.draw(&look, surface.buffer()),
            Screen::Players => {
                let page = players::page(&self.me, &self.players);
                self.menu.draw(&page, &look, area, surface.buffer());
            }
            Screen::Watching(spectator) => spectator.draw(surface),
        });
    }

    fn request(&mut self) -> Option<Request> {
        loop {
            match self.app.request()? {
                Request::Players => self.show_players(self.active_at),
                request => return Some(request),
            }
        }
    }
}
