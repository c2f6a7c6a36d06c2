//! The C++ statements that add a pass or pipeline to a `manager`, for the site.

use super::check;
use super::emit::option::CppOption;
use super::names::{FileNames, PassNames, PipelineNames};
use crate::model::{Callee, Host, Implementation};
use crate::targets::markdown::text::code;
use crate::targets::{Call, Usage};

pub fn call(usage: Usage) -> Option<Call> {
    let Usage { job, group, callee, samples } = usage;
    let entry = callee.entry();
    let is_in_cpp = job.settings.host == Host::Mlir && entry.implementation == Implementation::Mlir;
    if !is_in_cpp || callee.as_pass().is_some_and(|pass| !check::has_classes(job.model, pass)) {
        return None;
    }
    let names = PassNames::of(&entry.name);
    let file = code(&FileNames { group: &group.name }.passes());
    let mut note = format!("The names are in the header that includes {file}.");
    let mut lines = Vec::from_iter(samples.first().map(|_| format!("{} options;", names.options)));
    for sample in samples {
        let option = CppOption::new(job.model, sample.option);
        let value =
            sample.value.as_ref().map_or_else(|| sample.placeholder(), |value| option.value(value));
        lines.push(format!("options.{} = {value};", sample.option.name));
    }
    let manager = format!("manager{}", usage.nested("nest"));
    match callee {
        Callee::Pass(pass) if let Some(written) = &pass.cpp.constructor => {
            "The pass has a create function of its own".clone_into(&mut note);
            note += if samples.is_empty() { "." } else { ", so this call sets no option." };
            lines = vec![format!("{manager}.addPass({written});")];
        }
        Callee::Pass(_) => {
            let options = if samples.is_empty() { "" } else { "options" };
            lines.push(format!("{manager}.addPass({}({options}));", names.create));
        }
        Callee::Pipeline(_) => {
            let options = if samples.is_empty() { "{}" } else { "options" };
            let build = PipelineNames::of(&entry.name).build;
            lines.push(format!("{build}({manager}, {options});"));
        }
    }
    note += " `manager` is an `mlir::PassManager`.";
    Some(Call { title: "C++", language: "cpp", code: lines.join("\n"), note })
}
