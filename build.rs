//! Rebuilds the crate when the content that is built into it changes.

fn main() {
    println!("cargo::rerun-if-changed=levels");
}
