//! An SSH client with just enough of a terminal to keep the frames coming.

use std::sync::Arc;
use std::time::Duration;

use russh::client::{self, Handle, Handler, Msg};
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};

/// Only a broken server takes this long.
const DEADLINE: Duration = Duration::from_secs(60);
const QUESTIONS: [(&str, &str); 2] = [("\x1b[5n", "\x1b[0n"), ("\x1b[c", "\x1b[?62c")];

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
    pub frames: usize,
    pub bytes: usize,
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
            frames: 0,
            bytes: 0,
        };
        let shown = client
            .read(Instant::now() + DEADLINE, Some("Options"))
            .await;
        assert!(shown, "no first picture");
        client
    }

    pub async fn send(&self, keys: &'static str) {
        self.channel.data_bytes(keys).await.unwrap();
    }

    /// Takes frames until a time, or until one writes some text, and says whether one did.
    pub async fn read(&mut self, until: Instant, wanted: Option<&str>) -> bool {
        while let Ok(message) = timeout_at(until, self.channel.wait()).await {
            let ChannelMsg::Data { data } = message.expect("the server hung up") else {
                continue;
            };
            let text = String::from_utf8_lossy(&data);
            for (question, answer) in QUESTIONS {
                for _ in 0..text.matches(question).count() {
                    self.send(answer).await;
                }
            }
            // A frame is one write. Two that are read together count as one.
            self.frames += usize::from(QUESTIONS.iter().all(|(question, _)| text != *question));
            self.bytes += data.len();
            if wanted.is_some_and(|wanted| text.contains(wanted)) {
                return true;
            }
        }
        false
    }
}
