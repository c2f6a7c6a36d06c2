//! What callers of the Python package write.

use passgen_runtime::Shape;

use super::{Call, Language, OptionType, Sample, Subject, Usage};
use crate::check::Checked;
use crate::check::pipeline::nesting;
use crate::model::OptionDef;
use crate::targets::python::names;
use crate::targets::python::option::{PythonOption, plain_type};

pub struct Python;

impl Language for Python {
    fn name(&self) -> &'static str {
        "Python"
    }

    fn symbol(&self, subject: Subject, _prefix: &str) -> Option<String> {
        match subject {
            Subject::Create(entry) => Some(names::class(entry.flag)),
            Subject::Option { entry, flag, .. } => {
                Some(format!("{}({}=)", names::class(entry.flag), names::keyword(flag)))
            }
            Subject::UnusedEnum(name) => Some(names::enumeration(name)),
            _ => of_enum(subject),
        }
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        // An option that becomes optional takes all that it took.
        let shape = if option.ty.shape.is_collection() { Shape::List } else { Shape::One };
        OptionType { shape, item: plain_type(model.item(option)) }
    }

    fn follows_text(&self) -> bool {
        true
    }

    fn call(&self, usage: Usage) -> Option<Call> {
        let class = names::class(&usage.callee.entry().flag);
        let arguments = usage.settings(self).join(", ");
        let mut step = format!("{class}({arguments})");
        if nesting::has_only_a_class(usage.job.model, usage.callee.entry()) {
            step = format!("nest({:?}, {step})", nesting::UNKNOWN);
        }
        let code = format!("pipeline({step}).add_to(manager)");
        let note = "The names are in the package that `--emit python` writes. `manager` is a \
                `PassManager` of MLIR's bindings.";
        Some(Call { title: self.name(), language: "python", code, note: note.to_owned() })
    }

    fn setting(&self, usage: Usage, sample: &Sample) -> Option<String> {
        argument(usage, sample, names::keyword)
    }
}

/// The symbol of an enum that is in use, or of one of its values.
pub fn of_enum(subject: Subject) -> Option<String> {
    match subject {
        Subject::Enum(used) => Some(names::enumeration(&used.declared.name)),
        Subject::Value(used, name) => {
            Some(format!("{}.{}", names::enumeration(&used.declared.name), names::member(name)))
        }
        _ => None,
    }
}

/// The keyword argument for `sample`, whose name comes from `keyword`.
pub fn argument(usage: Usage, sample: &Sample, keyword: fn(&str) -> String) -> Option<String> {
    let option =
        (!sample.option.code_only).then(|| PythonOption::new(usage.job.model, sample.option))?;
    let value =
        sample.value.as_ref().map_or_else(|| sample.placeholder(), |value| option.value(value));
    Some(format!("{}={value}", keyword(&sample.option.flag)))
}
