//! The end of a game: how it went, and one key to go again.

use super::{Context, Deed};
use crate::app::menu::{Button, Page, Phrase, Row};
use crate::app::play_time;
use crate::app::session::Session;
use crate::input::Key;
use crate::run::{Course, Outcome, Run};
use crate::view::Ink;

const WIDTH: u16 = 52;
/// The most causes of hits that a drill lists.
const CAUSES: usize = 5;

pub(super) fn page(context: Context, session: &Session) -> Page<Deed> {
    let (run, world) = (session.run(), session.world());
    let died = run.outcome() == Outcome::Died;
    let (title, verdict) = match &run.setup().course {
        _ if died => {
            let cause = world.hero.last_hurt.map(|cause| world.blame(cause));
            let cause = cause.unwrap_or_else(|| "the mountain".into());
            (
                "You have fallen",
                Phrase::from("Killed by ").and(Ink::Bad, cause),
            )
        }
        Course::Drill(_) if world.hero.tally.hits == 0 => {
            ("Drill done", Phrase::new(Ink::Good, "Not a single hit."))
        }
        Course::Drill(_) => ("Drill done", Phrase::from("Try it again with fewer hits.")),
        Course::Mountain | Course::Daily => {
            ("Victory", Phrase::new(Ink::Good, "The mountain is quiet."))
        }
        _ => ("Victory", Phrase::new(Ink::Good, "The way is clear.")),
    };

    let mut intro = vec![verdict, Phrase::default()];
    intro.extend(figures(run));
    if matches!(run.setup().course, Course::Drill(_)) {
        intro.extend(
            session
                .hits()
                .take(CAUSES)
                .map(|(cause, count)| figure(&format!("  {cause}"), count)),
        );
    }

    intro.extend(standing(context, run));

    let again = if died { "Try again" } else { "Play again" };
    let mut rows = vec![Row::new(again, Deed::Retry).shortcut('r')];
    if died {
        rows.push(Row::new("Watch the last ten seconds", Deed::LastMoments).shortcut('v'));
    }
    rows.push(context.leave());
    rows.push(Row::new("Quit", Deed::Quit).shortcut('q'));
    // A hand may still be dashing.
    let buttons = vec![
        Button::new(Key::ESC, "leave", Deed::Leave),
        Button::new(' ', "", Deed::Nothing),
    ];
    Page {
        title: title.into(),
        width: WIDTH,
        intro,
        rows,
        buttons,
        ..Page::default()
    }
}

/// The game's place in its table, once the store has given it one.
fn standing(context: Context, run: &Run) -> Option<Phrase> {
    let latest = context.profile.latest.as_ref();
    let entry =
        latest.filter(|entry| (entry.seed, entry.ticks) == (run.setup().seed, run.ticks()))?;
    Some(figure("Place in the table", entry.rank?))
}

fn figures(run: &Run) -> Vec<Phrase> {
    let (world, setup) = (run.world(), run.setup());
    let tally = world.hero.tally;
    let time = figure("Time", play_time(run.ticks()));
    let (turned, hits) = (
        figure("Shots turned", tally.turned),
        figure("Hits taken", tally.hits),
    );
    let floor = match &*world.level.name {
        "" => figure("Floor", run.floor()),
        name => figure(&format!("Floor {}", run.floor()), name),
    };
    match setup.course {
        Course::Drill(_) => vec![time, turned, hits],
        _ => vec![
            figure("Score", tally.score),
            floor,
            time,
            figure(
                "Kills",
                format!("{}, longest chain {}", tally.kills, tally.best_chain),
            ),
            turned,
            hits,
            figure("Seed", setup.seed),
        ],
    }
}

fn figure(label: &str, value: impl ToString) -> Phrase {
    let (label, value) = (
        Phrase::new(Ink::Dim, label),
        Phrase::from(value.to_string()),
    );
    let gap = (WIDTH - 4).saturating_sub(label.width().saturating_add(value.width()));
    label
        .and(Ink::Text, " ".repeat(gap.max(1).into()))
        .then(&value)
}
