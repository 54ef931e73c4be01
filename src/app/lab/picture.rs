//! The lab's picture: the game, a status line, and over them the keys or the file's mistakes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph, Widget};

use super::{Lab, Pace, Speed, Tool};
use crate::app::menu::{Menu, Page, Phrase};
use crate::content::Report;
use crate::input::Control;
use crate::run::Outcome;
use crate::view::{Ink, Look};

impl Lab {
    pub(super) fn paint(&mut self, buffer: &mut Buffer) {
        let (look, area) = (self.view.look, buffer.area);
        let rows = [Constraint::Fill(1), Constraint::Length(1)];
        let [game, foot] = Layout::vertical(rows).areas(area);
        if let (Pace::Waiting, Some(report)) = (self.pace, &self.report) {
            draw_report(report, "mend the file and save it", &look, game, buffer);
            let quit = Phrase::new(Ink::Key, " Ctrl-C").and(Ink::Dim, " quits");
            return quit.line(&look).render(foot, buffer);
        }
        self.view.draw(self.tape.run().world(), game, buffer);
        self.hint().line(&look).right_aligned().render(foot, buffer);
        self.status().line(&look).render(foot, buffer);
        if let Some(report) = &self.report {
            // The lower third is left clear, so that the game stays in view.
            let top = Rect {
                height: game.height * 2 / 3 + 2,
                ..game
            };
            draw_report(report, "this is the last good version", &look, top, buffer);
        }
        if self.pace == Pace::Helping {
            Menu::default().draw(&self.help(), &look, game, buffer);
        }
    }

    fn status(&self) -> Phrase {
        let (ink, state) = match (self.run().outcome(), self.pace) {
            (Outcome::Won, _) => (Ink::Good, "won"),
            (Outcome::Died, _) => (Ink::Bad, "died"),
            (_, Pace::Running) => (Ink::Good, "running"),
            _ => (Ink::Warn, "paused"),
        };
        let mut status = Phrase::new(ink, format!(" {state:7}"))
            .and(Ink::Text, format!(" tick {:<5}", self.run().ticks()));
        // Where things are is what a maker most often has to look up.
        let at = self.pointer().unwrap_or(self.run().world().hero.at);
        status = status.and(Ink::Dim, format!(" [{:.0}, {:.0}]", at.x, at.y));
        let notes = [
            (self.speed != Speed::FULL).then(|| format!("speed {}", self.speed)),
            self.unhurtable.then(|| "unhurtable".to_owned()),
            (self.reloads > 0).then(|| format!("reload {}", self.reloads)),
        ];
        let notes = notes.into_iter().flatten();
        notes.fold(status, |status, note| {
            status.and(Ink::Text, format!("  {note}"))
        })
    }

    fn hint(&self) -> Phrase {
        let (key, deed) = match self.tape.has_ended() {
            true => ("R".to_owned(), " again "),
            false => (self.bindings.name(Control::Help), " keys "),
        };
        Phrase::new(Ink::Key, key).and(Ink::Dim, deed)
    }

    fn help(&self) -> Page<()> {
        let row = |key: String, label: &str| {
            Phrase::new(Ink::Key, format!("{key:11}")).and(Ink::Text, format!("{label:24}"))
        };
        let tools = Tool::all().map(|(key, tool)| {
            let is_on = match tool {
                Tool::Unhurtable => self.unhurtable,
                Tool::Overlay(overlay) => self.view.overlays[overlay],
                _ => false,
            };
            row(key.to_string(), &tool.label()).and(Ink::Good, if is_on { "on" } else { "" })
        });
        let pause = row(self.bindings.name(Control::Pause), "Pause, or go on");
        let quit = row("Ctrl-C".into(), "Quit");
        Page {
            title: "Lab".into(),
            intro: [pause].into_iter().chain(tools).chain([quit]).collect(),
            ..Page::default()
        }
    }
}

/// Draws as much of a report as fits, from the top of an area.
fn draw_report(report: &Report, note: &str, look: &Look, area: Rect, buffer: &mut Buffer) {
    let width = usize::from(area.width) - 2;
    let text = report.fitted(width);
    let wrapped = |line| {
        let ink = match str::trim_start(line) {
            start if start.starts_with("error") => Ink::Bad,
            start if start.starts_with("= help") => Ink::Good,
            start if start.starts_with('|') => Ink::Warn,
            _ => Ink::Text,
        };
        let parts = textwrap::wrap(
            line,
            textwrap::Options::new(width).subsequent_indent("    "),
        );
        parts
            .into_iter()
            .map(move |part| Line::styled(part, look.style(ink)))
    };
    let most = usize::from(area.height) - 2;
    let lines = text.lines().filter(|it| it.trim() != "|");
    let lines: Vec<_> = lines.flat_map(wrapped).take(most).collect();
    let panel = Rect {
        height: lines.len() as u16 + 2,
        ..area
    };
    let title = match report.count() {
        1 => format!(" 1 mistake: {note} "),
        count => format!(" {count} mistakes: {note} "),
    };
    let frame = Block::bordered()
        .border_set(look.border())
        .style(look.style(Ink::Bad))
        .title(title);
    Clear.render(panel, buffer);
    Paragraph::new(lines).block(frame).render(panel, buffer);
}
