//! Guesses which passes lower an operation, from `removes` and from names. Only a run confirms it.

use std::collections::{BTreeMap, BTreeSet};

use super::goal::{Goal, Left};
use super::outline::{CAST, covers, dialect};
use crate::check::{Checked, Found};
use crate::upstream::lowerings::{self, ON_TENSORS};

/// Folding removes casts too, so the table of lowerings does not have this pass.
pub const RECONCILE: &str = "reconcile-unrealized-casts";

/// A flag with one of these words and the name of a dialect probably lowers some of that dialect.
const VERBS: [&str; 9] = [
    "bufferize",
    "conversion",
    "convert",
    "decompose",
    "expand",
    "legalize",
    "lower",
    "lowering",
    "to",
];

/// The dialects that flags call by another name.
const ALIASES: [(&str, &str); 4] = [
    ("acc", "openacc"),
    ("ml_program", "mlprogram"),
    ("omp", "openmp"),
    ("sparse_tensor", "sparse"),
];

/// A pass that removes from so many dialects is a last resort for those that it is not named after.
const DIALECTS_OF_A_CATCH_ALL: usize = 4;

/// How likely a pass is to lower an operation, most likely first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relevance {
    Removes,
    IsNamedAfter,
    /// It is a catch-all or a whole pipeline, or it removes others of the dialect.
    Remote,
}

pub struct Hints<'a>(BTreeMap<&'a str, Known<'a>>);

struct Known<'a> {
    found: Found<'a>,
    removes: Vec<&'a str>,
    is_catch_all: bool,
}

impl<'a> Hints<'a> {
    pub fn new(model: &'a Checked) -> Self {
        let all = model.flags().filter_map(|flag| model.find(flag));
        let in_tool = all.filter(|found| model.opt_without(found.entry()).is_none());
        let known = in_tool.map(|found| {
            let flag = found.entry().flag.as_str();
            let mut removes: Vec<_> = found.callee.removes().iter().map(|it| it.as_str()).collect();
            removes.extend(lowerings::removed_by(flag).map(|name| -> &str { name }));
            removes.extend((flag == RECONCILE).then_some(CAST));
            let dialects: BTreeSet<_> = removes.iter().map(|name| dialect(name)).collect();
            (
                flag,
                Known { found, removes, is_catch_all: dialects.len() >= DIALECTS_OF_A_CATCH_ALL },
            )
        });
        Self(known.collect())
    }

    /// Every pass and pipeline of the tool.
    pub fn all(&self) -> impl Iterator<Item = Found<'a>> {
        self.0.values().map(|known| known.found)
    }

    /// Those that may lower `left`, the likeliest first. Of two alike, one that leads straight to the
    /// `goal` comes first, and then the one with the plainer flag.
    pub fn lowering(&self, left: &Left, goal: &Goal) -> Vec<(Relevance, Found<'a>)> {
        let rated =
            |(flag, known): (&&str, &Known<'a>)| Some((self.relevance(flag, left)?, known.found));
        let mut all: Vec<_> = self.0.iter().filter_map(rated).collect();
        all.sort_by_key(|(relevance, found)| {
            let flag = &found.entry().flag;
            let target = flag.rsplit_once("-to-").map(|(_, target)| target);
            (*relevance, goal.leaves.iter().all(|leaf| target != Some(leaf)), flag.len())
        });
        all
    }

    pub fn relevance(&self, flag: &str, left: &Left) -> Option<Relevance> {
        let known = self.0.get(flag)?;
        let own = dialect(&left.name);
        // Whatever takes the dialect `tensor` to buffers takes other dialects along.
        let mut from_tensors = known.removes.iter().filter_map(|it| it.strip_suffix(ON_TENSORS));
        let bufferizes = left.is_on_tensors && from_tensors.any(|it| [own, "tensor"].contains(&it));
        let is_named = is_named_after(flag, &left.name);
        let removes = bufferizes || known.removes.iter().any(|name| covers(name, &left.name));
        let is_kin = known.removes.iter().any(|name| dialect(name) == own);
        let is_broad = known.found.is_pipeline() || (known.is_catch_all && !is_named);
        match (removes, is_named) {
            (true, _) if !is_broad => Some(Relevance::Removes),
            (_, true) if !is_broad => Some(Relevance::IsNamedAfter),
            _ => (removes || is_named || is_kin).then_some(Relevance::Remote),
        }
    }
}

/// Whether `flag` says that it lowers `operation` or its dialect. What follows a `to` is what it makes.
fn is_named_after(flag: &str, operation: &str) -> bool {
    let (dialect, name) = operation.split_once('.').unwrap_or((operation, operation));
    let alias = ALIASES.iter().find(|(own, _)| *own == dialect).map(|(_, alias)| *alias);
    let source = format!("-{}-", flag.split_once("-to-").map_or(flag, |(source, _)| source));
    let mut names = [dialect, name].into_iter().chain(alias);
    flag.split('-').any(|word| VERBS.contains(&word))
        && names.any(|name| source.contains(&format!("-{}-", name.replace(['_', '.'], "-"))))
}
