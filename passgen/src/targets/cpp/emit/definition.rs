//! What `GEN_PASS_DEF_<NAME>` gives: the base class of a pass, and its create functions.

use super::option::CppOption;
use super::pass::CppPass;
use super::{Interface, OWNED_PASS, deprecated, member, pass_options, string};
use crate::check::Item;
use crate::model::{Builtin, Shape};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names::{self as cpp, PassNames};
use crate::targets::facts;
use crate::targets::template::template;
use crate::targets::writer::{Writer, emit};

pub fn write(out: &mut Writer, own: &CppPass, interface: Interface) {
    let CppPass { pass, names: PassNames { create, base, .. }, signatures, .. } = own;
    let step = own.step_function.as_ref().filter(|_| interface == Interface::Full);
    out.line("namespace impl {");
    if !signatures.is_empty() {
        out.line("// The base class defines these as friends, as only it knows the pass's class.");
    }
    for (parameters, _) in signatures {
        emit!(out, "{OWNED_PASS} {create}({parameters});");
    }
    if let Some(head) = step {
        emit!(out, "{head};");
    }
    out.blank();
    class(out, own, interface);
    for former in &pass.former_names {
        former_class(out, &PassNames::of(former).base, base);
    }
    out.line("} // namespace impl");
    for (parameters, arguments) in signatures {
        emit!(out, "\n{OWNED_PASS} {create}({parameters}) {{");
        emit!(out, "  return impl::{create}({arguments});\n}}");
    }
    if let Some(head) = step {
        let create = cpp::create_step(&pass.name);
        emit!(out, "\n{head} {{\n  return impl::{create}(std::move(options), given);\n}}");
    }
}

fn class(out: &mut Writer, own: &CppPass, interface: Interface) {
    let CppPass { names: PassNames { create, base, .. }, parent, .. } = own;
    let is_full = interface == Interface::Full;
    emit!(out, "template <typename DerivedT>\nclass {base} : public {parent} {{");
    out.indented(|out| {
        member::flag_functions(out, &own.options);
        if is_full {
            pass_options::private_members(out, own);
        }
        for (parameters, arguments) in &own.signatures {
            let is_checked = is_full && own.is_checked && !parameters.is_empty();
            let make = if is_checked { "passgenCreate" } else { "std::make_unique<DerivedT>" };
            let head = format_args!("friend {OWNED_PASS} {create}({parameters}) {{");
            out.block(head, "}", |out| emit!(out, "return {make}({arguments});"));
        }
    });
    out.blank();
    essentials(out, own, interface);
    out.indented(|out| {
        from_options(out, own, interface);
        dialects(out, own, interface);
        if is_full {
            pass_options::public_members(out, own);
        }
    });
    members(out, own, interface);
    out.line("};");
}

/// The base class of `GEN_PASS_CLASSES`, which must compile without the options struct.
pub fn old_class(out: &mut Writer, own: &CppPass) {
    emit!(out, "template <typename DerivedT> class {} : public {} {{", own.names.base, own.parent);
    out.indented(|out| member::flag_functions(out, &own.options));
    essentials(out, own, Interface::Tblgen);
    out.indented(|out| dialects(out, own, Interface::Tblgen));
    members(out, own, Interface::Tblgen);
    out.line("};");
}

/// Writes what MLIR needs of every pass: how it is made and copied, and what tells it from others.
fn essentials(out: &mut Writer, own: &CppPass, interface: Interface) {
    let CppPass { pass, names: PassNames { base, .. }, parent, options, .. } = own;
    let (flag, name, summary) = (literal(&pass.flag), literal(&pass.name), string(&pass.summary));
    // MLIR copies the options that the pass owns, after the copy constructor.
    let code_only = options.iter().filter(|member| member.option.code_only);
    let mut copies: Vec<_> =
        code_only.map(|member| format!(" this->{0} = other.{0};", member.option.name)).collect();
    if interface == Interface::Full && options.iter().copied().any(member::may_be_unprinted) {
        copies.push(" passgenUnprinted.copyOptionValuesFrom(&other.passgenUnprinted);".to_owned());
    }
    let copies = copies.concat();
    // This is most of the output, so it is written as it stands, with no indenting on the way.
    emit! {out, "\
public:
  using Base = {base};

  {base}() : {parent}(::mlir::TypeID::get<DerivedT>()) {{}}
  {base}(const {base} &other) : {parent}(other) {{{copies}}}
  {base}({base} &&) = delete;
  {base} &operator=(const {base} &) = delete;
  {base} &operator=({base} &&) = delete;
  ~{base}() override = default;

  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID({base}<DerivedT>)
  static constexpr ::llvm::StringLiteral getArgumentName() {{ return {flag}; }}
  static constexpr ::llvm::StringLiteral getPassName() {{ return {name}; }}
  ::llvm::StringRef getArgument() const override {{ return {flag}; }}
  ::llvm::StringRef getName() const override {{ return {name}; }}
  ::llvm::StringRef getDescription() const override {{
    return {summary};
  }}
  static bool classof(const ::mlir::Pass *pass) {{
    return pass->getTypeID() == ::mlir::TypeID::get<DerivedT>();
  }}
  {OWNED_PASS} clonePass() const override {{
    return std::make_unique<DerivedT>(static_cast<const DerivedT &>(*this));
  }}
"}
}

/// Writes the constructor that takes the options struct.
fn from_options(out: &mut Writer, own: &CppPass, interface: Interface) {
    if own.options.is_empty() {
        return;
    }
    let PassNames { base, options: ty, .. } = &own.names;
    out.block(format_args!("{base}({ty} options) : {base}() {{"), "}", |out| {
        for member in &own.options {
            let may_be_unset = interface == Interface::Full && member.option.required;
            match may_be_unset.then(|| member.is_set("options")).flatten() {
                Some(is_set) => emit!(out, "if ({is_set}) {}", member.assignment("options")),
                None => out.line(member.assignment("options")),
            }
        }
    });
    out.blank();
}

fn members(out: &mut Writer, own: &CppPass, interface: Interface) {
    if !own.options.is_empty() || !own.pass.statistics.is_empty() {
        out.line("\nprotected:");
    }
    out.indented(|out| {
        member::write(out, &own.options, interface);
        for counter in &own.pass.statistics {
            let (flag, help) = (literal(&counter.flag), literal(&counter.help));
            emit!(out, "::mlir::Pass::Statistic {}{{this, {flag}, {help}}};", counter.name);
        }
    });
}

fn dialects(out: &mut Writer, own: &CppPass, interface: Interface) {
    if own.dialects.is_empty() && interface == Interface::Tblgen {
        return out.line("void getDependentDialects(::mlir::DialectRegistry &) const override {}");
    }
    let head = "void getDependentDialects(::mlir::DialectRegistry &registry) const override {";
    out.block(head, "}", |out| {
        for class in &own.dialects {
            emit!(out, "registry.insert<{class}>();");
        }
        if interface == Interface::Full {
            dialects_of_options(out, &own.options);
            out.line("addDependentDialects(registry);");
        }
    });
    if interface == Interface::Full {
        out.line("/// Override this to load more dialects than the declared ones.");
        out.line("virtual void addDependentDialects(::mlir::DialectRegistry &) const {}");
    }
}

/// Writes the statements that ask the passes in each option of type `pipeline`.
fn dialects_of_options(out: &mut Writer, options: &[CppOption]) {
    for member in
        options.iter().filter(|member| matches!(member.item, Item::Builtin(Builtin::Pipeline)))
    {
        let (name, ask) = (&member.option.name, "getDependentDialects(registry);");
        let field = format!("options().{name}");
        match member.shape {
            Shape::Map(_) => {
                emit!(out, "for (const auto &entry : {field}) entry.second.{ask}");
            }
            Shape::List => emit!(out, "for (const auto &steps : {field}) steps.{ask}"),
            Shape::One if !member.is_wrapped() => emit!(out, "{field}.{ask}"),
            Shape::One | Shape::Optional => emit!(out, "if (auto steps = {field}) steps->{ask}"),
        }
    }
}

/// A class and no alias, so that a pass can inherit its constructors by either name.
fn former_class(out: &mut Writer, former: &str, base: &str) {
    let mark = deprecated(&facts::renamed(base));
    out.blank();
    template! {out, "
        template <typename DerivedT>
        struct {mark} {former} : {base}<DerivedT> {{
          using Base = {former};
          using {base}<DerivedT>::{base};
        }};"}
}
