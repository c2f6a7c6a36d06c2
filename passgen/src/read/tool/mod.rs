//! Reads a compiler's `*-opt` program, which knows the passes and pipelines that are registered in
//! C++, in the project's own release of MLIR.
//!
//! [`help`] lists what exists, and [`questions`] find out the rest without running a pass. The result
//! is a snapshot, which is kept until the tool changes and is read as any other.

mod anchors;
mod help;
mod options;
pub mod questions;
mod snapshot;
mod steps;

use std::collections::HashMap;

use self::options::Probe;
use self::questions::Question;
use self::snapshot::Findings;
use crate::programs::cache::{self, LoaderLog, Parts};
use crate::programs::{self, Failure, Printed, Tool};

/// The snapshot of `tool` and the files that the tool consists of, or else why there is none.
/// `progress` is told what goes on, and an empty text at the end.
pub fn snapshot(tool: &Tool, progress: fn(&str)) -> Result<(String, Parts), String> {
    if let Some(kept) = cache::kept(tool) {
        return Ok(kept);
    }
    let read = read(tool, |what| progress(&format!("Reading {tool}: {what}")));
    progress("");
    read.inspect(|(text, parts)| cache::keep(tool, text, parts))
}

/// `snapshot` with its one group called `name`.
pub fn renamed(snapshot: String, name: &str) -> String {
    let Ok(mut root) = snapshot.parse::<serde_json::Value>() else { return snapshot };
    root["groups"][0]["name"] = name.into();
    format!("{root:#}\n")
}

fn read(tool: &Tool, progress: impl Fn(&str)) -> Result<(String, Parts), String> {
    progress("its flags (1/4)");
    let (Printed { stdout: help, stderr }, parts) =
        help_and_parts(tool).map_err(|failure| match failure {
            Failure::NotStarted(cause) => format!("cannot run `{tool}`: {cause}"),
            failure => format!("`{tool} --help` {failure}"),
        })?;
    // MLIR goes on without a plugin that it cannot load, whose passes would then seem not to exist.
    if let Some(complaint) = stderr.lines().find(|line| line.starts_with("Failed to load")) {
        return Err(format!("`{tool}` says: {complaint}"));
    }
    let entries = help::entries(&help)
        .ok_or_else(|| format!("`{tool}` is no MLIR tool: its `--help` lists no passes"))?;
    let of_tool = |rest: String| format!("`{tool}` {rest}");
    let probes = entries
        .iter()
        .flat_map(|entry| entry.options.iter().map(|option| Probe::new(entry, option)));

    progress(&format!("the defaults of {} passes and pipelines (2/4)", entries.len()));
    let bare = entries.iter().map(|entry| Question::anywhere(&entry.flag));
    let to_dump: Vec<_> =
        bare.chain(probes.clone().filter_map(|probe| probe.question_to_dump())).collect();
    let dumps = questions::ask(tool, &["--dump-pass-pipeline"], &to_dump).map_err(of_tool)?;

    if dumps.is_empty() {
        // An old tool only tells less. But `--help` also hides a mistake in the user's arguments.
        let plain = programs::run(tool.command().arg("-"), "", tool.time_limit);
        plain.map_err(|failure| format!("`{tool}`, given no IR and no pass, {failure}"))?;
    }

    progress("the types of their options (3/4)");
    let to_parse: Vec<_> =
        probes.filter_map(|probe| probe.questions_to_parse()).flatten().collect();
    let parses = questions::ask(tool, &[], &to_parse).map_err(of_tool)?;

    progress("their anchors (4/4)");
    let pipelines = entries.iter().filter(|entry| entry.is_pipeline).map(|entry| &*entry.flag);
    let steps: HashMap<_, _> = pipelines
        .filter_map(|flag| Some((flag, dumps.dumped(&Question::anywhere(flag))?.parse().ok()?)))
        .collect();
    let anchors = anchors::find(tool, &entries, &steps).map_err(of_tool)?;

    // A tool that lacks one of these flags only tells less.
    let [hidden, dialects] = ["--help-hidden", "--show-dialects"].map(|flag| {
        let printed = programs::run(tool.command().arg(flag), "", tool.time_limit);
        printed.map_or_else(|_| help.clone(), |printed| printed.stdout)
    });
    let findings = Findings { entries: &entries, dumps: &dumps, parses: &parses, steps, anchors };
    Ok((findings.snapshot(tool, &help::dialects(&dialects), &help::other_flags(&hidden)), parts))
}

fn help_and_parts(tool: &Tool) -> Result<(Printed, Parts), Failure> {
    let mut command = tool.command();
    let log = LoaderLog::of(command.arg("--help"))?;
    let help = programs::run(&mut command, "", tool.time_limit)?;
    Ok((help, log.parts(tool)))
}
