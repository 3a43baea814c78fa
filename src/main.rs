//! The `peglab` command.

fn main() -> std::process::ExitCode {
    peglab::cli::run()
}
