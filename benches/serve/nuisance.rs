//! What one client costs when it floods the server, or stops reading.

use std::time::Duration;

use tokio::time::{Instant, sleep_until, timeout_at};

use crate::client::Client;
use crate::stage;

const WARM_UP: Duration = Duration::from_secs(5);
const MEASURED: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug)]
enum Nuisance {
    FloodsKeys,
    FloodsSizes,
    StopsReading,
}

pub async fn report() {
    let fights = stage::fights();
    println!("| One client | Cores | MB after 5 s | MB after 20 s |\n| --- | --- | --- | --- |");
    for nuisance in [
        Nuisance::FloodsKeys,
        Nuisance::FloodsSizes,
        Nuisance::StopsReading,
    ] {
        let host = stage::host(1, &fights);
        let mut client = Client::connect(host.port, Some(stage::key(0))).await;
        client.send("\r").await;
        let from = Instant::now() + WARM_UP;
        let measure = async {
            sleep_until(from).await;
            let before = host.megabytes();
            let cores = host.cores(from, MEASURED).await;
            println!(
                "| {nuisance:?} | {cores:.3} | {before:.1} | {:.1} |",
                host.megabytes()
            );
        };
        let _ = tokio::join!(
            measure,
            timeout_at(from + MEASURED, nuisance.make(&mut client))
        );
    }
}

impl Nuisance {
    async fn make(self, client: &mut Client) {
        let keys = "wdsa".repeat(4096);
        for round in 0.. {
            match self {
                Self::FloodsKeys => client.send(&*keys).await,
                Self::FloodsSizes => client.resize(u32::MAX, 80 + round % 41).await,
                Self::StopsReading => std::future::pending().await,
            }
            if round % 16 == 0 {
                client.read(Instant::now()).await;
            }
        }
    }
}
