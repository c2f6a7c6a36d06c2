//! What `GEN_PASS_DEF_<NAME>` gives: the base class of a pass, and its create functions.

use super::option::CppOption;
use super::{OWNED_PASS, create_signatures, deprecated, member, parsing, string};
use crate::check::Checked;
use crate::model::Pass;
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names::{self as cpp, PassNames};
use crate::targets::facts;
use crate::targets::writer::{Writer, emit};

pub fn write(out: &mut Writer, model: &Checked, pass: &Pass) {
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
    out.blank();
    class(out, model, pass, &names);
    for former in &pass.former_names {
        former_class(out, &PassNames::of(former).base, &names.base);
    }
    out.line("} // namespace impl");
    for (parameters, arguments) in &signatures {
        out.block(format_args!("{OWNED_PASS} {create}({parameters}) {{"), "}", |out| {
            emit!(out, "return impl::{create}({arguments});");
        });
    }
}

fn class(out: &mut Writer, model: &Checked, pass: &Pass, names: &PassNames) {
    let options: Vec<_> = pass.options.iter().map(|option| CppOption::new(model, option)).collect();
    let parent = cpp::parent_class(model, pass).unwrap_or_default();
    emit!(out, "template <typename DerivedT>\nclass {} : public {parent} {{", names.base);
    out.indented(|out| {
        member::support(out, &options);
        for (parameters, arguments) in create_signatures(pass, &names.options) {
            let head = format!("friend {OWNED_PASS} {}({parameters}) {{", names.create);
            out.block(head, "}", |out| {
                emit!(out, "return std::make_unique<DerivedT>({arguments});");
            });
        }
    });
    out.blank();
    out.line("public:");
    out.indented(|out| {
        constructors(out, &options, names, &parent);
        out.blank();
        identity(out, pass, &names.base);
        dialects(out, model, pass);
        parsing::initialize_options(out, pass, &options, &parent);
    });
    if !options.is_empty() || !pass.statistics.is_empty() {
        out.line("\nprotected:");
    }
    out.indented(|out| {
        for option in &options {
            member::write(out, *option);
        }
        for counter in &pass.statistics {
            let (flag, help) = (literal(&counter.flag), literal(&counter.help));
            emit!(out, "::mlir::Pass::Statistic {}{{this, {flag}, {help}}};", counter.name);
        }
    });
    out.line("};");
}

fn constructors(out: &mut Writer, options: &[CppOption], names: &PassNames, parent: &str) {
    let base = &names.base;
    emit!(out, "using Base = {base};\n");
    emit!(out, "{base}() : {parent}(::mlir::TypeID::get<DerivedT>()) {{}}");
    if !options.is_empty() {
        out.block(format_args!("{base}({} options) : {base}() {{", names.options), "}", |out| {
            for member in options {
                let name = &member.option.name;
                let value = member.for_member(&format!("std::move(options.{name})"));
                emit!(out, "this->{name} = {value};");
            }
        });
    }
    emit!(out, "{base}(const {base} &other) : {parent}(other) {{}}");
    emit!(out, "{base}({base} &&) = delete;");
    emit!(out, "{base} &operator=(const {base} &) = delete;");
    emit!(out, "{base} &operator=({base} &&) = delete;");
    emit!(out, "~{base}() override = default;");
}

/// What tells this pass from others.
fn identity(out: &mut Writer, pass: &Pass, base: &str) {
    let (flag, name) = (literal(&pass.flag), literal(&pass.name));
    emit!(out, "MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID({base}<DerivedT>)");
    emit!(out, "static constexpr ::llvm::StringLiteral getArgumentName() {{ return {flag}; }}");
    emit!(out, "static constexpr ::llvm::StringLiteral getPassName() {{ return {name}; }}");
    emit!(out, "::llvm::StringRef getArgument() const override {{ return {flag}; }}");
    emit!(out, "::llvm::StringRef getName() const override {{ return {name}; }}");
    out.block("::llvm::StringRef getDescription() const override {", "}", |out| {
        emit!(out, "return {};", string(&pass.summary));
    });
    out.block("static bool classof(const ::mlir::Pass *pass) {", "}", |out| {
        out.line("return pass->getTypeID() == ::mlir::TypeID::get<DerivedT>();");
    });
    out.block(format_args!("{OWNED_PASS} clonePass() const override {{"), "}", |out| {
        out.line("return std::make_unique<DerivedT>(static_cast<const DerivedT &>(*this));");
    });
}

fn dialects(out: &mut Writer, model: &Checked, pass: &Pass) {
    let classes: Vec<_> = cpp::dialect_classes(model, pass).into_iter().flatten().collect();
    let head = "void getDependentDialects(::mlir::DialectRegistry &";
    if classes.is_empty() {
        emit!(out, "{head}) const override {{}}");
    } else {
        out.block(format_args!("{head}registry) const override {{"), "}", |out| {
            for class in &classes {
                emit!(out, "registry.insert<{class}>();");
            }
        });
    }
}

/// A class and no alias, so that a pass can inherit its constructors by either name.
fn former_class(out: &mut Writer, former: &str, base: &str) {
    let mark = deprecated(&facts::renamed(base));
    emit!(out, "\ntemplate <typename DerivedT>");
    out.block(format_args!("struct {mark} {former} : {base}<DerivedT> {{"), "};", |out| {
        emit!(out, "using Base = {former};");
        emit!(out, "using {base}<DerivedT>::{base};");
    });
}
