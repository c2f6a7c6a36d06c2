//! The page of one pass.

use super::{Site, group_path, listing, styled};
use crate::check::pipeline::nesting;
use crate::model::{Example, Group, Host, OptionDef, Pass};
use crate::targets::markdown::emit::{self as markdown, blocks};
use crate::targets::markdown::option::details;
use crate::targets::markdown::text::{code, heading, plain};
use crate::targets::usage::Sample;
use crate::targets::{ALL, Call, Usage};
use crate::upstream::classes::Unnamed;

pub fn page(site: Site, group: &Group, pass: &Pass) -> String {
    let options = blocks(pass.options.iter().map(|declared| option(site, declared)));
    let removed_options: String = pass.options.removed.iter().map(markdown::removed).collect();
    let statistics: String = pass.statistics.iter().map(markdown::statistic).collect();
    let examples = pass.examples.iter().enumerate().map(|(position, run)| {
        example(site, pass, run, site.outputs.get(&(pass.flag.to_string(), position)))
    });
    let deprecation = pass.history.deprecated.as_deref().map(markdown::deprecation);
    let in_group = format!("- Group: [{}](../{})\n", plain(&group.name), group_path(group));
    blocks([
        heading(1, &code(&pass.flag)),
        styled("lead", &plain(&pass.summary)),
        styled("notice", &deprecation.unwrap_or_default()),
        styled("facts", &(in_group + &markdown::facts(pass))),
        site.description(&pass.description),
        section("call", "How to call it", &tabs(&calls(site, group, pass))),
        section("options", "Options", &options),
        section("removed-options", "Removed options", &removed_options),
        section("statistics", "Statistics", &statistics),
        section("examples", "Examples", &blocks(examples)),
    ])
}

/// A heading and its `body`, or nothing if the body is empty. The `id` keeps links to the section
/// working, whatever headings a description has.
fn section(id: &str, title: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("## {title} {{#{id}}}\n\n{body}") }
}

/// An option has a heading, because search results and the side bar lead only to those.
fn option(site: Site, option: &OptionDef) -> String {
    let former = option.history.former_flags.iter();
    let former = former.map(|flag| format!("<div id=\"option-{}\"></div>\n", listing::text(flag)));
    let parts = [
        former.collect(),
        format!("### {} {{#option-{}}}", code(&option.flag), option.flag),
        plain(&option.help),
        styled("facts", &details(site.job.model, option)),
    ];
    styled("option", &blocks(parts))
}

/// The pass in pipeline text, then in each language that can call it.
fn calls(site: Site, group: &Group, pass: &Pass) -> Vec<Call> {
    let sample = Sample::of(site.job.model, pass);
    let usage = Usage { job: site.job, group, pass, sample: sample.as_ref() };
    let note = match site.job.settings.host {
        Host::Mlir => "For `--pass-pipeline`, in a tool that has registered the pass.",
        Host::Pliron => "For `add_pipeline`, with a registry that has the pass.",
    };
    let code = nesting::pipeline(
        site.job.model,
        pass,
        &usage.sample.map(Sample::assignment).unwrap_or_default(),
    );
    let caveat = match Unnamed::anchor_of(pass) {
        Some(_) => {
            " The name of the operation that it runs on is not known, so the nesting may differ."
        }
        None => "",
    };
    let in_text =
        Call { title: "Pipeline text", language: "text", code, note: [note, caveat].concat() };
    [in_text].into_iter().chain(ALL.iter().filter_map(|target| target.call(usage))).collect()
}

/// Radio buttons choose among the languages, so that this needs no script.
fn tabs(calls: &[Call]) -> String {
    let tab = |(position, Call { title, language, note, code }): (usize, &Call)| {
        let checked = if position == 0 { " checked" } else { "" };
        let button = format!(
            "<input type=\"radio\" name=\"call\" id=\"call-{language}\"{checked}>\
             <label for=\"call-{language}\">{title}</label>"
        );
        let panel = blocks([listing::code(language, code), note.clone()]);
        blocks([format!("<div class=\"tab\">{button}</div>"), styled("panel", &panel)])
    };
    styled("tabs", &blocks(calls.iter().enumerate().map(tab)))
}

fn example(site: Site, pass: &Pass, example: &Example, output: Option<&String>) -> String {
    let options = example.options.as_deref().map_or("", String::as_str);
    let step = |title: &str, body: String| blocks([styled("caption", title), body]);
    let after = match output {
        Some(output) => step("After", listing::ir(output, &example.expect)),
        None => markdown::expectation(example),
    };
    let parts = [
        step("Pipeline", listing::code("text", &nesting::pipeline(site.job.model, pass, options))),
        step("Before", listing::ir(&example.input, &[])),
        after,
    ];
    styled("example", &blocks(parts))
}
