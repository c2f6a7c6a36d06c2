//! The cases in `tests/fixtures/lowering`, whose README explains their comments.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{passgen, repository};

use crate::mlir_22;

pub struct Case {
    pub name: String,
    pub path: PathBuf,
    text: String,
}

pub fn fixture(path: &str) -> PathBuf {
    repository().join("tests/fixtures/lowering").join(path)
}

impl Case {
    pub fn named(name: &str) -> Self {
        Self::at(fixture(&format!("cases/{name}.mlir")))
    }

    pub fn all_in(folder: &str) -> Vec<Self> {
        let paths = fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().path());
        let mut all: Vec<_> = paths.map(Self::at).collect();
        all.sort_by(|one, other| one.name.cmp(&other.name));
        all
    }

    fn at(path: PathBuf) -> Self {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        Self { name, text: fs::read_to_string(&path).unwrap(), path }
    }

    pub fn comment(&self, key: &str) -> Option<&str> {
        self.text.lines().find_map(|line| line.strip_prefix(&format!("// {key}: ")))
    }

    pub fn given(&self) -> &str {
        self.comment("Given").unwrap()
    }

    pub fn flags(&self) -> Vec<&str> {
        self.comment("Flags").unwrap_or("--leaves llvm").split(' ').collect()
    }

    pub fn explain(&self) -> Command {
        let mut command = explain(&mlir_22(), self.given(), &self.path);
        command.args(self.flags());
        command
    }
}

pub fn explain(tool: &Path, pipeline: &str, input: &Path) -> Command {
    let mut command = passgen();
    command.args(["explain", pipeline]).arg(input).arg("--opt").arg(tool);
    command
}

/// `passgen explain` for `steps` in a module, on the IR of the case `name`, in MLIR 22.
pub fn explain_steps(steps: &str, name: &str) -> Command {
    explain(&mlir_22(), &format!("builtin.module({steps})"), &Case::named(name).path)
}
