//! The `puzzlemill` command. It sees only the library's public items.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run_command()
}
