//! `passgen lsp` with real clients: pytest-lsp, whose cases are in `tests/fixtures/editor`, and Neovim.

use std::fs;
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, code_blocks, mlir_include, passgen_path, repository, scratch, test_tools,
    tool_path,
};

#[test]
fn a_client_gets_the_right_answers() {
    let mut pytest = Command::new(test_tools().join("python/bin/python"));
    pytest.args(["-B", "-m", "pytest", "--quiet"]).arg(repository().join("tests/fixtures/editor"));
    pytest.env("PASSGEN", passgen_path()).env("XDG_CACHE_HOME", scratch("editor-cache"));
    pytest.env("MLIR_INCLUDE", mlir_include()).env("MLIR_OPT", tool_path("mlir-opt")).succeeds();
}

#[test]
fn neovim_fixes_a_misspelt_pass_with_the_set_up_of_the_manual() {
    let folder = scratch("editor-neovim");
    let manual = fs::read_to_string(repository().join("docs/editors.md")).unwrap();
    fs::write(folder.join("init.lua"), code_blocks(&manual, "lua")[0]).unwrap();
    let text = "group.name = 'G'\r\n[[pipeline]]\r\nflag = 'p'\r\n\
        steps = 'print-ir{label=é🚀}, canonicalise, cse'\r\n";
    fs::write(folder.join("pipelines.toml"), text).unwrap();

    let mut neovim = Command::new(test_tools().join("neovim/bin/nvim"));
    let path = format!("{}:{}", passgen_path().parent().unwrap().display(), env!("PATH"));
    neovim.current_dir(&folder).env("PATH", path).env("HOME", &folder);
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "pipelines.toml"]);
    for command in [
        "lua function errors() return #vim.diagnostic.get(0, { severity = 1 }) end",
        "lua vim.wait(60000, function() return errors() == 1 end)",
        "lua vim.diagnostic.jump({ count = 1, severity = 1 })",
        "lua vim.lsp.buf.code_action({ apply = true })",
        "lua vim.wait(60000, function() return errors() == 0 end)",
        "lua io.write('errors: ', errors())",
        "wq",
    ] {
        neovim.args(["-c", command]);
    }
    assert_contains(&neovim.succeeds().stdout, "errors: 0");
    let saved = fs::read_to_string(folder.join("pipelines.toml")).unwrap();
    assert_eq!(saved, text.replace("canonicalise", "canonicalize"));
}
