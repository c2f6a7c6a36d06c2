//! Generating from a build script.

use std::collections::BTreeSet;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::{env, process};

use crate::diagnostic::Severity;
use crate::driver::{self, Driver};
use crate::emit::{Host, Settings};
use crate::output;
use crate::read::{Input, Request};

/// Generates Rust, and a C API on request, from a crate's `build.rs`.
///
/// ```no_run
/// passgen::Build::new().input("defs/rocdl.toml").c_api().generate();
/// ```
///
/// The crate then includes the result:
///
/// ```text
/// include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "nothing happens until `generate` is called"]
pub struct Build {
    request: Request,
    settings: Settings,
    out_dir: Option<PathBuf>,
}

impl Build {
    /// Starts with no inputs, for MLIR, and without a C API.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file of definitions, or a folder of TOML files, relative to the crate's root.
    pub fn input(mut self, path: impl AsRef<Path>) -> Self {
        self.request.inputs.push(Input { path: path.as_ref().to_owned(), group: None });
        self
    }

    /// Adds each of `paths`, as [`input`](Self::input) does.
    pub fn inputs(self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        paths.into_iter().fold(self, Self::input)
    }

    /// Adds a TableGen file as the group `name`. [`input`](Self::input) names one after its path.
    #[cfg(feature = "tablegen")]
    pub fn tablegen(mut self, name: impl Into<String>, path: impl AsRef<Path>) -> Self {
        self.request
            .inputs
            .push(Input { path: path.as_ref().to_owned(), group: Some(name.into()) });
        self
    }

    /// Adds a folder in which TableGen looks for includes, as `-I` does.
    #[cfg(feature = "tablegen")]
    pub fn include_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.request.include_folders.push(folder.as_ref().to_owned());
        self
    }

    /// Defines a macro for TableGen's `#ifdef`, as `-D` does.
    #[cfg(feature = "tablegen")]
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.request.defines.push(name.into());
        self
    }

    /// Also generates a C header for each group, and the `extern "C"` functions behind it.
    pub fn c_api(mut self) -> Self {
        self.settings.c_api = true;
        self
    }

    /// Starts C names with `prefix`, an identifier, in place of `mlir`.
    pub fn prefix(mut self, prefix: impl Into<String>) -> Self {
        self.settings.prefix = prefix.into();
        self
    }

    /// Sets the framework that runs the passes, in place of [`Host::Mlir`].
    pub fn host(mut self, host: Host) -> Self {
        self.settings.host = host;
        self
    }

    /// Writes to `folder` in place of `$OUT_DIR/passgen`.
    pub fn out_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.out_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// Writes the files that changed, and tells cargo of warnings and of what to watch.
    ///
    /// After an error it prints every diagnostic and ends the process, which fails the build.
    pub fn generate(self) {
        let mut driver = Driver::default();
        self.write(&mut driver);

        let inputs = self.request.inputs.iter().map(|input| input.path.as_path());
        let watched: BTreeSet<_> = inputs.chain(driver.sources.paths()).map(nameable).collect();
        for path in watched {
            tell_cargo("rerun-if-changed", path);
        }

        let report = driver.diagnostics.render(&driver.sources, false);
        if driver.diagnostics.has(Severity::Error) {
            // Cargo shows this as it is, where `cargo::error` would put a label on every line.
            let _ = io::stderr().write_all(report.as_bytes());
            process::exit(1);
        }
        for line in report.lines().filter(|line| !line.is_empty()) {
            // Cargo adds a `warning:` of its own.
            tell_cargo("warning", line.strip_prefix("warning: ").unwrap_or(line));
        }
    }

    fn write(&self, driver: &mut Driver) {
        if let Err(message) = driver::c_prefix(&self.settings.prefix) {
            driver.error(message);
        }
        if self.request.inputs.is_empty() {
            driver.error("`passgen::Build` has no input: add one with `.input(\"passes.toml\")`");
        }
        let default_folder = || Some(Path::new(&env::var_os("OUT_DIR")?).join("passgen"));
        let Some(folder) = self.out_dir.clone().or_else(default_folder) else {
            return driver.error("`OUT_DIR` is not set: outside a build script, call `.out_dir`");
        };
        if let Some(checked) = driver.load(&self.request, &self.settings)
            && let Err(error) = output::write(&folder, driver::rust_and_c(&checked, &self.settings))
        {
            driver.error(error.to_string());
        }
    }
}

/// `path` or, since an instruction to cargo is one line of UTF-8, the nearest folder that fits one.
fn nameable(path: &Path) -> &str {
    let mut names = path.ancestors().filter_map(Path::to_str);
    names.find(|name| !name.is_empty() && !name.contains('\n')).unwrap_or(".")
}

fn tell_cargo(key: &str, value: &str) {
    // This fails only when cargo has gone, and then nobody is left to tell.
    let _ = writeln!(io::stdout(), "cargo::{key}={value}");
}
