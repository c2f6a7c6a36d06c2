//! How `.td` files are named on the command line, and what they give.

use std::fs::{self, File};

use passgen_test_support::{Run, assert_contains, scratch, tablegen_case, upstream_pass_files};
use serde_json::{Value, json};

use crate::{command, dump, list, text};

fn names(items: &Value) -> Vec<&str> {
    list(items).iter().map(|item| text(&item["name"])).collect()
}

#[test]
fn all_of_upstream_generates_together_under_names_that_follow_from_paths() {
    let (files, out) = (upstream_pass_files(), scratch("lift-generate"));
    command("generate").args(&files).arg("--out").arg(&out).succeeds();
    for group in
        ["GPU", "Linalg", "Transform", "Transforms", "Conversion", "LLVMIR", "TargetLLVMIR"]
    {
        assert!(out.join(format!("{group}.h")).exists(), "{group}");
    }
    let last = files.last().unwrap();
    let mut from_its_folder = command("dump");
    from_its_folder.current_dir(last.parent().unwrap()).arg("Passes.td");
    assert_contains(&from_its_folder.succeeds().stdout, "\"name\": \"Transforms\"");
}

#[test]
fn a_group_takes_its_name_and_its_macros() {
    let file = tablegen_case("conditional.td");
    let plain = dump([&file, &file]);
    assert_eq!(names(&plain["groups"]), ["Conditional"]);
    assert!(names(&plain["groups"][0]["passes"]).contains(&"Plain"));
    let named = dump([&format!("Demo={}", file.display()), "-D", "WITH_EXTRA"]);
    assert_eq!(names(&named["groups"]), ["Demo"]);
    assert!(names(&named["groups"][0]["passes"]).contains(&"Extra"));
    let piped = command("dump").arg("Demo=-").stdin(File::open(&file).unwrap()).succeeds();
    assert_contains(&piped.stdout, "step-10");
}

#[test]
fn two_files_with_one_name_ask_for_another() {
    let folder = scratch("lift-same-name");
    let files = ["a/Demo", "b/Demo"].map(|name| folder.join(name).join("Passes.td"));
    for file in &files {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "include \"mlir/Pass/PassBase.td\"").unwrap();
    }
    assert_contains(&command("dump").args(files).fails().stderr, "NAME=FILE.td");
}

#[test]
fn options_are_lifted_as_far_as_they_are_understood() {
    let model = dump([tablegen_case("lifting.td")]);
    let options =
        list(&model["groups"][0]["passes"]).iter().flat_map(|pass| list(&pass["options"]));
    let options: Vec<_> = options.collect();
    for (flag, ty, default) in [
        ("octal", "i32", json!(8)),
        ("all-ones", "u32", json!(u32::MAX)),
        ("narrow-ones", "u64", json!(u32::MAX)),
        ("lowest", "i64", json!(i64::MIN)),
        ("ratio", "f64", json!(0.25)),
        ("joined", "string", json!("a\"b\\c")),
        ("sum", "i32", json!(null)),
        ("sizes", "list<i64>", json!([1, -2])),
        ("mode", "Mode", json!("safe")),
        ("same-mode", "Mode", json!(null)),
        ("other-mode", "LiftMode", json!("fast")),
        ("result", "LiftResult", json!("ok")),
        ("by-macro", "cpp", json!(null)),
    ] {
        let option = options.iter().find(|option| option["flag"] == flag).unwrap();
        assert_eq!((text(&option["type"]), &option["default"]), (ty, &default), "{flag}");
    }
}

#[test]
fn comments_and_other_flags_do_not_stop_lifting() {
    let file = scratch("lift-flags").join("flags.td");
    let source = r#"include "mlir/Pass/PassBase.td"
        def P : Pass<"p"> { let options = [
          ListOption<"m", "m", "Mode", "", [{ llvm::cl::Hidden, // Not for "users
            cl::values(clEnumVal(Fast, R"x(a, )" b)x"), /* ) */ clEnumVal(Safe, ""),),
            llvm::cl::list_init<Mode>({Safe, Fast}), llvm::cl::cat(category), }]>,
          Option<"n", "n", "int", "", "", "llvm::cl::init(3)">,
          ListOption<"l", "l", "int", "", "llvm::cl::list_init<int>(defaults)">,
        ]; }"#;
    fs::write(&file, source).unwrap();
    let model = dump([file]);
    let options = &model["groups"][0]["passes"][0]["options"];
    assert_eq!(model["enums"]["Mode"]["values"][0]["help"], "a, )\" b");
    assert_eq!(options[0]["default"], json!(["Safe", "Fast"]));
    assert_eq!(options[0]["cpp"], json!({"flags": "llvm::cl::Hidden, llvm::cl::cat(category)"}));
    assert_eq!((&options[1]["default"], &options[1]["cpp"]), (&json!(3), &json!(null)));
    assert_eq!(options[2]["default"], json!(null));
    assert_eq!(options[2]["cpp"]["flags"], "llvm::cl::list_init<int>(defaults)");
}
