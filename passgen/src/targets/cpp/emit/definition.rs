//! What `GEN_PASS_DEF_<NAME>` gives: the base class of a pass, and its create functions.

use super::option::CppOption;
use super::parsing::is_checked;
use super::{Interface, OWNED_PASS, create_signatures, deprecated, member, pass_options, string};
use crate::check::{Checked, Item};
use crate::model::{Builtin, Pass, Shape};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names::{self as cpp, PassNames};
use crate::targets::facts;
use crate::targets::template::template;
use crate::targets::writer::{Writer, emit};

pub fn write(out: &mut Writer, model: &Checked, pass: &Pass, interface: Interface) {
    let names = PassNames::of(&pass.name);
    let (create, signatures) = (&names.create, create_signatures(pass, &names.options));
    out.line("namespace impl {");
    if !signatures.is_empty() {
        out.line(
            "// The base class defines these as friends, since only it knows the pass's class.",
        );
    }
    for (parameters, _) in &signatures {
        emit!(out, "{OWNED_PASS} {create}({parameters});");
    }
    let options = CppOption::all(model, pass);
    let step = pass_options::step_function(pass, &options).filter(|_| interface == Interface::Full);
    if let Some(head) = &step {
        emit!(out, "{head};");
    }
    out.blank();
    class(out, model, pass, &options, interface);
    for former in &pass.former_names {
        former_class(out, &PassNames::of(former).base, &names.base);
    }
    out.line("} // namespace impl");
    for (parameters, arguments) in &signatures {
        emit!(
            out,
            "\n{OWNED_PASS} {create}({parameters}) {{\n  return impl::{create}({arguments});\n}}"
        );
    }
    if let Some(head) = step {
        let create = cpp::create_step(&pass.name);
        emit!(out, "\n{head} {{\n  return impl::{create}(std::move(options), given);\n}}");
    }
}

fn class(
    out: &mut Writer,
    model: &Checked,
    pass: &Pass,
    options: &[CppOption],
    interface: Interface,
) {
    let (is_full, names) = (interface == Interface::Full, &PassNames::of(&pass.name));
    let parent = cpp::parent_class(model, pass).unwrap_or_default();
    emit!(out, "template <typename DerivedT>\nclass {} : public {parent} {{", names.base);
    out.indented(|out| {
        member::flag_functions(out, options);
        if is_full {
            pass_options::private_members(out, pass, options);
        }
        for (parameters, arguments) in create_signatures(pass, &names.options) {
            let head = format!("friend {OWNED_PASS} {}({parameters}) {{", names.create);
            out.block(head, "}", |out| {
                if is_full && !parameters.is_empty() && options.iter().copied().any(is_checked) {
                    emit!(out, "return passgenCreate({arguments});");
                } else {
                    emit!(out, "return std::make_unique<DerivedT>({arguments});");
                }
            });
        }
    });
    out.blank();
    out.line("public:");
    out.indented(|out| {
        constructors(out, options, names, &parent, interface);
        out.blank();
        identity(out, pass, &names.base);
        dialects(out, model, pass, options, interface);
        if is_full {
            pass_options::public_members(out, pass, options, &parent);
        }
    });
    members(out, pass, options, interface);
    out.line("};");
}

/// The base class of `GEN_PASS_CLASSES`, which must compile without the options struct.
pub fn old_class(out: &mut Writer, model: &Checked, pass: &Pass) {
    let options = CppOption::all(model, pass);
    let (base, parent) =
        (PassNames::of(&pass.name).base, cpp::parent_class(model, pass).unwrap_or_default());
    emit!(out, "template <typename DerivedT> class {base} : public {parent} {{");
    out.indented(|out| member::flag_functions(out, &options));
    out.line("public:");
    out.indented(|out| {
        default_constructor(out, &base, &parent);
        copying(out, &options, &base, &parent, Interface::Tblgen);
        identity(out, pass, &base);
        dialects(out, model, pass, &options, Interface::Tblgen);
    });
    members(out, pass, &options, Interface::Tblgen);
    out.line("};");
}

fn members(out: &mut Writer, pass: &Pass, options: &[CppOption], interface: Interface) {
    if !options.is_empty() || !pass.statistics.is_empty() {
        out.line("\nprotected:");
    }
    out.indented(|out| {
        member::write(out, options, interface);
        for counter in &pass.statistics {
            let (flag, help) = (literal(&counter.flag), literal(&counter.help));
            emit!(out, "::mlir::Pass::Statistic {}{{this, {flag}, {help}}};", counter.name);
        }
    });
}

fn default_constructor(out: &mut Writer, base: &str, parent: &str) {
    emit!(out, "using Base = {base};\n");
    emit!(out, "{base}() : {parent}(::mlir::TypeID::get<DerivedT>()) {{}}");
}

fn constructors(
    out: &mut Writer,
    options: &[CppOption],
    names: &PassNames,
    parent: &str,
    interface: Interface,
) {
    let is_full = interface == Interface::Full;
    let base = &names.base;
    default_constructor(out, base, parent);
    if !options.is_empty() {
        out.block(format_args!("{base}({} options) : {base}() {{", names.options), "}", |out| {
            for member in options {
                let assignment = member.assignment("options");
                match member.is_set("options").filter(|_| is_full && member.option.required) {
                    Some(is_set) => emit!(out, "if ({is_set}) {assignment}"),
                    None => out.line(assignment),
                }
            }
        });
    }
    copying(out, options, base, parent, interface);
}

fn copying(
    out: &mut Writer,
    options: &[CppOption],
    base: &str,
    parent: &str,
    interface: Interface,
) {
    let is_full = interface == Interface::Full;
    // MLIR copies the options that the pass owns, after this constructor.
    let code_only = options.iter().filter(|member| member.option.code_only);
    let mut copies: Vec<_> =
        code_only.map(|member| format!(" this->{0} = other.{0};", member.option.name)).collect();
    if is_full && options.iter().copied().any(member::may_be_unprinted) {
        copies.push(" passgenUnprinted.copyOptionValuesFrom(&other.passgenUnprinted);".to_owned());
    }
    let copies = copies.concat();
    template! {out, "
        {base}(const {base} &other) : {parent}(other) {{{copies}}}
        {base}({base} &&) = delete;
        {base} &operator=(const {base} &) = delete;
        {base} &operator=({base} &&) = delete;
        ~{base}() override = default;"}
}

/// What tells this pass from others.
fn identity(out: &mut Writer, pass: &Pass, base: &str) {
    let (flag, name, summary) = (literal(&pass.flag), literal(&pass.name), string(&pass.summary));
    template! {out, "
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
        }}"}
}

fn dialects(
    out: &mut Writer,
    model: &Checked,
    pass: &Pass,
    options: &[CppOption],
    interface: Interface,
) {
    let classes: Vec<_> = cpp::dialect_classes(model, pass).into_iter().flatten().collect();
    let head = "void getDependentDialects(::mlir::DialectRegistry &";
    if classes.is_empty() && interface == Interface::Tblgen {
        return emit!(out, "{head}) const override {{}}");
    }
    out.block(format_args!("{head}registry) const override {{"), "}", |out| {
        for class in &classes {
            emit!(out, "registry.insert<{class}>();");
        }
        if interface == Interface::Full {
            dialects_of_options(out, options);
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
