//! A store that cannot be used is named, and left as it is.

use std::fs;
use std::sync::Arc;

use ironfan::host::store::{Fault, Player, SCHEMA};
use ironfan::replay::LARGEST_BLOCK;
use rusqlite::Connection;

use super::{Folder, Sitting};
use crate::replay::{SIEGE, game};

const PAGE: usize = 4096;

fn with_a_save() -> Folder {
    let folder = Folder::new();
    folder.save_a_siege(1, 100);
    folder
}

impl Folder {
    fn sql(&self, statements: &str) {
        Connection::open(self.file())
            .unwrap()
            .execute_batch(statements)
            .unwrap();
    }

    /// Checks that saving fails for a cause, and names the file, which stays as it was.
    #[track_caller]
    fn assert_refuses_to_save(&self, cause: &str) {
        let before = fs::read(self.file()).unwrap();
        let message = Sitting::begin(&self.keeper(), game(SIEGE, 2))
            .play(1)
            .unwrap_err()
            .to_string();
        assert!(
            message.contains(cause) && message.contains("ironfan.db"),
            "{message}"
        );
        assert!(fs::read(self.file()).unwrap() == before);
        assert_eq!(fs::read_dir(self.home()).unwrap().count(), 1);
    }

    /// The same, for the commands that read as well.
    #[track_caller]
    fn assert_refuses(&self, cause: &str) {
        let before = fs::read(self.file()).unwrap();
        for command in [&["scores"][..], &["sim", "--resume"]] {
            let message = self.complaint(command);
            assert!(
                message.contains(cause) && message.contains("ironfan.db"),
                "{message}"
            );
        }
        self.assert_refuses_to_save(cause);
        assert!(fs::read(self.file()).unwrap() == before);
    }
}

#[test]
fn a_store_that_is_cut_short_or_overwritten_is_damaged() {
    let intact = with_a_save();
    let whole = fs::read(intact.file()).unwrap();
    for bytes in [
        &whole[..1],
        &whole[..50],
        &whole[..whole.len() / 2],
        &whole[..whole.len() - PAGE],
        &whole[..whole.len() - PAGE / 2],
        &whole[..whole.len() - 1],
        &vec![0; whole.len()],
        SIEGE.as_bytes(),
    ] {
        Folder::with_store(bytes).assert_refuses("damaged");
    }
}

#[test]
fn a_zeroed_page_is_found_before_anything_is_written_or_else_spoils_only_what_it_held() {
    let folder = with_a_save();
    let (whole, game) = (
        fs::read(folder.file()).unwrap(),
        folder.newest_save().slot.game,
    );
    for page in (0..whole.len()).step_by(PAGE) {
        let mut bytes = whole.clone();
        bytes[page..page + PAGE].fill(0);
        let folder = Folder::with_store(&bytes);
        let check = Connection::open(folder.file())
            .unwrap()
            .pragma_query_one(None, "integrity_check");
        if !check.is_ok_and(|verdict: String| verdict == "ok") {
            folder.assert_refuses_to_save("damaged");
        } else if let Err(error) = folder.store().replay(&Player::local(), game) {
            // SQLite cannot see into the last page of a value. Its hash can.
            assert!(error.to_string().contains("damaged"), "{error}");
        } else {
            folder.assert_replays_lead_to_saves();
        }
    }
}

#[test]
fn a_store_from_a_newer_version_is_refused() {
    let folder = with_a_save();
    folder.sql(&format!("PRAGMA user_version = {}", SCHEMA + 1));
    folder.assert_refuses("newer version");
}

#[test]
fn a_store_that_a_newer_version_takes_over_during_a_game_gets_no_more_writes() {
    let folder = Folder::new();
    let mut sitting = Sitting::begin(&folder.keeper(), game(SIEGE, 1));
    sitting.play(1).unwrap();
    folder.sql(&format!("PRAGMA user_version = {}", SCHEMA + 1));
    assert!(matches!(
        sitting.play(1).unwrap_err().fault,
        Fault::Newer(_)
    ));
}

#[test]
fn the_database_of_another_program_is_not_taken_over() {
    let folder = Folder::with_store(b"");
    folder.sql("CREATE TABLE recipes (name)");
    folder.assert_refuses("damaged");
}

#[test]
fn a_damaged_save_is_named_and_stays_in_its_slot() {
    let folder = with_a_save();
    folder.sql("UPDATE saves SET snapshot = substr(snapshot, 1, 500)");
    assert!(
        folder
            .complaint(&["sim", "--resume"])
            .contains("game 1 cannot be opened")
    );
    folder.save_a_siege(2, 1);
    assert_eq!(
        folder
            .store()
            .profile(&Player::local())
            .unwrap()
            .saves
            .len(),
        2
    );
}

#[test]
fn what_could_not_be_saved_is_saved_whole_once_it_can_be() {
    let folder = Folder::new();
    let mut sitting = Sitting::begin(&folder.keeper(), game(SIEGE, 1));
    sitting.play(100).unwrap();
    folder
        .sql("CREATE TRIGGER refusal BEFORE INSERT ON saves BEGIN SELECT raise(ABORT, 'no'); END");
    sitting.play(400).unwrap_err();
    sitting.play(400).unwrap_err();
    assert_eq!(folder.newest_save().run.ticks(), 100);

    folder.sql("DROP TRIGGER refusal");
    sitting.play(1).unwrap();
    assert_eq!(folder.newest_save().run.ticks(), 901);
    folder.assert_replays_lead_to_saves();
}

#[test]
fn a_game_that_is_too_large_to_save_for_a_while_keeps_its_whole_replay() {
    let folder = Folder::new();
    let mut sitting = Sitting::begin(&folder.keeper(), game(SIEGE, 1));
    sitting.play(10).unwrap();
    let level = sitting.run.world().level.clone();
    Arc::make_mut(&mut sitting.run.world_mut().level).about = " ".repeat(LARGEST_BLOCK);
    let refusal = sitting.play(10).unwrap_err().to_string();
    assert!(refusal.contains("limit of 32 MiB"), "{refusal}");
    assert_eq!(folder.newest_save().run.ticks(), 10);

    sitting.run.world_mut().level = level;
    sitting.play(10).unwrap();
    folder.assert_replays_lead_to_saves();
}
