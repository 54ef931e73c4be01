//! The scores: each table and then the player's history, with any entry to watch or export.

use crossterm::event::KeyCode;

use super::{Context, Deed};
use crate::app::menu::{Button, Details, Page, Phrase, Row};
use crate::app::{Entry, Scores, play_time};
use crate::view::Ink;

/// The leaf and the row of the player's last game: in its table, or else in the history.
pub(in crate::app) fn place_of_last_game(Scores { tables, history }: &Scores) -> (usize, usize) {
    let Some(last) = history.first() else {
        return (0, 0);
    };
    let place = tables.iter().enumerate().find_map(|(leaf, table)| {
        let row = table.entries.iter().position(|entry| entry.id == last.id)?;
        Some((leaf, row))
    });
    place.unwrap_or((tables.len(), 0))
}

pub(super) fn page(context: Context, leaf: usize) -> Page<Deed> {
    let Scores { tables, history } = context.scores;
    let table = tables.get(leaf);
    let entries = table.map_or(history, |table| &table.entries);
    let title = table.map_or("Your last games".into(), |table| table.title());
    let mut heading = Phrase::new(Ink::Title, title);
    let mut buttons = Vec::new();
    if !tables.is_empty() {
        let leaves = tables.len() + 1;
        let [back, on] = [leaves - 1, 1].map(|by| Deed::Leaf((leaf + by) % leaves));
        heading = heading.and(Ink::Dim, format!("  {} of {leaves}", leaf + 1));
        buttons.extend([
            Button::new(KeyCode::Left, "", back),
            Button::new(KeyCode::Right, "", on),
            Button::new(KeyCode::Tab, "next table", on),
        ]);
    }
    buttons.push(Button::back(Deed::Back));

    let (note, details) = match entries.is_empty() {
        true => (
            Some("None yet. A game is listed when it ends."),
            Details::Hidden,
        ),
        false => (None, Details::Below),
    };
    let note = note.map(|note| Phrase::new(Ink::Dim, note));
    Page {
        title: "Scores".into(),
        width: 78,
        intro: [heading].into_iter().chain(note).collect(),
        rows: entries
            .iter()
            .map(|entry| row(entry, table.is_some()))
            .collect(),
        details,
        buttons,
    }
}

fn row(entry: &Entry, in_table: bool) -> Row<Deed> {
    let (score, floor, time) = (entry.score, entry.floor, play_time(entry.ticks));
    let lead = match entry.rank.filter(|_| in_table) {
        Some(rank) => format!("{rank:>2}"),
        None => format!("{:<14.14}", entry.title()),
    };
    let name = entry.player.as_deref().filter(|_| in_table).unwrap_or("");
    let ink = if entry.own { Ink::Title } else { Ink::Text };
    let label = Phrase::new(Ink::Dim, lead)
        .and(ink, format!("{score:>9}"))
        .and(Ink::Text, format!("  floor {floor:<2} {time:>6}  {name}"));
    let value = Phrase::new(Ink::Warn, entry.marked()).and(Ink::Dim, format!(" {}", entry.date()));

    let (hero, difficulty, fate) = (entry.hero_name(), entry.difficulty, entry.fate());
    let figures = format!("Kills {}   Seed {}", entry.kills, entry.seed);
    Row {
        verb: "watch",
        buttons: vec![Button::new('e', "export", Deed::Export(entry.id))],
        ..Row::new(label, Deed::Watch(entry.id))
            .value(value)
            .about(format!("{hero}, {difficulty}: {fate}."))
            .about(Phrase::new(Ink::Dim, figures))
    }
}
