//! The passes and registered pipelines of MLIR, so that pipeline text can name `cse` with no input.
//!
//! The facts are in `passes.txt`, which the test `upstream_table` makes from an installed MLIR and,
//! for constraints and steps, from `defs/`. They are text because rustc spends no time on a string,
//! and a row is parsed only once it is asked for.
//!
//! A line is a kind, a name and any number of `key=value`, with tabs between them. A line that
//! starts with a tab belongs to the line above: an option to its pass, a value to its enum.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use crate::cpp_text;
use crate::model::{
    Anchor, Builtin, Entry, Enum, EnumValue, Group, Model, OptionDef, Pass, Pipeline, Scalar,
    Shape, Type, Value,
};
use crate::source::{Excerpt, Span, Text};

const TABLE: &str = include_str!("passes.txt");

/// Starts the type name of an option whose enum is in the table, to keep it apart from a project's.
pub const QUALIFIER: &str = "mlir::";

/// A pass or a registered pipeline of MLIR. Every place in it is [`Span::BUILT_IN`].
#[derive(Debug)]
pub struct BuiltIn {
    /// It has no prose. A pipeline's options struct is its name and `Options`, as a pass's is.
    pub pass: Pass,
    pub is_pipeline: bool,
    /// The C++ namespace of the create or build function and the options, such as `mlir::amdgpu`.
    /// `None` where no header declares such a function, so that only the flag reaches it.
    pub namespace: Option<&'static str>,
    /// The header that declares that function.
    pub header: Option<&'static str>,
    /// The function that adds a pipeline to a pass manager, given its options.
    pub builder: Option<&'static str>,
    /// The steps of a pipeline. One that steps cannot express has only the passes that it `runs`.
    pub steps: Option<&'static str>,
}

/// The pass or pipeline that has this `flag`.
pub fn find(flag: &str) -> Option<&'static BuiltIn> {
    let (block, parsed) = INDEX.entries.get(flag)?;
    Some(parsed.get_or_init(|| block.built_in(QUALIFIER)))
}

/// Every flag, in alphabetical order.
pub fn flags<'a>() -> impl Iterator<Item = &'a str> {
    INDEX.entries.keys().map(|flag| &**flag)
}

/// The enum that has this `name`, without the [`QUALIFIER`].
pub fn enumeration(name: &str) -> Option<&'static Enum> {
    let (block, parsed) = INDEX.enums.get(name)?;
    Some(parsed.get_or_init(|| block.enumeration()))
}

/// The whole table, as if it were a project's own definitions.
pub fn model() -> Model {
    let mut model = Model::default();
    for block in blocks() {
        match (block.head().kind(), model.groups.last_mut()) {
            ("group", _) => model.groups.push(Group::new(text(block.head().name()))),
            ("enum", _) => model.enums.push(block.enumeration()),
            ("pipeline", Some(group)) => {
                group.pipelines.push(Pipeline::new(block.built_in("").pass.entry));
            }
            (_, Some(group)) => group.passes.push(block.built_in("").pass),
            (_, None) => {}
        }
    }
    model
}

/// The pipelines that have steps, as if they were a project's own definitions.
pub fn pipelines() -> Model {
    let rows = blocks().filter(|block| block.head().kind() == "pipeline");
    let rows = rows.map(|block| block.built_in(QUALIFIER));
    let declared = rows.filter_map(|row| {
        let written = Some(Excerpt::new(text(row.steps?)));
        Some(Pipeline { written, ..Pipeline::new(row.pass.entry) })
    });
    let group = Group { pipelines: declared.collect(), ..Group::new(text("MLIR")) };
    Model { groups: vec![group], ..Model::default() }
}

/// The kinds of pipeline text that an option can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InnerPipeline {
    /// Steps for the operation that the pass runs on.
    Here,
    /// Steps for operations that the pass chooses.
    Anywhere,
    /// Steps wrapped in their anchor.
    Wrapped,
}

/// What `option` holds, if that is a pipeline. A project's copy of a pass of MLIR counts too.
pub fn inner_pipeline(pass: &Entry, option: &OptionDef) -> Option<InnerPipeline> {
    let class = option.cpp.ty.as_ref().map(|ty| cpp_text::last_name(ty));
    match option_line(&pass.flag, &option.flag).and_then(|line| line.get("steps")) {
        Some("here") => Some(InnerPipeline::Here),
        Some(_) => Some(InnerPipeline::Anywhere),
        None if class == Some("OpPassManager") => Some(InnerPipeline::Wrapped),
        None => (option.ty.scalar == Scalar::Builtin(Builtin::Pipeline))
            .then_some(InnerPipeline::Anywhere),
    }
}

/// Whether the pass acts otherwise when the option is given its default than when it is left out.
pub fn asks_if_given(pass: &str, option: &str) -> bool {
    option_line(pass, option).is_some_and(|line| line.get("asks-if-given").is_some())
}

/// Whether the default of the option is missing from its enum, so that MLIR reads uninitialized
/// memory when it prints the pass without a value.
pub fn is_unprintable(pass: &str, option: &str) -> bool {
    option_line(pass, option).is_some_and(|line| line.get("unprintable").is_some())
}

/// A value for the option, if the pass fails on every input without one.
pub fn needed_value(pass: &str, option: &str) -> Option<&'static str> {
    option_line(pass, option)?.get("needs")
}

fn option_line(pass: &str, option: &str) -> Option<Line> {
    INDEX.entries.get(pass)?.0.members().find(|line| line.name() == option)
}

/// Where each row is, with its parsed form once that was needed.
#[derive(Default)]
struct Index {
    entries: BTreeMap<&'static str, (Block, OnceLock<BuiltIn>)>,
    enums: BTreeMap<&'static str, (Block, OnceLock<Enum>)>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    for block in blocks() {
        let name = block.head().name();
        match block.head().kind() {
            "group" => {}
            "enum" => drop(index.enums.insert(name, (block, OnceLock::new()))),
            _ => drop(index.entries.insert(name, (block, OnceLock::new()))),
        }
    }
    index
});

fn blocks() -> impl Iterator<Item = Block> {
    let mut rest = TABLE;
    TABLE.split_inclusive('\n').filter_map(move |line| {
        let block = Block(rest);
        rest = &rest[line.len()..];
        (!line.starts_with(['\t', '#'])).then_some(block)
    })
}

/// The table from the first line of one row onwards.
#[derive(Clone, Copy)]
struct Block(&'static str);

impl Block {
    fn head(self) -> Line {
        Line(self.0.lines().next().unwrap_or_default())
    }

    fn members(self) -> impl Iterator<Item = Line> {
        self.0.lines().skip(1).map_while(|line| line.strip_prefix('\t')).map(Line)
    }

    fn built_in(self, qualifier: &str) -> BuiltIn {
        let head = self.head();
        let anchor = head.text("anchor").map(Anchor::Operation);
        let options = self.members().map(|line| line.option(qualifier));
        let mut pass = Pass::new(Entry {
            anchor: anchor.or(head.text("interface").map(Anchor::Interface)).unwrap_or(Anchor::Any),
            options: options.collect::<Vec<_>>().into(),
            ..Entry::new(text(head.name()), head.cpp_name())
        });
        pass.dialects = head.all("dialect").map(text).collect();
        pass.runs = head.all("runs").map(text).collect();
        pass.cpp.constructor = head.text("constructor");
        pass.cpp.base = head.text("base");
        BuiltIn {
            pass,
            is_pipeline: head.kind() == "pipeline",
            namespace: head.get("namespace"),
            header: head.get("header"),
            builder: head.get("builder"),
            steps: head.get("steps"),
        }
    }

    fn enumeration(self) -> Enum {
        let value = |line: Line| EnumValue {
            flag: text(line.name()),
            name: line.cpp_name(),
            cpp_value: line.text("cpp"),
            ..EnumValue::default()
        };
        Enum {
            name: text(self.head().name()),
            values: self.members().map(value).collect(),
            cpp_type: self.head().text("cpp"),
            ..Enum::default()
        }
    }
}

#[derive(Clone, Copy)]
struct Line(&'static str);

impl Line {
    fn kind(self) -> &'static str {
        self.0.split('\t').next().unwrap_or_default()
    }

    fn name(self) -> &'static str {
        self.0.split('\t').nth(1).unwrap_or_default()
    }

    fn all(self, key: &'static str) -> impl Iterator<Item = &'static str> {
        self.0.split('\t').skip(2).filter_map(move |fact| fact.strip_prefix(key)?.strip_prefix('='))
    }

    fn get(self, key: &'static str) -> Option<&'static str> {
        self.all(key).next()
    }

    fn text(self, key: &'static str) -> Option<Text> {
        self.get(key).map(text)
    }

    fn cpp_name(self) -> Text {
        text(self.get("name").unwrap_or_default())
    }

    fn option(self, qualifier: &str) -> OptionDef {
        let scalar = match Scalar::from_name(self.get("type").unwrap_or_default()) {
            Scalar::Named(name) => Scalar::Named(format!("{qualifier}{name}")),
            scalar => scalar,
        };
        let builtin = if let Scalar::Builtin(builtin) = scalar { builtin } else { Builtin::String };
        let values = |key| {
            self.all(key).filter_map(move |item| {
                Some(Span::BUILT_IN.holding(Value::parse(builtin.kind(), item.to_owned())?))
            })
        };
        let mut defaults = values("default");
        let (shape, default) = match self.kind() {
            "list" => (Shape::List, Some(Span::BUILT_IN.holding(Value::List(defaults.collect())))),
            _ => (Shape::One, defaults.next()),
        };
        let ty = Span::BUILT_IN.holding(Type::new(shape, scalar));
        let mut option = OptionDef::new(text(self.name()), self.cpp_name(), ty);
        option.default = default;
        option.constraint.min = values("min").next();
        option.constraint.max = values("max").next();
        option.constraint.one_of = values("one-of").collect();
        option.cpp.ty = self.text("cpp");
        option.cpp.default = self.text("cpp-default");
        option
    }
}

fn text(value: &str) -> Text {
    Span::BUILT_IN.holding(value.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_has_every_row_with_its_enums_and_defaults() {
        let model = model();
        let entries: Vec<_> = model.groups.iter().flat_map(Group::entries).collect();
        assert_eq!(entries.len(), flags().count());
        let options: Vec<_> = entries.iter().flat_map(|entry| &entry.options).collect();
        for option in &options {
            if let Scalar::Named(name) = &option.ty.scalar {
                assert!(model.enums.iter().any(|declared| *declared.name == *name), "{name}");
            }
        }
        let defaults = options.iter().filter_map(|option| option.default.as_ref());
        let items: usize = defaults.map(|default| default.items().len()).sum();
        assert_eq!(items, TABLE.matches("\tdefault=").count());
    }
}
