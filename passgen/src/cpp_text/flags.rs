//! This module reads the extra arguments of an option's C++ constructor, such as `cl::values(…)`.

use super::{Code, abbreviates};

/// One argument of the constructor.
pub enum Flag<'a> {
    /// `cl::values(…)`.
    Values(Vec<Row<'a>>),
    /// `cl::init(…)`.
    Init(Code<'a>),
    /// `cl::list_init<T>({…})`.
    ListInit(Vec<Code<'a>>),
    /// Any other modifier of `llvm::cl`, such as `cl::Hidden`. It gives neither values nor a
    /// default.
    Modifier,
    Unknown,
}

/// One entry of a `cl::values` table.
pub struct Row<'a> {
    pub value: Code<'a>,
    pub flag: String,
    /// What `flag` was read from.
    pub written_flag: Code<'a>,
    pub help: String,
}

impl<'a> Flag<'a> {
    /// Each argument in `text`, with its code. `None` if `text` cannot be split into arguments.
    pub fn all(text: &'a str) -> Option<Vec<(Self, Code<'a>)>> {
        let code = Code::new(text).filter(|code| !code.words().contains(&"#"))?;
        let flag = |code: Code<'a>| (Self::of(&code).unwrap_or(Self::Unknown), code);
        Some(code.arguments().into_iter().map(flag).collect())
    }

    /// Whether `cl::Required` is among the arguments in `text`.
    pub fn requires(text: &str) -> bool {
        let is_required =
            |code: &Code| code.path().is_some_and(|path| name_in_cl(&path) == Some("Required"));
        text.contains("Required")
            && Code::new(text).is_some_and(|code| code.arguments().iter().any(is_required))
    }

    fn of(code: &Code<'a>) -> Option<Self> {
        let Some((head, inside)) = code.applied("(") else {
            return name_in_cl(&code.path()?).map(|_| Self::Modifier);
        };
        match name_in_cl(head.split('<').next()?)? {
            "values" => inside.arguments().iter().map(row).collect::<Option<_>>().map(Self::Values),
            "init" => (!head.contains('<')).then_some(Self::Init(inside)),
            "list_init" => {
                let (_, items) = inside.applied("{").filter(|(head, _)| head.is_empty())?;
                Some(Self::ListInit(items.arguments()))
            }
            _ => Some(Self::Modifier),
        }
    }
}

fn name_in_cl(path: &str) -> Option<&str> {
    let (namespace, name) = path.rsplit_once("::")?;
    (!namespace.is_empty() && abbreviates(namespace, "::llvm::cl")).then_some(name)
}

fn row<'a>(code: &Code<'a>) -> Option<Row<'a>> {
    let (head, inside) = code.applied("(")?;
    let arguments = inside.arguments();
    let (value, flag, written_flag, help) = match (head.as_str(), arguments.as_slice()) {
        ("clEnumValN", [value, flag, help]) => (value, flag.string()?, flag, help),
        // The macro makes the flag from the spelling of the value.
        ("clEnumVal", [value, help]) => {
            (value, value.path().filter(|path| path == value.text())?, value, help)
        }
        _ => return None,
    };
    Some(Row {
        value: value.clone(),
        flag,
        written_flag: written_flag.clone(),
        help: help.string()?,
    })
}
