//! What a client may ask of SSH: to log in, and for one terminal with the game on it.
//!
//! Whatever is not granted here, such as any kind of forwarding, russh refuses.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::{HashAlg, PrivateKey};
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handler, Msg, PublicKeyOffer, Response, Session,
    VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Error, MethodKind, Pty, SshId};
use tokio::sync::oneshot;
use tokio::time::Instant;
use tracing::info;

use super::ending::Ending;
use super::inbox::{Fit, Inbox};
use super::{Admission, House, Limits};
use crate::host::environment::Environment;

pub const VERSION: &str = concat!("SSH-2.0-ironfan_", env!("CARGO_PKG_VERSION"));

/// The user who is a guest without trying a key first.
const GUEST: &str = "guest";
/// The variables that are kept, and how many characters of each and of the user's name.
const VARIABLES: [&str; 4] = ["LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"];
const LONGEST_WORD: usize = 64;
/// The wait after each packet that brought too much.
const BRAKE: Duration = Duration::from_millis(4);
/// The silence after which a client is asked whether it is still there.
const KEEPALIVE: Duration = Duration::from_secs(60);

pub fn config(key: PrivateKey, admission: &Admission, limits: &Limits) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard(VERSION.into());
    config.keys = vec![key];
    config.methods = [MethodKind::PublicKey][..].into();
    if admission.admits_guests() {
        config.methods.push(MethodKind::KeyboardInteractive);
    }
    // There is no secret to guess, and an agent may offer many keys before the right one.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = 32;
    config.max_channels = 1;
    config.window_size = 64 << 10;
    // The frames that wait in memory for a client that has stopped reading.
    config.event_buffer_size = 2;
    config.inactivity_timeout = None;
    // Nobody is asked while they may still be reading the host key or typing a passphrase.
    config.keepalive_interval = Some(KEEPALIVE.max(limits.login));
    config.keepalive_max = 2;
    config
}

/// Somebody who has logged in and asked for the game.
pub struct Caller {
    /// Of their key. A guest has none.
    pub fingerprint: Option<String>,
    /// The name that they gave `ssh`, which is only a suggestion.
    pub user: String,
    pub environment: Environment,
}

/// What a client wants of its channel: the game, or something that ends it.
pub type Call = (ChannelId, Result<Caller, Ending>);

pub struct Login {
    house: Arc<House>,
    inbox: Arc<Inbox>,
    call: Option<oneshot::Sender<Call>>,
    fingerprint: Option<String>,
    user: String,
    /// `TERM` is here once there is a terminal.
    variables: HashMap<&'static str, String>,
}

impl Login {
    pub fn new(house: Arc<House>, inbox: Arc<Inbox>, call: oneshot::Sender<Call>) -> Self {
        Self {
            house,
            inbox,
            call: Some(call),
            fingerprint: None,
            user: String::new(),
            // Many clients send no locale, and nearly all of their terminals use UTF-8.
            variables: [("LANG", "C.UTF-8".into())].into(),
        }
    }

    fn caller(&self) -> Result<Caller, Ending> {
        match self.variables.get("TERM").map(String::as_str) {
            None => Err(Ending::NoTerminal),
            Some("dumb") => Err(Ending::DumbTerminal),
            Some(_) => Ok(Caller {
                fingerprint: self.fingerprint.clone(),
                user: self.user.clone(),
                environment: Environment::from_variables(|name| self.variables.get(name).cloned()),
            }),
        }
    }

    /// Passes on the first request to start something. A connection gets no second.
    fn start(&mut self, call: Call, session: &mut Session) -> Result<(), Error> {
        let channel = call.0;
        match self.call.take().map(|sender| sender.send(call)) {
            Some(Ok(())) => session.channel_success(channel),
            _ => session.channel_failure(channel),
        }
    }
}

impl Drop for Login {
    fn drop(&mut self) {
        self.inbox.end(Ending::Dropped);
    }
}

fn accept_if(is_welcome: bool) -> Result<Auth, Error> {
    Ok(if is_welcome {
        Auth::Accept
    } else {
        Auth::reject()
    })
}

/// Even to decrypt a flood and drop it would take a whole core, so one is read slowly.
async fn brake(fit: Fit) -> Result<(), Error> {
    if fit == Fit::Excess {
        tokio::time::sleep(BRAKE).await;
    }
    Ok(())
}

fn shortened(word: &str) -> String {
    word.chars().take(LONGEST_WORD).collect()
}

impl Handler for Login {
    type Error = Error;

    /// Every client tries this first, so to accept it from anybody would make all of them guests.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        accept_if(user == GUEST && self.house.admission.admits_guests())
    }

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        let is_admitted = self.house.admission.admits(offer.public_key);
        if !is_admitted {
            info!(key = %offer.public_key.fingerprint(HashAlg::Sha256), "key refused");
        }
        accept_if(is_admitted)
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        let is_admitted = self.house.admission.admits(key.public_key);
        if is_admitted {
            self.fingerprint = Some(key.public_key.fingerprint(HashAlg::Sha256).to_string());
            self.user = shortened(user);
        }
        accept_if(is_admitted)
    }

    /// A client comes to this when it has run out of keys. It is asked nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        accept_if(self.house.admission.admits_guests())
    }

    /// The channel is dropped, since russh would queue input on it and stall when that was full.
    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.call.is_some() {
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.variables.insert("TERM", shortened(term));
        self.inbox.resize(columns, rows);
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(name) = VARIABLES.into_iter().find(|&kept| kept == name) else {
            return session.channel_failure(channel);
        };
        self.variables.insert(name, shortened(value));
        session.channel_success(channel)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start((channel, self.caller()), session)
    }

    /// A client shows no reason for a request that fails, so this starts a refusal in words.
    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start((channel, Err(Ending::Command)), session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        brake(self.inbox.resize(columns, rows)).await
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Error> {
        brake(self.inbox.feed(bytes, Instant::now())).await
    }

    /// With no more input, nobody could ever quit.
    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.inbox.end(Ending::Quit);
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.inbox.end(Ending::Dropped);
        Ok(())
    }
}
