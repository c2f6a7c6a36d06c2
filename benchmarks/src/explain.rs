//! `passgen explain`: on the cases of the tests, and on large modules beside the plain run.

use std::fs;
use std::io::Write as _;
use std::path::Path;
use std::process::Command;

use passgen_test_support::{repository, scratch, tool, tool_path};

use crate::cost::{Cost, median, medians};
use crate::passgen;
use crate::report::{table, time};

const CASES: &str = "tests/fixtures/lowering/cases";

fn comment<'a>(case: &'a str, key: &str) -> Option<&'a str> {
    case.lines().find_map(|line| line.strip_prefix(&format!("// {key}: ")))
}

fn explain(case: &str, input: &Path) -> Command {
    let mut command = passgen();
    command.args(["explain", comment(case, "Given").unwrap()]).arg(input);
    command.arg("--opt").arg(tool_path("mlir-opt"));
    command.args(comment(case, "Flags").unwrap_or("--leaves llvm").split(' '));
    command
}

pub fn run() {
    let paths = fs::read_dir(repository().join(CASES)).unwrap().map(|entry| entry.unwrap().path());
    let costs = paths.map(|path| {
        let case = fs::read_to_string(&path).unwrap();
        let fails = comment(&case, "Left") != Some("nothing");
        let is_hopeless = comment(&case, "Works") == Some("none");
        medians(3, || {
            let explained = Cost::of_exit(&mut explain(&case, &path), fails.into());
            [explained, Cost::of_exit(explain(&case, &path).arg("--repair"), is_hopeless.into())]
        })
    });
    let costs: Vec<_> = costs.collect();
    table(&format!("{} cases | Median | Slowest", costs.len()));
    for (at, name) in ["Explanation", "Repair"].into_iter().enumerate() {
        let walls = costs.iter().map(|both| both[at].wall);
        println!(
            "| {name} | {} | {} |",
            time(median(walls.clone())),
            time(walls.fold(0.0, f64::max))
        );
    }

    table(
        "Functions | `mlir-opt` | `explain` | Ratio | CPU ratio | Memory, `mlir-opt` | Memory, `explain`",
    );
    let case = fs::read_to_string(repository().join(CASES).join("cf-missing.mlir")).unwrap();
    for count in [1000, 10_000, 100_000] {
        let path = scratch("speed-explain").join("large.mlir");
        let mut file = fs::File::create(&path).unwrap();
        let function = &case[case.find("func.func").unwrap()..];
        for number in 0..count {
            write!(file, "{}", function.replace("sum_even", &format!("f{number}"))).unwrap();
        }
        let [plain, explained] = medians(3, || {
            let mut plain = tool("mlir-opt");
            plain.arg(format!("--pass-pipeline={}", comment(&case, "Given").unwrap())).arg(&path);
            [Cost::of(&mut plain), Cost::of_exit(&mut explain(&case, &path), 1)]
        });
        println!(
            "| {count} | {} | {} | {:.1} | {:.1} | {:.0} MB | {:.0} MB |",
            time(plain.wall),
            time(explained.wall),
            explained.wall / plain.wall,
            explained.cpu / plain.cpu,
            plain.megabytes,
            explained.megabytes,
        );
    }
}
