//! `explore`, run as a user runs it.

use std::fs;
use std::path::Path;

use crate::folder::{Folder, Ran};

const FILES: [&str; 4] = ["heatmap.png", "table.csv", "periods.csv", "report.md"];

/// A run of the program in a folder of its own.
struct Run {
    folder: Folder,
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn new(line: &str) -> Run {
        Run::within(Folder::new(), line)
    }

    fn within(folder: Folder, line: &str) -> Run {
        let Ran { status, out, err } = folder.run(line);
        Run { folder, status: status.unwrap(), stdout: out, stderr: err }
    }

    /// Explores into `output/game`.
    fn explore(arguments: &str) -> Run {
        let run: Run = Run::new(&format!("explore {arguments} --name game"));
        assert!(run.status <= 1, "{arguments}: {}", run.stderr);
        run
    }

    fn bytes(&self, path: &str) -> Vec<u8> {
        self.folder.bytes(path)
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(&format!("output/game/{name}"))).unwrap()
    }

    fn files(&self) -> [Vec<u8>; 4] {
        FILES.map(|name| self.bytes(&format!("output/game/{name}")))
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let words: String = text.split_whitespace().collect::<Vec<&str>>().join(" ");
    parts.iter().for_each(|part| assert!(words.contains(part), "no {part:?} in:\n{text}"));
}

#[test]
fn with_no_game_it_reproduces_the_committed_output() {
    let run: Run = Run::new("explore --threads 3");
    assert_eq!(run.status, 0);
    assert_has(
        &run.stdout,
        &["k%3 != 0 20 3 0 proved", "k%3 == 0 10 k+1 0 proved", "k%2 == 0 15 k+1 0 proved"],
    );
    assert_eq!(run.stdout.matches("Automata on").count(), 4);
    assert!(run.stdout.lines().count() <= 2 * 30);
    for path in
        ["cf1194d", "boj5386"].iter().flat_map(|game| FILES.map(|name| format!("output/{game}/{name}")))
    {
        let committed: Vec<u8> = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(&path)).unwrap();
        assert!(run.bytes(&path) == committed, "{path} differs; `cargo run -- explore` writes it again");
    }
}

#[test]
fn the_csv_files_are_those_of_table_and_periods() {
    let run: Run = Run::explore("2,k k=3..9 n=5..40 --misere --grundy");
    assert_eq!(run.text("table.csv"), Run::new("table 2,k k=3..9 n=5..40 --misere --grundy").stdout);
    assert_eq!(run.text("periods.csv"), Run::new("periods 2,k k=3..9 --misere --grundy").stdout);
}

#[test]
#[ignore = "slow, so `.ci/run` runs it"]
fn the_picture_suits_the_number_of_parameters() {
    let pairs: [(&str, &str); 5] = [
        ("a,b a=1..5 b=a+1 n=1..40", "a,b a=1..5 b=a+1 n=1..40"),
        ("4,6,11,14", "4,6,11,14 --fold period"),
        ("squares", "squares n=0..599 --fold 30"),
        ("1,4,k k=5..9 n=1..70 --grundy", "1,4,k k=5..9 n=1..70 --color grundy"),
        ("a,b,9 a=1..7 b=a+1..8", "a,b,9 a=1..7 b=a+1..8 --color law"),
    ];
    for (explored, drawn) in pairs {
        let expected: Vec<u8> = Run::new(&format!("heatmap {drawn} -o map.png")).bytes("map.png");
        assert!(Run::explore(explored).files()[0] == expected, "{explored}");
    }
    // A family with one law shows its heaps, and one with several shows the laws.
    assert_has(
        &Run::explore("l..r l=1..6 r=l..8").text("report.md"),
        &["each row is the game for one value of r"],
    );
    assert_has(
        &Run::explore("1..b,c b=1..5 c=b+1..24").text("report.md"),
        &["which formula gives its period"],
    );
    assert_has(&Run::explore("a,b,c c=3..8 b=2..c-1 a=1..b-1").text("report.md"), &["One slice"]);
}

#[test]
fn the_command_in_the_report_reproduces_every_file() {
    let games: [&str; 5] = [
        "1 3 4 --letters NP",
        "k-2,k --misere --overshoot --grundy",
        "a,b b=a+1..a+4 --where 'a%2 == 1' --claim '-period < 0'",
        "1,K,K^2,... k=2..20 step 2 n=10^20..10^20+9",
        "k,squares k=2,3 --max-heaps 500",
    ];
    for game in games {
        let run: Run = Run::explore(game);
        let report: String = run.text("report.md");
        let command: &str = report.lines().find_map(|line| line.strip_prefix("nimscope explore ")).unwrap();
        assert!(Run::explore(command).files() == run.files(), "{command}");
    }
}

#[test]
fn ranges_left_out_are_chosen_and_stated() {
    assert_has(&Run::explore("k-4,k").stdout, &["k in 5..34 (default); n in 0..69 (default)"]);
    assert_has(&Run::explore("1,k k=7 n=0..9").stdout, &["k = 7; n in 0..9 First"]);
}

#[test]
fn a_refuted_claim_is_reported_with_status_1_and_the_files_are_still_written() {
    let run: Run = Run::explore("1,2,k k=3..9 --claim 'lose iff n%3==0' --claim 'preperiod == 0'");
    assert_eq!(run.status, 1);
    for text in [&run.stdout, &run.text("report.md")] {
        assert_has(text, &["refuted at k=3, n=3", "proved for every k ≥ 3"]);
    }
}

#[test]
fn nothing_unproved_is_called_proved() {
    let run: Run = Run::explore("'1..isqrt(n)' --max-heaps 2000");
    assert_has(&run.stdout, &["none", "2,000 heaps"]);
    assert!(!run.stdout.contains("proved") && !run.text("report.md").contains("proved"));
}

#[test]
fn different_rules_get_different_folders() {
    let rules: [&str; 7] = ["1,k", "1..k", "1,k+1", "1,k-1", "1,k --misere", "'1,k<5?2:3'", "'1,k>5?2:3'"];
    let explore = |folder: Folder, rule: &&str| Run::within(folder, &format!("explore {rule} k=2..4")).folder;
    let folder: Folder = rules.iter().fold(Folder::new(), explore);
    assert_eq!(fs::read_dir(folder.path("output")).unwrap().count(), rules.len());
}

#[test]
fn a_failed_run_leaves_old_files_whole_and_no_new_folder() {
    let good: Run = Run::explore("1,k k=2..5");
    let files: [Vec<u8>; 4] = good.files();
    let bad: Run = Run::within(good.folder, "explore 1,k k=2..9 --claim 'n/(k-7) < 99' --name game");
    assert!(bad.status == 2 && bad.files() == files);
    assert_eq!(fs::read_dir(bad.folder.path("output/game")).unwrap().count(), FILES.len());

    let errors: [(&str, &str); 5] = [
        ("1,k k=2..9 --claim 'n/(k-7) < 99'", "k=7"),
        ("1,k --name ../up", "--out-dir"),
        ("--name both", "one game"),
        ("1,k k=1..1000 n=0..1e9", "narrow"),
        ("1,k k=0..5", "--where"),
    ];
    for (arguments, fix) in errors {
        let run: Run = Run::new(&format!("explore {arguments}"));
        assert!(run.status == 2 && run.stderr.contains(fix), "{arguments}: {}", run.stderr);
        assert_eq!(run.folder.names().len(), 0);
    }
}

#[test]
fn text_stays_text_in_the_report() {
    let report: String = Run::explore("1,my_k*2*my_k my_k=1..3 n=0..3 --letters '|`'").text("report.md");
    assert_has(
        &report,
        &[r"# The subtraction game {1, my\_k\*2\*my\_k}", r"| my\_k=1 | \` | \| | \| | \` |"],
    );
}

#[test]
#[ignore = "slow, so `.ci/run` runs it"]
fn every_kind_of_game_is_explored_with_no_option() {
    for (words, name, header, said) in [
        ("wythoff", "wythoff", "x,y,win", "lie along the lines"),
        ("kayles", "kayles", "n,win,grundy", "period, so the repeat lines up"),
        ("grundys_game", "grundys_game", "n,win,grundy", "Each mark"),
        ("'(1,0),(0,1),(k,k)' --name a", "a", "k,x,y,win", "One slice"),
        ("'(1,0,0),(0,1,1)' --name a", "a", "x,y,z,win", "One slice"),
        (
            "'(a,b,c) -> {(a-i,b,c), (a+i,b-i,c), (a,b+i,c-i)} for i in 1..' --name a",
            "a",
            "a,b,c,win",
            "Each cell gives the c that makes its position lose",
        ),
        ("'left: 1,k; right: 2' --name a", "a", "k,n,win,outcome", "Outcome periods"),
        ("1,4 --score", "1-4-score", "n,score", "Each number is the points"),
        ("'n -> n-1, n+2 if n==4' --draws --name a", "a", "n,win,draw", "they draw"),
        ("4.3", "code-4-3", "n,win,grundy", "octal game"),
    ] {
        let folder = Folder::new();
        folder.out(&format!("explore {words}"));
        assert_eq!(folder.read(&format!("output/{name}/table.csv")).lines().next(), Some(header));
        assert!(folder.read(&format!("output/{name}/report.md")).contains(said), "{words}");
    }
}

#[test]
fn the_command_of_a_report_runs_even_if_its_rule_starts_with_a_minus() {
    let folder = Folder::new();
    folder.out("explore --name first --misere -- -1+k,2 k=2..6");
    let report = folder.read("output/first/report.md");
    let command = report.lines().find_map(|line| line.strip_prefix("nimscope explore ")).unwrap();
    folder.out(&format!("explore --name second {command}"));
    assert_eq!(folder.read("output/second/report.md"), report);
}
