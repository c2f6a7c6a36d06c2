//! The steps of a pipeline as Rust: plain `if`s around calls of the runtime's `Steps`.

use super::field::Field;
use super::syntax::{self, literal};
use super::{Context, Paths, conditions};
use crate::check::{Item, Origin};
use crate::model::{
    Builtin, Call, Callee, Constraint, Conversion, Empty, Entry, Forward, IfEmpty, Implementation,
    OptionDef, OptionRef, Part, Piece, Pipeline, Shape, Source, Step,
};
use crate::targets::branches;
use crate::targets::rust::builds_steps;
use crate::targets::rust::names::{GroupNames, PassNames, member};
use crate::targets::writer::{Writer, emit};

/// The method that builds a pipeline which has no `steps`.
pub const BUILD: &str = "build";

/// Implements the runtime's `PipelineOptions` for the options of `pipeline`.
pub fn write(out: &mut Writer, cx: Context, pipeline: &Pipeline) {
    let Paths { host, runtime, ok, .. } = cx.paths;
    let names = PassNames::of(&pipeline.flag);
    let header = format!("{runtime}::PipelineOptions<{host}::CreatedPass> for {}", names.options);
    syntax::implement(out, &header, |out| {
        let parameters = ["&self", &format!("steps: &mut {host}::Steps")];
        out.line(conditions::ALLOWANCE);
        syntax::function(out, "fn add_steps", &parameters, &cx.paths.fallible("()"), |out| {
            match pipeline.written {
                _ if !builds_steps(pipeline) => {
                    emit!(out, "steps.add_call({runtime}::Call::of(self));");
                }
                None => emit!(out, "{}::{BUILD}(self, steps)?;", names.hooks),
                Some(_) => {
                    let body = Body { cx, pipeline };
                    body.refuse_unknown_defaults(out);
                    body.steps(out, &pipeline.steps);
                }
            }
            emit!(out, "{ok}(())");
        });
    });
}

/// The call on the runtime's `Call` that gives `target` the items of a literal.
fn constant(target: &OptionDef, value: &passgen_runtime::Value) -> String {
    let flag = literal(&target.flag);
    let items: Vec<_> = value.items.iter().map(|item| literal(item)).collect();
    match (items.as_slice(), &target.ty.shape) {
        ([], Shape::List | Shape::Map(_)) => format!(".list({flag}, [\"\"; 0])"),
        (_, Shape::Map(_)) => {
            let entries = items.chunks(2).map(|entry| format!("({})", entry.join(", ")));
            format!(".map({flag}, [{}])", entries.collect::<Vec<_>>().join(", "))
        }
        (_, Shape::List) => format!(".list({flag}, [{}])", items.join(", ")),
        ([], _) => format!(".cleared({flag})"),
        ([.., item], _) => format!(".one({flag}, {item})"),
    }
}

/// The calls that follow a forward to `target`, for when its value is empty.
fn exception(forward: &Forward, target: &OptionDef) -> String {
    let Some((empty, if_empty)) = &forward.exception else { return String::new() };
    let flag = literal(&target.flag);
    let omit = match empty {
        Empty::NoItems => format!(".unless_empty({flag})"),
        Empty::ZeroChar => format!(".unless_zero({flag})"),
        // The field is an `Option`, which gives nothing if it is `None`, or else it can be printed.
        Empty::Absent | Empty::Unprintable => String::new(),
    };
    match if_empty {
        IfEmpty::Omit => omit,
        IfEmpty::Instead(default) => {
            format!("{omit}.or_else({flag}, |step| step{})", constant(target, default))
        }
        IfEmpty::Refuse(reason) => format!("{omit}.or_refuse({flag}, {})?", literal(reason)),
    }
}

fn narrowed(conversion: Conversion) -> Option<Builtin> {
    if let Conversion::Narrow(to) = conversion { Some(to) } else { None }
}

#[derive(Clone, Copy)]
struct Body<'a> {
    cx: Context<'a>,
    pipeline: &'a Pipeline,
}

impl<'a> Body<'a> {
    /// A field whose default only C++ knows starts empty, which must not be taken for its value.
    fn refuse_unknown_defaults(self, out: &mut Writer) {
        let Paths { runtime, err, .. } = self.cx.paths;
        let options = self.pipeline.options_with_default_in_code();
        for option in options.filter(|option| option.rust_default.is_none()) {
            let (field, flag) = (member(&option.flag), literal(&option.flag));
            let was_given = format!("{runtime}::Options::was_given(self, {flag})");
            let is_unset = match option.ty.shape {
                Shape::One => format!("self.{field}.is_none()"),
                Shape::Optional => format!("self.{field}.is_none() && !{was_given}"),
                Shape::List | Shape::Map(_) => format!("self.{field}.is_empty() && !{was_given}"),
            };
            let reason = literal(&self.pipeline.unknown_default(option));
            out.block(format_args!("if {is_unset} {{"), "}", |out| {
                emit!(out, "return {err}({runtime}::Error::new({reason}));");
            });
        }
    }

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
                Step::If { .. } => {
                    let condition = |test: &_| conditions::expression(self.cx, self.pipeline, test);
                    branches::write(out, step, condition, |out, steps| self.steps(out, steps));
                }
                Step::Hook(name) => {
                    let hooks = PassNames::of(&self.pipeline.flag).hooks;
                    emit!(out, "{hooks}::{}(self, steps)?;", member(name));
                }
            }
        }
    }

    fn call(self, out: &mut Writer, call: &Call) {
        let found = self.cx.model.callee(call);
        let callee = found.entry();
        let arguments = call.arguments.iter().map(|given| (given.option.of(callee), &given.source));
        let (in_code, in_text): (Vec<_>, Vec<_>) =
            arguments.partition(|(target, _)| target.code_only);

        let mut step = format!("{}::Call::new({})", self.cx.paths.runtime, literal(&call.flag));
        let values: Vec<_> =
            in_text.iter().map(|(target, source)| self.value(out, target, source)).collect();
        if !values.is_empty() {
            emit!(out, "let step = {step}");
            out.indented(|out| out.lines(&(values.join("\n") + ";")));
            "step".clone_into(&mut step);
        }
        let is_extern = self.cx.user.extern_paths.contains_key(&*callee.flag);
        // An options struct would hand C++ every option, where text gives only some.
        let is_in_cpp = match found.callee {
            Callee::Pass(pass) => pass.implementation == Implementation::Mlir,
            Callee::Pipeline(pipeline) => found.origin == Origin::Own && !builds_steps(pipeline),
        };
        if is_in_cpp && found.origin == Origin::Own && !callee.rules.is_empty() {
            // The code behind the flag may be MLIR's, which knows of no rule.
            let (runtime, options_type) = (&self.cx.paths.runtime, self.items_of(callee).0);
            emit!(
                out,
                "{runtime}::Options::check_rules(&{step}.clone().options::<{options_type}>()?)?;"
            );
        }
        if is_in_cpp || (found.origin != Origin::Own && !is_extern) {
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

    /// The calls on the runtime's `Call` that give the option `target` its value. It first writes
    /// what they need.
    fn value(self, out: &mut Writer, target: &OptionDef, source: &Source) -> String {
        let flag = literal(&target.flag);
        match source {
            Source::Test(test) => {
                let holds = conditions::expression(self.cx, self.pipeline, &test.condition);
                format!(".one({flag}, {holds})")
            }
            Source::Forward(forward) => {
                let given = self.field(&forward.option).argument(&flag);
                let narrowed = narrowed(forward.conversion);
                given + &exception(forward, target) + &self.bounds(source, narrowed, target)
            }
            Source::Parts(parts) => {
                let narrowed = parts.iter().find_map(|part| match part {
                    Part::Option(_, conversion) => narrowed(*conversion),
                    _ => None,
                });
                self.parts(out, target, parts) + &self.bounds(source, narrowed, target)
            }
            Source::Literal(value) => constant(target, value),
        }
    }

    fn parts(self, out: &mut Writer, target: &OptionDef, parts: &[Part]) -> String {
        let (flag, is_list) = (literal(&target.flag), target.ty.shape == Shape::List);
        let mut calls = if is_list { format!(".list({flag}, [\"\"; 0])") } else { String::new() };
        for (position, part) in parts.iter().enumerate() {
            let item = match part {
                Part::Option(own, _) => {
                    calls.extend([".and(", &self.field(own).items(), ")"]);
                    continue;
                }
                Part::Text(pieces) => self.text(pieces),
                Part::Steps { wrapper, steps } => {
                    let name =
                        format!("steps_{}_{position}", member(&target.flag).replace("r#", ""));
                    out.block(format_args!("let {name} = steps.text(|steps| {{"), "})?;", |out| {
                        self.steps(out, steps);
                        emit!(out, "{}(())", self.cx.paths.ok);
                    });
                    let wrap = |anchor| {
                        format!("::std::format!(\"{{}}({{{name}}})\", {})", literal(anchor))
                    };
                    wrapper.as_deref().map_or(name.clone(), wrap)
                }
            };
            let call =
                if is_list { format!(".and([{item}])") } else { format!(".one({flag}, {item})") };
            calls += &call;
        }
        calls
    }

    fn text(self, pieces: &[Piece]) -> String {
        if let [Piece::Text(text)] = pieces {
            return literal(text);
        }
        let (mut pattern, mut values) = (String::new(), String::new());
        for piece in pieces {
            match piece {
                Piece::Text(text) => pattern += &text.replace('{', "{{").replace('}', "}}"),
                Piece::Option(own) => {
                    pattern += "{}";
                    values.extend([", ", &self.field(own).printable()]);
                }
            }
        }
        format!("::std::format!({}{values})", literal(&pattern))
    }

    fn field(self, own: &OptionRef) -> Field<'a> {
        Field::new(self.cx, own.of(self.pipeline))
    }

    /// The call that refuses a value from `source` which `target` cannot have, if there is any. An
    /// item may have been `narrowed` to a type.
    fn bounds(self, source: &Source, narrowed: Option<Builtin>, target: &OptionDef) -> String {
        let Context { model, paths: Paths { runtime, some, none, .. }, .. } = self.cx;
        let is_path =
            |own: &&OptionRef| model.item(own.of(self.pipeline)) == Item::Builtin(Builtin::Path);
        let scalar = match narrowed {
            // A path that is not UTF-8 has no text.
            _ if source.forwarded().iter().any(is_path) => Builtin::Path,
            Some(to) => to,
            _ if target.constraint != Constraint::default() => model.item(target).in_text(),
            _ => return String::new(),
        };
        let Constraint { min, max, one_of } = &target.constraint;
        let [min, max] = [min, max].map(|bound| match bound {
            Some(bound) => format!("{some}({})", literal(&bound.to_string())),
            None => (*none).to_owned(),
        });
        let one_of: Vec<_> = one_of.iter().map(|value| literal(&value.to_string())).collect();
        let constraint =
            format!("{runtime}::Constraint::new({min}, {max}, &[{}])", one_of.join(", "));
        let (flag, scalar) = (literal(&target.flag), scalar.runtime());
        format!("\n.within({flag}, {runtime}::Scalar::{scalar:?}, {constraint})?")
    }

    /// An option that has no text is given through its setter.
    fn set_in_code(self, out: &mut Writer, target: &OptionDef, source: &Source) {
        let set = |value: &str| format!("options = options.{}({value});", member(&target.flag));
        match source {
            Source::Test(test) => {
                out.line(set(&conditions::expression(self.cx, self.pipeline, &test.condition)));
            }
            Source::Forward(Forward { option: own, .. }) => {
                let value = format!("self.{}.clone()", member(own));
                if self.cx.model.storage(own.of(self.pipeline)).0 == Shape::Optional {
                    let open = format!("if let {}(value) = {value} {{", self.cx.paths.some);
                    out.block(open, "}", |out| out.line(set("value")));
                } else {
                    out.line(set(&value));
                }
            }
            Source::Literal(_) | Source::Parts(_) => {
                unreachable!("the check refuses text for a code-only option")
            }
        }
    }
}
