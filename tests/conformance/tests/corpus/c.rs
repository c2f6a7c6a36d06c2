//! Writes the cases as C, which gives each option through its setter.

use std::fmt::Write as _;

use heck::ToUpperCamelCase as _;
use passgen_mlir::runtime::Shape;
use toml_edit::Value;

use crate::cases::{Case, Given, plain};

/// Defines `<prefix>AddCase`, for the C API whose names start with `prefix`.
pub fn source(prefix: &str, cases: &[Case]) -> String {
    let mut text = format!(
        "#include \"Corpus.h\"\n#include <math.h>\n#include <string.h>\n\n\
         const char *{prefix}AddCase(int number, MlirOpPassManager manager) {{\n\
         static char reason[4096];\nbool added = true;\nswitch (number) {{\n"
    );
    let keep_reason = format!("if (!added) strncpy(reason, {prefix}CorpusLastError(), 4095);");
    for (number, case) in cases.iter().enumerate() {
        let (name, types) = (case.name(), prefix.to_upper_camel_case());
        let functions = format!("{prefix}Corpus{name}Options");
        let statements = if case.has_options {
            let setters = case.with.iter().map(|given| {
                let (flag, arguments) =
                    (given.flag.to_upper_camel_case(), arguments(&types, given));
                format!("{functions}Set{flag}(options, {arguments}) && ")
            });
            format!(
                "{types}Corpus{name}Options *options = {functions}Create();\n\
                 added = {}{prefix}AddCorpus{name}WithOptions(manager, options);\n\
                 {keep_reason}\n{functions}Destroy(options);",
                setters.collect::<Vec<_>>().concat()
            )
        } else {
            format!("added = {prefix}AddCorpus{name}(manager);\n{keep_reason}")
        };
        writeln!(text, "case {number}: {{\n{statements}\nbreak;\n}}").unwrap();
    }
    text + "}\nreturn added ? NULL : reason;\n}\n"
}

fn arguments(types: &str, given: &Given) -> String {
    let ty = match given.item.as_str() {
        name if given.is_enum() => format!("{types}Corpus{name}"),
        "bool" | "char" => given.item.clone(),
        "f32" => "float".to_owned(),
        "string" | "path" | "pipeline" | "Grid" => "const char *".to_owned(),
        integer => format!("{}_t", integer.replace('i', "int").replace('u', "uint")),
    };
    let constant = |item: &Value| match item {
        Value::String(flag) if given.is_enum() => ty.clone() + &flag.value().to_upper_camel_case(),
        Value::String(text) if ty == "char" => text.value().as_bytes()[0].to_string(),
        Value::String(text) => string(text.value()),
        Value::Float(number) if number.value().is_nan() => "NAN".to_owned(),
        _ => plain(item),
    };
    let items: Vec<_> = given.items().into_iter().map(constant).collect();
    let array = |ty: &str, items: &[String]| match items {
        [] => "NULL".to_owned(),
        _ => format!("({ty}[]){{{}}}", items.join(", ")),
    };
    match given.shape {
        Shape::List if given.is_map => {
            let keys: Vec<_> = given.keys().into_iter().map(string).collect();
            format!("{}, {}, {}", array("const char *", &keys), array(&ty, &items), items.len())
        }
        Shape::List => format!("{}, {}", array(&ty, &items), items.len()),
        Shape::Optional if !ty.ends_with('*') => array(&ty, &items),
        Shape::Optional | Shape::One => items.concat(),
    }
}

fn string(text: &str) -> String {
    let bytes: Vec<_> = text.bytes().map(|byte| format!("\\{byte:03o}")).collect();
    format!("\"{}\"", bytes.concat())
}
