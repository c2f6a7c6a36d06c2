//! Parses what a tool prints for `--help`.
//!
//! Only the indentation tells the lines apart:
//!
//! ```text
//!   --verify-each             - A flag of the tool itself
//!     Passes:
//!       --tile                -   A pass, or a pipeline below "Pass Pipelines:"
//!         --size=<uint>       - An option, whose help may go on
//!                               in further lines
//!         -O <value>          - An option of one letter
//!     =fast                   -   A value of the option above
//! ```

use std::collections::BTreeSet;

const PASSES: &str = "    Passes:";
const PIPELINES: &str = "    Pass Pipelines:";

/// A pass or a pipeline.
pub struct Listed {
    pub flag: String,
    pub is_pipeline: bool,
    pub summary: String,
    pub options: Vec<ListedOption>,
}

pub struct ListedOption {
    pub flag: String,
    /// What stands between `<` and `>`. A switch has none.
    pub value_name: Option<String>,
    pub help: String,
    /// The flag and the help of each value of an enum.
    pub values: Vec<(String, String)>,
}

/// Every pass and pipeline, or `None` if `help` has no list of them.
pub fn entries(help: &str) -> Option<Vec<Listed>> {
    let mut lines = help.lines();
    lines.find(|line| *line == PASSES)?;
    let (mut entries, mut is_pipeline) = (Vec::<Listed>::new(), false);
    // After an empty line comes the heading of the tool's next flags.
    let mut may_continue = false;
    for line in lines.take_while(|line| flag_at(2, line).is_none()) {
        if line == PIPELINES {
            is_pipeline = true;
        } else if let Some(rest) = flag_at(6, line) {
            // A flag that is longer than its column runs into the dash that follows it.
            let (flag, summary) = rest.split_once("-   ").unwrap_or((rest, ""));
            let [flag, summary] = [flag, summary].map(|part| part.trim().to_owned());
            entries.push(Listed { flag, is_pipeline, summary, options: Vec::new() });
            may_continue = true;
        } else if line.is_empty() {
            may_continue = false;
        } else if let Some(entry) = entries.last_mut() {
            may_continue = entry.read(line, may_continue);
        }
    }
    // Where a pass and a pipeline share a flag, pipeline text means the pipeline.
    let pipelines = entries.iter().filter(|entry| entry.is_pipeline);
    let pipelines: BTreeSet<_> = pipelines.map(|entry| entry.flag.clone()).collect();
    entries.retain(|entry| entry.is_pipeline || !pipelines.contains(&entry.flag));
    Some(entries)
}

/// The flags of the tool itself, without their dashes.
pub fn other_flags(help: &str) -> BTreeSet<String> {
    let mut is_among_passes = false;
    let flags = help.lines().filter_map(|line| {
        is_among_passes = line == PASSES || (is_among_passes && flag_at(2, line).is_none());
        // An option with no name of its own, such as `-O1` and `-O2`, has its flags further in.
        flag_at(2, line).or(flag_at(6, line).filter(|_| !is_among_passes))
    });
    flags.map(|rest| name(rest).to_owned()).collect()
}

pub fn dialects(help: &str) -> BTreeSet<String> {
    let listed = help.lines().find_map(|line| line.strip_prefix("Available Dialects:"));
    listed.iter().flat_map(|list| list.split(',')).map(|name| name.trim().to_owned()).collect()
}

impl Listed {
    /// Reads a `line` below this entry. Returns whether it was one that the next may continue.
    fn read(&mut self, line: &str, may_continue: bool) -> bool {
        let split = |rest: &str| {
            let (head, help) = rest.split_once(" - ").unwrap_or((rest, ""));
            (head.trim().to_owned(), help.trim().to_owned())
        };
        if let Some((head, help)) = flag_at(8, line).map(split) {
            let inside = head.split_once('<').and_then(|(_, rest)| rest.rsplit_once('>'));
            let value_name = inside.map(|(name, _)| name.to_owned());
            let flag = name(&head).to_owned();
            // An enum whose value may be left out is listed twice, and first without it.
            self.options.pop_if(|last| last.flag == flag);
            self.options.push(ListedOption { flag, value_name, help, values: Vec::new() });
        } else if let Some((option, rest)) = self.options.last_mut().zip(line.strip_prefix("    ="))
        {
            option.values.push(split(rest));
        } else if may_continue {
            let text = match self.options.last_mut() {
                Some(ListedOption { values, help, .. }) => {
                    values.last_mut().map_or(help, |(_, help)| help)
                }
                None => &mut self.summary,
            };
            let gap = if text.is_empty() || line.trim().is_empty() { "" } else { " " };
            text.extend([gap, line.trim()]);
        } else {
            return false;
        }
        true
    }
}

/// `line` from its flag on, if that flag's dashes have this `indent`.
fn flag_at(indent: usize, line: &str) -> Option<&str> {
    let dashed = line.trim_start_matches(' ');
    let rest = dashed.strip_prefix("--").or(dashed.strip_prefix('-'))?;
    (line.len() - dashed.len() == indent && rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

fn name(rest: &str) -> &str {
    rest.split(['=', ' ', '[']).next().unwrap_or(rest)
}
