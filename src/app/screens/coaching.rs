//! What the tutorial and the drills say in a corner while they are played.

use crossterm::event::KeyCode;

use super::Context;
use super::help::advice;
use crate::app::menu::Phrase;
use crate::app::session::Session;
use crate::run::Course;
use crate::view::Ink;

/// The most causes of hits that are shown.
const CAUSES: usize = 3;

/// The lines for the game in play. Most games have none.
pub(in crate::app) fn coaching(context: Context) -> Vec<Phrase> {
    match context.session {
        Some(session) if session.is_tutorial() => tutorial(context, session),
        Some(session) if matches!(session.run().setup().course, Course::Drill(_)) => hits(session),
        _ => Vec::new(),
    }
}

fn tutorial(context: Context, session: &Session) -> Vec<Phrase> {
    let keys = context.keys();
    let skip = match keys.control(KeyCode::Enter.into()) {
        None => Phrase::new(Ink::Key, " Enter").and(Ink::Dim, " skips the tutorial "),
        Some(_) => Phrase::new(Ink::Key, " Esc").and(Ink::Dim, " pauses, to skip "),
    };
    // A sign cannot know how walking works in this terminal.
    let world = session.world();
    let is_first_lesson = world.hero.tally.kills == 0 && world.sealed_room().is_none();
    let walking = is_first_lesson.then(|| format!(" {} ", keys.fill_in(advice(context))));
    [skip]
        .into_iter()
        .chain(walking.map(Phrase::from))
        .collect()
}

fn hits(session: &Session) -> Vec<Phrase> {
    let total = session.world().hero.tally.hits;
    let total = Phrase::new(Ink::Dim, " Hits ").and(Ink::Title, format!("{total} "));
    let causes = session.hits().take(CAUSES).map(|(cause, count)| {
        Phrase::new(Ink::Dim, format!(" {cause} ")).and(Ink::Text, format!("{count} "))
    });
    [total].into_iter().chain(causes).collect()
}
