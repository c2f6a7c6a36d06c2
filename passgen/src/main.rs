//! The `passgen` program. All of it is in the library, under `cli`.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    passgen::cli::main().into()
}
