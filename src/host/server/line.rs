//! One connection, from its first byte to its last words.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use russh::server::{Handle, start_stream};
use russh::{ChannelId, Disconnect};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until, timeout};
use tracing::{debug, info};

use super::ending::Ending;
use super::inbox::Inbox;
use super::login::{Call, Login};
use super::{House, visit};

/// How long a client gets to take its last words, and then to hang up.
const PARTING: Duration = Duration::from_secs(2);
/// The most that is handed to russh at once.
const LONGEST_WRITE: usize = 32 << 10;
/// SSH's number for standard error.
const STDERR: u32 = 1;

/// The way to a client's screen.
pub struct Line {
    handle: Handle,
    channel: ChannelId,
}

impl Line {
    /// Waits until there is room, and says how many bytes went. If it is cancelled, none did.
    /// Bytes for a client that has gone count as sent.
    pub async fn write(&self, bytes: &[u8]) -> usize {
        let bytes = &bytes[..bytes.len().min(LONGEST_WRITE)];
        self.handle.data(self.channel, bytes.to_vec()).await.ok();
        bytes.len()
    }

    async fn close(&self, ending: Ending, postscript: Option<String>) -> Result<(), ()> {
        let Self { handle, channel } = self;
        for words in ending.words().into_iter().chain(postscript) {
            let sent = handle.extended_data(*channel, STDERR, words + "\r\n").await;
            sent.map_err(drop)?;
        }
        handle
            .exit_status_request(*channel, ending.status())
            .await?;
        handle.eof(*channel).await?;
        handle.close(*channel).await
    }
}

pub async fn serve(socket: TcpStream, inbox: Arc<Inbox>, house: Arc<House>) {
    socket.set_nodelay(true).ok();
    let deadline = Instant::now() + house.limits.login;
    let (caller, call) = oneshot::channel();
    let login = Login::new(house.clone(), inbox.clone(), caller);
    let greeted = tokio::select! {
        greeted = start_stream(house.ssh.clone(), socket, login) => greeted,
        ending = cut_short(deadline, &inbox, &house) => return info!(?ending, "no greeting"),
    };
    let (handle, protocol) = match greeted {
        Ok(started) => started,
        Err(error) => return debug!(%error, "no greeting"),
    };

    // Whichever ends first, a game is saved, and a client that will not hang up is not waited for.
    let mut protocol = pin!(protocol);
    let mut answer = pin!(answer(handle, call, deadline, &inbox, &house));
    tokio::select! {
        biased;
        () = &mut answer => drop(timeout(PARTING, protocol).await),
        outcome = &mut protocol => {
            debug!(?outcome, "hung up");
            inbox.end(Ending::Dropped);
            answer.await;
        }
    }
}

/// Waits for the client to say what it wants, and gives it that or a reason.
async fn answer(
    handle: Handle,
    call: oneshot::Receiver<Call>,
    deadline: Instant,
    inbox: &Arc<Inbox>,
    house: &House,
) {
    let (channel, caller) = tokio::select! {
        biased;
        Ok(call) = call => call,
        ending = cut_short(deadline, inbox, house) => {
            info!(?ending, "never played");
            let words = ending.words().unwrap_or_default();
            let goodbye = handle.disconnect(Disconnect::ByApplication, words, String::new());
            return drop(timeout(PARTING, goodbye).await);
        }
    };
    let line = Line { handle, channel };
    let (ending, postscript) = match caller {
        Ok(caller) => visit::host(caller, &line, inbox, house).await,
        Err(ending) => (ending, None),
    };
    info!(?ending, "left");
    timeout(PARTING, line.close(ending, postscript)).await.ok();
}

/// Waits for whatever ends a connection before its game has begun.
async fn cut_short(deadline: Instant, inbox: &Inbox, house: &House) -> Ending {
    tokio::select! {
        ending = inbox.ended() => ending,
        () = sleep_until(deadline) => Ending::SlowLogin(house.limits.login),
    }
}
