//! What one long game gets from the query that runs it. None of it changes a result.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::error::Result;
use crate::limits::Cancel;

/// Records that outlast the process. Those kept under another `name` are never given back.
pub(crate) trait Journal: Send + Sync + RefUnwindSafe {
    /// Gives `each` the records that are whole, in order. Later ones follow those.
    fn replay(&self, name: &str, each: &mut dyn FnMut(&[u8])) -> Result<()>;
    fn append(&self, name: &str, record: &[u8]) -> Result<()>;
}

/// How many heaps a table has, and how many it may get.
#[derive(Clone, Copy)]
pub(crate) struct Growth {
    pub(crate) heaps: u64,
    pub(crate) most: Option<u64>,
    /// On the first report: the heaps that a journal held.
    pub(crate) resumed: Option<u64>,
}

#[derive(Clone, Default)]
pub(crate) struct Watch {
    pub(crate) cancel: Cancel,
    /// The rest is given only to a game that is the query's whole work.
    pub(crate) threads: usize,
    pub(crate) progress: Option<Arc<dyn Fn(Growth) + Send + Sync>>,
    pub(crate) journal: Option<Arc<dyn Journal>>,
}
