//! The file of a pipeline that was inferred from a tool.

use toml_edit::{DocumentMut, Value};

use super::options::{self, Enums};
use super::syntax::{self, Keys};
use crate::check::Checked;
use crate::diagnostic::Lint;
use crate::model::{Anchor, Entry, FORMAT, Group, Model, Pipeline, names};
use crate::registered::infer::Inferred;

/// `model` is what the tool has told, and has the pipeline `told`.
pub fn pipeline(model: &Checked, told: &Entry, inferred: &Inferred) -> String {
    let name = names::pass_name(&told.flag);
    let name = name.strip_suffix("Pipeline").filter(|rest| !rest.is_empty()).unwrap_or(&name);
    let entry = Entry { options: inferred.options.clone().into(), ..told.clone() };
    let group = Group {
        pipelines: vec![Pipeline::new(entry)],
        ..Group::new(told.flag.span.holding(name.to_owned()))
    };
    let enums = Enums::new(model, &group, &Model::default());

    let mut keys = Keys::default();
    keys.text("flag", &told.flag);
    if let Some((key, anchor)) =
        told.anchor.key_and_value().filter(|_| told.anchor != Anchor::Unknown)
    {
        keys.text(key, anchor);
    }
    keys.text("summary", &told.summary);
    keys.texts("allow", (!inferred.inert.is_empty()).then(|| Lint::UnusedOption.name()));
    keys.set("steps", lines(&inferred.steps));
    keys.set(
        "option",
        syntax::tables(inferred.options.iter().map(|it| options::option(it, &enums))),
    );

    let mut file = Keys::default();
    file.set("format", syntax::value(&crate::model::Value::Integer(FORMAT)));
    file.set_within("group", "name", name);
    file.set("enum", enums.declarations());
    file.set("pipeline", syntax::tables([keys]));
    DocumentMut::from(file.0).to_string()
}

/// `text` with its quotes on lines of their own, unless it is one line.
fn lines(text: &str) -> Value {
    if text.contains('\n') { format!("{text}\n").into() } else { text.into() }
}
