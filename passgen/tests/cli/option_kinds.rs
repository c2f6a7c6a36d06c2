//! How docs and `diff` show maps, required and code-only options, and the real types behind C++.

use crate::project::{PASSGEN, Project, assert_has, run};

fn with_options(options: &str) -> String {
    format!("format = 1\ngroup.name = 'Loops'\n[[pass]]\nflag = 'tile'\noption = [{options}]\n")
}

#[test]
fn docs_show_each_kind() {
    let project = Project::new();
    let options = "{ flag = 'file', type = 'path', required = true },
        { flag = 'rows', type = 'list<u8>', required = true },
        { flag = 'sizes', type = 'map<string,i8>', default = { a = 1 } },
        { flag = 'seed', type = 'u64', code-only = true },
        { flag = 'count', type = 'u64', cpp.type = 'size_t' }";
    project.write("loops.toml", &with_options(options));
    run(0, project.command(PASSGEN, "site loops.toml --out out").env("PATH", ""));
    let page = project.read("out/source/src/passes/tile.md");
    assert_has(&page, &["`path`", "`map<string,i8>`", "`{a=1}`", "`usize`", "Only code can set"]);
    assert_eq!(page.matches("- Required").count(), 2);
}

#[test]
fn diff_tells_which_changes_break_callers() {
    let project = Project::new();
    for (old, new, status, report) in [
        ("type = 'u8'", "type = 'u8', required = true", 1, "is now required"),
        ("type = 'u8', required = true", "type = 'u8'", 1, "is no longer required"),
        ("type = 'u8'", "type = 'u8', code-only = true", 1, "Only code can now set"),
        ("type = 'u8', code-only = true", "type = 'u8'", 0, "Text can now set"),
        ("type = 'u16'", "type = 'u8'", 1, "may no longer be read as before"),
        ("type = 'list<u8>'", "type = 'map<u8,u8>'", 1, "from `list<u8>` to `map<u8,u8>`"),
        ("type = 'map<u16,u8>'", "type = 'map<u8,u8>'", 1, "may no longer be read as before"),
        ("type = 'u8'", "type = 'u8' }, { flag = 'b', type = 'u8', required = true", 1, "Required"),
    ] {
        for (name, keys) in [("old.toml", old), ("new.toml", new)] {
            project.write(name, &with_options(&format!("{{ flag = 'a', {keys} }}")));
        }
        assert_has(&project.passgen(status, "diff old.toml new.toml").stdout, &[report]);
    }
}
