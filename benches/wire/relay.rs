//! A bad link on loopback: an endless buffer, a throttle and a delay between two sockets.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// One read from the sender, which is one SSH packet unless the machine is busy.
#[derive(Clone, Copy)]
pub struct Packet {
    pub sent: Instant,
    /// Its time in the buffer and the throttle: all but the link's own delay.
    pub lag: Duration,
    pub bytes: usize,
}

/// One direction of the link.
pub struct Lane {
    pub bytes_per_second: f64,
    /// When the throttle has let out all that it holds. Moving this on stalls the link.
    pub free_at: Instant,
    pub packets: Vec<Packet>,
}

/// Carries bytes until either socket closes.
pub fn carry(
    from: &TcpStream,
    to: &TcpStream,
    delay: Duration,
    bytes_per_second: f64,
) -> Arc<Mutex<Lane>> {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    let lane = Arc::new(Mutex::new(Lane {
        bytes_per_second,
        free_at: Instant::now(),
        packets: Vec::new(),
    }));
    let (buffer, buffered) = mpsc::channel();

    let throttle = lane.clone();
    thread::spawn(move || {
        let mut read = [0; 65536];
        while let Ok(bytes @ 1..) = from.read(&mut read) {
            let sent = Instant::now();
            let mut lane = throttle.lock().unwrap();
            let through = lane.free_at.max(sent)
                + Duration::from_secs_f64(bytes as f64 / lane.bytes_per_second);
            lane.free_at = through;
            lane.packets.push(Packet {
                sent,
                lag: through - sent,
                bytes,
            });
            let _ = buffer.send((through + delay, read[..bytes].to_vec()));
        }
    });
    thread::spawn(move || {
        for (due, bytes) in buffered {
            thread::sleep(due - Instant::now());
            if to.write_all(&bytes).is_err() {
                break;
            }
        }
        let _ = to.shutdown(Shutdown::Both);
    });
    lane
}
