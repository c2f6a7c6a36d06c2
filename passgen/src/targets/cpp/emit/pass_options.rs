//! What a pass does with its options beyond what mlir-tblgen's would: it parses and prints them
//! without loss, checks them, and gives them back. The C++ that this calls is in `support/pass.h`.

use super::option::CppOption;
use super::{OWNED_PASS, member, parsing};
use crate::check::Item;
use crate::model::{Pass, Shape};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names::{self as cpp, PassNames};
use crate::targets::writer::{Writer, emit};

/// Whether the C++ of `pass` calls the support code.
pub fn needs_support(pass: &Pass) -> bool {
    !pass.options.is_empty() || !pass.options.removed.is_empty()
}

/// Writes `configure<Name>`, which is how a struct reaches a pass with a hand-written constructor.
pub fn configure(out: &mut Writer, pass: &Pass, options: &[CppOption]) {
    let PassNames { options: ty, print, configure, .. } = PassNames::of(&pass.name);
    out.line("/// Gives `pass` every option that has a text.");
    emit!(out, "template <typename OptionsT = {ty}>");
    let head = format!("{OWNED_PASS} {configure}({OWNED_PASS} pass, const OptionsT &options) {{");
    out.block(head, "}", |out| {
        let check = format!("{}::passgenCheck(options)", cpp::text_of(&pass.name));
        emit!(out, "std::string reason = {check};");
        parsing::requirements(out, pass, options, |member| member.is_set("options"));
        emit!(out, "return PASSGEN_PASS::configure(std::move(pass), {print}(options), reason);");
    });
}

/// The head of the function by which a step hands `pass` values in place of their text, if it has
/// options that need that. `given` has the flags of the objects that were set, between spaces.
pub fn step_function(pass: &Pass, options: &[CppOption]) -> Option<String> {
    let needs_fields = options.iter().any(|member| member.option.code_only || member.is_object());
    (needs_fields && pass.cpp.constructor.is_none()).then(|| {
        let (function, ty) = (cpp::create_step(&pass.name), PassNames::of(&pass.name).options);
        format!("{OWNED_PASS} {function}({ty} options, const char *given)")
    })
}

/// Defines the [`step_function`] in the base class. The struct makes every option count as given, so
/// all that the step did not set are then copied from a pass that was made without one.
fn step_friend(out: &mut Writer, pass: &Pass, options: &[CppOption]) {
    let Some(head) = step_function(pass, options) else { return };
    let PassNames { options: ty, base, .. } = PassNames::of(&pass.name);
    let (flags, is_kept) = ("[[maybe_unused]] ::llvm::StringRef given", |member: &&CppOption| {
        member.is_object() && !member.option.code_only
    });
    out.block(
        format_args!("void passgenKeep([[maybe_unused]] {ty} &options, {flags}) {{"),
        "}",
        |out| {
            out.line("const auto untouched = std::make_unique<DerivedT>();");
            out.line("this->copyOptionValuesFrom(untouched.get());");
            for &member in options.iter().filter(is_kept) {
                let flag = literal(&format!(" {} ", member.option.flag));
                out.block(format_args!("if (given.contains({flag})) {{"), "}", |out| {
                    give(out, member, "options");
                });
            }
        },
    );
    // GCC compiles the body of a friend while `DerivedT` is still incomplete.
    out.block(
        format_args!("static {OWNED_PASS} passgenStep({ty} &options, {flags}) {{"),
        "}",
        |out| {
            out.line("auto pass = std::make_unique<DerivedT>(options);");
            emit!(out, "static_cast<{base} &>(*pass).passgenKeep(options, given);");
            out.line("return pass;");
        },
    );
    emit!(out, "friend {head} {{ return passgenStep(options, given); }}");
}

/// Moves the field of the struct `options` to the member, which then counts as given both to
/// `hasValue` and to `getNumOccurrences`. LLVM counts only what it parses, so it first gets a text
/// that it is sure to take. None is known for a user's type.
fn give(out: &mut Writer, member: CppOption, options: &str) {
    let text = match (member.option.ty.shape, member.item) {
        (Shape::Optional, _) => Some(""),
        _ if member.is_foreign() => None,
        (_, Item::Enum(declared)) => declared.values.first().map(|first| first.flag.as_str()),
        _ => Some("0"),
    };
    if let Some(text) = text {
        emit!(out, "this->{}.addOccurrence(0, {{}}, {});", member.option.name, literal(text));
    }
    out.line(member.assignment(options));
}

/// Writes the private members that the rest of the base class calls.
pub fn private_members(out: &mut Writer, pass: &Pass, options: &[CppOption]) {
    if options.is_empty() {
        return;
    }
    let names = PassNames::of(&pass.name);
    parsing::fields(out, &parsed_here(options));
    step_friend(out, pass, options);
    if options.iter().copied().any(parsing::is_checked) {
        parsing::constraints(out, pass, options);
        out.block("std::string passgenRefusal() const {", "}", |out| {
            out.line("std::string reason = passgenCheck(options());");
            let in_text: Vec<_> =
                options.iter().copied().filter(|member| !member.option.code_only).collect();
            parsing::requirements(out, pass, &in_text, |member| {
                Some(format!("this->{}.hasValue()", member.option.name))
            });
            out.line("return reason;");
        });
        // The check in `initialize` would not do here, since a pass's own override hides it.
        let head = format!("static {OWNED_PASS} passgenCreate({} options) {{", names.options);
        if pass.cpp.constructor.is_none() {
            out.block(head, "}", |out| {
                out.line("std::string reason = passgenCheck(options);");
                parsing::requirements(out, pass, options, |member| member.is_set("options"));
                out.line("if (!reason.empty()) return PASSGEN_PASS::refused(std::move(reason));");
                out.line("return std::make_unique<DerivedT>(std::move(options));");
            });
        }
    }
    if options.iter().copied().any(member::has_proxy) {
        let head = "PASSGEN_COLD static std::string passgenPrint(const ::mlir::Pass &pass, ::llvm::StringRef flag) {";
        out.block(head, "}", |out| {
            emit!(out, "auto copy = static_cast<const {} &>(pass).options();", names.base);
            emit!(out, "return PASSGEN_TEXT::print({FIELDS}, flag);");
        });
    }
    if options.iter().copied().any(member::may_be_unprinted) {
        out.line("PASSGEN_PASS::Unprinted passgenUnprinted;");
    }
    out.blank();
}

/// The argument that shows the fields of the variable `copy`.
const FIELDS: &str = "[&](PASSGEN_TEXT::Visit &visit) { passgenFields(copy, visit); }";

/// MLIR parses the others, since the arguments of a member may tell how.
fn parsed_here<'a>(options: &[CppOption<'a>]) -> Vec<CppOption<'a>> {
    let is_parsed = |member: &CppOption| !member.is_foreign() && !member.option.code_only;
    options.iter().copied().filter(is_parsed).collect()
}

/// Writes `options()` and the overrides of `initializeOptions` and `initialize`.
pub fn public_members(out: &mut Writer, pass: &Pass, options: &[CppOption], parent: &str) {
    if !options.is_empty() {
        getter(out, pass, options);
    }
    if needs_support(pass) || pass.history.deprecated.is_some() {
        initialize_options(out, pass, options, parent);
    }
    if options.iter().copied().any(parsing::is_checked) {
        out.block(
            "::llvm::LogicalResult initialize(::mlir::MLIRContext *context) override {",
            "}",
            |out| {
                out.line("if (::llvm::failed(PASSGEN_PASS::report(context, passgenRefusal())))");
                out.line("  return ::llvm::failure();");
                emit!(out, "return {parent}::initialize(context);");
            },
        );
    }
}

fn getter(out: &mut Writer, pass: &Pass, options: &[CppOption]) {
    let ty = PassNames::of(&pass.name).options;
    out.blank();
    out.block(format_args!("{ty} options() const {{"), "}", |out| {
        emit!(out, "{ty} copy;");
        for member in options {
            let (name, item) = (&member.option.name, member.item_type());
            let value = format!("this->{name}.getValue()");
            match member.option.ty.shape {
                _ if member.option.code_only => emit!(out, "copy.{name} = this->{name};"),
                _ if member.is_wrapped() => {
                    emit!(out, "if (this->{name}.hasValue()) copy.{name} = {value};");
                }
                Shape::List if member.key.is_none() => {
                    emit!(out, "copy.{name}.assign(this->{name}.begin(), this->{name}.end());");
                }
                Shape::Optional => {
                    emit!(
                        out,
                        "copy.{name} = static_cast<const std::optional<{item}> &>({value});"
                    );
                }
                Shape::One | Shape::List => emit!(out, "copy.{name} = {value};"),
            }
        }
        out.line("return copy;");
    });
}

fn initialize_options(out: &mut Writer, pass: &Pass, options: &[CppOption], parent: &str) {
    out.blank();
    let cold = if needs_support(pass) { "PASSGEN_COLD " } else { "" };
    emit!(out, "{cold}::llvm::LogicalResult initializeOptions(");
    out.line("    ::llvm::StringRef text,");
    let head =
        "    ::llvm::function_ref<::llvm::LogicalResult(const ::llvm::Twine &)> refuse) override {";
    out.block(head, "}", |out| {
        if let Some(note) = &pass.history.deprecated {
            parsing::warn(out, &format!("pass `{}` is deprecated: {note}", pass.flag));
        }
        parsing::update_old_flags(out, pass, options);
        if options.is_empty() {
            emit!(out, "return {parent}::initializeOptions(text, refuse);");
            return;
        }
        out.line("auto copy = options();");
        out.line("::llvm::SmallVector<::llvm::StringRef> given;");
        let (flag, flags) = (literal(&pass.flag), parsing::flags(options));
        emit!(out, "std::string reason = PASSGEN_PASS::parseForPass({flag}, {flags},");
        emit!(out, "    {FIELDS}, text, given,");
        out.line("    [&](::llvm::StringRef others, PASSGEN_TEXT::Refuse fail) {");
        emit!(out, "      return {parent}::initializeOptions(others, fail);");
        out.line("    });");
        out.line("if (!reason.empty()) return refuse(reason);");
        for member in parsed_here(options) {
            let flag = literal(&member.option.flag);
            out.block(format_args!("if (PASSGEN_TEXT::has(given, {flag})) {{"), "}", |out| {
                give(out, member, "copy");
            });
        }
        if options.iter().copied().any(parsing::is_checked) {
            out.line("return PASSGEN_TEXT::verdict(passgenRefusal(), refuse);");
        } else {
            out.line("return ::llvm::success();");
        }
    });
}
