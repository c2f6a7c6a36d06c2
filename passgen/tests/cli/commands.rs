//! Arguments, exit statuses and the two output streams.

use std::{fs, io};

use crate::project::{
    PASSGEN, Project, WITH_WARNING, assert_has, group, manual_blocks, repository, run,
};

#[test]
fn bad_usage_exits_with_2() {
    let project = Project::new();
    for (arguments, message) in [
        ("", "Usage:"),
        ("generat", "'generate'"),
        ("check", "<INPUT>"),
        ("generate loops.toml", "--out"),
        ("generate loops.toml --out out --emit rust,java", "markdown"),
        ("generate loops.toml --out out --host gcc", "pliron"),
        ("generate loops.toml --out out --prefix my-project", "not an identifier"),
        ("generate loops.toml --out out --prefix=", "not an identifier"),
    ] {
        let printed = project.passgen(2, arguments);
        assert_has(&printed.stderr, &[message]);
        assert_eq!(printed.stdout, "");
    }
    assert!(!project.path("out").exists());
}

#[test]
fn bad_input_exits_with_1_and_plain_diagnostics() {
    let project = Project::new();
    project.edit("loops.toml", "help", "hlep");
    for command in ["check", "dump", "generate --out out"] {
        let printed = project.passgen(1, &format!("{command} loops.toml absent.toml"));
        assert_has(&printed.stderr, &["loops.toml:11:1", "hlep = 'Rows.'", "absent.toml"]);
        assert!(!printed.stderr.contains('\x1b'));
        assert_eq!(printed.stdout, "");
    }
    assert!(!project.path("out").exists());
}

#[test]
fn a_warning_fails_only_when_denied() {
    let project = Project::new();
    project.write("trap.toml", WITH_WARNING);
    assert_has(&project.passgen(0, "check trap.toml").stderr, &["warning["]);
    assert_has(&project.passgen(1, "check trap.toml --deny-warnings").stderr, &["warning["]);
    assert_eq!(project.passgen(0, "check loops.toml --deny-warnings").stderr, "");
}

#[test]
fn each_help_has_an_example() {
    let project = Project::new();
    let help = project.passgen(0, "--help").stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"generate"), "{help}");
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = project.passgen(0, &format!("{command} --help")).stdout;
        assert_has(&help, &["Example", &format!("\n  passgen {command} ")]);
    }
}

#[test]
fn emit_chooses_the_kinds() {
    for (kinds, names) in [
        ("rust", "loops_passes.rs mod.rs"),
        ("c", "Loops.h loops_c_api.rs loops_passes.rs mod.rs"),
        ("markdown", "Loops.md"),
        ("markdown,rust,markdown", "Loops.md loops_passes.rs mod.rs"),
    ] {
        let project = Project::new();
        project.passgen(0, &format!("generate loops.toml --out out --emit {kinds}"));
        assert_eq!(project.names("out"), format!(".passgen-manifest {names}"));
    }
}

#[test]
fn the_prefix_starts_c_names() {
    let project = Project::new();
    project.passgen(0, "generate loops.toml --out out --prefix acme");
    for file in ["out/Loops.h", "out/loops_c_api.rs"] {
        assert_has(&project.read(file), &["acmeCreateLoopsTile"]);
    }
}

#[test]
fn pliron_takes_only_rust_passes_and_no_c_api() {
    let project = Project::new();
    let pliron = "generate loops.toml --out out --host pliron";
    let stderr = project.passgen(1, pliron).stderr;
    assert_has(&stderr, &["pliron cannot run `tile`", "loops.toml:5:", "implementation = "]);

    project.edit("loops.toml", "[[pass]]\n", "[[pass]]\nimplementation = 'rust'\n");
    let stderr = project.passgen(1, &format!("{pliron} --emit c")).stderr;
    assert_has(&stderr, &["no C API in pliron", "loops.toml:3:"]);

    project.passgen(0, pliron);
    assert_has(&project.read("out/loops_passes.rs"), &["passgen_pliron"]);
    assert!(!project.path("out/Loops.h").exists());
}

#[test]
fn a_dump_generates_what_its_source_does() {
    let project = Project::new();
    let defs = repository().join("defs");
    let dump = run(0, project.command(PASSGEN, "dump").arg(&defs)).stdout;
    project.write("defs.json", &dump);
    assert_eq!(project.passgen(0, "dump defs.json").stdout, dump);
    run(0, project.command(PASSGEN, "generate --out out").arg(&defs));
    project.passgen(0, "generate defs.json --out out --check");
}

#[test]
fn an_equals_sign_names_a_group_unless_the_file_exists() {
    let project = Project::new();
    assert_has(&project.passgen(1, "check Named=absent.toml").stderr, &["`absent.toml`"]);
    project.write("a=loops.toml", &group("Other", "other"));
    assert_has(&project.passgen(0, "dump a=loops.toml").stdout, &["\"Other\""]);
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let project = Project::new();
    let closed = || io::pipe().unwrap().1;
    for arguments in ["dump loops.toml", "--help"] {
        assert_eq!(run(0, project.command(PASSGEN, arguments).stdout(closed())).stderr, "");
    }
    run(1, project.command(PASSGEN, "check absent.toml").stderr(closed()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_fails_a_dump() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let project = Project::new();
    let printed = run(1, project.command(PASSGEN, "dump loops.toml").stdout(full));
    assert_has(&printed.stderr, &["cannot write to standard output"]);
}

#[test]
fn the_transcripts_in_the_manual_are_true() {
    let project = Project::new();
    project.write("loops.toml", &manual_blocks("cli.md", "toml")[0]);
    project.replay("cli.md");
    assert_eq!(project.read("out/Loops.md"), manual_blocks("cli.md", "markdown")[0]);
}
