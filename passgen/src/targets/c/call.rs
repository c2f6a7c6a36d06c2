//! The C statements that add a pass to a `manager`, for the site.

use super::api::{Api, Argument, CType};
use super::{emit, syntax};
use crate::check::pipeline::nesting;
use crate::targets::markdown::text::code;
use crate::targets::usage::Sample;
use crate::targets::{Call, Usage};

pub fn call(Usage { job, group, pass, sample }: Usage) -> Call {
    let api = Api::new(job.model, group, &job.settings.prefix);
    let names = api.names.pass(&pass.name);
    let mut lines = Vec::new();
    if let Some(sample) = sample {
        let value = setter_arguments(api, sample, &mut lines);
        lines.extend([
            format!("{} *options =\n    {}();", names.options_type, names.options_create),
            "MlirPass pass = {NULL};".to_owned(),
            format!("if ({}(options, {value}))", names.setter(&sample.option.flag)),
            format!("  pass = {}(options);", names.create_with_options),
        ]);
    } else {
        lines.push(format!("MlirPass pass = {}();", names.create));
    }

    let mut add = "mlirPassManagerAddOwnedPass(manager, pass);";
    for (depth, anchor) in nesting::path(job.model, pass).into_iter().enumerate() {
        let nest = match depth {
            0 => "MlirOpPassManager nested = mlirPassManagerGetNestedUnder(\n    manager",
            _ => "nested = mlirOpPassManagerGetNestedUnder(\n    nested",
        };
        let anchor = syntax::literal(anchor);
        lines.push(format!("{nest}, mlirStringRefCreateFromCString({anchor}));"));
        add = "mlirOpPassManagerAddOwnedPass(nested, pass);";
    }
    let complain = format!("fprintf(stderr, \"%s\\n\", {}());", api.names.last_error());
    lines.push(format!("if (pass.ptr)\n  {add}\nelse\n  {complain}"));
    lines.extend(sample.map(|_| format!("{}(options);", names.options_destroy)));

    let header = code(&api.names.header());
    let note = format!("The names are in {header}. `manager` is an `MlirPassManager`.");
    Call { title: "C", language: "c", code: lines.join("\n"), note }
}

/// The arguments that follow the options. What they point to is declared in `lines`.
fn setter_arguments(api: Api, sample: &Sample, lines: &mut Vec<String>) -> String {
    let items = sample.joined(|value| match sample.enum_value(value) {
        Some((declared, value)) => api.names.enum_value(&declared.name, &value.name),
        None => syntax::constant(value),
    });
    let declare = |item, name| emit::declare(api, CType::Item(item), name);
    match Argument::of(api.model, sample.option) {
        Argument::Value(_) => items,
        Argument::Pointer(primitive) => {
            lines.push(format!("{} = {items};", declare(primitive, "value")));
            "&value".to_owned()
        }
        Argument::Array(primitive) | Argument::Map(_, primitive) => {
            lines.push(format!("{} = {{{items}}};", declare(primitive, "values[]")));
            format!("values, {}", sample.items.len())
        }
    }
}
