//! `passgen pipeline`. The tests that compare it with `mlir-opt` are in `tests/integration`.

use crate::project::{PASSGEN, Printed, Project, assert_has, run};

const DEFS: &str = r#"
[group]
name = "Loops"

[enum.Order]
values = [{ flag = "inner", former-flags = ["deep"] }, { flag = "outer" }]
removed = [{ flag = "any", advice = "Choose one." }]

[[pass]]
flag = "tile"
former-flags = ["block"]
anchor = "func.func"
removed = [{ flag = "depth", advice = "It is found by itself." }]
option = [
  { flag = "size", type = "u32", default = 8, max = 64, former-flags = ["rows"] },
  { flag = "order", type = "Order", default = "outer" },
  { flag = "label", type = "string" },
  { flag = "skip", type = "list<string>", default = ["a"] },
  { flag = "ratio", type = "f64", default = 1 },
  { flag = "limit", type = "optional<i32>", default = 3 },
  { flag = "seed", type = "optional<u64>" },
]

[[pass]]
flag = "fuse"
deprecated = "Use tile."

[[pass]]
flag = "hoist"
interface = "FunctionOpInterface"

[[pass]]
flag = "on-kernel"
anchor = "gpu.func"

[[pass]]
flag = "on-module"
anchor = "builtin.module"

[[pass]]
flag = "on-loop"
anchor = "scf.for"

[[pass]]
flag = "tag"
implementation = "rust"
option = [{ flag = "key", type = "string" }, { flag = "text", type = "optional<string>" }]

[[pass]]
flag = "mark"
option = [{ flag = "text", type = "optional<string>" }, { flag = "on", type = "optional<bool>" }]

[[pass]]
flag = "repeat"
implementation = "rust"
option = [
  { flag = "times", type = "u8", required = true },
  { flag = "sizes", type = "map<u16,char>" },
  { flag = "body", type = "pipeline" },
  { flag = "hook", type = "optional<path>", code-only = true },
]

[type.path]
rust.type = "crate::Hook"

[[removed]]
flag = "peel"
advice = "Use tile."
"#;

#[track_caller]
fn check(status: i32, text: &str, flags: &str) -> Printed {
    let project = Project::new();
    project.write("defs.toml", DEFS);
    run(
        status,
        project
            .command(PASSGEN, "pipeline")
            .arg(text)
            .args(["--defs", "defs.toml"])
            .args(flags.split_whitespace()),
    )
}

#[test]
fn the_normal_form_is_plain_and_stays_as_it_is() {
    for (options, normal) in [
        (
            "{size=8 order=outer ratio=1.0 skip=a limit=3}",
            "{size=8 order=outer skip={a} ratio=1.0 limit=3}",
        ),
        ("{ label='a b'\n size=0x10 }", "{size=16 label=\"a b\"}"),
        ("{size=1 size=2 skip=a skip=\"b c\",d}", "{size=2 skip={a,\"b c\",d}}"),
        ("{skip= limit= seed=0}", "{skip={} limit= seed=0}"),
    ] {
        let normal = format!("builtin.module(func.func(tile{normal}))\n");
        let printed = check(0, &format!(" builtin.module( func.func(tile{options}) )"), "");
        assert_eq!((&*printed.stdout, &*printed.stderr), (&*normal, ""));
        assert_eq!(check(0, &normal, "").stdout, normal);
    }
}

#[test]
fn maps_pipelines_and_required_options_are_checked() {
    let step = |options| format!("builtin.module(repeat{{{options}}})");
    let printed = check(0, &step("body='mark, tag' sizes={10=a,0x2=b,10=c} times=0"), "");
    assert_eq!(printed.stdout.trim(), step("times=0 sizes={2=b,10=c} body={mark,tag}"));
    for (options, part) in [
        ("", "option `times` of `repeat` is required"),
        ("times=256", "from 0 to 255"),
        ("times=1 sizes={1=ab}", "one ASCII character"),
        ("times=1 body={mrak}", "did you mean `mark`?"),
        ("times=1 body={repeat}", "is required"),
        ("times=1 hook=x", "option `hook` of `repeat`: only code can set it"),
    ] {
        assert_has(&check(1, &step(options), "").stderr, &[part]);
    }
}

#[test]
fn defaults_are_printed_when_asked_for() {
    assert_eq!(
        check(0, "func.func(tile{size=2})", "--defaults --root func.func").stdout,
        "func.func(tile{size=2 order=outer label= skip={a} ratio=1.0 limit=3})\n",
    );
}

#[test]
fn old_names_are_replaced_with_one_warning_each() {
    let text = "builtin.module(func.func(block{rows=4 order=deep}),fuse)";
    let printed = check(0, text, "");
    assert_eq!(printed.stdout, "builtin.module(func.func(tile{size=4 order=inner}),fuse)\n");
    assert_eq!(printed.stderr.matches("warning[").count(), 4);
    assert_has(&printed.stderr, &["use `tile`", "use `size`", "use `inner`", "Use tile."]);
    assert_eq!(check(1, text, "--deny-warnings").stdout, "");
}

#[test]
fn text_that_does_less_than_it_seems_to_gets_a_warning() {
    let printed = check(0, "builtin.module(func.fnuc(hoist),func.func(tile{label=a,size=9}))", "");
    assert_has(&printed.stderr, &["did you mean `func.func`?", "`size` is not set"]);
    assert_has(&printed.stdout, &["label=\"a,size=9\""]);
}

#[test]
fn nesting_advice_gives_a_whole_path_that_is_then_accepted() {
    for (steps, advice, advised) in [
        (
            "on-kernel",
            "nest it: `gpu.module(gpu.func(on-kernel))`",
            "gpu.module(gpu.func(on-kernel))",
        ),
        (
            "gpu.module(on-kernel)",
            "nest it: `gpu.func(on-kernel)`",
            "gpu.module(gpu.func(on-kernel))",
        ),
        ("gpu.module(tile)", "move it: `builtin.module(func.func(tile))`", "func.func(tile)"),
        ("gpu.module(hoist)", "nest it: `gpu.func(hoist)`", "gpu.module(gpu.func(hoist))"),
        ("llvm.func(tile)", "move it: `builtin.module(func.func(tile))`", "func.func(tile)"),
        ("func.func(on-module)", "move it: `builtin.module(on-module)`", "on-module"),
    ] {
        assert_has(&check(1, &format!("builtin.module({steps})"), "").stderr, &[advice]);
        check(0, &format!("builtin.module({advised})"), "--deny-warnings");
    }
}

#[test]
fn nesting_that_runs_nothing_gets_a_warning() {
    for (steps, part) in [
        ("gpu.func(on-kernel)", "nest it: `gpu.module(gpu.func(…))`"),
        ("spirv.func(hoist)", "nest it: `spirv.module(spirv.func(…))`"),
        ("func.func(func.func(tile))", "move it: `builtin.module(func.func(…))`"),
        ("any(on-kernel)", "nest it: `gpu.module(gpu.func(on-kernel))`"),
        ("gpu.module(any(tile,on-kernel))", "both `func.func` and `gpu.func`"),
        ("func.func(scf.for(on-loop))", "isolated from above"),
        ("func.func(any(cse))", "leave out `any(…)`"),
        ("builtin.module(on-module)", "leave out `builtin.module(…)`"),
    ] {
        let printed = check(0, &format!("builtin.module({steps})"), "");
        assert_has(&printed.stderr, &["warning[", " nothing", part]);
    }
    assert_has(&check(0, "builtin.module(any(on-module))", "").stderr, &["move `on-module` out"]);
    for steps in ["gpu.module(any(on-kernel,hoist))", "any(tile)"] {
        check(0, &format!("builtin.module({steps})"), "--deny-warnings");
    }
}

#[test]
fn a_warning_about_mlir_follows_the_type_and_the_parser_of_the_pass() {
    for (step, part) in [
        ("func.func(tile{ratio=0.123456789})", "prints this value as `1.234568e-1`"),
        ("tag{key='}'}", "MLIR counts braces"),
    ] {
        assert_has(&check(0, &format!("builtin.module({step})"), "").stderr, &[part]);
    }
    for step in
        ["mark{on text=}", "mark{text=''}", "func.func(tile{ratio=0.1})", "tag{key=' a '\ntext=''}"]
    {
        check(0, &format!("builtin.module({step})"), "--deny-warnings");
    }
}

#[test]
fn every_mistake_has_its_place_and_its_fix() {
    let text = "builtin.module(tiel,peel,tile,hoist,func.func,\n  \
                func.func(tile{szie=1 size=65 order=outter order=any depth=2}))";
    let printed = check(1, text, "");
    let errors: Vec<_> = printed.stderr.split("error: ").skip(1).collect();
    let expected = [
        ("1:16", "did you mean `tile`?"),
        ("1:21", "Use tile."),
        ("1:26", "`func.func(tile)`"),
        ("1:31", "`func.func(hoist)`"),
        ("1:37", "is an operation"),
        ("2:18", "did you mean `size`? (valid options: `size`, `order`"),
        ("2:30", "at most 64"),
        ("2:39", "did you mean `outer`? (valid values: `inner` and `outer`)"),
        ("2:52", "Choose one."),
        ("2:56", "It is found by itself."),
    ];
    assert_eq!((errors.len(), &*printed.stdout), (expected.len(), ""), "{}", printed.stderr);
    for (error, (place, fix)) in errors.iter().zip(expected) {
        assert_has(error, &[&format!("<pipeline>:{place}\n"), "^", fix]);
    }
}

#[test]
fn malformed_and_unwrapped_text_is_refused() {
    for (text, part) in [
        ("", "`builtin.module()`"),
        ("fuse", "`builtin.module(fuse)`"),
        ("func.func(tile)", "`builtin.module(func.func(tile))`"),
        ("builtin.module(fuse", "unclosed `(`"),
        ("builtin.module(func.func(tile{label=\"é}))", "unclosed quote"),
        (&"any(".repeat(20_000), "at most 128 deep"),
    ] {
        assert_has(&check(1, text, "").stderr, &[part]);
    }
}
