//! Players and guests who connect, play for a moment and drop, over and over.

use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::client::Client;
use crate::stage;

const AT_ONCE: u16 = 6;
const KEYS: u16 = 24;
const STAY: Duration = Duration::from_millis(700);
const READINGS: u32 = 10;

pub async fn report(seconds: u16) {
    let span = Duration::from_secs(seconds.into());
    let host = stage::host(KEYS, &stage::fights());
    let start = Instant::now();
    let mut callers = JoinSet::new();
    for caller in 0..AT_ONCE {
        callers.spawn(call_again_and_again(host.port, caller, start + span));
    }
    println!("| After | Connections | Resident MB |\n| --- | --- | --- |");
    for reading in 1..=READINGS {
        let after = span * reading / READINGS;
        sleep_until(start + after).await;
        let connections = host.log().matches("came in").count();
        println!("| {after:?} | {connections} | {:.1} |", host.megabytes());
    }
    callers.join_all().await;
}

/// One call in three is a guest's, who begins the arcade. The others resume a fight.
async fn call_again_and_again(port: u16, caller: u16, until: Instant) {
    let keys = (caller..KEYS).step_by(AT_ONCE.into()).cycle();
    for (call, number) in keys.enumerate() {
        if Instant::now() >= until {
            return;
        }
        let key = (call % 3 != 0).then(|| stage::key(number));
        let opening = key.as_ref().map_or("m\x1b[C\x1b[C\r", |_| "\r");
        let mut client = Client::connect(port, key).await;
        client.send(opening).await;
        client.read(Instant::now() + STAY).await;
    }
}
