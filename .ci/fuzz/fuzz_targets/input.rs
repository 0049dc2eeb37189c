//! Any bytes as an `--input` file, with and without `--fields`.
#![no_main]

use std::sync::LazyLock;

static FILE: LazyLock<tempfile::NamedTempFile> = LazyLock::new(|| tempfile::NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    std::fs::write(FILE.path(), data).unwrap();
    let input: String = format!("--input={}", FILE.path().display());
    let arguments: &[&str] = if data.len().is_multiple_of(2) { &["cf1194d"] } else { &["1,2", "--fields=n"] };
    nimscope::run_command(
        [&["nimscope", "solve", &input, "--print=win", "--threads=1", "--quiet"], arguments].concat(),
    );
});
