//! `defs/` against MLIR's own `.td` files and registered passes.

use std::collections::BTreeMap;

use passgen_mlir::melior::{Context, pass::PassManager, utility};
use passgen_mlir::runtime::{OptionDescriptor, Scalar, Shape};
use passgen_test_support::{Run, mlir_include, passgen, tool};
use serde_json::Value;

use crate::{GROUPS, all_descriptors, descriptors, printed, registry};

/// Files whose every pass is a GPU pass.
const GPU_FILES: [&str; 5] = [
    "Dialect/AMDGPU/Transforms",
    "Dialect/GPU/Transforms",
    "Dialect/NVGPU/Transforms",
    "Dialect/SPIRV/Transforms",
    "Dialect/XeGPU/Transforms",
];
/// Files in which a GPU pass is known by a word of its flag.
const MIXED_FILES: [&str; 3] =
    ["Conversion", "Dialect/LLVMIR/Transforms", "Dialect/SparseTensor/Transforms"];
const GPU_WORDS: [&str; 5] = ["gpu", "nvvm", "rocdl", "spirv", "xevm"];

/// MLIR's GPU passes by flag, each with its options' records in place.
fn upstream() -> BTreeMap<String, Value> {
    let mut passes = BTreeMap::new();
    for folder in GPU_FILES.into_iter().chain(MIXED_FILES) {
        let file = mlir_include().join("mlir").join(folder).join("Passes.td");
        let mut tblgen = tool("llvm-tblgen");
        tblgen.args(["--dump-json", "-I"]).args([mlir_include(), file]);
        let records: Value = serde_json::from_str(&tblgen.succeeds().stdout).unwrap();
        for name in items(&records["!instanceof"]["PassBase"]) {
            let mut pass = records[text(name)].clone();
            let flag = text(&pass["argument"]).to_owned();
            if GPU_FILES.contains(&folder) || GPU_WORDS.iter().any(|word| flag.contains(word)) {
                let options = items(&pass["options"]).iter();
                pass["options"] =
                    options.map(|option| records[text(&option["def"])].clone()).collect();
                passes.insert(flag, pass);
            }
        }
    }
    passes
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

#[test]
fn the_groups_hold_every_gpu_pass_of_mlir() {
    let sizes = GROUPS.map(|(_, register)| descriptors(register).len());
    assert_eq!(sizes, [12, 6, 10, 23, 13]);
    let mut ours: Vec<_> = all_descriptors().map(|pass| pass.flag).collect();
    ours.sort_unstable();
    assert_eq!(ours, upstream().into_keys().collect::<Vec<_>>());
}

#[test]
fn each_pass_matches_its_record() {
    let upstream = upstream();
    for pass in all_descriptors() {
        let (flag, record) = (pass.flag, &upstream[pass.flag]);
        assert_eq!(pass.name, record["!name"], "name of {flag}");
        assert_eq!(pass.anchor, anchor(text(&record["baseClass"])), "anchor of {flag}");
        let dialects = items(&record["dependentDialects"]).iter().map(|class| dialect(text(class)));
        assert_eq!(pass.dialects, dialects.collect::<Vec<_>>(), "dialects of {flag}");
        let ours: Vec<_> = pass.options.iter().map(Facts::declared).collect();
        let theirs: Vec<_> = items(&record["options"]).iter().map(Facts::upstream).collect();
        assert_eq!(ours, theirs, "options of {flag}");
    }
}

#[test]
fn options_have_the_cpp_names_of_their_records() {
    let upstream = upstream();
    let snapshot = passgen().args(["dump", "defs"]).succeeds().stdout;
    let snapshot: Value = serde_json::from_str(&snapshot).unwrap();
    let mut compared = 0;
    for pass in items(&snapshot["groups"]).iter().flat_map(|group| items(&group["passes"])) {
        let records = items(&upstream[text(&pass["flag"])]["options"]);
        for (option, record) in items(&pass["options"]).iter().zip(records) {
            assert_eq!(option["name"], record["cppName"], "in {}", pass["flag"]);
            compared += 1;
        }
    }
    assert_eq!(compared, 85);
}

#[test]
fn default_options_give_the_pass_that_mlir_builds() {
    utility::register_all_passes();
    let context = Context::new();
    for pass in registry().iter().filter(|entry| !entry.is_pipeline()) {
        let manager = PassManager::new(&context);
        let manager = manager.as_operation_pass_manager();
        utility::parse_pass_pipeline(manager, &format!("any({})", pass.descriptor().flag)).unwrap();
        let ours = printed(pass.create("", &mut Vec::new()).unwrap());
        assert_eq!(format!("any({ours})"), manager.to_string());
    }
}

fn anchor(base_class: &str) -> Option<&'static str> {
    match &*base_class.replace("::mlir::", "").replace("mlir::", "") {
        "OperationPass<>" | "InterfacePass<FunctionOpInterface>" => None,
        "OperationPass<ModuleOp>" => Some("builtin.module"),
        "OperationPass<func::FuncOp>" => Some("func.func"),
        "OperationPass<gpu::GPUModuleOp>" => Some("gpu.module"),
        "OperationPass<spirv::ModuleOp>" => Some("spirv.module"),
        other => panic!("unknown base class {other}"),
    }
}

/// A dialect is named after its C++ namespace, if it has one of its own.
fn dialect(class: &str) -> String {
    let path = class.trim_start_matches("::").trim_start_matches("mlir::");
    path.split("::").next().unwrap().trim_end_matches("Dialect").to_lowercase()
}

/// What an option's declaration and its record must agree on.
#[derive(Debug, PartialEq)]
struct Facts<'a> {
    flag: &'a str,
    shape: Shape,
    scalar: &'a str,
    default: &'a str,
    enum_flags: Vec<&'a str>,
}

impl<'a> Facts<'a> {
    fn declared(option: &OptionDescriptor) -> Self {
        let values = if let Scalar::Enum(declared) = option.scalar { declared.values } else { &[] };
        Self {
            flag: option.flag,
            shape: option.shape,
            scalar: option.scalar.name(),
            default: option.default.unwrap_or_default().trim_matches(['"', '{', '}']),
            enum_flags: values.iter().map(|value| value.flag).collect(),
        }
    }

    fn upstream(record: &'a Value) -> Self {
        let is_list = items(&record["!superclasses"]).contains(&"ListOption".into());
        let scalar = match text(&record["type"]) {
            "int" | "int32_t" => "i32",
            "unsigned" | "uint32_t" => "u32",
            "std::string" => "string",
            other => other.rsplit("::").next().unwrap(),
        };
        // Each is `clEnumValN(constant, "flag", "help")`.
        let values = text(&record["additionalOptFlags"]).split("clEnumValN(").skip(1);
        let values: Vec<_> = values.map(|call| (call, call.split('"').nth(1).unwrap())).collect();
        let default = match (scalar, text(&record["defaultValue"])) {
            ("u32", "") => "0",
            ("u32", number) => number.trim_end_matches('u'),
            (_, plain) if values.is_empty() => plain.trim_matches('"'),
            (_, constant) => values.iter().find(|(call, _)| call.starts_with(constant)).unwrap().1,
        };
        Self {
            flag: text(&record["argument"]),
            shape: if is_list { Shape::List } else { Shape::One },
            scalar,
            default,
            enum_flags: values.iter().map(|&(_, flag)| flag).collect(),
        }
    }
}
