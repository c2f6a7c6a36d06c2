//! Writes the table of MLIR's passes, from what passgen reads in the installed `.td` files. Those
//! have no constraints and no steps, which come from `defs/`.

use std::collections::BTreeMap;
use std::fs;

use passgen_test_support::{Run, mlir_include, passgen, upstream_pass_files};
use serde_json::Value;

use crate::headers::Headers;
use crate::pipelines;

const HEADING: &str = "# Facts about MLIR 22's passes and pipelines. `passes.rs` explains the form. To refresh:\n\
    # SNAPSHOTS=overwrite cargo test -p passgen-integration --test upstream_table\n";

/// What only the body of a pass tells of an option.
const BEHAVIOUR: [(&str, &str, &str, &str); 8] = [
    // Its hand-written constructor overrides the default of the `.td` file.
    ("affine-loop-normalize", "promote-single-iter", "default", "false"),
    ("composite-fixed-point-pass", "pipeline", "steps", "here"),
    ("inline", "default-pipeline", "steps", "anywhere"),
    ("llvm-use-default-visibility", "visibility", "unprintable", "true"),
    ("sparse-vectorization", "vl", "needs", "4"),
    ("sparsifier", "gpu-triple", "asks-if-given", "true"),
    ("spirv-attach-target", "device_id", "asks-if-given", "true"),
    ("test-scf-parallel-loop-collapsing", "collapsed-indices-0", "needs", "0"),
];

pub fn make() -> String {
    let (headers, folder) = (Headers::read(), tempfile::tempdir().unwrap());
    let pipelines = folder.path().join("Pipelines.td");
    fs::write(&pipelines, pipelines::tablegen(&headers)).unwrap();
    let files = upstream_pass_files();
    let mut dump = passgen();
    dump.arg("dump").args(&files).arg(&pipelines).arg("-I").arg(mlir_include());
    let model: Value = serde_json::from_str(&dump.succeeds().stdout).unwrap();

    let texts: Vec<_> = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let file_of = |flag: &Value| {
        let mut holders =
            files.iter().zip(&texts).filter(|(_, text)| text.contains(&format!("<{flag}")));
        let (file, _) = holders.next().or_else(|| {
            files.iter().zip(&texts).find(|(_, text)| text.contains(&flag.to_string()))
        })?;
        file.strip_prefix(mlir_include()).ok()?.to_str()
    };
    let described = passgen().args(["dump", "defs", "defs/more"]).succeeds().stdout;
    let described: Value = serde_json::from_str(&described).unwrap();
    let described: Vec<_> = items(&described["groups"])
        .flat_map(|group| items(&group["passes"]).chain(items(&group["pipelines"])))
        .collect();
    let mut table = Table(HEADING.trim_end().to_owned());
    for group in sorted(&model["groups"]) {
        table.line("group", &group["name"]);
        for pass in items(&group["passes"]) {
            let file = (group["name"] != "Pipelines").then(|| file_of(&pass["flag"]).unwrap());
            let in_defs = described.iter().find(|entry| entry["flag"] == pass["flag"]);
            table.pass(pass, in_defs.unwrap_or(&&Value::Null), file, &headers);
        }
    }
    let enums: BTreeMap<_, _> = model["enums"].as_object().unwrap().iter().collect();
    for (name, declared) in enums {
        table.line("enum", &name.as_str().into()).fact("cpp", &declared["cpp"]["type"]);
        for value in items(&declared["values"]) {
            table.line("\tvalue", &value["flag"]).fact("name", &value["name"]);
            table.fact("cpp", &value["cpp"]["value"]);
        }
    }
    table.0 + "\n"
}

struct Table(String);

impl Table {
    /// A pipeline has no `file`.
    fn pass(&mut self, pass: &Value, in_defs: &Value, file: Option<&str>, headers: &Headers) {
        let (flag, cpp) = (plain(&pass["flag"]), &pass["cpp"]);
        self.line(if file.is_some() { "pass" } else { "pipeline" }, &pass["flag"]);
        for key in ["name", "anchor", "interface"] {
            self.fact(key, &pass[key]);
        }
        let is_named = pass["anchor"].is_string() || pass["interface"].is_string();
        if !is_named && cpp["base"] != "::mlir::OperationPass<>" {
            self.fact("base", &cpp["base"]);
        }
        self.fact("constructor", &cpp["constructor"]);
        let builder = pipelines::builder(&flag);
        self.fact("builder", &builder.into());
        let constructor = cpp["constructor"].as_str().and_then(|call| call.split('(').next());
        let place = match constructor.or(builder) {
            Some(function) => headers.function(function.trim()),
            None => file.and_then(|file| headers.generated(file, &plain(&pass["name"]))),
        };
        if let Some(place) = place {
            self.fact("namespace", &place.namespace.as_str().into());
            self.fact("header", &place.header.as_str().into());
        }
        self.fact("dialect", &pass["dialects"]);
        match in_defs["steps"].as_str() {
            Some(steps) => self.fact("steps", &on_one_line(steps).into()),
            None if file.is_none() => self.fact("runs", &pipelines::passes_of(pass).into()),
            None => self,
        };
        for option in items(&pass["options"]) {
            self.option(&flag, option);
            for twin in items(&in_defs["options"]).filter(|twin| twin["flag"] == option["flag"]) {
                self.fact("min", &twin["min"]).fact("max", &twin["max"]);
                self.fact("one-of", &twin["one-of"]);
            }
        }
    }

    fn option(&mut self, pass: &str, option: &Value) {
        let ty = plain(&option["type"]);
        let item = ty.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>'));
        self.line(if item.is_some() { "\tlist" } else { "\toption" }, &option["flag"]);
        self.fact("name", &option["name"]).fact("type", &item.unwrap_or(&ty).into());
        let mut facts = option.clone();
        for (owner, flag, key, value) in BEHAVIOUR {
            if owner == pass && option["flag"] == flag {
                facts[key] = value.into();
            }
        }
        for key in ["default", "steps", "asks-if-given", "needs", "unprintable"] {
            self.fact(key, &facts[key]);
        }
        self.fact("cpp", &option["cpp"]["type"]).fact("cpp-default", &option["cpp"]["default"]);
    }

    fn line(&mut self, kind: &str, name: &Value) -> &mut Self {
        self.0.extend(["\n", kind, "\t", &plain(name)]);
        self
    }

    /// Adds nothing for a null, and one fact for each item of an array.
    fn fact(&mut self, key: &str, value: &Value) -> &mut Self {
        let single = (!value.is_null() && !value.is_array()).then_some(value);
        for item in items(value).chain(single) {
            self.0.extend(["\t", key, "=", &plain(item)]);
        }
        self
    }
}

fn on_one_line(steps: &str) -> String {
    assert!(!steps.contains("//"), "a comment would swallow the steps after it: {steps}");
    steps.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

fn plain(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    assert!(!text.contains(['\t', '\n']), "the table cannot hold {text:?}");
    text
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// By name, since the order of a dump depends on where the files are.
fn sorted(array: &Value) -> Vec<&Value> {
    let mut all: Vec<_> = items(array).collect();
    all.sort_by_key(|item| item["name"].as_str());
    all
}
