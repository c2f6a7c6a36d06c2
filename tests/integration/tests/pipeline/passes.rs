//! Generated pipelines of the GPU passes, with slips in their flags, values and nesting.

use passgen_test_support::{Random, Run, passgen, tool};
use serde_json::Value;

const PIPELINES: usize = 200;

/// Good and bad spellings for each type. The values that MLIR loses are tested with the runtime.
fn spellings(ty: &str) -> (&'static [&'static str], &'static [&'static str]) {
    match ty {
        "bool" => (
            &["", "=true", "=False", "=TRUE", "=0", "=1", "='false'", "={1}"],
            &["=yes", "=2", "=tRUE"],
        ),
        "u32" | "u64" => (
            &["=0", "=3", "=0x2", "=02", "=0b11", "=\"1\"", "={ 2 }"],
            &["", "=-1", "=1.0", "=08", "=+1", "=two", "=18446744073709551616"],
        ),
        "i32" | "i64" => (
            &["=0", "=-7", "=0x1F", "=-010", "='12'"],
            &["=", "=1e3", "=--1", "=9223372036854775808"],
        ),
        "string" => {
            (&["=a", "=", "=\"a b\"", "='a,b'", "={a b}", "=+x,-y", "=gfx90a:xnack+", "=a=b"], &[])
        }
        "list<string>" => (
            &["=a", "=a,b", "={a,b}", "={a, b}", "=\"a,b\"", "={}", "=x,\"y z\"", "=f(a,b),c"],
            &[],
        ),
        other => panic!("no spellings for {other}"),
    }
}

struct Generator<'a> {
    snapshot: &'a Value,
    passes: &'a [&'a Value],
    random: Random,
}

impl Generator<'_> {
    fn slips(&mut self) -> bool {
        self.random.one_in(25)
    }

    fn pipeline(&mut self) -> String {
        let steps: Vec<_> = (0..=self.random.below(3)).map(|_| self.step()).collect();
        let steps = steps.join(self.random.pick(&[",", ", ", " ,\n"]));
        let wrappers =
            ["gpu.module(@)", "@", "builtin.module(@", "builtin.module(@))", "builtin.module(,@)"];
        let wrapper = if self.slips() {
            self.random.pick(&wrappers)
        } else {
            self.random.pick(&["builtin.module(@)", "any(@)"])
        };
        wrapper.replace('@', &steps)
    }

    fn step(&mut self) -> String {
        // Passes with options are the more telling ones.
        let passes = self.passes;
        let mut pass = self.random.pick(passes);
        while pass["options"].as_array().unwrap().is_empty() && self.random.below(4) != 0 {
            pass = self.random.pick(passes);
        }
        let options = pass["options"].as_array().unwrap();
        let count = if options.is_empty() { 0 } else { self.random.below(4) };
        let given: Vec<_> = (0..count)
            .map(|_| {
                let option = self.random.pick(options);
                self.assignment(&option)
            })
            .collect();
        let mut call = self.flag(pass);
        if !given.is_empty() || self.random.below(4) == 0 {
            call = format!("{call}{{{}}}", given.join(self.random.pick(&[" ", "  "])));
        }
        let anchor = pass["anchor"].as_str().or(pass["interface"].as_str().map(|_| "func.func"));
        match anchor {
            _ if self.slips() => {
                format!("{}({call})", self.random.pick(&["gpu.module", "spirv.module", "any"]))
            }
            Some(anchor) if !self.slips() => format!("{anchor}({call})"),
            _ => call,
        }
    }

    fn flag(&mut self, item: &Value) -> String {
        item["flag"].as_str().unwrap().to_owned() + if self.slips() { "x" } else { "" }
    }

    fn assignment(&mut self, option: &Value) -> String {
        let ty = option["type"].as_str().unwrap();
        let value = if let Some(values) = self.snapshot["enums"][ty]["values"].as_array() {
            let value = self.random.pick(values);
            format!("={}", self.flag(&value))
        } else if let Some(allowed) = option["one-of"].as_array() {
            // MLIR finds a value outside a constraint only when the pass runs, if at all.
            let value = self.random.pick(allowed);
            format!("={}", value.as_str().map_or(value.to_string(), |text| format!("\"{text}\"")))
        } else if option["min"].is_number() {
            format!("={}", option["min"])
        } else {
            let (good, bad) = spellings(ty);
            (if !bad.is_empty() && self.random.below(8) == 0 {
                self.random.pick(bad)
            } else {
                self.random.pick(good)
            })
            .to_owned()
        };
        self.flag(option) + &value
    }
}

/// The pipeline as `mlir-opt` prints it, with every option, if it accepts the text. What the
/// passes then make of an empty module is beside the point.
fn read_by_mlir(text: &str) -> Option<String> {
    let mut opt = tool("mlir-opt");
    opt.args(["/dev/null", "--dump-pass-pipeline", &format!("--pass-pipeline={text}")]);
    let stderr = String::from_utf8(opt.output().unwrap().stderr).unwrap();
    let cannot_run =
        ["unable to schedule pass", "can't run '"].iter().any(|phrase| stderr.contains(phrase));
    let dump =
        stderr.strip_prefix("Pass Manager with ").filter(|_| !cannot_run)?.split_once('\n')?.1;
    let end = dump.find("\n)").map_or_else(|| dump.find('\n').unwrap(), |at| at + 2);
    // An empty list is printed only if it was given.
    let lists = ["allowed-dialects", "caps", "exts", "l"];
    let without = |text: String, flag: &&str| text.replace(&format!("{flag}={{}}"), "");
    Some(lists.iter().fold(dump[..end].to_owned(), without))
}

fn read_by_passgen(text: &str) -> Option<String> {
    let output = passgen().args(["pipeline", text, "--defs", "defs"]).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{text}: {output:?}");
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap().trim().to_owned())
}

#[test]
fn both_accept_the_same_pipelines_and_read_the_same_values() {
    let snapshot: Value =
        serde_json::from_str(&passgen().args(["dump", "defs"]).succeeds().stdout).unwrap();
    let groups = snapshot["groups"].as_array().unwrap();
    let passes: Vec<_> =
        groups.iter().flat_map(|group| group["passes"].as_array().unwrap()).collect();
    let mut generator = Generator { snapshot: &snapshot, passes: &passes, random: Random::new(22) };

    let mut accepted = 0;
    for _ in 0..PIPELINES {
        let text = generator.pipeline();
        match (read_by_mlir(&text), read_by_passgen(&text)) {
            (None, None) => {}
            (Some(printed), Some(normal)) => {
                // The normal form drops and respells values, so MLIR prints it alike only if
                // passgen read the values, and knows the defaults, that MLIR does.
                assert_eq!(read_by_mlir(&normal), Some(printed), "{text}\nbecame {normal}");
                accepted += 1;
            }
            (mlir, ours) => panic!("{text}\nmlir-opt: {mlir:?}\npassgen: {ours:?}"),
        }
    }
    assert!((PIPELINES / 4..PIPELINES * 3 / 4).contains(&accepted), "{accepted} were accepted");
}
