//! Pacing through the real `ssh` and `sshd`, with a throttling relay between them on loopback.

use std::net::{TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::pty::{Answers, CTRL_C, IRONFAN, Launch, Pty, eventually};
use crate::relay::{Lane, Packet, carry};
use crate::{STORM, percentile};

const SSHD: &str = "/usr/sbin/sshd";
const FAST: f64 = 1e8;
const MEASURED: Duration = Duration::from_secs(12);
/// An SSH packet no longer than this holds a question and no frame.
const BARE_QUESTION: usize = 52;

/// The game, started inside an SSH login that takes one throwaway key.
struct Login {
    client: Pty,
    server: Child,
    downlink: Arc<Mutex<Lane>>,
    _folder: TempDir,
}

impl Login {
    fn new(bytes_per_second: f64, round_trip: Duration, answers: Answers) -> Self {
        let folder = TempDir::new().unwrap();
        let home = folder.path().display();
        let key = format!("{home}/key");
        let made = Command::new("ssh-keygen")
            .args(["-q", "-t", "ed25519", "-N", "", "-f", &key])
            .status();
        assert!(made.expect("ssh-keygen must be installed").success());

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let to_server = TcpStream::connect(address).unwrap();
        let socket = OwnedFd::from(listener.accept().unwrap().0);
        let server = Command::new(SSHD)
            .args(["-i", "-e", "-f", "/dev/null", "-h", &key])
            .arg(format!("-oAuthorizedKeysFile={key}.pub"))
            .args([
                "-oStrictModes=no",
                "-oLogLevel=FATAL",
                "-oAuthenticationMethods=publickey",
            ])
            .stdin(socket.try_clone().unwrap())
            .stdout(socket)
            .spawn()
            .expect("sshd must be installed");

        let game =
            format!("LANG=C.UTF-8 IRONFAN_HOME='{home}' exec '{IRONFAN}' play --level '{STORM}'");
        let port = address.port().to_string();
        let options = [
            "-oStrictHostKeyChecking=no",
            "-oUserKnownHostsFile=/dev/null",
            "-oLogLevel=ERROR",
        ];
        let target = [
            "-F",
            "none",
            "-t",
            "-i",
            &key,
            "-p",
            &port,
            "127.0.0.1",
            &game,
        ];
        let client = Launch::command("ssh", &[&options[..], &target].concat())
            .answers(answers)
            .start();
        let to_client = listener.accept().unwrap().0;

        carry(&to_client, &to_server, round_trip / 2, FAST);
        let downlink = carry(&to_server, &to_client, round_trip / 2, bytes_per_second);
        client.wait_for_play();
        Self {
            client,
            server,
            downlink,
            _folder: folder,
        }
    }

    fn frames_since(&self, start: Instant) -> Vec<Packet> {
        let packets = &self.downlink.lock().unwrap().packets;
        let is_frame = |packet: &&Packet| packet.sent >= start && packet.bytes > BARE_QUESTION;
        packets.iter().filter(is_frame).copied().collect()
    }

    fn quit(mut self) {
        self.client.send(CTRL_C);
        assert!(self.client.wait_exit().success());
        self.client.assert_restored();
    }
}

impl Drop for Login {
    fn drop(&mut self) {
        self.client.hang_up();
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub fn report() {
    println!("| Link | Round trip | Frames a second | KB/s | Link used | Lag, median | Lag, 95% |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (name, speed, round_trip, answers) in [
        ("16 KB/s", 16e3, 100, Answers::Legacy),
        ("4 KB/s", 4e3, 100, Answers::Legacy),
        ("fast", FAST, 200, Answers::Legacy),
        ("fast, no answers", FAST, 100, Answers::Nothing),
    ] {
        let login = Login::new(speed, Duration::from_millis(round_trip), answers);
        // The air takes this long to fill with shots.
        sleep(Duration::from_secs(3));
        let start = Instant::now();
        sleep(MEASURED);
        let frames = login.frames_since(start);
        login.quit();

        let rate = frames.len() as f64 / MEASURED.as_secs_f64();
        let flow =
            frames.iter().map(|frame| frame.bytes).sum::<usize>() as f64 / MEASURED.as_secs_f64();
        let lags: Vec<_> = frames.iter().map(|frame| frame.lag).collect();
        println!(
            "| {name} | {round_trip} ms | {rate:.1} | {:.1} | {:.0}% | {} ms | {} ms |",
            flow / 1e3,
            100.0 * flow / speed,
            percentile(&lags, 50).as_millis(),
            percentile(&lags, 95).as_millis(),
        );
    }
    report_stall();
}

/// Stops the link, waits for the pause screen to come through, resumes, and times the recovery.
fn report_stall() {
    const STALL: Duration = Duration::from_secs(3);
    const WINDOW: Duration = Duration::from_millis(500);
    const FULL_RATE: usize = 28;

    let login = Login::new(FAST, Duration::from_millis(100), Answers::Legacy);
    sleep(Duration::from_secs(3));
    let end = Instant::now() + STALL;
    login.downlink.lock().unwrap().free_at = end;
    login.client.wait_for_pause();
    let paused = end.elapsed();

    login.client.send("p");
    let recovered = eventually(|| {
        (login.frames_since(Instant::now() - WINDOW).len() >= FULL_RATE).then(|| end.elapsed())
    });
    let recovered = recovered.expect("full rate must return");
    login.quit();
    println!(
        "\nAfter a stall of {STALL:?}, the pause screen came in {paused:.0?}, and half a second at full rate had passed by {recovered:.2?}."
    );
}
