//! The names of the player's keys, which only the caller knows.

use std::fmt;
use std::sync::Arc;

type FillIn = dyn Fn(&str) -> String + Send + Sync;

/// The keys that the HUD hints at, and a way to name the rest.
#[derive(Clone)]
pub(in crate::view) struct Keys {
    fill_in: Arc<FillIn>,
    pub swing: String,
    pub fire: String,
    pub dash: String,
    pub gale: String,
    /// The keys of the pack and the help, where there are such menus.
    pub menus: Option<[String; 2]>,
}

impl Keys {
    pub fn new(fill_in: impl Fn(&str) -> String + Send + Sync + 'static) -> Self {
        Self {
            swing: fill_in("{swing}"),
            fire: fill_in("{fire}"),
            dash: fill_in("{dash}"),
            gale: fill_in("{gale}"),
            menus: Some(["{pack}", "{help}"].map(&fill_in)),
            fill_in: Arc::new(fill_in),
        }
    }

    /// Puts keys in place of `{swing}` and the like.
    pub fn fill_in(&self, text: &str) -> String {
        (self.fill_in)(text)
    }
}

impl Default for Keys {
    /// Each control goes by its own name.
    fn default() -> Self {
        Self::new(|text| text.replace(['{', '}'], ""))
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Keys").finish_non_exhaustive()
    }
}
