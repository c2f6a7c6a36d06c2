//! Reads arguments as LLVM's tools do, which clap cannot: a long option may have a single dash.

use std::ffi::OsString;
use std::path::PathBuf;

use passgen_runtime::suggest;

use super::response_files;
use crate::cli::shared::input;
use crate::commands::drop_in::{BackEnd, DropIn};

/// Options of mlir-tblgen that change nothing for passes, and that builds give to every rule.
const IGNORED_SWITCHES: &str = "allow-hugo-specific-features asmformat-error-is-fatal color \
    disable-symbolication long-string-literals no-warn-on-unused-template-args stats time-phases";
const IGNORED_WITH_VALUE: &str = "attrdefs-dialect bind-dialect bytecode-dialect \
    crash-diagnostics-dir dialect dialect-extension directives-dialect on-deprecated \
    op-exclude-regex op-include-regex op-shard-count strip-prefix typedefs-dialect";

/// Those that an error suggests.
const OPTIONS: &str = "I D o d name prefix known mlir-version rich-doc write-if-changed";

const BACK_ENDS: [(&str, BackEnd); 4] = [
    ("gen-pass-decls", BackEnd::Declarations),
    ("gen-pass-capi-header", BackEnd::CHeader),
    ("gen-pass-capi-impl", BackEnd::CSource),
    ("gen-pass-doc", BackEnd::Markdown),
];

#[derive(Default)]
pub struct Arguments {
    pub asked: DropIn,
    /// `None` for standard output.
    pub output: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub write_if_changed: bool,
    pub wants_help: bool,
}

/// Whether `argument` chooses a back end of mlir-tblgen, be it for passes or not.
fn is_back_end(argument: &str) -> bool {
    option_name(argument).is_some_and(|name| name.starts_with("gen-") || name == "print-records")
}

fn option_name(argument: &str) -> Option<&str> {
    argument.strip_prefix("--").or(argument.strip_prefix('-')).filter(|name| !name.is_empty())
}

impl Arguments {
    /// `None` if `arguments` choose no back end, and so are not meant for mlir-tblgen.
    pub fn parse(arguments: Vec<OsString>) -> Result<Option<Self>, String> {
        let arguments = response_files::expand(arguments, &[])?;
        let Some(back_end) = back_end(&arguments)? else { return Ok(None) };
        let mut parsed = Self::default();
        parsed.asked.back_end = back_end;
        let mut rest = arguments.iter();
        while let Some(argument) = rest.next() {
            let text = argument.to_string_lossy();
            match option_name(&text) {
                _ if text == "--" => rest.by_ref().try_for_each(|path| parsed.set_input(path))?,
                _ if is_back_end(&text) => {}
                Some(option) => parsed.set_option(option, &mut rest)?,
                None => parsed.set_input(argument)?,
            }
        }
        parsed.output.take_if(|path| path.as_os_str() == "-");
        if parsed.depfile.is_some() && parsed.output.is_none() {
            return Err("`-d` needs `-o`, the file whose dependencies it lists".to_owned());
        }
        Ok(Some(parsed))
    }

    fn set_input(&mut self, path: &OsString) -> Result<(), String> {
        match self.asked.input.replace(path.into()) {
            Some(first) => Err(format!(
                "expected one input, found `{}` and `{}`",
                first.display(),
                path.display()
            )),
            None => Ok(()),
        }
    }

    fn set_option<'a>(
        &mut self,
        option: &str,
        rest: &mut impl Iterator<Item = &'a OsString>,
    ) -> Result<(), String> {
        let (name, attached) = match option.split_at_checked(1) {
            Some((name @ ("I" | "D"), value)) if !value.is_empty() => {
                (name, Some(value.strip_prefix('=').unwrap_or(value)))
            }
            _ => option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value))),
        };
        let mut value = || {
            let given = attached.map(OsString::from).or_else(|| rest.next().cloned());
            given.ok_or_else(|| format!("`-{name}` needs a value"))
        };
        let text = |value: OsString| value.to_string_lossy().into_owned();
        let is_on = !matches!(attached, Some("0" | "false" | "False" | "FALSE"));
        match name {
            "I" => self.asked.request.include_folders.push(value()?.into()),
            "D" => self.asked.request.defines.push(text(value()?)),
            "known" => self.asked.request.known.push(input(value()?.as_ref())),
            "o" => self.output = Some(value()?.into()),
            "d" => self.depfile = Some(value()?.into()),
            "name" => self.asked.name = Some(text(value()?)),
            "prefix" => self.asked.prefix = Some(text(value()?)),
            "mlir-version" => {
                let given = text(value()?);
                let major = given.split('.').next().and_then(|major| major.parse().ok());
                let mistake = || format!("`-{name}` takes a release such as 19, not `{given}`");
                self.asked.mlir_version = Some(major.ok_or_else(mistake)?);
            }
            "rich-doc" => self.asked.rich_doc = is_on,
            "write-if-changed" => self.write_if_changed = is_on,
            "h" | "help" => self.wants_help = true,
            _ if IGNORED_SWITCHES.split(' ').any(|ignored| ignored == name) => {}
            _ if IGNORED_WITH_VALUE.split(' ').any(|ignored| ignored == name) => drop(value()?),
            _ => {
                let advice = suggest::advice(name, "options", OPTIONS.split(' '));
                return Err(format!("unknown option `-{name}`: {advice}"));
            }
        }
        Ok(())
    }
}

/// Finds the back end. This runs before the other options are read, so that an error names an
/// unsupported back end rather than one of its options.
fn back_end(arguments: &[OsString]) -> Result<Option<BackEnd>, String> {
    let texts = arguments.iter().filter_map(|argument| argument.to_str());
    let mut chosen = None;
    for name in texts.filter(|text| is_back_end(text)).filter_map(option_name) {
        let Some((_, back_end)) = BACK_ENDS.iter().find(|(known, _)| *known == name) else {
            let known = BACK_ENDS.map(|(known, _)| format!("-{known}"));
            let known = suggest::quoted_list(&known, "and");
            return Err(format!("use mlir-tblgen for `-{name}`: passgen has only {known}"));
        };
        chosen = Some(*back_end);
    }
    Ok(chosen)
}
