//! A visit's business with the store, other than its games: who the player is, and what they prefer.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tracing::{error, info, warn};

use super::inbox::Inbox;
use crate::app::lobby::{Name, News};
use crate::app::{Change, Profile, Saved, Settings};
use crate::host::store::{Access, Error, Fault, Keeper, Player, Store};

/// How long a changed preference waits for more, so that a held key is one write.
const WRITE_DELAY: Duration = Duration::from_secs(1);

/// What the store has on a player.
pub struct Dossier {
    pub profile: Profile,
    pub preferences: Preferences,
    /// Their newest saved game, or why it cannot be opened.
    pub saved: Option<Result<Saved, Error>>,
}

#[derive(Clone)]
pub struct Preferences {
    /// As a config file would have them.
    settings: String,
    pub watchable: bool,
}

impl Preferences {
    pub fn settings(&self) -> Settings {
        Settings::parse(&self.settings).unwrap_or_default()
    }
}

impl Dossier {
    pub async fn fetch(keeper: &Keeper, player: Player) -> Option<Self> {
        let fetched = ask(keeper, move |store| {
            let profile = store.profile(&player)?;
            Ok(Self {
                preferences: Preferences {
                    settings: store.settings(&player)?,
                    watchable: store.watchable(&player)?,
                },
                saved: profile.saves.first().map(|_| store.load(&player, None)),
                profile,
            })
        });
        fetched.await.ok()?.inspect_err(complain).ok()
    }
}

pub struct Clerk {
    keeper: Keeper,
    player: Player,
    preferences: Preferences,
    write_at: Option<Duration>,
    naming: Option<oneshot::Receiver<News>>,
}

impl Clerk {
    pub fn new(keeper: Keeper, player: Player, preferences: Preferences) -> Self {
        Self {
            keeper,
            player,
            preferences,
            write_at: None,
            naming: None,
        }
    }

    pub fn change_settings(&mut self, change: &Change, now: Duration) {
        // Text that this version cannot read was played as the defaults, so it is replaced.
        if let Ok(text) = change
            .apply(&self.preferences.settings)
            .or_else(|_| change.apply(""))
        {
            self.preferences.settings = text;
            self.write_at.get_or_insert(now + WRITE_DELAY);
        }
    }

    pub fn set_watchable(&mut self, watchable: bool, now: Duration) {
        self.preferences.watchable = watchable;
        self.write_at.get_or_insert(now + WRITE_DELAY);
    }

    /// Asks for a name. The inbox is rung when there is [`news`](Self::news) of it.
    pub fn claim(&mut self, name: Name, inbox: Arc<Inbox>) {
        let (player, (sender, receiver)) = (self.player.clone(), oneshot::channel());
        self.naming = Some(receiver);
        let claim = move |store: &mut Store| store.set_name(&player, name.as_str()).map(|()| name);
        let span = tracing::Span::current();
        self.keeper.ask(Access::Write, claim, move |claimed| {
            let claimed =
                claimed.inspect(|name| info!(parent: span, name = name.as_str(), "named"));
            let named = claimed.map_err(|error| match error.fault {
                Fault::NameTaken => "That name is taken.".into(),
                _ => {
                    complain(&error);
                    "The server cannot keep a name just now.".into()
                }
            });
            sender.send(News::Named(named)).ok();
            inbox.ring();
        });
    }

    pub fn news(&mut self) -> Option<News> {
        self.naming.as_mut()?.try_recv().ok()
    }

    /// When [`advance`](Self::advance) next has work.
    pub fn wake_at(&self) -> Option<Duration> {
        self.write_at
    }

    /// Writes the preferences, if that is due.
    pub fn advance(&mut self, now: Duration) {
        if self.write_at.take_if(|at| now >= *at).is_some() {
            let preferences = self.preferences.clone();
            self.write(move |store, player| {
                store.set_settings(player, &preferences.settings)?;
                store.set_watchable(player, preferences.watchable)
            });
        }
    }

    /// Writes whatever is left. A guest cannot come back, so they are forgotten.
    pub fn finish(&mut self) {
        if self.player.is_guest() {
            self.write(Store::forget);
        } else {
            self.advance(Duration::MAX);
        }
    }

    fn write(&self, job: impl FnOnce(&mut Store, &Player) -> Result<(), Error> + Send + 'static) {
        let player = self.player.clone();
        let job = move |store: &mut Store| job(store, &player);
        self.keeper
            .ask(Access::Write, job, |done| drop(done.inspect_err(complain)));
    }
}

/// Waits until the store has done all that it has been asked so far.
pub async fn catch_up(keeper: &Keeper) {
    ask(keeper, |_| Ok(())).await.ok();
}

/// Logs why the store did not do something.
pub fn complain(error: &Error) {
    match error.fault {
        Fault::TooManySaves(_) => info!("a game was not saved: see --max-saves"),
        Fault::NoRoom => warn!("a game was not saved: the store is near --max-store"),
        _ => error!(%error, "the store failed"),
    }
}

fn ask<T: Send + 'static>(
    keeper: &Keeper,
    job: impl FnOnce(&mut Store) -> Result<T, Error> + Send + 'static,
) -> oneshot::Receiver<Result<T, Error>> {
    let (sender, receiver) = oneshot::channel();
    keeper.ask(Access::Read, job, |answer| drop(sender.send(answer)));
    receiver
}
