//! `ironfan serve`: the whole game over SSH, for many players at once.
//!
//! Each connection is one task. In it a [`Login`](login::Login) answers what the client asks of SSH,
//! and leaves what the player types in an [`Inbox`](inbox::Inbox). A [`Visit`](visit::Visit) takes
//! it from there, and drives the game through the same [`Connection`](crate::wire::Connection) as
//! the local terminal does. Visits share only the [`House`], and never wait for one another.

mod clerk;
mod ending;
mod gate;
mod governor;
mod hall;
mod inbox;
mod keys;
mod line;
mod login;
mod visit;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::HashAlg;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tracing::{Instrument, info, info_span, warn};

pub use gate::Limits;
pub use keys::Admission;

use super::home::Home;
use super::store::{self, Access, Keeper, Quota, Store};
use gate::Gate;
use governor::Governor;
use hall::Hall;

/// How long to stop accepting after the system refused, as it does when it is out of descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Why the server cannot start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {0}")]
    Listen(SocketAddr, #[source] io::Error),
    /// The host key or the file of authorized keys cannot be used.
    #[error("cannot use {0:?}: {1}")]
    Keys(PathBuf, String),
    /// The store cannot be written.
    #[error(transparent)]
    Store(#[from] store::Error),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What every connection shares.
struct House {
    ssh: Arc<russh::server::Config>,
    admission: Admission,
    limits: Limits,
    keeper: Keeper,
    hall: Hall,
    governor: Governor,
}

/// A server that is listening.
pub struct Server {
    listener: TcpListener,
    house: Arc<House>,
}

impl Server {
    /// Takes the address, opens the store in a home, and makes the host key there if there is none.
    pub async fn bind(
        address: SocketAddr,
        home: &Home,
        admission: Admission,
        limits: Limits,
        quota: Quota,
    ) -> Result<Self, Error> {
        let listener = TcpListener::bind(address).await;
        let listener = listener.map_err(|cause| Error::Listen(address, cause))?;
        let path = Store::path_in(home);
        // On a full disk this fails, and people can still play.
        if let Err(error) = Store::open(&path, Access::Write)?.forget_guests() {
            clerk::complain(&error);
        }
        let key = keys::host_key(&home.data.join("host_key"))?;
        info!("host key {}", key.fingerprint(HashAlg::Sha256));

        let house = Arc::new(House {
            ssh: Arc::new(login::config(key, &admission, &limits)),
            admission,
            limits,
            keeper: Keeper::within(path, quota)?,
            hall: Hall::default(),
            governor: Governor::default(),
        });
        info!("listening on {}", listener.local_addr()?);
        Ok(Self { listener, house })
    }

    /// Serves until `stop` is ready. Then it saves every run and puts every terminal back.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listener, house } = self;
        let (mut gate, mut lines) = (Gate::new(house.limits), JoinSet::new());
        let mut stop = pin!(stop);
        loop {
            let accepted = tokio::select! {
                () = &mut stop => break,
                Some(_) = lines.join_next() => continue,
                accepted = listener.accept() => accepted,
            };
            match accepted {
                Ok((socket, peer)) => {
                    let span = info_span!("client", %peer);
                    match gate.admit(peer.ip()) {
                        Ok(inbox) => {
                            lines.spawn(line::serve(socket, inbox, house.clone()).instrument(span));
                        }
                        Err(refusal) => span.in_scope(|| gate.turn_away(socket, refusal)),
                    }
                }
                Err(error) => {
                    warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(ACCEPT_PAUSE).await;
                }
            }
        }

        info!(connections = lines.len(), "stopping");
        drop(listener);
        gate.close();
        while lines.join_next().await.is_some() {}
        clerk::catch_up(&house.keeper).await;
        info!("stopped");
    }
}

/// Locks a mutex that no panic can leave half changed, since no game's code runs under it.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
