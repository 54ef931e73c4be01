//! `ironfan doctor`: what this terminal offers, what that means for play, and a live key test.

mod findings;
mod key_test;

use std::io::{self, Write};
use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::app::{Notice, Program, Request};
use crate::host::environment::Environment;
use crate::host::terminal::{self, Survey};
use crate::view::Surface;
use findings::Findings;
use key_test::KeyTest;

/// Shows the findings until the player leaves, and then prints them, to be kept or pasted.
pub fn run() -> anyhow::Result<()> {
    let environment = Environment::detect();
    let name = |variable| {
        std::env::var(variable)
            .ok()
            .filter(|value| !value.is_empty())
    };
    let findings = Findings {
        names: ["TERM", "TERM_PROGRAM"]
            .into_iter()
            .filter_map(name)
            .collect(),
        multiplexer: [("TMUX", "tmux"), ("STY", "screen"), ("ZELLIJ", "Zellij")]
            .into_iter()
            .find_map(|(variable, multiplexer)| name(variable).and(Some(multiplexer))),
        environment,
        survey: Survey::take(environment)?,
    };

    let mut doctor = Doctor {
        findings,
        test: KeyTest::default(),
        changed: true,
        request: None,
    };
    terminal::run(&mut doctor)?;
    for line in doctor.findings.lines(&doctor.test) {
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}

struct Doctor {
    findings: Findings,
    test: KeyTest,
    changed: bool,
    request: Option<Request>,
}

impl Program for Doctor {
    fn event(&mut self, event: &Event, now: Duration) {
        if let &Event::Resize(columns, rows) = event {
            self.findings.survey.size = (columns, rows).into();
        }
        let leaves = event
            .as_key_press_event()
            .is_some_and(|key| key.code == KeyCode::Esc);
        let request = Request::from_control_key(event).or(leaves.then_some(Request::Quit));
        self.request = self.request.take().or(request);
        self.test.hear(event, now);
        self.changed = true;
    }

    fn notice(&mut self, _: Notice, _: Duration) {}

    fn advance(&mut self, _: Duration) {}

    fn wake_at(&self) -> Option<Duration> {
        None
    }

    fn changed(&self) -> bool {
        self.changed
    }

    /// In plain ASCII and the terminal's own colours, so that it is legible whatever is wrong.
    fn draw(&mut self, surface: &mut dyn Surface) {
        self.changed = false;
        surface.clear();
        let buffer = surface.buffer();
        let test = self.test.lines();
        let heights = [
            Constraint::Length(2),
            Constraint::Fill(1),
            Constraint::Length(test.len() as u16),
        ];
        let [title, top, bottom] = Layout::vertical(heights).areas(buffer.area);

        Line::from("ironfan doctor".bold()).render(title, buffer);
        Paragraph::new(self.findings.lines(&self.test))
            .wrap(Wrap { trim: false })
            .render(top, buffer);
        Paragraph::new(test).render(bottom, buffer);
    }

    fn request(&mut self) -> Option<Request> {
        self.request.take()
    }
}

/// A label in a column of its own, and what was found.
fn row(label: &str, finding: impl Into<String>) -> Line<'static> {
    Line::from(vec![format!("{label:<9}").bold(), finding.into().into()])
}
