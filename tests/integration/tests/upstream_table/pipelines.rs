//! Rewrites MLIR's registered pipelines, which only C++ declares, as TableGen for passgen to read.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::fs;

use passgen_test_support::{mlir_include, tool};
use serde_json::Value;

use crate::headers::Headers;

/// Each flag with its options struct, less `Options`, and its build function. No header ties these
/// together. The last pipeline has neither.
const PIPELINES: [(&str, &str, Option<&str>); 5] = [
    (
        "buffer-deallocation-pipeline",
        "BufferDeallocationPipeline",
        Some("buildBufferDeallocationPipeline"),
    ),
    ("gpu-lower-to-nvvm-pipeline", "GPUToNVVMPipeline", Some("buildLowerToNVVMPassPipeline")),
    ("gpu-lower-to-xevm-pipeline", "GPUToXeVMPipeline", Some("buildLowerToXeVMPassPipeline")),
    ("sparsifier", "Sparsifier", Some("buildSparsifier")),
    ("tosa-to-linalg-pipeline", "TosaToLinalgPipeline", None),
];

pub fn builder(flag: &str) -> Option<&'static str> {
    PIPELINES.iter().find(|pipeline| pipeline.0 == flag)?.2
}

pub fn tablegen(headers: &Headers) -> String {
    let mut text = "include \"mlir/Pass/PassBase.td\"\n".to_owned();
    for (flag, name, builder) in PIPELINES {
        let header = builder.map(|builder| &headers.function(builder).unwrap().header);
        let options = header.map(|header| options(header, name)).unwrap_or_default();
        let anchor = if needs_a_module(flag) { "ModuleOp" } else { "" };
        writeln!(text, "def {name} : Pass<{flag:?}, {anchor:?}> {{ let options = [{options}]; }}")
            .unwrap();
    }
    text
}

/// The flags of the passes that MLIR adds for `pipeline`, by default or with any one of its booleans
/// and strings set. Those are what its branches depend on.
pub fn passes_of(pipeline: &Value) -> Vec<String> {
    let settings = pipeline["options"].as_array().into_iter().flatten().filter_map(|option| {
        let value = match &option["default"] {
            Value::Bool(default) => (!default).to_string(),
            Value::String(default) if option["type"] == "string" => default.clone(),
            _ => return None,
        };
        Some(format!("{}={value}", option["flag"].as_str()?))
    });
    let flag = pipeline["flag"].as_str().unwrap();
    let dumps = settings
        .chain([String::new()])
        .map(|options| crate::expanded(&format!("builtin.module({flag}{{{options}}})")));
    let mut flags = BTreeSet::new();
    for dump in dumps {
        let steps = dump.lines().skip(1).map(str::trim).filter(|line| !line.contains(['(', ')']));
        flags.extend(steps.filter_map(|step| Some(step.split(['{', ',']).next()?.to_owned())));
    }
    flags.into_iter().collect()
}

/// Whether MLIR refuses to add the pipeline under a function.
fn needs_a_module(flag: &str) -> bool {
    let pipeline = format!("--pass-pipeline=builtin.module(func.func({flag}))");
    !tool("mlir-opt").args([&pipeline, "/dev/null"]).output().unwrap().status.success()
}

/// An `Option<…>` for each member like `PassOptions::Option<int> level{*this, "level", init(2)};`.
fn options(header: &str, name: &str) -> String {
    let text = fs::read_to_string(mlir_include().join(header)).unwrap();
    let body = between(&text, &format!("struct {name}Options"), "\n};").unwrap();
    let options = body.split("PassOptions::Option<").skip(1).map(|member| {
        let (ty, member) = member.split_once("};").unwrap().0.split_once("> ").unwrap();
        let (field, arguments) = member.split_once('{').unwrap();
        let flag = between(arguments, "\"", "\"").unwrap();
        let default = between(arguments, "init(", ")").unwrap_or_default();
        let values = arguments.find("llvm::cl::values(").map_or("", |at| &arguments[at..]);
        format!("Option<{field:?}, {flag:?}, {ty:?}, {default:?}, \"\", [{{{values}}}]>")
    });
    options.collect::<Vec<_>>().join(",\n")
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
