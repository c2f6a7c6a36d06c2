//! Runs another program, with a limit on its time and on the size of its output. Nothing else in
//! passgen starts one.

pub mod cache;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read as _, Seek as _, Write as _};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fmt, thread};

const MOST_OUTPUT_BYTES: u64 = 16 << 20;

/// A program that has the command line of `mlir-opt`.
pub struct Tool {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// The time that one run may take.
    pub time_limit: Duration,
}

impl Tool {
    /// The command with the user's arguments, for a caller to add its own.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        // After a crash, LLVM would spend seconds on finding the names in its stack trace.
        command.args(&self.arguments).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        command
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.program.display().fmt(f)
    }
}

pub enum Failure {
    NotStarted(io::Error),
    Io(io::Error),
    /// The program failed with this status and standard error.
    Ended(ExitStatus, String),
    /// The program was stopped for this reason, and had this standard error by then.
    Stopped(Excess, String),
}

#[derive(Clone, Copy)]
pub enum Excess {
    Time(Duration),
    Output,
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
            Self::Stopped(Excess::Time(limit), _) => {
                write!(f, "was stopped after {} s; `--opt-timeout` allows longer", limit.as_secs())
            }
            Self::Stopped(Excess::Output, _) => {
                write!(f, "printed more than {} MiB", MOST_OUTPUT_BYTES >> 20)
            }
        }
    }
}

/// What a program printed before it ended with success.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command`, with `input` as its standard input.
pub fn run(command: &mut Command, input: &str, time_limit: Duration) -> Result<Printed, Failure> {
    // Unlike a pipe, a file neither fills up nor waits for a process that the program left behind.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

    let mut child = command.spawn().map_err(Failure::NotStarted)?;
    let end = wait(&mut child, [&stdout, &stderr], time_limit);
    if !matches!(child.try_wait(), Ok(Some(_))) {
        stop(&mut child);
    }
    match (end?, text(stderr)?) {
        (Ok(status), stderr) if status.success() => Ok(Printed { stdout: text(stdout)?, stderr }),
        (Ok(status), stderr) => Err(Failure::Ended(status, stderr)),
        (Err(excess), stderr) => Err(Failure::Stopped(excess, stderr)),
    }
}

/// How `child` ended, or why it is not waited for any longer.
fn wait(
    child: &mut Child,
    outputs: [&File; 2],
    limit: Duration,
) -> io::Result<Result<ExitStatus, Excess>> {
    let start = Instant::now();
    loop {
        let status = child.try_wait()?;
        for output in outputs {
            if output.metadata()?.len() > MOST_OUTPUT_BYTES {
                return Ok(Err(Excess::Output));
            }
        }
        match status {
            Some(status) => return Ok(Ok(status)),
            None if start.elapsed() > limit => return Ok(Err(Excess::Time(limit))),
            None => thread::sleep(Duration::from_millis(2)),
        }
    }
}

fn stop(child: &mut Child) {
    #[cfg(target_os = "linux")]
    stop_with_descendants(rustix::process::Pid::from_child(child));
    let _ = child.kill().and_then(|()| child.wait());
}

/// A tool from a wheel is a script that starts the real program. A process group of its own would
/// reach that too, but would keep Ctrl-C from it.
#[cfg(target_os = "linux")]
fn stop_with_descendants(process: rustix::process::Pid) {
    use rustix::process::{Pid, Signal, kill_process};

    let threads = std::fs::read_dir(format!("/proc/{}/task", process.as_raw_nonzero()));
    let lists = threads.into_iter().flatten().flatten();
    let lists = lists.filter_map(|task| std::fs::read_to_string(task.path().join("children")).ok());
    let children = lists.collect::<Vec<_>>().join(" ");
    let _ = kill_process(process, Signal::KILL);
    let children = children.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?));
    children.for_each(stop_with_descendants);
}

fn text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
