//! The `ironfan` program.

fn main() {}
