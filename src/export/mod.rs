//! Results as files and text, one format to a file.

pub(crate) mod markup;
