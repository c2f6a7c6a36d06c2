//! This module keeps passes and pipelines by flag, and creates them from option text.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::{
    Error, Options, PassCall, PassDescriptor, PipelineOptions, Provided, Removed, Settings, Steps,
    Warning, suggest,
};

type Make<T> = Arc<dyn Fn(&Settings, &Provided) -> Result<T, Error> + Send + Sync>;

enum Factory<P> {
    Pass(Make<P>),
    Pipeline(Make<Steps<P>>),
}

/// A registered pass or pipeline: its descriptor and a way to create it as a host's pass type `P`.
pub struct Registration<P> {
    descriptor: &'static PassDescriptor,
    factory: Factory<P>,
    /// A copy of the registry's values, since a host may keep a registration longer.
    provided: Provided,
}

impl<P> Registration<P> {
    /// What the pass is.
    #[must_use]
    pub fn descriptor(&self) -> &'static PassDescriptor {
        self.descriptor
    }

    /// Whether it is a pipeline, which cannot be created as one pass.
    #[must_use]
    pub fn is_pipeline(&self) -> bool {
        matches!(self.factory, Factory::Pipeline(_))
    }

    /// The warning due when text calls it `written`.
    #[doc(hidden)]
    #[must_use]
    pub fn warning(&self, written: &str) -> Option<Warning> {
        let kind = if self.is_pipeline() { "pipeline" } else { "pass" };
        self.descriptor.history.warning(kind, self.descriptor.flag, written)
    }

    /// Creates the pass from option text, such as `wave-size=32`.
    ///
    /// # Errors
    ///
    /// If the text is malformed, a value is not allowed, or this is a pipeline.
    pub fn create(&self, options: &str, warnings: &mut Vec<Warning>) -> Result<P, Error> {
        self.pass(&Settings::parse(self.descriptor, options, warnings)?)
    }

    /// The steps that the pipeline takes for option text.
    #[doc(hidden)]
    pub fn steps(&self, options: &str, warnings: &mut Vec<Warning>) -> Result<Steps<P>, Error> {
        match &self.factory {
            Factory::Pipeline(make) => {
                make(&Settings::parse(self.descriptor, options, warnings)?, &self.provided)
            }
            Factory::Pass(_) => {
                Err(Error::new(format!("`{}` is a pass, not a pipeline", self.descriptor.flag)))
            }
        }
    }

    /// Creates the pass without its required options, for a host that sets options later.
    #[doc(hidden)]
    pub fn prototype(&self) -> Result<P, Error> {
        let mut settings = Settings::parse(self.descriptor, "", &mut Vec::new())?;
        settings.is_prototype = true;
        self.pass(&settings)
    }

    fn pass(&self, settings: &Settings) -> Result<P, Error> {
        match &self.factory {
            Factory::Pass(make) => make(settings, &self.provided),
            Factory::Pipeline(_) => {
                Err(Error::new(format!("`{}` is a pipeline, not a pass", self.descriptor.flag))
                    .with_help("add it to a pass manager with `add_pipeline`"))
            }
        }
    }
}

impl<P> Clone for Registration<P> {
    fn clone(&self) -> Self {
        let factory = match &self.factory {
            Factory::Pass(make) => Factory::Pass(Arc::clone(make)),
            Factory::Pipeline(make) => Factory::Pipeline(Arc::clone(make)),
        };
        Self { descriptor: self.descriptor, factory, provided: self.provided.clone() }
    }
}

impl<P> fmt::Debug for Registration<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Registration").field(&self.descriptor.flag).finish()
    }
}

/// Passes and pipelines by flag, created as a host's pass type `P`. A clone is cheap.
#[derive(Debug)]
pub struct Registry<P> {
    /// A renamed pass is here under each of its flags.
    passes: Arc<BTreeMap<&'static str, Registration<P>>>,
    removed: Arc<BTreeMap<&'static str, Removed>>,
    provided: Provided,
}

impl<P> Default for Registry<P> {
    fn default() -> Self {
        Self { passes: Arc::default(), removed: Arc::default(), provided: Provided::default() }
    }
}

impl<P> Clone for Registry<P> {
    fn clone(&self) -> Self {
        Self {
            passes: self.passes.clone(),
            removed: self.removed.clone(),
            provided: self.provided.clone(),
        }
    }
}

impl<P: 'static> Registry<P> {
    /// An empty registry.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Hands `value` to the passes and pipelines that are created from this registry from now on.
    /// Each `code-only` option of the type `T` gets a clone, so use an `Arc` to share one object.
    ///
    /// Passes may be registered before or after. A later value replaces one of the same type.
    pub fn provide<T: Clone + Send + Sync + 'static>(&mut self, value: T) {
        self.provided.add(value);
        for pass in Arc::make_mut(&mut self.passes).values_mut() {
            pass.provided.clone_from(&self.provided);
        }
    }

    /// Adds the pass that `create` makes. Generated `register_…` functions call this.
    ///
    /// # Errors
    ///
    /// If one of its flags is taken; the registry is then unchanged.
    pub fn register<O: Options>(&mut self, create: fn(O) -> Result<P, Error>) -> Result<(), Error> {
        let make = move |settings: &Settings, provided: &Provided| {
            create(O::from_settings(settings)?.with_provided(provided))
        };
        self.insert(O::descriptor(), Factory::Pass(Arc::new(make)))
    }

    /// Adds a pass that has no options struct.
    #[doc(hidden)]
    pub fn register_untyped(
        &mut self,
        descriptor: &'static PassDescriptor,
        factory: impl Fn(&Settings) -> Result<P, Error> + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.insert(descriptor, Factory::Pass(Arc::new(move |settings, _| factory(settings))))
    }

    /// Adds the pipeline that has the options `O`. Generated `register_…` functions call this.
    ///
    /// # Errors
    ///
    /// If one of its flags is taken; the registry is then unchanged.
    pub fn register_pipeline<O: PipelineOptions<P>>(&mut self) -> Result<(), Error> {
        let make = |settings: &Settings, provided: &Provided| {
            Steps::providing(provided, O::from_settings(settings)?)
        };
        self.insert(O::descriptor(), Factory::Pipeline(Arc::new(make)))
    }

    fn insert(
        &mut self,
        descriptor: &'static PassDescriptor,
        factory: Factory<P>,
    ) -> Result<(), Error> {
        let flags = || descriptor.history.former_flags.iter().copied().chain([descriptor.flag]);
        flags().try_for_each(|flag| self.check_free(flag))?;
        let registration = Registration { descriptor, factory, provided: self.provided.clone() };
        Arc::make_mut(&mut self.passes).extend(flags().map(|flag| (flag, registration.clone())));
        Ok(())
    }

    /// Makes the flag of a pass that is gone give its advice.
    #[doc(hidden)]
    pub fn register_removed(&mut self, removed: Removed) -> Result<(), Error> {
        self.check_free(removed.flag)?;
        Arc::make_mut(&mut self.removed).insert(removed.flag, removed);
        Ok(())
    }

    /// Adds all that `fill` registers, or nothing if one of its flags is taken.
    #[doc(hidden)]
    pub fn register_all(
        &mut self,
        fill: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut added = Self { provided: self.provided.clone(), ..Self::new() };
        fill(&mut added)?;
        let mut flags = added.passes.keys().chain(added.removed.keys());
        flags.try_for_each(|flag| self.check_free(flag))?;
        self.take_in(added);
        Ok(())
    }

    /// This registry, with what `fallback` has under other flags.
    #[doc(hidden)]
    #[must_use]
    pub fn or(&self, mut fallback: Self) -> Self {
        if !Arc::ptr_eq(&self.passes, &fallback.passes) {
            fallback.take_in(self.clone());
        }
        fallback
    }

    fn take_in(&mut self, other: Self) {
        for (flag, pass) in Arc::unwrap_or_clone(other.passes) {
            Arc::make_mut(&mut self.passes).insert(flag, pass);
        }
        for (flag, removed) in Arc::unwrap_or_clone(other.removed) {
            Arc::make_mut(&mut self.removed).insert(flag, removed);
        }
    }

    fn check_free(&self, flag: &str) -> Result<(), Error> {
        if self.knows(flag) {
            return Err(Error::new(format!("a pass called `{flag}` is already registered")));
        }
        Ok(())
    }

    /// Whether `flag` is a current, former or removed flag of a registered pass.
    #[must_use]
    pub fn knows(&self, flag: &str) -> bool {
        self.passes.contains_key(flag) || self.removed.contains_key(flag)
    }

    /// Each pass and pipeline once, ordered by flag.
    pub fn iter(&self) -> impl Iterator<Item = &Registration<P>> {
        let current = self.passes.iter().filter(|(flag, pass)| **flag == pass.descriptor.flag);
        current.map(|(_, pass)| pass)
    }

    /// The passes that are gone, ordered by flag.
    pub fn removed(&self) -> impl Iterator<Item = &Removed> {
        self.removed.values()
    }

    /// The pass that is, or was, called `flag`.
    ///
    /// # Errors
    ///
    /// If there is none: with the nearest flag, or a removed pass's advice.
    pub fn find(&self, flag: &str) -> Result<&Registration<P>, Error> {
        self.passes.get(flag).ok_or_else(|| match self.removed.get(flag) {
            Some(removed) => removed.error("pass"),
            None => suggest::unknown_pass(flag, self.iter().map(|pass| pass.descriptor.flag)),
        })
    }

    /// Creates one pass of a parsed pipeline, to run on the operation called `parent`.
    ///
    /// # Errors
    ///
    /// If the pass is unknown, runs on another operation or is given a bad option. Errors and
    /// warnings are placed in the pipeline's whole text.
    pub fn create(
        &self,
        call: &PassCall,
        parent: &str,
        warnings: &mut Vec<Warning>,
    ) -> Result<P, Error> {
        self.resolve(call, parent, warnings, Registration::create)
    }

    /// What [`Self::create`] does for a pass, for a pipeline.
    #[doc(hidden)]
    pub fn steps(
        &self,
        call: &PassCall,
        parent: &str,
        warnings: &mut Vec<Warning>,
    ) -> Result<Steps<P>, Error> {
        self.resolve(call, parent, warnings, Registration::steps)
    }

    fn resolve<T>(
        &self,
        call: &PassCall,
        parent: &str,
        warnings: &mut Vec<Warning>,
        make: impl FnOnce(&Registration<P>, &str, &mut Vec<Warning>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let at_flag = |error: Error| error.at(call.span.clone());
        let pass = self.find(&call.flag).map_err(at_flag)?;
        pass.descriptor.check_anchor(parent).map_err(at_flag)?;
        warnings.extend(pass.warning(&call.flag).map(at_flag));

        let in_text = |error: Error| match error.span() {
            Some(_) => error.shifted(call.options_offset),
            None => at_flag(error),
        };
        let mut option_warnings = Vec::new();
        let created = make(pass, &call.options, &mut option_warnings);
        warnings.extend(option_warnings.into_iter().map(in_text));
        created.map_err(in_text)
    }
}
