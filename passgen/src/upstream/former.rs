//! The flags that earlier releases of MLIR had, and what took their place. MLIR itself keeps no old
//! flag working.
//!
//! A line of `former.txt` is a flag and any number of `key=value`, with tabs between them. The steps
//! that replace the flag are `now`, or `inferred` if only names and summaries point to them. A flag
//! that is simply left out may have a pass that its work is `done-by`.

use crate::model::Removed;
use crate::source::Span;

const TABLE: &str = include_str!("former.txt");

pub struct Former {
    flag: &'static str,
    /// Pipeline text.
    successor: Option<&'static str>,
    is_inferred: bool,
    done_by: Option<&'static str>,
    note: Option<&'static str>,
}

pub fn find(flag: &str) -> Option<Former> {
    let mut rows = TABLE.lines().skip(1).map(|line| line.split('\t'));
    let row = rows.find(|row| row.clone().next() == Some(flag))?;
    let get = |key: &str| row.clone().find_map(|fact| fact.strip_prefix(key)?.strip_prefix('='));
    Some(Former {
        flag: row.clone().next()?,
        successor: get("now").or(get("inferred")),
        is_inferred: get("inferred").is_some(),
        done_by: get("done-by"),
        note: get("note"),
    })
}

impl Former {
    /// The flags of the passes that took its place.
    pub fn successors(&self) -> impl Iterator<Item = &'static str> {
        let steps = self.successor.into_iter().flat_map(|steps| steps.split(','));
        steps.map(|step| step.split_once('{').map_or(step, |(flag, _)| flag))
    }

    /// The steps that do its work today, as pipeline text.
    pub fn heir(&self) -> Option<&'static str> {
        self.successor.or(self.done_by)
    }

    /// What a definition would say of it.
    pub fn removed(&self) -> Removed {
        let opening = if self.is_inferred { "its successor is probably" } else { "use" };
        let successor = self.successor.map(|steps| format!("{opening} `{steps}`"));
        let advice = match (successor, self.note) {
            (Some(successor), Some(note)) => format!("{successor}; {note}"),
            (Some(successor), None) => successor,
            (None, note) => note.unwrap_or("no successor to it is known").to_owned(),
        };
        Removed { flag: Span::BUILT_IN.holding(self.flag.to_owned()), advice }
    }
}
