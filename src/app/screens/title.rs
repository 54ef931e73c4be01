//! The title menu, and the choice of mode, hero and difficulty.

use strum::{EnumIter, IntoEnumIterator};

use super::options::{dial, shown};
use super::{Context, Deed, Question, Screen};
use crate::app::Setting;
use crate::app::menu::{Button, Details, Page, Phrase, Row};
use crate::content::{Catalog, HeroKind};
use crate::view::Ink;

/// A kind of game that can be begun from the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, strum::Display)]
pub(in crate::app) enum Mode {
    Run,
    Daily,
    Arcade,
    Foothills,
}

impl Mode {
    fn about(self) -> &'static str {
        match self {
            Self::Run => "Climb the haunted mountain. It is new each time, and death is final.",
            Self::Daily => "Today's mountain, the same for everybody. It changes at midnight UTC.",
            Self::Arcade => "One screen, formations from above, and a chain to keep alive.",
            Self::Foothills => "A short climb of three set floors and a boss.",
        }
    }

    fn turned(self, by: isize) -> Self {
        let place = (self as isize + by).rem_euclid(Self::iter().len() as isize);
        Self::iter().nth(place as usize).unwrap_or(self)
    }
}

pub(super) fn page(context: Context) -> Page<Deed> {
    let open = |label, screen| Row::new(label, Deed::Open(screen));
    let saves = &context.profile.saves;
    let rows = [
        saves
            .first()
            .map(|save| Row::new("Continue", Deed::Continue(save.id)).shortcut('c')),
        (!saves.is_empty()).then(|| open("Saved runs", Screen::Saves).shortcut('v')),
        Some(Row::new("Climb the mountain", Deed::Begin(Mode::Run)).shortcut('r')),
        Some(open("Modes and heroes", Screen::NewGame(Mode::Run)).shortcut('m')),
        Some(open("Drills", Screen::Drills).shortcut('p')),
        Some(open("Bestiary", Screen::Bestiary).shortcut('b')),
        Some(Row::new("Scores", Deed::Scores).shortcut('t')),
        context.players(),
        Some(open("Options", Screen::Options).shortcut('o')),
        Some(open("Help", Screen::Help).shortcut('?')),
        Some(Row::new("Quit", Deed::Quit).shortcut('q')),
    ];
    Page {
        width: 28,
        rows: rows.into_iter().flatten().collect(),
        ..Page::default()
    }
}

pub(super) fn new_game(context: Context, mode: Mode) -> Page<Deed> {
    let (settings, hero) = (context.settings, context.settings.hero_kind());
    let modes = [-1, 1].map(|by| Deed::Become(Screen::NewGame(mode.turned(by))));
    let dials = [
        Row::dial("Mode", mode.to_string(), modes),
        dial(context, Setting::Hero).value(&hero.name),
        dial(context, Setting::Difficulty),
        Row::text(Phrase::new(Ink::Good, "Begin")),
    ];
    let details = vec![
        Phrase::new(Ink::Title, &hero.name).and(Ink::Text, format!("  {}", hero.about)),
        Phrase::new(Ink::Dim, outfit(hero)),
        Phrase::default(),
        Phrase::new(Ink::Title, mode).and(Ink::Text, format!("  {}", mode.about())),
        Phrase::default(),
        Phrase::new(Ink::Title, shown(Setting::Difficulty, settings))
            .and(Ink::Text, format!("  {}", settings.difficulty.odds().about)),
    ];
    let rows = dials.map(|row| Row {
        choice: Some(Deed::Begin(mode)),
        verb: "begin",
        details: details.clone(),
        picture: Some(hero.sprite.clone()),
        ..row
    });
    Page {
        title: "Modes and heroes".into(),
        width: 76,
        rows: rows.into(),
        details: Details::Beside(27),
        buttons: vec![Button::back(Deed::Back)],
        ..Page::default()
    }
}

fn outfit(hero: &HeroKind) -> String {
    let items = &Catalog::built_in().items;
    let names = hero
        .items
        .iter()
        .filter_map(|id| items.get(id)?.name.as_deref());
    let names = names.collect::<Vec<_>>().join(", ");
    format!("{} hearts, speed {}. {names}.", hero.hp, hero.speed)
}

pub(super) fn saves(context: Context) -> Page<Deed> {
    let saves = &context.profile.saves;
    let none = saves
        .is_empty()
        .then(|| Phrase::new(Ink::Dim, "None are left."));
    let rows = saves.iter().map(|save| Row {
        verb: "continue",
        buttons: vec![Button::new(
            'x',
            "give up",
            Deed::Open(Screen::Question(Question::Abandon(save.id))),
        )],
        ..Row::new(save.line(), Deed::Continue(save.id)).value(
            Phrase::new(Ink::Warn, save.marked()).and(
                Ink::Dim,
                format!("  {:<6}  {}", save.difficulty.to_string(), save.date()),
            ),
        )
    });
    Page {
        title: "Saved runs".into(),
        width: 72,
        intro: none.into_iter().collect(),
        rows: rows.collect(),
        buttons: vec![Button::back(Deed::Back)],
        ..Page::default()
    }
}
