//! One player's time on the server: the turns of their game, and the waits between.

use std::future::pending;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};
use tracing::info;

use super::House;
use super::clerk::{self, Clerk, Dossier};
use super::ending::Ending;
use super::hall::Seat;
use super::inbox::Inbox;
use super::line::Line;
use super::login::Caller;
use crate::app::lobby::{Feed, Lobby, News, Presence, Standing, Wish};
use crate::app::{App, Notice, Opening, Program, Request};
use crate::host::store::{self, Player, Stored};
use crate::view::Look;
use crate::wire::{Connection, Route};

/// Input is read this much at a time, until a turn has spent this long on it. The rest waits.
const MOUTHFUL: usize = 64;
const READING_TIME: Duration = Duration::from_millis(1);
/// Makes a debug build panic, so that a test can see that the panic stays in its game.
const POISON: &[u8] = b"\x1b_panic\x1b\\";

/// Plays until something ends the visit. It says what, and whatever else the player should know.
pub async fn host(
    caller: Caller,
    line: &Line,
    inbox: &Arc<Inbox>,
    house: &House,
) -> (Ending, Option<String>) {
    let player = match &caller.fingerprint {
        Some(fingerprint) => Player::new(fingerprint),
        None => Player::guest(rand::random()),
    };
    let seat = house.hall.seat(&player, inbox).await;
    let Some(dossier) = Dossier::fetch(&house.keeper, player.clone()).await else {
        return (Ending::NoRecords, None);
    };
    let name = dossier.profile.name.as_deref();
    info!(key = caller.fingerprint, name, "came in");

    let open = || Visit::open(&caller, player, dossier, &seat, inbox, house);
    let Ok(mut visit) = contain(open) else {
        return (Ending::Crashed, None);
    };
    let ending = visit.play(line, &seat).await;
    let ending = visit.save(ending);
    // The store works in order, so the player's next connection will find that save.
    drop(seat);
    visit.restore_terminal(line).await;
    (ending, visit.postscript(ending).await)
}

/// Keeps a panic to the one game that it happened in.
fn contain<T>(work: impl FnOnce() -> T) -> Result<T, Ending> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Ending::Crashed)
}

struct Visit<'a> {
    house: &'a House,
    inbox: &'a Arc<Inbox>,
    game: Stored<Lobby>,
    connection: Connection,
    clerk: Clerk,
    watched: Option<watch::Receiver<Feed>>,
    start: Instant,
}

impl<'a> Visit<'a> {
    fn open(
        caller: &Caller,
        player: Player,
        dossier: Dossier,
        seat: &Seat,
        inbox: &'a Arc<Inbox>,
        house: &'a House,
    ) -> Box<Self> {
        let clerk = Clerk::new(
            house.keeper.clone(),
            player.clone(),
            dossier.preferences.clone(),
        );
        let lobby = lobby(caller, dossier, seat.number);
        let mut game = Stored::new(lobby, house.keeper.clone(), player, store::Seat::Remote);
        let size = inbox.take_size().unwrap_or_default();
        Box::new(Self {
            house,
            inbox,
            connection: Connection::open(Route::Remote, size, &mut game, Duration::ZERO),
            game,
            clerk,
            watched: None,
            start: Instant::now(),
        })
    }

    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    async fn play(&mut self, line: &Line, seat: &Seat<'_>) -> Ending {
        let mut due = Instant::now();
        loop {
            let started = Instant::now();
            if let Err(ending) = contain(|| self.turn(seat)).flatten() {
                return ending;
            }
            let earliest = self.house.governor.next_turn(due, started, Instant::now());
            due = self.wait(line, earliest).await;
        }
    }

    fn turn(&mut self, seat: &Seat) -> Result<(), Ending> {
        let now = self.now();
        self.read(now);
        self.connection.advance(&mut self.game, now);
        self.carry_out(now)?;
        self.gather_news(now);
        seat.publish(self.game.program());
        self.clerk.advance(now);
        if now >= self.idle_at() {
            return Err(Ending::Idle(self.house.limits.idle));
        }
        let now = self.now();
        self.connection.draw(&mut self.game, now);
        self.connection.wrote(0, now);
        self.inbox.ending().map_or(Ok(()), Err)
    }

    /// Takes input, but none while the store lags, since each key could add to its queue.
    fn read(&mut self, now: Duration) {
        if let Some(size) = self.inbox.take_size() {
            self.connection.resize(size, &mut self.game, now);
        }
        while !self.game.is_behind() {
            let bytes = self.inbox.take_bytes(MOUTHFUL);
            debug_assert!(
                !bytes.windows(POISON.len()).any(|it| it == POISON),
                "the client asked for it"
            );
            self.connection.receive(&bytes, &mut self.game, now);
            if bytes.is_empty() || self.now() > now + READING_TIME {
                break;
            }
        }
    }

    fn carry_out(&mut self, now: Duration) -> Result<(), Ending> {
        let mut outcome = Ok(());
        while let Some(request) = self.game.request() {
            match request {
                Request::Quit => outcome = Err(Ending::Quit),
                Request::SaveSettings(change) => self.clerk.change_settings(&change, now),
                _ => {}
            }
        }
        while let Some(wish) = self.game.program().wish() {
            let (lobby, hall) = (self.game.program(), &self.house.hall);
            match wish {
                Wish::Name(name) => self.clerk.claim(name, self.inbox.clone()),
                Wish::Watchable(watchable) => self.clerk.set_watchable(watchable, now),
                Wish::Players => lobby.hear(News::Players(hall.players()), now),
                Wish::Unwatch => self.watched = None,
                Wish::Watch(number) => {
                    self.watched = hall.watch(number);
                    if self.watched.is_none() {
                        lobby.hear(News::Feed(Feed::Gone), now);
                    }
                }
            }
        }
        outcome
    }

    fn gather_news(&mut self, now: Duration) {
        // The feed is copied out, so that the player never waits while a watcher catches up.
        let feed = match self.watched.as_mut().map(|feed| (feed.has_changed(), feed)) {
            Some((Ok(true), feed)) => Some(feed.borrow_and_update().clone()),
            Some((Err(_), _)) => self.watched.take().map(|_| Feed::Gone),
            _ => None,
        };
        for news in feed.map(News::Feed).into_iter().chain(self.clerk.news()) {
            self.game.program().hear(news, now);
        }
    }

    fn idle_at(&mut self) -> Duration {
        self.game.program().active_at() + self.house.limits.idle
    }

    /// Writes what the client will take until the next turn, and says when that was due.
    async fn wait(&mut self, line: &Line, earliest: Instant) -> Instant {
        let mut called_at = None;
        loop {
            let now = self.now();
            let times = [
                self.connection.wake_at(&self.game, now),
                self.clerk.wake_at(),
                called_at,
            ];
            let wake_at = times
                .into_iter()
                .flatten()
                .fold(self.idle_at(), Duration::min);
            let due = earliest.max(self.start + wake_at.max(now));
            let output = self.connection.output();
            tokio::select! {
                biased;
                count = line.write(output), if !output.is_empty() => {
                    self.connection.wrote(count, self.now());
                }
                () = sleep_until(due) => return due,
                () = self.inbox.rung(), if called_at.is_none() => called_at = Some(self.now()),
                () = moves(&mut self.watched), if called_at.is_none() => called_at = Some(self.now()),
            }
        }
    }

    /// Pauses the game and hands it to the store. One that has crashed is left as it was last saved.
    fn save(&mut self, ending: Ending) -> Ending {
        let now = self.now();
        let save = || {
            if ending != Ending::Crashed {
                self.game.notice(Notice::Closing, now);
                self.carry_out(now).ok();
            }
        };
        let saved = contain(save);
        self.clerk.finish();
        self.watched = None;
        saved.err().unwrap_or(ending)
    }

    /// Puts the terminal back, and waits for the answers still owed so that the shell gets none.
    async fn restore_terminal(&mut self, line: &Line) {
        self.connection.close(self.now());
        while let Some(until) = self.connection.closing_until(self.now())
            && self.inbox.ending() != Some(Ending::Dropped)
        {
            let output = self.connection.output();
            tokio::select! {
                count = line.write(output), if !output.is_empty() => {
                    self.connection.wrote(count, self.now());
                }
                () = self.inbox.rung() => {}
                () = sleep_until(self.start + until) => {}
            }
            self.connection
                .discard(&self.inbox.take_bytes(usize::MAX), self.now());
        }
    }

    /// Waits for the store, and says how the run stands.
    async fn postscript(&mut self, ending: Ending) -> Option<String> {
        if ending == Ending::Crashed {
            return None;
        }
        clerk::catch_up(&self.house.keeper).await;
        if let Err(failure) = self.game.settle() {
            clerk::complain(&failure);
            return Some(format!("Your game was not saved: {}.", failure.fault));
        }
        let is_guest = self.game.program().presence().standing == Standing::Guest;
        (matches!(ending, Ending::Idle(_) | Ending::Stopping) && !is_guest)
            .then(|| "Your runs are saved: connect again to go on.".into())
    }
}

/// The game as a player left it: paused in their newest run, or else on the title screen.
fn lobby(caller: &Caller, dossier: Dossier, number: u64) -> Lobby {
    let name = dossier.profile.name.as_deref();
    let standing = match name.and_then(|name| name.parse().ok()) {
        Some(name) => Standing::Named(name),
        None if caller.fingerprint.is_some() => Standing::Newcomer,
        None => Standing::Guest,
    };
    let mut app = App::new(Opening {
        settings: dossier.preferences.settings(),
        look: Look {
            depth: caller.environment.depth,
            ascii: caller.environment.ascii,
            ..Look::default()
        },
        profile: dossier.profile,
        entropy: rand::random(),
        time: jiff::Timestamp::now(),
    });
    match dossier.saved {
        Some(Ok(saved)) => app.resume(saved, None),
        Some(Err(error)) => {
            let message = Notice::Message(format!("Sorry: {}", error.fault));
            app.notice(message, Duration::ZERO);
        }
        None => {}
    }
    let me = Presence {
        number,
        standing,
        watchable: dossier.preferences.watchable,
        watchers: 0,
        progress: None,
    };
    Lobby::new(app, me, &caller.user)
}

/// Waits until a watched game has news, and leaves that for the next turn to find.
async fn moves(watched: &mut Option<watch::Receiver<Feed>>) {
    match watched {
        Some(feed) => {
            feed.changed().await.ok();
            feed.mark_changed();
        }
        None => pending().await,
    }
}
