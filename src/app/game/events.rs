//! Where each event and notice goes: to the hero, a menu or the replay viewer.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, MouseButton};
use ratatui::layout::Size;

use super::App;
use crate::app::screens::{Deed, Rebind, Screen};
use crate::app::{Answer, Notice, Program, Request};
use crate::input::{Control, Key, Motion, Stroke, from_input_method};

const INPUT_METHOD: &str = "An input method seems to be on. Switch it to direct input to play.";
/// The Enter that began the tutorial may still repeat, or be pressed twice, for this long.
const SAME_ENTER: Duration = Duration::from_millis(750);

impl App {
    pub(super) fn hear(&mut self, event: &Event) {
        if let Some(request) = Request::from_control_key(event) {
            self.interrupt();
            return self.requests.push_back(request);
        }
        let stroke = self.controls.event(event, self.now);
        self.backdrop.attend(self.now);
        match *event {
            Event::Resize(width, height) => {
                (self.size, self.changed) = (Size::new(width, height), true);
                if !self.fits() {
                    self.interrupt();
                }
            }
            Event::FocusLost => self.interrupt(),
            Event::Key(key) if key.code.as_char().is_some_and(from_input_method) => {
                self.captions.say(INPUT_METHOD, self.now);
                self.changed = true;
            }
            _ => {}
        }

        let control = stroke.and_then(|stroke| self.settings.handling.bindings.control(stroke.key));
        let fresh = stroke.filter(|stroke| stroke.is_fresh());
        let fits = self.fits();
        match (&mut self.viewer, self.menus.last()) {
            (Some(viewer), _) => viewer.event(event, self.now),
            _ if !fits => {}
            (_, Some(&(Screen::Capture(control, rebind), _))) => {
                self.capture(control, rebind, event, stroke)
            }
            _ if control == Some(Control::Figures) && fresh.is_some() => {
                self.captions.shows_figures ^= true;
                self.changed = true;
            }
            (_, Some(_)) => self.in_menu(event, stroke, control),
            (_, None) => self.in_play(stroke, control),
        }
    }

    fn in_play(&mut self, stroke: Option<Stroke>, control: Option<Control>) {
        let (Some(session), Some(stroke)) = (&mut self.session, stroke) else {
            return;
        };
        // Esc is never taken for a repeat: nothing may keep the player from pausing.
        if stroke.motion == Motion::Release || !(stroke.is_fresh() || stroke.key == Key::ESC) {
            return;
        }
        let enter = stroke.key == KeyCode::Enter.into();
        let may_skip = session.is_tutorial() && self.now >= self.entered + SAME_ENTER;
        let deed = match control {
            None if may_skip && enter => Deed::Graduate,
            None if session.has_ended() && stroke.key == 'r'.into() => Deed::Retry,
            None if session.has_ended() && enter => return session.skip_to_verdict(),
            Some(Control::Pause) if session.has_ended() => return session.skip_to_verdict(),
            _ if session.has_ended() => return,
            Some(Control::Pause) => Deed::Open(Screen::Pause),
            Some(Control::Help) => Deed::Open(Screen::Help),
            Some(Control::Pack) => Deed::Open(Screen::Pack),
            Some(Control::Map) => Deed::Open(Screen::Map),
            _ => return session.hurry(),
        };
        self.perform(deed);
    }

    fn in_menu(&mut self, event: &Event, stroke: Option<Stroke>, control: Option<Control>) {
        // A held key must not open and close its screen thirty times a second. Esc always acts,
        // since a quick second press can be taken for a repeat.
        let toggles = matches!(
            control,
            Some(Control::Pack | Control::Map | Control::Help | Control::Pause)
        ) && stroke.is_some_and(|stroke| stroke.key != Key::ESC);
        let repeats = stroke.is_some_and(|stroke| stroke.motion == Motion::Repeat);
        if !(event.is_key_release() || toggles && repeats) {
            let deed = self.choice(event);
            self.perform(deed.unwrap_or(Deed::Nothing));
        }
    }

    fn capture(&mut self, control: Control, rebind: Rebind, event: &Event, stroke: Option<Stroke>) {
        let key = stroke
            .filter(|stroke| stroke.is_fresh())
            .map(|stroke| stroke.key);
        // Anywhere else a right click goes back, but here it may be the button to bind.
        if key != Some(Key::Mouse(MouseButton::Right))
            && let Some(cancel) = self.choice(event)
        {
            return self.perform(cancel);
        }
        let Some(key) = key.filter(|key| key.has_name()) else {
            return;
        };
        let bindings = &self.settings.handling.bindings;
        if let Some(other) = bindings.control(key).filter(|&other| other != control) {
            let message = format!("{key} is no longer a key for \"{}\".", other.label());
            self.captions.say(message, self.now);
        }
        let mut keys = match rebind {
            Rebind::Replace => Vec::new(),
            Rebind::Add => bindings.keys(control).to_vec(),
        };
        keys.push(key);
        self.change_settings(|settings| settings.handling.bindings.set(control, &keys));
        self.perform(Deed::Back);
    }

    /// Passes an event to the menu in front, and gives back what it chose.
    fn choice(&mut self, event: &Event) -> Option<Deed> {
        let page = self.screen()?.page(self.context());
        let (_, menu) = self.menus.last_mut()?;
        menu.event(&page, event, &self.settings.handling.bindings)
    }

    pub(super) fn heed(&mut self, notice: Notice) {
        match &notice {
            Notice::Suspended | Notice::Resumed | Notice::Closing => {
                self.controls.let_go();
                self.interrupt();
            }
            Notice::Stalled => self.interrupt(),
            Notice::Releases { coming } => self.controls.expect_releases(*coming),
            &Notice::Link(link) => {
                self.changed |= self.captions.shows_figures && self.captions.link != link;
                self.captions.link = link;
                if link.strained {
                    self.backdrop.rest();
                }
                if let Some(session) = &mut self.session {
                    session.view.strained = link.strained;
                }
            }
            _ => self.changed = true,
        }
        match (notice, &mut self.viewer) {
            (Notice::Message(message), _) => self.captions.say(message, self.now),
            (Notice::Stored(Answer::Profile(profile)), _) => self.profile = *profile,
            // One that comes late must not take the place of a game begun meanwhile.
            (Notice::Stored(Answer::Game(saved)), _) if self.session.is_none() => {
                self.resume(*saved, None);
            }
            (Notice::Stored(Answer::Scores(scores)), _) => self.show_scores(scores),
            (Notice::Stored(Answer::Replay(replay)), _) => self.watch(replay),
            (Notice::Stored(Answer::Exported(file)), _) => {
                self.captions.say(format!("Exported to {file}"), self.now);
            }
            (notice, Some(viewer)) => viewer.notice(notice, self.now),
            _ => {}
        }
    }

    /// The player is no longer looking: pause, and save.
    fn interrupt(&mut self) {
        self.backdrop.rest();
        let playing = self
            .session
            .as_ref()
            .is_some_and(|session| !session.has_ended());
        if playing && self.menus.is_empty() {
            self.perform(Deed::Open(Screen::Pause));
        }
        self.collect_requests();
    }
}
