//! What a command costs.

use std::process::{Command, Stdio};
use std::time::Instant;
use std::{array, env, io, iter, mem};

use passgen_test_support::Run;

/// Of a process and all that it started.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// User and system time, in seconds.
    pub cpu: f64,
    /// In seconds.
    pub wall: f64,
    /// The peak resident memory of the largest process. Linux counts this program's peak too,
    /// which must therefore stay small.
    pub megabytes: f64,
}

impl Cost {
    /// Runs `command`, which must succeed.
    pub fn of(command: &mut Command) -> Self {
        Self::of_exit(command, 0)
    }

    /// Runs `command`, which must exit with `code`.
    #[expect(clippy::zombie_processes, reason = "`wait4` waits for it")]
    #[expect(clippy::cast_precision_loss, reason = "the counts are far below 2^52")]
    pub fn of_exit(command: &mut Command, code: i32) -> Self {
        // Cargo sets this, and every program would search it for its libraries.
        command.env_remove("LD_LIBRARY_PATH").stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let child =
            command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let (id, mut status) = (child.id().cast_signed(), 0);
        // SAFETY: it holds only integers.
        let mut usage: libc::rusage = unsafe { mem::zeroed() };
        // SAFETY: both pointers are to live values of the right types.
        let waited = unsafe { libc::wait4(id, &raw mut status, 0, &raw mut usage) };
        let wall = start.elapsed().as_secs_f64();
        assert_eq!(waited, id, "{}", io::Error::last_os_error());
        if !libc::WIFEXITED(status) || libc::WEXITSTATUS(status) != code {
            // Again, to show what it prints.
            command.stdout(Stdio::piped()).stderr(Stdio::piped()).exits_with(code);
            panic!("{command:?} ended with the wait status {status}, and then as it should");
        }
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        let cpu = seconds(usage.ru_utime) + seconds(usage.ru_stime);
        Self { cpu, wall, megabytes: usage.ru_maxrss as f64 * 1024.0 / 1e6 }
    }

    /// The cost of one command after another.
    pub fn then(self, next: Self) -> Self {
        let megabytes = self.megabytes.max(next.megabytes);
        Self { cpu: self.cpu + next.cpu, wall: self.wall + next.wall, megabytes }
    }
}

/// The median cost of each rival. A round runs them all, so that a change of load hits all alike.
pub fn medians<const N: usize>(rounds: usize, round: impl FnMut() -> [Cost; N]) -> [Cost; N] {
    medians_of(&run_rounds(rounds, round))
}

/// Two rivals, run in turn.
#[derive(Clone, Copy)]
pub struct Pair {
    pub medians: [Cost; 2],
    /// The second's CPU time over the first's. It is the median of each round's own ratio, since
    /// the machine's speed changes more between rounds than within one.
    pub ratio: f64,
}

impl Pair {
    pub fn of(rounds: usize, round: impl FnMut() -> [Cost; 2]) -> Self {
        let rounds = run_rounds(rounds, round);
        let ratio = median(rounds.iter().map(|[first, second]| second.cpu / first.cpu));
        Self { medians: medians_of(&rounds), ratio }
    }
}

pub fn run_rounds<T>(rounds: usize, round: impl FnMut() -> T) -> Vec<T> {
    let rounds =
        env::var("ROUNDS").map_or(rounds, |count| count.parse().expect("ROUNDS is a number"));
    iter::repeat_with(round).take(rounds).collect()
}

fn medians_of<const N: usize>(rounds: &[[Cost; N]]) -> [Cost; N] {
    array::from_fn(|rival| {
        let of = |field: fn(Cost) -> f64| median(rounds.iter().map(|round| field(round[rival])));
        Cost {
            cpu: of(|cost| cost.cpu),
            wall: of(|cost| cost.wall),
            megabytes: of(|cost| cost.megabytes),
        }
    })
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
