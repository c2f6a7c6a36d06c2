//! The passes that come with pliron, so that a pipeline for that host can name them.

use crate::model::names::pass_name;
use crate::model::{Entry, Group, Implementation, Pass};
use crate::source::Span;

/// The flags under which `passgen-pliron` has them. None has an option or an anchor.
pub const PASSES: [&str; 4] = ["dce", "mem2reg", "sccp", "simplify-cfg"];

/// The passes, as a group that a project knows of.
pub fn group() -> Group {
    let text = |value: String| Span::BUILT_IN.holding(value);
    let passes = PASSES.map(|flag| {
        let entry = Entry::new(text(flag.to_owned()), text(pass_name(flag)));
        Pass::new(Entry { implementation: Implementation::Rust, ..entry })
    });
    Group { passes: passes.into(), ..Group::new(text("Pliron".to_owned())) }
}
