//! Any bytes as a checkpoint, and any bytes as the state inside one whose job and checksum are right.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

const JOBS: [&[&str]; 3] = [
    &["check", "1,2,k", "k=3..6", "n=0..9", "--claim=lose iff n%3==0", "--claim=period"],
    &["periods", "1,2,k", "k=3..6"],
    &["records", "m=3..5"],
];

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

/// For each job, a true checkpoint up to where its state begins.
static HEADS: LazyLock<[String; 3]> = LazyLock::new(|| {
    JOBS.map(|job| {
        let _ = std::fs::remove_file(path());
        run(job);
        std::fs::read_to_string(path()).unwrap().split_once("\"state\":").unwrap().0.to_string()
            + "\"state\":"
    })
});

fn path() -> PathBuf {
    FOLDER.path().join("run")
}

fn run(job: &[&str]) {
    let files: [String; 2] =
        [format!("--checkpoint={}", path().display()), format!("--output={}.out", path().display())];
    nimscope::run_command([&["nimscope"], job, &[&files[0], &files[1], "--threads=1", "--quiet"]].concat());
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&role, rest)) = data.split_first() else {
        return;
    };
    let job: usize = usize::from(role % 3);
    let body: Vec<u8> = [HEADS[job].as_bytes(), rest, b"}\n"].concat();
    let sealed: Vec<u8> = [&body, format!("crc32 {:08x}\n", crc32fast::hash(&body)).as_bytes()].concat();
    std::fs::write(path(), if role < 192 { &sealed } else { rest }).unwrap();
    run(JOBS[job]);
});
