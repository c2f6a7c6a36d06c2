//! What a pipeline is to reach, and which operations of its output fall short of that.

use super::outline::{self, CAST, Outline};
use crate::check::pipeline::nesting::ROOT;

#[derive(Clone, Default)]
pub struct Goal {
    /// The dialects and operations that may remain. With none, the tool need only succeed.
    pub leaves: Vec<String>,
    /// The operation whose contents alone are judged.
    pub within: Option<String>,
}

/// The operations of one name that remain, and must not.
#[derive(Clone)]
pub struct Left {
    pub name: String,
    pub count: usize,
    /// That of the first.
    pub location: Option<String>,
    /// The operations around the first, outermost first, without the root.
    pub holders: Vec<String>,
    pub is_on_tensors: bool,
}

impl Left {
    pub fn is_cast(&self) -> bool {
        self.name == CAST
    }
}

impl Goal {
    /// What `outline` has that must not remain, sorted by name.
    pub fn left(&self, outline: &Outline) -> Vec<Left> {
        // A module within the root only holds what is judged.
        let may_remain = |name: &str| {
            self.leaves.is_empty()
                || name == ROOT
                || self.leaves.iter().any(|leaf| outline::covers(leaf, name))
        };
        let mut left = found(outline, |name, holders| {
            let is_judged = self.within.as_deref().is_none_or(|within| holders.contains(&within));
            is_judged && !may_remain(name)
        });
        left.sort_by(|one, other| one.name.cmp(&other.name));
        left
    }
}

/// The operations below the root that are `wanted`, given their name and their holders.
pub fn found(outline: &Outline, wanted: impl Fn(&str, &[&str]) -> bool) -> Vec<Left> {
    let mut all: Vec<Left> = Vec::new();
    for kind in &outline.kinds {
        let holders = outline.holders(kind);
        if holders.is_empty() || !wanted(&kind.name, &holders) {
            continue;
        }
        if let Some(earlier) = all.iter_mut().find(|earlier| earlier.name == kind.name) {
            earlier.count += kind.count;
            earlier.is_on_tensors |= kind.is_on_tensors;
        } else {
            all.push(Left {
                name: kind.name.clone(),
                count: kind.count,
                location: kind.location.clone(),
                holders: holders[1..].iter().map(|&name| name.to_owned()).collect(),
                is_on_tensors: kind.is_on_tensors,
            });
        }
    }
    all
}
