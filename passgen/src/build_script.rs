//! [`Build`], the entry point to the generator for a crate's `build.rs`.

use std::collections::BTreeSet;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::{env, error, fmt, process};

use passgen_runtime::suggest;

use crate::diagnostic::{Level, Lint};
use crate::generate::{self, Mode};
use crate::model::{Host, names};
use crate::read::{Input, Request};
use crate::session::Session;
use crate::targets::{Selection, Settings, kind};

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
    c_api: bool,
    is_upstream: bool,
    /// The names of warnings, as they were given.
    levels: Vec<(String, Level)>,
    out_dir: Option<PathBuf>,
}

impl Build {
    /// Starts with no inputs, for MLIR, and without a C API.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file of definitions, or a folder of TOML files, relative to the crate's root. With the
    /// feature `tool`, it may also be `tool:PROGRAM`.
    pub fn input(mut self, path: impl AsRef<Path>) -> Self {
        self.request.inputs.push(Input { path: path.as_ref().to_owned(), group: None });
        self
    }

    /// Adds each of `paths`, as [`input`](Self::input) does.
    pub fn inputs(self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        paths.into_iter().fold(self, Self::input)
    }

    /// Adds definitions that the inputs refer to and that are not generated, as `--known` does.
    ///
    /// A folder stands for the `.td` and TOML files below it, at any depth.
    pub fn known(mut self, path: impl AsRef<Path>) -> Self {
        self.request.known.push(Input { path: path.as_ref().to_owned(), group: None });
        self
    }

    /// Names the Rust `module`, such as `crate` or `::other`, that has the generated items of the
    /// [known](Self::known) pass or pipeline `flag`. Pipelines then create it directly, so that it
    /// need not be in MLIR's registry.
    pub fn extern_path(mut self, flag: impl Into<String>, module: impl Into<String>) -> Self {
        self.settings.extern_paths.insert(flag.into(), module.into());
        self
    }

    /// Also generates a C header for each group, and the `extern "C"` functions behind it.
    pub fn c_api(mut self) -> Self {
        self.c_api = true;
        self
    }

    /// Generates all of MLIR's passes and pipelines in place of any input, for `passgen-mlir`.
    #[doc(hidden)]
    pub fn upstream(mut self) -> Self {
        self.is_upstream = true;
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

    /// Does not show the warning that is printed as `warning[name]`, as `--allow` does.
    pub fn allow(mut self, name: impl Into<String>) -> Self {
        self.levels.push((name.into(), Level::Allow));
        self
    }

    /// Shows a warning that is off by default or was allowed before, as `--warn` does.
    pub fn warn(mut self, name: impl Into<String>) -> Self {
        self.levels.push((name.into(), Level::Warn));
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
        if let Err(error) = self.try_generate() {
            // Cargo shows this as it is, where `cargo::error` would put a label on every line.
            let _ = write!(io::stderr(), "{error}");
            process::exit(1);
        }
    }

    /// Does what [`generate`](Self::generate) does, but leaves an error to the caller.
    ///
    /// ```no_run
    /// fn main() -> Result<(), passgen::BuildError> {
    ///     passgen::Build::new().input("passes.toml").try_generate()
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// If a definition has a mistake, or a file cannot be read or written.
    pub fn try_generate(mut self) -> Result<(), BuildError> {
        self.settings.targets = Selection::named([if self.c_api { kind::C } else { kind::RUST }]);
        let features = env::var("CARGO_CFG_FEATURE").ok();
        self.request.features = features.map(|list| list.split(',').map(str::to_owned).collect());
        let mut session = Session::default();
        self.write(&mut session);

        let files = self.request.inputs.iter().filter(|input| input.program().is_none());
        let inputs = files.map(|input| input.path.as_path());
        let watched: BTreeSet<_> = inputs.chain(session.sources.paths()).map(nameable).collect();
        for path in watched {
            tell_cargo("rerun-if-changed", path);
        }

        let report = session.diagnostics.render(&session.sources, false);
        if session.has_failed() {
            return Err(BuildError { report });
        }
        for line in report.lines().filter(|line| !line.is_empty()) {
            tell_cargo("warning", line);
        }
        Ok(())
    }

    fn write(&self, session: &mut Session) {
        for (name, level) in &self.levels {
            if let Some(lint) = Lint::named(name) {
                session.diagnostics.policy.everywhere.set(lint, *level);
            } else {
                session
                    .diagnostics
                    .error_near(None, format!("no warning is called `{name}`"))
                    .help(suggest::advice(name, "warnings", Lint::NAMES.iter().copied()));
            }
        }
        if let Err(message) = names::checked_prefix(&self.settings.prefix) {
            session.error(message);
        }
        if self.request.inputs.is_empty() && !self.is_upstream {
            session.error("`passgen::Build` has no input: add one with `.input(\"passes.toml\")`");
        }
        let default_folder = || Some(Path::new(&env::var_os("OUT_DIR")?).join("passgen"));
        let Some(folder) = self.out_dir.clone().or_else(default_folder) else {
            return session.error("`OUT_DIR` is not set: outside a build script, call `.out_dir`");
        };
        if self.is_upstream {
            generate::upstream(session, &self.settings, &folder);
        } else {
            generate::run(session, &self.request, &self.settings, &folder, Mode::Write);
        }
    }
}

#[cfg(feature = "tablegen")]
impl Build {
    /// Adds a TableGen file as the group `name`. [`input`](Self::input) names one after its path.
    pub fn tablegen(mut self, name: impl Into<String>, path: impl AsRef<Path>) -> Self {
        self.request
            .inputs
            .push(Input { path: path.as_ref().to_owned(), group: Some(name.into()) });
        self
    }

    /// Adds a folder in which TableGen looks for includes, as `-I` does.
    pub fn include_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.request.include_folders.push(folder.as_ref().to_owned());
        self
    }

    /// Defines a macro for TableGen's `#ifdef`, as `-D` does.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.request.defines.push(name.into());
        self
    }
}

#[cfg(feature = "tool")]
impl Build {
    /// Gives each `tool:PROGRAM` a further argument, as `--opt-arg` does.
    pub fn tool_arg(mut self, argument: impl Into<std::ffi::OsString>) -> Self {
        self.request.tool_run.arguments.push(argument.into());
        self
    }
}

/// Why [`Build::try_generate`] failed. It prints as every diagnostic, with its source lines.
pub struct BuildError {
    report: String,
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

/// A `main` that returns an error prints it with `Debug`, so this must be as readable as `Display`.
impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "passgen failed\n{self}")
    }
}

impl error::Error for BuildError {}

/// `path` or, since an instruction to cargo is one line of UTF-8, the nearest folder that fits one.
fn nameable(path: &Path) -> &str {
    let mut names = path.ancestors().filter_map(Path::to_str);
    names.find(|name| !name.is_empty() && !name.contains('\n')).unwrap_or(".")
}

fn tell_cargo(key: &str, value: &str) {
    // This fails only when cargo has gone, and then nobody is left to tell.
    let _ = writeln!(io::stdout(), "cargo::{key}={value}");
}
