//! The bestiary, which fills as the player meets things.

use super::{Context, Deed};
use crate::app::Encounters;
use crate::app::menu::{Button, Details, Page, Phrase, Row};
use crate::content::{Attack, Catalog, EnemyKind, Pattern};
use crate::view::Ink;

pub(super) fn page(context: Context) -> Page<Deed> {
    let (kinds, known) = (&Catalog::built_in().enemies, &context.profile.bestiary);
    let mut met: Vec<_> = kinds
        .iter()
        .filter_map(|(id, kind)| Some((kind.name.as_deref().unwrap_or(id), kind, *known.get(id)?)))
        .collect();
    met.sort_by_key(|&(name, kind, _)| (kind.is_boss(), name));
    let title = format!("Bestiary: {} of {}", met.len(), kinds.len());
    let unmet = kinds.len() - met.len();
    let rest = (unmet > 0).then(|| {
        Row::text(Phrase::new(Ink::Dim, format!("{unmet} not met yet")))
            .about("Whatever you meet on the mountain or in the arcade is written down here.")
    });
    let entries = met
        .into_iter()
        .map(|(name, kind, record)| entry(name, kind, record));
    Page {
        title,
        width: 80,
        rows: entries.chain(rest).collect(),
        details: Details::Beside(24),
        buttons: vec![Button::back(Deed::Back)],
        ..Page::default()
    }
}

fn entry(name: &str, kind: &EnemyKind, Encounters { kills, deaths }: Encounters) -> Row<Deed> {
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
    let numbers = format!(
        "Health {}  Speed {}  Slain {kills}  Slew you {deaths}",
        kind.hp, kind.speed
    );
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
