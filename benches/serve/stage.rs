//! A server whose players each have a saved fight, and what Linux says that it uses.

use std::fs;
use std::time::Duration;

use ironfan::host::store::Player;
use ironfan::run::Run;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use tempfile::TempDir;
use tokio::time::{Instant, sleep_until};

use crate::host::Host;
use crate::scenes::{self, Clip, Counted};

/// Sealed rooms and bosses of the mountain, each at its thickest in a stretch that a bot played.
pub fn fights() -> Vec<Run> {
    let scenes = scenes::all().into_iter();
    let fights = scenes.filter(|scene| matches!(scene.name, "room fight" | "boss"));
    fights
        .flat_map(|scene| scene.clips())
        .map(thickest)
        .collect()
}

fn thickest(clip: Clip) -> Run {
    let shots = |run: &Run| run.world().shots.threats().count();
    let (mut run, mut thickest) = (clip.start.clone(), clip.start);
    for (command, counted) in clip.ticks {
        if counted == Counted::Yes && shots(&run) > shots(&thickest) {
            thickest = run.clone();
        }
        run.step(command);
    }
    // With no hit and no kill the fight lasts, and nothing freezes it: each second has sixty ticks.
    let world = thickest.world_mut();
    world.hero.mercy = u32::MAX;
    for enemy in &mut world.enemies {
        (enemy.hp, enemy.max_hp) = (enemy.hp * 1000.0, enemy.max_hp * 1000.0);
    }
    thickest
}

pub fn key(number: u16) -> PrivateKey {
    let mut seed = [0; 32];
    seed[..2].copy_from_slice(&number.to_le_bytes());
    Ed25519Keypair::from_seed(&seed).into()
}

pub fn player(number: u16) -> Player {
    Player::new(&key(number).fingerprint(HashAlg::Sha256).to_string())
}

pub fn host(players: u16, fights: &[Run]) -> Host {
    let limits = ["--max-connections", "1000", "--max-per-address", "1000"];
    let host = Host::start_in(TempDir::new().unwrap(), &limits);
    for (number, fight) in (0..players).zip(fights.iter().cycle()) {
        host.enrol(&player(number), &format!("player{number}"), fight);
    }
    host
}

impl Host {
    /// How many cores it keeps busy over a span of time.
    pub async fn cores(&self, from: Instant, span: Duration) -> f64 {
        sleep_until(from).await;
        let (start, before) = (Instant::now(), self.cpu());
        sleep_until(from + span).await;
        (self.cpu() - before).div_duration_f64(start.elapsed())
    }

    /// The processor time of all its threads, in the kernel too.
    fn cpu(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let times = threads.map(|thread| {
            let figures = fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
            Duration::from_nanos(figures.split(' ').next().unwrap().parse().unwrap())
        });
        times.sum()
    }

    /// Its resident memory.
    pub fn megabytes(&self) -> f64 {
        crate::pty::status(self.child.id(), "VmRSS") as f64 * 1024.0 / 1e6
    }
}
