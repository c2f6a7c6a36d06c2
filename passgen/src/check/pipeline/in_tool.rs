//! Reports steps that have a definition, and that the tool of `--opt` lacks.

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::{Error, PassCall, Warning};

use super::Checker;
use crate::check::{Found, Origin};
use crate::diagnostic::{Lint, Severity};
use crate::model::Opt;

impl Checker<'_> {
    /// A declared pipeline has `forwarded` a value to further options of `call`.
    pub(super) fn check_in_tool(&mut self, call: &PassCall, found: Found, forwarded: &[&str]) {
        let Some(opt) = &self.model.opt else { return };
        let (entry, has_steps) = (found.entry(), self.model.with_steps(found).is_some());
        match opt.options.get(&*entry.flag) {
            // Its steps are added in its place, and are checked in turn.
            _ if has_steps && (self.is_declared || self.style.expands) => {}
            None if has_steps => {
                let warning = lacks(opt, found).with_help("`--expand` prints its steps");
                self.warn(Lint::NotInTool, &warning, call.span.clone());
            }
            // Generated code creates the project's own passes, with no need of the tool.
            None if self.is_declared && found.origin == Origin::Own => {
                self.warn(Lint::NotInTool, &lacks(opt, found), call.span.clone());
            }
            None => drop(self.report(Severity::Error, &lacks(opt, found), 0, call.span.clone())),
            Some(options) => {
                let written = Assignment::all("", &call.options).flatten().map(|given| given.flag);
                let given =
                    written.chain(forwarded.iter().copied()).filter_map(|flag| entry.option(flag));
                for option in
                    given.filter(|option| !option.code_only && !options.contains(&*option.flag))
                {
                    let message = format!(
                        "in `{}`, `{}` has no option `{}`",
                        opt.program, entry.flag, option.flag
                    );
                    self.warn(Lint::NotInTool, &Warning::new(message), call.span.clone());
                }
            }
        }
    }
}

pub fn lacks(opt: &Opt, found: Found) -> Error {
    let (program, noun, flag) = (&opt.program, found.callee.noun(), &found.entry().flag);
    Error::new(format!("the {noun} `{flag}` has a definition, but `{program}` lacks it"))
        .with_help("register it in the tool, or load it with `--opt-arg=--load-pass-plugin=FILE`")
}
