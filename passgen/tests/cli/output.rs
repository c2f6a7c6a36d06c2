//! What a run does to its output folder.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::project::{PASSGEN, Project, assert_has, group, run};

const BOTH: &str = "generate loops.toml memory.toml --out out";
const LOOPS: &str = "generate loops.toml --out out";
const LOOPS_FILES: &str = ".passgen-manifest Loops.h Loops.md LoopsPasses.capi.cpp.inc \
    LoopsPasses.h.inc loops_c_api.rs loops_passes.rs mod.rs passgen-c-api.h \
    passgen-support.h";

fn generated(arguments: &str) -> Project {
    let project = Project::new();
    project.passgen(0, arguments);
    project
}

#[test]
fn only_changed_files_are_written() {
    let project = generated(BOTH);
    let open = |name: &str| File::open(project.path("out").join(name)).unwrap();
    for name in project.contents("out").keys() {
        open(name).set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let before = project.contents("out");
    project.edit("loops.toml", "Rows.", "Columns.");
    project.passgen(0, BOTH);

    assert_has(&project.read("out/Loops.md"), &["Columns."]);
    for (name, text) in project.contents("out") {
        let was_written =
            open(&name).metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH;
        assert_eq!(was_written, text != before[&name], "{name}");
    }
}

#[test]
fn files_no_longer_generated_are_removed() {
    let project = generated(BOTH);
    project.passgen(0, LOOPS);
    assert_eq!(project.contents("out"), generated(LOOPS).contents("out"));
    assert_eq!(project.names("out"), LOOPS_FILES);
}

#[test]
fn an_empty_input_removes_nothing() {
    for (arguments, empty) in [
        ("generate defs/loops.toml --out out", ""),
        ("generate defs/loops.toml memory.toml --out out", "\u{feff}# To do.\r\n"),
        ("generate defs memory.toml --out out", "\n"),
    ] {
        let project = Project::new();
        project.write("defs/loops.toml", &group("Loops", "tile"));
        project.passgen(0, arguments);
        let before = project.contents("out");
        project.write("defs/loops.toml", empty);
        assert_has(&project.passgen(1, arguments).stderr, &["loops.toml` is empty", "restore it"]);
        assert_eq!(project.contents("out"), before);
    }
}

#[test]
fn inputs_that_define_no_group_remove_nothing() {
    let project = generated(LOOPS);
    project.write("loops.toml", "format = 1\n");
    assert_has(&project.passgen(1, LOOPS).stderr, &["define no group"]);
    assert_eq!(project.names("out"), LOOPS_FILES);
}

#[test]
fn wholly_other_inputs_remove_nothing() {
    let project = generated(LOOPS);
    let before = project.contents("out");
    let other = "generate memory.toml --out out";
    assert_has(&project.passgen(1, other).stderr, &["`Loops`", "give all inputs to one run"]);
    assert_eq!(project.contents("out"), before);

    project.passgen(0, &format!("{other} --emit python"));
    assert!(project.path("out/Loops.h").exists());
    for name in LOOPS_FILES.split(' ').skip(1) {
        fs::remove_file(project.path("out").join(name)).unwrap();
    }
    project.passgen(0, other);
}

#[test]
fn the_files_of_a_group_that_was_renamed_moved_or_deleted_go() {
    let project = generated(LOOPS);
    project.edit("loops.toml", "Loops", "Nests");
    project.passgen(0, LOOPS);
    assert!(!project.names("out").contains("Loops"));

    project.write("moved.toml", &project.read("loops.toml"));
    project.passgen(0, "generate moved.toml --out out");
    fs::remove_file(project.path("moved.toml")).unwrap();
    project.passgen(0, "generate memory.toml --out out");
    assert_eq!(
        project.contents("out"),
        generated("generate memory.toml --out out").contents("out")
    );
}

#[test]
fn no_other_file_is_removed() {
    let project = generated(BOTH);
    project.write("out/notes.md", "Mine.");
    project.write("out/Copy.md", &project.read("out/Memory.md"));
    project.write("out/Memory.h", "// Mine now.");
    project.passgen(0, LOOPS);
    let after = project.contents("out");
    assert!(["notes.md", "Copy.md", "Memory.h"].iter().all(|name| after.contains_key(*name)));
    assert!(!after.contains_key("Memory.md"));
}

#[test]
fn a_file_of_the_user_is_not_written_over() {
    for name in ["out/mod.rs", "out/.passgen-manifest", "out/Loops.md/inside"] {
        let project = Project::new();
        project.write(name, "Mine.");
        let before = project.contents("out");
        assert_has(&project.passgen(1, LOOPS).stderr, &["is in the way"]);
        assert_eq!(project.contents("out"), before);
    }
}

#[test]
fn a_damaged_file_is_repaired() {
    let project = generated(LOOPS);
    let before = project.contents("out");
    project.write("out/Loops.h", "");
    project.edit("out/Loops.md", "Rows.", "Edited.");
    fs::remove_file(project.path("out/.passgen-manifest")).unwrap();
    project.passgen(0, LOOPS);
    assert_eq!(project.contents("out"), before);
}

#[cfg(unix)]
#[test]
fn the_manifest_cannot_lead_out_of_the_folder() {
    let project = generated(LOOPS);
    let page = project.read("out/Loops.md");
    project.write("beside/Loops.md", &page);
    project.write("out/nested/Old.md", &page);
    std::os::unix::fs::symlink("../beside", project.path("out/link")).unwrap();
    let absolute = project.path("beside/Loops.md").display().to_string();
    let mut manifest = project.read("out/.passgen-manifest");
    for path in ["../beside/Loops.md", "link/Loops.md", &absolute, "", ".", "nested/Old.md"] {
        manifest.extend(["markdown ", path, "\n"]);
    }
    project.write("out/.passgen-manifest", &manifest);
    project.passgen(0, LOOPS);
    assert_eq!(project.read("beside/Loops.md"), page);
    assert!(!project.path("out/nested").exists());
}

#[test]
fn a_kind_that_is_not_asked_for_is_left_alone() {
    let project = generated(BOTH);
    let mut expected = project.contents("out");
    project.passgen(0, &format!("{BOTH} --emit markdown --check"));
    project.passgen(0, &format!("{LOOPS} --emit markdown"));
    expected.remove("Memory.md");
    expected.insert(".passgen-manifest".into(), project.read("out/.passgen-manifest"));
    assert_eq!(project.contents("out"), expected);

    project.passgen(0, LOOPS);
    assert_eq!(project.names("out"), LOOPS_FILES);
    project.passgen(0, &format!("{LOOPS} --emit rust"));
    assert_eq!(project.names("out"), LOOPS_FILES.replace(" loops_c_api.rs", ""));
}

#[test]
fn check_names_each_stale_file_and_writes_nothing() {
    let project = Project::new();
    project.passgen(1, &format!("{BOTH} --check"));
    assert!(!project.path("out").exists());

    project.passgen(0, BOTH);
    project.edit("out/Loops.h", "\n", "\r\n");
    assert_eq!(project.passgen(0, &format!("{BOTH} --check")).stderr, "");

    project.edit("out/Loops.md", "Rows.", "Edited.");
    fs::remove_file(project.path("out/Loops.h")).unwrap();
    let before = project.contents("out");
    assert_has(
        &project.passgen(1, &format!("{LOOPS} --check")).stderr,
        &["Loops.md` is out of date", "Loops.h` is missing", "Memory.h` is no longer generated"],
    );
    assert_eq!(project.contents("out"), before);
}

#[test]
fn bad_input_leaves_the_output_as_it_was() {
    let project = generated(BOTH);
    let before = project.contents("out");
    project.edit("loops.toml", "Rows.", "Columns.");
    project.edit("memory.toml", "u32", "u33");
    project.passgen(1, BOTH);
    assert_eq!(project.contents("out"), before);
}

#[cfg(unix)]
#[test]
fn running_out_of_space_leaves_the_output_as_it_was() {
    let project = generated(BOTH);
    let before = project.contents("out");
    // The files of the first group change and fit; one of the second is past the limit on size.
    project.edit("loops.toml", "Rows.", "Columns.");
    let long = format!("[group]\ndescription = '{}'\n", "word ".repeat(100_000));
    project.edit("memory.toml", "[group]\n", &long);
    let mut limited = project.command("sh", "-c");
    limited.arg(format!("trap '' XFSZ; ulimit -f 100; exec \"$0\" {BOTH}")).arg(PASSGEN);
    assert_has(&run(1, &mut limited).stderr, &["cannot write `out/", "too large"]);
    assert_eq!(project.contents("out"), before);
}

#[test]
fn a_file_is_no_output_folder() {
    let stderr = Project::new().passgen(1, "generate loops.toml --out memory.toml").stderr;
    assert_has(&stderr, &["cannot create the folder `memory.toml`"]);
}

#[test]
fn what_a_killed_run_left_is_cleared() {
    let project = Project::new();
    project.write("out/.passgen-staging/0", "// Gener");
    project.passgen(0, LOOPS);
    assert_eq!(project.names("out"), LOOPS_FILES);
}

#[test]
fn the_files_of_a_killed_run_are_removed_by_the_next() {
    let project = Project::new();
    for number in 100..400 {
        let text = group(&format!("G{number}"), &format!("p{number}"));
        project.write(&format!("many/{number}.toml"), &text);
    }
    let is_killed_midway = || {
        let _ = fs::remove_dir_all(project.path("out"));
        let mut run = project.command(PASSGEN, "generate many --out out").spawn().unwrap();
        while !project.path("out/G100.h").exists() && run.try_wait().unwrap().is_none() {}
        run.kill().unwrap();
        run.wait().unwrap();
        project.path("out/G100.h").exists() && !project.path("out/G399.md").exists()
    };
    assert!((0..50).any(|_| is_killed_midway()));
    project.passgen(0, LOOPS);
    assert_eq!(project.names("out"), LOOPS_FILES);
}

#[test]
fn runs_into_one_folder_take_turns() {
    let commands = [LOOPS, BOTH];
    let alone = commands.map(|command| generated(command).contents("out"));
    let project = Project::new();
    for _ in 0..5 {
        let start = |command: &&str| project.command(PASSGEN, command).spawn().unwrap();
        let runs: Vec<_> = commands.iter().cycle().take(12).map(start).collect();
        for mut run in runs {
            assert!(run.wait().unwrap().success());
        }
        assert!(alone.contains(&project.contents("out")), "{}", project.names("out"));
    }
}
