//! The `ironfan` program.

fn main() -> std::process::ExitCode {
    ironfan::cli::main()
}
