//! The page of one pass.

use super::calls::{self, Call};
use super::{Site, group_path, listing, styled};
use crate::emit::markdown::text::{code, heading, plain};
use crate::emit::markdown::{self, blocks};
use crate::model::{Example, Group, Pass, PassOption};
use crate::pipeline::nesting;

pub fn page(site: Site, group: &Group, pass: &Pass) -> String {
    let options = blocks(pass.options.iter().map(|it| option(site, it)));
    let removed_options: String = pass.removed_options.iter().map(markdown::removed).collect();
    let statistics: String = pass.statistics.iter().map(markdown::statistic).collect();
    let examples = pass.examples.iter().enumerate().map(|(position, it)| {
        example(pass, it, site.outputs.get(&(pass.flag.to_string(), position)))
    });
    let deprecation = pass.history.deprecated.as_deref().map(markdown::deprecation);
    let in_group = format!("- Group: [{}](../{})\n", plain(&group.name), group_path(group));
    blocks([
        heading(1, &code(&pass.flag)),
        styled("lead", &plain(&pass.summary)),
        styled("notice", &deprecation.unwrap_or_default()),
        styled("facts", &(in_group + &markdown::facts(pass))),
        site.description(&pass.description),
        section("call", "How to call it", &tabs(&calls::all(site, group, pass))),
        section("options", "Options", &options),
        section("removed-options", "Removed options", &removed_options),
        section("statistics", "Statistics", &statistics),
        section("examples", "Examples", &blocks(examples)),
    ])
}

/// Nothing without a `body`. The `id` keeps its address whatever headings a description has.
fn section(id: &str, title: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("## {title} {{#{id}}}\n\n{body}") }
}

/// An option has a heading, because search results and the side bar lead only to those.
fn option(site: Site, option: &PassOption) -> String {
    let former = option.history.former_flags.iter();
    let former = former.map(|flag| format!("<div id=\"option-{}\"></div>\n", listing::text(flag)));
    let parts = [
        former.collect(),
        format!("### {} {{#option-{}}}", code(&option.flag), option.flag),
        plain(&option.help),
        styled("facts", &markdown::option::details(site.model, option)),
    ];
    styled("option", &blocks(parts))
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

fn example(pass: &Pass, example: &Example, output: Option<&String>) -> String {
    let options = example.options.as_deref().map_or("", String::as_str);
    let step = |title: &str, body: String| blocks([styled("caption", title), body]);
    let after = match output {
        Some(output) => step("After", listing::ir(output, &example.expect)),
        None => markdown::expectation(example),
    };
    let parts = [
        step("Pipeline", listing::code("text", &nesting::pipeline(pass, options))),
        step("Before", listing::ir(&example.input, &[])),
        after,
    ];
    styled("example", &blocks(parts))
}
