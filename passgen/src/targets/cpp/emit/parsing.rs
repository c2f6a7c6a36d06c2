//! How an options struct is read from text, printed and checked. Nothing here knows what owns the
//! options. The C++ that it calls is in `support/passgen-support.h`.

use super::option::CppOption;
use super::{REFUSE, conditions, owned_string, string};
use crate::check::Item;
use crate::model::{Builtin, Constraint, Entry, Enum, History, OptionDef, Removed, Shape, Value};
use crate::source::{Spanned, Text};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names::{self as cpp, PassNames};
use crate::targets::template::template;
use crate::targets::writer::{Writer, emit, joined};

/// Whether some value of the struct must be refused.
pub fn is_checked(member: CppOption) -> bool {
    member.option.required || condition(member).is_some() || default_pipeline(member).is_some()
}

/// Whether some values of the `options` of `owner` must be refused.
pub fn has_checks(owner: &Entry, options: &[CppOption]) -> bool {
    !owner.rules.is_empty() || options.iter().copied().any(is_checked)
}

/// Writes `parse<Name>Options` and `print<Name>Options`. Both are templates, so that they cost
/// nothing unless they are called, and look for the parser of a user's type only then.
pub fn functions(out: &mut Writer, owner: &Entry, options: &[CppOption]) {
    let PassNames { options: ty, parse, print, .. } = PassNames::of(&owner.name);
    let (text, flag, flags) = (cpp::text_of(&owner.name), literal(&owner.flag), flags(options));
    out.block(format_args!("struct {text} : PASSGEN_SUPPORT::PassgenUnchecked {{"), "};", |out| {
        fields(out, options);
        if has_checks(owner, options) {
            constraints(out, owner, options);
        }
        missing(out, owner, options);
    });
    out.blank();
    template! {out, "
        /// Sets the options that `text` names, or else none, and tells `refuse` why.
        template <typename OptionsT = {ty}>
        ::llvm::LogicalResult {parse}(
            ::llvm::StringRef text, OptionsT &options, {REFUSE}) {{"}
    out.indented(|out| update_old_flags(out, owner, options));
    emit!(out, "  return PASSGEN_SUPPORT::parseOptions<{text}>(");
    emit!(out, "      {flag}, {flags}, text, options, refuse);");
    template! {out, "
        }}

        /// The text that `{parse}` reads back as `options`.
        template <typename OptionsT = {ty}>
        std::string {print}(const OptionsT &options) {{
          return PASSGEN_SUPPORT::printOptions<{text}>(options);
        }}"}
}

/// Writes `passgenMissing`, which names a required option that neither text nor the struct sets.
fn missing(out: &mut Writer, owner: &Entry, options: &[CppOption]) {
    if !options.iter().any(|member| member.option.required) {
        return;
    }
    template! {out, "
        template <typename OptionsT>
        static std::string passgenMissing([[maybe_unused]] const OptionsT &options,
                                          [[maybe_unused]] PASSGEN_SUPPORT::Refs given) {{
          std::string reason;"}
    out.indented(|out| {
        requirements(out, owner, options, |member| {
            if member.option.code_only {
                return member.is_set("options");
            }
            let is_given = format!("PASSGEN_SUPPORT::has(given, {})", literal(&member.option.flag));
            let is_set = member.is_set("options").map(|is_set| format!(" || {is_set}"));
            Some(is_given + &is_set.unwrap_or_default())
        });
        out.line("return reason;");
    });
    out.line("}");
}

/// The flags that text can set, in braces.
pub fn flags(options: &[CppOption]) -> String {
    let in_text = options.iter().filter(|member| !member.option.code_only);
    format!("{{{}}}", joined(in_text.map(|member| literal(&member.option.flag))))
}

/// Writes `passgenFields`, which shows each of `options` to a `Visit`.
pub fn fields(out: &mut Writer, options: &[CppOption]) {
    let is_sure = options.iter().any(|member| !member.option.code_only && !member.is_foreign());
    let mark = if is_sure { "" } else { "[[maybe_unused]] " };
    out.line("template <typename OptionsT>");
    let parameters = format_args!("{mark}OptionsT &options, {mark}PASSGEN_SUPPORT::Visit &visit");
    let head = format_args!("PASSGEN_COLD static void passgenFields({parameters}) {{");
    out.block(head, "}", |out| {
        for &member in options.iter().filter(|member| !member.option.code_only) {
            let (name, flag) = (&member.option.name, literal(&member.option.flag));
            let method = match member.shape {
                Shape::Map(_) => "map",
                Shape::List => "list",
                Shape::Optional => "optional",
                Shape::One if member.is_wrapped() => "required",
                Shape::One => "one",
            };
            if member.is_foreign() {
                let ty = format!("PASSGEN_SUPPORT::Later<{}, OptionsT>", member.item_type());
                emit!(out, "if constexpr (PASSGEN_SUPPORT::hasParser<{ty}>)");
            }
            if member.is_wrapped() {
                emit!(out, "if ((visit.reads || options.{name}) && visit.at({flag}))");
            } else {
                emit!(out, "if (visit.at({flag}))");
            }
            let key = member.keys().map(|keys| codec(keys) + ", ").unwrap_or_default();
            emit!(out, "  visit.{method}(options.{name}, {key}{});", codec(member));
        }
    });
}

/// The object that reads and writes one item.
pub fn codec(member: CppOption) -> String {
    match member.item {
        _ if member.is_foreign() => "PASSGEN_SUPPORT::Foreign()".to_owned(),
        Item::Enum(declared) => enum_codec(member, declared),
        Item::Builtin(Builtin::Pipeline) => {
            format!("PASSGEN_SUPPORT::Pipeline{{{}}}", member.written_type().is_some())
        }
        _ => "PASSGEN_SUPPORT::Builtin()".to_owned(),
    }
}

pub fn enum_codec(member: CppOption, declared: &Enum) -> String {
    let flags = joined(declared.values.iter().map(|value| literal(&value.flag)));
    let values = joined(declared.values.iter().map(|value| member.enumerator_as_item(value)));
    format!("PASSGEN_SUPPORT::Enum<{}>{{{{{flags}}}, {{{values}}}}}", member.item_type())
}

/// Writes the statements that give `reason` a text if a required option fails its `is_given`.
pub fn requirements(
    out: &mut Writer,
    owner: &Entry,
    options: &[CppOption],
    is_given: impl Fn(CppOption) -> Option<String>,
) {
    for &member in options.iter().filter(|member| member.option.required) {
        if let Some(is_given) = is_given(member) {
            let message =
                format!("option `{}` of `{}` is required", member.option.flag, owner.flag);
            emit!(out, "if (reason.empty() && !({is_given}))");
            emit!(out, "  reason = {};", owned_string(&message));
        }
    }
}

/// Writes the statement that prints a warning.
pub fn warn(out: &mut Writer, message: &str) {
    emit!(out, "::llvm::errs() << {};", string(&format!("warning: {message}\n")));
}

/// Writes the statements that put current flags in `text`, and `refuse` a removed one.
pub fn update_old_flags(out: &mut Writer, owner: &Entry, options: &[CppOption]) {
    let old_flags = old_flags(owner, options);
    if old_flags.is_empty() {
        return;
    }
    out.block("const PASSGEN_SUPPORT::OldFlag oldFlags[] = {", "};", |out| {
        for entry in &old_flags {
            out.line(entry);
        }
    });
    template! {out, "
        std::string updated;
        if (const auto *removed = PASSGEN_SUPPORT::updateFlags(text, oldFlags, updated))
          return refuse(removed->message);
        text = updated;"}
}

/// The entries of a table of `OldFlag`.
fn old_flags(owner: &Entry, options: &[CppOption]) -> Vec<String> {
    let mut entries = Vec::new();
    let flags = owner.options.iter().map(|option| (&option.flag, &option.history));
    let describe = |flag: &str| format!("option `{flag}` of `{}`", owner.flag);
    add_old_flags(&mut entries, "", describe, flags, &owner.options.removed);
    for CppOption { option, item, .. } in options {
        if let Item::Enum(declared) = item {
            let flags = declared.values.iter().map(|value| (&value.flag, &value.history));
            let describe = |flag: &str| format!("value `{flag}` of {}", describe(&option.flag));
            add_old_flags(&mut entries, &option.flag, describe, flags, &declared.removed_values);
        }
    }
    entries
}

fn add_old_flags<'a>(
    entries: &mut Vec<String>,
    option: &str,
    describe: impl Fn(&str) -> String,
    flags: impl Iterator<Item = (&'a Text, &'a History)>,
    removed: &[Removed],
) {
    let mut add = |flag: &str, current: &str, news: String| {
        let fields = [option, flag, current, &format!("{} {news}", describe(flag))].map(string);
        entries.push(format!("{{{}}},", fields.join(", ")));
    };
    for (current, history) in flags {
        for former in &history.former_flags {
            add(former, current, format!("was renamed to `{current}`"));
        }
        if let Some(note) = &history.deprecated {
            add(current, current, format!("is deprecated: {note}"));
        }
    }
    for Removed { flag, advice } in removed {
        add(flag, "", format!("was removed: {advice}"));
    }
}

/// Writes the statements that give `reason` the first fault of the struct `options`.
/// `scope` stands before the name `passgenCheck`.
pub fn find_reason(out: &mut Writer, scope: &str, owner: &Entry, options: &[CppOption]) {
    emit!(out, "std::string reason = {scope}passgenCheck(options);");
    requirements(out, owner, options, |member| member.is_set("options"));
    check_rules(out, owner, &format!("{scope}passgenRules(options)"));
}

/// Writes the statement that gives `reason` the result of `call`, if `owner` has rules.
pub fn check_rules(out: &mut Writer, owner: &Entry, call: &str) {
    if !owner.rules.is_empty() {
        out.lines(&format!("if (reason.empty())\n  reason = {call};"));
    }
}

/// Writes `passgenCheck`, which gives the reason why an item is not allowed, if there is one, and
/// `passgenRules` likewise.
pub fn constraints(out: &mut Writer, owner: &Entry, options: &[CppOption]) {
    out.line("template <typename OptionsT>");
    let head = "static std::string passgenCheck([[maybe_unused]] const OptionsT &options) {";
    out.block(head, "}", |out| {
        for &member in options {
            check(out, owner, member);
        }
        out.line("return {};");
    });
    if owner.rules.is_empty() {
        return;
    }
    out.line("template <typename OptionsT>");
    out.block("static std::string passgenRules(const OptionsT &options) {", "}", |out| {
        for rule in &owner.rules {
            emit!(out, "if (!({}))", conditions::expression(options, &rule.test.condition));
            emit!(out, "  return {};", owned_string(&owner.refusal(rule)));
        }
        out.line("return {};");
    });
}

fn check(out: &mut Writer, owner: &Entry, member: CppOption) {
    let (option, field) = (member.option, format!("options.{}", member.option.name));
    let subject = format!("option `{}` of `{}`", option.flag, owner.flag);
    if let Some(steps) = default_pipeline(member) {
        let message = format!("{subject}: its default names a pass that is not registered");
        emit!(out, "if ({field}.empty() && {steps}.empty())");
        emit!(out, "  return {};", owned_string(&message));
    }
    let Some(condition) = condition(member) else { return };
    let is_bad = format!("!({condition})");
    let (outer, test) = match member.shape {
        Shape::Map(_) => (format!("for (const auto &[key, value] : {field})"), is_bad),
        Shape::List => (format!("for (const auto &value : {field})"), is_bad),
        Shape::One if !member.is_wrapped() => {
            let is_set = member.is_set("options").filter(|_| option.required);
            let outer = is_set.map(|is_set| format!("if ({is_set})")).unwrap_or_default();
            (outer, format!("const auto &value = {field}; {is_bad}"))
        }
        Shape::One | Shape::Optional => {
            (format!("if ({field})"), format!("const auto &value = *{field}; {is_bad}"))
        }
    };
    let refuse = |out: &mut Writer| {
        emit!(out, "if ({test})");
        emit!(out, "  return {};", owned_string(&must_be(owner, option)));
    };
    if outer.is_empty() { refuse(out) } else { out.block(outer + " {", "}", refuse) }
}

/// Why a value that breaks the constraint of `option` is refused.
pub fn must_be(owner: &Entry, option: &OptionDef) -> String {
    let allowed = option.constraint.with_runtime(|constraint| constraint.to_string());
    format!("option `{}` of `{}` must be {allowed}", option.flag, owner.flag)
}

/// The expression for a default that has steps. It is empty while one of them is not registered.
fn default_pipeline(member: CppOption) -> Option<String> {
    let default = member.option.default.as_deref()?;
    let is_pipeline =
        matches!(member.item, Item::Builtin(Builtin::Pipeline)) && member.shape == Shape::One;
    (is_pipeline && !default.to_string().trim().is_empty()).then(|| member.value(default))
}

/// What holds of an allowed `value`. A user's type is compared as text, having no `==`.
pub fn condition(member: CppOption) -> Option<String> {
    let Constraint { min, max, one_of } = &member.option.constraint;
    let is_equal = |allowed: &Spanned<Value>| match member.item {
        Item::Custom(_) | Item::Cpp => {
            format!("PASSGEN_SUPPORT::Foreign::text(value) == {}", string(&allowed.to_string()))
        }
        _ => format!("value == {}", member.value(allowed)),
    };
    // Compilers warn of a comparison that the type alone decides.
    let range = if let Item::Builtin(ty) = member.item { ty.range() } else { None };
    let limits = range.map(|range| [*range.start(), *range.end()].map(Value::Integer));
    let bounds =
        [(min, ">="), (max, "<=")].into_iter().zip(0..).filter_map(|((bound, sign), end)| {
            let bound = bound
                .as_deref()
                .filter(|bound| limits.as_ref().is_none_or(|all| all[end] != **bound))?;
            Some(format!("value {sign} {}", member.value(bound)))
        });
    let condition = if one_of.is_empty() {
        bounds.collect::<Vec<_>>().join(" && ")
    } else {
        one_of.iter().map(is_equal).collect::<Vec<_>>().join(" || ")
    };
    Some(condition).filter(|condition| !condition.is_empty())
}
