//! Finds passes and nested pipelines that stand where MLIR refuses them, or where they run nothing.

use passgen_runtime::{Error, PassDescriptor, Warning};

use super::{ANY, nesting};
use crate::check::Checked;
use crate::model::{Anchor, Entry, Model};
use crate::upstream::operations;

/// Where a list of steps stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// What the steps run on, which may be `any`.
    pub anchor: &'a str,
    /// What holds that operation: `any` where that is not known.
    pub parent: &'a str,
}

impl<'a> Place<'a> {
    pub fn root(anchor: &'a str) -> Self {
        Self { anchor, parent: ANY }
    }

    pub fn within(self, anchor: &'a str) -> Self {
        Self { anchor, parent: self.anchor }
    }

    /// Whether `pass` can run on this place's operation.
    pub fn admits(self, model: &Checked, pass: &Entry) -> bool {
        match &pass.anchor {
            Anchor::Operation(name) => [name.as_str(), ANY].contains(&self.anchor),
            Anchor::Interface(name) if name.value == "FunctionOpInterface" => {
                !is_no_function(model, self.anchor)
            }
            _ => true,
        }
    }

    /// Refuses a pass that cannot run on this place's operation.
    pub fn check_pass(
        self,
        model: &Checked,
        pass: &Entry,
        descriptor: &PassDescriptor,
    ) -> Result<(), Error> {
        let (flag, here) = (&pass.flag, self.anchor);
        match &pass.anchor {
            _ if self.admits(model, pass) => Ok(()),
            Anchor::Operation(name) => descriptor
                .check_anchor(here)
                .map_err(|error| error.with_help(nesting::advice(model, flag, name, here))),
            _ => {
                let function = operations::own_function(model, here);
                let advice = nesting::advice(
                    model,
                    flag,
                    function.map_or("func.func", |known| &known.name),
                    here,
                );
                Err(Error::new(format!("`{flag}` runs on functions, not on `{here}`"))
                    .with_help(format!("{advice}; `any({flag})` runs on every kind")))
            }
        }
    }

    /// Warns of a pass that keeps an `any(…)` from matching, which needs an operation that suits
    /// all of its passes. `required` is the anchor of an earlier pass in the same list.
    pub fn check_under_any<'p>(
        self,
        model: &Checked,
        pass: &'p Entry,
        required: &mut Option<&'p str>,
    ) -> Option<Warning> {
        let (ANY, Anchor::Operation(name)) = (self.anchor, &pass.anchor) else { return None };
        let first = *required.get_or_insert(name);
        let reason = if first != name.value {
            format!("no operation is both `{first}` and `{name}`")
        } else if name.value == self.parent {
            let message = format!("this `any(…)` matches only a `{name}` inside another");
            return Some(
                Warning::new(message).with_help(format!("move `{}` out of it", pass.flag)),
            );
        } else if nesting::is_misplaced(model, name, self.parent) {
            format!("`{name}` does not stand directly in `{}`", self.parent)
        } else {
            return None;
        };
        let advice = nesting::advice(model, &pass.flag, name, self.parent);
        Some(Warning::new(format!("{reason}, so this `any(…)` runs nothing")).with_help(advice))
    }

    /// Warns of a pipeline nested under an operation that cannot stand at this place in IR, or that
    /// seldom does.
    pub fn check_nest(self, model: &Checked, anchor: &str) -> Option<Warning> {
        let here = self.anchor;
        if nesting::is_misplaced(model, anchor, here) {
            let message =
                format!("`{anchor}` does not stand directly in `{here}`, so this runs nothing");
            return Some(
                Warning::new(message).with_help(nesting::advice(model, "…", anchor, here)),
            );
        }
        let matched = match anchor {
            ANY if operations::is_function(model, here) => {
                "an operation that is isolated from above"
            }
            ANY => return None,
            nesting::ROOT if operations::is_function(model, here) => "a module",
            _ if anchor == here => "another of its kind",
            _ => return None,
        };
        let message = format!("this runs nothing, unless a `{here}` holds {matched}");
        let help = format!("to run the steps on the `{here}` itself, leave out `{anchor}(…)`");
        Some(Warning::new(message).with_help(help))
    }
}

/// Only its ODS record tells an operation's interfaces, but a module is never a function.
pub fn is_no_function(model: &Model, operation: &str) -> bool {
    operations::named(model, operation)
        .map_or(operation.ends_with(".module"), |known| !known.is_function)
}
