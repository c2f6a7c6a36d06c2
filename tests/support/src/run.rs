//! Runs commands, and shows all that they printed when they surprise.

use std::process::Command;

/// What a command printed.
#[derive(Debug)]
pub struct Printed {
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

/// Runs a command to its end, and checks how it ended. A signal never counts as an exit.
pub trait Run {
    /// Expects the exit status `code`.
    fn exits_with(&mut self, code: i32) -> Printed;

    /// Expects the exit status 0.
    #[track_caller]
    fn succeeds(&mut self) -> Printed {
        self.exits_with(0)
    }

    /// Expects the exit status 1.
    #[track_caller]
    fn fails(&mut self) -> Printed {
        self.exits_with(1)
    }
}

impl Run for Command {
    #[track_caller]
    fn exits_with(&mut self, code: i32) -> Printed {
        let output = self.output().unwrap_or_else(|error| panic!("cannot run {self:?}: {error}"));
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(
            output.status.code() == Some(code),
            "{self:?}\nended with {}, not {code}\n--- stdout\n{stdout}\n--- stderr\n{stderr}",
            output.status,
        );
        Printed { stdout, stderr }
    }
}

/// Expects `part` somewhere in `text`.
#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// Expects `part` nowhere in `text`.
#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "expected no {part:?} in:\n{text}");
}
