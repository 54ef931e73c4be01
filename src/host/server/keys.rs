//! The server's own key, and the keys that it admits.

use std::collections::HashSet;
use std::error::Error as StdError;
use std::fs;
use std::path::Path;

use rand::TryRng;
use russh::keys::ssh_key::authorized_keys::Entry;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::ssh_key::{LineEnding, public::KeyData};
use russh::keys::{PrivateKey, PublicKey};

use super::Error;
use crate::content::{decode, quoted};

type Trouble = Box<dyn StdError>;

/// Who may play.
#[derive(Clone, Debug)]
pub enum Admission {
    /// Anybody, with a key or as a guest.
    Open,
    /// The holders of these keys, and no guests.
    Only(HashSet<KeyData>),
}

impl Admission {
    /// Admits the keys in a file of OpenSSH's `authorized_keys` format.
    pub fn from_file(path: &Path) -> Result<Self, Error> {
        let read = || -> Result<_, Trouble> {
            let bytes = fs::read(path)?;
            parse(decode(&bytes).map_err(|_| "it is not UTF-8 text")?)
        };
        read().map(Self::Only).map_err(blame(path))
    }

    pub(super) fn admits(&self, key: &PublicKey) -> bool {
        match self {
            Self::Open => true,
            Self::Only(keys) => keys.contains(key.key_data()),
        }
    }

    pub(super) fn admits_guests(&self) -> bool {
        matches!(self, Self::Open)
    }
}

fn parse(text: &str) -> Result<HashSet<KeyData>, Trouble> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let keys = lines
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| parse_line(line).map_err(|fault| format!("line {number} {fault}")))
        .collect::<Result<HashSet<_>, _>>()?;
    if keys.is_empty() {
        return Err("it holds no key, so nobody could play".into());
    }
    Ok(keys)
}

fn parse_line(line: &str) -> Result<KeyData, String> {
    let words: Vec<_> = line.split_whitespace().collect();
    // The parser looks for options only in a line that has a comment too.
    let entry = (words.join(" ") + " comment").parse::<Entry>();
    let entry = entry.map_err(|_| "is not a public key such as `ssh-ed25519 AAAA...`")?;
    // To pass over `from=` or `expiry-time=` would admit somebody whom the file keeps out.
    let forbids_only = |option: &&str| {
        matches!(*option, "restrict" | "pty")
            || option.starts_with("no-") && option.ends_with("-forwarding")
    };
    match entry.config_opts().iter().find(|it| !forbids_only(it)) {
        Some(option) => Err(format!(
            "has an option that is not supported: {}",
            quoted(option)
        )),
        None => Ok(entry.public_key().key_data().clone()),
    }
}

/// Reads the host key, having made it if there is none. Only its owner may read a new one.
pub fn host_key(path: &Path) -> Result<PrivateKey, Error> {
    let read = || -> Result<_, Trouble> {
        if !path.try_exists()? {
            let mut seed = [0; 32];
            rand::rngs::SysRng.try_fill_bytes(&mut seed)?;
            // It gets its name only once it is whole.
            let draft = path.with_extension("new");
            let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
            key.write_openssh_file(&draft, LineEnding::LF)?;
            fs::rename(draft, path)?;
        }
        let key = PrivateKey::read_openssh_file(path)?;
        if key.is_encrypted() {
            return Err("it has a passphrase".into());
        }
        Ok(key)
    };
    read().map_err(blame(path))
}

fn blame(path: &Path) -> impl FnOnce(Trouble) -> Error {
    move |trouble| Error::Keys(path.into(), trouble.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key() -> PublicKey {
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&[7; 32]));
        key.public_key().clone()
    }

    #[test]
    fn a_file_of_keys_may_be_untidy() {
        let line = key().to_openssh().unwrap();
        for text in [
            format!(
                "# friends\r\n\r\n  {}  a comment # too\r\n",
                line.replace(' ', "\t")
            ),
            format!("restrict,pty {line} comment"),
            format!("no-port-forwarding {line}"),
        ] {
            assert!(
                Admission::Only(parse(&text).unwrap()).admits(&key()),
                "{text}"
            );
        }
    }

    #[test]
    fn a_line_that_cannot_be_honoured_is_refused_by_its_number() {
        let line = key().to_openssh().unwrap();
        for (text, complaint) in [
            (
                format!("{line}\nssh-ed25519 AAAA"),
                "line 2 is not a public key",
            ),
            (
                format!("from=\"192.0.2.1\" {line} comment"),
                "line 1 has an option",
            ),
            (format!("cert-authority {line}"), "line 1 has an option"),
            ("# nobody".into(), "it holds no key"),
        ] {
            let said = parse(&text).unwrap_err().to_string();
            assert!(said.starts_with(complaint), "{said}");
        }
    }
}
