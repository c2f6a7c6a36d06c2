//! The steps of a pipeline as Rust: plain `if`s around calls of the runtime's `Steps`.

use super::field::Field;
use super::syntax::{self, literal};
use super::{Context, Paths, conditions};
use crate::check::{Item, Origin};
use crate::model::{Builtin, Call, Callee, Entry, OptionDef, Pipeline, Shape, Source, Step};
use crate::targets::rust::names::{GroupNames, PassNames, member};
use crate::targets::rust::{builds_steps, option};
use crate::targets::writer::{Writer, emit};

/// The method that builds a pipeline which has no `steps`.
pub const BUILD: &str = "build";

/// The conditions and the nesting are the user's, and are written as they stand.
const ALLOWANCE: &str =
    "#[allow(unused_comparisons, unused_variables, clippy::all, clippy::pedantic)]";

/// Implements the runtime's `PipelineOptions` for the options of `pipeline`.
pub fn write(out: &mut Writer, cx: Context, pipeline: &Pipeline) {
    let Paths { host, runtime, ok, .. } = cx.paths;
    let names = PassNames::of(&pipeline.flag);
    let header = format!("{runtime}::PipelineOptions<{host}::CreatedPass> for {}", names.options);
    syntax::implement(out, &header, |out| {
        let parameters = ["&self", &format!("steps: &mut {host}::Steps")];
        out.line(ALLOWANCE);
        syntax::function(out, "fn add_steps", &parameters, &cx.paths.fallible("()"), |out| {
            match pipeline.written {
                _ if !builds_steps(pipeline) => {
                    emit!(out, "steps.add_call({runtime}::Call::of(self));");
                }
                None => emit!(out, "{}::{BUILD}(self, steps)?;", names.hooks),
                Some(_) => Body { cx, pipeline }.steps(out, &pipeline.steps),
            }
            emit!(out, "{ok}(())");
        });
    });
}

/// Whether the integer type `to` lacks some values of `from`.
fn is_narrowed(from: Builtin, to: Builtin) -> bool {
    let ranges = from.runtime().integer_range().zip(to.runtime().integer_range());
    ranges.is_some_and(|(from, to)| !to.contains(from.start()) || !to.contains(from.end()))
}

#[derive(Clone, Copy)]
struct Body<'a> {
    cx: Context<'a>,
    pipeline: &'a Pipeline,
}

impl Body<'_> {
    fn steps(self, out: &mut Writer, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Call(call) => self.call(out, call),
                Step::Nest { anchor, steps } => {
                    out.block(
                        format_args!("steps.nest({}, |steps| {{", literal(anchor)),
                        "})?;",
                        |out| {
                            self.steps(out, steps);
                            emit!(out, "{}(())", self.cx.paths.ok);
                        },
                    );
                }
                Step::If { .. } => self.branches(out, std::slice::from_ref(step)),
                Step::Hook(name) => {
                    let hooks = PassNames::of(&self.pipeline.flag).hooks;
                    emit!(out, "{hooks}::{}(self, steps)?;", member(name));
                }
            }
        }
    }

    /// Writes an `if`, which is all of `rest`, with each `else if` that follows.
    fn branches(self, out: &mut Writer, mut rest: &[Step]) {
        let mut keyword = "if";
        while let [Step::If { test, then, otherwise }] = rest {
            let condition = conditions::expression(self.cx, self.pipeline, &test.condition);
            emit!(out, "{keyword} {condition} {{");
            out.indented(|out| self.steps(out, then));
            (keyword, rest) = ("} else if", otherwise);
        }
        if !rest.is_empty() {
            out.line("} else {");
            out.indented(|out| self.steps(out, rest));
        }
        out.line("}");
    }

    fn call(self, out: &mut Writer, call: &Call) {
        let found = self.cx.model.find(&call.flag).expect("the check has found each callee");
        let callee = found.entry();
        let arguments =
            call.arguments.iter().map(|given| (option(callee, &given.option), &given.source));
        let (in_code, in_text): (Vec<_>, Vec<_>) =
            arguments.partition(|(target, _)| target.code_only);

        let mut step = format!("{}::Call::new({})", self.cx.paths.runtime, literal(&call.flag));
        let values: Vec<_> =
            in_text.iter().map(|(target, source)| self.value(target, source)).collect();
        if !values.is_empty() {
            emit!(out, "let step = {step}");
            out.indented(|out| out.lines(&(values.join("\n") + ";")));
            "step".clone_into(&mut step);
        }
        let is_extern = self.cx.user.extern_paths.contains_key(&*callee.flag);
        if !matches!(found.origin, Origin::Own) && !is_extern {
            return emit!(out, "steps.add_call({step});");
        }

        let (options_type, create) = self.items_of(callee);
        let mut options = format!("{step}.options()?");
        if !in_code.is_empty() {
            emit!(out, "let mut options: {options_type} = {options};");
            for (target, source) in in_code {
                self.set_in_code(out, target, source);
            }
            "options".clone_into(&mut options);
        }
        match found.callee {
            Callee::Pass(_) => out.list("steps.add_with(", &[create, options], ");"),
            Callee::Pipeline(_) => emit!(out, "steps.add_pipeline::<{options_type}>({options})?;"),
        }
    }

    /// The options struct and the create function of a pass or pipeline whose Rust is at hand.
    fn items_of(self, callee: &Entry) -> (String, String) {
        let Context { model, paths, user } = self.cx;
        if let Some(structure) = user.callees.get(&*callee.flag) {
            let options = format!("<{structure} as {}::Part<0>>::Type", paths.runtime);
            return (options, format!("{structure}::PASSGEN_CREATE"));
        }
        let group_of = |entry: &Entry| model.group_of(&entry.flag).map(|group| &group.name.value);
        let other_group = group_of(callee).filter(|group| Some(*group) != group_of(self.pipeline));
        let module = super::expanded_in(model, callee)
            .or_else(|| {
                other_group.map(|group| format!("super::{}::", GroupNames::of(group).module))
            })
            .or_else(|| user.extern_paths.get(&*callee.flag).map(|module| format!("{module}::")))
            .unwrap_or_default();
        let names = PassNames::of(&callee.flag);
        (format!("{module}{}", names.options), format!("{module}{}", names.create_with))
    }

    /// The calls on the runtime's `Call` that give the option `target` its value.
    fn value(self, target: &OptionDef, source: &Source) -> String {
        let flag = literal(&target.flag);
        match source {
            Source::Test(test) => {
                let holds = conditions::expression(self.cx, self.pipeline, &test.condition);
                format!(".one({flag}, {holds})")
            }
            Source::Forward(own) => self.forward(option(self.pipeline, own), target),
            Source::Literal(value) => {
                let items: Vec<_> = value.items.iter().map(|item| literal(item)).collect();
                match (items.as_slice(), target.ty.shape) {
                    ([], Shape::List) => format!(".list({flag}, [\"\"; 0])"),
                    (_, Shape::List) if target.ty.key.is_some() => {
                        let entries =
                            items.chunks(2).map(|entry| format!("({})", entry.join(", ")));
                        format!(".map({flag}, [{}])", entries.collect::<Vec<_>>().join(", "))
                    }
                    (_, Shape::List) => format!(".list({flag}, [{}])", items.join(", ")),
                    ([], _) => format!(".cleared({flag})"),
                    ([.., item], _) => format!(".one({flag}, {item})"),
                }
            }
        }
    }

    fn forward(self, own: &OptionDef, target: &OptionDef) -> String {
        let Context { model, paths, .. } = self.cx;
        let flag = literal(&target.flag);
        let mut calls = Field::new(self.cx, own).argument(&flag);
        let has_items_by_default = target.rust_default.is_some()
            || target.default.as_ref().is_some_and(|default| !default.items().is_empty());
        if own.ty.shape == Shape::List && !has_items_by_default {
            calls = format!("{calls}.unless_empty({flag})");
        }
        let bound = match (model.item(own), model.item(target)) {
            (Item::Builtin(Builtin::Path), _) => Builtin::Path,
            (Item::Builtin(from), Item::Builtin(to)) if is_narrowed(from, to) => to,
            _ => return calls,
        };
        format!("{calls}.within({flag}, {}::Scalar::{:?})?", paths.runtime, bound.runtime())
    }

    /// An option that has no text is given through its setter.
    fn set_in_code(self, out: &mut Writer, target: &OptionDef, source: &Source) {
        let set = |value: &str| format!("options = options.{}({value});", member(&target.flag));
        match source {
            Source::Test(test) => {
                out.line(set(&conditions::expression(self.cx, self.pipeline, &test.condition)));
            }
            Source::Forward(own) => {
                let value = format!("self.{}.clone()", member(own));
                if self.cx.model.portable_shape(option(self.pipeline, own)) == Shape::Optional {
                    let open = format!("if let {}(value) = {value} {{", self.cx.paths.some);
                    out.block(open, "}", |out| out.line(set("value")));
                } else {
                    out.line(set(&value));
                }
            }
            Source::Literal(_) => unreachable!("the check refuses text for a code-only option"),
        }
    }
}
