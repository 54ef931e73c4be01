//! The lab's own keys.

use crossterm::event::KeyCode;
use strum::IntoEnumIterator;

use crate::input::Key;
use crate::view::Overlay;

/// What a key of the lab does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Step,
    StepBack,
    Rewind,
    Slower,
    Faster,
    Restart,
    Unhurtable,
    NextPhase,
    Overlay(Overlay),
    AllOverlays,
}

impl Tool {
    /// Each tool with its key, in the order of the help.
    pub fn all() -> impl Iterator<Item = (Key, Self)> {
        let plain = [
            ('.'.into(), Self::Step),
            (','.into(), Self::StepBack),
            (KeyCode::Backspace.into(), Self::Rewind),
            ('['.into(), Self::Slower),
            (']'.into(), Self::Faster),
            ('r'.into(), Self::Restart),
            ('i'.into(), Self::Unhurtable),
            ('t'.into(), Self::NextPhase),
        ];
        let overlays = ('1'..='9')
            .map(Key::from)
            .zip(Overlay::iter().map(Self::Overlay));
        plain
            .into_iter()
            .chain(overlays)
            .chain([('0'.into(), Self::AllOverlays)])
    }

    pub fn of_key(key: Key) -> Option<Self> {
        Self::all().find_map(|(own, tool)| (own == key).then_some(tool))
    }

    /// Whether holding its key uses it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::StepBack | Self::Rewind)
    }

    pub fn label(self) -> String {
        match self {
            Self::Step => "One tick on".into(),
            Self::StepBack => "One tick back".into(),
            Self::Rewind => "Rewind half a second".into(),
            Self::Slower => "Slower".into(),
            Self::Faster => "Faster".into(),
            Self::Restart => "Start again".into(),
            Self::Unhurtable => "Unhurtable hero".into(),
            Self::NextPhase => "The boss's next phase".into(),
            Self::Overlay(overlay) => format!("Show {overlay}"),
            Self::AllOverlays => "Show all, or none".into(),
        }
    }
}
