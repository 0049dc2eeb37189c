//! `--checkpoint`: killed runs end like unbroken ones, and the wrong file is never used or changed.

mod folder;

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use folder::{Folder, Ran};

const TRIPLES: &str = "periods a,b,c c=3..170 b=2..c-1 a=1..b-1 --grundy";
const SMALL: &str = "periods 1,2,k k=3..40 -o out.csv --checkpoint run.ckpt";

/// The jobs of the files in tests/checkpoints.
const V1_RECORDS: &str = "records m=7,21 --grundy";
const V1_CHECK: &str =
    "check 1,2,k k=3..20000 n=0..1000 --claim 'lose iff n%3==0' --claim 'period == (k%3 ? 3 : k+1)'";
const V1_PERIODS: &str =
    "periods a,b,c c=3..160 b=2..c-1 a=1..b-1 --grundy --where 'grundy_period > 50*c' --shard 2/2";

/// A process that is killed when dropped, as by `kill -9`.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn saved(folder: &Folder) -> u64 {
    let text: String = fs::read_to_string(folder.path("run.ckpt")).unwrap_or_default();
    let state =
        |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["state"]["done"].as_u64();
    text.lines().nth(1).and_then(state).unwrap_or(0)
}

/// Starts `line` and waits until it has saved new progress, or has ended.
fn advance(folder: &Folder, line: &str) -> Running {
    let before: u64 = saved(folder);
    let mut running: Running =
        Running(folder.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    while saved(folder) == before && running.0.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    running
}

/// Kills `job` at several moments, and compares the run that is left alone with an unbroken one.
#[track_caller]
fn survives_kills(job: &str, output: &str) {
    let (folder, unbroken): (Folder, Folder) = (Folder::new(), Folder::new());
    let expected: Ran = unbroken.run(&format!("{job} -o {output}"));
    let whole: String = unbroken.read(output);
    let line: String = format!("{job} -o {output} --checkpoint run.ckpt");
    let mut interrupted: u32 = 0;
    for (threads, wait) in [(1, 0), (2, 7), (1, 30), (3, 2)] {
        let running: Running = advance(&folder, &format!("{line} --threads {threads}"));
        std::thread::sleep(Duration::from_millis(wait));
        drop(running);
        match fs::read_to_string(folder.path(output)) {
            Ok(found) => assert!(found == whole, "{job}: a partial output has the final name"),
            Err(_) => interrupted += 1,
        }
    }
    assert!(interrupted > 0 && saved(&folder) > 0, "{job} is too short to be interrupted");
    let ran: Ran = folder.run(&line);
    assert_eq!(ran.status, expected.status, "{}", ran.err);
    assert!(folder.read(output) == whole, "{job}: the outputs differ");
    assert!(!folder.path("run.ckpt.rows").exists());
}

#[test]
fn periods_survives_kills() {
    survives_kills(TRIPLES, "out.csv");
}

#[test]
fn a_shard_in_another_format_survives_kills() {
    survives_kills(&format!("{TRIPLES} --where 'a%4 == 0 or period > 900' --shard 2/2"), "out.json");
}

#[test]
fn records_survives_kills() {
    survives_kills("records m=1..25", "out.csv");
    survives_kills("records m=22 --grundy", "out.md");
}

/// One claim is refuted early, one late, one is exactly inverted and one holds.
#[test]
fn check_survives_kills() {
    survives_kills(
        "check 1,2,k k=3..60000 n=0..1000 --claim 'lose iff n%3==0' --claim 'period < 59000' \
         --claim 'win == lose' --claim 'period == (k%3 ? 3 : k+1)'",
        "out.txt",
    );
}

#[cfg(unix)]
#[test]
fn a_failed_write_is_resumed() {
    let folder: Folder = Folder::new();
    let line: String = format!("{TRIPLES} -o out.csv --checkpoint run.ckpt");
    drop(advance(&folder, &format!("{line} --threads 1")));
    // A limit on the size of files stands in for a full disk; .ci/clusters fills a real one.
    let script: String = format!("trap '' XFSZ; ulimit -f 20000; exec \"$0\" {line}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_nimscope")]).current_dir(folder.path(""));
    let failed: Ran = shell.output().unwrap().into();
    assert!(failed.status == Some(2) && failed.err.contains("resumes"), "{failed:?}");
    assert_eq!(folder.names(), ["run.ckpt", "run.ckpt.rows"]);
    folder.out(&line);
    assert!(folder.read("out.csv") == folder.out(TRIPLES));
}

fn with_fixture(command: &str) -> Folder {
    let folder: Folder = Folder::new();
    for ending in [".ckpt", ".ckpt.rows"].into_iter().take(if command == "periods" { 2 } else { 1 }) {
        let source: String = format!("{}/tests/checkpoints/v1-{command}{ending}", env!("CARGO_MANIFEST_DIR"));
        fs::copy(source, folder.path(&format!("run{ending}"))).unwrap();
    }
    folder
}

#[test]
fn files_of_format_version_1_are_resumed() {
    for (command, job) in [("records", V1_RECORDS), ("check", V1_CHECK), ("periods", V1_PERIODS)] {
        let folder: Folder = with_fixture(command);
        let (resumed, unbroken): (Ran, Ran) =
            (folder.run(&format!("{job} --checkpoint run.ckpt")), folder.run(job));
        assert!(resumed.err.contains("resuming after"), "{resumed:?}");
        assert_eq!((resumed.status, resumed.out), (unbroken.status, unbroken.out));
    }
}

#[test]
fn a_finished_job_answers_again_and_restores_its_output() {
    let folder: Folder = Folder::new();
    for job in ["records m=1..9", "check 1,2,k k=3..40 n=0..99 --claim 'lose iff n%3==0'"] {
        let line: String = format!("{job} --checkpoint {}.ckpt", &job[..5]);
        let (first, again): (Ran, Ran) = (folder.run(&line), folder.run(&line));
        assert!(again.err.contains("is done") && !first.out.is_empty(), "{again:?}");
        assert_eq!((again.status, again.out), (first.status, first.out));
    }
    folder.out(SMALL);
    let whole: String = folder.read("out.csv");
    assert!(folder.run(SMALL).err.contains("is done"));
    folder.write("out.csv", &whole.replace("proved", "PROVED"));
    folder.out(SMALL);
    assert_eq!(folder.read("out.csv"), whole);
    assert_eq!(folder.names(), ["check.ckpt", "out.csv", "recor.ckpt", "run.ckpt"]);
}

#[test]
fn a_where_that_keeps_nothing_is_an_error_after_a_kill_too() {
    let folder: Folder = Folder::new();
    let line: &str = "periods 1,k k=1..2e7 --where 'k%7 == 7' -o out.csv --checkpoint run.ckpt --threads 1";
    drop(advance(&folder, line));
    folder.refuses(line, "no point");
}

#[track_caller]
fn refuses_untouched(folder: &Folder, line: &str, why: &str) {
    let files = || -> Vec<(String, String)> {
        folder.names().into_iter().map(|name| (folder.read(&name), name)).collect()
    };
    let before: Vec<(String, String)> = files();
    folder.refuses(line, why);
    assert_eq!(files(), before);
}

#[test]
fn a_damaged_checkpoint_is_refused() {
    let folder: Folder = with_fixture("periods");
    let line: String = format!("{V1_PERIODS} -o out.csv --checkpoint run.ckpt");
    let (good, rows): (String, String) = (folder.read("run.ckpt"), folder.read("run.ckpt.rows"));
    for (bad, why) in [
        (good.replace("\"done\":", "\"done\":1"), "damaged"),
        (good[..good.len() / 2].to_string(), "damaged"),
        (good.replace("checkpoint 1", "checkpoint 2"), "version 2"),
        ("my notes\n".to_string(), "not a nimscope checkpoint"),
    ] {
        folder.write("run.ckpt", &bad);
        refuses_untouched(&folder, &line, why);
    }
    folder.write("run.ckpt", &good);
    for bad in [&rows.replacen("proved", "PROVED", 1), &rows[..10]] {
        folder.write("run.ckpt.rows", bad);
        refuses_untouched(&folder, &line, "have changed");
    }
    fs::remove_file(folder.path("run.ckpt.rows")).unwrap();
    refuses_untouched(&folder, &line, "are missing");
}

#[test]
fn an_impossible_state_is_refused_despite_its_checksum() {
    for (command, job, old, new) in [
        ("records", V1_RECORDS, "\"period\":22,", "\"period\":23,"),
        ("records", V1_RECORDS, "\"set\":82}", "\"set\":0}"),
        ("records", V1_RECORDS, "\"done\":", "\"done\":99"),
        ("check", V1_CHECK, "\"done\":", "\"done\":99"),
        ("check", V1_CHECK, "\"undecided\":0", "\"undecided\":18446744073709551615"),
    ] {
        let folder: Folder = with_fixture(command);
        let body: String =
            folder.read("run.ckpt").split_inclusive('\n').take(2).collect::<String>().replace(old, new);
        folder.write("run.ckpt", &format!("{body}crc32 {:08x}\n", crc32fast::hash(body.as_bytes())));
        refuses_untouched(&folder, &format!("{job} --checkpoint run.ckpt"), "does not fit");
    }
}

#[test]
fn the_checkpoint_of_another_job_is_refused() {
    let folder: Folder = Folder::new();
    folder.out(SMALL);
    for option in
        ["--grundy", "--pattern", "--misere", "--overshoot", "--shard 1/2", "--where k%2", "--max-heaps 99"]
    {
        let name: &str = option[2..].split(' ').next().unwrap();
        refuses_untouched(&folder, &format!("{SMALL} {option}"), &format!("another job: `{name}`"));
    }
    refuses_untouched(&folder, &SMALL.replace("40", "41"), "another job");
    refuses_untouched(&folder, "records m=3 --checkpoint run.ckpt", "another job");
    folder.out(&format!("{SMALL} --threads 3 --max-memory 1M --quiet"));

    let line: &str = "check 1,k --input k.csv --claim 'period > 1' --checkpoint input.ckpt";
    folder.write("k.csv", "k\n3\n4\n");
    folder.out(line);
    refuses_untouched(&folder, &line.replace("> 1", "> 2"), "another job: `claim`");
    folder.write("k.csv", "k\n3\n5\n");
    refuses_untouched(&folder, line, "another job: `input`");
}

/// The first saves come quickly, so these attempts meet the file as it is replaced.
#[test]
fn a_checkpoint_in_use_is_refused() {
    let folder: Folder = Folder::new();
    let endless: &str = "records m=50 --threads 1 --checkpoint run.ckpt";
    let mut running: Running = advance(&folder, endless);
    (0..30).for_each(|_| folder.refuses(endless, "in use"));
    assert!(running.0.try_wait().unwrap().is_none());
    drop(running);
    let before: u64 = saved(&folder);
    drop(advance(&folder, endless));
    assert!(saved(&folder) > before);
}

#[test]
fn a_path_that_cannot_be_a_checkpoint_is_refused() {
    let folder: Folder = Folder::new();
    for (options, why) in [
        ("--checkpoint .", "ordinary file"),
        ("--checkpoint -", "ordinary file"),
        ("--checkpoint missing/run.ckpt", "cannot use"),
        ("--checkpoint run -o ./run", "overwrite"),
        ("--checkpoint run -o run.rows", "overwrite"),
    ] {
        refuses_untouched(&folder, &format!("periods 1,2 {options}"), why);
    }
}
