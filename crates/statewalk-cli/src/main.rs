//! The `statewalk` program.

fn main() -> std::process::ExitCode {
    statewalk_cli::run(std::env::args_os()).into()
}
