//! The pipelines that `defs/` declares, against the ones of the same flags that MLIR builds in C++.

use std::collections::BTreeSet;
use std::process::Stdio;

use passgen_test_support::{Random, Run, passgen, tool};
use serde_json::Value;

const CHOICES: usize = 24;

/// Each pass that MLIR builds for `text`, with all its options, after the operations that it is
/// nested under. MLIR merges neighbouring nests before it runs them, so their borders do not count.
fn built(text: &str) -> Vec<String> {
    let mut mlir_opt = tool("mlir-opt");
    mlir_opt.arg(format!("--pass-pipeline={text}")).arg("--dump-pass-pipeline");
    let dump = mlir_opt.stdin(Stdio::null()).succeeds().stderr;
    let (mut anchors, mut passes) = (Vec::new(), Vec::new());
    for line in dump.lines().skip(1).map(|line| line.trim().trim_end_matches(',')) {
        if line.ends_with('(') {
            anchors.push(line);
        } else if line == ")" {
            anchors.pop();
        } else if !line.is_empty() {
            passes.push(anchors.concat() + line);
        }
    }
    passes
}

/// The flags of the options that `mlir-opt --help` lists for `pipeline`.
fn options_in_help<'a>(help: &'a str, pipeline: &str) -> BTreeSet<&'a str> {
    let (_, after) = help.split_once(&format!("      --{pipeline} ")).unwrap();
    let lines = after.lines().skip(1).map_while(|line| line.strip_prefix("        --"));
    lines.map(|line| line.split(['=', ' ']).next().unwrap()).collect()
}

/// A value that `option` allows. Texts name their option, so that two swapped forwards show.
fn value(option: &Value, random: &mut Random) -> String {
    let flag = option["flag"].as_str().unwrap();
    if let Some(allowed) = option["one-of"].as_array() {
        return random.pick(allowed).as_str().unwrap().to_owned();
    }
    match option["type"].as_str().unwrap() {
        "bool" => random.one_in(2).to_string(),
        "string" if random.one_in(3) => format!("\"-{flag} -v\""),
        "string" => format!("{flag}{}", random.below(10)),
        _ if option["max"].is_number() => random.below(4).to_string(),
        _ => random.pick(&[0, 16, 32, 64]).to_string(),
    }
}

#[test]
fn expansion_gives_the_passes_nesting_and_values_of_mlir() {
    let help = tool("mlir-opt").arg("--help").succeeds().stdout;
    let mut random = Random::new(22);
    for target in ["nvvm", "xevm"] {
        // One file is read, since a target must not need the definitions of another.
        let file = format!("defs/{target}.toml");
        let flag = format!("gpu-lower-to-{target}-pipeline");
        let snapshot = passgen().args(["dump", &file]).succeeds().stdout;
        let snapshot: Value = serde_json::from_str(&snapshot).unwrap();
        let options = snapshot["groups"][0]["pipelines"][0]["options"].as_array().unwrap();
        let flags: Vec<_> = options.iter().map(|option| option["flag"].as_str().unwrap()).collect();
        assert_eq!(options_in_help(&help, &flag), flags.iter().copied().collect());

        for choice in 0..CHOICES {
            let mut given = Vec::new();
            for (option, flag) in options.iter().zip(&flags) {
                // The first choice leaves every option at its default.
                if choice > 0 && !random.one_in(3) {
                    given.push(format!("{flag}={}", value(option, &mut random)));
                }
            }
            let text = format!("builtin.module({flag}{{{}}})", given.join(" "));
            // With no definitions, the steps are the built-in ones.
            let defs = [&file, "defs"].get(choice % 3).map(|defs| format!("--defs={defs}"));
            let expanded =
                passgen().args(["pipeline", &text, "--expand"]).args(defs).succeeds().stdout;
            assert!(!expanded.contains(&flag), "{expanded}");
            let passes = built(&text);
            assert!(passes.len() >= 20, "{passes:?}");
            assert_eq!(built(expanded.trim()), passes, "{text}");
        }
    }
}

#[test]
fn the_other_pipelines_of_mlir_expand_to_its_passes() {
    for steps in [
        "buffer-deallocation-pipeline",
        "buffer-deallocation-pipeline{private-function-dynamic-ownership}",
        "tosa-to-linalg-pipeline",
    ] {
        let text = format!("builtin.module({steps})");
        let expanded = passgen().args(["pipeline", &text, "--expand"]).succeeds().stdout;
        assert!(!expanded.contains("-pipeline"), "{expanded}");
        assert_eq!(built(expanded.trim()), built(&text), "{text}");
    }
}
