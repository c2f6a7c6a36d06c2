//! Finds what a flag in pipeline text stands for: a project's own definition, one that it only
//! refers to, or one of MLIR's.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::Checked;
use crate::diagnostic::Diagnostics;
use crate::model::{Call, Callee, Entry, Group, Implementation, OptionDef, Origin, Pipeline};
use crate::source::Span;
use crate::upstream::passes::{self, BuiltIn};

/// Those of MLIR's pipelines that have steps.
static MLIR_PIPELINES: LazyLock<Checked> =
    LazyLock::new(|| super::accept_from(Origin::Mlir, passes::pipelines()));

/// What a flag stands for. [`Checked::item`] and its kin work on its options.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    /// One of MLIR's own pipelines is a [`Callee::Pass`] here if its steps are not known.
    pub callee: Callee<'a>,
    pub origin: Origin,
    /// Whether a TableGen file defines it.
    pub is_from_tablegen: bool,
}

impl<'a> Found<'a> {
    pub fn entry(self) -> &'a Entry {
        self.callee.entry()
    }

    pub fn is_pipeline(self) -> bool {
        let is_built_in = || passes::find(&self.entry().flag).is_some_and(|row| row.is_pipeline);
        self.callee.as_pipeline().is_some() || (self.origin == Origin::Mlir && is_built_in())
    }

    /// What MLIR has under the same flag, if this definition only describes that. A pass with another
    /// C++ name, or a pipeline with other steps, is the project's own work.
    pub fn original(self) -> Option<&'static BuiltIn> {
        let flag = &self.entry().flag;
        passes::find(flag).filter(|row| match self.callee {
            // The table's C++ names may not be those of the tool's release.
            _ if self.entry().is_from_tool => false,
            Callee::Pipeline(own) if own.written.is_some() => {
                let original = MLIR_PIPELINES.all_with(flag, Origin::Mlir).next();
                let original = original.and_then(|found| found.callee.as_pipeline());
                original.is_some_and(|original| original.steps == own.steps)
            }
            _ => row.is_pipeline || row.pass.name == self.entry().name,
        })
    }

    /// Whether MLIR has its flag for something else, which MLIR's registry would give in its place.
    pub fn replaces_mlirs(self) -> bool {
        let entry = self.entry();
        !entry.is_from_tool && passes::find(&entry.flag).is_some() && self.original().is_none()
    }

    /// The default of `option`, if this is a project's description of something that MLIR has, and
    /// MLIR starts from another value. Such a default holds only if every call gives it.
    ///
    /// A TableGen file restates nothing, since it is what some release of MLIR is built from.
    pub fn restated_default(self, option: &OptionDef) -> Option<passgen_runtime::Value> {
        let describes = self.origin != Origin::Mlir
            && !self.is_from_tablegen
            && !self.entry().is_from_tool
            && self.entry().implementation == Implementation::Mlir;
        if !describes || option.code_only {
            return None;
        }
        let original = passes::find(&self.entry().flag)?.pass.option(&option.flag)?;
        let [own, original] = [option, original]
            .map(|option| Some(passgen_runtime::Value::all(option.default.as_ref()?.items())));
        own.filter(|own| Some(own) != original.as_ref())
    }
}

/// For each current and former flag, where the entries that have it are: the position of the group,
/// and of the entry in it.
pub(super) type Positions = HashMap<String, Vec<(usize, usize)>>;

impl Checked {
    /// The definition that has, or once had, this `flag`.
    pub fn find(&self, flag: &str) -> Option<Found<'_>> {
        self.find_from(Origin::Own, flag)
    }

    /// What a step of a pipeline runs. The pipeline may be anything that [`Self::find`] gives.
    pub fn callee(&self, call: &Call) -> Found<'_> {
        self.find_from(call.origin, &call.written).expect("a resolved step has a callee")
    }

    /// `call`, and those that it leads to in any branch of any pipeline.
    pub fn reached_from<'a>(&'a self, call: &'a Call) -> impl Iterator<Item = &'a Call> {
        let (mut pending, mut seen) = (vec![call], HashSet::new());
        std::iter::from_fn(move || {
            let call = pending.pop()?;
            let steps = self.with_steps(self.callee(call));
            let new_steps = steps.filter(|_| seen.insert((call.origin, &call.flag)));
            pending.extend(new_steps.into_iter().flat_map(Pipeline::calls));
            Some(call)
        })
    }

    /// What `flag` means among the steps of a pipeline from `origin`. Those of a known pipeline or
    /// one of MLIR's were written without the project in mind, and never mean its definitions.
    pub fn find_from(&self, origin: Origin, flag: &str) -> Option<Found<'_>> {
        let layers = [(Origin::Own, Some(self)), (Origin::Known, self.known.as_deref())];
        let mut layers = layers.into_iter().filter(|(layer, _)| *layer >= origin);
        layers.find_map(|(layer, model)| model?.all_with(flag, layer).next()).or_else(|| {
            let built_in =
                passes::find(flag).filter(|row| origin == Origin::Mlir || self.keeps(row))?;
            if built_in.steps.is_some() {
                return MLIR_PIPELINES.all_with(flag, Origin::Mlir).next();
            }
            let callee = Callee::Pass(&built_in.pass);
            Some(Found { callee, origin: Origin::Mlir, is_from_tablegen: false })
        })
    }

    /// Reports the use of `flag` at `span` if two known definitions have it, and no input decides.
    /// A whole tree may be known, so the two are no mistake until they are named, and copies of one
    /// definition are none at all.
    pub(super) fn is_ambiguous(
        &self,
        flag: &str,
        span: Span,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        let known = self.known.iter().filter(|_| self.group_of(flag).is_none());
        let mut all = known.flat_map(|known| known.all_with(flag, Origin::Known));
        let Some(first) = all.next() else { return false };
        let Some(second) = all.find(|other| other.callee != first.callee) else { return false };
        diagnostics
            .error(span, format!("two known definitions have the flag `{flag}`"))
            .related(first.entry().flag.span, "this is one")
            .related(second.entry().flag.span, "this is the other")
            .help("make only the file that is meant known");
        true
    }

    /// Each current flag that [`Self::find`] knows, once.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        let defined = self.defined().map(|entry| entry.flag.as_str());
        let is_whole = !self.has_other_mlir();
        let is_kept =
            move |flag: &&str| is_whole || passes::find(flag).is_some_and(|row| self.keeps(row));
        let mut seen = HashSet::new();
        defined.chain(passes::flags().filter(is_kept)).filter(move |flag| seen.insert(*flag))
    }

    /// The project's own definitions, then the known ones.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.known.as_deref())
    }

    /// The project's own passes and pipelines, then the known ones.
    pub fn defined(&self) -> impl Iterator<Item = &Entry> {
        self.layers().flat_map(|model| model.entries()).map(|(_, entry)| entry)
    }

    /// The group of the project's own definition that has this `flag`.
    pub fn group_of(&self, flag: &str) -> Option<&Group> {
        self.positions_of(flag).first().map(|&(group, _)| &self.groups[group])
    }

    /// The group of `found`, if that is a known definition.
    pub fn known_group(&self, found: Found) -> Option<&Group> {
        self.known.as_ref().filter(|_| found.origin == Origin::Known)?.group_of(&found.entry().flag)
    }

    /// The definitions of this model itself that have `flag`.
    fn all_with(&self, flag: &str, origin: Origin) -> impl Iterator<Item = Found<'_>> + use<'_> {
        self.positions_of(flag).iter().map(move |&(group, at)| {
            let Group { passes, pipelines, has_own_namespace, .. } = &self.groups[group];
            let pipeline = || Callee::Pipeline(&pipelines[at - passes.len()]);
            let callee = passes.get(at).map_or_else(pipeline, Callee::Pass);
            Found { callee, origin, is_from_tablegen: *has_own_namespace }
        })
    }

    fn positions_of(&self, flag: &str) -> &[(usize, usize)] {
        self.positions.get_or_init(|| self.index()).get(flag).map_or(&[], Vec::as_slice)
    }

    fn index(&self) -> Positions {
        let mut positions = Positions::new();
        for (group_at, group) in self.groups.iter().enumerate() {
            for (at, entry) in group.entries().enumerate() {
                for flag in entry.flags() {
                    positions.entry(flag.value.clone()).or_default().push((group_at, at));
                }
            }
        }
        positions
    }
}
