//! The order of the inputs, and the spelling of their paths, change no output.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::project::{PASSGEN, Project, assert_has, group, run};

/// Each file below `folder`, by its path.
fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(tree(&path));
        } else {
            files.insert(path.display().to_string(), fs::read(path).unwrap());
        }
    }
    files
}

/// Inputs of every format, with declarations of every kind. Both TableGen files want the enum `Mode`,
/// and the option set of the first TOML file uses that of the second.
fn mixed() -> Project {
    let project = Project::new();
    for (name, option) in [("A", "{ use = 'SetB' }"), ("B", "{ flag = 'b', type = 'bool' }")] {
        let lower = name.to_lowercase();
        let declarations = format!(
            "[enum.E{name}]\nvalues = [{{ flag = 'v' }}]\n[option-set.Set{name}]\noption = [{option}]\n\
             [dialect.{lower}]\ncpp.type = '{name}Dialect'\n[anchor.'{lower}.op']\ncpp.type = '{name}Op'\n\
             [type.T{name}]\ncpp.type = 'T{name}'\n"
        );
        project.write(
            &format!("defs/{lower}.toml"),
            &(group(&format!("Toml{name}"), &lower) + &declarations),
        );
        let pass = format!(
            r#"include "base.td"
            def Td{name} : Pass<"td-{lower}"> {{ let options = [Option<"m", "m", "{lower}::Mode", "", "",
              [{{llvm::cl::values(clEnumValN({lower}::Mode::{name}, "{lower}", ""))}}]>]; }}"#
        );
        project.write(&format!("{name}/Passes.td"), &pass);
        project.write(
            &format!("rust_{lower}.rs"),
            &format!("#[pass(flag = \"rust-{lower}\")] struct Rust{name};"),
        );
    }
    project.write("base.td", include_str!("../tablegen/base.td"));
    project.write("loops.json", &project.passgen(0, "dump loops.toml").stdout);
    project
}

#[test]
fn no_byte_of_any_output_depends_on_the_order_of_the_inputs() {
    let project = mixed();
    let outputs = |inputs: &str| {
        let _ = fs::remove_dir_all(project.path("out"));
        project.passgen(0, &format!("generate {inputs} --out out/whole"));
        project.passgen(0, &format!("generate {inputs} --out out/split --split"));
        project.passgen(0, &format!("site {inputs} --out out/site"));
        project.write("out/dump", &project.passgen(0, &format!("dump {inputs}")).stdout);
        tree(&project.path("out"))
    };
    let first =
        outputs("defs/b.toml defs/a.toml A/Passes.td B/Passes.td rust_a.rs rust_b.rs loops.json");
    assert!(first.keys().any(|path| path.ends_with("mod.rs")));
    for inputs in [
        "loops.json rust_b.rs rust_a.rs B/Passes.td A/Passes.td defs/b.toml defs/a.toml",
        "./B/Passes.td rust_a.rs defs loops.json B/../A/Passes.td ./rust_b.rs ./rust_a.rs",
    ] {
        let other = outputs(inputs);
        let differs = |path: &&String| first.get(*path) != other.get(*path);
        assert_eq!(first.keys().chain(other.keys()).find(differs), None, "{inputs}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_beside_the_input_is_checked_however_its_path_is_spelt() {
    let project = Project::new();
    project.write("d/Passes.td", "include \"Part.td\"");
    project.write("d/Part.td", "def Unused { int size = \"large\"; }");
    project.write("links/keep", "");
    for (target, link) in [("d", "alias"), ("../d/Passes.td", "links/Passes.td")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    let folders = ["d", "./d", "d/", "d/../d", "alias"].map(Into::into);
    let folders = [&folders[..], &[project.path("d")]].concat();
    for input in folders.iter().chain([&"links".into()]).map(|folder| folder.join("Passes.td")) {
        for folder in &folders {
            for command in ["check", "dump"] {
                let mut passgen = project.command(PASSGEN, command);
                let reported = run(1, passgen.arg(&input).arg("-I").arg(folder)).stderr;
                assert_has(&reported, &["Part.td:1:"]);
            }
        }
    }
}
