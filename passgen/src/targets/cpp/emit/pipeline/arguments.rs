//! How one option of a step gets its value. That is by option text, so that the callee sees exactly
//! what it would see in `--pass-pipeline`. Only a value that text cannot make goes into a field.

use passgen_runtime::{OptionDescriptor, Value, mlir_text};

use super::steps::Body;
use crate::check::Item;
use crate::model::{
    Argument, Builtin, Conversion, Empty, Forward, IfEmpty, Implementation, Kind, OptionRef, Part,
    Piece, Shape, Source,
};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::callee::{Route, Target};
use crate::targets::cpp::emit::option::CppOption;
use crate::targets::cpp::emit::{owned_string, parsing, string};
use crate::targets::writer::{Writer, emit};
use crate::upstream::passes::{self, InnerPipeline};

pub struct Setting<'a> {
    body: Body<'a>,
    target: &'a Target<'a>,
    /// The callee's option.
    member: CppOption<'a>,
    source: &'a Source,
}

impl<'a> Setting<'a> {
    pub fn new(body: Body<'a>, target: &'a Target<'a>, argument: &'a Argument) -> Self {
        let member = CppOption::new(body.model, argument.option.of(target.entry));
        Self { body, target, member, source: &argument.source }
    }

    /// Whether the value goes into the callee's struct, which is called `step`.
    pub fn is_field(&self) -> bool {
        let is_object = match self.source {
            Source::Forward(Forward { option, .. }) => {
                self.member.is_object() && self.has_type_of(self.body.own(option).0)
            }
            Source::Literal(_) | Source::Test(_) | Source::Parts(_) => false,
        };
        self.target.takes_fields && (self.member.option.code_only || is_object)
    }

    /// The expression for `$flag` in a hand-written constructor, if this sets that option.
    pub fn constructor_argument(&self, flag: &str) -> Option<String> {
        match self.source {
            _ if self.member.option.flag.value != flag => None,
            Source::Forward(forward) => Some(self.body.own(&forward.option).1),
            Source::Test(test) => Some(self.body.condition(&test.condition)),
            Source::Literal(_) | Source::Parts(_) => None,
        }
    }

    /// Writes the statements that hand the value over.
    pub fn write(&self, out: &mut Writer) {
        match self.source {
            _ if self.target.constructor_takes(self.member.option) => {}
            Source::Parts(parts) => out.block("{", "}", |out| self.parts(out, parts)),
            Source::Literal(value) => self.constant(out, value),
            Source::Test(test) if self.is_field() => {
                emit!(out, "{} = {};", self.field(), self.body.condition(&test.condition));
            }
            Source::Test(test) => {
                let holds = self.body.condition(&test.condition);
                emit!(out, "steps.one({}, {holds}, PASSGEN_SUPPORT::Builtin());", self.flag());
            }
            Source::Forward(forward) => self.forward(out, forward),
        }
    }

    /// Collects the items as text, which the callee then reads as it would any other.
    fn parts(&self, out: &mut Writer, parts: &[Part]) {
        out.line("::llvm::SmallVector<std::string> items;");
        for part in parts {
            match part {
                Part::Option(own, conversion) => self.spread(out, own, *conversion),
                Part::Text(pieces) => {
                    emit!(out, "items.push_back({});", self.text(pieces));
                    self.check_text(out, "items.back()");
                }
                Part::Steps { wrapper, steps } => {
                    let [open, close] = match wrapper {
                        Some(anchor) => [
                            format!("std::string({}) + ", literal(&format!("{anchor}("))),
                            " + \")\"".into(),
                        ],
                        None => Default::default(),
                    };
                    let head = format_args!("items.push_back({open}steps.held([&] {{");
                    out.block(head, &format!("}}){close});"), |out| self.body.steps(out, steps));
                    self.check_text(out, "items.back()");
                }
            }
        }
        let (flag, codec) = (self.flag(), "PASSGEN_SUPPORT::Builtin()");
        match self.member.shape {
            Shape::List => emit!(out, "steps.list({flag}, items, {codec});"),
            shape => {
                emit!(out, "steps.one({flag}, items[0], {codec}, {});", shape == Shape::Optional);
            }
        }
    }

    /// Adds each item of the pipeline's option `own`.
    fn spread(&self, out: &mut Writer, own: &OptionRef, conversion: Conversion) {
        let (own, field) = self.body.own(own);
        let add = |out: &mut Writer, item: &str| {
            self.checks(own, conversion, item).iter().for_each(|check| out.line(check));
            emit!(out, "items.push_back(steps.textOfItem({item}, {}));", printer(own).1);
        };
        match own.shape {
            Shape::One => add(out, &field),
            Shape::Optional => {
                out.block(format_args!("if ({field}) {{"), "}", |out| {
                    add(out, &format!("*{field}"));
                });
            }
            _ => out.block(format_args!("for (const auto &item : {field}) {{"), "}", |out| {
                add(out, "item");
            }),
        }
    }

    fn text(&self, pieces: &[Piece]) -> String {
        let texts = pieces.iter().map(|piece| match piece {
            Piece::Text(text) => string(text),
            Piece::Option(own) => {
                let (own, field) = self.body.own(own);
                format!("steps.textOfItem({field}, {})", printer(own).1)
            }
        });
        format!("PASSGEN_SUPPORT::join({{{}}})", texts.collect::<Vec<_>>().join(", "))
    }

    /// Writes the statements that refuse a text `item` which would not arrive as it is.
    fn check_text(&self, out: &mut Writer, item: &str) {
        let (name, is_text) = (string(&self.name()), self.member.item.kind() == Some(Kind::Text));
        let is_plain = is_text
            && !self.member.is_object()
            && matches!(self.member.item, Item::Builtin(Builtin::String | Builtin::Path));
        if let Some(allowed) =
            parsing::condition(self.member).filter(|_| is_plain && self.is_read_by_mlir())
        {
            let reason = owned_string(&parsing::must_be(self.target.entry, self.member.option));
            emit!(out, "if (const auto &value = {item}; !({allowed})) steps.fail({reason});");
        }
        if self.is_read_by_mlir() && (is_text || self.member.is_foreign()) {
            emit!(out, "steps.carry({item}, {name});");
        }
        if self.is_read_later() {
            emit!(out, "steps.readable({item}, {name});");
        }
    }

    fn constant(&self, out: &mut Writer, value: &Value) {
        let option = self.member.option;
        let scalar = self.member.item.in_text().runtime();
        // Only a message reads the flag of this descriptor, which would have to be static.
        let mut shape = OptionDescriptor::new("", option.ty.shape.runtime(), scalar);
        shape.key = self.member.shape.key().map(|key| key.in_text().runtime());
        let text = if self.is_read_by_mlir() {
            let spelled = mlir_text::pipeline_assignment(&shape, value);
            spelled.or_else(|| mlir_text::assignment("", &shape, value).ok())
        } else {
            Some(format!("={}", shape.text_of(value)))
        };
        let Some(text) = text else {
            let reason =
                format!("{}: MLIR's parser cannot carry {}", self.name(), shape.text_of(value));
            return emit!(out, "steps.fail({});", owned_string(&reason));
        };
        if let Some(steps) = value.items.first().filter(|_| self.is_read_later()) {
            emit!(out, "steps.readable({}, {});", string(steps), string(&self.name()));
        }
        emit!(out, "steps.give({});", string(&format!("{}{text}", option.flag)));
    }

    fn forward(&self, out: &mut Writer, forward: &Forward) {
        let (own, field) = self.body.own(&forward.option);
        let give = |out: &mut Writer, value: &str| self.give(out, own, forward.conversion, value);
        let Some((empty, if_empty)) = &forward.exception else { return give(out, &field) };
        let (is_there, value) = match (empty, own.item) {
            (Empty::Absent, _) => (field.clone(), format!("*{field}")),
            (Empty::ZeroChar, _) => (format!("{field} != '\\0'"), field),
            // A user's type that C++ holds as text starts with none.
            (Empty::NoItems, _) | (Empty::Unprintable, Item::Builtin(Builtin::String)) => {
                (format!("!{field}.empty()"), field)
            }
            (Empty::Unprintable, _) => return give(out, &field),
        };
        emit!(out, "if ({is_there}) {{");
        out.indented(|out| give(out, &value));
        match if_empty {
            IfEmpty::Omit => out.line("}"),
            IfEmpty::Instead(default) => {
                out.block("} else {", "}", |out| self.constant(out, default));
            }
            IfEmpty::Refuse(reason) => {
                out.block("} else {", "}", |out| emit!(out, "steps.fail({});", literal(reason)));
            }
        }
    }

    /// Hands over `value`, which is that of `own` without any `std::optional` around it.
    fn give(&self, out: &mut Writer, own: CppOption, conversion: Conversion, value: &str) {
        if self.is_field() {
            return self.assign(out, own, value);
        }
        let (head, item) = match own.shape {
            Shape::Map(_) => (format!("for (const auto &entry : {value}) "), "entry.second"),
            Shape::List => (format!("for (const auto &item : {value}) "), "item"),
            Shape::One | Shape::Optional => (String::new(), value),
        };
        self.checks(own, conversion, item).iter().for_each(|check| emit!(out, "{head}{check}"));
        let (method, codecs) = printer(own);
        let to_optional = if self.member.shape == Shape::Optional { ", true" } else { "" };
        emit!(out, "steps.{method}({}, {value}, {codecs}{to_optional});", self.flag());
    }

    fn assign(&self, out: &mut Writer, own: CppOption, value: &str) {
        let field = self.field();
        if self.has_type_of(own) {
            emit!(out, "{field} = {value};");
            if self.member.is_object() && matches!(self.target.route, Route::Create(_)) {
                emit!(out, "steps.giveField({});", self.flag());
            }
            return;
        }
        // Text converts between integers of two widths, and between twin enums.
        let ((method, codecs), (_, readers)) = (printer(own), printer(self.member));
        let read = if self.member.shape == Shape::Optional { "optional" } else { method };
        emit!(out, "steps.convert({},", self.subject(own));
        emit!(
            out,
            "    [&](auto &visit) {{ auto copy = {value}; visit.{method}(copy, {codecs}); }},"
        );
        emit!(out, "    [&](auto &visit) {{ visit.{read}({field}, {readers}); }});");
    }

    /// The statements that refuse an `item` of `own` which would not arrive as it is, or which
    /// breaks a constraint that the callee does not know of.
    fn checks(&self, own: CppOption, conversion: Conversion, item: &str) -> Vec<String> {
        let (mut checks, subject) = (Vec::new(), self.subject(own));
        let fitted = match conversion {
            Conversion::Widen(to) | Conversion::Narrow(to) if !own.is_foreign() => {
                Some(format!("steps.fit<{}>({item}, {subject})", to.row().cpp))
            }
            _ => None,
        };
        match self.allowed(own).filter(|_| self.is_read_by_mlir()) {
            Some(allowed) => {
                let reason = owned_string(&parsing::must_be(self.target.entry, self.member.option));
                let value = fitted.as_deref().unwrap_or(item);
                checks.push(format!(
                    "if (const auto &value = {value}; !({allowed})) steps.fail({reason});"
                ));
            }
            None => checks.extend(fitted.map(|call| call + ";")),
        }
        let is_text = own.item.kind() == Some(Kind::Text) && !own.is_object();
        if is_text && own.keys().is_none() && self.is_read_by_mlir() {
            checks.push(format!("steps.carry({item}, {subject});"));
        }
        if is_text && self.is_read_later() {
            checks.push(format!("steps.readable({item}, {subject});"));
        }
        checks
    }

    /// What holds of a `value` of `own` that the callee's constraint allows.
    fn allowed(&self, own: CppOption) -> Option<String> {
        let Item::Enum(_) = own.item else { return parsing::condition(self.member) };
        let flags = self.member.option.constraint.one_of.iter().map(ToString::to_string);
        let flags: Vec<_> = flags.collect();
        (!flags.is_empty()).then(|| own.is_among("value", &flags))
    }

    /// Whether the option's text may be read by MLIR's parser, which changes some strings.
    fn is_read_by_mlir(&self) -> bool {
        match self.target.route {
            Route::Plan => false,
            _ if self.target.entry.implementation == Implementation::Rust => false,
            _ => !self.target.is_generated || self.member.is_foreign(),
        }
    }

    /// Whether the option is a string that MLIR reads as steps, perhaps ignoring their mistakes.
    fn is_read_later(&self) -> bool {
        let kind = passes::inner_pipeline(self.target.entry, self.member.option);
        kind.is_some_and(|kind| kind != InnerPipeline::Wrapped) && !self.member.is_object()
    }

    fn has_type_of(&self, own: CppOption) -> bool {
        let types = |member: CppOption| {
            (member.item_type().to_owned(), member.keys().map(|keys| keys.item_type().to_owned()))
        };
        // Two files may spell one type of the user's differently, so the compiler compares those.
        types(own) == types(self.member) || matches!(own.item, Item::Custom(_))
    }

    fn field(&self) -> String {
        format!("step.{}", self.member.option.name)
    }

    fn flag(&self) -> String {
        literal(&self.member.option.flag)
    }

    fn name(&self) -> String {
        format!("option `{}` of `{}`", self.member.option.flag, self.target.entry.flag)
    }

    /// The literal with which a message names both ends of a forward from `own`.
    fn subject(&self, own: CppOption) -> String {
        let (from, pipeline) = (&own.option.flag, &self.body.pipeline.flag);
        string(&format!("option `{from}` of `{pipeline}`, as {}", self.name()))
    }
}

/// The method that prints a value of `member` which is there, and the codecs that it takes.
fn printer(member: CppOption) -> (&'static str, String) {
    // An enum's flags are known even where only its own parser may read them.
    let codec = |member: CppOption| match member.item {
        Item::Enum(declared) => parsing::enum_codec(member, declared),
        _ => parsing::codec(member),
    };
    match member.shape {
        Shape::Map(key) => ("map", format!("{}, {}", codec(member.of_key(key)), codec(member))),
        Shape::List => ("list", codec(member)),
        Shape::One | Shape::Optional => ("one", codec(member)),
    }
}
