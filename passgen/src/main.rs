//! The `passgen` program.

// Rust's own start reads `/proc` to find the end of the stack, which costs a short run a twentieth.
// With glibc, the arguments are known without it.
#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod pool;

#[global_allocator]
static ALLOCATOR: pool::Pool = pool::Pool;

#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
// SAFETY: with `no_main`, nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: it installs no handler. A closed pipe is then an error to the writer, as usual in Rust.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    std::process::exit(passgen::cli::main().into())
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    passgen::cli::main().into()
}
