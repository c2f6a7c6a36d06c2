//! What C++ callers write, without their namespaces.

use super::{Call, EnumUse, Language, OptionType, Sample, Subject, Usage};
use crate::check::{Checked, Item};
use crate::cpp_text::bare;
use crate::model::names::options_type;
use crate::model::{Builtin, Callee, Implementation, OptionDef, Scalar};
use crate::source::Text;
use crate::targets::cpp::check;
use crate::targets::cpp::emit::option::CppOption;
use crate::targets::cpp::names::{self, FileNames, PassNames, PipelineNames};
use crate::targets::markdown::text::code;

pub struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        "C++"
    }

    fn symbol(&self, subject: Subject, _prefix: &str) -> Option<String> {
        Some(match subject {
            Subject::Group(name) => names::register_group(name),
            Subject::Create(entry) if entry.is_pipeline => PipelineNames::of(entry.name).build,
            Subject::Create(entry) => {
                entry.constructor.map_or_else(|| names::create(entry.name), called_function)
            }
            Subject::Register(entry) => names::register(entry.name),
            Subject::Option { entry, name, .. } => format!("{}::{name}", options_type(entry.name)),
            Subject::PositionalOptions(entry) => options_type(entry.name),
            Subject::Enum(EnumUse { declared, .. }) => {
                bare(declared.cpp_type.as_ref().unwrap_or(&declared.name))
            }
            // The values of an enum that C++ already had are not passgen's to change.
            Subject::Value(EnumUse { declared, .. }, name) if declared.cpp_type.is_none() => {
                format!("{}::{name}", declared.name)
            }
            Subject::Value(..)
            | Subject::NumberedValue(..)
            | Subject::FieldWithoutAlias(_)
            | Subject::UnusedEnum(_) => return None,
        })
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        let or_string = |written: Option<&Text>| {
            written.map_or(Builtin::String.name().to_owned(), |ty| bare(ty))
        };
        let item = match model.item(option) {
            _ if option.ty.scalar == Scalar::Cpp => or_string(option.cpp.ty.as_ref()),
            Item::Custom(custom) => or_string(custom.cpp_type.as_ref()),
            _ => option.ty.scalar.name().to_owned(),
        };
        OptionType { shape: option.ty.shape.runtime(), item }
    }

    fn call(&self, usage: Usage) -> Option<Call> {
        let Usage { job, group, callee, samples } = usage;
        let entry = callee.entry();
        let is_in_cpp = entry.implementation == Implementation::Mlir;
        if !is_in_cpp || callee.as_pass().is_some_and(|pass| !check::has_classes(job.model, pass)) {
            return None;
        }
        let names = PassNames::of(&entry.name);
        let file = code(&FileNames { group: &group.name }.passes());
        let mut note = format!("The names are in the header that includes {file}.");
        let mut lines =
            Vec::from_iter(samples.first().map(|_| format!("{} options;", names.options)));
        lines.extend(samples.iter().filter_map(|sample| self.setting(usage, sample)));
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
        Some(Call { title: self.name(), language: "cpp", code: lines.join("\n"), note })
    }

    fn setting(&self, usage: Usage, sample: &Sample) -> Option<String> {
        if usage.callee.as_pass().is_some_and(|pass| pass.cpp.constructor.is_some()) {
            return None;
        }
        let option = CppOption::new(usage.job.model, sample.option);
        let value =
            sample.value.as_ref().map_or_else(|| sample.placeholder(), |value| option.value(value));
        Some(format!("options.{} = {value};", sample.option.name))
    }
}

/// The `createFoo` of `mlir::createFoo()`.
fn called_function(call: &str) -> String {
    let path = call.split_once('(').map_or(call, |(path, _)| path);
    path.rsplit("::").next().unwrap_or(path).trim().to_owned()
}
