//! Makes the table of what MLIR's passes remove, by running each on sample operations.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::{fs, thread};

use passgen_test_support::{Run, passgen, repository, tool};
use snapbox::{Data, assert_data_eq};

const TABLE: &str = "passgen/src/upstream/lowerings.txt";
const SAMPLES: &str = "tests/fixtures/lowering/operations.mlir";
const SPLIT: &str = "// -----\n";
const HEADER: &str = "\
# What MLIR 22's passes remove. `lowerings.rs` explains the form. To refresh:
# SNAPSHOTS=overwrite tests/run upstream lowerings
";

/// The operations of each input after `steps`. An input on which they fail has none.
fn operations_after(steps: &str, inputs: &[&str]) -> Vec<BTreeSet<String>> {
    let mut command = tool("mlir-opt");
    command.args([
        "--split-input-file",
        "--output-split-marker=// -----",
        "--mlir-print-op-generic",
    ]);
    command.args(["--mlir-disable-threading", &format!("--pass-pipeline=builtin.module({steps})")]);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, inputs.join(SPLIT)).unwrap();
    let printed = command.arg(file.path()).env("LLVM_DISABLE_SYMBOLIZATION", "1").output().unwrap();
    let outputs: Vec<_> =
        String::from_utf8_lossy(&printed.stdout).split(SPLIT).map(operations).collect();
    match inputs {
        _ if outputs.len() == inputs.len() && printed.status.code().is_some() => outputs,
        [_] => vec![BTreeSet::new()],
        // A crash takes the other inputs with it.
        _ => inputs
            .chunks(inputs.len().div_ceil(2))
            .flat_map(|half| operations_after(steps, half))
            .collect(),
    }
}

fn operations(generic_form: &str) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for line in generic_form.lines() {
        let call = line.split_once("\"(").and_then(|(start, _)| start.rsplit_once('"'));
        let Some((_, name)) = call else { continue };
        all.insert(name.to_owned());
        if line.rsplit_once(" : (").is_some_and(|(_, types)| types.contains("tensor<")) {
            all.insert(format!("{}.on-tensors", name.split('.').next().unwrap()));
        }
    }
    all
}

/// The flag of each pass, with the step that runs it. Those for tests and for files are left out.
fn passes() -> Vec<(String, String)> {
    let listed = passgen().arg("list").succeeds().stdout;
    let rows = listed.lines().filter(|line| !line.contains("(pipeline)")).filter_map(|line| {
        let [flag, anchor] = line.split_whitespace().take(2).collect::<Vec<_>>().try_into().ok()?;
        let step = match anchor {
            "any" | "?" | "builtin.module" => flag.to_owned(),
            interface if !interface.contains('.') => format!("any({flag})"),
            operation => format!("{operation}({flag})"),
        };
        Some((flag.to_owned(), step))
    });
    let is_wanted = |flag: &str| {
        !flag.split('-').any(|word| ["test", "snapshot", "view", "print"].contains(&word))
    };
    rows.filter(|(flag, _)| is_wanted(flag) && !crate::NOT_IN_MLIR_OPT.contains(&flag.as_str()))
        .collect()
}

#[test]
fn the_table_of_lowerings_is_what_the_passes_do() {
    let samples = fs::read_to_string(repository().join(SAMPLES)).unwrap();
    let inputs: Vec<_> = samples.split(SPLIT).collect();
    // Most passes also fold, which is no lowering.
    let [before, folded] = ["", "canonicalize"].map(|steps| operations_after(steps, &inputs));
    assert!(folded.iter().all(|operations| !operations.is_empty()), "a sample does not parse");
    let row = |(flag, step): &(String, String)| {
        let after = operations_after(step, &inputs);
        let lowered = (0..inputs.len()).filter(|&at| !after[at].is_empty());
        let removed = lowered.flat_map(|at| &(&before[at] & &folded[at]) - &after[at]);
        let removed = Vec::from_iter(removed.collect::<BTreeSet<_>>()).join(" ");
        (!removed.is_empty()).then(|| format!("{flag}\t{removed}"))
    };
    let passes = passes();
    let mut table = HEADER.to_owned();
    thread::scope(|scope| {
        let halves = passes.chunks(passes.len().div_ceil(2));
        let work = |half: &[_]| half.iter().filter_map(row).collect::<Vec<_>>();
        let threads: Vec<_> = halves.map(|half| scope.spawn(move || work(half))).collect();
        for line in threads.into_iter().flat_map(|thread| thread.join().unwrap()) {
            writeln!(table, "{line}").unwrap();
        }
    });
    assert_data_eq!(table, Data::read_from(&repository().join(TABLE), None).raw());
}
