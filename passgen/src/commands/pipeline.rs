//! Checks pipelines against definitions, and gives their normal form.

use std::path::Path;

use passgen_runtime::Pipeline;

use super::Session;
use crate::check::Checked;
use crate::check::pipeline::{Checker, Hooks, Style, flags};
use crate::lowering::plan::Plan;
use crate::output::cannot;
use crate::programs::Tool;
use crate::read::command_line::{self, Written};
use crate::read::{Input, OptScope, Request};
use crate::source::{Excerpt, FileId, Sources};

/// The normal form of each pipeline in `arguments`, for IR whose outermost operation is `root`. They
/// are whole only if no error was reported.
pub fn run(
    session: &mut Session,
    definitions: Request,
    arguments: &[String],
    root: &str,
    style: Style,
) -> Option<Vec<String>> {
    let scope = if style.expands { OptScope::Passes } else { OptScope::All };
    let tool = definitions.opt_tool().filter(|_| style.expands && style.hooks == Hooks::Refused);
    let hooks = if tool.is_some() { Hooks::Named } else { style.hooks };
    let model = load(session, definitions, scope)?;
    let texts = read(session, &model, arguments, root)?;
    let normal = texts.iter().map(|text| {
        let mut checker = Checker::new(&model, text, &mut session.diagnostics);
        checker.check_order();
        let normal = checker.pipeline(root, Style { hooks, ..style });
        match &tool {
            Some(tool) if normal.contains('@') && !session.has_failed() => {
                session.ok(with_hooks_filled(&model, tool, text, root, style)).unwrap_or_default()
            }
            _ => normal,
        }
    });
    Some(normal.collect())
}

/// The expansion of `text`, with what `tool` has in the place of each hook.
fn with_hooks_filled(
    model: &Checked,
    tool: &Tool,
    text: &str,
    root: &str,
    style: Style,
) -> Result<String, String> {
    let plan = Plan::new(&text.parse().unwrap_or_default(), root);
    let steps = plan.steps.iter().map(|step| step.expanded(model, root, tool, style));
    let steps = steps.collect::<Result<Vec<_>, _>>()?.concat();
    Ok(Plan { steps, ..plan }.to_string())
}

/// The text of each pipeline in `arguments`, be they text, flags, or the name of a file with either.
pub fn read(
    session: &mut Session,
    model: &Checked,
    arguments: &[String],
    root: &str,
) -> Option<Vec<Excerpt>> {
    let file = source(arguments, &mut session.sources);
    let file = session.ok(file)?;
    let Session { sources, diagnostics } = session;
    Some(match command_line::read(file, &sources.get(file).text, diagnostics)? {
        Written::Text(text) => vec![text],
        Written::Commands(commands) => flags::texts(model, &commands, root, diagnostics),
    })
}

/// Everything that pipeline text may name. Nothing is generated from it.
pub fn load(session: &mut Session, definitions: Request, opt_scope: OptScope) -> Option<Checked> {
    session.load_quietly(&Request { is_project: true, opt_scope, ..definitions })
}

/// `normal` with a line for each step. Text that only MLIR's parser reads stays as it is.
pub fn indented(normal: String) -> String {
    normal.parse::<Pipeline>().map_or(normal, |pipeline| format!("{pipeline:#}"))
}

fn source(arguments: &[String], sources: &mut Sources) -> Result<FileId, String> {
    match arguments {
        [only] if only == "-" => {
            let input = Input { path: only.into(), group: None };
            input.load(sources).map_err(|cause| format!("cannot read standard input: {cause}"))
        }
        [only] if is_path(only) => {
            sources.load(only.as_ref(), None).map_err(cannot("read", only.as_ref()))
        }
        [only] if !command_line::is_one_flag(only) => {
            Ok(sources.add_unsaved("pipeline", only.clone()))
        }
        _ => Ok(sources.add_unsaved("pipeline", command_line::of_arguments(arguments))),
    }
}

/// A file that is missing gets that error, and is not read as the name of a pass.
fn is_path(argument: &str) -> bool {
    let looks_like_one = argument.contains(['/', '.'])
        && !argument.starts_with('-')
        && !argument.contains(|c: char| c.is_whitespace() || "({,".contains(c));
    looks_like_one || Path::new(argument).exists()
}
