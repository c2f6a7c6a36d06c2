//! What a pass does with its options beyond what mlir-tblgen's would: it parses and prints them
//! without loss, checks them, and gives them back.

use std::fmt::Display;

use super::option::CppOption;
use super::pass::CppPass;
use super::{OWNED_PASS, REFUSE, member, parsing};
use crate::check::Item;
use crate::model::{Pass, Shape};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names::{self as cpp, PassNames};
use crate::targets::template::template;
use crate::targets::writer::{Writer, emit};

/// Whether the C++ of `pass` calls the support code.
pub fn needs_support(pass: &Pass) -> bool {
    !pass.options.is_empty() || !pass.options.removed.is_empty()
}

/// Writes `configure<Name>`, which is how a struct reaches a pass with a hand-written constructor.
pub fn configure(out: &mut Writer, own: &CppPass) {
    let CppPass { pass, options, names: PassNames { options: ty, print, configure, .. }, .. } = own;
    out.line("\n/// Gives `pass` every option that has a text.");
    emit!(out, "template <typename OptionsT = {ty}>");
    let head = format!("{OWNED_PASS} {configure}({OWNED_PASS} pass, const OptionsT &options) {{");
    out.block(head, "}", |out| {
        parsing::find_reason(out, &(cpp::text_of(&pass.name) + "::"), pass, options);
        emit!(out, "return PASSGEN_SUPPORT::configure(std::move(pass), {print}(options), reason);");
    });
}

/// Defines [`CppPass::step_function`] in the base class. The struct makes every option count as
/// given, so all that the step did not set are then copied from a pass that was made without one.
fn step_friend(out: &mut Writer, own: &CppPass) {
    let Some(head) = &own.step_function else { return };
    let PassNames { options: ty, base, .. } = &own.names;
    let objects =
        own.options.iter().filter(|member| member.is_object() && !member.option.code_only);
    template! {out, "
        void passgenKeep([[maybe_unused]] {ty} &options,
                         [[maybe_unused]] ::llvm::StringRef given) {{
          const auto untouched = std::make_unique<DerivedT>();
          this->copyOptionValuesFrom(untouched.get());"}
    out.indented(|out| {
        for &member in objects {
            let flag = literal(&format!(" {} ", member.option.flag));
            give(out, format_args!("given.contains({flag})"), member, "options");
        }
    });
    // GCC compiles the body of a friend while `DerivedT` is still incomplete.
    template! {out, "
        }}
        static {OWNED_PASS} passgenStep({ty} &options, ::llvm::StringRef given) {{
          auto pass = std::make_unique<DerivedT>(options);
          static_cast<{base} &>(*pass).passgenKeep(options, given);
          return pass;
        }}
        friend {head} {{
          return passgenStep(options, given);
        }}"}
}

/// If it `is_given`, moves the field of the struct `options` to the member, which then counts as
/// given both to `hasValue` and to `getNumOccurrences`. LLVM counts only what it parses, so it first
/// gets a text that it is sure to take. None is known for a user's type.
fn give(out: &mut Writer, is_given: impl Display, member: CppOption, options: &str) {
    let text = match (member.shape, member.item) {
        (Shape::Optional, _) => Some(""),
        _ if member.is_foreign() => None,
        (_, Item::Enum(declared)) => declared.values.first().map(|first| first.flag.as_str()),
        _ => Some("0"),
    };
    out.block(format_args!("if ({is_given}) {{"), "}", |out| {
        if let Some(text) = text {
            emit!(out, "this->{}.addOccurrence(0, {{}}, {});", member.option.name, literal(text));
        }
        out.line(member.assignment(options));
    });
}

/// Writes the private members that the rest of the base class calls.
pub fn private_members(out: &mut Writer, own: &CppPass) {
    let CppPass { pass, names, options, .. } = own;
    if options.is_empty() {
        return;
    }
    parsing::fields(out, &parsed_here(options));
    step_friend(out, own);
    if own.is_checked {
        parsing::constraints(out, pass, options);
        out.block("std::string passgenRefusal() const {", "}", |out| {
            out.line("std::string reason = passgenCheck(options());");
            let in_text: Vec<_> =
                options.iter().copied().filter(|member| !member.option.code_only).collect();
            parsing::requirements(out, pass, &in_text, |member| {
                Some(format!("this->{}.hasValue()", member.option.name))
            });
            parsing::check_rules(out, pass, "passgenRules(options())");
            out.line("return reason;");
        });
        // The check in `initialize` would not do here, since a pass's own override hides it.
        let head = format!("static {OWNED_PASS} passgenCreate({} options) {{", names.options);
        if pass.cpp.constructor.is_none() {
            out.block(head, "}", |out| {
                parsing::find_reason(out, "", pass, options);
                template! {out, "
                    if (!reason.empty())
                      return PASSGEN_SUPPORT::refused(std::move(reason));
                    return std::make_unique<DerivedT>(std::move(options));"}
            });
        }
    }
    if options.iter().copied().any(member::has_proxy) {
        let base = &names.base;
        template! {out, "
            PASSGEN_COLD static std::string passgenPrint(const ::mlir::Pass &pass, ::llvm::StringRef flag) {{
              auto copy = static_cast<const {base} &>(pass).options();
              return PASSGEN_SUPPORT::printFields(
                  {FIELDS}, flag);
            }}"}
    }
    if options.iter().copied().any(member::may_be_unprinted) {
        out.line("PASSGEN_SUPPORT::Unprinted passgenUnprinted;");
    }
    out.blank();
}

/// The argument that shows the fields of the variable `copy`.
const FIELDS: &str = "[&](PASSGEN_SUPPORT::Visit &visit) { passgenFields(copy, visit); }";

/// MLIR parses the others, since the arguments of a member may tell how.
fn parsed_here<'a>(options: &[CppOption<'a>]) -> Vec<CppOption<'a>> {
    let is_parsed = |member: &CppOption| !member.is_foreign() && !member.option.code_only;
    options.iter().copied().filter(is_parsed).collect()
}

/// Writes `options()` and the overrides of `initializeOptions` and `initialize`.
pub fn public_members(out: &mut Writer, own: &CppPass) {
    let CppPass { pass, options, parent, .. } = own;
    if !options.is_empty() {
        getter(out, &own.names.options, options);
    }
    if needs_support(pass) || pass.history.deprecated.is_some() {
        initialize_options(out, own);
    }
    if own.is_checked {
        out.blank();
        template! {out, "
            ::llvm::LogicalResult initialize(::mlir::MLIRContext *context) override {{
              if (::llvm::failed(PASSGEN_SUPPORT::report(context, passgenRefusal())))
                return ::llvm::failure();
              return {parent}::initialize(context);
            }}"}
    }
}

fn getter(out: &mut Writer, ty: &str, options: &[CppOption]) {
    out.blank();
    out.block(format_args!("{ty} options() const {{"), "}", |out| {
        emit!(out, "{ty} copy;");
        for member in options {
            let (name, item) = (&member.option.name, member.item_type());
            let value = format_args!("this->{name}.getValue()");
            match member.shape {
                _ if member.option.code_only => emit!(out, "copy.{name} = this->{name};"),
                _ if member.is_wrapped() => {
                    emit!(out, "if (this->{name}.hasValue()) copy.{name} = {value};");
                }
                Shape::List => {
                    emit!(out, "copy.{name}.assign(this->{name}.begin(), this->{name}.end());");
                }
                Shape::Optional => {
                    let plain = format_args!("const std::optional<{item}> &");
                    emit!(out, "copy.{name} = static_cast<{plain}>({value});");
                }
                Shape::One | Shape::Map(_) => emit!(out, "copy.{name} = {value};"),
            }
        }
        out.line("return copy;");
    });
}

fn initialize_options(out: &mut Writer, own: &CppPass) {
    let CppPass { pass, options, parent, .. } = own;
    out.blank();
    let (cold, refuse) = if needs_support(pass) {
        ("PASSGEN_COLD ", REFUSE)
    } else {
        ("", "::llvm::function_ref<::llvm::LogicalResult(const ::llvm::Twine &)> refuse")
    };
    emit!(out, "{cold}::llvm::LogicalResult initializeOptions(");
    out.block(format_args!("    ::llvm::StringRef text, {refuse}) override {{"), "}", |out| {
        if let Some(note) = &pass.history.deprecated {
            parsing::warn(out, &format!("pass `{}` is deprecated: {note}", pass.flag));
        }
        parsing::update_old_flags(out, pass, options);
        if options.is_empty() {
            emit!(out, "return {parent}::initializeOptions(text, refuse);");
            return;
        }
        let (flag, flags) = (literal(&pass.flag), parsing::flags(options));
        template! {out, "
            auto copy = options();
            ::llvm::SmallVector<::llvm::StringRef> given;
            std::string reason = PASSGEN_SUPPORT::parseForPass({flag}, {flags},
                {FIELDS}, text, given,
                [&](::llvm::StringRef others, PASSGEN_SUPPORT::Refuse fail) {{
                  return {parent}::initializeOptions(others, fail);
                }});
            if (!reason.empty())
              return refuse(reason);"}
        for member in parsed_here(options) {
            let flag = literal(&member.option.flag);
            give(out, format_args!("PASSGEN_SUPPORT::has(given, {flag})"), member, "copy");
        }
        if own.is_checked {
            out.line("return PASSGEN_SUPPORT::verdict(passgenRefusal(), refuse);");
        } else {
            out.line("return ::llvm::success();");
        }
    });
}
