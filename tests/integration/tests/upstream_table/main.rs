//! Makes the built-in table of MLIR's passes, and holds it against the installed MLIR.

mod headers;
mod lowerings;
mod pipelines;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::fs;

use passgen_test_support::{Language, Run, compiler, passgen, repository, scratch, tool};
use snapbox::{Data, assert_data_eq};

const TABLE: &str = "passgen/src/upstream/passes.txt";
/// These belong to `mlir-reduce`.
const NOT_IN_MLIR_OPT: [&str; 2] = ["opt-reduction-pass", "reduction-tree"];

#[test]
fn the_table_is_what_the_installed_files_give() {
    assert_data_eq!(table::make(), Data::read_from(&repository().join(TABLE), None).raw());
}

/// The fields of the first line of each pass and pipeline of `mlir-opt`, with its options' flags.
fn rows(table: &str) -> Vec<(Vec<&str>, BTreeSet<&str>)> {
    let mut rows: Vec<(Vec<_>, BTreeSet<_>)> = Vec::new();
    for fields in table.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        match fields[..] {
            ["pass" | "pipeline", ..] => rows.push((fields, BTreeSet::new())),
            ["", "option" | "list", flag, ..] => drop(rows.last_mut().unwrap().1.insert(flag)),
            _ => {}
        }
    }
    rows.retain(|(fields, _)| !NOT_IN_MLIR_OPT.contains(&fields[1]));
    rows
}

#[test]
fn mlir_opt_lists_the_same_flags_and_options() {
    let help = tool("mlir-opt").arg("--help").succeeds().stdout;
    let lines = help.lines().skip_while(|line| line.trim() != "Passes:");
    let (mut listed, mut pass) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
    for line in lines.take_while(|line| !line.starts_with("  --")) {
        let Some((indent, rest)) = line.split_once('-') else { continue };
        let flag = rest.trim_start_matches('-').split([' ', '=']).next().unwrap();
        match indent {
            "      " => pass = *listed.entry(flag).insert_entry(BTreeSet::new()).key(),
            "        " => drop(listed.get_mut(pass).unwrap().insert(flag)),
            _ => {}
        }
    }
    let table = fs::read_to_string(repository().join(TABLE)).unwrap();
    for (fields, options) in rows(&table) {
        assert_eq!(listed.remove(fields[1]), Some(options), "{}", fields[1]);
    }
    // What is left is for MLIR's own tests, and is in no library.
    listed.retain(|flag, _| !flag.split('-').any(|word| word == "test"));
    assert_eq!(listed, BTreeMap::new());
}

#[test]
fn each_enum_has_the_values_that_mlir_opt_lists_for_some_option() {
    let help = tool("mlir-opt").arg("--list-passes").succeeds().stdout;
    let words = help.lines().filter_map(|line| line.split_whitespace().next());
    let listed: String = words.map(|word| if word.starts_with('=') { word } else { "|" }).collect();
    let table = fs::read_to_string(repository().join(TABLE)).unwrap();
    let enums: Vec<_> = table.split("\nenum\t").skip(1).collect();
    assert!(enums.len() > 20, "only {} enums", enums.len());
    for declared in enums {
        let flags = declared.lines().skip(1).map(|line| line.split('\t').nth(2).unwrap());
        let values = flags.collect::<Vec<_>>().join("=");
        assert!(listed.contains(&format!("|={values}|")), "{declared}");
    }
}

/// What `mlir-opt` makes of `pipeline`, with the value of every option.
fn expanded(pipeline: &str) -> String {
    let mut opt = tool("mlir-opt");
    opt.args(["/dev/null", "--dump-pass-pipeline", &format!("--pass-pipeline={pipeline}")]);
    // What the passes then make of an empty module is beside the point.
    let stderr = String::from_utf8(opt.output().unwrap().stderr).unwrap();
    assert!(stderr.starts_with("Pass Manager with "), "{stderr}");
    stderr.split_once("\n)").unwrap().0.to_owned()
}

#[test]
fn mlir_opt_agrees_on_every_anchor_and_default() {
    let table = fs::read_to_string(repository().join(TABLE)).unwrap();
    let step = |(fields, _): (Vec<&str>, _)| {
        let is_on_functions = fields.contains(&"interface=FunctionOpInterface");
        let anchor = fields.iter().find_map(|field| field.strip_prefix("anchor="));
        let anchor = anchor.unwrap_or(if is_on_functions { "func.func" } else { "builtin.module" });
        format!("{anchor}({})", fields[1])
    };
    let steps: Vec<_> = rows(&table).into_iter().map(step).collect();
    let bare = format!("builtin.module({})", steps.join(","));
    let full = passgen().args(["pipeline", &bare, "--defaults"]).succeeds().stdout;
    assert!(full.contains("canonicalize{top-down=true region-simplify=normal"), "{full}");
    assert_data_eq!(expanded(full.trim()), Data::text(expanded(&bare)).raw());
}

#[test]
fn every_create_function_is_in_its_namespace_and_header() {
    let table = fs::read_to_string(repository().join(TABLE)).unwrap();
    let (mut includes, mut calls, mut unreachable) = (BTreeSet::new(), String::new(), Vec::new());
    for (fields, options) in rows(&table) {
        let fact = |key: &str| fields.iter().find_map(|field| field.strip_prefix(key));
        let (Some(namespace), Some(header)) = (fact("namespace="), fact("header=")) else {
            unreachable.push(fields[1]);
            continue;
        };
        let name = fact("name=").unwrap();
        let argument = format!("::{namespace}::{name}Options{{}}");
        let call = match (fact("constructor="), fact("builder=")) {
            (Some(call), _) => format!("::{namespace}::{}", call.rsplit("::").next().unwrap()),
            (_, Some(builder)) => format!("::{namespace}::{builder}(manager, {argument})"),
            _ if options.is_empty() => format!("::{namespace}::create{name}()"),
            _ => format!("::{namespace}::create{name}({argument})"),
        };
        includes.insert(format!("#include \"{header}\"\n"));
        writeln!(calls, "  {call};").unwrap();
    }
    assert_eq!(unreachable, ["tosa-to-mlprogram", "tosa-to-linalg-pipeline"]);
    let includes = String::from_iter(includes);
    let source = scratch("upstream-table").join("calls.cpp");
    let body = format!("void add(mlir::OpPassManager &manager) {{\n{calls}}}\n");
    fs::write(&source, format!("#include \"mlir/Pass/PassManager.h\"\n{includes}{body}")).unwrap();
    compiler(Language::Cpp17).arg("-fsyntax-only").arg(source).succeeds();
}
