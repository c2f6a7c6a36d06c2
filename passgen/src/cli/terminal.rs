//! Results go to standard output, and diagnostics to standard error.

use std::env;
use std::io::{self, ErrorKind, IsTerminal as _, Write as _};

use crate::commands::Session;

/// Prints a command's result. A reader that stops early, as `head` does, is no error.
pub fn print(session: &mut Session, text: &str) {
    let mut stdout = io::stdout().lock();
    if let Err(error) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
        && error.kind() != ErrorKind::BrokenPipe
    {
        session.error(format!("cannot write to standard output: {error}"));
    }
}

/// Prints what goes with a result, and is no part of it.
pub fn remark(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Shows `status` on a terminal, in place of the one before.
pub fn progress(status: &str) {
    const CLEAR_LINE: &str = "\r\x1b[K";
    // A status that wrapped could not be cleared.
    let [no_wrap, wrap] = ["\x1b[?7l", "\x1b[?7h"];
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "{CLEAR_LINE}{no_wrap}{status}{wrap}");
    }
}

/// Prints every diagnostic.
pub fn report(session: &Session) {
    let mut stderr = io::stderr();
    let color =
        stderr.is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    // A failure to write to standard error cannot be reported, and the exit status still stands.
    let _ = stderr.write_all(session.diagnostics.render(&session.sources, color).as_bytes());
}
