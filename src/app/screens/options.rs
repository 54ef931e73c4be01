//! The options, and the rebinding of keys.

use strum::IntoEnumIterator;

use super::{Context, Deed, Question, Rebind, Screen, Venue};
use crate::app::menu::{Button, Details, Page, Phrase, Row};
use crate::app::{Setting, Settings};
use crate::input::{Control, Key, Preset};
use crate::view::Ink;

pub(super) fn page(context: Context) -> Page<Deed> {
    let mut rows = Vec::new();
    let is_offered = |setting: &Setting| {
        let is_heard = cfg!(feature = "sound") && context.venue == Venue::Home;
        let is_mute = *setting == Setting::Sound && !is_heard;
        !is_mute && !matches!(setting, Setting::Hero | Setting::Difficulty)
    };
    for setting in Setting::iter().filter(is_offered) {
        rows.push(dial(context, setting));
        if setting == Setting::Preset {
            let keys = Row::new("Keys...", Deed::Open(Screen::Keys));
            rows.push(keys.about("Give any control the keys or mouse buttons that you like."));
        }
    }
    Page {
        title: "Options".into(),
        width: 54,
        rows,
        details: Details::Below,
        buttons: vec![Button::back(Deed::Back)],
        ..Page::default()
    }
}

/// The row that changes a setting.
pub(super) fn dial(context: Context, setting: Setting) -> Row<Deed> {
    let steps = [-1, 1].map(|by| {
        if setting != Setting::Preset || !context.keys().is_changed() {
            return Deed::Turn(setting, by);
        }
        let mut turned = context.settings.clone();
        setting.turn(&mut turned, by);
        reset_keys(turned.handling.bindings.preset())
    });
    Row::dial(setting.label(), shown(setting, context.settings), steps)
        .about(context.keys().fill_in(setting.about(context.settings)))
}

fn reset_keys(preset: Preset) -> Deed {
    Deed::Open(Screen::Question(Question::ResetKeys(preset)))
}

/// A setting's value, as words for a player.
pub(super) fn shown(setting: Setting, settings: &Settings) -> String {
    let value = setting.get(settings).replace(['_', '-'], " ");
    match &*value {
        "true" => "On".into(),
        "false" => "Off".into(),
        _ if setting == Setting::Preset => settings.handling.bindings.preset().title().into(),
        _ if setting == Setting::Speed => value + "%",
        _ => {
            let mut letters = value.chars();
            let capital = letters.next().map(|first| first.to_ascii_uppercase());
            capital.into_iter().chain(letters).collect()
        }
    }
}

pub(super) fn keys(context: Context) -> Page<Deed> {
    let rows = Control::iter().map(|control| {
        let capture = |rebind| Deed::Open(Screen::Capture(control, rebind));
        let names: Vec<_> = context
            .keys()
            .keys(control)
            .iter()
            .map(Key::to_string)
            .collect();
        let value = match names.is_empty() {
            true => Phrase::new(Ink::Bad, "no key"),
            false => Phrase::new(Ink::Key, names.join(", ")),
        };
        Row {
            verb: "replace",
            buttons: vec![Button::new('+', "add a key", capture(Rebind::Add))],
            ..Row::new(control.label(), capture(Rebind::Replace)).value(value)
        }
    });
    let keys = context.keys();
    let reset = keys
        .is_changed()
        .then(|| Button::new('r', "reset all", reset_keys(keys.preset())));
    Page {
        title: "Keys".into(),
        width: 66,
        rows: rows.collect(),
        buttons: reset
            .into_iter()
            .chain([Button::back(Deed::Back)])
            .collect(),
        ..Page::default()
    }
}

pub(super) fn capture(control: Control) -> Page<Deed> {
    Page {
        title: control.label().into(),
        width: 36,
        intro: vec!["Press a key or a mouse button.".into()],
        buttons: vec![Button::new(Key::ESC, "cancel", Deed::Back)],
        ..Page::default()
    }
}
