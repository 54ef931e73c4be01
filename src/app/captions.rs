//! Words laid over any picture: messages, and the link's figures.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

use super::Link;
use super::menu::Phrase;
use crate::view::{Ink, Look, Surface};

/// How long a message stays.
const MESSAGE_TIME: Duration = Duration::from_secs(6);

#[derive(Default)]
pub(super) struct Captions {
    /// The words, and when they go.
    message: Option<(String, Duration)>,
    pub link: Link,
    pub shows_figures: bool,
}

impl Captions {
    pub fn say(&mut self, message: impl ToString, now: Duration) {
        self.message = Some((message.to_string(), now + MESSAGE_TIME));
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.message.as_ref().map(|&(_, until)| until)
    }

    /// Says whether a message has just gone.
    pub fn advance(&mut self, now: Duration) -> bool {
        self.message.take_if(|(_, until)| now >= *until).is_some()
    }

    /// Draws them at the top of an area.
    pub fn draw(&self, look: &Look, area: Rect, surface: &mut dyn Surface) {
        if let Some(row) = area.rows().next().filter(|_| self.shows_figures) {
            figures(self.link)
                .line(look)
                .render(row, surface.cells(row));
        }
        if let Some((message, _)) = &self.message {
            let phrase = Phrase::new(Ink::Warn, message.replace('\n', " "));
            let width = phrase.width().saturating_add(2).min(area.width);
            let place = Rect {
                height: phrase.height(width),
                ..area.centered_horizontally(Constraint::Length(width))
            }
            .intersection(area);
            paragraph(&[phrase], look, place, surface.cells(place));
        }
    }
}

fn figures(link: Link) -> Phrase {
    let (frames, kilobytes) = (link.frames_per_second, link.bytes_per_second / 1000.0);
    let lag = link
        .lag
        .map_or("unknown".into(), |lag| format!("{} ms", lag.as_millis()));
    Phrase::from(format!(
        " {frames:.0} frames/s  {kilobytes:.1} KB/s  lag {lag} "
    ))
}

/// Centred paragraphs on a cleared ground.
pub(super) fn paragraph(phrases: &[Phrase], look: &Look, area: Rect, buffer: &mut Buffer) {
    let lines: Vec<_> = phrases.iter().map(|phrase| phrase.line(look)).collect();
    Clear.render(area, buffer);
    Paragraph::new(lines)
        .centered()
        .wrap(Wrap { trim: true })
        .render(area, buffer);
}
