//! The drills: one pattern or one boss at a time, where hits are only counted.

use std::sync::{Arc, LazyLock};

use super::{Context, Deed};
use crate::app::menu::{Button, Details, Page, Phrase, Row};
use crate::content::{Catalog, EnemyKind, Id, Level, built_in_files};
use crate::run::{Course, Run};
use crate::view::Ink;

/// Patterns first, and then bosses.
static DRILLS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
    let names = built_in_files("drills").map(|(name, _)| format!("drills/{name}"));
    let mut drills: Vec<_> = names
        .filter_map(|path| Level::built_in(&path))
        .map(Arc::new)
        .collect();
    drills.sort_by_key(|level| boss(level).is_some());
    drills
});

/// The drill at a place in the list.
pub(in crate::app) fn drill(place: usize) -> Option<Arc<Level>> {
    DRILLS.get(place).cloned()
}

/// The row of the page that a game is on, if it is a drill. The tutorial is the first.
pub(in crate::app) fn drill_row(run: &Run) -> Option<usize> {
    let Course::Drill(level) = &run.setup().course else {
        return None;
    };
    DRILLS
        .iter()
        .position(|drill| Arc::ptr_eq(drill, level))
        .map(|place| place + 1)
}

/// The built-in boss that a drill is about.
fn boss(level: &Level) -> Option<&Id> {
    let enemies = &Catalog::built_in().enemies;
    let mut kinds = level.spawns().map(|spawn| &spawn.enemy);
    kinds.find(|&id| enemies.get(id).is_some_and(|kind| kind.is_boss()))
}

/// The first enemy of a drill, whose picture stands for it.
fn opponent(level: &Level) -> Option<&Arc<EnemyKind>> {
    let dwellers = level.zone.iter().map(|zone| &zone.enemy);
    let id = level
        .spawns()
        .map(|spawn| &spawn.enemy)
        .chain(dwellers)
        .next()?;
    level
        .enemies
        .get(id)
        .or(Catalog::built_in().enemies.get(id))
}

pub(super) fn page(context: Context) -> Page<Deed> {
    let tutorial = Row {
        verb: "begin",
        picture: Some(context.settings.hero_kind().sprite.clone()),
        ..Row::new("Tutorial", Deed::Learn).about("Walking, the fan, the dash and zones.")
    };
    let drills = DRILLS.iter().enumerate();
    let drills = drills.map(|(place, level)| row(context, place, level));
    Page {
        title: "Drills".into(),
        width: 76,
        intro: vec![Phrase::new(
            Ink::Dim,
            "You cannot die here. Hits are counted.",
        )],
        rows: [tutorial].into_iter().chain(drills).collect(),
        details: Details::Beside(26),
        buttons: vec![Button::back(Deed::Back)],
    }
}

fn row(context: Context, place: usize, level: &Level) -> Row<Deed> {
    let boss = boss(level);
    if boss.is_some_and(|boss| !context.profile.bestiary.contains_key(boss)) {
        return Row::text(Phrase::new(Ink::Dim, "A boss not yet met"))
            .about("Meet it once, and you can practise it here.");
    }
    Row {
        verb: "begin",
        picture: opponent(level).map(|kind| kind.sprite.clone()),
        ..Row::new(&level.name, Deed::Practise(place))
            .value(Phrase::new(Ink::Dim, boss.map_or("", |_| "boss")))
            .about(context.keys().fill_in(&level.about))
    }
}
