//! What Rust callers write.

use super::usage::Sample;
use super::{Call, Language, OptionType, Subject, Usage};
use crate::check::{Checked, Item};
use crate::cpp_text;
use crate::model::names::type_name;
use crate::model::{Builtin, Callee, CustomType, Host, Kind, OptionDef, Shape, Value};
use crate::targets::rust::names::{GroupNames, PassNames, member};
use crate::targets::writer::joined;

pub struct Rust;

impl Language for Rust {
    fn name(&self) -> &'static str {
        "Rust"
    }

    fn symbol(&self, subject: Subject, _prefix: &str) -> Option<String> {
        Some(match subject {
            Subject::Group(name) => GroupNames::of(name).register,
            Subject::Create(entry) if entry.is_pipeline => PassNames::of(entry.flag).add,
            Subject::Create(entry) => PassNames::of(entry.flag).create,
            Subject::Register(entry) => PassNames::of(entry.flag).register,
            Subject::Option { entry, flag, .. } => {
                format!("{}::{}()", PassNames::of(entry.flag).options, member(flag))
            }
            Subject::FieldWithoutAlias(flag) => member(flag),
            Subject::Enum(used) => type_name(&used.declared.name),
            Subject::UnusedEnum(name) => type_name(name),
            Subject::Value(used, name) => {
                format!("{}::{}", type_name(&used.declared.name), type_name(name))
            }
            Subject::PositionalOptions(_) | Subject::NumberedValue(..) => return None,
        })
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        let (shape, item) = model.storage(option);
        let item = match item {
            Item::Builtin(_) | Item::Enum(_) => item.name().to_owned(),
            // A path may be written with or without `::std::`, as in C++.
            Item::Custom(CustomType { rust_type: Some(path), .. }) => cpp_text::bare(path),
            Item::Custom(_) | Item::PassManager | Item::Cpp => Builtin::String.name().to_owned(),
        };
        OptionType { shape: shape.runtime(), item }
    }

    fn call(&self, usage: Usage) -> Option<Call> {
        let names = PassNames::of(&usage.callee.entry().flag);
        let is_mlir = usage.job.settings.host == Host::Mlir;
        let has_options = !usage.samples.is_empty();
        let mut lines = Vec::new();
        if has_options {
            let before = if usage.samples.len() > 1 { "\n    " } else { "" };
            let setters = usage.samples.iter().filter_map(|sample| self.setting(usage, sample));
            let setters = setters.map(|setter| format!("{before}{setter}"));
            let setters = setters.collect::<Vec<_>>().concat();
            lines.push(format!("let options = {}::default(){setters};", names.options));
        }
        let manager = format!("manager{}", usage.nested("nested_under"));
        let borrowed = if is_mlir { format!("&{manager}") } else { "&mut manager".to_owned() };
        lines.push(match (usage.callee, has_options) {
            (Callee::Pass(_), false) => format!("let pass = {}()?;", names.create),
            (Callee::Pass(_), true) => format!("let pass = {}(options)?;", names.create_with),
            (Callee::Pipeline(_), false) => format!("{}({borrowed})?;", names.add),
            (Callee::Pipeline(_), true) => format!("{}({borrowed}, options)?;", names.add_with),
        });
        let mut note = "The names are in the crate that holds the generated Rust.".to_owned();
        if is_mlir {
            lines.extend(usage.callee.as_pass().map(|_| format!("{manager}.add_pass(pass);")));
            note += " `manager` is melior's `PassManager`.";
        } else if usage.callee.as_pipeline().is_some() {
            note += " `manager` is pliron's `Passes`.";
        }
        Some(Call { title: self.name(), language: "rust", code: lines.join("\n"), note })
    }

    fn setting(&self, usage: Usage, sample: &Sample) -> Option<String> {
        Some(format!(".{}({})", member(&sample.option.flag), argument(usage.job.model, sample)))
    }
}

fn argument(model: &Checked, sample: &Sample) -> String {
    let item = model.item(sample.option);
    match (&sample.value, model.shape(sample.option)) {
        (None, _) => sample.placeholder(),
        (Some(Value::Map(entries)), Shape::Map(keys)) => {
            let entries = (entries.iter())
                .map(|(key, value)| format!("({}, {})", literal(keys, key), literal(item, value)));
            format!("[{}]", joined(entries))
        }
        (Some(Value::List(items)), _) => {
            format!("[{}]", joined(items.iter().map(|value| literal(item, value))))
        }
        (Some(value), _) => literal(item, value),
    }
}

fn literal(item: Item, value: &Value) -> String {
    let text = value.to_string();
    match (item, value) {
        _ if let Some((declared, value)) = item.enum_value(value) => {
            format!("{}::{}", type_name(&declared.name), type_name(&value.name))
        }
        (Item::Builtin(Builtin::Char), _) => format!("'{}'", text.escape_default()),
        (Item::Builtin(Builtin::Pipeline), _) => format!("{text:?}.parse()?"),
        (Item::Custom(_), _) if !item.is_foreign() => format!("{text:?}.parse().unwrap()"),
        (Item::Custom(_) | Item::PassManager | Item::Cpp, _) | (_, Value::Text(_)) => {
            format!("{text:?}")
        }
        (_, Value::Integer(_)) if item.kind() == Some(Kind::Float) => text + ".0",
        _ => text,
    }
}
