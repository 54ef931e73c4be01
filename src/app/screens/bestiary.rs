//! The bestiary, which fills as the player meets things.

use super::{Context, Deed};
use crate::app::menu::{Button, Details, Page, Phrase, Row};
use crate::content::{Attack, Catalog, EnemyKind, Id, Pattern};
use crate::view::Ink;

pub(super) fn page(context: Context) -> Page<Deed> {
    let kinds = &Catalog::built_in().enemies;
    let known = &context.profile.bestiary;
    let mut met: Vec<_> = kinds
        .iter()
        .filter_map(|(id, kind)| Some((id, kind, known.get(id)?.kills)))
        .collect();
    met.sort_by_key(|(_, kind, _)| (kind.is_boss(), &kind.name));
    let mut rows: Vec<_> = met
        .into_iter()
        .map(|(id, kind, kills)| entry(id, kind, kills))
        .collect();
    let title = format!("Bestiary: {} of {}", rows.len(), kinds.len());
    let unknown =
        Row::text(Phrase::new(Ink::Dim, "???")).about(Phrase::new(Ink::Dim, "Not met yet."));
    rows.resize(kinds.len(), unknown);
    Page {
        title,
        width: 76,
        rows,
        details: Details::Beside(26),
        buttons: vec![Button::back(Deed::Back)],
        ..Page::default()
    }
}

fn entry(id: &Id, kind: &EnemyKind, kills: u32) -> Row<Deed> {
    let name = kind.name.as_deref().unwrap_or(id);
    let mut attacks = Vec::new();
    for words in kind.attacks().map(attack) {
        if !attacks.contains(&words) {
            attacks.push(words);
        }
    }
    let attacks = if attacks.is_empty() {
        "none".into()
    } else {
        attacks.join(", ")
    };
    let numbers = format!("Health {}   Speed {}   Slain {kills}", kind.hp, kind.speed);
    let row = Row::text(name)
        .value(Phrase::new(
            Ink::Dim,
            if kind.is_boss() { "boss" } else { "" },
        ))
        .about(&kind.about)
        .about(Phrase::new(Ink::Dim, numbers))
        .about(Phrase::new(Ink::Dim, "Attacks: ").and(Ink::Warn, attacks));
    Row {
        picture: Some(kind.sprite.clone()),
        ..row
    }
}

fn attack(attack: &Attack) -> String {
    let words = match attack.pattern {
        Pattern::Suicide(_) => "bursting charge",
        Pattern::Front => "straight shots",
        Pattern::Target(_) => "aimed shots",
        Pattern::Spread(_) => "spirals",
        Pattern::Orbit(_) => "rings",
        Pattern::Laser(_) => "lasers",
        Pattern::Wave(_) => "waves",
        Pattern::Angle(_) => "fans of shots",
        Pattern::Sector(_) => "swings",
        Pattern::Ram => "lunges",
        Pattern::Mortar(_) => "shells",
        Pattern::Summon(_) => "summons",
        Pattern::Heal(_) => "healing",
    };
    format!("{}{words}", if attack.heavy { "heavy " } else { "" })
}
