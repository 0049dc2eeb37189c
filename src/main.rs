//! The nimscope command.

fn main() {}
