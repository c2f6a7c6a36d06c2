//! Input that asks for too much is refused briefly, within 1 GiB.

use std::fs;
use std::process::Command;

use crate::{PASSGEN, check, here, refusal};

/// The first of the `files` is the input, and they are called `0.td`, `1.td` and so on.
#[track_caller]
fn refused(limit: &str, files: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    for (index, text) in files.iter().enumerate() {
        fs::write(folder.path().join(format!("{index}.td")), text).unwrap();
    }
    let capped = ["-c", "ulimit -v 1048576; exec \"$@\"", "sh", PASSGEN, "check", "0.td", "-I"];
    let reported = refusal(Command::new("sh").current_dir(&folder).args(capped).arg(here()));
    let names_limit = reported.contains(&format!("the limit on {limit},"));
    assert!(reported.contains("help: "), "{reported:.3000}");
    assert!(names_limit && reported.len() < 2000, "{:.200}\n{reported:.3000}", files[0]);
}

/// `first`, then 60 lines in which `@` is the number of the line and `%` the one before.
fn doubled(first: &str, line: &str, last: &str) -> String {
    let line = |n: u32| line.replace('@', &n.to_string()).replace('%', &(n - 1).to_string());
    [first.to_owned(), (1..=60).map(line).collect::<Vec<_>>().join("\n"), last.to_owned()]
        .join("\n")
}

#[test]
fn includes() {
    refused("include depth", &["include \"0.td\""]);
    let twice = |n| format!("include \"{n}.td\"\n").repeat(2);
    let mut files: Vec<_> = (1..60).map(twice).collect();
    files.push(String::new());
    refused("input size", &files.iter().map(String::as_str).collect::<Vec<_>>());
    refused("input size", &[&twice(1).repeat(500), &format!("//{}", "x".repeat(100_000))]);
}

#[test]
fn nesting() {
    for open in ["[", "(", "{", "!not(", "C<", "x[", "x.y#["] {
        refused("nesting", &[&format!("defvar x = {}", open.repeat(100_000))]);
    }
    refused("nesting", &[&format!("defvar x = y{};", ".z".repeat(100_000))]);
    refused("nesting", &[&format!("def X {{ {}", "list<".repeat(100_000))]);
    for statement in ["if 1 then ", "let a = 1 in { ", "foreach i = [1] in "] {
        refused("nesting", &[&statement.repeat(100_000)]);
    }
    refused("nesting", &["def op; defvar x = !foldl((op), !range(100000), d, i, (op d));"]);
}

#[test]
fn recursion() {
    refused("recursion", &["class R<int n> { int v = R<!add(n, 1)>.v; } def : R<0>;"]);
    refused("recursion", &["class R<int n> { assert R<!add(n, 1)>.v, \"\"; } def : R<0>;"]);
    refused(
        "recursion",
        &["class R<int n> { list<int> v = !foreach(i, [1], R<!add(n, i)>.v[0]); } def : R<0>;"],
    );
    refused("recursion", &["multiclass M { defm \"\" : M; } defm x : M;"]);
}

#[test]
fn sizes() {
    refused(
        "the size of a value",
        &[&doubled("defvar s0 = \"x\";", "defvar s@ = !strconcat(s%, s%);", "")],
    );
    refused(
        "the size of a value",
        &["defvar s = !foldl(\"xx\", !range(60), s, i, !subst(\"x\", s, s));"],
    );
    refused("the size of a value", &[&doubled("defvar l0 = [1];", "defvar l@ = l% # l%;", "")]);
    refused("the size of a value", &["foreach i = 0...2000000000 in def X # i;"]);
    refused("the size of a value", &["defvar l = !range(2000000000);"]);
    refused("the size of a value", &["defvar l = !listsplat(1, 2000000000);"]);
    refused("the size of a value", &["def X { bits<2000000000> b; }"]);
}

#[test]
fn memory() {
    let megabyte = "defvar s = !foldl(\"x\", !range(20), s, i, s # s);";
    refused(
        "evaluation work",
        &[&format!("{megabyte} defvar l = !foreach(i, !range(9999), s # i);")],
    );
    let passes =
        "include \"base.td\" foreach i = 0...9999 in def P # i : Pass<\"p\"> { let summary = s; }";
    refused("evaluation work", &[&format!("{megabyte} {passes}")]);
    let classes = doubled("class C0;", "class A@ : C%; class B@ : C%; class C@ : A@, B@;", "");
    refused("evaluation work", &[&classes]);
}

#[test]
fn work() {
    refused(
        "evaluation work",
        &["defvar l = !range(50000); defvar x = !foldl(0, l, a, i, !foldl(a, l, b, j, j));"],
    );
    refused(
        "evaluation work",
        &[&doubled("defvar l0 = [1];", "defvar l@ = [l%, l%];", "dump l60;")],
    );
}

#[test]
fn exponential_multiclasses() {
    let line = "multiclass M@ { defm a : M%; defm b : M%; }";
    refused("evaluation work", &[&doubled("multiclass M0 { def x; }", line, "defm y : M60;")]);
}

#[test]
fn deep_and_large_input_below_the_limits_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!(
        "include \"base.td\"\n\
         class Sum<int n> {{ int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); }}\n\
         assert !eq(Sum<1000>.v, 500500), \"sum\";\n\
         assert !eq(!size(!repr({}{})), 1800), \"brackets\";\n\
         foreach i = 1...3000 in def P # i : Show<\"\">;",
        "[".repeat(900),
        "]".repeat(900)
    );
    fs::write(folder.path().join("large.td"), text).unwrap();
    let output = check(folder.path()).args(["large.td", "-I"]).arg(here()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
