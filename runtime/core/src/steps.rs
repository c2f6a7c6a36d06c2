//! This module stages the steps of a declared pipeline. Generated code and hooks fill a [`Steps`],
//! and a host then turns the whole into passes, so that an error leaves its pass manager unchanged.

use std::fmt;

use crate::{Call, Error, Options, PassDescriptor, Provided};

/// The options struct of a pipeline whose passes have a host's type `P`. passgen implements this.
pub trait PipelineOptions<P>: Options {
    /// Appends the steps that the pipeline takes with these options.
    #[doc(hidden)]
    fn add_steps(&self, steps: &mut Steps<P>) -> Result<(), Error>;
}

/// What a pipeline will add to a pass manager, whose passes have the type `P`.
pub struct Steps<P> {
    staged: Vec<Staged<P>>,
    /// The values of the registry that the pipeline was found in.
    provided: Provided,
    /// Whether the steps are to become text. If so, why one of them cannot.
    as_text: Option<Result<(), Error>>,
}

/// One of [`Steps`].
#[doc(hidden)]
pub enum Staged<P> {
    /// The pass is created only once the host can own it, since dropping one of MLIR's leaks it.
    Pass(Box<dyn FnOnce() -> Result<P, Error>>),
    Call(Call),
    Nest(String, Steps<P>),
    Pipeline {
        descriptor: &'static PassDescriptor,
        /// An error counts only if the host finds nothing for `in_mlir`.
        steps: Result<Steps<P>, Error>,
        /// For a pipeline that is declared to be built in C++, what reaches it there.
        in_mlir: Option<Call>,
    },
}

impl<P: 'static> Steps<P> {
    /// The steps of the pipeline that `options` belong to.
    #[doc(hidden)]
    pub fn of(options: impl PipelineOptions<P>) -> Result<Self, Error> {
        Self::providing(&Provided::default(), options)
    }

    pub(crate) fn providing(
        provided: &Provided,
        options: impl PipelineOptions<P>,
    ) -> Result<Self, Error> {
        let mut steps = Self::empty(provided);
        steps.add_pipeline(options)?;
        Ok(steps)
    }

    fn empty(provided: &Provided) -> Self {
        Self { staged: Vec::new(), provided: provided.clone(), as_text: None }
    }

    /// No steps yet, for the same purpose as these.
    fn alike(&self) -> Self {
        Self { as_text: self.as_text.as_ref().map(|_| Ok(())), ..Self::empty(&self.provided) }
    }

    /// Appends the pass that `create` makes, such as a generated `create_…` function.
    pub fn add(&mut self, create: impl FnOnce() -> Result<P, Error> + 'static) {
        self.staged.push(Staged::Pass(Box::new(create)));
    }

    /// Appends the pass that a generated `create_…_with` function makes of `options`.
    pub fn add_with<O: Options>(&mut self, create: fn(O) -> Result<P, Error>, options: O) {
        if self.as_text.is_some() {
            return match options.check_rules().and_then(|()| Call::of_changes(&options)) {
                Ok(call) => self.add_call(call),
                Err(error) => self.as_text = Some(Err(error)),
            };
        }
        let options = options.with_provided(&self.provided);
        self.add(move || create(options));
    }

    /// Appends a pass or a pipeline that the host has under a flag.
    pub fn add_call(&mut self, call: Call) {
        self.staged.push(Staged::Call(call));
    }

    /// Appends the declared pipeline that `options` belong to.
    ///
    /// # Errors
    ///
    /// If a value is not allowed, or a hook fails.
    pub fn add_pipeline<O: PipelineOptions<P>>(&mut self, options: O) -> Result<(), Error> {
        let options = options.with_provided(&self.provided);
        options.check()?;
        let (descriptor, mut steps) = (O::descriptor(), self.alike());
        let in_mlir = (!descriptor.in_rust).then(|| Call::of(&options));
        let steps = match options.add_steps(&mut steps) {
            Err(error) if in_mlir.is_none() => return Err(error),
            added => added.map(|()| steps),
        };
        self.staged.push(Staged::Pipeline { descriptor, steps, in_mlir });
        Ok(())
    }

    /// Appends what `fill` adds, to run on each nested operation called `anchor`. A nest to which
    /// nothing is added is left out.
    ///
    /// # Errors
    ///
    /// That of `fill`.
    pub fn nest(
        &mut self,
        anchor: &str,
        fill: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut nested = self.alike();
        fill(&mut nested)?;
        if !nested.is_empty() {
            self.staged.push(Staged::Nest(anchor.to_owned(), nested));
        }
        Ok(())
    }

    /// What `fill` adds, as the value of an option that holds a pipeline.
    #[doc(hidden)]
    pub fn text(&self, fill: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<String, Error> {
        let mut held = Self { as_text: Some(Ok(())), ..Self::empty(&Provided::default()) };
        fill(&mut held)?;
        held.into_text()
    }

    fn into_text(self) -> Result<String, Error> {
        self.as_text.transpose()?;
        let texts = self.staged.into_iter().map(|step| match step {
            Staged::Pass(_) => {
                Err(Error::new("a pass from `Steps::add` cannot stand in an option")
                    .with_help("use `add_with` or `add_call`, whose steps have a text"))
            }
            Staged::Call(call) | Staged::Pipeline { steps: Err(_), in_mlir: Some(call), .. } => {
                call.step()
            }
            Staged::Nest(anchor, steps) => Ok(format!("{anchor}({})", steps.into_text()?)),
            Staged::Pipeline { steps, .. } => steps?.into_text(),
        });
        let mut texts = texts.collect::<Result<Vec<_>, _>>()?;
        texts.retain(|text| !text.is_empty());
        Ok(texts.join(","))
    }

    fn is_empty(&self) -> bool {
        !matches!(self.as_text, Some(Err(_))) && self.staged.iter().all(
            |step| matches!(step, Staged::Pipeline { steps: Ok(steps), .. } if steps.is_empty()),
        )
    }

    /// The steps, in order, for a host.
    #[doc(hidden)]
    #[must_use]
    pub fn into_staged(self) -> Vec<Staged<P>> {
        self.staged
    }
}

impl<P> fmt::Debug for Steps<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("count", &self.staged.len()).finish_non_exhaustive()
    }
}
