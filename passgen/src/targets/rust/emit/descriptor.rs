//! The static descriptions that the runtime and the hosts read.

use std::fmt::Display;

use super::syntax::literal;
use super::{Context, Paths, docs};
use crate::check::pipeline::nesting;
use crate::check::{Found, Item};
use crate::model::names::type_name;
use crate::model::{
    Anchor, Entry, Enum, Example, History, Implementation, OptionDef, Pass, Pipeline, Removed,
};
use crate::source::Text;
use crate::targets::rust::builds_steps;
use crate::targets::rust::names::PassNames;
use crate::targets::writer::{Writer, emit};
use crate::upstream::classes::Classes;

/// An enum's associated constant. No variant has an underscore inside its name.
pub const OF_ENUM: &str = "ENUM_DESCRIPTOR";

/// A constructor, and the setters that are called on its result.
struct Chain {
    /// Each call up to its arguments, the arguments, and what closes it.
    calls: Vec<(String, Vec<Argument>, &'static str)>,
}

enum Argument {
    Code(String),
    Chain(Chain),
}

impl Chain {
    fn new(paths: &Paths, ty: &str, arguments: impl IntoIterator<Item = String>) -> Self {
        let arguments = arguments.into_iter().map(Argument::Code).collect();
        Self { calls: vec![(format!("{}::{ty}::new(", paths.runtime), arguments, ")")] }
    }

    /// Calls `setter` unless there is no text.
    fn text(self, setter: &str, text: Option<impl Display>) -> Self {
        self.code(setter, text.map(|text| literal(&text.to_string())))
    }

    /// Calls `setter` with `true`, if that `holds`.
    fn switch(self, setter: &str, holds: bool) -> Self {
        self.code(setter, holds.then(|| true.to_string()))
    }

    /// Calls `setter` unless there is no argument.
    fn code(mut self, setter: &str, argument: Option<String>) -> Self {
        let argument = argument.map(|code| vec![Argument::Code(code)]);
        self.calls.extend(argument.map(|argument| (format!(".{setter}("), argument, ")")));
        self
    }

    /// Calls `setter` with a slice, unless that is empty.
    fn slice(mut self, setter: &str, items: impl Iterator<Item = Argument>) -> Self {
        let items: Vec<_> = items.collect();
        if !items.is_empty() {
            self.calls.push((format!(".{setter}(&["), items, "])"));
        }
        self
    }

    fn texts(self, setter: &str, texts: impl Iterator<Item = impl Display>) -> Self {
        self.slice(setter, texts.map(|text| Argument::Code(literal(&text.to_string()))))
    }

    fn chains(self, setter: &str, chains: impl Iterator<Item = Self>) -> Self {
        self.slice(setter, chains.map(Argument::Chain))
    }

    fn history(self, history: &History) -> Self {
        self.texts("with_former_flags", history.former_flags.iter().map(|flag| &flag.value))
            .text("with_deprecation", history.deprecated.as_ref())
    }

    fn removed(self, paths: &Paths, flags: &[Removed]) -> Self {
        self.slice("with_removed", flags.iter().map(|gone| Argument::Code(removed(paths, gone))))
    }

    /// Writes one call to a line, with `end` after the last.
    fn write(&self, out: &mut Writer, end: &str) {
        for (at, (open, arguments, close)) in self.calls.iter().enumerate() {
            let close = format!("{close}{}", if at + 1 == self.calls.len() { end } else { "" });
            if at == 0 {
                write_call(out, open, arguments, &close);
            } else {
                out.indented(|out| write_call(out, open, arguments, &close));
            }
        }
    }
}

fn write_call(out: &mut Writer, open: &str, arguments: &[Argument], close: &str) {
    let code = arguments.iter().map(|argument| match argument {
        Argument::Code(code) => Some(code.as_str()),
        Argument::Chain(_) => None,
    });
    match code.collect::<Option<Vec<_>>>() {
        Some(code) => out.list(open, &code, close),
        None => out.block(open, close, |out| {
            for argument in arguments {
                match argument {
                    Argument::Code(code) => emit!(out, "{code},"),
                    Argument::Chain(chain) => chain.write(out, ","),
                }
            }
        }),
    }
}

pub fn removed(paths: &Paths, Removed { flag, advice }: &Removed) -> String {
    format!("{}::Removed::new({}, {})", paths.runtime, literal(flag), literal(advice))
}

pub fn pass(out: &mut Writer, cx: Context, pass: &Pass) {
    let statistics = (pass.statistics.iter()).map(|counter| {
        Chain::new(
            cx.paths,
            "StatisticDescriptor",
            [literal(&counter.flag), literal(&counter.help)],
        )
    });
    let interface = match &pass.anchor {
        Anchor::Interface(name) => Classes::of_anchors(cx.model).class(name),
        Anchor::Any | Anchor::Unknown | Anchor::Operation(_) => None,
    };
    let interface = interface.map(|class| class.trim_start_matches("::").to_owned());
    let dialects: Vec<_> = pass.all_dialects().cloned().collect();
    let chain = entry(cx, pass, &dialects)
        .text("with_interface", interface.as_ref())
        .chains("with_statistics", statistics)
        .switch("written_in_rust", pass.implementation == Implementation::Rust);
    declare(out, cx, pass, &PassNames::of(&pass.flag).descriptor, &chain);
}

pub fn pipeline(out: &mut Writer, cx: Context, pipeline: &Pipeline) {
    let replaces_mlirs = cx.model.find(&pipeline.flag).is_some_and(Found::replaces_mlirs);
    let is_in_rust = pipeline.implementation == Implementation::Rust
        || (replaces_mlirs && builds_steps(pipeline));
    let chain = entry(cx, pipeline, &[])
        .switch("with_steps", builds_steps(pipeline))
        .switch("written_in_rust", is_in_rust);
    declare(out, cx, pipeline, &PassNames::of(&pipeline.flag).pipeline_descriptor, &chain);
}

fn entry(cx: Context, entry: &Entry, dialects: &[Text]) -> Chain {
    Chain::new(cx.paths, "PassDescriptor", [literal(&entry.flag), literal(&entry.name)])
        .text("with_summary", non_empty(&entry.summary))
        .text("with_anchor", entry.anchor.operation())
        .texts("with_dialects", dialects.iter().map(|dialect| &dialect.value))
        .history(&entry.history)
        .chains("with_options", entry.options.iter().map(|declared| option(cx, declared)))
        .removed(cx.paths, &entry.options.removed)
        .chains("with_examples", entry.examples.iter().map(|shown| example(cx, entry, shown)))
}

fn example(cx: Context, entry: &Entry, Example { input, options, expect }: &Example) -> Chain {
    let pipeline = nesting::example(cx.model, entry, options.as_ref().map_or("", |text| text));
    Chain::new(cx.paths, "ExampleDescriptor", [literal(&pipeline), literal(input)])
        .texts("with_expected", expect.iter())
}

fn declare(out: &mut Writer, cx: Context, entry: &Entry, name: &str, chain: &Chain) {
    out.blank();
    docs::own(out, &format!("Describes `{}`.", *entry.flag));
    emit!(out, "pub static {name}: {}::PassDescriptor =", cx.paths.runtime);
    out.indented(|out| chain.write(out, ";"));
}

fn option(cx: Context, option: &OptionDef) -> Chain {
    let runtime = &cx.paths.runtime;
    let shape = format!("{runtime}::Shape::{:?}", cx.model.storage(option).0.runtime());
    let scalar = |item, user_type: Option<&String>| {
        let variant = match item {
            Item::Builtin(builtin) => format!("{:?}", builtin.runtime()),
            Item::Enum(declared) => {
                format!("Enum(&{}::{OF_ENUM})", user_type.unwrap_or(&type_name(&declared.name)))
            }
            Item::Custom(custom) => format!("Custom({})", literal(&custom.name)),
            Item::PassManager | Item::Cpp => "String".to_owned(),
        };
        format!("{runtime}::Scalar::{variant}")
    };
    let user = cx.user.options.get(&*option.flag);
    let key = cx.model.shape(option).key().map(|&key| scalar(key, user.map(|user| &user.key)));
    let scalar = scalar(cx.model.item(option), user.map(|user| &user.item));
    let constraint = &option.constraint;
    Chain::new(cx.paths, "OptionDescriptor", [literal(&option.flag), shape, scalar])
        .code("with_key", key)
        .switch("with_required", option.required)
        .switch("with_code_only", option.code_only)
        .switch("with_computed_default", option.rust_default.is_some())
        .text("with_help", non_empty(&option.help))
        .text("with_default", cx.model.default_text(option))
        .text("with_min", constraint.min.as_deref())
        .text("with_max", constraint.max.as_deref())
        .texts("with_one_of", constraint.one_of.iter().map(|allowed| &allowed.value))
        .history(&option.history)
}

/// Writes the associated constant that describes `declared`.
pub fn enumeration(out: &mut Writer, paths: &Paths, declared: &Enum) {
    let runtime = &paths.runtime;
    let values = declared.values.iter().map(|value| {
        let arguments = [literal(&value.flag), literal(&value.help)];
        Argument::Chain(Chain::new(paths, "EnumValueDescriptor", arguments).history(&value.history))
    });
    let open = format!("{runtime}::EnumDescriptor::new({}, &[", literal(&declared.name));
    let chain = Chain { calls: vec![(open, values.collect(), "])")] };
    out.line("#[doc(hidden)]");
    emit!(out, "pub const {OF_ENUM}: {runtime}::EnumDescriptor =");
    out.indented(|out| chain.removed(paths, &declared.removed_values).write(out, ";"));
}

fn non_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}
