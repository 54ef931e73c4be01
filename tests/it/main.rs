//! Every test that drives the library or the binary from outside, linked as one program.

mod controls;
#[cfg(unix)]
mod pty;
mod typist;
mod wire;
