//! The C++ statements that add a pass to a `manager`, for the site.

use super::check;
use super::emit::option::CppOption;
use super::names::{FileNames, PassNames};
use crate::model::{Host, Implementation};
use crate::targets::markdown::text::code;
use crate::targets::{Call, Usage};

pub fn call(usage: Usage) -> Option<Call> {
    let Usage { job, group, pass, sample } = usage;
    let is_in_cpp = job.settings.host == Host::Mlir && pass.implementation == Implementation::Mlir;
    if !is_in_cpp || !check::has_classes(job.model, pass) {
        return None;
    }
    let names = PassNames::of(&pass.name);
    let file = code(&FileNames { group: &group.name }.passes());
    let mut note = format!("The names are in the header that includes {file}.");
    let mut lines = Vec::new();
    let create = match (&pass.cpp.constructor, sample) {
        (Some(written), _) => {
            "The pass has a create function of its own.".clone_into(&mut note);
            written.to_string()
        }
        (None, Some(sample)) => {
            let option = CppOption::new(job.model, sample.option);
            let items = sample.joined(|value| option.value(value));
            let value = if sample.is_list() { format!("{{{items}}}") } else { items };
            lines.push(format!("{} options;", names.options));
            lines.push(format!("options.{} = {value};", sample.option.name));
            format!("{}(options)", names.create)
        }
        (None, None) => format!("{}()", names.create),
    };
    lines.push(format!("manager{}.addPass({create});", usage.nested("nest")));
    note += " `manager` is an `mlir::PassManager`.";
    Some(Call { title: "C++", language: "cpp", code: lines.join("\n"), note })
}
