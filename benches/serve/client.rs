//! An SSH client with an emulated terminal.

use std::sync::Arc;
use std::time::Duration;

use russh::client::{self, Handle, Handler, Msg};
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};

use crate::pty::{Answers, Emulator};

/// Only a broken server takes this long.
const DEADLINE: Duration = Duration::from_secs(60);
/// What the server writes when it only asks whether the terminal is there.
const QUESTION: &[u8] = ironfan::wire::modes::ASK_STATUS;

/// The server is the one that this benchmark has just started.
struct Trusting;

impl Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// Dropping it drops the connection.
pub struct Client {
    _session: Handle<Trusting>,
    channel: Channel<Msg>,
    pub screen: Emulator,
    pub frames: usize,
}

impl Client {
    /// Logs in with a key or as a guest, and waits for a first picture at 80×24.
    pub async fn connect(port: u16, key: Option<PrivateKey>) -> Self {
        let socket = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        socket.set_nodelay(true).unwrap();
        let session = client::connect_stream(Arc::default(), socket, Trusting);
        let mut session = session.await.unwrap();
        let verdict = match key.map(|key| PrivateKeyWithHashAlg::new(key.into(), None)) {
            Some(key) => session.authenticate_publickey("player", key).await,
            None => session.authenticate_none("guest").await,
        };
        assert!(verdict.unwrap().success());

        let channel = session.channel_open_session().await.unwrap();
        let terminal = channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]);
        terminal.await.unwrap();
        channel.request_shell(false).await.unwrap();
        let mut client = Self {
            _session: session,
            channel,
            screen: Emulator::new(80, 24, Answers::Kitty),
            frames: 0,
        };
        let has_menu = |screen: &Emulator| screen.text().contains("Options");
        let shown = client.watch(Instant::now() + DEADLINE, has_menu).await;
        assert!(shown, "no first picture");
        client
    }

    pub async fn send(&self, keys: impl Into<Vec<u8>>) {
        self.channel.data_bytes(keys.into()).await.unwrap();
    }

    pub async fn resize(&self, columns: u32, rows: u32) {
        self.channel
            .window_change(columns, rows, 0, 0)
            .await
            .unwrap();
    }

    /// Takes frames until a time.
    pub async fn read(&mut self, until: Instant) {
        self.watch(until, |_| false).await;
    }

    /// Takes frames until a time or until the screen shows something, and says whether it did.
    pub async fn watch(&mut self, until: Instant, shows: impl Fn(&Emulator) -> bool) -> bool {
        while let Ok(message) = timeout_at(until, self.channel.wait()).await {
            let ChannelMsg::Data { data } = message.expect("the server hung up") else {
                continue;
            };
            let replies = self.screen.feed(&data);
            if !replies.is_empty() {
                self.send(replies).await;
            }
            // A frame is one write. Two that are read together count as one.
            self.frames += usize::from(data != QUESTION);
            if shows(&self.screen) {
                return true;
            }
        }
        false
    }
}
