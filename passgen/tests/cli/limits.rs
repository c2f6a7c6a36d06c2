//! Input past a limit of `docs/limits.md` is refused briefly by every command, within 1 GiB.

use std::fs;

use crate::project::{PASSGEN, Printed, Project, assert_has, run};

const GROUP: &str = "group.name = 'G'\n";

#[track_caller]
fn capped(project: &Project, status: i32, arguments: &[&str]) -> Printed {
    let mut shell = project.command("sh", "-c");
    run(status, shell.args(["ulimit -v 1048576; exec \"$@\"", "sh", PASSGEN]).args(arguments))
}

#[track_caller]
fn refused(limit: &str, name: &str, text: &str) {
    let project = Project::new();
    project.write(name, text);
    let reported = capped(&project, 1, &["check", name]).stderr;
    assert_has(&reported, &["help: "]);
    assert!(reported.contains(limit) && reported.len() < 2000, "{text:.200}\n{reported:.3000}");
}

/// `count` of `item`, in which `@` is its number and `%` the one before.
fn many(count: usize, item: &str) -> String {
    let item = |n: usize| item.replace('@', &n.to_string()).replace('%', &(n - 1).to_string());
    (1..=count).map(item).collect()
}

fn pass(keys: &str) -> String {
    format!("{GROUP}[[pass]]\nflag = 'p'\n{keys}\n")
}

#[test]
fn every_command_names_the_limit_or_the_encoding() {
    let project = Project::new();
    project.write("deep.toml", &format!("include = {}", "[".repeat(100_000)));
    project.write("deep.td", &format!("defvar x = {}", "[".repeat(100_000)));
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let mut inputs = vec![("deep.toml".to_owned(), "80 deep"), ("deep.td".to_owned(), "nesting")];
    for (extension, text) in
        [("toml", GROUP), ("td", "def X;"), ("json", "{}"), ("rs", "struct X;")]
    {
        let [huge, wide] = ["huge", "wide"].map(|name| format!("{name}.{extension}"));
        fs::File::create(project.path(&huge)).unwrap().set_len(1 << 32).unwrap();
        fs::write(project.path(&wide), utf16(&format!("\u{feff}{text}"))).unwrap();
        inputs
            .extend([(huge, "64 MiB: split it"), (wide, "line 1 is not UTF-8: save it as UTF-8")]);
    }
    for (input, cause) in &inputs {
        let commands = "generate @ --out out,check @,dump @,diff loops.toml @,\
            pipeline any() --defs @,site @ --out out,-gen-pass-decls @ -o out,import @ --out out";
        let is_tablegen = input.rsplit('.').next() == Some("td");
        for command in
            commands.split(',').filter(|command| is_tablegen || !command.starts_with("import"))
        {
            let command = command.replace('@', input);
            let reported = capped(&project, 1, &command.split(' ').collect::<Vec<_>>()).stderr;
            assert!(reported.contains(cause) && reported.len() < 2000, "{command}\n{reported}");
            assert!(!project.path("out").exists(), "{command}");
        }
    }
}

#[test]
fn another_encoding_is_refused_with_its_line() {
    let project = Project::new();
    let unmarked = "{ a = 1 }\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (bytes, line) in [(b"\n\r\n\rcaf\xe9\n".to_vec(), 4), (unmarked, 1)] {
        for name in ["text.toml", "text.td", "text.json", "text.rs"] {
            fs::write(project.path(name), &bytes).unwrap();
            let advice = format!("line {line} is not UTF-8: save it as UTF-8");
            assert_has(&project.passgen(1, &format!("check {name}")).stderr, &[&advice]);
        }
    }
}

#[test]
fn what_multiplies_is_refused() {
    let copies = "the limit on copies,";
    let first = "option-set.S0.option = [{ flag = 'o', type = 'bool' }]\n";
    let doubled = many(60, "option-set.S@.option = [{ use = 'S%' }, { use = 'S%' }]\n");
    refused(copies, "sets.toml", &format!("{first}{doubled}"));

    let help = format!("help = '{}'", "x".repeat(1 << 20));
    let users = many(300, "[[pass]]\nflag = 'p@'\noption = [{ flag = 'o', type = 'E' }]\n");
    let large = format!("enum.E.values = [{{ flag = 'v', {help} }}]");
    refused(copies, "enum.toml", &format!("{GROUP}{large}\n{users}"));

    let names = many(100, "'N@',");
    let options = many(50, "{ flag = 'o@', type = 'bool' },");
    let keys = format!("former-names = [{names}]\nformer-groups = [{names}]\noption = [{options}]");
    refused(copies, "former.toml", &pass(&keys));

    let names = many(9000, "'N@',");
    let passes = many(9000, "{ flag = 'p@' },");
    refused(
        copies,
        "renamed.toml",
        &format!("{GROUP}group.former-names = [{names}]\npass = [{passes}]"),
    );

    let all = many(9000, "@,");
    let option =
        format!("{{ flag = 'o', type = 'list<u32>', one-of = [{all}], default = [{all}] }}");
    refused(copies, "allowed.toml", &pass(&format!("option = [{option}]")));

    let project = Project::new();
    project.write("base", &pass(&format!("summary = '{}'", "x".repeat(4 << 20))));
    (0..100).for_each(|n| project.write(&format!("all/{n}.toml"), "extends = '../base'"));
    assert_has(&capped(&project, 1, &["check", "all"]).stderr, &[copies]);
}

#[test]
fn long_names_and_lists_are_refused() {
    refused("200 bytes", "name.toml", &pass(&format!("name = '{}'", "N".repeat(100_000))));
    let flags = many(20_000, "'f@',");
    refused("a list,", "flags.toml", &pass(&format!("former-flags = [{flags}]")));
    let options = many(10_001, "{ flag = 'o@', type = 'bool' },");
    refused("a list,", "options.toml", &pass(&format!("option = [{options}]")));
    let values = many(10_001, "{ flag = 'v@' },");
    refused("a list,", "dialects.toml", &many(10_001, "dialect.d@.cpp.type = 'D'\n"));
    refused("a list,", "values.toml", &format!("enum.E.values = [{values}]"));
}

#[test]
fn deep_rust_is_refused() {
    let nested = |open: &str, close: &str| open.repeat(100_000) + "u8" + &close.repeat(100_000);
    for ty in [nested("Vec<", ">"), nested("[", "]"), nested("&", "")] {
        let text = format!("#[pass(flag = \"p\")] struct P {{ #[option] o: {ty} }}");
        refused("2000", "type.rs", &text);
    }
    refused("2000", "modules.rs", &nested("mod m {", "}"));
    refused("100", "modules.rs", &("mod m {".repeat(101) + &"}".repeat(101)));
}

#[test]
fn many_mistakes_on_a_long_line_are_shown_briefly_and_in_place() {
    let project = Project::new();
    let passes = many(3000, "{ flag = 'p@', dialects = ['a', 'a'] },");
    let line = format!("pass = [{passes}{{ flag = 'é' }}]");
    project.write("many.toml", &format!("{GROUP}{line}"));
    let reported = capped(&project, 1, &["check", "many.toml"]).stderr;
    let place = format!("many.toml:2:{}\n", line.find("'é'").unwrap() + 1);
    assert!(reported.starts_with("error: the flag `é`"), "{reported:.3000}");
    assert_has(&reported, &[&place, "at most 100 diagnostics"]);
    assert_eq!(reported.matches("warning[").count(), 99);
    assert!(reported.len() < 100_000);
}

#[test]
fn deep_pipeline_text_is_refused() {
    let text = "any(".repeat(30_000);
    let reported = capped(&Project::new(), 1, &["pipeline", &text, "--defs", "loops.toml"]).stderr;
    assert!(reported.contains("128 deep") && reported.len() < 2000, "{reported:.3000}");
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let project = Project::new();
    project.write("base.td", include_str!("../tablegen/base.td"));
    let text = "// One pass.\n#ifndef A\ninclude \"base.td\"\ndef Tile : Pass<\"tile\">;\n#endif\n";
    let [clean, old] = ["\n", "\r"].map(|end| {
        project.write("loops.td", &text.replace('\n', end));
        project.passgen(0, "dump loops.td").stdout
    });
    assert_has(&clean, &["\"tile\""]);
    assert_eq!(old, clean);
}
