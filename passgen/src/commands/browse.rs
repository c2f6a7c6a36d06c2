//! Finds and describes the passes and pipelines that pipeline text may name.

use passgen_runtime::suggest;

use super::{Session, pipeline};
use crate::check::Found;
use crate::diagnostic::Severity;
use crate::model::Entry;
use crate::read::{OptScope, Request};
use crate::targets::{Job, Settings};
use crate::views::terminal;

/// A line for each pass and pipeline that has all `words`, those with them in the flag first.
pub fn list(session: &mut Session, definitions: Request, words: &[String]) -> Option<String> {
    let model = pipeline::load(session, definitions, OptScope::All)?;
    let words: Vec<_> =
        words.iter().map(|word| word.trim_start_matches('-').to_lowercase()).collect();
    let has_words = |text: &str| words.iter().all(|word| text.to_lowercase().contains(word));
    let mut all: Vec<_> = model.available_flags().filter_map(|flag| model.find(flag)).collect();
    all.retain(|found| has_words(&searched(found.entry())));
    all.sort_by_key(|found: &Found| {
        (!has_words(&found.entry().flag), found.origin, found.entry().flag.as_str())
    });
    if all.is_empty() {
        let words = words.join(" ");
        let help = suggest::did_you_mean(&words, model.available_flags());
        session.diagnostics.error_near(None, format!("no pass matches `{words}`")).help = help;
        return None;
    }
    Some(terminal::list(&all))
}

/// All about the pass or pipeline `flag`.
pub fn show(session: &mut Session, definitions: Request, flag: &str) -> Option<String> {
    let model = pipeline::load(session, definitions, OptScope::All)?;
    let flag = flag.trim_start_matches('-');
    let found =
        model.find(flag).filter(|found| model.is_available(*found) && !found.callee.is_private());
    let Some(found) = found else {
        session.diagnostics.report(Severity::Error, None, &model.unknown_flag(flag, true));
        return None;
    };
    Some(terminal::show(Job { model: &model, settings: &Settings::default() }, found))
}

fn searched(entry: &Entry) -> String {
    let options = entry.options.iter().map(|option| &option.flag);
    let names = entry.flags().chain(entry.anchor.name()).chain(options).map(|name| name.as_str());
    names.chain([&*entry.summary]).collect::<Vec<_>>().join(" ")
}
