//! Writes a pipeline that a tool has in C++ as TOML, and says how far that is the same.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::suggest::{self, quoted_list};

use super::{Session, files};
use crate::check::Checked;
use crate::diagnostic::{Diagnostic, Lint, Severity};
use crate::output::cannot;
use crate::programs::Tool;
use crate::read::{Input, Request};
use crate::registered::compare::{self, Difference};
use crate::registered::infer;
use crate::views::toml;

/// Imports the pipelines `flags` of the one input of `request`, and returns the files that hold them.
pub fn run(session: &mut Session, request: &Request, flags: &[String], out: &Path) -> Vec<PathBuf> {
    let Some(program) = request.inputs[0].program() else {
        session.error("`--pipeline` needs a tool to import from, as in `tool:mlir-opt`");
        return Vec::new();
    };
    let Some(model) = session.load_quietly(request) else { return Vec::new() };
    let importer = Importer { request, model: &model, tool: request.tool_run.of(program), out };
    let paths = flags.iter().filter_map(|flag| {
        (request.tool_run.progress)(&format!("Importing {flag}"));
        let path = importer.import(session, flag.trim_start_matches('-'));
        (request.tool_run.progress)("");
        session.ok(path)
    });
    paths.collect()
}

struct Importer<'a> {
    request: &'a Request,
    model: &'a Checked,
    tool: Tool,
    out: &'a Path,
}

impl Importer<'_> {
    fn import(&self, session: &mut Session, flag: &str) -> Result<PathBuf, String> {
        let (model, tool) = (self.model, &self.tool);
        let mut all = model.pipelines().map(|(_, pipeline)| pipeline);
        let Some(pipeline) = all.find(|pipeline| pipeline.flag.value == flag) else {
            let flags = model.pipelines().map(|(_, pipeline)| pipeline.flag.as_str());
            return Err(format!(
                "`{tool}` has no pipeline `{flag}`; {}",
                suggest::advice(flag, "pipelines", flags)
            ));
        };
        let inferred = infer::run(model, tool, pipeline)?;
        let (path, text) =
            (self.out.join(format!("{flag}.toml")), toml::pipeline(model, pipeline, &inferred));
        let differences = self.differences(&path, &text)?;

        let doubts = [unaccounted(&differences), inert(&inferred.inert)];
        let comments = doubts.iter().flatten().map(|doubt| format!("# In this file, {doubt}.\n"));
        write(session, &path, &(comments.collect::<Vec<_>>().concat() + &text))?;
        let [unaccounted, inert] = doubts;
        if let Some((doubt, Difference { options, what })) = unaccounted.zip(differences.first()) {
            let given = if options.is_empty() {
                "by default".to_owned()
            } else {
                format!("with `{options}`")
            };
            let message =
                format!("`{}` is not the same as `{flag}` in `{tool}`: {doubt}", path.display());
            session.diagnostics.error_in(&path, message).help(format!("{given}, {what}"));
        }
        if let Some(doubt) = inert {
            let message = format!("in `{}`, {doubt}", path.display());
            let warning = Diagnostic::new(Severity::Warning(Lint::NotCompared), None, message);
            session
                .diagnostics
                .push(warning)
                .help("see in the C++ what they do, and what they start as");
        }
        Ok(path)
    }

    /// What `passgen check --same-as` would find, if `text` were at `path`.
    fn differences(&self, path: &Path, text: &str) -> Result<Vec<Difference>, String> {
        fs::create_dir_all(self.out).map_err(cannot("create the folder", self.out))?;
        let mut trial = Session::default();
        trial.sources.add_draft(path, text.to_owned());
        let inputs = vec![Input { path: path.to_owned(), group: None }];
        let request =
            Request { inputs, opt: Some(self.tool.program.clone()), ..self.request.clone() };
        let Some(model) = trial.load_quietly(&request) else {
            let first =
                trial.diagnostics.sorted().first().map(|it| it.message.clone()).unwrap_or_default();
            return Err(format!(
                "nothing is imported, because `{}` would not read back: {first}",
                path.display()
            ));
        };
        let comparisons = model.pipelines().map(|(_, it)| compare::run(&model, &self.tool, it));
        Ok(comparisons
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .flat_map(|it| it.differences)
            .collect())
    }
}

/// Names the options that make a difference alone, and then those of the smallest choice that is left.
fn unaccounted(differences: &[Difference]) -> Option<String> {
    let mut blamed = BTreeSet::new();
    for Difference { options, .. } in differences {
        let flags: Vec<_> =
            Assignment::all("", options).flatten().map(|given| given.flag).collect();
        if flags.is_empty() {
            return Some(
                "even the steps for the default options differ from the tool's".to_owned(),
            );
        } else if !flags.iter().any(|flag| blamed.contains(flag)) {
            blamed.extend(flags);
        }
    }
    let blamed = Vec::from_iter(blamed);
    (!blamed.is_empty())
        .then(|| format!("the steps do not account for {}", quoted_list(&blamed, "and")))
}

fn inert(flags: &[String]) -> Option<String> {
    let names = quoted_list(flags, "and");
    (!flags.is_empty()).then(|| {
        format!("nothing that the tool prints depends on {names}, so even a default is a guess")
    })
}

fn write(session: &Session, path: &Path, text: &str) -> Result<(), String> {
    if !path.exists() {
        return files::replace(path, text);
    }
    let is_same = session.sources.read_file(path).map_err(cannot("read", path))? == text;
    is_same
        .then_some(())
        .ok_or_else(|| format!("`{}` exists and differs: move it away first", path.display()))
}
