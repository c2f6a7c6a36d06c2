//! This module holds a pass's statistics: counters that all clones of the pass share.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{PassDescriptor, StatisticDescriptor};

/// One counter of a pass. Its clones share the count.
#[derive(Clone, Debug, Default)]
pub struct Statistic(Arc<AtomicU64>);

impl Statistic {
    /// Counts one.
    pub fn increment(&self) {
        self.add(1);
    }

    /// Counts `amount`.
    pub fn add(&self, amount: u64) {
        self.0.fetch_add(amount, Ordering::Relaxed);
    }

    /// The count so far.
    #[must_use]
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// All counters of one pass. Its clones share the counts.
#[derive(Clone, Debug)]
pub struct Statistics {
    pass: &'static PassDescriptor,
    counters: Vec<Statistic>,
}

impl Statistics {
    /// The counters that `pass` declares, at zero.
    #[must_use]
    pub fn new(pass: &'static PassDescriptor) -> Self {
        Self { pass, counters: pass.statistics.iter().map(|_| Statistic::default()).collect() }
    }

    /// The pass that counts.
    #[must_use]
    pub fn pass(&self) -> &'static PassDescriptor {
        self.pass
    }

    /// The count of the statistic called `flag`.
    #[must_use]
    pub fn get(&self, flag: &str) -> Option<u64> {
        self.iter().find(|(statistic, _)| statistic.flag == flag).map(|(_, count)| count)
    }

    /// Each statistic with its count, in declared order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static StatisticDescriptor, u64)> {
        self.pass.statistics.iter().zip(self.counters.iter().map(Statistic::get))
    }

    /// A handle on the counter at `index`, for a field of the pass.
    #[doc(hidden)]
    #[must_use]
    pub fn counter(&self, index: usize) -> Statistic {
        self.counters.get(index).cloned().unwrap_or_default()
    }
}

/// The pass's flag, then a line for each statistic.
impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.pass.flag)?;
        self.iter().try_for_each(|(statistic, count)| {
            writeln!(f, "  {count} {} - {}", statistic.flag, statistic.help)
        })
    }
}
