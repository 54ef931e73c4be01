//! The scores screen: each table and the player's history, with any entry to watch or export.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ratatui::buffer::Buffer;

use super::menu::{Button, Details, Menu, Page, Phrase, Row};
use super::{Answer, Entry, Errand, GameId, Notice, Program, Request, Scores, Viewer, play_time};
use crate::input::Bindings;
use crate::replay::Playback;
use crate::view::{Ink, Look};

/// The scores, as a program that quits on Esc.
pub struct ScoresScreen {
    look: Look,
    keys: Bindings,
    scores: Option<Scores>,
    /// The table on show. The history comes after the last.
    leaf: usize,
    menu: Menu,
    /// Shown in place of the details, until the next key.
    remark: Option<Phrase>,
    viewer: Option<Viewer>,
    requests: VecDeque<Request>,
    changed: bool,
}

#[derive(Clone, Copy)]
enum Choice {
    Watch(GameId),
    Export(GameId),
    Turn(isize),
    Back,
}

impl ScoresScreen {
    /// Asks the store for the scores, and opens on the player's last game when they come.
    pub fn new(look: Look, keys: Bindings) -> Self {
        Self {
            look,
            keys,
            scores: None,
            leaf: 0,
            menu: Menu::default(),
            remark: None,
            viewer: None,
            requests: [Request::Store(Errand::Scores)].into(),
            changed: true,
        }
    }

    fn show(&mut self, scores: Scores) {
        let last = scores.history.first().map(|entry| entry.id);
        let mut tables = scores.tables.iter().enumerate();
        let place = tables.find_map(|(leaf, table)| {
            let row = table
                .entries
                .iter()
                .position(|entry| Some(entry.id) == last)?;
            Some((leaf, row))
        });
        let (leaf, row) = place.unwrap_or(last.map_or((0, 0), |_| (scores.tables.len(), 0)));
        self.menu.select(row);
        (self.leaf, self.scores) = (leaf, Some(scores));
    }

    fn choose(&mut self, choice: Choice) {
        let request = match choice {
            Choice::Watch(game) => Request::Store(Errand::Replay(game)),
            Choice::Export(game) => Request::Store(Errand::Export(game)),
            Choice::Back => Request::Quit,
            Choice::Turn(by) => {
                let leaves = self.scores.as_ref().map_or(0, |scores| scores.tables.len()) + 1;
                self.leaf = (self.leaf + leaves).saturating_add_signed(by) % leaves;
                self.menu = Menu::default();
                return;
            }
        };
        self.requests.push_back(request);
    }

    fn page(&self) -> Page<Choice> {
        let mut page = Page {
            title: "Scores".into(),
            width: 78,
            buttons: vec![Button::back(Choice::Back)],
            ..Page::default()
        };
        let Some(Scores { tables, history }) = &self.scores else {
            return page;
        };
        let table = tables.get(self.leaf);
        let entries = table.map_or(history, |table| &table.entries);
        let title = table.map_or("Your last games".into(), |table| table.title());
        let count = format!("  {} of {}", self.leaf + 1, tables.len() + 1);
        page.intro
            .push(Phrase::new(Ink::Title, title).and(Ink::Dim, count));
        if entries.is_empty() {
            page.intro.push(Phrase::new(
                Ink::Dim,
                "None yet. A game is listed when it ends.",
            ));
        } else {
            page.details = Details::Below(2);
        }
        page.rows = entries
            .iter()
            .map(|entry| self.row(entry, table.is_some()))
            .collect();
        if !tables.is_empty() {
            let turns = [
                Button::new(KeyCode::Left, "", Choice::Turn(-1)),
                Button::new(KeyCode::Tab, "", Choice::Turn(1)),
                Button::new(KeyCode::Right, "next table", Choice::Turn(1)),
            ];
            page.buttons.splice(..0, turns);
        }
        page
    }

    fn row(&self, entry: &Entry, in_table: bool) -> Row<Choice> {
        let (score, floor, time) = (entry.score, entry.floor, play_time(entry.ticks));
        let lead = match entry.rank.filter(|_| in_table) {
            Some(rank) => format!("{rank:>2}"),
            None => format!("{:<14.14}", entry.title()),
        };
        let name = entry
            .player
            .as_deref()
            .filter(|_| in_table)
            .unwrap_or_default();
        let label = Phrase::new(Ink::Dim, lead)
            .and(
                if entry.own { Ink::Title } else { Ink::Text },
                format!("{score:>9}"),
            )
            .and(Ink::Text, format!("  floor {floor:<2} {time:>6}  {name}"));
        let value =
            Phrase::new(Ink::Warn, entry.marked()).and(Ink::Dim, format!(" {}", entry.date()));

        let (hero, difficulty, seed) = (entry.hero_name(), entry.difficulty, entry.seed);
        let story = format!(
            "{hero}, {difficulty}: {} after {} kills.",
            entry.fate(),
            entry.kills
        );
        let details = vec![story.into(), Phrase::new(Ink::Dim, format!("Seed {seed}"))];
        Row {
            verb: "watch",
            buttons: vec![Button::new('e', "export", Choice::Export(entry.id))],
            details: self.remark.clone().map_or(details, |remark| vec![remark]),
            ..Row::new(label, Choice::Watch(entry.id)).value(value)
        }
    }
}

impl Program for ScoresScreen {
    fn event(&mut self, event: &Event, now: Duration) {
        self.changed = true;
        if let Some(viewer) = &mut self.viewer {
            return viewer.event(event, now);
        }
        if event.is_key_press() {
            self.remark = None;
        }
        if let Some(choice) = self.menu.event(&self.page(), event, &self.keys) {
            self.choose(choice);
        }
    }

    fn notice(&mut self, notice: Notice, now: Duration) {
        self.changed |= matches!(notice, Notice::Stored(_));
        match (notice, &mut self.viewer) {
            (Notice::Stored(Answer::Scores(scores)), _) => self.show(scores),
            (Notice::Stored(Answer::Exported(file)), _) => {
                self.remark = Some(Phrase::new(Ink::Good, format!("Exported to {file}")));
            }
            (Notice::Stored(Answer::Replay(replay)), _) => match Playback::new(replay) {
                Ok(playback) => {
                    self.viewer = Some(Viewer::new(playback, self.look, self.keys.clone()))
                }
                Err(error) => self.remark = Some(Phrase::new(Ink::Bad, error)),
            },
            (notice, Some(viewer)) => viewer.notice(notice, now),
            _ => {}
        }
    }

    fn advance(&mut self, now: Duration) {
        if let Some(viewer) = &mut self.viewer {
            viewer.advance(now);
        }
    }

    fn wake_at(&self) -> Option<Duration> {
        self.viewer.as_ref()?.wake_at()
    }

    fn changed(&self) -> bool {
        self.changed || self.viewer.as_ref().is_some_and(Viewer::changed)
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        self.changed = false;
        if let Some(viewer) = &mut self.viewer {
            return viewer.draw(buffer);
        }
        buffer.reset();
        self.menu
            .draw(&self.page(), &self.look, buffer.area, buffer);
        self.look.conform(buffer.area, buffer);
    }

    fn request(&mut self) -> Option<Request> {
        match self.viewer.as_mut().and_then(Viewer::request) {
            Some(Request::Quit) => (self.viewer, self.changed) = (None, true),
            Some(request) => return Some(request),
            None => {}
        }
        self.requests.pop_front()
    }
}
