//! How one option of a step gets its value: in a field of the callee's struct, or as option text.

use super::callee::Target;
use super::steps::Body;
use crate::check::Item;
use crate::cpp_text;
use crate::model::{Argument, Builtin, EnumValue, Shape, Source, Value};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::emit::option::CppOption;
use crate::targets::cpp::emit::{parsing, string};
use crate::targets::writer::{Writer, emit};

pub struct Setting<'a> {
    body: Body<'a>,
    target: &'a Target<'a>,
    /// The callee's option.
    member: CppOption<'a>,
    source: &'a Source,
}

impl<'a> Setting<'a> {
    pub fn new(body: Body<'a>, target: &'a Target<'a>, argument: &'a Argument) -> Self {
        let option = target.entry.options.iter().find(|known| known.flag.value == argument.option);
        let option = option.expect("a checked step sets an option of its callee");
        Self { body, target, member: CppOption::new(body.model, option), source: &argument.source }
    }

    pub fn is_required(&self) -> bool {
        self.member.option.required
    }

    /// Whether C++ can spell the value, which it cannot where only a parser makes one.
    pub fn has_expression(&self) -> bool {
        !matches!(self.source, Source::Literal(value) if self.constants(value).is_none())
    }

    /// Writes the statements that set the field of `step`.
    pub fn assign(&self, out: &mut Writer) {
        let (member, field) = (self.member, self.field());
        match self.source {
            Source::Test(test) => emit!(out, "{field} = {};", self.body.condition(&test.condition)),
            Source::Literal(value) => {
                let items = self.constants(value).unwrap_or_default();
                if member.key.is_some() {
                    emit!(out, "{field}.clear();");
                    items
                        .chunks(2)
                        .for_each(|pair| emit!(out, "{field}[{}] = {};", pair[0], pair[1]));
                } else if member.is_list() {
                    let list = self.declare_list(out, &items.join(", "));
                    emit!(out, "{field} = {list};");
                } else {
                    emit!(out, "{field} = {};", items.first().map_or("{}", String::as_str));
                }
            }
            Source::Forward(flag) => self.forward(out, flag),
        }
    }

    fn forward(&self, out: &mut Writer, flag: &str) {
        let ((own, value), member, field) = (self.body.own(flag), self.member, self.field());
        let item = self.converted(own, member, "item");
        if let Some((from, to)) = own.key.zip(member.key) {
            let key = self.converted(own.of_key(from), member.of_key(to), "key");
            emit!(out, "{field}.clear();");
            emit!(out, "for (const auto &[key, item] : {value}) {field}[{key}] = {item};");
        } else if own.is_list() && item != "item" {
            let list = self.declare_list(out, "");
            // An enum of one value needs no look at the item.
            emit!(out, "for ([[maybe_unused]] auto &item : {value}) {list}.push_back({item});");
            emit!(out, "{field} = {list};");
        } else if own.option.ty.shape == Shape::Optional {
            let present = self.converted(own, member, &format!("*{value}"));
            emit!(out, "if ({value}) {field} = {present};");
        } else {
            emit!(out, "{field} = {};", self.converted(own, member, &value));
        }
    }

    /// Writes the statements that add the option to the text for the callee.
    pub fn spell(&self, out: &mut Writer) {
        let option = self.member.option;
        match self.source {
            Source::Literal(value) => {
                let scalar = self.member.item.in_text().runtime();
                let text = match self.member.key {
                    Some(_) => value.to_map_text(scalar),
                    None => value.to_text(option.ty.shape, scalar),
                };
                emit!(out, "steps.text += {};", string(&format!("{}={text} ", option.flag)));
            }
            Source::Test(test) => {
                let [yes, no] = [true, false].map(|is| literal(&format!("{}={is} ", option.flag)));
                emit!(
                    out,
                    "steps.text += ({}) ? {yes} : {no};",
                    self.body.condition(&test.condition)
                );
            }
            Source::Forward(flag) => {
                let (own, value) = self.body.own(flag);
                // MLIR would count an empty list as given, and so act otherwise than by default.
                let is_empty_by_default = option.cpp.default.is_none()
                    && option.default.as_ref().is_none_or(|default| default.items().is_empty());
                let (head, value) = match own.option.ty.shape {
                    Shape::Optional => (format!("if ({value}) {{"), format!("*{value}")),
                    Shape::List if is_empty_by_default => {
                        (format!("if (!{value}.empty()) {{"), value)
                    }
                    Shape::One | Shape::List => return self.spell_forward(out, own, &value),
                };
                out.block(head, "}", |out| self.spell_forward(out, own, &value));
            }
        }
    }

    fn spell_forward(&self, out: &mut Writer, own: CppOption, value: &str) {
        let check = |item: &str| match own.item {
            Item::Builtin(Builtin::String | Builtin::Path) if self.target.may_parse_as_mlir => {
                Some(format!("steps.carry({item}, {})", self.subject(own)))
            }
            _ => self.fitted(own, self.member, item),
        };
        let codec = parsing::codec(own);
        let print = if let Some(key) = own.key {
            format!("map(copy, {}, {codec})", parsing::codec(own.of_key(key)))
        } else if own.is_list() {
            if let Some(check) = check("item") {
                emit!(out, "for (const auto &item : {value}) {check};");
            }
            format!("list(copy, {codec})")
        } else {
            if let Some(check) = check(value) {
                emit!(out, "{check};");
            }
            format!("one(copy, {codec}, {})", self.member.option.ty.shape == Shape::Optional)
        };
        let flag = literal(&self.member.option.flag);
        out.block(
            format_args!("steps.spell({flag}, [&](PASSGEN_TEXT::Visit &visit) {{"),
            "});",
            |out| {
                emit!(out, "auto copy = {value};");
                emit!(out, "visit.{print};");
            },
        );
    }

    fn field(&self) -> String {
        format!("step.{}", self.member.option.name)
    }

    /// Declares a list for the field, and gives its name. Up to MLIR 19, a field only refers to one.
    fn declare_list(&self, out: &mut Writer, items: &str) -> String {
        let name = format!("itemsOf_{}", self.member.option.name);
        emit!(out, "::llvm::SmallVector<{}> {name}{{{items}}};", self.item_type());
        name
    }

    fn item_type(&self) -> String {
        format!("PASSGEN_STEPS::Item<decltype({})>", self.field())
    }

    /// The expression for each item of a literal, and for a map each key before its item.
    fn constants(&self, value: &passgen_runtime::Value) -> Option<Vec<String>> {
        let keys = self.member.key.map(|key| self.member.of_key(key));
        let members = keys.into_iter().chain([self.member]).cycle();
        let constant = |(member, text): (CppOption, &String)| match member.item {
            _ if member.is_foreign() => None,
            Item::Enum(declared) => (declared.values.iter())
                .find(|known| known.flag.value == *text)
                .map(|known| self.enumerator(member, known)),
            Item::Builtin(Builtin::Pipeline) | Item::Custom(_) | Item::Cpp => None,
            Item::Builtin(builtin) => {
                Value::parse(builtin.kind(), text.clone()).map(|item| member.value(&item))
            }
        };
        members.zip(&value.items).map(constant).collect()
    }

    /// A value of the callee's enum. A definition may spell it as seen from another namespace, so
    /// the field gives the type where it can.
    fn enumerator(&self, member: CppOption, value: &EnumValue) -> String {
        let written = member.enumerator(value);
        if self.target.qualifier.is_empty() {
            written
        } else {
            format!("{}::{}", self.item_type(), cpp_text::last_name(&written))
        }
    }

    /// `item`, which has the type of an item of `from`, as one of `to`.
    fn converted(&self, from: CppOption, to: CppOption, item: &str) -> String {
        match (from.item, to.item) {
            (Item::Enum(own), Item::Enum(other)) if !std::ptr::eq(own, other) => {
                let twins = own.values.iter().filter_map(|value| {
                    let twin = other.values.iter().find(|twin| twin.flag == value.flag)?;
                    Some((from.enumerator(value), self.enumerator(to, twin)))
                });
                let choose = |rest: Option<String>, (value, twin): (String, String)| match rest {
                    Some(rest) => Some(format!("{item} == {value} ? {twin} : {rest}")),
                    None => Some(twin),
                };
                twins.rev().fold(None, choose).unwrap_or_default()
            }
            _ => self.fitted(from, to, item).unwrap_or_else(|| item.to_owned()),
        }
    }

    /// The call that brings `item` into the range of `to`, if the two are different integers.
    fn fitted(&self, from: CppOption, to: CppOption, item: &str) -> Option<String> {
        let (Item::Builtin(own), Item::Builtin(other)) = (from.item, to.item) else { return None };
        (own != other && other.range().is_some())
            .then(|| format!("steps.fit<{}>({item}, {})", other.row().cpp, self.subject(from)))
    }

    /// The literal with which a message names both ends of a forward from `own`.
    fn subject(&self, own: CppOption) -> String {
        let (pipeline, callee) = (&self.body.pipeline.flag, &self.target.entry.flag);
        let (from, to) = (&own.option.flag, &self.member.option.flag);
        string(&format!("option `{from}` of `{pipeline}`, as option `{to}` of `{callee}`"))
    }
}
