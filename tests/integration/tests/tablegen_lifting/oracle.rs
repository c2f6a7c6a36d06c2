//! The model against `llvm-tblgen --dump-json`, straight from TableGen and after an import.

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{
    Language, Run, compiler, mlir_include, scratch, tablegen_case, tool, upstream_pass_files,
};
use serde_json::Value;

use crate::{classes, command, dump, list, text};

#[test]
fn upstream_passes_equal_the_oracles() {
    assert_eq!(compare("lift-upstream", &upstream_pass_files(), &[]), 290);
}

#[test]
fn the_cases_equal_the_oracles() {
    let cases = fs::read_dir(tablegen_case("")).unwrap().map(|entry| entry.unwrap().path());
    assert!(compare("lift-cases", &cases.collect::<Vec<_>>(), &["-DWITH_EXTRA"]) > 10);
}

/// Reads all `files` in one call, and imports them into one folder. Returns how many passes.
fn compare(test: &str, files: &[PathBuf], defines: &[&str]) -> usize {
    let folder = scratch(test);
    let direct =
        dump(files.iter().map(|file| file.to_str().unwrap()).chain(defines.iter().copied()));
    for file in files {
        command("import").arg(file).args(defines).arg("--out").arg(&folder).succeeds();
    }
    let imported = dump([&folder]);
    assert_eq!(list(&direct["groups"]).len(), files.len());

    let (mut count, mut assertions) = (0, String::new());
    for file in files {
        let alone = dump([file.to_str().unwrap()].into_iter().chain(defines.iter().copied()));
        let group = &alone["groups"][0];
        let mut oracle = tool("llvm-tblgen");
        oracle.args(["--dump-json", "-I"]).arg(mlir_include()).args(defines).arg(file);
        let records: Value = serde_json::from_str(&oracle.succeeds().stdout).unwrap();
        let mut expected: Vec<_> =
            list(&records["!instanceof"]["PassBase"]).iter().map(text).collect();
        expected.sort_unstable();
        count += expected.len();

        for model in [&direct, &imported] {
            let group = list(&model["groups"])
                .iter()
                .find(|candidate| candidate["name"] == group["name"])
                .unwrap();
            let passes = list(&group["passes"]);
            let mut names: Vec<_> = passes.iter().map(|pass| text(&pass["name"])).collect();
            names.sort_unstable();
            assert_eq!(names, expected, "{}", file.display());
            let mut comparison =
                Comparison { records: &records, model, assertions: &mut assertions };
            for pass in passes {
                comparison.pass(pass);
            }
        }
    }
    run_in_cpp(&folder, &assertions);
    count
}

/// Only a C++ compiler can say whether a lifted type or default is the written one.
fn run_in_cpp(folder: &Path, assertions: &str) {
    let headers = ["cassert", "climits", "cstdint", "limits", "string", "type_traits", "vector"];
    let includes = headers.map(|header| format!("#include <{header}>\n")).concat();
    let (source, program) = (folder.join("defaults.cpp"), folder.join("defaults"));
    fs::write(&source, format!("#undef NDEBUG\n{includes}int main() {{\n{assertions}}}\n"))
        .unwrap();
    compiler(Language::Cpp17).arg(source).arg("-o").arg(&program).succeeds();
    Command::new(program).succeeds();
}

struct Comparison<'a> {
    records: &'a Value,
    model: &'a Value,
    /// C++ statements.
    assertions: &'a mut String,
}

impl<'a> Comparison<'a> {
    fn pass(&mut self, pass: &Value) {
        let record = &self.records[text(&pass["name"])];
        assert_eq!(pass["flag"], record["argument"]);
        assert_eq!(text(&pass["summary"]), text(&record["summary"]).trim());
        let lines =
            |description| text(description).trim().lines().map(str::trim).collect::<Vec<_>>();
        assert_eq!(lines(&pass["description"]), lines(&record["description"]));
        assert_eq!(text(&pass["cpp"]["constructor"]), text(&record["constructor"]));
        self.classes(pass, record);

        for (statistic, record) in self.paired(&pass["statistics"], &record["statistics"]) {
            assert_eq!(
                (&statistic["flag"], &statistic["name"]),
                (&record["name"], &record["cppName"])
            );
            assert_eq!(text(&statistic["help"]), text(&record["description"]).trim());
        }
        for (option, record) in self.paired(&pass["options"], &record["options"]) {
            self.option(option, record);
        }
    }

    fn paired<'b>(&self, ours: &'b Value, theirs: &Value) -> Vec<(&'b Value, &'a Value)> {
        assert_eq!(list(ours).len(), list(theirs).len(), "{ours}");
        list(ours)
            .iter()
            .zip(list(theirs).iter().map(|reference| &self.records[text(&reference["def"])]))
            .collect()
    }

    fn classes(&self, pass: &Value, record: &Value) {
        let class = |table: &str, name: &Value| match &self.model[table][text(name)] {
            Value::Null => classes::built_in().iter().find(|[known, ..]| name == known).unwrap()[1],
            own => text(&own["cpp"]["type"]),
        };
        let base = match (&pass["cpp"]["base"], &pass["anchor"], &pass["interface"]) {
            (Value::String(base), ..) => base.clone(),
            (_, Value::Null, Value::Null) => "OperationPass<>".to_owned(),
            (_, name, Value::Null) => format!("OperationPass<{}>", class("anchors", name)),
            (_, _, name) => format!("InterfacePass<{}>", class("anchors", name)),
        };
        assert_eq!(plain(&base), plain(text(&record["baseClass"])));

        let mut written = Vec::new();
        for entry in list(&record["dependentDialects"]) {
            for class in text(entry).split(',').map(plain) {
                written.extend((!written.contains(&class)).then_some(class));
            }
        }
        let mut named: Vec<_> = Vec::new();
        for class in list(&pass["dialects"]).iter().map(|name| plain(class("dialects", name))) {
            named.extend((!named.contains(&class)).then_some(class));
        }
        match &pass["cpp"]["dialects"] {
            Value::Null => assert_eq!(named, written),
            kept => assert_eq!(*kept, record["dependentDialects"]),
        }
        assert!(named.iter().all(|class| written.contains(class)), "{pass}");
    }

    fn option(&mut self, option: &Value, record: &Value) {
        assert_eq!((&option["flag"], &option["name"]), (&record["argument"], &record["cppName"]));
        assert_eq!(text(&option["help"]), text(&record["description"]).trim());
        let item =
            text(&option["type"]).strip_prefix("list<").and_then(|rest| rest.strip_suffix('>'));
        assert_eq!(item.is_some(), list(&record["!superclasses"]).contains(&"ListOption".into()));
        match item.unwrap_or(text(&option["type"])) {
            "cpp" => {
                let ours = ["type", "default", "flags"].map(|key| text(&option["cpp"][key]).trim());
                let theirs = ["type", "defaultValue", "additionalOptFlags"];
                assert_eq!(ours, theirs.map(|key| text(&record[key]).trim()));
            }
            "bool" => self.builtin("bool", option, record),
            "i32" => self.builtin("int32_t", option, record),
            "i64" => self.builtin("int64_t", option, record),
            "u32" => self.builtin("uint32_t", option, record),
            "u64" => self.builtin("uint64_t", option, record),
            "f64" => self.builtin("double", option, record),
            "string" => self.builtin("std::string", option, record),
            name => enumeration(&self.model["enums"][name], option, record),
        }
    }

    fn builtin(&mut self, canonical: &str, option: &Value, record: &Value) {
        let ty = option["cpp"]["type"].as_str().unwrap_or(canonical);
        let mut statement =
            format!("static_assert(std::is_same_v<{ty}, {}>);", text(&record["type"]));
        let (written, mut flags) =
            (text(&record["defaultValue"]).trim(), text(&record["additionalOptFlags"]));
        if let Some(kept) = option["cpp"]["default"].as_str() {
            assert_eq!(kept.trim(), written);
        }
        let literal = |value: &Value| match value {
            Value::Number(number) if number.is_u64() => format!("({ty}){number}ULL"),
            Value::Number(number) if number.as_i64() == Some(i64::MIN) => "INT64_MIN".to_owned(),
            value => format!("({ty}){value}"),
        };
        match &option["default"] {
            Value::Null => assert!(option["cpp"].is_object(), "{option}"),
            Value::Array(items) => {
                let items = items.iter().map(literal).collect::<Vec<_>>().join(", ");
                let (rest, written) =
                    flags.split_once("llvm::cl::list_init").unwrap_or((flags, "({})"));
                let written = &written[written.find('(').unwrap() + 1..written.rfind(')').unwrap()];
                let _ = write!(
                    statement,
                    "std::vector<{ty}> a{{{items}}}, b{written}; assert(a == b);"
                );
                flags = rest.trim_end_matches([':', ',', ' ']);
            }
            value => {
                let written = if written.is_empty() { "{}" } else { written };
                let _ = write!(statement, "{ty} a = {written}; assert(a == {});", literal(value));
            }
        }
        assert_eq!(plain(text(&option["cpp"]["flags"])), plain(flags));
        let _ = writeln!(self.assertions, "{{ {statement} }}");
    }
}

/// Writes the table again from the model, and compares the texts.
fn enumeration(declared: &Value, option: &Value, record: &Value) {
    let ty = text(&declared["cpp"]["type"]);
    assert_eq!(ty, text(&record["type"]));
    let expression = |value: &Value| match value["cpp"]["value"].as_str() {
        Some(written) => written.to_owned(),
        None => format!("{ty}::{}", text(&value["name"])),
    };
    let values = list(&declared["values"]);
    let rows = values.iter().map(|value| {
        format!("clEnumValN({}, {}, {:?})", expression(value), value["flag"], text(&value["help"]))
    });
    let rest = text(&option["cpp"]["flags"]);
    let table = format!("llvm::cl::values({}), {rest}", rows.collect::<Vec<_>>().join(","));
    assert_eq!(plain(&table), plain(text(&record["additionalOptFlags"])));

    let written = text(&record["defaultValue"]);
    match values.iter().find(|value| value["flag"] == option["default"]) {
        Some(value) => assert_eq!(plain(&expression(value)), plain(written)),
        None if written.is_empty() => assert_eq!(option["cpp"]["default"], format!("{ty}{{}}")),
        None => assert_eq!(option["cpp"]["default"], written),
    }
}

/// C++ without what is only spelling: spaces, MLIR's namespace, split strings and a last comma.
fn plain(code: &str) -> String {
    let code = code.split_whitespace().collect::<String>().replace("\"\"", "");
    let code = code.replace("::mlir::", "").replace("mlir::", "").replace("::llvm::", "llvm::");
    code.trim_start_matches("::").trim_end_matches(',').to_owned()
}
