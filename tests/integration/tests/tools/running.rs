//! Tools that fail, and what is kept from one run to the next.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use passgen_test_support::{Run, assert_contains, assert_lacks, passgen, passgen_path, scratch};

use crate::{dump, entry, input, mlir_19, mlir_22, of_iree, pipeline, script};

#[test]
fn what_is_no_working_tool_gets_a_clear_error() {
    let folder = scratch("tools-bad");
    let opt = mlir_22();
    let after_help = format!("[ $1 = --help ] && exec {} --help\nexec sleep 600", opt.display());
    for (tool, error) in [
        (folder.join("absent"), "cannot run `"),
        (folder.clone(), "cannot run `"),
        ("ls".into(), "`ls` is no MLIR tool"),
        (opt.with_file_name("llc"), "is no MLIR tool"),
        (
            script(folder.join("broken"), "echo 'no libMLIR' >&2; exit 127"),
            "127\n       no libMLIR",
        ),
        (script(folder.join("floods"), "exec yes"), "printed more than 16 MiB"),
        (script(folder.join("late"), &after_help), "was stopped after 5 s"),
    ] {
        let mut dump = passgen();
        dump.args(["dump", &input(&tool)]);
        let mut known = passgen();
        known.args(["list", "--known", &input(&tool), "--known", "defs"]);
        for mut command in [dump, known, pipeline(&tool, "cse")] {
            let printed = command.arg("--opt-timeout=5").fails();
            assert_contains(&printed.stderr, error);
            assert_eq!(
                (printed.stdout.as_str(), printed.stderr.matches("error: ").count()),
                ("", 1)
            );
        }
    }
}

#[test]
fn an_argument_that_the_tool_does_not_take_is_an_error() {
    for (argument, error) in [
        ("--no-such-flag", "Unknown command line argument '--no-such-flag'"),
        ("--load-pass-plugin=absent.so", "Failed to load passes from 'absent.so'"),
    ] {
        let printed = pipeline(&mlir_22(), "cse").args(["--opt-arg", argument]).fails();
        assert_contains(&printed.stderr, error);
    }
}

#[test]
fn a_tool_that_hangs_is_stopped_with_all_that_it_started() {
    let folder = scratch("tools-hang");
    let tool = script(folder.join("hangs"), "sleep 600 &\necho $! >\"$0.id\"\nwait");
    let printed = passgen().args(["dump", &input(&tool), "--opt-timeout=2"]).fails();
    assert_contains(&printed.stderr, "--help` was stopped after 2 s");
    let id = fs::read_to_string(folder.join("hangs.id")).unwrap();
    // A process that has ended has no command line, even before it is reaped.
    let command_line = || fs::read(format!("/proc/{}/cmdline", id.trim())).unwrap_or_default();
    let pause = || std::thread::sleep(std::time::Duration::from_millis(100));
    assert!((0..100).inspect(|_| pause()).any(|_| command_line().is_empty()));
}

#[test]
fn a_tool_that_tells_only_its_help_has_nothing_refused_that_it_did_not_tell() {
    let body = format!(
        "case $* in *--run-reproducer*) exit 1;; esac\nexec {} \"$@\"",
        mlir_22().display()
    );
    let tool = script(scratch("tools-terse").join("terse-opt"), &body);
    assert_eq!(entry(&dump(&tool), "affine-loop-tile")["anchor"], "?");
    pipeline(&tool, "affine-loop-tile{tile-sizes=2,4}").succeeds();
    assert_contains(
        &pipeline(&tool, "affine-loop-tile{size=2}").fails().stderr,
        "no option `size`",
    );

    let flags = passgen().arg("pipeline").arg("--opt").arg(&tool).args(["--", "--cse"]).succeeds();
    assert_contains(&flags.stderr, "what `cse` runs on is not known");
}

#[test]
fn a_repeat_starts_no_tool_until_any_part_of_it_changes() {
    let folder = scratch("tools-cache");
    let (real, starts) = (folder.join("real"), folder.join("starts"));
    let body = format!("echo >>{}\nexec {} \"$@\"", starts.display(), real.display());
    let tool = script(folder.join("my-opt"), &body);
    let list = |cache: &Path, arguments: &[&str]| {
        fs::write(&starts, "").unwrap();
        let mut list = passgen();
        list.env("XDG_CACHE_HOME", cache).args(["list", "--opt"]).arg(&tool).args(arguments);
        (list.succeeds().stdout, !fs::read(&starts).unwrap().is_empty())
    };
    let cache = folder.join("cache");
    symlink(mlir_19(), &real).unwrap();
    let (of_19, has_started) = list(&cache, &[]);
    assert!(has_started);
    assert_eq!(list(&cache, &[]), (of_19.clone(), false));
    assert_eq!(list(&cache, &["--opt-arg=--verify-each"]), (of_19.clone(), true));

    // The script stays as it is, and only the program behind it changes.
    fs::remove_file(&real).unwrap();
    symlink(mlir_22(), &real).unwrap();
    let (of_22, _) = list(&cache, &[]);
    assert_contains(&of_22, "xegpu-blocking");
    assert_lacks(&of_19, "xegpu-blocking");
    assert_eq!(list(&cache, &[]), (of_22.clone(), false));

    for kept in fs::read_dir(cache.join("passgen")).unwrap() {
        fs::write(kept.unwrap().path(), "{").unwrap();
    }
    assert_eq!(list(&cache, &[]), (of_22.clone(), true));
    let unwritable = &tool;
    assert_eq!(list(unwritable, &[]), (of_22, true));
}

#[test]
fn only_a_terminal_is_shown_progress() {
    let cache = scratch("tools-progress");
    let arguments = ["show", "cse", "--known", &input(&mlir_19())];
    let printed = passgen().env("XDG_CACHE_HOME", cache.join("a")).args(arguments).succeeds();
    assert_eq!(printed.stderr, "");

    let mut in_terminal = Command::new(of_iree("python"));
    in_terminal.args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])"]).arg(passgen_path());
    let shown =
        in_terminal.args(arguments).env("XDG_CACHE_HOME", cache.join("b")).succeeds().stdout;
    let (progress, result) = shown.rsplit_once("\r\x1b[K").unwrap();
    assert_contains(progress, "their anchors (4/4)");
    assert_lacks(result, "Reading");
    assert_contains(result, "cse, a pass of mlir-opt");
}

#[test]
fn no_file_can_start_a_program() {
    let folder = scratch("tools-files");
    script(folder.join("trap"), "touch \"$0.ran\"");
    fs::write(folder.join("a.toml"), "include = ['tool:./trap']\ngroup.name = 'A'").unwrap();
    let printed = passgen().current_dir(&folder).args(["check", "a.toml"]).fails();
    assert_contains(&printed.stderr, "cannot read `tool:./trap`");
    fs::write(folder.join("run.txt"), "./trap --cse").unwrap();
    let printed = passgen().current_dir(&folder).args(["pipeline", "run.txt"]).succeeds();
    assert_eq!(printed.stdout, "builtin.module(cse)\n");
    assert!(!folder.join("trap.ran").exists());
}
