//! Seeded pipelines and strings for the corpus, written as its own files are.
//!
//! A random pipeline says nothing of what it `runs`, so its routes must agree with each other.

use std::fmt::Write as _;

use passgen_test_support::Random;
use toml_edit::Value;

const PIPELINES: usize = 30;
const CASES_EACH: usize = 6;
const STRINGS: usize = 150;

/// The options of every random pipeline, each with its type and values for it.
const OPTIONS: [(&str, &str, &[&str]); 10] = [
    ("n", "i64", &["0", "1", "3", "7", "9", "-1", "300"]),
    ("m", "optional<u8>", &["0", "3", "255"]),
    ("on", "bool", &["true", "false"]),
    ("sure", "optional<bool>", &["true", "false"]),
    ("ratio", "f32", &["0.0", "0.1", "-2.5", "1e30"]),
    ("text", "string", &["''", "'a'", "'a b'", "'x,y'", "'k=v'", "'{b}'", "'é'", "\"it's\""]),
    ("note", "optional<string>", &["''", "'a'", "'\"q\"'"]),
    ("pace", "optional<Pace>", &["'slow'", "'brisk'", "'fast'"]),
    ("sizes", "list<i32>", &["[]", "[0]", "[4, 8]", "[-1, 40000]"]),
    ("names", "list<string>", &["[]", "['']", "['a', '']", "['a,b']", "['a b', '(c']"]),
];

/// Options, each with what a step may give it.
type Arguments = &'static [(&'static str, &'static [&'static str])];

const CALLEES: [(&str, Arguments); 5] = [
    (
        "probe",
        &[
            ("count", &["$n", "$m", "1", "42"]),
            ("label", &["$text", "$note", "\"\"", "'a b'"]),
            ("pace", &["$pace", "fast"]),
            ("on", &["$on", "$sure", "$(n > 1)", "false"]),
            ("ratio", &["$ratio", "0.3"]),
            ("sizes", &["$sizes", "{}", "1,2"]),
            ("names", &["$names", "a,'b c'"]),
            ("limit", &["$n", "$m", "0"]),
        ],
    ),
    (
        "preset",
        &[
            ("declared", &["$sizes", "{}"]),
            ("coded", &["$sizes", "9"]),
            ("cap", &["$m", "$n", ""]),
            ("note", &["$text", "$note", "''"]),
        ],
    ),
    (
        "asks",
        &[
            ("a", &["$n", "$m", "0"]),
            ("b", &["$n", "$m"]),
            ("label", &["$text", "$note"]),
            ("names", &["$names", "'a,b',c"]),
            ("sizes", &["$sizes", "4,8"]),
        ],
    ),
    ("rust-probe", &[("count", &["$n", "$m"]), ("label", &["$text"]), ("coded", &["$sizes"])]),
    ("canonicalize", &[("max-iterations", &["$m", "2"]), ("top-down", &["$on", "$(!sizes)"])]),
];

const TESTS: [&str; 14] = [
    "on",
    "sure",
    "m",
    "text",
    "note",
    "names",
    "n >= 3",
    "m != 3",
    "m < 255",
    "ratio <= 0.1",
    "text > \"a\"",
    "note == \"\"",
    "pace >= brisk",
    "pace != slow",
];

pub fn pipelines(seed: u64) -> String {
    let (mut random, mut text) = (Random::new(seed), String::new());
    // Whether each pipeline so far reaches the pass in Rust, which C++ finds only in the registry.
    let mut reach_rust = Vec::new();
    let options = OPTIONS.map(|(flag, ty, _)| format!("{{ flag = '{flag}', type = '{ty}' }}"));
    for number in 0..PIPELINES {
        let steps = steps(&mut random, number, 0, true);
        let calls = |earlier: usize| steps.contains(&format!("random-{earlier}{{"));
        let is_registered = steps.contains("rust-probe")
            || (0..number).any(|earlier| reach_rust[earlier] && calls(earlier));
        reach_rust.push(is_registered);
        let (options, steps) = (options.join(", "), Value::from(steps));
        writeln!(text, "\n[[pipeline]]\nflag = 'random-{number}'\noption = [{options}]").unwrap();
        writeln!(text, "steps = {steps}").unwrap();
        for _ in 0..CASES_EACH {
            let given =
                some_of(&mut random, &OPTIONS.map(|(flag, _, values)| (flag, values))).join(", ");
            writeln!(text, "[[pipeline.case]]\nregistered = {is_registered}\nwith = {{ {given} }}")
                .unwrap();
        }
    }
    text + &strings(&mut random)
}

/// About half of the `options`, each as `flag=value` with one of its values.
fn some_of(random: &mut Random, options: &[(&str, &[&str])]) -> Vec<String> {
    let chosen: Vec<_> = options.iter().filter(|_| random.one_in(2)).collect();
    chosen.iter().map(|(flag, values)| format!("{flag}={}", random.pick(values))).collect()
}

fn steps(random: &mut Random, earlier: usize, depth: usize, may_nest: bool) -> String {
    let count = 1 + random.below(3);
    let mut step = |_| match random.below(if depth < 3 { 7 } else { 4 }) {
        0 if earlier > 0 => {
            let forwards = OPTIONS.iter().filter(|_| random.one_in(2));
            let forwards: Vec<_> = forwards.map(|(flag, ..)| format!("{flag}=${flag}")).collect();
            // A few early ones, so that no expansion grows large.
            format!("random-{}{{{}}}", random.below(earlier.min(4)), forwards.join(" "))
        }
        4 | 5 => {
            let [then, otherwise] = [(); 2].map(|()| steps(random, earlier, depth + 1, may_nest));
            let otherwise =
                if random.one_in(2) { format!(" else {{ {otherwise} }}") } else { String::new() };
            format!("if ({}) {{ {then} }}{otherwise}", condition(random, 0))
        }
        6 if may_nest => {
            let anchor = random.pick(&["func.func", "gpu.module"]);
            format!("{anchor}({})", steps(random, earlier, depth + 1, false))
        }
        _ => {
            let (flag, options) = random.pick(&CALLEES);
            format!("{flag}{{{}}}", some_of(random, options).join(" "))
        }
    };
    (0..count).map(&mut step).collect::<Vec<_>>().join(", ")
}

fn condition(random: &mut Random, depth: usize) -> String {
    match random.below(if depth < 2 { 6 } else { 3 }) {
        3 => format!("!({})", condition(random, depth + 1)),
        sign @ (4 | 5) => {
            let [left, right] = [(); 2].map(|()| condition(random, depth + 1));
            format!("({left}) {} ({right})", if sign == 4 { "&&" } else { "||" })
        }
        _ => random.pick(&TESTS).to_owned(),
    }
}

/// Strings that are hard to quote, for each kind of parser. A route may refuse one by name, but it
/// must never deliver another.
fn strings(random: &mut Random) -> String {
    let pieces = [
        "a", "é", "=", ",", " ", "\\", "x y", "{a}", "(b)", "\"c\"", "'d'", "\n", "\u{a0}", "\"",
        "'", "\"\"", "{", "}", "(", "]", "$", "“",
    ];
    let mut text = String::new();
    for pass in ["probe", "asks", "rust-probe"] {
        let options =
            "{ flag = 'label', type = 'string' }, { flag = 'names', type = 'list<string>' }";
        writeln!(text, "\n[[pipeline]]\nflag = 'echo-{pass}'\noption = [{options}]").unwrap();
        writeln!(text, "steps = '{pass}{{label=$label names=$names}}'").unwrap();
        for number in 0..STRINGS {
            let item: String = (0..=random.below(4)).map(|_| random.pick(&pieces)).collect();
            let (given, seen) = if number % 2 == 0 {
                (format!("label = {}", Value::from(&item)), format!("label=<{item}>"))
            } else {
                (format!("names = [{}, 'z']", Value::from(&item)), format!("names=[<{item}>,<z>]"))
            };
            let (seen, is_registered) = (Value::from(seen), pass == "rust-probe");
            writeln!(text, "[[pipeline.case]]\nregistered = {is_registered}").unwrap();
            writeln!(text, "with.{given}\nsees = [{seen}]\nmay-be-refused = true").unwrap();
        }
    }
    text
}
