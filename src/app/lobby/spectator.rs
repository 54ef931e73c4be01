//! Watching a live game. A watcher is sent its commands and plays a copy, so they see it at their
//! own size and in their own colours, and nothing leads back to the player.

use std::mem::discriminant;
use std::sync::Arc;

use crossterm::event::Event;
use ratatui::layout::{Margin, Rect};

use super::players::State;
use crate::app::menu::{Button, Menu, Page};
use crate::app::session::Session;
use crate::app::window::view_without_menus;
use crate::content::Seconds;
use crate::input::{Bindings, Key};
use crate::run::Run;
use crate::sim::Command;
use crate::view::{Look, Surface, View};

/// The most that a watcher who joins has to catch up on.
const LONGEST_REEL: usize = Seconds(4.0).ticks() as usize;

/// What a player's watchers get.
#[derive(Clone, Debug, Default)]
pub enum Feed {
    /// There is no game.
    #[default]
    Idle,
    /// There is one.
    Live(Reel),
    /// The player has turned watching off.
    Private,
    /// The player has left.
    Gone,
}

/// A game as it was a moment ago, and every command since.
#[derive(Clone, Debug)]
pub struct Reel {
    start: Arc<Run>,
    commands: Vec<Command>,
    state: State,
}

impl Feed {
    /// Takes in a game's newest ticks, and says whether anything is new.
    pub(super) fn follow(&mut self, session: &mut Session, state: State) -> bool {
        match (&mut *self, &mut session.tap) {
            (Self::Live(reel), Some(tap)) if tap.is_empty() && reel.state == state => return false,
            (Self::Live(reel), Some(tap)) if reel.commands.len() < LONGEST_REEL => {
                reel.commands.append(tap);
                reel.state = state;
            }
            _ => {
                session.tap = Some(Vec::new());
                *self = Self::Live(Reel {
                    start: Arc::new(session.run().clone()),
                    commands: Vec::new(),
                    state,
                });
            }
        }
        true
    }

    /// Becomes a feed with no game, and says whether that is a change.
    pub(super) fn fall_to(&mut self, other: Self) -> bool {
        discriminant(&std::mem::replace(self, other)) != discriminant(self)
    }
}

/// A watcher's own copy of the game.
struct Double {
    start: Arc<Run>,
    run: Run,
    state: State,
}

pub(super) struct Spectator {
    name: String,
    /// The game, or why there is none to show.
    scene: Result<Double, &'static str>,
    view: View,
    menu: Menu,
}

impl Spectator {
    pub fn new(name: &str, look: Look, keys: Bindings) -> Self {
        Self {
            name: name.into(),
            scene: Err("One moment..."),
            view: view_without_menus(look, keys),
            menu: Menu::default(),
        }
    }

    pub fn set_strained(&mut self, strained: bool) {
        self.view.strained = strained;
    }

    pub fn show(&mut self, feed: Feed) {
        self.scene = match feed {
            Feed::Live(reel) => Ok(self.catch_up(reel)),
            Feed::Idle => Err("They are in the menus. Their next game will be shown."),
            Feed::Private => Err("They have turned watching off."),
            Feed::Gone => Err("They have left."),
        };
    }

    pub fn is_ended_by(&mut self, event: &Event, keys: &Bindings) -> bool {
        self.menu.event(&self.page(), event, keys).is_some()
    }

    pub fn draw(&mut self, surface: &mut dyn Surface) {
        let (page, look, area) = (self.page(), self.view.look, surface.area());
        match &self.scene {
            Ok(copy) => {
                self.view.draw(copy.run.world(), area, surface);
                let under_the_hud = Rect {
                    height: 1,
                    ..area.inner(Margin::new(1, 1))
                };
                self.menu
                    .draw_keys(&page, &look, under_the_hud, surface.cells(under_the_hud));
            }
            Err(_) => self.menu.draw(&page, &look, area, surface.buffer()),
        }
    }

    fn catch_up(&mut self, reel: Reel) -> Double {
        let mut run = match std::mem::replace(&mut self.scene, Err("")) {
            Ok(copy) if Arc::ptr_eq(&copy.start, &reel.start) => copy.run,
            _ => {
                self.view.observe(reel.start.world());
                Run::clone(&reel.start)
            }
        };
        let played = (run.ticks() - reel.start.ticks()) as usize;
        for &command in reel.commands.iter().skip(played) {
            run.step(command);
            self.view.observe(run.world());
        }
        let Reel { start, state, .. } = reel;
        Double { start, run, state }
    }

    fn page(&self) -> Page<()> {
        let label = match self.scene.as_ref().map(|copy| copy.state) {
            Ok(State::Playing) | Err(_) => format!("stop watching {}", self.name),
            Ok(state) => format!("stop watching {} ({state})", self.name),
        };
        let excuse = self.scene.as_ref().err();
        Page {
            title: self.name.clone(),
            width: 60,
            intro: excuse.map(|&words| words.into()).into_iter().collect(),
            buttons: vec![Button::new(Key::ESC, label, ()), Button::new('q', "", ())],
            ..Page::default()
        }
    }
}
