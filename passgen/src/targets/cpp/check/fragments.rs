//! Checks the C++ that a definition holds, as far as it is understood.

use crate::check::{Checked, Item, misfit};
use crate::cpp_text::{self, Code, Constant, Flag, Row};
use crate::diagnostic::{Diagnostic, Diagnostics, Lint, Severity};
use crate::model::{Builtin, Enum, OptionDef, Pass, Scalar};
use crate::source::{Span, Text};
use crate::upstream::classes::Classes;

pub fn pass(model: &Checked, pass: &Pass, diagnostics: &mut Diagnostics) {
    pass.cpp.constructor.iter().for_each(|text| drop(code(text, diagnostics)));
    if let Some(base) = &pass.cpp.base
        && code(base, diagnostics).is_some()
        && let Some((_, anchor)) = cpp_text::base_class(base)
    {
        class(anchor, base.span, Classes::of_anchors(model), diagnostics);
    }
    for entry in pass.cpp.dialects.iter().flatten() {
        for dialect in cpp_text::classes(entry) {
            class(dialect, entry.span, Classes::of_dialects(model), diagnostics);
        }
    }
}

/// Finds a name from IR where its class belongs.
fn class(text: &str, span: Span, classes: Classes, diagnostics: &mut Diagnostics) {
    let meant =
        classes.class(text).filter(|class| !class.ends_with(&format!("::{text}")) && class != text);
    if meant.is_some() || text.contains('.') {
        let meant = meant.map_or("its class".to_owned(), |class| format!("`{class}`"));
        diagnostics
            .error(span, format!("`{text}` is not a C++ class"))
            .help(format!("this is a name in IR; write {meant}"));
    }
}

pub fn option(model: &Checked, option: &OptionDef, diagnostics: &mut Diagnostics) {
    let [ty, default, flags] = [&option.cpp.ty, &option.cpp.default, &option.cpp.flags]
        .map(|text| text.as_ref().and_then(|text| Some((code(text, diagnostics)?, text))));
    let arguments = flags.as_ref().map_or(Some(Vec::new()), |(_, text)| Flag::all(text));
    let mut defaults: Vec<_> = default.into_iter().map(|(code, text)| (code, text.span)).collect();
    let mut rows: Vec<&Row> = Vec::new();
    for ((flag, _), span) in
        arguments.iter().flatten().zip(flags.iter().map(|(_, text)| text.span).cycle())
    {
        match flag {
            Flag::Init(code) => defaults.push((code.clone(), span)),
            Flag::ListInit(codes) => defaults.extend(codes.iter().map(|code| (code.clone(), span))),
            Flag::Values(more) => rows.extend(more),
            Flag::Modifier | Flag::Unknown => {}
        }
    }
    let is_unknown = |(flag, _): &(Flag, Code)| matches!(flag, Flag::Unknown);
    let knows_all_values = arguments.as_ref().is_some_and(|all| !all.iter().any(is_unknown));

    // The fragments are held against the type that is written beside them.
    match (model.item(option), ty) {
        _ if let Scalar::Builtin(builtin) = option.ty.scalar => {
            for (code, span) in &defaults {
                constant(option, builtin, code, *span, diagnostics);
            }
        }
        (Item::Enum(enumeration), _) if knows_all_values => {
            let values =
                enumeration.values.iter().map(|value| cpp_text::enumerator(enumeration, value));
            let values: Vec<_> =
                values.chain(rows.iter().map(|row| row.value.text().into())).collect();
            among_values(&enumeration.name, &values, &defaults, diagnostics);
        }
        (_, Some((_, ty)))
            if option.ty.scalar == Scalar::Cpp && knows_all_values && rows.is_empty() =>
        {
            bare_type(ty, &defaults, diagnostics);
        }
        (_, Some((_, ty))) if option.ty.scalar == Scalar::Cpp && knows_all_values => {
            let values: Vec<_> = rows.iter().map(|row| row.value.text().to_owned()).collect();
            among_values(ty, &values, &defaults, diagnostics);
        }
        _ => {}
    }
}

pub fn enumeration(enumeration: &Enum, diagnostics: &mut Diagnostics) {
    let values = enumeration.values.iter().flat_map(|value| &value.cpp_value);
    enumeration.cpp_type.iter().chain(values).for_each(|text| drop(code(text, diagnostics)));
}

fn code<'a>(text: &'a Text, diagnostics: &mut Diagnostics) -> Option<Code<'a>> {
    let code = Code::new(text);
    // A directive may leave out any part.
    if code.is_none() && !text.contains('#') {
        diagnostics
            .error(text.span, "this is not complete C++")
            .help("close each quote, bracket and comment");
    }
    code
}

/// One default of an option of a built-in type, or one item of it.
fn constant(
    option: &OptionDef,
    ty: Builtin,
    code: &Code,
    span: Span,
    diagnostics: &mut Diagnostics,
) {
    let Some(constant) = Constant::of(code) else { return };
    let converted = constant.converted(ty);
    if !constant.suits(ty)
        && let Err((message, fix)) = misfit(&constant.value, Item::Builtin(ty))
    {
        let (severity, help) = match converted {
            Some(value) => {
                let fix = fix.unwrap_or_else(|| "write the value that you mean".to_owned());
                (
                    Severity::Warning(Lint::CoercedDefault),
                    Some(format!("C++ silently makes it `{value}`; {fix}")),
                )
            }
            None => (Severity::Error, fix),
        };
        diagnostics.push(Diagnostic::new(severity, Some(span), message)).help = help;
    } else if let (Some(value), Some(default)) = (converted, &option.default)
        && !option.ty.shape.is_collection()
        && value != default.value
    {
        diagnostics
            .warning(
                Lint::ConflictingDefaults,
                span,
                format!("the default is `{value}` in C++, but `{default}` elsewhere"),
            )
            .related(default.span, "the other default")
            .help("make them equal, or remove one");
    }
}

/// Finds a default that is an enumerator, but not one of the listed `values`.
fn among_values(
    name: &str,
    values: &[String],
    defaults: &[(Code, Span)],
    diagnostics: &mut Diagnostics,
) {
    let paths = values.iter().map(|value| Code::new(value)?.path());
    let Some(paths) = paths.collect::<Option<Vec<_>>>() else { return };
    for (code, span) in defaults {
        if let Some(default) = code.path()
            && paths.iter().any(|path| scope(path) == scope(&default))
            && paths.iter().all(|path| cpp_text::last_name(path) != cpp_text::last_name(&default))
        {
            diagnostics.warning(Lint::DefaultNotInEnum, *span, format!("`{default}` is not a value of `{name}`")).help(
                "option text cannot name this default, so a pipeline cannot print it: add it to \
                 the values, or choose one of them",
            );
        }
    }
}

/// A type that is neither built in nor has a table of values.
fn bare_type(ty: &Text, defaults: &[(Code, Span)], diagnostics: &mut Diagnostics) {
    let name = cpp_text::last_name(ty);
    let is_member = |(code, _): &(Code, Span)| code.path().is_some_and(|path| scope(&path) == name);
    if let Scalar::Builtin(builtin) = Scalar::from_name(ty) {
        let meant = builtin.row().cpp;
        if ty.value != meant {
            diagnostics
                .warning(Lint::NotACppType, ty.span, format!("`{ty}` is not a type of C++"))
                .help(format!("write `{meant}`"));
        }
    } else if ty.starts_with("enum ") || defaults.iter().any(is_member) {
        diagnostics.warning(Lint::EnumWithoutValues, ty.span, format!("the enum `{name}` has no values")).help(
            "option text cannot set it: list them in `llvm::cl::values(…)`, or in an `[enum.Name]`",
        );
    }
}

/// `Mode` for `demo::Mode::Fast`.
fn scope(path: &str) -> &str {
    path.rsplit("::").nth(1).unwrap_or_default()
}
