//! Which keys do what: a preset, and the player's changes to it.

use crossterm::event::{KeyCode, MouseButton};
use enum_map::EnumMap;
use strum::{Display, EnumIter, EnumString, VariantNames};

use super::{Control, Key};

/// A whole set of keys to start from.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Preset {
    /// WASD walks and the right hand fights.
    #[default]
    Wasd,
    /// HJKL and YUBN walk and the left hand fights.
    Vi,
    /// The keys of `Wasd`, as a French keyboard labels them.
    Azerty,
}

impl Preset {
    /// Its name in the menus.
    pub fn title(self) -> &'static str {
        match self {
            Self::Wasd => "WASD",
            Self::Vi => "Vi",
            Self::Azerty => "AZERTY",
        }
    }

    fn keys(self, control: Control) -> Vec<Key> {
        use KeyCode::{Down, End, Esc, F, Home, Left, PageDown, PageUp, Right, Tab, Up};

        let board = |code: KeyCode| Some(Key::from(code));
        // The characters for each preset, then a key that all share, then a last character that
        // all share: mostly the keypad's digit.
        let (characters, shared, last) = match control {
            Control::Up => (["w", "k", "z"], board(Up), "8"),
            Control::Left => (["a", "h", "q"], board(Left), "4"),
            Control::Down => (["s", "j", "s"], board(Down), "2"),
            Control::Right => (["d", "l", "d"], board(Right), "6"),
            Control::UpLeft => (["y"; 3], board(Home), "7"),
            Control::UpRight => (["u"; 3], board(PageUp), "9"),
            Control::DownLeft => (["b"; 3], board(End), "1"),
            Control::DownRight => (["n"; 3], board(PageDown), "3"),
            Control::Stop => (["f", ".", "f"], None, "5"),
            Control::Swing => (["jz", "fz", "jw"], Some(Key::Mouse(MouseButton::Left)), ""),
            Control::Fire => (["kx", "dx", "kx"], Some(Key::Mouse(MouseButton::Right)), ""),
            Control::Dash => ([" "; 3], None, ""),
            Control::Gale => (["lc", "sc", "lc"], None, ""),
            Control::Use => (["e"; 3], None, ""),
            Control::Swap => (["q", "q", "a"], None, ""),
            Control::Pack => ([""; 3], board(Tab), ""),
            Control::Map => (["m"; 3], None, ""),
            Control::Pause => ([""; 3], board(Esc), "p"),
            Control::Help => (["?"; 3], board(F(1)), ""),
            Control::Figures => ([""; 3], board(F(3)), ""),
        };
        let typed = |text: &'static str| text.chars().map(Key::from);
        typed(characters[self as usize])
            .chain(shared)
            .chain(typed(last))
            .collect()
    }
}

/// The keys of every control. No key does two things, and Esc always pauses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    preset: Preset,
    keys: EnumMap<Control, Vec<Key>>,
}

impl Bindings {
    /// A preset's keys, unchanged.
    pub fn new(preset: Preset) -> Self {
        let keys = EnumMap::from_fn(|control| preset.keys(control));
        Self { preset, keys }
    }

    /// The preset that these started from.
    pub fn preset(&self) -> Preset {
        self.preset
    }

    /// The keys of a control, the one to show first.
    pub fn keys(&self, control: Control) -> &[Key] {
        &self.keys[control]
    }

    /// The name of a control's first key.
    pub fn name(&self, control: Control) -> String {
        let first = self.keys[control].first();
        first.map_or_else(|| "(no key)".to_owned(), Key::to_string)
    }

    /// What a key does.
    pub fn control(&self, key: Key) -> Option<Control> {
        let mut controls = self.keys.iter();
        controls.find_map(|(control, keys)| keys.contains(&key).then_some(control))
    }

    /// Gives a control exactly these keys, taking them from whatever had them.
    pub fn set(&mut self, control: Control, keys: &[Key]) {
        self.keys[control].clear();
        for &key in keys {
            for bound in self.keys.values_mut() {
                bound.retain(|&other| other != key);
            }
            if key != Key::ESC || control == Control::Pause {
                self.keys[control].push(key);
            }
        }
        if self.control(Key::ESC).is_none() {
            self.keys[Control::Pause].push(Key::ESC);
        }
    }

    /// The controls whose keys are not the preset's.
    pub fn changes(&self) -> impl Iterator<Item = Control> {
        let controls = self.keys.iter();
        controls
            .filter_map(|(control, keys)| (*keys != self.preset.keys(control)).then_some(control))
    }

    /// Whether any control's keys are not the preset's.
    pub fn is_changed(&self) -> bool {
        self.changes().next().is_some()
    }

    /// The keys that walk, as "WASD or the arrows".
    fn walking(&self) -> String {
        let ways = [
            (Control::Up, KeyCode::Up),
            (Control::Left, KeyCode::Left),
            (Control::Down, KeyCode::Down),
            (Control::Right, KeyCode::Right),
        ];
        let names = ways.map(|(control, _)| self.name(control));
        let are_letters = names.iter().all(|name| name.chars().count() == 1);
        let arrows_walk = ways
            .iter()
            .all(|&(control, arrow)| self.control(arrow.into()) == Some(control));
        match (are_letters, arrows_walk) {
            (true, true) => names.concat() + " or the arrows",
            (true, false) => names.concat(),
            (false, _) => names.join("/"),
        }
    }

    /// Puts each key's name in place of `{swing}` and the like. `{walk}` is the four directions.
    pub fn fill_in(&self, text: &str) -> String {
        let walk = self.walking();
        let controls = self.keys.iter();
        controls.fold(text.replace("{walk}", &walk), |text, (control, _)| {
            text.replace(&format!("{{{control}}}"), &self.name(control))
        })
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self::new(Preset::default())
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn every_preset_gives_every_control_keys_of_its_own() {
        for preset in Preset::iter() {
            let bindings = Bindings::new(preset);
            for control in Control::iter() {
                let keys = bindings.keys(control);
                assert!(!keys.is_empty(), "{preset} {control}");
                assert!(
                    keys.iter()
                        .all(|&key| bindings.control(key) == Some(control))
                );
            }
        }
    }

    #[test]
    fn a_key_is_taken_from_the_control_that_had_it() {
        let mut bindings = Bindings::default();
        bindings.set(Control::Dash, &['j'.into()]);
        assert_eq!(bindings.control('j'.into()), Some(Control::Dash));
        assert_eq!(bindings.control(' '.into()), None);
        assert_eq!(bindings.name(Control::Swing), "Z");
        let changes: Vec<_> = bindings.changes().collect();
        assert_eq!(changes, [Control::Swing, Control::Dash]);
    }

    #[test]
    fn esc_pauses_whatever_is_bound() {
        let mut bindings = Bindings::default();
        bindings.set(Control::Pause, &[]);
        bindings.set(Control::Dash, &[Key::ESC]);
        assert_eq!(bindings.control(Key::ESC), Some(Control::Pause));
    }

    #[test]
    fn a_sign_names_the_real_keys() {
        let sign = "{walk} walk, {swing} swings, {dash} dashes, {what}";
        let filled = Bindings::new(Preset::Azerty).fill_in(sign);
        assert_eq!(
            filled,
            "ZQSD or the arrows walk, J swings, Space dashes, {what}"
        );

        let mut bindings = Bindings::default();
        bindings.set(Control::Up, &['i'.into()]);
        assert_eq!(bindings.fill_in("{walk}"), "IASD");
    }
}
