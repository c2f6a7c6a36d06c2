//! Writes what a tool has told under the keys of a snapshot.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use passgen_runtime::Pipeline;
use serde_json::{Map, Value as Json, json};

use super::help::{Listed, ListedOption};
use super::options::{self, Item, Probe};
use super::questions::Answers;
use super::steps::{self, Defaults};
use crate::model::{Anchor, FORMAT, Scalar, Shape, UNKNOWN, Value, names};
use crate::programs::Tool;

pub struct Findings<'a> {
    pub entries: &'a [Listed],
    pub dumps: &'a Answers,
    pub parses: &'a Answers,
    /// By flag, the steps that each pipeline has by default.
    pub steps: HashMap<&'a str, Pipeline>,
    pub anchors: HashMap<&'a str, Anchor>,
}

/// The enums so far, and the names of classes that they must avoid.
struct Enums {
    declared: Map<String, Json>,
    taken: HashSet<String>,
}

impl Findings<'_> {
    pub fn snapshot(
        &self,
        tool: &Tool,
        dialects: &BTreeSet<String>,
        other_flags: &BTreeSet<String>,
    ) -> String {
        let entries = self.entries.iter();
        let defaults: Defaults = (entries.clone())
            .map(|entry| (entry.flag.as_str(), options::printed_defaults(entry, self.dumps)))
            .collect();
        let taken = entries.clone().map(|entry| names::pass_name(&entry.flag)).collect();
        let mut enums = Enums { declared: Map::new(), taken };
        let [passes, pipelines] = [false, true].map(|is_pipeline| -> Json {
            let of_kind = entries.clone().filter(|entry| entry.is_pipeline == is_pipeline);
            of_kind.map(|entry| self.entry(entry, &defaults, &mut enums)).collect()
        });

        let program = tool.program.file_name().unwrap_or_default().to_string_lossy();
        let nests = self.nests();
        let group = json!({
            "name": group_name(&program),
            "tool": { "program": program, "dialects": dialects, "nests": nests, "other-flags": other_flags },
            "passes": passes,
            "pipelines": pipelines,
        });
        let format = Json::from(&Value::Integer(FORMAT));
        format!("{:#}\n", json!({ "format": format, "groups": [group], "enums": enums.declared }))
    }

    fn nests(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut nests = BTreeMap::new();
        for (flag, pipeline) in &self.steps {
            let anchor = if let Anchor::Operation(name) = &self.anchors[flag] {
                Some(&***name)
            } else {
                None
            };
            steps::add_nests(pipeline, anchor, &mut nests);
        }
        nests
    }

    fn entry(&self, entry: &Listed, defaults: &Defaults, enums: &mut Enums) -> Json {
        let flag = entry.flag.as_str();
        let options =
            entry.options.iter().map(|option| self.option(entry, option, defaults, enums));
        let mut object = json!({
            "flag": flag,
            "summary": entry.summary,
            "description": self.steps.get(flag).map(|steps| steps::description(steps, defaults)),
            "options": options.collect::<Json>(),
        });
        if let Some((key, anchor)) = self.anchors[flag].key_and_value() {
            object[key] = anchor.into();
        }
        object
    }

    fn option(
        &self,
        owner: &Listed,
        option: &ListedOption,
        defaults: &Defaults,
        enums: &mut Enums,
    ) -> Json {
        let probe = Probe::new(owner, option);
        let ty = probe.ty(self.dumps, self.parses);
        let (item, cpp_type) = match ty.map(|(_, item)| item) {
            Some(Item::Builtin(builtin)) => (builtin.name().to_owned(), None),
            Some(Item::Enum) => (enums.declare(owner, option), None),
            Some(Item::PassManager) => {
                (Scalar::Cpp.name().to_owned(), Some("::mlir::OpPassManager"))
            }
            None => (Scalar::Cpp.name().to_owned(), Some(UNKNOWN)),
        };
        let shape = ty.map_or(Shape::One, |(shape, _)| shape);
        // A type that is not known may print anything, as IREE's size of 0 bytes prints as `1`.
        let printed =
            defaults[owner.flag.as_str()].get(option.flag.as_str()).filter(|_| ty.is_some());
        let default = printed.and_then(|printed| probe.default(shape, printed));
        json!({
            "flag": option.flag,
            "type": shape.with_key(|()| "").spelled(&item),
            "default": default.as_ref().map(Json::from),
            "help": option.help,
            "cpp": { "type": cpp_type, "default": default.is_none().then_some(UNKNOWN) },
        })
    }
}

impl Enums {
    /// A tool does not say which options share a type, so each has an enum that is named after it.
    fn declare(&mut self, owner: &Listed, option: &ListedOption) -> String {
        let wanted = names::pass_name(&owner.flag) + &names::pascal(&option.flag);
        let name = names::first_free(&wanted, |name| self.taken.insert(name.to_owned()));
        let (mut flags, mut taken) = (HashSet::new(), HashSet::new());
        let values = option.values.iter().filter(|(flag, _)| flags.insert(flag)).map(|(flag, help)| {
            let is_free = |name: &str| taken.insert(name.to_ascii_lowercase());
            json!({ "flag": flag, "name": names::first_free(&names::value_name(flag), is_free), "help": help })
        });
        self.declared.insert(name.clone(), json!({ "values": values.collect::<Json>() }));
        name
    }
}

/// `MlirOpt` for `mlir-opt-22`, so that the releases of a tool have one name.
fn group_name(program: &str) -> String {
    let stem = program.strip_suffix(".exe").unwrap_or(program);
    let stem = stem.trim_end_matches(|c: char| c.is_ascii_digit() || "-.".contains(c));
    names::starting_with_letter("Tool", names::pascal(stem))
}
