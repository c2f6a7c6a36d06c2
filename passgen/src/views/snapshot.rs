//! The checked model as JSON, which is itself an input.

use serde_json::{Map, Value as Json, json};

use crate::check::Checked;
use crate::diagnostic::{Level, Levels};
use crate::model::{
    CppSpelling, CustomType, Entry, Enum, EnumValue, Example, FORMAT, Group, History, OptionDef,
    Pass, Pipeline, Removed, Rule, Statistic, Summary, ToolFacts, Value,
};
use crate::source::{Spanned, Text};

pub fn text(model: &Checked) -> String {
    let root = Object::default()
        .always("format", &Value::Integer(FORMAT))
        .always("groups", list(&model.groups, group))
        .with("enums", model.enums.iter().map(enumeration).collect::<Json>())
        .with("types", model.types.iter().map(custom_type).collect::<Json>())
        .with("dialects", model.dialects.iter().map(spelling).collect::<Json>())
        .with("anchors", model.anchors.iter().map(spelling).collect::<Json>());
    format!("{:#}\n", Json::from(root))
}

#[derive(Default)]
struct Object(Map<String, Json>);

impl Object {
    fn always(mut self, key: &str, value: impl Into<Json>) -> Self {
        self.0.insert(key.to_owned(), value.into());
        self
    }

    /// Leaves out a key that says nothing.
    fn with(self, key: &str, value: impl Into<Json>) -> Self {
        match value.into() {
            Json::Array(items) if items.is_empty() => self,
            Json::Object(entries) if entries.is_empty() => self,
            Json::String(text) if text.is_empty() => self,
            value => self.given(key, value),
        }
    }

    /// Leaves out only an absent value, where an empty one has a meaning.
    fn given(self, key: &str, value: impl Into<Json>) -> Self {
        match value.into() {
            Json::Null => self,
            value => self.always(key, value),
        }
    }

    /// The first keys of a pass or a pipeline.
    fn introducing(entry: &Entry) -> Self {
        let named = Self::default().always("name", &entry.name).always("flag", &entry.flag);
        let anchor = entry.anchor.key_and_value().into_iter();
        anchor
            .fold(named, |named, (key, value)| named.always(key, value))
            .always("implementation", entry.implementation.name())
            .summary(&entry.summary)
            .with("description", &*entry.description)
    }

    /// The keys of a pass or a pipeline that follow its options.
    fn concluding(self, entry: &Entry) -> Self {
        let rule = |rule: &Rule| {
            Object::default().always("holds", &rule.holds.text).always("message", &*rule.message)
        };
        self.with("rules", list(&entry.rules, rule))
            .with("examples", list(&entry.examples, example))
            .history(&entry.history)
            .levels(&entry.levels)
            .with("former-names", texts(&entry.former_names))
            .with("former-groups", texts(&entry.former_groups))
            .with("removed", list(&entry.options.removed, removed))
    }

    fn summary(self, summary: &Summary) -> Self {
        self.with("summary", &**summary)
            .given("summary-has-code", summary.has_code().then_some(true))
    }

    fn levels(self, levels: &Levels) -> Self {
        let add = |object: Self, level: Level| {
            object.with(level.name(), levels.names(level).collect::<Json>())
        };
        Level::ALL.into_iter().fold(self, add)
    }

    fn history(self, history: &History) -> Self {
        self.with("former-flags", texts(&history.former_flags))
            .given("deprecated", history.deprecated.as_deref())
    }
}

impl From<Object> for Json {
    fn from(object: Object) -> Self {
        Self::Object(object.0)
    }
}

impl From<&Text> for Json {
    fn from(text: &Text) -> Self {
        text.as_str().into()
    }
}

impl From<&Spanned<Value>> for Json {
    fn from(spanned: &Spanned<Value>) -> Self {
        Self::from(&spanned.value)
    }
}

fn list<T>(items: &[T], object: impl Fn(&T) -> Object) -> Json {
    items.iter().map(object).collect()
}

fn texts(texts: &[Text]) -> Json {
    texts.iter().collect()
}

fn group(group: &Group) -> Object {
    Object::default()
        .always("name", &group.name)
        .summary(&group.summary)
        .with("description", &*group.description)
        .with("former-names", texts(&group.former_names))
        .levels(&group.levels)
        .given("tool", group.tool.as_ref().map(tool))
        .always("passes", list(&group.passes, pass))
        .with("pipelines", list(&group.pipelines, pipeline))
        .with("removed", list(&group.removed_passes, removed))
}

fn tool(tool: &ToolFacts) -> Object {
    Object::default()
        .always("program", &*tool.program)
        .with("dialects", json!(tool.dialects))
        .with("nests", json!(tool.nests))
        .with("other-flags", json!(tool.other_flags))
}

fn pass(pass: &Pass) -> Object {
    let cpp = Object::default()
        .given("constructor", pass.cpp.constructor.as_ref())
        .given("base", pass.cpp.base.as_ref())
        .given("dialects", pass.cpp.dialects.as_deref().map(texts));
    Object::introducing(pass)
        .with("dialects", texts(&pass.dialects))
        .with("runs", texts(&pass.runs))
        .with("runs-after", texts(&pass.runs_after))
        .with("removes", texts(&pass.removes))
        .always("options", list(&pass.options, option))
        .with("statistics", list(&pass.statistics, statistic))
        .concluding(pass)
        .with("cpp", cpp)
        .with("rust", Object::default().given("state", pass.rust_state.as_ref()))
}

fn pipeline(pipeline: &Pipeline) -> Object {
    Object::introducing(pipeline)
        .always("options", list(&pipeline.options, option))
        .given("steps", pipeline.written.as_ref().map(|steps| &steps.text))
        .given("private", pipeline.is_private.then_some(true))
        .with("leaves", texts(&pipeline.leaves))
        .concluding(pipeline)
}

fn option(option: &OptionDef) -> Object {
    let cpp = Object::default()
        .given("type", option.cpp.ty.as_ref())
        .given("default", option.cpp.default.as_ref())
        .given("flags", option.cpp.flags.as_ref());
    Object::default()
        .always("flag", &option.flag)
        .always("name", &option.name)
        .always("type", option.ty.to_string())
        .always("default", option.default.as_ref())
        .given("required", option.required.then_some(true))
        .given("code-only", option.code_only.then_some(true))
        .with("help", &*option.help)
        .given("min", option.constraint.min.as_ref())
        .given("max", option.constraint.max.as_ref())
        .with("one-of", option.constraint.one_of.iter().collect::<Json>())
        .history(&option.history)
        .levels(&option.levels)
        .with("cpp", cpp)
        .with("rust", Object::default().given("default", option.rust_default.as_ref()))
}

fn statistic(statistic: &Statistic) -> Object {
    Object::default()
        .always("flag", &statistic.flag)
        .always("name", &statistic.name)
        .with("help", &*statistic.help)
}

fn example(example: &Example) -> Object {
    Object::default()
        .always("input", &example.input)
        .given("options", example.options.as_ref())
        .with("expect", texts(&example.expect))
}

fn removed(removed: &Removed) -> Object {
    Object::default().always("flag", &removed.flag).always("advice", &*removed.advice)
}

fn enumeration(enumeration: &Enum) -> (&str, Object) {
    let object = Object::default()
        .with("help", &*enumeration.help)
        .always("values", list(&enumeration.values, enum_value))
        .with("removed", list(&enumeration.removed_values, removed))
        .levels(&enumeration.levels)
        .with("cpp", typed(enumeration.cpp_type.as_ref()));
    (&enumeration.name, object)
}

fn enum_value(value: &EnumValue) -> Object {
    Object::default()
        .always("name", &value.name)
        .always("flag", &value.flag)
        .with("help", &*value.help)
        .history(&value.history)
        .with("cpp", Object::default().given("value", value.cpp_value.as_ref()))
}

fn custom_type(custom: &CustomType) -> (&str, Object) {
    let object = Object::default()
        .with("help", &*custom.help)
        .with("rust", typed(custom.rust_type.as_ref()))
        .with("cpp", typed(custom.cpp_type.as_ref()));
    (&custom.name, object)
}

fn spelling(spelling: &CppSpelling) -> (&str, Object) {
    (&spelling.name, Object::default().always("cpp", typed(Some(&spelling.class))))
}

fn typed(name: Option<&Text>) -> Object {
    Object::default().given("type", name)
}
