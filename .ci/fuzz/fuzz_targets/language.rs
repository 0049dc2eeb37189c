//! Any text as a game, as a variable's values and as an expression, under small limits.
#![no_main]

const LIMITS: [&str; 6] =
    ["--max-steps=300", "--max-heaps=300", "--max-cells=400", "--max-memory=64K", "--threads=1", "--quiet"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&role, Ok(text))) = data.split_first().map(|(role, rest)| (role, str::from_utf8(rest))) else {
        return;
    };
    // As an option, the text could name a file to write.
    if text.starts_with('-') {
        return;
    }
    let arguments: &[&str] = match role % 6 {
        0 => &["periods", text, "--grundy", "--pattern"],
        1 => &["solve", text, "k=2,3", "n=0..9,10^40", "--where=k", "--misere"],
        2 => &["table", text, "n=0..70", "--grundy", "--move", "--overshoot"],
        3 => &["periods", "1,k", &format!("k={text}")],
        4 => &["solve", "2,3", &format!("n={text}"), "--count"],
        _ => &["check", "1,k", "k=2,3", "n=0..70", &format!("--claim={text}")],
    };
    nimscope::run_command([&["nimscope"], arguments, &LIMITS].concat());
});
