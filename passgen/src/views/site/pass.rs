//! The page of one pass or pipeline.

use super::{Site, group_path, listing, option_fragment, styled};
use crate::check::pipeline::nesting;
use crate::model::{Callee, Entry, EnumValue, Example, Group, Host, OptionDef};
use crate::targets::markdown::emit::{self as markdown, blocks};
use crate::targets::markdown::option::details;
use crate::targets::markdown::pipeline::Links;
use crate::targets::markdown::text::{code, heading, help, plain, summary};
use crate::upstream::classes::Unnamed;
use crate::views::callers::{self, Call, Language, Sample, Samples, Source, Usage};

pub fn page(site: Site, links: Links, group: &Group, callee: Callee) -> String {
    let pass = callee.entry();
    let samples = Samples::of(site.job.model, pass);
    let usage = Usage { job: site.job, group, callee, samples: &samples.all };
    let in_code: Vec<_> = callers::calls(usage).collect();
    let options =
        pass.options.iter().map(|it| option(usage, &in_code, it, &links.destinations(callee, it)));
    let options = blocks(options);
    let in_text = in_text(site, callee, &samples.text);
    let calls = [&in_text].into_iter().chain(in_code.iter().map(|(_, call)| call));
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
        section("call", "How to call it", &blocks([origin(&samples), tabs(calls)])),
        section("steps", "Steps", &styled("steps", &links.steps(callee))),
        section("options", "Options", &options),
        section("removed-options", "Removed options", &markdown::removed(&pass.options.removed)),
        section("statistics", "Statistics", &markdown::statistics(group, callee)),
        section("examples", "Examples", &blocks(examples)),
    ])
}

/// A heading and its `body`, or nothing if the body is empty. The `id` keeps links to the section
/// working, whatever headings a description has.
fn section(id: &str, title: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("## {title} {{#{id}}}\n\n{body}") }
}

/// An option has a heading, because the side bar leads only to those.
fn option(usage: Usage, in_code: &InCode, option: &OptionDef, destinations: &str) -> String {
    let (model, group) = (usage.job.model, usage.group);
    let former =
        option.history.former_flags.iter().map(|flag| listing::text(&option_fragment(flag)));
    let of_value = |value: &EnumValue| {
        let sample = Sample::of_item(model, option, &value.flag);
        sample.map(|sample| spellings(usage, in_code, &sample)).unwrap_or_default()
    };
    let parts = [
        former.map(|id| format!("<div id=\"{id}\"></div>\n")).collect::<Vec<_>>().concat(),
        format!("### {} {{#{}}}", code(&option.flag), option_fragment(&option.flag)),
        help(group, &option.help) + &spellings(usage, in_code, &Sample::of_default(model, option)),
        styled("facts", &(details(model, group, option, &of_value) + destinations)),
    ];
    styled("option", &blocks(parts))
}

/// The languages that can make the page's call, each with that call.
type InCode = [(&'static dyn Language, Call)];

/// How each language sets `sample`. The style sheet shows only that of the chosen tab.
fn spellings(usage: Usage, in_code: &InCode, sample: &Sample) -> String {
    let each = in_code.iter().map(|(language, Call { title, language: class, .. })| {
        let text = language.setting(usage, sample).map_or_else(
            || format!("The call in {title} cannot set this."),
            |setting| format!("In {title}: {}", code(&setting)),
        );
        format!("<span class=\"spelling in-{class}\">{text}</span>")
    });
    each.collect::<Vec<_>>().concat()
}

/// Says where the values in the calls come from.
fn origin(samples: &Samples) -> String {
    let sentences = samples.all.iter().filter_map(|Sample { option, value }| {
        let flag = code(&option.flag);
        Some(match (value, samples.source) {
            (None, _) if option.required => {
                format!("{flag} is required: put your own value for its placeholder.")
            }
            (None, _) => format!("The defaults break a rule: put your own value for {flag}."),
            (Some(_), Source::Example) => return None,
            (Some(_), Source::Need) => format!("The pass fails unless {flag} is set."),
            (Some(_), Source::Default) => format!("{flag} is set to its default here."),
        })
    });
    let example = "The options are those of an [example](#examples).".to_owned();
    let example = (samples.source == Source::Example).then_some(example);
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
fn tabs<'c>(calls: impl Iterator<Item = &'c Call>) -> String {
    let tab = |(position, Call { title, language, note, code }): (usize, &Call)| {
        let checked = if position == 0 { " checked" } else { "" };
        let button = format!(
            "<input type=\"radio\" name=\"call\" id=\"call-{language}\"{checked}>\
             <label for=\"call-{language}\">{title}</label>"
        );
        let panel = blocks([listing::code(language, code), note.clone()]);
        blocks([format!("<div class=\"tab\">{button}</div>"), styled("panel", &panel)])
    };
    styled("tabs", &blocks(calls.enumerate().map(tab)))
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
