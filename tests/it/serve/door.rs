//! Who gets in, what else they can have, and the limits.

use std::fs;
use std::io::{ErrorKind, Read};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use russh::keys::PublicKeyOrCertificate;
use russh::{ChannelMsg, client};
use tempfile::TempDir;

use super::{Host, folder, make_key, meadow, serve};
use crate::pty::{CTRL_C, eventually};
use crate::store::Folder;

#[test]
fn it_listens_on_loopback_unless_told_otherwise() {
    let help = Folder::new().output(&["serve", "--help"]);
    assert!(help.contains("127.0.0.1:2222]"), "{help}");
}

#[test]
fn the_host_key_is_made_once_and_only_its_owner_may_read_it() {
    let mut host = Host::start_in(TempDir::new().unwrap(), &[]);
    let path = host.path("host_key");
    let key = fs::read(&path).unwrap();
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    host.stop();
    host.restart();
    assert_eq!(fs::read(&path).unwrap(), key);
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let (folder, taken) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let taken = taken.local_addr().unwrap().to_string();
    let said = folder.complaint(&["serve", "--listen", &taken]);
    assert!(
        said.contains(&format!("cannot listen on {taken}")),
        "{said}"
    );

    let serve = [
        "serve",
        "--listen",
        "127.0.0.1:0",
        "--authorized-keys",
        "siege.toml",
    ];
    let said = folder.complaint(&serve);
    assert!(
        said.contains("siege.toml") && said.contains("is not a public key"),
        "{said}"
    );

    fs::create_dir_all(folder.home()).unwrap();
    fs::write(folder.home().join("host_key"), "torn").unwrap();
    assert!(folder.complaint(&serve[..3]).contains("host_key"));
    assert_eq!(fs::read(folder.home().join("host_key")).unwrap(), b"torn");
}

#[test]
fn authorized_keys_admit_those_keys_and_nobody_else() {
    let Some(folder) = folder() else { return };
    make_key(&folder.path().join("friend"), "ed25519");
    make_key(&folder.path().join("stranger"), "ed25519");
    let host = Host::start_in(folder, &["--authorized-keys", "friend.pub"]);

    host.ssh(Some("friend"), &[]).start().wait_for("Your name");
    for (key, user) in [
        (Some("stranger"), "walker"),
        (None, "walker"),
        (None, "guest"),
    ] {
        let (status, said) = host.ssh_piped(key, &["-tt", "-l", user]);
        assert_eq!(status, Some(255));
        assert!(
            said.contains(&format!("{user}@127.0.0.1: Permission denied (publickey)")),
            "{said}"
        );
    }
    host.wait_for_log("key refused");
}

#[test]
fn the_user_guest_is_a_guest_whatever_keys_they_have() {
    let Some(host) = serve(&[]) else { return };
    host.regular("crane", &meadow());
    let guest = host
        .ssh(Some("crane"), &["-l", "guest", "-oBatchMode=yes"])
        .start();
    guest.wait_for("You are a guest");
}

#[test]
fn a_client_gets_the_game_and_nothing_else() {
    let Some(host) = serve(&[]) else { return };
    let target = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = target.local_addr().unwrap().to_string();
    let back = format!("127.0.0.1:0:{address}");
    for (options, status, words) in [
        (&["touch", "made"][..], 1, "runs no commands"),
        (&["-tt", "touch", "made"], 1, "runs no commands"),
        (&[], 1, "connect with `ssh -t`"),
        (&["-s", "sftp"], 255, "subsystem request failed"),
        (&["-W", &address], 255, "administratively prohibited"),
        (
            &["-NR", &back, "-oExitOnForwardFailure=yes"],
            255,
            "forwarding failed",
        ),
    ] {
        let (code, said) = host.ssh_piped(None, options);
        assert!(
            code == Some(status) && said.contains(words),
            "{options:?}: {code:?} {said}"
        );
    }
    assert!(!host.path("made").exists());
    target.set_nonblocking(true).unwrap();
    assert_eq!(target.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

/// A client that takes any host key, since the server is the test's own.
struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// OpenSSH asks for no answer about an agent, so this needs a client that does.
#[tokio::test]
async fn an_agent_and_x11_are_refused_and_a_terminal_is_still_granted() {
    let host = Host::start_in(TempDir::new().unwrap(), &[]);
    let session = client::connect(Default::default(), ("127.0.0.1", host.port), Trusting);
    let mut session = session.await.unwrap();
    assert!(session.authenticate_none("guest").await.unwrap().success());
    let mut channel = session.channel_open_session().await.unwrap();

    channel.agent_forward(true).await.unwrap();
    assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
    let x11 = channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0);
    x11.await.unwrap();
    assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
    let terminal = channel.request_pty(true, "xterm", 80, 24, 0, 0, &[]);
    terminal.await.unwrap();
    assert!(matches!(channel.wait().await, Some(ChannelMsg::Success)));
}

#[test]
fn a_connection_past_a_limit_is_told_so_and_a_place_that_is_freed_can_be_had() {
    for (flag, words) in [
        ("--max-connections", "The server is full"),
        (
            "--max-per-address",
            "Too many connections from your address",
        ),
    ] {
        let Some(host) = serve(&[flag, "1"]) else {
            return;
        };
        let guest = host.guest();
        let (status, said) = host.ssh_piped(None, &[]);
        assert!(status == Some(255) && said.contains(words), "{said}");
        guest.send(CTRL_C);
        let is_let_in = || host.ssh_piped(None, &[]).1.contains("ssh -t").then_some(());
        assert!(eventually(is_let_in).is_some());
    }
}

#[test]
fn a_client_that_never_starts_the_game_is_closed() {
    let Some(host) = serve(&["--login-timeout", "2"]) else {
        return;
    };
    let mut silent = TcpStream::connect(("127.0.0.1", host.port)).unwrap();
    silent
        .set_read_timeout(Some(Duration::from_secs(30)))
        .unwrap();
    let (_, said) = host.ssh_piped(None, &["-N"]);
    assert!(said.contains("Logging in may take at most 2s"), "{said}");
    silent.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn an_idle_player_is_saved_and_told_why() {
    let Some(host) = serve(&["--idle-timeout", "1"]) else {
        return;
    };
    host.regular("crane", &meadow());
    let mut player = host.ssh(Some("crane"), &[]).start();
    assert!(!player.wait_exit().success());
    player.wait_for("No key was pressed for 1s.\nYour runs are saved");
    player.assert_restored();
}
