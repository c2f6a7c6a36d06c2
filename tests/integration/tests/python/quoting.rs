//! Python's quoting against the Rust runtime's and against `mlir-opt`, on the same seeded values.

use std::fmt::Write as _;
use std::fs;

use passgen_runtime::{OptionDescriptor, Scalar, Shape, Value, mlir_text};
use passgen_test_support::{Random, Run, assert_contains, repository, tool};

use crate::{generated, python};

const CASES: usize = 3000;

/// Prints each case as a step, or as `null` if it is refused.
const SCRIPT: &str = "
import json, passes
def step(flag, items):
    try:
        return str(passes.RocdlAttachTarget(**{flag: items if flag == 'l' else items[0]}))
    except ValueError as error:
        assert f'`{flag}`' in str(error)
print(json.dumps([step(*case) for case in json.load(open('cases.json', encoding='utf-8'))]))
";

fn item(random: &mut Random) -> String {
    let plain = ["a", "b", "é", "=", ",", " ", "\\", "x y", "{a}", "(b)", "\"c\"", "'d'"];
    let awkward = ["\n", "\t", "\u{a0}", "\"", "'", "\"\"", "{", "}", "(", ")", "[", "]"];
    let piece = |random: &mut Random| {
        let pieces = if random.one_in(3) { &awkward } else { &plain };
        random.pick(pieces)
    };
    (0..random.below(5)).map(|_| piece(random)).collect()
}

/// `text` as MLIR prints a string attribute.
fn attribute(text: &str) -> String {
    let mut printed = String::new();
    for byte in text.bytes() {
        match byte {
            b'\\' => printed.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => printed.push(char::from(byte)),
            _ => write!(printed, "\\{byte:02X}").unwrap(),
        }
    }
    format!("\"{printed}\"")
}

#[test]
fn python_spells_as_rust_does_and_mlir_reads_it_unchanged() {
    let mut random = Random::new(17);
    let cases: Vec<(&str, Vec<String>)> = (0..CASES)
        .map(|_| {
            let (flag, most) = random.pick(&[("features", 1), ("l", 3)]);
            (flag, (0..=random.below(most)).map(|_| item(&mut random)).collect())
        })
        .collect();
    let folder = generated("quoting", &["defs/rocdl.toml"]);
    fs::write(folder.join("cases.json"), serde_json::to_string(&cases).unwrap()).unwrap();
    let printed = python(&folder).args(["-c", SCRIPT]).succeeds().stdout;
    let steps: Vec<Option<String>> = serde_json::from_str(&printed).unwrap();
    assert_eq!(steps.len(), CASES);

    let mut carried = Vec::new();
    for (number, ((flag, items), step)) in cases.iter().zip(steps).enumerate() {
        let shape = if *flag == "l" { Shape::List } else { Shape::One };
        let option = OptionDescriptor::new(flag, shape, Scalar::String);
        let in_rust = mlir_text::pipeline_assignment(&option, &Value::all(items));
        assert_eq!(step, in_rust.map(|text| format!("rocdl-attach-target{{{text}}}")), "{items:?}");
        let Some(step) = step else { continue };
        // The chip tells the cases apart, and shows that a value leaves the next option alone.
        let step = format!("{} chip=c{number}}}", step.strip_suffix('}').unwrap());
        let printed = items.iter().map(|item| attribute(item)).collect::<Vec<_>>().join(", ");
        let value = match shape {
            Shape::List => format!(", link = [{printed}]"),
            _ if items[0].is_empty() => String::new(),
            _ => format!(", features = {printed}"),
        };
        carried.push((step, format!("<chip = \"c{number}\"{value}>")));
    }
    assert!((CASES / 3..CASES * 9 / 10).contains(&carried.len()), "{} carried", carried.len());

    for batch in carried.chunks(250) {
        let steps: Vec<_> = batch.iter().map(|(step, _)| step.as_str()).collect();
        let mut opt = tool("mlir-opt");
        opt.arg(repository().join("tests/fixtures/pipeline/empty.mlir"));
        let module =
            opt.arg(format!("--pass-pipeline=builtin.module({})", steps.join(","))).succeeds();
        for (_, target) in batch {
            assert_contains(&module.stdout, target);
        }
    }
}
