//! The `passgen` program.

mod pool;

#[global_allocator]
static ALLOCATOR: pool::Pool = pool::Pool;

fn main() -> std::process::ExitCode {
    passgen::cli::main()
}
