//! Making sure, before something is done that cannot be taken back.

use super::{Context, Deed};
use crate::app::GameId;
use crate::app::menu::{Button, Page, Phrase, Row};
use crate::input::{Key, Preset};
use crate::sim::Action;

/// What the player is asked to be sure of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Question {
    /// Giving up a saved run.
    Abandon(GameId),
    /// Selling this piece of the pack.
    Sell(u16),
    /// Dropping their own keys for those of a preset.
    ResetKeys(Preset),
}

pub(super) fn page(context: Context, question: Question) -> Page<Deed> {
    let (title, about, yes, no) = match question {
        Question::Abandon(game) => {
            let save = context.profile.saves.iter().find(|save| save.id == game);
            let yes = Row::new("Give this run up for good", Deed::Abandon(game));
            (
                "Give up",
                save.map(|save| save.line()),
                Some(yes),
                "keep it",
            )
        }
        Question::Sell(piece) => ("Sell", None, sale(context, piece), "keep it"),
        Question::ResetKeys(preset) => {
            let about = "The keys that you have changed will be lost.".into();
            let label = format!("Use the keys of the {} preset", preset.title());
            let yes = Row::new(label, Deed::ResetKeys(preset));
            ("Reset the keys", Some(about), Some(yes), "keep mine")
        }
    };
    Page {
        title: title.into(),
        width: 56,
        intro: about.map(Phrase::from).into_iter().collect(),
        rows: yes.into_iter().collect(),
        buttons: vec![Button::new(Key::ESC, no, Deed::Back)],
        ..Page::default()
    }
}

fn sale(context: Context, index: u16) -> Option<Row<Deed>> {
    let piece = context
        .session?
        .world()
        .pack
        .pieces()
        .get(usize::from(index))?;
    let label = format!("Sell {} for {} coins", piece.name(), piece.item.resale());
    Some(Row {
        verb: "sell",
        ..Row::new(label, Deed::Act(Action::Sell(index)))
    })
}
