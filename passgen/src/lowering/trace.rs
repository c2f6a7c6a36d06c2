//! Sets probes between the steps of a plan, and reads what they tell of the run.
//!
//! The probe is MLIR's `print-op-stats`, which every release has. At the root it counts all
//! operations, as JSON. In a nest it prints a table for each match, so silence means no match.

use std::collections::BTreeMap;

use super::messages;
use super::outline::dialect;
use super::plan::Plan;

const PROBE: &str = "print-op-stats";
const TABLE_START: &str = "Operations encountered:";

/// With [`CHANGE_FLAGS`], a tool prints this after each pass that changed anything.
const CHANGE_MARK: &str = "// -----// IR Dump After";
pub const CHANGE_FLAGS: [&str; 5] = [
    "--mlir-print-ir-after-all",
    "--mlir-print-ir-after-change",
    "--mlir-print-skip-regions",
    "--mlir-print-local-scope",
    "--mlir-print-assume-verified",
];

/// How many operations there are of each name.
pub type Census = BTreeMap<String, usize>;

/// `plan` as pipeline text with probes. It must run on one thread.
pub fn probed(plan: &Plan) -> String {
    let census = format!("{PROBE}{{json}}");
    let steps = plan.steps.iter().map(|step| match step.call() {
        // A probe of the user's would pass for one of these.
        _ if step.flag == PROBE => census.clone(),
        call if step.nest.is_empty() => format!("{call},{census}"),
        call => format!("{},{census}", step.around(&format!("{PROBE},{call}"))),
    });
    let all: Vec<_> = [census.clone()].into_iter().chain(steps).collect();
    format!("{}({})", plan.root, all.join(","))
}

/// Follows the standard error of a run of [`probed`] text, to tell which step is running.
#[derive(Default)]
pub struct Follower {
    censuses: usize,
    is_within_line: bool,
}

impl Follower {
    /// Takes in the next `piece`. Gives the position of the last step that started in it, if any did.
    pub fn hear(&mut self, piece: &[u8]) -> Option<usize> {
        let before = self.censuses;
        for &byte in piece {
            self.censuses += usize::from(byte == b'{' && !self.is_within_line);
            self.is_within_line = byte != b'\n';
        }
        (self.censuses > before).then(|| self.censuses - 1)
    }
}

#[derive(Default)]
pub struct Trace {
    /// That of the input, and then one after each step that ended well.
    pub censuses: Vec<Census>,
    /// For each step that was started.
    signs: Vec<Signs>,
}

#[derive(Clone, Copy, Default)]
struct Signs {
    has_match: bool,
    has_change: bool,
    has_error: bool,
}

impl Trace {
    /// Reads the standard error of a run of [`probed`] text.
    pub fn read(plan: &Plan, stderr: &str) -> Self {
        let (mut trace, mut counting) = (Self::default(), None);
        for (line, severity) in messages::lines(stderr) {
            match (line, &mut counting, trace.signs.last_mut()) {
                ("{", None, _) => counting = Some(Census::new()),
                ("}", Some(_), _) => {
                    let step = plan.steps.get(trace.censuses.len());
                    let has_match =
                        step.is_some_and(|step| step.nest.is_empty() || step.flag == PROBE);
                    trace.signs.extend(step.map(|_| Signs { has_match, ..Signs::default() }));
                    trace.censuses.extend(counting.take());
                }
                (_, Some(census), _) => census.extend(count(line)),
                (_, None, Some(signs)) => {
                    signs.has_match |= line == TABLE_START;
                    signs.has_change |= line.starts_with(CHANGE_MARK);
                    signs.has_error |= severity == Some(messages::ERROR);
                }
                (_, None, None) => {}
            }
        }
        trace
    }

    /// How many steps ended well.
    pub fn finished(&self) -> usize {
        self.censuses.len().saturating_sub(1)
    }

    /// The first step that printed an error, or else the one that did not end.
    pub fn failed_step(&self) -> Option<usize> {
        let unfinished = (self.signs.len() > self.finished()).then(|| self.finished());
        self.signs.iter().position(|signs| signs.has_error).or(unfinished)
    }

    /// Whether `step` is known to have found no operation to run on.
    pub fn missed(&self, step: usize) -> bool {
        self.signs.get(step).is_some_and(|signs| !signs.has_match)
    }

    /// Whether `step` changed how many operations there are of any name.
    pub fn recounted(&self, step: usize) -> bool {
        self.censuses.get(step + 1).is_some_and(|after| *after != self.censuses[step])
    }

    /// Whether `step` changed anything. That needs [`CHANGE_FLAGS`].
    pub fn changed(&self, step: usize) -> bool {
        self.recounted(step) || self.signs.get(step).is_some_and(|signs| signs.has_change)
    }

    /// How many operations called `name` there are before the step at `position`.
    pub fn count(&self, position: usize, name: &str) -> usize {
        self.censuses.get(position).and_then(|census| census.get(name)).copied().unwrap_or(0)
    }

    pub fn ever_had(&self, name: &str) -> bool {
        self.censuses.iter().any(|census| census.contains_key(name))
    }

    /// Whether `step` left fewer of some operation of the dialect called `name`.
    pub fn reduced(&self, step: usize, name: &str) -> bool {
        let mut before = self.censuses.iter().skip(step).take(1).flatten();
        step < self.finished()
            && before.any(|(own, count)| dialect(own) == name && self.count(step + 1, own) < *count)
    }

    /// Where the operations called `name` come from that exist before the step at `position`.
    pub fn provenance(&self, position: usize, name: &str) -> Provenance {
        let position = position.min(self.finished());
        let last_without = (0..=position).rfind(|&at| self.count(at, name) == 0);
        let made_more = |&step: &usize| self.count(step + 1, name) > self.count(step, name);
        let makers = (last_without.unwrap_or(0)..position).filter(made_more).collect();
        Provenance { is_in_input: last_without.is_none(), makers }
    }
}

#[derive(Clone, PartialEq)]
pub struct Provenance {
    pub is_in_input: bool,
    /// The steps that made any, since there last were none.
    pub makers: Vec<usize>,
}

impl Provenance {
    /// The first position at which a step would see them all.
    pub fn birth(&self) -> usize {
        self.makers.last().map_or(0, |last| last + 1)
    }
}

/// Reads `  "arith.addf" : 3,`.
fn count(line: &str) -> Option<(String, usize)> {
    let (name, count) =
        line.trim().trim_end_matches(',').strip_prefix('"')?.rsplit_once("\" : ")?;
    Some((name.to_owned(), count.parse().ok()?))
}

/// `stderr` of a run of [`probed`] text, from its first error up to the next probe.
pub fn first_error(stderr: &str) -> String {
    let lines = messages::lines(stderr).skip_while(|(_, it)| *it != Some(messages::ERROR));
    let lines = lines.map(|(line, _)| line).take_while(|line| !["{", TABLE_START].contains(line));
    lines.flat_map(|line| [line, "\n"]).collect()
}
