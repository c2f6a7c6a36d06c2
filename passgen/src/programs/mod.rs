//! Runs another program, with a limit on its time and on the size of its output. Nothing else in
//! passgen starts one.

pub mod batch;
pub mod cache;
pub mod interrupt;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read as _, Seek as _, Write as _};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fmt, thread};

/// Beyond these, a program is stopped.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// Of each of its two outputs.
    pub bytes: u64,
}

impl Limits {
    /// For a program that answers a question, and prints no IR of the user's.
    pub fn of_answer(time: Duration) -> Self {
        Self { time, bytes: 16 << 20 }
    }
}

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
    Stopped(Excess),
}

#[derive(Clone, Copy)]
pub enum Excess {
    Time(Duration),
    Output(u64),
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
            Self::Stopped(excess) => excess.fmt(f),
        }
    }
}

/// Prints the rest of a sentence, as [`Failure`] does.
impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(limit) => {
                write!(f, "was stopped after {} s; `--opt-timeout` allows longer", limit.as_secs())
            }
            Self::Output(limit) => write!(f, "printed more than {} MiB", limit >> 20),
        }
    }
}

/// The status with which a program ended, or why it was stopped.
pub type End = Result<ExitStatus, Excess>;

/// What a program printed, however it ended.
pub struct Run {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
}

/// What a program printed before it ended with success.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command`, with `input` as its standard input. It must succeed.
pub fn run(command: &mut Command, input: &str, time_limit: Duration) -> Result<Printed, Failure> {
    let limits = Limits::of_answer(time_limit);
    let Run { end, stdout, stderr } = capture(command, input.as_bytes(), limits, None)?;
    match end.map_err(Failure::Stopped)? {
        status if status.success() => Ok(Printed { stdout, stderr }),
        status => Err(Failure::Ended(status, stderr)),
    }
}

/// Hears a program's standard error in pieces, while that runs. It may miss the last ones.
pub type Listener<'a> = &'a mut dyn FnMut(&[u8]);

/// Runs `command`, with `input` as its standard input. It fails only if the program cannot be run.
pub fn capture(
    command: &mut Command,
    input: &[u8],
    limits: Limits,
    listener: Option<Listener>,
) -> Result<Run, Failure> {
    let _running = interrupt::Running::new();
    // Unlike a pipe, a file neither fills up nor waits for a process that the program left behind.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

    let mut child = command.spawn().map_err(Failure::NotStarted)?;
    let end = wait(&mut child, [&stdout, &stderr], limits, listener);
    if !matches!(child.try_wait(), Ok(Some(_))) {
        stop(&mut child);
    }
    Ok(Run { end: end?, stdout: text(stdout, limits)?, stderr: text(stderr, limits)? })
}

fn wait(
    child: &mut Child,
    outputs: [&File; 2],
    limits: Limits,
    mut listener: Option<Listener>,
) -> io::Result<End> {
    let (start, mut heard) = (Instant::now(), 0);
    loop {
        if let Some(listener) = &mut listener {
            heard += pass_on(outputs[1], heard, listener)?;
        }
        let status = child.try_wait()?;
        if interrupt::has_arrived() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        for output in outputs {
            if output.metadata()?.len() > limits.bytes {
                return Ok(Err(Excess::Output(limits.bytes)));
            }
        }
        match status {
            Some(status) => return Ok(Ok(status)),
            None if start.elapsed() > limits.time => return Ok(Err(Excess::Time(limits.time))),
            None => thread::sleep(Duration::from_millis(2)),
        }
    }
}

/// Gives `listener` what `file` has from `offset` on, and returns how much that was. The program
/// shares the file's position, which must therefore not move.
#[cfg(unix)]
fn pass_on(file: &File, offset: u64, listener: Listener) -> io::Result<u64> {
    let mut piece = vec![0; 1 << 18];
    let length = std::os::unix::fs::FileExt::read_at(file, &mut piece, offset)?;
    listener(&piece[..length]);
    Ok(length as u64)
}

#[cfg(not(unix))]
fn pass_on(_: &File, _: u64, _: Listener) -> io::Result<u64> {
    Ok(0)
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

fn text(mut file: File, limits: Limits) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limits.bytes).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Gives each core a share of `items`, of at least `fewest`, and returns the results in their order.
pub fn in_shares<T: Sync, R: Send>(
    items: &[T],
    fewest: usize,
    work: impl Fn(&[T]) -> R + Sync,
) -> Vec<R> {
    let cores = thread::available_parallelism().map_or(1, std::num::NonZero::get);
    let shares = items.chunks(items.len().div_ceil(cores).max(fewest));
    thread::scope(|scope| {
        let threads: Vec<_> = shares.map(|share| scope.spawn(|| work(share))).collect();
        threads.into_iter().map(joined).collect()
    })
}

/// Waits for a `thread` that runs a program, and passes on its panic.
pub fn joined<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
