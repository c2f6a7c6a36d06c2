//! `runs-after`, `removes` and `leaves`, as far as they need no tool.

use crate::project::{Project, assert_has};

const PASSES: &str = r#"
group.name = "Demo"

[enum.Mode]
values = [{ flag = "plain" }, { flag = "fast" }, { flag = "safe" }]

[[pass]]
flag = "plan"
former-flags = ["schedule"]

[[pass]]
flag = "build"
runs-after = ["plan"]
removes = ["scf", "affine.for"]

[[pipeline]]
flag = "maybe-build"
leaves = ["llvm", "func.return"]
option = [{ flag = "on", type = "bool" }]
steps = "if (on) { build }"
"#;

const TOO_EARLY: &str = "`build` must run after `plan`, but runs before it";

#[test]
fn pipeline_text_is_held_to_runs_after() {
    let project = Project::new();
    project.write("demo.toml", PASSES);
    let check = |status, steps: &str| {
        project
            .passgen(status, &format!("pipeline builtin.module({steps}) --defs demo.toml"))
            .stderr
    };
    for steps in ["build", "plan,build", "plan,build,plan", "maybe-build,plan"] {
        assert_eq!(check(0, steps), "");
    }
    for steps in
        ["build,plan", "build,plan,build", "func.func(build),schedule", "maybe-build{on},plan"]
    {
        assert_has(&check(1, steps), &[TOO_EARLY, "`plan` runs here"]);
    }
    let flags = project.passgen(1, "pipeline --defs demo.toml -- --build --plan");
    assert_has(&flags.stderr, &[TOO_EARLY]);
}

#[test]
fn declared_steps_are_held_to_it_in_the_branches_that_can_be_taken_together() {
    let project = Project::new();
    let check = |status, steps: &str| {
        let options = "{ flag = 'a', type = 'bool' }, { flag = 'mode', type = 'Mode' }, \
                       { flag = 'size', type = 'u32', max = 100 }, { flag = 'chip', type = 'string' }";
        let pipeline = "[[pipeline]]\nflag = 'all'\nallow = ['unused-option']";
        project.write(
            "demo.toml",
            &format!("{PASSES}{pipeline}\noption = [{options}]\nsteps = '{steps}'"),
        );
        project.passgen(status, "check demo.toml").stderr
    };
    for steps in [
        "if (a) { build } else { plan }",
        "if (a) { build }, if (!a) { plan }",
        "if (mode == fast) { build }, if (mode == safe) { plan }",
        "if (size < 8) { build }, if (size >= 8) { plan }",
        "if (size > 100) { build }, plan",
        "if (a) { plan }, if (a) { build }, plan",
        "maybe-build{on=false}, plan",
        "maybe-build{on=$a}, if (!a) { plan }",
    ] {
        assert_eq!(check(0, steps), "", "{steps}");
    }
    for (steps, given) in [
        ("build, @extra, plan", "\n"),
        ("if (a) { plan }, build, plan", "\n"),
        ("if (a) { build }, if (mode != plain) { plan }", ", given `a=true mode=fast`"),
        ("if (size > 8) { build }, if (size < 10) { plan }", ", given `size=9`"),
        ("if (chip == \"gfx90a\") { build }, plan", ", given `chip=gfx90a`"),
        ("maybe-build{on=$(!a)}, plan", "\n"),
        ("maybe-build{on=$a}, plan", ", given `a=true`"),
    ] {
        let errors = check(1, steps);
        assert_has(&errors, &[&format!("{TOO_EARLY}{given}")]);
        assert_eq!(errors.matches("error: ").count(), 1, "{errors}");
    }
}

#[test]
fn their_names_are_checked() {
    let project = Project::new();
    let mistakes =
        PASSES.replace("[\"plan\"]", "['plna', 'build']").replace("\"scf\",", "'scf, cf',");
    project.write("demo.toml", &mistakes.replace("\"llvm\"", "'llvm.'"));
    let errors = project.passgen(1, "check demo.toml").stderr;
    assert_has(&errors, &["no pass is called `plna`", "a pass cannot run after itself"]);
    assert_has(&errors, &["`scf, cf` is not the name of a dialect or", "`llvm.` is not the name"]);
}

#[test]
fn they_show_in_the_docs_and_outlive_a_snapshot() {
    let project = Project::new();
    project.write("demo.toml", PASSES);
    project.write("demo.json", &project.passgen(0, "dump demo.toml").stdout);
    project.passgen(0, "generate demo.json --emit markdown --out out");
    let facts = [
        "- Runs after: `plan`\n- Removes: `scf`, `affine.for`\n",
        "- Leaves only: `llvm`, `func.return`",
    ];
    assert_has(&project.read("out/Demo.md"), &facts);
    let shown = project.passgen(0, "show build --defs demo.json").stdout;
    assert_has(&shown, &["It runs after plan.\n  It removes scf, affine.for."]);
}

#[test]
fn attributes_have_them_too() {
    let project = Project::new();
    let source = r#"
        #[pass(flag = "plan")]
        pub struct Plan {}
        #[pass(flag = "build", runs_after(Plan, "cse"), removes("scf"))]
        pub struct Build {}
        #[pipeline(flag = "all", steps = "plan, build", uses(Plan, Build), leaves("llvm"))]
        pub struct All {}
    "#;
    project.write("passes.rs", source);
    let snapshot = project.passgen(0, "dump Demo=passes.rs").stdout.replace([' ', '\n'], "");
    assert_has(
        &snapshot,
        &[r#""runs-after":["plan","cse"],"removes":["scf"]"#, r#""leaves":["llvm"]"#],
    );
    project.edit("passes.rs", "plan, build", "build, plan");
    assert_has(&project.passgen(1, "check Demo=passes.rs").stderr, &[TOO_EARLY]);
}
