//! Where the player's files live.

use std::path::PathBuf;

use directories::ProjectDirs;

/// The folders for the config file and for the store. Neither need exist yet.
#[derive(Clone, Debug)]
pub struct Home {
    /// For what the player may edit.
    pub config: PathBuf,
    /// For what the game keeps.
    pub data: PathBuf,
}

/// There is no folder to use.
#[derive(Debug, thiserror::Error)]
#[error("this account has no home folder: set IRONFAN_HOME to a folder for the game's files")]
pub struct Homeless;

impl Home {
    /// `IRONFAN_HOME` for both, or else the platform's folders.
    pub fn find() -> Result<Self, Homeless> {
        if let Some(folder) = std::env::var_os("IRONFAN_HOME").filter(|path| !path.is_empty()) {
            return Ok(Self {
                config: folder.clone().into(),
                data: folder.into(),
            });
        }
        let folders = ProjectDirs::from("", "", "ironfan").ok_or(Homeless)?;
        Ok(Self {
            config: folders.config_dir().into(),
            data: folders.data_dir().into(),
        })
    }
}
