//! What environment variables say about a terminal, whether they are ours or an SSH client's.

use crate::view::Depth;
use crate::wire::Route;

/// The defaults that suit a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Environment {
    /// From `NO_COLOR` and `TERM`.
    pub depth: Depth,
    /// Whether the locale is other than UTF-8.
    pub ascii: bool,
    /// From the variables that an SSH login sets.
    pub route: Route,
}

impl Environment {
    /// Reads this process's variables.
    pub fn detect() -> Self {
        let found =
            Self::from_variables(|name| Some(std::env::var_os(name)?.to_string_lossy().into()));
        if cfg!(windows) {
            Self {
                ascii: false,
                route: Route::Console,
                ..found
            }
        } else {
            found
        }
    }

    /// Reads variables from anywhere. An empty one counts as unset.
    pub fn from_variables(lookup: impl Fn(&str) -> Option<String>) -> Self {
        let first = |names: &[&str]| {
            names
                .iter()
                .find_map(|name| lookup(name).filter(|value| !value.is_empty()))
        };

        let locale = first(&["LC_ALL", "LC_CTYPE", "LANG"]).unwrap_or_default();
        let is_unicode = locale.to_lowercase().replace('-', "").contains("utf8");
        Self {
            depth: match first(&["NO_COLOR"]) {
                Some(_) => Depth::None,
                None => depth_of(&first(&["TERM"]).unwrap_or_default()),
            },
            ascii: !is_unicode,
            route: match first(&["SSH_TTY", "SSH_CONNECTION"]) {
                Some(_) => Route::Remote,
                None => Route::Local,
            },
        }
    }
}

/// Plain `xterm` and `screen` have had 256 colours for years, so only a name that says less gets less.
fn depth_of(term: &str) -> Depth {
    let mut parts = term.split('-');
    match (
        parts.next().unwrap_or_default(),
        parts.next_back().unwrap_or_default(),
    ) {
        (_, "256color") => Depth::Full,
        ("vt100" | "vt102" | "vt220", _) | (_, "m" | "mono") => Depth::None,
        ("linux" | "ansi" | "cons25", _) | (_, "color" | "8color" | "16color" | "88color") => {
            Depth::Sixteen
        }
        _ => Depth::Full,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(variables: &[(&str, &str)]) -> Environment {
        Environment::from_variables(|name| {
            variables
                .iter()
                .find(|(key, _)| *key == name)
                .map(|(_, value)| value.to_string())
        })
    }

    #[test]
    fn colours_follow_the_terminal_unless_no_color_is_set() {
        for (term, depth) in [
            ("xterm", Depth::Full),
            ("xterm-kitty", Depth::Full),
            ("screen.xterm-256color", Depth::Full),
            ("xterm-16color", Depth::Sixteen),
            ("linux", Depth::Sixteen),
            ("vt220", Depth::None),
        ] {
            assert_eq!(
                with(&[("TERM", term), ("NO_COLOR", "")]).depth,
                depth,
                "{term}"
            );
            assert_eq!(
                with(&[("TERM", term), ("NO_COLOR", "0")]).depth,
                Depth::None,
                "{term}"
            );
        }
    }

    #[test]
    fn blocks_need_the_winning_locale_to_be_unicode() {
        assert!(!with(&[("LANG", "en_GB.UTF-8"), ("LC_ALL", "")]).ascii);
        assert!(!with(&[("LANG", "C"), ("LC_CTYPE", "de_DE.utf8@euro")]).ascii);
        assert!(with(&[("LANG", "en_GB.UTF-8"), ("LC_ALL", "C")]).ascii);
        assert!(with(&[]).ascii);
    }

    #[test]
    fn an_ssh_login_is_remote() {
        assert_eq!(with(&[("SSH_TTY", "/dev/pts/3")]).route, Route::Remote);
        assert_eq!(with(&[]).route, Route::Local);
    }
}
