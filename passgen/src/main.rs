//! The `passgen` program.

fn main() -> std::process::ExitCode {
    passgen::cli::main()
}
