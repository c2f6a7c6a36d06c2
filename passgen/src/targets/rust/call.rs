//! The Rust statements that add a pass to a `manager`, for the site.

use super::names::{self, PassNames};
use crate::model::names::type_name;
use crate::model::{Host, Kind, Value};
use crate::targets::{Call, Usage};

pub fn call(usage: Usage) -> Call {
    let names = PassNames::of(&usage.pass.flag);
    let mut lines = Vec::new();
    let mut create = format!("{}()?", names.create);
    if let Some(sample) = usage.sample {
        let items = sample.joined(|value| match value {
            _ if let Some((declared, value)) = sample.enum_value(value) => {
                format!("{}::{}", type_name(&declared.name), type_name(&value.name))
            }
            Value::Integer(whole) if sample.item.kind() == Some(Kind::Float) => {
                format!("{whole}.0")
            }
            Value::Text(text) => format!("{text:?}"),
            _ => value.to_string(),
        });
        let value = if sample.is_list() { format!("[{items}]") } else { items };
        let setter = names::member(&sample.option.flag);
        lines.push(format!("let options = {}::default().{setter}({value});", names.options));
        create = format!("{}(options)?", names.create_with);
    }
    lines.push(format!("let pass = {create};"));
    let mut note = "The names are in the crate that holds the generated Rust.".to_owned();
    if usage.job.settings.host == Host::Mlir {
        lines.push(format!("manager{}.add_pass(pass);", usage.nested("nested_under")));
        note += " `manager` is melior's `PassManager`.";
    }
    Call { title: "Rust", language: "rust", code: lines.join("\n"), note }
}
