//! What option text can do beyond MLIR's own parser: constraints and old flags.

use super::option::CppOption;
use super::string;
use crate::check::Item;
use crate::model::{Constraint, Entry, History, Removed, Shape, Value};
use crate::source::{Spanned, Text};
use crate::targets::writer::{Writer, emit};

pub fn is_constrained(member: CppOption) -> bool {
    condition(member).is_some()
}

/// Overrides `initializeOptions`, if `owner` has anything to add to it.
pub fn initialize_options(out: &mut Writer, owner: &Entry, options: &[CppOption], parent: &str) {
    let old_flags = old_flags(owner, options);
    let is_constrained = options.iter().copied().any(is_constrained);
    if old_flags.is_empty() && !is_constrained && owner.history.deprecated.is_none() {
        return;
    }
    out.blank();
    out.line("::llvm::LogicalResult initializeOptions(");
    out.line("    ::llvm::StringRef text,");
    let head =
        "    ::llvm::function_ref<::llvm::LogicalResult(const ::llvm::Twine &)> refuse) override {";
    out.block(head, "}", |out| {
        if let Some(note) = &owner.history.deprecated {
            warn(out, &format!("pass `{}` is deprecated: {note}", owner.flag));
        }
        if !old_flags.is_empty() {
            out.block("const PassgenOldFlag oldFlags[] = {", "};", |out| {
                for entry in &old_flags {
                    out.line(entry);
                }
            });
            out.line("std::string updated;");
            out.line("if (const PassgenOldFlag *removed = passgenUpdate(text, oldFlags, updated))");
            out.line("  return refuse(removed->message);");
            out.line("text = updated;");
        }
        emit!(out, "if (::llvm::failed({parent}::initializeOptions(text, refuse)))");
        out.line("  return ::llvm::failure();");
        for option in options {
            check(out, owner, *option);
        }
        out.line("return ::llvm::success();");
    });
    if !old_flags.is_empty() {
        out.blank();
        out.lines(include_str!("support/old_flags.h"));
    }
}

/// Writes the statement that prints a warning.
pub fn warn(out: &mut Writer, message: &str) {
    emit!(out, "::llvm::errs() << {};", string(&format!("warning: {message}\n")));
}

/// The entries of a table of `PassgenOldFlag`.
fn old_flags(owner: &Entry, options: &[CppOption]) -> Vec<String> {
    let mut entries = Vec::new();
    let flags = owner.options.iter().map(|option| (&option.flag, &option.history));
    let describe = |flag: &str| format!("option `{flag}` of `{}`", owner.flag);
    add_old_flags(&mut entries, "", describe, flags, &owner.options.removed);
    for CppOption { option, item } in options {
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

/// Refuses each item of the option that its constraint does not allow.
fn check(out: &mut Writer, owner: &Entry, member: CppOption) {
    let Some(condition) = condition(member) else { return };
    let (option, ty) = (member.option, member.item_type());
    let head = match option.ty.shape {
        Shape::One => format!("{{\n  const {ty} &value = this->{}.getValue();", option.name),
        Shape::Optional => {
            format!("if (this->{0}.has_value()) {{\n  const {ty} &value = *this->{0};", option.name)
        }
        Shape::List if member.is_bool_list() => {
            format!("for (bool value : this->{}) {{", option.name)
        }
        Shape::List => format!("for (const {ty} &value : this->{}) {{", option.name),
    };
    out.lines(&head);
    out.indented(|out| {
        if matches!(member.item, Item::Custom(_) | Item::Cpp) {
            out.line("std::string printed;");
            out.line("::llvm::raw_string_ostream stream(printed);");
            let parser = format!("::mlir::detail::PassOptions::OptionParser<{ty}>");
            emit!(out, "::mlir::detail::pass_options::printOptionValue<{parser}>(stream, value);");
        }
        let allowed = option.constraint.with_runtime(|constraint| constraint.to_string());
        let message = format!("option `{}` of `{}` must be {allowed}", option.flag, owner.flag);
        emit!(out, "if (!({condition}))");
        emit!(out, "  return refuse({});", string(&message));
    });
    out.line("}");
}

/// What holds of an allowed `value`. A user's type is compared as `printed`, having no `==`.
fn condition(member: CppOption) -> Option<String> {
    let Constraint { min, max, one_of } = &member.option.constraint;
    let is_equal = |allowed: &Spanned<Value>| match member.item {
        Item::Custom(_) | Item::Cpp => format!("printed == {}", string(&allowed.to_string())),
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
