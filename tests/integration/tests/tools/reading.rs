//! What is read from a tool, held against its own output and against MLIR's TableGen files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, mlir_19_prefix, mlir_include, passgen, scratch, upstream_pass_files,
};
use serde_json::{Value, json};

use crate::{all_tools, dump, entries, entry, flag, iree, items, mlir_19, mlir_22, option, script};

#[test]
fn every_flag_in_the_help_is_read() {
    for tool in all_tools() {
        let help = Command::new(&tool).arg("--help").succeeds().stdout;
        let lines = help.lines().skip_while(|line| line.trim() != "Passes:");
        let lines = lines.take_while(|line| !line.starts_with("  -"));
        let is_flag = |line: &&str| line.starts_with("      --") || line.starts_with("        -");
        let names = lines.filter(is_flag).map(|line| line.trim().split([' ', '=']).next().unwrap());
        let listed: Vec<_> = names.map(|name| name.trim_matches('-')).collect();

        let snapshot = dump(&tool);
        let read =
            entries(&snapshot).flat_map(|entry| [entry].into_iter().chain(items(entry, "options")));
        assert_eq!(read.map(flag).collect::<Vec<_>>(), listed, "{}", tool.display());
        assert!(listed.len() > 700);
    }
}

/// What a tool can tell of `option`, which is in `snapshot`.
fn told(snapshot: &Value, option: &Value) -> Value {
    let ty = option["type"].as_str().unwrap();
    let item = ty.trim_start_matches("list<").trim_end_matches('>');
    let values: BTreeSet<_> = items(&snapshot["enums"][item], "values").iter().map(flag).collect();
    let item = if values.is_empty() { json!(item) } else { json!(values) };
    json!({ "is a list": ty.starts_with("list<"), "item": item })
}

/// Holds `tool` against the `files` that it was built from. Returns the options whose defaults differ.
fn compare(tool: &Path, files: &[PathBuf], include: &Path) -> Vec<String> {
    let (snapshot, mut compared, mut differing) = (dump(tool), 0, Vec::new());
    for file in files {
        let defined = passgen().arg("dump").arg(file).arg("-I").arg(include).succeeds().stdout;
        let defined: Value = defined.parse().unwrap();
        for pass in entries(&defined) {
            // MLIR defines a few passes that it does not register.
            let Some(read) = entries(&snapshot).find(|read| flag(read) == flag(pass)) else {
                continue;
            };
            for key in ["anchor", "interface"] {
                assert_eq!(read[key], pass[key], "{key} of {}", flag(pass));
            }
            for declared in items(pass, "options") {
                let (place, read) = ((flag(pass), flag(declared)), option(read, flag(declared)));
                if declared["type"] != "cpp" {
                    assert_eq!(told(&snapshot, read), told(&defined, declared), "{place:?}");
                }
                let [read, declared] = [read, declared].map(|option| match &option["default"] {
                    Value::Number(number) if number.is_f64() => {
                        json!(format!("{:.6e}", number.as_f64().unwrap()))
                    }
                    other => other.clone(),
                });
                if !read.is_null() && !declared.is_null() {
                    differing
                        .extend((read != declared).then(|| format!("{}{{{}}}", place.0, place.1)));
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 150);
    differing
}

#[test]
fn anchors_types_and_defaults_are_those_that_the_tool_was_built_from() {
    let (files, include) = (upstream_pass_files(), mlir_include());
    // The hand-written constructors of their passes set other values than TableGen has.
    assert_eq!(
        compare(&mlir_22(), &files, &include),
        ["affine-loop-normalize{promote-single-iter}"]
    );

    let older = mlir_19_prefix().join("include");
    let files = files.iter().map(|file| older.join(file.strip_prefix(&include).unwrap()));
    let files: Vec<_> = files.filter(|file| file.exists()).collect();
    assert_eq!(compare(&mlir_19(), &files, &older), ["convert-gpu-to-rocdl{chipset}"]);
}

#[test]
fn a_pipeline_has_its_anchor_its_lists_and_its_usual_steps() {
    for tool in [mlir_19(), mlir_22()] {
        let snapshot = dump(&tool);
        let pipeline = entry(&snapshot, "test-options-pass-pipeline");
        assert_eq!(pipeline["anchor"], "func.func");
        assert_eq!(option(pipeline, "list")["type"], "list<i32>");
        assert_eq!(option(entry(&snapshot, "sparsifier"), "vl")["type"], "i32");

        let pipeline = entry(&snapshot, "buffer-deallocation-pipeline");
        assert_eq!(pipeline["anchor"], Value::Null);
        let steps = "expand-realloc{emit-deallocs=false},\ncanonicalize,\n";
        assert_contains(pipeline["description"].as_str().unwrap(), steps);
        assert_eq!(pipeline["steps"], Value::Null);
        // It adds passes for modules and for functions side by side.
        assert_eq!(entry(&snapshot, "test-lower-to-arm-sme")["anchor"], "?");
    }
}

#[test]
fn a_tool_with_no_dialect_and_no_pipeline_is_read() {
    let snapshot = dump(&mlir_22().with_file_name("mlir-minimal-opt-canonicalize"));
    assert_eq!(entries(&snapshot).map(flag).collect::<Vec<_>>(), ["canonicalize"]);
    let pass = entry(&snapshot, "canonicalize");
    assert_eq!(
        (&pass["anchor"], &option(pass, "max-iterations")["default"]),
        (&Value::Null, &json!(10))
    );
}

#[test]
fn the_odd_lines_of_a_help_are_read() {
    let snapshot = dump(&iree());
    let longest = "iree-dispatch-creation-fuse-encoding-ops-into-dispatch-regions-pass";
    assert!(entry(&snapshot, longest)["summary"].as_str().unwrap().starts_with("Fuses "));
    let split = entry(&snapshot, "iree-codegen-split-full-partial-transfer");
    assert_contains(
        option(split, "split-transfers")["help"].as_str().unwrap(),
        "vector-transfers:",
    );

    let snapshot = dump(&mlir_22());
    let level = option(entry(&snapshot, "nvvm-attach-target"), "O");
    assert_eq!((&level["type"], &level["default"]), (&json!("u32"), &json!(2)));
}

#[test]
fn what_the_tool_does_not_tell_is_unknown() {
    let snapshot = dump(&iree());
    for (pass, name, unknown) in [
        // It prints as `opaque`.
        (
            "iree-llvmcpu-lower-executable-target",
            "cpu-options",
            json!({ "type": "?", "default": "?" }),
        ),
        // Its size of 0 prints as `1`.
        (
            "iree-hal-materialize-dispatch-instrumentation",
            "buffer-size",
            json!({ "type": "?", "default": "?" }),
        ),
        ("canonicalize", "disable-patterns", json!({ "default": "?" })),
        ("iree-abi-transformation-pipeline", "invocation-model", json!({ "default": "?" })),
    ] {
        let option = option(entry(&snapshot, pass), name);
        assert_eq!((&option["default"], &option["cpp"]), (&Value::Null, &unknown), "{name}");
    }
}

#[test]
fn a_pass_that_crashes_the_tool_costs_only_its_own_defaults() {
    let untold = |snapshot: &Value| -> Vec<String> {
        let is_untold = |option: &Value| option["type"] == "bool" && option["default"].is_null();
        let passes = items(&snapshot["groups"][0], "passes").iter();
        let untold = passes.filter(|pass| items(pass, "options").iter().any(is_untold));
        untold.map(|pass| flag(pass).to_owned()).collect()
    };
    // This one prints memory that was never set, and so crashes on most runs.
    let snapshot = dump(&iree());
    assert!(untold(&snapshot).iter().all(|flag| flag == "iree-llvmcpu-tile"));
    assert_eq!(entry(&snapshot, "iree-llvmcpu-tile")["interface"], "FunctionOpInterface");

    // This pipeline always aborts the tool outside a module. The script puts it in a pass's place.
    let body =
        format!("sed 's/(any(canonicalize))/(sparsifier)/' | {} \"$@\"", mlir_22().display());
    let snapshot = dump(&script(scratch("tools-crash").join("crashing-opt"), &body));
    assert_eq!(untold(&snapshot), ["canonicalize"]);

    // At other times IREE's pass prints megabytes of that memory, as this script does once.
    let body = format!(
        "{} \"$@\" 2>$0.said
        if [ \"$3\" = --dump-pass-pipeline ] && [ ! -e $0.once ]; then
          touch $0.once; sed '/canonicalize{{/q' $0.said >&2; exec yes >&2
        fi
        cat $0.said >&2",
        mlir_22().display()
    );
    let snapshot = dump(&script(scratch("tools-flood").join("flooding-opt"), &body));
    assert_eq!(untold(&snapshot), ["canonicalize"]);
}
