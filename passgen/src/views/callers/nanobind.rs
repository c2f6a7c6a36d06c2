//! What callers of a module that is bound with nanobind write.

use super::{Call, Language, OptionType, Sample, Subject, Usage, python};
use crate::check::Checked;
use crate::model::OptionDef;
use crate::targets::markdown::text::code;
use crate::targets::nanobind::names;

pub struct Nanobind;

impl Language for Nanobind {
    fn name(&self) -> &'static str {
        "nanobind"
    }

    fn symbol(&self, subject: Subject, _prefix: &str) -> Option<String> {
        match subject {
            Subject::Group(name) => Some(names::bind(name)),
            Subject::Create(entry) => Some(names::function(entry.flag)),
            Subject::Option { entry, flag, .. } => {
                Some(format!("{}({}=)", names::function(entry.flag), names::keyword(flag)))
            }
            _ => python::of_enum(subject),
        }
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        python::Python.option_type(model, option)
    }

    fn follows_text(&self) -> bool {
        true
    }

    fn call(&self, usage: Usage) -> Option<Call> {
        let mut arguments = vec!["manager".to_owned()];
        arguments.extend(usage.settings(self));
        let function = names::function(&usage.callee.entry().flag);
        let note = format!(
            "The names are in the module that was given to {}. `manager` is a bound `mlir::PassManager`.",
            code(&names::bind(&usage.group.name)),
        );
        // `py` is the highlighter's other name for Python, and each tab needs its own.
        let code = format!("{function}({})", arguments.join(", "));
        Some(Call { title: self.name(), language: "py", code, note })
    }

    fn setting(&self, usage: Usage, sample: &Sample) -> Option<String> {
        python::argument(usage, sample, names::keyword)
    }
}
