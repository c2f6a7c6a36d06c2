//! The page of one pass or pipeline.

use super::{Site, group_path, listing, styled};
use crate::check::pipeline::nesting;
use crate::model::{Callee, Entry, Example, Group, Host, OptionDef};
use crate::targets::markdown::emit::{self as markdown, blocks};
use crate::targets::markdown::option::details;
use crate::targets::markdown::pipeline::Links;
use crate::targets::markdown::text::{code, heading, plain, summary};
use crate::upstream::classes::Unnamed;
use crate::views::callers::{self, Call, Samples, Usage};

pub fn page(site: Site, links: Links, group: &Group, callee: Callee) -> String {
    let pass = callee.entry();
    let options = pass.options.iter();
    let options = blocks(
        options.map(|declared| option(site, declared, &links.destinations(callee, declared))),
    );
    let examples = pass.examples.iter().enumerate().map(|(position, run)| {
        let key = (pass.flag.to_string(), position);
        example(site, pass, run, site.inputs.get(&key).zip(site.outputs.get(&key)))
    });
    let deprecation = pass.history.deprecated.as_deref().map(markdown::deprecation);
    let in_group = format!("- Group: [{}](../{})\n", plain(&group.name), group_path(group));
    blocks([
        heading(1, &code(&pass.flag)),
        styled("lead", &summary(&pass.summary)),
        styled("notice", &deprecation.unwrap_or_default()),
        styled("facts", &(in_group + &markdown::facts(callee) + &links.run_by(pass))),
        site.description(&pass.description),
        section("call", "How to call it", &how_to_call(site, group, callee)),
        section("steps", "Steps", &styled("steps", &links.steps(callee))),
        section("options", "Options", &options),
        section("removed-options", "Removed options", &markdown::removed(&pass.options.removed)),
        section("statistics", "Statistics", &markdown::statistics(callee)),
        section("examples", "Examples", &blocks(examples)),
    ])
}

/// A heading and its `body`, or nothing if the body is empty. The `id` keeps links to the section
/// working, whatever headings a description has.
fn section(id: &str, title: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("## {title} {{#{id}}}\n\n{body}") }
}

/// An option has a heading, because the side bar leads only to those.
fn option(site: Site, option: &OptionDef, destinations: &str) -> String {
    let former = option.history.former_flags.iter();
    let former = former.map(|flag| format!("<div id=\"option-{}\"></div>\n", listing::text(flag)));
    let parts = [
        former.collect(),
        format!("### {} {{#option-{}}}", code(&option.flag), option.flag),
        plain(&option.help),
        styled("facts", &(details(site.job.model, option) + destinations)),
    ];
    styled("option", &blocks(parts))
}

fn how_to_call(site: Site, group: &Group, callee: Callee) -> String {
    let samples = Samples::of(site.job.model, callee.entry());
    let usage = Usage { job: site.job, group, callee, samples: &samples.all };
    let in_code = callers::calls(usage).map(|(_, call)| call);
    let calls: Vec<_> = [in_text(site, callee, &samples.text)].into_iter().chain(in_code).collect();
    blocks([origin(&samples), tabs(&calls)])
}

/// Says where the values in the calls come from.
fn origin(samples: &Samples) -> String {
    let sentences = samples.all.iter().filter_map(|sample| {
        let flag = code(&sample.option.flag);
        match sample.value {
            None => Some(format!("{flag} is required: put your own value for its placeholder.")),
            Some(_) if samples.is_from_example => None,
            Some(_) => Some(format!("{flag} is set to its default here.")),
        }
    });
    let example = "The options are those of an [example](#examples).".to_owned();
    let example = samples.is_from_example.then_some(example);
    example.into_iter().chain(sentences).collect::<Vec<_>>().join(" ")
}

/// The call in pipeline text, with the option text `options`.
fn in_text(site: Site, callee: Callee, options: &str) -> Call {
    let note = match site.job.settings.host {
        Host::Mlir => "For `--pass-pipeline`, in a tool that has registered it.",
        Host::Pliron => "For `add_pipeline`, with a registry that has it.",
    };
    let code = nesting::pipeline(site.job.model, callee.entry(), options);
    let caveat = match callee.as_pass().and_then(Unnamed::anchor_of) {
        Some(Unnamed::Class(_)) => {
            " The name of the operation that it runs on is not known: write it, and any operations \
             around it, in place of `YOUR_OPERATION`."
        }
        Some(Unnamed::Base(_)) => {
            " The name of the operation that it runs on is not known, so the nesting may differ."
        }
        None => "",
    };
    Call { title: "Pipeline text", language: "text", code, note: [note, caveat].concat() }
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

/// `printed` is the IR before and after, if a tool ran the example.
fn example(
    site: Site,
    pass: &Entry,
    example: &Example,
    printed: Option<(&String, &String)>,
) -> String {
    let options = example.options.as_deref().map_or("", String::as_str);
    let pipeline = listing::code("text", &nesting::example(site.job.model, pass, options));
    let step = |title: &str, body: String| blocks([styled("caption", title), body]);
    let ir = match printed {
        Some((before, after)) if before == after => {
            [step("Before", listing::ir(before)), "The output is the same.".to_owned()]
        }
        Some((before, after)) => {
            let [before, after] = listing::change(before, after);
            [step("Before", before), step("After", after)]
        }
        None => [step("Before", listing::ir(&example.input)), markdown::expectation(example)],
    };
    styled("example", &blocks([step("Pipeline", pipeline)].into_iter().chain(ir)))
}
