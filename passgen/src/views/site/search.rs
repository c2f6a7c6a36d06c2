//! The index that `theme/search.js` searches, with a record for each page and option.
//!
//! Names in code come from the targets, so the names of a new language are found with no change here.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Site, group_path, option_fragment, pass_path};
use crate::check::Item;
use crate::model::{Callee, Entry, Group, OptionDef, Pipeline, Removed};
use crate::targets::markdown::emit as markdown;
use crate::targets::markdown::option::details;
use crate::views::callers::{
    self, EntryNames, EnumUse, LANGUAGES, Language, Samples, Subject, Usage,
};

type Names = BTreeSet<String>;

/// The index as a script, since a page that is opened as a file may not fetch JSON.
pub fn index(site: Site) -> String {
    let groups = site.job.model.groups.iter();
    let entries = groups
        .clone()
        .flat_map(|group| group.public().map(move |callee| entry_record(site, group, callee)));
    let records = entries.chain(groups.map(|group| group_record(site, group)));
    let lines: Vec<_> = records.map(|record| record.to_string()).collect();
    format!("var searchIndex = [\n{}\n];\n", lines.join(",\n"))
}

fn group_record(site: Site, group: &Group) -> Value {
    let mut names = symbols(site, LANGUAGES, [Subject::Group(&group.name)]);
    names.extend(group.names().map(ToString::to_string).chain(flags(&group.removed_passes)));
    json!({
        "title": group.name.value,
        "kind": "Group",
        "address": address(&group_path(group)),
        "names": names,
        "teaser": teaser(&group.summary),
        "text": group.description,
        "options": [],
    })
}

fn entry_record(site: Site, group: &Group, callee: Callee) -> Value {
    let entry = callee.entry();
    let samples = Samples::of(site.job.model, entry);
    let usage = Usage { job: site.job, group, callee, samples: &samples.all };
    let (mut languages, mut in_calls) = (Vec::new(), Names::new());
    for (language, call) in callers::calls(usage) {
        languages.push(language);
        in_calls
            .extend(identifiers(&call.code).filter(|word| is_compound(word)).map(str::to_owned));
    }

    let owner = EntryNames::of(group, callee);
    let options = entry.options.iter().map(|option| {
        let names = option_names(site, &languages, owner, option);
        in_calls.retain(|name| !names.contains(name));
        option_record(site, group, entry, option, &names)
    });
    let options: Vec<_> = options.collect();

    let subjects = [Subject::Create, Subject::Register, Subject::PositionalOptions];
    let mut names = symbols(site, &languages, subjects.map(|subject| subject(owner)));
    let statistics = callee.as_pass().into_iter().flat_map(|pass| &pass.statistics);
    let declared = entry.flags().chain(entry.names()).chain(statistics.map(|known| &known.flag));
    names.extend(declared.map(ToString::to_string).chain(flags(&entry.options.removed)));
    names.extend(in_calls);

    let mut text = vec![
        entry.description.clone(),
        markdown::facts(callee),
        markdown::statistics(group, callee),
    ];
    text.extend(entry.examples.iter().flat_map(|example| &example.expect).map(ToString::to_string));
    let steps = callee.as_pipeline().into_iter().flat_map(Pipeline::calls);
    let reached = steps.flat_map(|call| site.job.model.reached_from(call));
    let runs: BTreeSet<_> = reached.map(|call| call.flag.as_str()).collect();
    json!({
        "title": entry.flag.value,
        "kind": format!("A {} of {}", callee.noun(), group.name),
        "address": address(&pass_path(entry)),
        "names": names,
        "runs": runs,
        "teaser": teaser(&entry.summary),
        "text": text.join(" "),
        "options": options,
    })
}

fn option_record(
    site: Site,
    group: &Group,
    entry: &Entry,
    option: &OptionDef,
    names: &Names,
) -> Value {
    json!({
        "title": option.flag.value,
        "kind": format!("An option of {}", entry.flag),
        "address": format!("{}#{}", address(&pass_path(entry)), option_fragment(&option.flag)),
        "names": names,
        "teaser": teaser(&option.help),
        "text": details(site.job.model, group, option, &|_| String::new()),
    })
}

/// The names of `option`, and those of its enum, which has no page of its own.
fn option_names(
    site: Site,
    languages: &[&dyn Language],
    entry: EntryNames,
    option: &OptionDef,
) -> Names {
    let mut subjects = vec![Subject::Option { entry, flag: &option.flag, name: &option.name }];
    let mut declared_names: Vec<_> = option.flags().collect();
    if let Item::Enum(declared) = site.job.model.item(option) {
        let used = EnumUse { declared, group: Some(entry.group) };
        subjects.push(Subject::Enum(used));
        subjects.extend(declared.values.iter().map(|value| Subject::Value(used, &value.name)));
        declared_names.extend(declared.values.iter().map(|value| &value.flag));
    }
    let mut names = symbols(site, languages, subjects);
    names.extend(declared_names.into_iter().map(ToString::to_string));
    names
}

/// The unqualified name of each subject in each language, such as `size` for `TileOptions::size()`.
fn symbols<'a>(
    site: Site,
    languages: &[&dyn Language],
    subjects: impl IntoIterator<Item = Subject<'a>>,
) -> Names {
    let prefix = &site.job.settings.prefix;
    let symbols = subjects.into_iter().flat_map(|subject| {
        languages.iter().filter_map(move |language| language.symbol(subject, prefix))
    });
    symbols.filter_map(|symbol| identifiers(&symbol).last().map(str::to_owned)).collect()
}

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether `word` joins several words. One such as `options` or `gpu` is left to the search in prose.
fn is_compound(word: &str) -> bool {
    word.chars().skip(1).any(|c| c == '_' || c.is_uppercase())
}

fn flags(removed: &[Removed]) -> impl Iterator<Item = String> {
    removed.iter().map(|removed| removed.flag.to_string())
}

/// Plain text on one line. Authors put backticks in it out of habit.
fn teaser(text: &str) -> String {
    text.replace('`', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Where mdBook renders the page whose source is at `path`.
fn address(path: &str) -> String {
    format!("{}.html", path.strip_suffix(".md").unwrap_or(path))
}
