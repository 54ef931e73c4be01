//! Joins a program to the store: its errands go to the keeper, and the answers come back to it.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use crossterm::event::Event;

use super::{Access, Error, Keeper, Player, Store, Tape};
use crate::app::{Answer, Errand, GameId, Notice, Program, Request, Update};
use crate::run::Outcome;
use crate::view::Surface;

/// How often to look for an answer. A host sleeps on its terminal, so the keeper cannot wake it.
const POLL: Duration = Duration::from_millis(8);
/// How often to say again that saving fails.
const REMINDER: Duration = Duration::from_secs(30);
/// The longest to wait for one answer before the process stops or ends.
const LAST_WAIT: Duration = Duration::from_secs(30);
/// Past this many unanswered errands, questions are dropped. Saves never are.
const MOST_AWAITED: usize = 16;

/// Where a player sits.
#[derive(Clone, Debug)]
pub enum Seat {
    /// At this machine, so they are told of its files. Replays are exported to this folder.
    Local(PathBuf),
    /// Somewhere else, so they see no path and make no file.
    Remote,
}

enum Reply {
    Kept(Result<(), Arc<Error>>),
    Answered(Result<Option<Answer>, Error>),
}

/// A program whose [`Request::Store`]s are carried out for one player.
pub struct Stored<P> {
    program: P,
    keeper: Keeper,
    player: Player,
    seat: Seat,
    /// Also gets the first game, if set.
    pub tape: Option<Tape>,
    awaited: VecDeque<Receiver<Reply>>,
    /// Requests for the host, taken while looking for errands.
    passed_on: VecDeque<Request>,
    /// Why the last save failed, and when the player was last told.
    failure: Option<(Arc<Error>, Duration)>,
    now: Duration,
}

impl<P: Program> Stored<P> {
    /// Wraps a program.
    pub fn new(program: P, keeper: Keeper, player: Player, seat: Seat) -> Self {
        Self {
            program,
            keeper,
            player,
            seat,
            tape: None,
            awaited: VecDeque::new(),
            passed_on: VecDeque::new(),
            failure: None,
            now: Duration::ZERO,
        }
    }

    /// The program inside.
    pub fn program(&mut self) -> &mut P {
        &mut self.program
    }

    /// Whether errands are coming faster than the store does them.
    pub fn is_behind(&self) -> bool {
        self.awaited.len() >= MOST_AWAITED
    }

    /// Waits until every errand so far has been done, and says if the game is not saved.
    pub fn settle(&mut self) -> Result<(), Arc<Error>> {
        self.collect();
        while let Some(awaited) = self.awaited.pop_front() {
            if let Ok(reply) = awaited.recv_timeout(LAST_WAIT) {
                self.deliver(reply);
            }
        }
        self.failure
            .as_ref()
            .map_or(Ok(()), |(error, _)| Err(error.clone()))
    }

    fn collect(&mut self) {
        while let Some(request) = self.program.request() {
            match request {
                Request::Store(errand) => self.run(errand),
                other => self.passed_on.push_back(other),
            }
        }
    }

    fn run(&mut self, errand: Errand) {
        let profile = |store: &mut Store, player: &Player| {
            Ok(Some(Answer::Profile(store.profile(player)?.into())))
        };
        match errand {
            Errand::Keep(update) => self.keep(update),
            _ if self.is_behind() => {}
            Errand::Profile => self.ask(Access::Read, profile),
            Errand::Load(game) => self.ask(Access::Read, move |store, player| {
                Ok(Some(Answer::Game(store.load(player, Some(game))?.into())))
            }),
            Errand::Abandon(game) => self.ask(Access::Write, move |store, player| {
                store
                    .abandon(player, game)
                    .and_then(|()| profile(store, player))
            }),
            Errand::TutorialSeen => self.ask(Access::Write, |store, player| {
                store.set_tutorial_seen(player).map(|()| None)
            }),
            Errand::Scores => self.ask(Access::Read, |store, player| {
                Ok(Some(Answer::Scores(store.scores(player)?)))
            }),
            Errand::Replay(game) => self.ask(Access::Read, move |store, player| {
                Ok(Some(Answer::Replay(store.replay(player, game)?.into())))
            }),
            Errand::Export(game) => match self.seat.clone() {
                Seat::Local(folder) => self.ask(Access::Read, move |store, player| {
                    export(store, player, game, &folder).map(Some)
                }),
                Seat::Remote => self.tell("Replays cannot be exported from a server".into()),
            },
        }
    }

    fn keep(&mut self, update: Box<Update>) {
        if let Some(tape) = &mut self.tape {
            tape.take(&update);
        }
        let is_over = update.stretch.run.outcome() != Outcome::Playing;
        let reply = await_reply(&mut self.awaited);
        self.keeper
            .keep(self.player.clone(), update, |kept| reply(Reply::Kept(kept)));
        if is_over {
            self.run(Errand::Profile);
        }
    }

    fn ask(
        &mut self,
        access: Access,
        job: impl FnOnce(&mut Store, &Player) -> Result<Option<Answer>, Error> + Send + 'static,
    ) {
        let (player, reply) = (self.player.clone(), await_reply(&mut self.awaited));
        let job = move |store: &mut Store| job(store, &player);
        self.keeper
            .ask(access, job, |answer| reply(Reply::Answered(answer)));
    }

    fn deliver(&mut self, reply: Reply) {
        match reply {
            Reply::Kept(Ok(())) if self.failure.take().is_some() => {
                self.tell("Saving works again".into());
            }
            Reply::Kept(Ok(())) | Reply::Answered(Ok(None)) => {}
            Reply::Kept(Err(error)) => {
                let told = self.failure.take().map(|(_, told)| told);
                let told = told.filter(|&told| self.now < told + REMINDER);
                if told.is_none() {
                    self.tell(format!("Cannot save: {}", self.seat.describe(&error)));
                }
                self.failure = Some((error, told.unwrap_or(self.now)));
            }
            Reply::Answered(Ok(Some(answer))) => {
                self.program.notice(Notice::Stored(answer), self.now)
            }
            Reply::Answered(Err(error)) => {
                self.tell(format!("Sorry: {}", self.seat.describe(&error)))
            }
        }
    }

    fn tell(&mut self, message: String) {
        self.program.notice(Notice::Message(message), self.now);
    }
}

impl Seat {
    fn describe(&self, error: &Error) -> String {
        match self {
            Self::Local(_) => error.to_string(),
            Self::Remote => error.fault.to_string(),
        }
    }
}

/// Joins the queue for a reply, and gives the means to send it.
fn await_reply(queue: &mut VecDeque<Receiver<Reply>>) -> impl FnOnce(Reply) + use<> {
    let (sender, receiver) = mpsc::sync_channel(1);
    queue.push_back(receiver);
    move |reply| drop(sender.send(reply))
}

fn export(store: &Store, player: &Player, game: GameId, folder: &Path) -> Result<Answer, Error> {
    let replay = store.replay(player, game)?;
    // A new store counts games from 1 again, so the name has a hash too.
    let hash = xxhash_rust::xxh3::xxh3_64(replay.bytes()) as u16;
    let path = folder.join(format!("game-{}-{hash:04x}.replay", game.0));
    match fs::create_dir_all(folder).and_then(|()| fs::write(&path, replay.bytes())) {
        Ok(()) => Ok(Answer::Exported(path.display().to_string())),
        Err(cause) => Err(Error {
            path,
            fault: cause.into(),
        }),
    }
}

impl<P: Program> Program for Stored<P> {
    fn event(&mut self, event: &Event, now: Duration) {
        self.now = now;
        self.program.event(event, now);
    }

    fn notice(&mut self, notice: Notice, now: Duration) {
        self.now = now;
        let stops = matches!((&notice, &self.seat), (Notice::Suspended, Seat::Local(_)));
        self.program.notice(notice, now);
        if stops {
            // Stopped in the middle of a write, the process would lock every other copy out.
            self.settle().ok();
        }
    }

    fn advance(&mut self, now: Duration) {
        self.now = now;
        while let Some(reply) = self.awaited.front().map(Receiver::try_recv) {
            match reply {
                Ok(reply) => self.deliver(reply),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.tell("Cannot save: the store has stopped".into())
                }
            }
            self.awaited.pop_front();
        }
        self.program.advance(now);
    }

    fn wake_at(&self) -> Option<Duration> {
        let poll = self.awaited.front().map(|_| self.now + POLL);
        self.program.wake_at().into_iter().chain(poll).min()
    }

    fn changed(&self) -> bool {
        self.program.changed()
    }

    fn draw(&mut self, surface: &mut dyn Surface) {
        self.program.draw(surface);
    }

    fn request(&mut self) -> Option<Request> {
        self.collect();
        self.passed_on.pop_front()
    }
}
