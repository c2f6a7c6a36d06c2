//! Passes and pipelines as plain text, for `passgen list` and `passgen show`.

use super::callers::{self, Samples, Usage};
use crate::check::pipeline::nesting;
use crate::check::{Checked, Found, Item, Origin};
use crate::model::{Anchor, Callee, Entry, OptionDef, Step, UNKNOWN};
use crate::targets::markdown::text::prefixed;
use crate::targets::{Job, facts};
use crate::upstream::classes::Unnamed;

/// A longer flag pushes its own line out, and not every other.
const WIDEST_COLUMN: usize = 56;

/// A line for each of `all`: its flag, its anchor and its summary.
pub fn list(all: &[Found]) -> String {
    let rows = all.iter().map(|found| {
        let entry = found.entry();
        let anchor = match &entry.anchor {
            Anchor::Any if found.callee.as_pass().and_then(Unnamed::anchor_of).is_none() => "any",
            anchor => anchor.name().map_or(UNKNOWN, |name| name),
        };
        let kind = if found.is_pipeline() { "(pipeline) " } else { "" };
        (entry.flag.as_str(), anchor, one_line(&[kind, &entry.summary].concat()))
    });
    let rows: Vec<_> = rows.collect();
    let flags = rows.iter().map(|row| row.0.len()).max().unwrap_or(0).min(WIDEST_COLUMN);
    let anchors = rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
    let lines = rows
        .iter()
        .map(|(flag, anchor, summary)| format!("{flag:flags$}  {anchor:anchors$}  {summary}"));
    lines.map(|line| line.trim_end().to_owned() + "\n").collect()
}

pub fn show(job: Job, found: Found) -> String {
    let (model, entry) = (job.model, found.entry());
    let noun = if found.is_pipeline() { "pipeline" } else { "pass" };
    let mut about = vec![one_line(&entry.summary), facts::anchor(found.callee)];
    about.extend(contracts(found.callee));
    about.extend(
        entry
            .rules
            .iter()
            .map(|rule| format!("Rule `{}`: {}", rule.test.written, one_line(&rule.message))),
    );
    about.extend(entry.history.deprecated.iter().map(|note| format!("Deprecated: {note}")));
    about.extend(entry.history.former_flags.iter().map(|flag| format!("It was called {flag}.")));
    about.retain(|line| !line.is_empty());
    let options: String = entry.options.iter().map(|declared| option(model, declared)).collect();
    let sections = [
        section(&format!("{}, a {noun} of {}", entry.flag, owner(model, found)), &about.join("\n")),
        section(
            if entry.is_from_tool { "Steps:" } else { "Description:" },
            &without_fences(&entry.description),
        ),
        section("Options:", &options),
        section(
            "Steps:",
            &model.with_steps(found).map(|own| steps(model, &own.steps)).unwrap_or_default(),
        ),
        section("To call it:", &calls(job, found)),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn contracts(callee: Callee) -> impl Iterator<Item = String> {
    let all = [
        ("It runs after", callee.runs_after()),
        ("It removes", callee.removes()),
        ("It leaves only", callee.leaves()),
    ];
    all.into_iter().filter(|(_, names)| !names.is_empty()).map(|(opening, names)| {
        let names: Vec<_> = names.iter().map(|name| name.as_str()).collect();
        format!("{opening} {}.", names.join(", "))
    })
}

fn section(title: &str, body: &str) -> Option<String> {
    (!body.trim().is_empty()).then(|| format!("{title}\n{}", indented(body)))
}

fn indented(text: &str) -> String {
    prefixed("  ", "  ", text.trim_end())
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn owner(model: &Checked, found: Found) -> String {
    let group = model.layers().find_map(|layer| layer.group_of(&found.entry().flag));
    match group.map(|group| (group, &group.tool)) {
        Some((_, Some(tool))) => tool.program.clone(),
        Some((group, None)) => format!("the group {}", group.name),
        None => "MLIR 22".to_owned(),
    }
}

pub fn option(model: &Checked, option: &OptionDef) -> String {
    let mut lines = vec![one_line(&option.help), facts::values(model, option)];
    if let Some(expression) = option.cpp.default.as_ref().filter(|_| option.default.is_none()) {
        let default = if option.has_unknown_default() { "not known" } else { expression };
        lines.push(format!("Default: {default}."));
    }
    if let Item::Enum(declared) = model.item(option) {
        lines.push("Values:".to_owned());
        let values = declared.values.iter();
        lines.extend(values.map(|value| {
            format!("  {}  {}", value.flag, one_line(&value.help)).trim_end().to_owned()
        }));
    }
    lines.extend(option.code_only.then(|| "Only code can set it.".to_owned()));
    lines.extend(option.history.deprecated.iter().map(|note| format!("Deprecated: {note}")));
    lines.retain(|line| !line.is_empty());
    let or_list = if option.may_be_a_list() && !option.has_unknown_type() {
        ", or a list of them"
    } else {
        ""
    };
    format!(
        "{}: {}{or_list}\n{}",
        option.flag,
        model.type_name(option),
        indented(&lines.join("\n"))
    )
}

fn without_fences(markdown: &str) -> String {
    markdown.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("```")).collect()
}

/// `all` in the syntax of the key `steps`, each on a line of its own.
fn steps(model: &Checked, all: &[Step]) -> String {
    let block = |inner: &[Step]| indented(&steps(model, inner));
    let lines = all.iter().map(|step| match step {
        Step::Call(call) => facts::call(model, call),
        Step::Nest { anchor, steps } => format!("{anchor}(\n{})", block(steps)),
        Step::If { test, then, otherwise } => match otherwise.as_slice() {
            [] => format!("if ({}) {{\n{}}}", test.written, block(then)),
            _ => {
                format!(
                    "if ({}) {{\n{}}} else {{\n{}}}",
                    test.written,
                    block(then),
                    block(otherwise)
                )
            }
        },
        Step::Hook(name) => format!("@{name}"),
    });
    lines.collect::<Vec<_>>().join(",\n")
}

/// In text, and in each language if this project generates the code for that.
fn calls(job: Job, found: Found) -> String {
    let (model, entry) = (job.model, found.entry());
    let samples = Samples::of(model, entry);
    let quoted = |text: &str| format!("'{}'", text.trim().replace('\'', r"'\''"));
    let mut calls =
        format!("--pass-pipeline={}\n", quoted(&nesting::pipeline(model, entry, &samples.text)));
    if works_as_a_bare_flag(model, entry) {
        let options = if samples.text.is_empty() {
            String::new()
        } else {
            format!("={}", quoted(&samples.text))
        };
        calls.extend(["--", &entry.flag, &options, "\n"]);
    }
    if let Some(group) = model.group_of(&entry.flag).filter(|_| found.origin == Origin::Own) {
        let usage = Usage { job, group, callee: found.callee, samples: &samples.all };
        calls.extend(
            callers::calls(usage)
                .filter_map(|(_, call)| section(&format!("{}:", call.title), &call.code)),
        );
    }
    calls
}

/// A flag nests a pass directly under its operation, and under no interface.
fn works_as_a_bare_flag(model: &Checked, entry: &Entry) -> bool {
    !matches!(entry.anchor, Anchor::Interface(_)) && nesting::path(model, entry).len() <= 1
}
