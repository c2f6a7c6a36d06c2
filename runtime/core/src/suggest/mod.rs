//! This module words the advice for a misspelt name. The generator uses it too, so that both give
//! the same advice.

mod flags;

use crate::Error;

/// The most valid names to list. A longer list would bury the suggestion.
const MOST_LISTED: usize = 24;
/// The same for passes, whose flags are long.
const MOST_PASSES_LISTED: usize = 8;
/// The longest name to compare, since a comparison takes time in the product of the two lengths.
const LONGEST_COMPARED: usize = 200;

/// The candidate that `name` most likely misspells.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_COMPARED {
        return None;
    }
    let fold = |text: &str| text.to_lowercase().replace('_', "-");
    let name = fold(name);
    let allowed = name.len().div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed.min(16))
        .map(|candidate| (strsim::osa_distance(&name, &fold(candidate)), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Names the nearest candidate and lists the valid ones, which are called `plural`.
pub fn advice<'a>(
    name: &str,
    plural: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    let candidates: Vec<_> = candidates.into_iter().collect();
    let valid = valid(plural, &candidates);
    match nearest(name, candidates) {
        Some(nearest) => format!("did you mean `{nearest}`? ({valid})"),
        None => valid,
    }
}

/// Names the passes among `candidates` that `flag` is likely to mean, if any is.
pub fn did_you_mean<'a>(
    flag: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let likely = flags::likely(flag, candidates);
    (!likely.is_empty()).then(|| format!("did you mean {}?", quoted_list(&likely, "or")))
}

/// The names that the `help` of an error offers in place of the one that was written.
#[must_use]
pub fn offered(help: &str) -> Vec<&str> {
    if let Some((guesses, _)) =
        help.strip_prefix("did you mean ").and_then(|it| it.split_once("`?"))
    {
        return guesses.split('`').skip(1).step_by(2).collect();
    }
    let current = help.strip_prefix("use `").and_then(|rest| rest.strip_suffix('`'));
    current.filter(|name| !name.contains('`')).into_iter().collect()
}

/// The error for a `flag` that a registry lacks. If no pass is likely, it lists those of a small one.
pub fn unknown_pass<'a>(flag: &str, registered: impl IntoIterator<Item = &'a str>) -> Error {
    let registered: Vec<_> = registered.into_iter().collect();
    let listed = || (registered.len() <= MOST_PASSES_LISTED).then(|| valid("passes", &registered));
    let help = did_you_mean(flag, registered.iter().copied()).or_else(listed);
    help.into_iter().fold(Error::new(format!("no pass is called `{flag}`")), Error::with_help)
}

fn valid(plural: &str, candidates: &[&str]) -> String {
    let listed = &candidates[..candidates.len().min(MOST_LISTED)];
    match candidates.len() - listed.len() {
        _ if candidates.is_empty() => format!("there are no {plural}"),
        0 => format!("valid {plural}: {}", quoted_list(listed, "and")),
        more => format!("valid {plural}: `{}` and {more} more", listed.join("`, `")),
    }
}

/// Joins names as in "`a`, `b` or `c`".
pub fn quoted_list(names: &[impl AsRef<str>], conjunction: &str) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match quoted.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => quoted.concat(),
    }
}
