//! How to call a pass in each language. The code is statements that add it to a `manager`.

use super::Site;
use super::sample::Sample;
use crate::check::{self, Item};
use crate::diagnostic::Diagnostics;
use crate::emit::c_api::{Api, Argument, CType};
use crate::emit::cpp::option::CppOption;
use crate::emit::markdown::text::code;
use crate::emit::{Host, c_header};
use crate::model::{Builtin, Enum, EnumValue, Group, Implementation, Pass, Value};
use crate::names::{c, cpp, rust};
use crate::pipeline::nesting;

pub struct Call {
    pub title: &'static str,
    pub language: &'static str,
    pub code: String,
    /// Markdown: what the code needs around it.
    pub note: String,
}

/// One call for each language that can make it.
pub fn all(site: Site, group: &Group, pass: &Pass) -> Vec<Call> {
    let sample = Sample::of(site.model, pass);
    let caller = Caller { site, group, pass, sample: sample.as_ref() };
    let mut calls = vec![caller.pipeline(), caller.rust()];
    if site.settings.host == Host::Mlir {
        calls.push(caller.c());
        if pass.implementation == Implementation::Mlir
            && check::cpp::check(site.model, pass, &mut Diagnostics::default())
        {
            calls.push(caller.cpp());
        }
    }
    calls
}

#[derive(Clone, Copy)]
struct Caller<'a> {
    site: Site<'a>,
    group: &'a Group,
    pass: &'a Pass,
    sample: Option<&'a Sample<'a>>,
}

impl Caller<'_> {
    fn pipeline(self) -> Call {
        let options = self.sample.map(|it| it.assignment(self.site.model)).unwrap_or_default();
        let note = match self.site.settings.host {
            Host::Mlir => "For `--pass-pipeline`, in a tool that has registered the pass.",
            Host::Pliron => "For `add_pipeline`, with a registry that has the pass.",
        };
        let code = nesting::pipeline(self.pass, &options);
        Call { title: "Pipeline text", language: "text", code, note: note.to_owned() }
    }

    fn rust(self) -> Call {
        let names = rust::PassNames::of(&self.pass.flag);
        let mut lines = Vec::new();
        let mut create = format!("{}()?", names.create);
        if let Some(sample) = self.sample {
            let item = self.site.model.item(sample.option);
            let items = joined(sample, |value| match (item, value) {
                (Item::Enum(declared), _) if let Some(value) = enum_value(declared, value) => {
                    format!("{}::{}", rust::type_name(&declared.name), rust::type_name(&value.name))
                }
                (Item::Builtin(Builtin::F64), Value::Integer(whole)) => format!("{whole}.0"),
                (_, Value::Text(text)) => format!("{text:?}"),
                _ => value.to_string(),
            });
            let value = if sample.is_list() { format!("[{items}]") } else { items };
            let setter = rust::member(&sample.option.flag);
            lines.push(format!("let options = {}::default().{setter}({value});", names.options));
            create = format!("{}(options)?", names.create_with);
        }
        lines.push(format!("let pass = {create};"));
        let mut note = "The names are in the crate that holds the generated Rust.".to_owned();
        if self.site.settings.host == Host::Mlir {
            lines.push(format!("manager{}.add_pass(pass);", self.nested("nested_under")));
            note += " `manager` is melior's `PassManager`.";
        }
        Call { title: "Rust", language: "rust", code: lines.join("\n"), note }
    }

    fn c(self) -> Call {
        let group = c::GroupNames { prefix: &self.site.settings.prefix, group: &self.group.name };
        let names = group.pass(&self.pass.name);
        let mut lines = Vec::new();
        if let Some(sample) = self.sample {
            let value = self.c_value(group, sample, &mut lines);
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
        for (depth, anchor) in nesting::path(self.pass).into_iter().enumerate() {
            let nest = match depth {
                0 => "MlirOpPassManager nested = mlirPassManagerGetNestedUnder(\n    manager",
                _ => "nested = mlirOpPassManagerGetNestedUnder(\n    nested",
            };
            let anchor = c_header::literal(anchor);
            lines.push(format!("{nest}, mlirStringRefCreateFromCString({anchor}));"));
            add = "mlirOpPassManagerAddOwnedPass(nested, pass);";
        }
        let complain = format!("fprintf(stderr, \"%s\\n\", {}());", group.last_error());
        lines.push(format!("if (pass.ptr)\n  {add}\nelse\n  {complain}"));
        lines.extend(self.sample.map(|_| format!("{}(options);", names.options_destroy)));

        let header = code(&group.header());
        let note = format!("The names are in {header}. `manager` is an `MlirPassManager`.");
        Call { title: "C", language: "c", code: lines.join("\n"), note }
    }

    /// The arguments of the setter. What they point to is declared in `lines`.
    fn c_value(self, group: c::GroupNames, sample: &Sample, lines: &mut Vec<String>) -> String {
        let item = self.site.model.item(sample.option);
        let items = joined(sample, |value| match item {
            Item::Enum(declared) if let Some(value) = enum_value(declared, value) => {
                group.enum_value(&declared.name, &value.name)
            }
            _ => match value {
                Value::Text(text) => c_header::literal(text),
                // C and C++ write numbers alike.
                _ => CppOption::new(self.site.model, sample.option).value(value),
            },
        });
        let api = Api { model: self.site.model, names: group };
        let declare = |item, name| c_header::declare(api, CType::Item(item), name);
        match Argument::of(self.site.model, sample.option) {
            Argument::Value(_) => items,
            Argument::Pointer(primitive) => {
                lines.push(format!("{} = {items};", declare(primitive, "value")));
                "&value".to_owned()
            }
            Argument::Array(primitive) => {
                lines.push(format!("{} = {{{items}}};", declare(primitive, "values[]")));
                format!("values, {}", sample.items.len())
            }
        }
    }

    fn cpp(self) -> Call {
        let names = cpp::PassNames::of(&self.pass.name);
        let file = code(&cpp::FileNames { group: &self.group.name }.passes());
        let mut note = format!("The names are in the header that includes {file}.");
        let mut lines = Vec::new();
        let create = match (&self.pass.cpp.constructor, self.sample) {
            (Some(written), _) => {
                "The pass has a create function of its own.".clone_into(&mut note);
                written.to_string()
            }
            (None, Some(sample)) => {
                let option = CppOption::new(self.site.model, sample.option);
                let items = joined(sample, |value| option.value(value));
                let value = if sample.is_list() { format!("{{{items}}}") } else { items };
                lines.push(format!("{} options;", names.options));
                lines.push(format!("options.{} = {value};", sample.option.name));
                format!("{}(options)", names.create)
            }
            (None, None) => format!("{}()", names.create),
        };
        lines.push(format!("manager{}.addPass({create});", self.nested("nest")));
        note += " `manager` is an `mlir::PassManager`.";
        Call { title: "C++", language: "cpp", code: lines.join("\n"), note }
    }

    /// The calls of `method` that lead from the top manager to that of the pass.
    fn nested(self, method: &str) -> String {
        let calls = nesting::path(self.pass).into_iter();
        calls.map(|anchor| format!(".{method}({anchor:?})")).collect::<Vec<_>>().concat()
    }
}

fn joined(sample: &Sample, literal: impl Fn(&Value) -> String) -> String {
    sample.items.iter().map(literal).collect::<Vec<_>>().join(", ")
}

fn enum_value<'a>(declared: &'a Enum, value: &Value) -> Option<&'a EnumValue> {
    let flag = value.to_string();
    declared.values.iter().find(|it| it.flags().any(|it| **it == flag))
}
