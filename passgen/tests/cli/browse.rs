//! `passgen list` and `passgen show`.

use crate::project::{Project, assert_has};

#[test]
fn list_has_every_pass_and_finds_words_in_flags_first() {
    let project = Project::new();
    let flags = |words: &str| {
        let listed =
            project.passgen(0, &format!("list {words} --defs loops.toml memory.toml")).stdout;
        listed.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert!(flags("").len() > 290);
    assert_eq!(flags("")[..3], ["pack", "tile", "acc-if-clause-lowering"]);
    assert_eq!(
        flags("TILE")[..4],
        ["tile", "affine-loop-tile", "test-arm-sme-tile-allocation", "pack"]
    );
    assert_eq!(flags("rocdl gpu.module"), ["convert-gpu-to-rocdl"]);

    let row = project.passgen(0, "list sparsifier").stdout;
    assert_eq!(row, "sparsifier  builtin.module  (pipeline)\n");
    assert_has(
        &project.passgen(1, "list canonicalise").stderr,
        &["no pass matches", "`canonicalize`?"],
    );
}

#[test]
fn show_has_the_anchor_the_options_and_calls_that_work() {
    let project = Project::new();
    let shown = project.passgen(0, "show convert-gpu-to-rocdl").stdout;
    let parts = [
        "a pass of MLIR 22",
        "runs on gpu.module",
        "chipset: string\n    Default: gfx000",
        "  HIP\n",
    ];
    assert_has(&shown, &parts);
    let calls: Vec<_> = shown.split_once("To call it:\n").unwrap().1.lines().collect();
    assert_eq!(calls.len(), 2);
    for call in calls {
        project.write("call", call);
        let normal = project.passgen(0, "pipeline call --deny-warnings").stdout;
        assert_eq!(normal, "builtin.module(gpu.module(convert-gpu-to-rocdl{chipset=gfx000}))\n");
    }
    assert_has(&project.passgen(1, "show -- --cze").stderr, &["did you mean `cse`?"]);
}

#[test]
fn show_has_the_steps_of_a_pipeline_and_the_code_for_a_definition() {
    let project = Project::new();
    let pipeline = "group.name = 'Own'\n[[pipeline]]\nflag = 'own'\n\
        option = [{ flag = 'n', type = 'i64', max = 9 }]\n\
        steps = 'if (n > 1) { func.func(canonicalize{max-iterations=$n}, cse) } else { @rest }'";
    project.write("own.toml", pipeline);
    let steps = "Steps:\n  if (n > 1) {\n    func.func(\n      canonicalize{max-iterations=$n},\n      cse\n    )\n  \
        } else {\n    @rest\n  }\n";
    let parts = [
        "a pipeline of the group Own",
        steps,
        "Allowed: at most 9",
        "buildOwn(",
        "pipeline(Own(n=0))",
    ];
    assert_has(&project.passgen(0, "show own --defs own.toml").stdout, &parts);
    let built_in = project.passgen(0, "show buffer-deallocation-pipeline").stdout;
    assert_has(&built_in, &["Steps:\n  expand-realloc{emit-deallocs=false},\n"]);
}
