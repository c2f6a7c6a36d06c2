//! What C callers write.

use super::usage::Sample;
use super::{Call, EntryNames, Language, OptionType, Subject, Usage};
use crate::check::pipeline::nesting;
use crate::check::{Checked, Item};
use crate::model::names::snake;
use crate::model::{Builtin, Callee, OptionDef, Value};
use crate::targets::c::api::{Api, Argument, CType, Primitive};
use crate::targets::c::names::{GroupNames, PassNames};
use crate::targets::c::{emit, syntax};
use crate::targets::markdown::text::code;
use crate::targets::writer::joined;

pub struct C;

impl Language for C {
    fn name(&self) -> &'static str {
        "C"
    }

    fn symbol(&self, subject: Subject, prefix: &str) -> Option<String> {
        let of_group = |group| GroupNames { prefix, group };
        let of_entry = |EntryNames { group, name, .. }| of_group(group).pass(name);
        Some(match subject {
            Subject::Group(name) => of_group(name).register(),
            Subject::Create(entry) if entry.is_pipeline => of_entry(entry).add(),
            Subject::Create(entry) => of_entry(entry).create(),
            Subject::Register(entry) => of_entry(entry).register(),
            Subject::Option { entry, flag, .. } => of_entry(entry).setter(flag),
            Subject::Enum(used) => of_group(used.group?).enumeration(&used.declared.name),
            Subject::Value(used, name) | Subject::NumberedValue(used, name) => {
                of_group(used.group?).enum_value(&used.declared.name, name)
            }
            Subject::FieldWithoutAlias(_)
            | Subject::PositionalOptions(_)
            | Subject::UnusedEnum(_) => return None,
        })
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        let (shape, item) = model.storage(option);
        let item = match item {
            Item::Builtin(_) | Item::Enum(_) => item.name(),
            Item::Custom(_) | Item::PassManager | Item::Cpp => Builtin::String.name(),
        };
        OptionType { shape: shape.runtime(), item: item.to_owned() }
    }

    fn call(&self, Usage { job, group, callee, samples }: Usage) -> Option<Call> {
        let api = Api::new(job.model, group, &job.settings.prefix);
        let names = api.names.pass(&callee.entry().name);
        let mut lines = Vec::new();
        let setters: Vec<_> =
            samples.iter().filter_map(|sample| setter(api, names, sample, &mut lines)).collect();
        if !setters.is_empty() {
            lines.push(format!(
                "{} *options =\n    {}();",
                names.options_type(),
                names.options_create()
            ));
        }

        let anchors = nesting::path(job.model, callee.entry());
        for (depth, anchor) in anchors.iter().enumerate() {
            let nest = match depth {
                0 => "MlirOpPassManager nested = mlirPassManagerGetNestedUnder(\n    manager",
                _ => "nested = mlirOpPassManagerGetNestedUnder(\n    nested",
            };
            let anchor = syntax::literal(anchor);
            lines.push(format!("{nest}, mlirStringRefCreateFromCString({anchor}));"));
        }
        let complain = format!("fprintf(stderr, \"%s\\n\", {}());", api.names.last_error());
        let is_nested = !anchors.is_empty();
        lines.push(match callee {
            Callee::Pass(_) => {
                format!("{}\nelse\n  {complain}", add_pass(names, &setters, is_nested))
            }
            Callee::Pipeline(_) => {
                format!("{}\n  {complain}", add_pipeline(names, &setters, is_nested))
            }
        });
        lines.extend(setters.first().map(|_| format!("{}(options);", names.options_destroy())));

        let header = code(&api.names.header());
        let note = format!("The names are in {header}. `manager` is an `MlirPassManager`.");
        Some(Call { title: self.name(), language: "c", code: lines.join("\n"), note })
    }

    fn setting(&self, Usage { job, group, callee, .. }: Usage, sample: &Sample) -> Option<String> {
        let (api, mut lines) = (Api::new(job.model, group, &job.settings.prefix), Vec::new());
        let call = setter(api, api.names.pass(&callee.entry().name), sample, &mut lines)?;
        Some([lines, vec![call + ";"]].concat().join(" "))
    }
}

/// Creates the pass, and ends in an `if` that adds it.
fn add_pass(names: PassNames, setters: &[String], is_nested: bool) -> String {
    let create = match setters {
        [] => format!("MlirPass pass = {}();", names.create()),
        _ => format!(
            "MlirPass pass = {{NULL}};\nif ({})\n  pass = {}(options);",
            setters.join(" &&\n    "),
            names.create_with_options()
        ),
    };
    let add = if is_nested {
        "mlirOpPassManagerAddOwnedPass(nested, pass);"
    } else {
        "mlirPassManagerAddOwnedPass(manager, pass);"
    };
    format!("{create}\nif (pass.ptr)\n  {add}")
}

/// The head of an `if` that adds the pipeline, and is entered if that fails.
fn add_pipeline(names: PassNames, setters: &[String], is_nested: bool) -> String {
    let manager = if is_nested { "nested" } else { "mlirPassManagerGetAsOpPassManager(manager)" };
    let add = match setters {
        [] => format!("{}({manager})", names.add()),
        _ => format!("{}(\n        {manager}, options)", names.add_with_options()),
    };
    format!("if (!{})", [setters, &[add]].concat().join(" ||\n    !"))
}

/// The call that sets an option. What its arguments point to is declared in `lines`.
fn setter(api: Api, names: PassNames, sample: &Sample, lines: &mut Vec<String>) -> Option<String> {
    let value = (!sample.option.code_only).then(|| setter_arguments(api, sample, lines))?;
    Some(format!("{}(options, {value})", names.setter(&sample.option.flag)))
}

fn setter_arguments(api: Api, sample: &Sample, lines: &mut Vec<String>) -> String {
    let argument = Argument::of(api.model, sample.option);
    let Some(value) = &sample.value else {
        let name = sample.placeholder();
        return match argument {
            Argument::Value(_) | Argument::Pointer(_) => name,
            Argument::Array(_) => format!("{name}, {name}_COUNT"),
            Argument::Map(..) => format!("{name}_KEYS, {name}, {name}_COUNT"),
        };
    };
    // The role keeps a variable apart from C's keywords and from the other variables of the call.
    let mut array = |primitive, role: &str, items: Vec<&Value>| {
        let name = format!("{role}_of_{}", snake(&sample.option.flag));
        let variable = emit::declare(api, CType::Item(primitive), &name);
        let items = joined(items.into_iter().map(|item| literal(api, primitive, item)));
        lines.push(format!("{variable}[] = {{{items}}};"));
        name
    };
    let items = value.items();
    match argument {
        Argument::Value(primitive) => literal(api, primitive, value),
        Argument::Pointer(primitive) => array(primitive, "value", items),
        Argument::Array(primitive) => {
            format!("{}, {}", array(primitive, "values", items.clone()), items.len())
        }
        Argument::Map(key, primitive) => {
            let (keys, values) = items.chunks(2).map(|entry| (entry[0], entry[1])).unzip();
            let (keys, values) = (array(key, "keys", keys), array(primitive, "values", values));
            format!("{keys}, {values}, {}", items.len() / 2)
        }
    }
}

fn literal(api: Api, primitive: Primitive, value: &Value) -> String {
    match primitive {
        Primitive::Enum(declared)
            if let Some((_, value)) = Item::Enum(declared).enum_value(value) =>
        {
            api.names.enum_value(&declared.name, &value.name)
        }
        Primitive::Builtin(Builtin::Char) => {
            format!("'{}'", value.to_string().as_bytes().escape_ascii())
        }
        _ => syntax::constant(value),
    }
}
