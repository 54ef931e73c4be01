//! The limits on connections, and the refusal of those past them.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Weak};
use std::time::Duration;

use russh::Disconnect;
use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tracing::info;

use super::ending::Ending;
use super::inbox::Inbox;
use super::login::VERSION;

/// How many refusals may be under way. Past that, a connection is closed without a word.
const MOST_REFUSALS: usize = 64;
/// How long a refused client gets to read why, and how much it may say meanwhile.
const REFUSAL_TIME: Duration = Duration::from_secs(2);
const REFUSAL_BYTES: u64 = 16 << 10;

/// What the server allows.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Connections in all, whether or not they have logged in.
    pub connections: usize,
    /// Connections from one IPv4 address, or from one IPv6 /64.
    pub per_address: usize,
    /// The time from connecting to starting the game.
    pub login: Duration,
    /// The time without a key press.
    pub idle: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The server is full: its limit on connections is {0}. Try again later.")]
    Full(usize),
    #[error("Too many connections from your address: the limit is {0}.")]
    Crowded(usize),
}

/// Counts connections. One holds its place for as long as it holds its inbox.
pub struct Gate {
    limits: Limits,
    inside: Vec<(IpAddr, Weak<Inbox>)>,
    refusals: Arc<Semaphore>,
}

impl Gate {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            inside: Vec::new(),
            refusals: Arc::new(Semaphore::new(MOST_REFUSALS)),
        }
    }

    pub fn admit(&mut self, address: IpAddr) -> Result<Arc<Inbox>, Refusal> {
        self.inside.retain(|(_, inbox)| inbox.strong_count() > 0);
        let network = network(address);
        let neighbours = self.inside.iter().filter(|(other, _)| *other == network);
        if self.inside.len() >= self.limits.connections {
            return Err(Refusal::Full(self.limits.connections));
        } else if neighbours.count() >= self.limits.per_address {
            return Err(Refusal::Crowded(self.limits.per_address));
        }
        let inbox = Arc::default();
        self.inside.push((network, Arc::downgrade(&inbox)));
        Ok(inbox)
    }

    /// Tells a client why it may not come in. That needs no key exchange, so it costs next to nothing.
    pub fn turn_away(&self, mut socket: TcpStream, refusal: Refusal) {
        info!(?refusal, "turned away");
        let Ok(permit) = self.refusals.clone().try_acquire_owned() else {
            return;
        };
        tokio::spawn(timeout(REFUSAL_TIME, async move {
            let _permit = permit;
            socket.write_all(&last_words(&refusal.to_string())).await?;
            // To close with input unread would reset the connection, and the words could be lost.
            io::copy(&mut socket.take(REFUSAL_BYTES), &mut io::sink()).await
        }));
    }

    /// Tells everybody that the server is stopping.
    pub fn close(self) {
        for inbox in self.inside.iter().filter_map(|(_, inbox)| inbox.upgrade()) {
            inbox.end(Ending::Stopping);
        }
    }
}

/// One household has a whole /64, and could take a new address for each connection.
fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// A version line, and then `SSH_MSG_DISCONNECT` in the clear (RFC 4253, sections 6 and 11.1).
fn last_words(reason: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    let number = |value: usize| (value as u32).to_be_bytes();
    let payload = [
        &[DISCONNECT][..],
        &number(Disconnect::TooManyConnections as usize),
        &number(reason.len()),
        reason.as_bytes(),
        &number(0),
    ]
    .concat();
    // At least four bytes of padding, up to a whole number of blocks of eight.
    let padding = (5 + payload.len() + 4).next_multiple_of(8) - 5 - payload.len();
    [
        format!("{VERSION}\r\n").as_bytes(),
        &number(1 + payload.len() + padding),
        &[padding as u8],
        &payload,
        &vec![0; padding],
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_counted_in_all_and_by_network_and_come_back() {
        let mut gate = Gate::new(Limits {
            connections: 3,
            per_address: 1,
            login: Duration::ZERO,
            idle: Duration::ZERO,
        });
        let mut admit = |address: &str| gate.admit(address.parse().unwrap());
        let first = admit("192.0.2.1").unwrap();
        assert_eq!(admit("::ffff:192.0.2.1").err(), Some(Refusal::Crowded(1)));
        let _second = admit("2001:db8::1").unwrap();
        assert_eq!(admit("2001:db8::2").err(), Some(Refusal::Crowded(1)));
        let _third = admit("2001:db8:0:1::1").unwrap();
        assert_eq!(admit("192.0.2.2").err(), Some(Refusal::Full(3)));
        drop(first);
        assert!(admit("192.0.2.1").is_ok());
    }
}
