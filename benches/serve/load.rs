//! Many players in fights at once: the server's time and memory, and what each of them gets.

use std::time::Duration;

use ironfan::run::Run;
use tokio::task::JoinSet;
use tokio::time::Instant;

use crate::client::Client;
use crate::host::Host;
use crate::pty::Emulator;
use crate::stage;

/// A game keeps its last ten to twenty seconds, and memory is read only after all of those.
const WARM_UP: Duration = Duration::from_secs(12);
const MEASURED: Duration = Duration::from_secs(15);
const SETTLING: Duration = Duration::from_secs(3);
const PAUSED: Duration = Duration::from_secs(5);
/// How long the game holds a fight still after a menu.
const READY: Duration = Duration::from_millis(350);
/// A key with no answer after this long is counted as having taken this long.
const PATIENCE: Duration = Duration::from_secs(1);

/// Keys going down and up, as a terminal with the kitty protocol sends them.
const ENTER: &str = "\x1b[13u\x1b[13;1:3u";
const ESC: &str = "\x1b[27u\x1b[27;1:3u";
const F3: &str = "\x1b[13~\x1b[13;1:3~";
const STRIDES: [&str; 4] = [
    "\x1b[119;1:3u\x1b[100u",
    "\x1b[100;1:3u\x1b[115u",
    "\x1b[115;1:3u\x1b[97u",
    "\x1b[97;1:3u\x1b[119u",
];
const STRIDE: Duration = Duration::from_millis(310);

#[derive(Default)]
struct Tally {
    frames: usize,
    bytes: usize,
    /// From sending a key to reading the frame that shows it.
    answers: Vec<Duration>,
}

pub async fn report(crowds: &[u16]) {
    let fights = stage::fights();
    println!(
        "| Players | Cores | MB each | Frames/s | Lowest rate | Slowest game | KB/s each \
         | Keys: median | 99% | Shots | Cores, paused |\n|{}",
        " --- |".repeat(11)
    );
    for &players in crowds {
        measure(players, &fights).await;
    }
}

async fn measure(players: u16, fights: &[Run]) {
    let host = stage::host(players, fights);
    let empty = host.megabytes();
    let mut clients = Vec::new();
    for number in 0..players {
        clients.push(Client::connect(host.port, Some(stage::key(number))).await);
    }

    let start = Instant::now() + SETTLING;
    let (from, until) = (start + WARM_UP, start + WARM_UP + MEASURED);
    let mut games = JoinSet::new();
    for (number, client) in (0..players).zip(clients) {
        // People do not keep in step.
        let offset = STRIDE * 2 * number.into() / players.into();
        games.spawn(play(client, [start + offset, from, until + offset]));
    }
    let busy = host.cores(from, MEASURED).await;
    let each = (host.megabytes() - empty) / f64::from(players);
    let paused = host.cores(until + SETTLING, PAUSED).await;

    let tallies = games.join_all().await;
    let rate = |count: fn(&Tally) -> usize| {
        let seconds = (MEASURED + STRIDE).as_secs_f64() * f64::from(players);
        tallies.iter().map(count).sum::<usize>() as f64 / seconds
    };
    let (frames, kilobytes) = (rate(|it| it.frames), rate(|it| it.bytes) / 1000.0);
    let mut answers: Vec<_> = tallies.into_iter().flat_map(|it| it.answers).collect();
    answers.sort();
    let [median, most] = [50, 99].map(|share| answers[(answers.len() * share).div_ceil(100) - 1]);
    let (slowest, shots) = progress(&host, players, fights);
    println!(
        "| {players} | {busy:.2} | {each:.2} | {frames:.1} | {} | {slowest:.1} ticks/s \
         | {kilobytes:.1} | {median:.1?} | {most:.1?} | {shots} | {paused:.4} |",
        lowest_rate(&host),
    );
}

/// Walks in a square, and times F3, which shows or hides a line of figures. Then it pauses.
async fn play(mut client: Client, [start, from, until]: [Instant; 3]) -> Tally {
    let mut answers = Vec::new();
    client.read(start).await;
    client.send(ENTER).await;
    let mut before = None;
    for (step, stride) in (1..).zip(STRIDES.iter().cycle()) {
        let (sent, next) = (Instant::now(), start + STRIDE * step);
        if sent >= until {
            break;
        }
        client.send(*stride).await;
        client.send(F3).await;
        let is_answered = |screen: &Emulator| shows_figures(screen) == (step % 2 == 1);
        client.watch(sent + PATIENCE, is_answered).await;
        answers.extend((sent >= from).then(|| sent.elapsed()));
        if before.is_none() && next >= from {
            client.read(from).await;
            before = Some((client.frames, client.screen.bytes.len()));
        }
        client.read(next.min(until)).await;
    }
    let (frames, bytes) = before.unwrap_or_default();
    let tally = Tally {
        frames: client.frames - frames,
        bytes: client.screen.bytes.len() - bytes,
        answers,
    };
    client.send(ESC).await;
    client.read(until + SETTLING + PAUSED).await;
    tally
}

fn shows_figures(screen: &Emulator) -> bool {
    let row = screen.terminal.screen().visible_rows().nth(1);
    row.is_some_and(|row| row.text().contains("frames/s"))
}

/// By the saves: the fewest ticks a second of any game, and the mean of their hostile shots.
fn progress(host: &Host, players: u16, fights: &[Run]) -> (f64, usize) {
    let (store, mut fewest, mut shots) = (host.store(), u64::MAX, 0);
    for (number, fight) in (0..players).zip(fights.iter().cycle()) {
        let run = store.load(&stage::player(number), None).unwrap().run;
        fewest = fewest.min(run.ticks() - fight.ticks());
        shots += run.world().shots.threats().count();
    }
    let seconds = (WARM_UP + MEASURED - READY).as_secs_f64();
    (fewest as f64 / seconds, shots / usize::from(players))
}

/// The lowest frame rate that the server says it went down to.
fn lowest_rate(host: &Host) -> u32 {
    let log = host.log();
    let changes = log.split("the frame rate is now ").skip(1);
    let rates = changes.map(|rest| rest[..2].parse().unwrap());
    rates.min().unwrap_or(60)
}
