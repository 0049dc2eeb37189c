//! The command line does nothing that the library cannot: its source compiles here, outside the crate.

#[path = "../src/cli/mod.rs"]
#[allow(unreachable_pub, reason = "it is public in the library")]
mod cli;

use nimscope::{Convention, Error, ErrorKind, Evidence, Formula, Result, io, query, render, server};

#[test]
fn the_command_runs_on_public_items_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(cli::run_command(["nimscope", "periods", "1,3,4", "-o", file.path().to_str().unwrap()]), 0);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "preperiod,period,evidence,searched\n0,7,proved,\n");
}
