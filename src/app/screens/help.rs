//! The help: the player's own keys, and the few rules that the game turns on.

use super::{Context, Deed, Screen};
use crate::app::menu::{Button, Page, Phrase};
use crate::input::{Control, Key, Releases, Scheme};
use crate::view::Ink;

const FIGHTING: [Control; 6] = [
    Control::Swing,
    Control::Fire,
    Control::Dash,
    Control::Gale,
    Control::Use,
    Control::Swap,
];
const OTHERS: [Control; 4] = [Control::Stop, Control::Pack, Control::Map, Control::Pause];

const RULES: [(&str, &str); 6] = [
    (
        "Solid shots",
        "fly back when you swing. Two misses in a row tire the arm.",
    ),
    (
        "A tired arm",
        "sends nothing back. Rest it for a moment; do not mash.",
    ),
    (
        "Hollow shots",
        "only break, and lasers ignore the fan. Dash through.",
    ),
    (
        "The gale",
        "is charged by turned shots, and clears the air.",
    ),
    (
        "Ammunition",
        "comes back through the fan. A key aims by itself.",
    ),
    (
        "Zones",
        "are at peace until you strike. Kills break their wards.",
    ),
];

const LEAVING: &str = "Ctrl-C saves and quits at any time. {figures} shows the frame rate and lag.";

pub(super) fn page(context: Context) -> Page<Deed> {
    let keys = context.keys();
    let entry = |control: Control| {
        let names: Vec<_> = keys
            .keys(control)
            .iter()
            .take(3)
            .map(Key::to_string)
            .collect();
        match names.is_empty() {
            true => (control.label(), keys.name(control)),
            false => (control.label(), names.join(" ")),
        }
    };
    let walking = [
        ("Walk", keys.fill_in("{walk}")),
        (
            "Diagonals",
            keys.fill_in("{up_left} {up_right} {down_left} {down_right}"),
        ),
    ];
    let left = walking.into_iter().chain(OTHERS.map(entry));
    let table = left
        .zip(FIGHTING.map(entry))
        .map(|((label, names), (other, others))| {
            Phrase::from(format!("{label:<11}"))
                .and(Ink::Key, format!("{names:<21}"))
                .and(Ink::Text, format!("{other:<16}"))
                .and(Ink::Key, others)
        });
    let rules = RULES
        .map(|(thing, rule)| Phrase::new(Ink::Title, thing).and(Ink::Text, format!(" {rule}")));
    let advice = [advice(context), LEAVING].map(|line| Phrase::new(Ink::Dim, keys.fill_in(line)));
    let blank = || [Phrase::default()];

    let mut buttons = vec![Button::new('k', "change keys", Deed::Open(Screen::Keys))];
    buttons.extend(context.closers(Control::Help, "back"));
    Page {
        title: "Help".into(),
        width: 76,
        intro: table
            .chain(blank())
            .chain(rules)
            .chain(blank())
            .chain(advice)
            .collect(),
        buttons,
        ..Page::default()
    }
}

/// How to walk well, with this scheme in this terminal.
pub(super) fn advice(context: Context) -> &'static str {
    match (
        context.settings.handling.scheme,
        context.keyboard.releases(),
    ) {
        (Scheme::Steer, _) => "A direction stays on until you press another, or {stop}.",
        (Scheme::Mouse, _) => "Hold the left button to walk to the pointer.",
        (Scheme::Hold, Releases::All) => "Hold two keys to walk diagonally.",
        (Scheme::Hold, _) => {
            "Tap to step; tap twice to run at once. A run goes on while you fight."
        }
    }
}
