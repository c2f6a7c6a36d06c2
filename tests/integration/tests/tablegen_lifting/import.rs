//! `passgen import`, as a user meets it.

use std::fs;
use std::path::Path;
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, assert_lacks, code_blocks, mlir_include, repository, scratch,
    tablegen_case,
};

use crate::{command, dump};

fn import(file: &Path, out: &Path) -> Command {
    let mut import = command("import");
    import.arg("--known").arg(repository().join("tests/fixtures/tablegen/manual-ops.td"));
    import.arg(file).arg("--out").arg(out);
    import
}

/// The code blocks of the manual's page that are in `language`.
fn from_manual(language: &str) -> Vec<String> {
    let page = fs::read_to_string(repository().join("docs/import.md")).unwrap();
    code_blocks(&page, language).into_iter().map(str::to_owned).collect()
}

#[test]
fn the_manual_shows_what_is_written() {
    let folder = scratch("import-manual");
    let (file, out) = (folder.join("TilePasses.td"), folder.join("defs"));
    fs::write(&file, &from_manual("tablegen")[0]).unwrap();
    let printed = import(&file, &out).succeeds();
    assert_lacks(&printed.stderr, "unnamed-class");
    let written = ["tile.toml", "shared/classes.toml"]
        .map(|file| fs::read_to_string(out.join(file)).unwrap());
    assert_eq!(from_manual("toml"), written);
}

#[test]
fn an_edited_file_is_never_overwritten() {
    let (file, out) = (tablegen_case("lifting.td"), scratch("import-edited"));
    let (toml, classes) = (out.join("lifting.toml"), out.join("shared/classes.toml"));
    import(&file, &out).succeeds();
    let declared = fs::read_to_string(&classes).unwrap();
    import(&file, &out).succeeds();

    let edited = fs::read_to_string(&toml).unwrap() + "# Mine.\n";
    fs::write(&toml, &edited).unwrap();
    assert_contains(&import(&file, &out).fails().stderr, "exists and differs");
    assert_eq!(fs::read_to_string(&toml).unwrap(), edited);
    assert_eq!(fs::read_to_string(&classes).unwrap(), declared);

    fs::rename(&toml, out.join("renamed.toml")).unwrap();
    assert_contains(&import(&file, &out).fails().stderr, "has a group `Lifting` already");
}

#[test]
fn files_with_the_same_enums_sets_and_classes_share_a_folder() {
    let folder = scratch("import-several");
    let (source, out) = (&from_manual("tablegen")[0], folder.join("defs"));
    for name in ["One", "Two"] {
        let file = folder.join(format!("{name}.td"));
        let own = source.replace("def ", &format!("def {name}"));
        fs::write(&file, own.replace("Pass<\"", &format!("Pass<\"{name}-"))).unwrap();
        import(&file, &out).succeeds();
    }
    let model = dump([&out]);
    assert_eq!(model["enums"]["Order"], model["enums"]["TwoOrder"]);
    assert_eq!(model["dialects"].as_object().unwrap().len(), 1);
    assert_eq!(dump([out.join("two.toml")])["anchors"], model["anchors"]);
    assert_lacks(&fs::read_to_string(out.join("two.toml")).unwrap(), "cpp.base");
}

#[test]
fn a_file_with_an_error_gives_nothing() {
    let out = scratch("import-error").join("defs");
    import(&repository().join("tests/fixtures/tablegen/mistakes/empty-flag.td"), &out).fails();
    assert_contains(
        &import(Path::new("defs/gpu.toml"), &out).fails().stderr,
        "not a TableGen file",
    );
    let base = mlir_include().join("mlir/Pass/PassBase.td");
    assert_contains(&import(&base, &out).fails().stderr, "defines no pass");
    assert!(!out.exists());
}
