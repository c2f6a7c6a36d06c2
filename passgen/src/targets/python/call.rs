//! The Python statement that adds a pass or pipeline to a `manager`, for the site.

use super::names;
use super::option::PythonOption;
use crate::check::pipeline::nesting;
use crate::targets::{Call, Usage};

pub fn call(usage: Usage) -> Call {
    let class = names::class(&usage.callee.entry().flag);
    let arguments = arguments(usage, names::keyword).join(", ");
    let mut step = format!("{class}({arguments})");
    if nesting::has_only_a_class(usage.job.model, usage.callee.entry()) {
        step = format!("nest({:?}, {step})", nesting::UNKNOWN);
    }
    let code = format!("pipeline({step}).add_to(manager)");
    let note = "The names are in the package that `--emit python` writes. `manager` is a \
                `PassManager` of any MLIR bindings.";
    Call { title: "Python", language: "python", code, note: note.to_owned() }
}

/// The keyword arguments of the call, whose names come from `keyword`.
pub fn arguments(usage: Usage, keyword: fn(&str) -> String) -> Vec<String> {
    let samples = usage.samples.iter().filter(|sample| !sample.option.code_only);
    let arguments = samples.map(|sample| {
        let option = PythonOption::new(usage.job.model, sample.option);
        let value =
            sample.value.as_ref().map_or_else(|| sample.placeholder(), |value| option.value(value));
        format!("{}={value}", keyword(&sample.option.flag))
    });
    arguments.collect()
}
