//! MLIR's built-in passes, and `--known` with TOML. The tests of ODS are in `tests/integration`.

use crate::project::{Project, assert_has, group};

fn with_enum(flag: &str, value: &str) -> String {
    format!(
        "[group]\nname = '{value}'\n[enum.GreedySimplifyRegionLevel]\nvalues = [{{ flag = '{value}' }}]\n\
         [[pass]]\nflag = '{flag}'\noption = [{{ flag = 'level', type = 'GreedySimplifyRegionLevel' }}]\n"
    )
}

#[test]
fn the_transcript_in_the_manual_is_true() {
    Project::new().replay("known.md");
}

#[test]
fn mistakes_in_the_passes_of_mlir_are_found_with_no_input() {
    let text = "builtin.module(canonicalise,canonicalize{region-simplify=nromal},affine-loop-tile)";
    let advice = ["`canonicalize`?", "`normal`?", "`func.func(affine-loop-tile)`"];
    assert_has(&Project::new().passgen(1, &format!("pipeline {text}")).stderr, &advice);
}

#[test]
fn an_own_flag_wins_over_a_known_one_which_wins_over_that_of_mlir() {
    let project = Project::new();
    project.write("own.toml", &with_enum("cse", "own"));
    project.write("known.toml", &with_enum("cse", "known"));
    project.write("other.toml", &with_enum("other", "other"));
    let normal = |steps: &str, inputs: &str| {
        project.passgen(0, &format!("pipeline any({steps}) --defaults {inputs}")).stdout
    };
    assert_eq!(normal("cse", ""), "any(cse)\n");
    assert_eq!(normal("cse", "--known known.toml"), "any(cse{level=known})\n");
    assert_eq!(normal("cse", "--known known.toml --defs own.toml"), "any(cse{level=own})\n");
    // Three enums of one name stay apart.
    let all = normal("cse,other,canonicalize", "--known other.toml --defs own.toml");
    assert_has(&all, &["cse{level=own},other{level=other}", "region-simplify=normal"]);
}

#[test]
fn a_folder_is_read_at_any_depth_past_files_that_do_not_read() {
    let project = Project::new();
    project.write("lib/a/broken.toml", "[[pass");
    project.write("lib/a/broken.td", "def X : Missing;");
    project.write("lib/b/c/deep.toml", &group("Deep", "deep"));
    project.write("lib/base/base.td", include_str!("../tablegen/base.td"));
    project.write("lib/d/Passes.td", "include \"base/base.td\"\ninclude \"Part.td\"");
    project.write("lib/d/Part.td", "def Part : PassBase<\"part\", \"Base\">;");
    let printed = project.passgen(0, "pipeline any(deep{size=2},part) --known lib");
    assert_eq!(printed.stdout, "any(deep{size=2},part)\n");
    assert_has(&printed.stderr, &["warning[unreadable-known]", "broken.toml", "broken.td"]);
    assert!(!printed.stderr.contains("Part.td"), "{}", printed.stderr);
    let allowed = "pipeline any(deep) --known lib --allow unreadable-known --deny-warnings";
    assert_eq!(project.passgen(0, allowed).stderr, "");

    for named in ["lib/a/broken.td", "absent"] {
        let printed =
            project.passgen(1, &format!("pipeline any(cse) --known lib/b --known {named}"));
        assert_has(&printed.stderr, &["error: ", named]);
    }
}

#[test]
fn known_definitions_are_not_generated() {
    let project = Project::new();
    project.passgen(0, "generate loops.toml --out out");
    project.passgen(0, "generate loops.toml --out out --check --known .");
    let dumped = project.passgen(0, "dump loops.toml").stdout;
    assert_eq!(project.passgen(0, "dump loops.toml --known memory.toml").stdout, dumped);
}

#[test]
fn a_build_script_takes_the_classes_of_known_definitions() {
    let project = Project::new();
    project.write("lib/classes.toml", "anchor.'own.kernel'.cpp.type = '::own::KernelOp'");
    let pass = "[[pass]]\nflag = 'fuse'\ncpp.base = '::mlir::OperationPass<own::KernelOp>'";
    project.write("own.toml", &format!("[group]\nname = 'Own'\n{pass}"));
    let build = passgen::Build::new().input(project.path("own.toml")).known(project.path("lib"));
    build.out_dir(project.path("out")).try_generate().unwrap();
    assert_has(&project.read("out/own_passes.rs"), &["\"own.kernel\""]);
}

#[test]
fn a_flag_that_two_known_files_define_is_refused_where_it_is_used() {
    let project = Project::new();
    project.write("lib/a.toml", &group("A", "tidy"));
    project.write("lib/b.toml", &group("B", "tidy").replace('8', "4"));
    project.write("own.toml", "group.name = 'Own'\n[[pipeline]]\nflag = 'p'\nsteps = 'tidy'\n");
    project.passgen(0, "pipeline any(cse) --known lib");
    for command in ["pipeline any(tidy)", "check own.toml"] {
        let printed = project.passgen(1, &format!("{command} --known lib"));
        assert_has(&printed.stderr, &["`tidy`", "a.toml", "b.toml"]);
        project.passgen(0, &format!("{command} --known lib/b.toml"));
    }
}

#[test]
fn two_steps_that_cpp_would_create_alike_are_refused() {
    let project = Project::new();
    for (file, flag) in [("A", "tidy-a"), ("B", "tidy-b")] {
        let pass = format!("include \"base.td\"\ndef Tidy : PassBase<\"{flag}\", \"Base\">;");
        project.write(&format!("{file}.td"), &pass);
    }
    project.write("base.td", include_str!("../tablegen/base.td"));
    let pipeline = "group.name = 'Own'\n[[pipeline]]\nflag = 'p'\nsteps = 'tidy-a,tidy-b'\n";
    project.write("own.toml", pipeline);
    let known = "own.toml --known A.td --known B.td";
    for command in ["generate --emit cpp --out out", "-gen-pass-decls"] {
        let printed = project.passgen(1, &format!("{command} {known}"));
        assert_has(&printed.stderr, &["`tidy-a`", "`tidy-b`", "createTidy"]);
    }
    project.passgen(0, &format!("generate {known} --emit python --out out"));
}

#[test]
fn the_constraints_and_steps_of_mlir_are_known_with_no_input() {
    let project = Project::new();
    let refusal = project.passgen(1, "pipeline builtin.module(gpu-module-to-binary{format=ptx})");
    assert_has(&refusal.stderr, &["`format`", "`isa`"]);
    let unprintable = project.passgen(0, "pipeline builtin.module(llvm-use-default-visibility)");
    assert_has(&unprintable.stderr, &["give `visibility` a value"]);
    let expand = "pipeline builtin.module(gpu-lower-to-nvvm-pipeline{cubin-chip=sm_80}) --expand";
    assert_has(&project.passgen(0, expand).stdout, &["nvvm-attach-target{", "chip=sm_80"]);
}
