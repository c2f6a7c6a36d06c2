//! Runs another program, with a limit on its time and on the size of its output.

use std::fs::File;
use std::io::{self, Read as _, Seek as _, Write as _};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fmt, thread};

const MOST_OUTPUT_BYTES: u64 = 16 << 20;

pub enum Failure {
    NotStarted(io::Error),
    Io(io::Error),
    /// The program failed with this status and standard error.
    Ended(ExitStatus, String),
    TooSlow(Duration),
    TooMuchOutput,
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

/// Prints the rest of a sentence that starts with the program's name.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotStarted(cause) | Self::Io(cause) => write!(f, "could not be run: {cause}"),
            Self::Ended(status, said) if said.trim().is_empty() => write!(f, "ended with {status}"),
            Self::Ended(status, said) => write!(f, "ended with {status}\n{}", said.trim_end()),
            Self::TooSlow(limit) => {
                write!(f, "was stopped after {} s; `--opt-timeout` allows longer", limit.as_secs())
            }
            Self::TooMuchOutput => write!(
                f,
                "printed more than {} MiB; use a smaller example",
                MOST_OUTPUT_BYTES >> 20
            ),
        }
    }
}

/// The standard output of `command`, given `input`.
pub fn run(command: &mut Command, input: &str, time_limit: Duration) -> Result<String, Failure> {
    // Unlike a pipe, a file neither fills up nor waits for a process that the program left behind.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

    let mut child = command.spawn().map_err(Failure::NotStarted)?;
    let status = wait(&mut child, [&stdout, &stderr], time_limit).inspect_err(|_| {
        let _ = child.kill().and_then(|()| child.wait());
    })?;
    if status.success() { Ok(text(stdout)?) } else { Err(Failure::Ended(status, text(stderr)?)) }
}

fn wait(child: &mut Child, outputs: [&File; 2], limit: Duration) -> Result<ExitStatus, Failure> {
    let start = Instant::now();
    loop {
        let status = child.try_wait()?;
        for output in outputs {
            if output.metadata()?.len() > MOST_OUTPUT_BYTES {
                return Err(Failure::TooMuchOutput);
            }
        }
        match status {
            Some(status) => return Ok(status),
            None if start.elapsed() > limit => return Err(Failure::TooSlow(limit)),
            None => thread::sleep(Duration::from_millis(2)),
        }
    }
}

fn text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
