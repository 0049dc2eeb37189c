//! The command: its formats, its files and its errors.

use nimscope::Convention;
use serde_json::{Value, json};

use crate::definition;
use crate::folder::{Folder, Ran};

/// The exit status, standard output and standard error.
fn nimscope(arguments: &[&str]) -> (i32, String, String) {
    let Ran { status, out, err } = Folder::new().run(&shlex::try_join(arguments.iter().copied()).unwrap());
    (status.unwrap(), out, err)
}

fn attempt(words: &str) -> (i32, String, String) {
    nimscope(&["discover"].into_iter().chain(words.split(' ')).collect::<Vec<&str>>())
}

fn discover(words: &str) -> String {
    let (status, out, errors) = attempt(words);
    assert_eq!(status, 0, "{words}: {errors}");
    out
}

fn parsed(words: &str) -> Value {
    serde_json::from_str(&discover(&format!("{words} --format json"))).unwrap()
}

fn check(words: &str, claim: &str) -> i32 {
    nimscope(&["check", "--claim", claim].into_iter().chain(words.split(' ')).collect::<Vec<&str>>()).0
}

#[test]
fn json_gives_the_cases_and_the_weakest_evidence() {
    let formula: Value = parsed("1,2,k");
    let cases: Vec<Value> = formula["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| json!([case["residues"], case["period"], case["word"]]))
        .collect();
    assert_eq!(cases, [json!([[1, 2], "3", "(LWW)…"]), json!([[0], "k+1", "((LWW)^(k/3) W)…"])]);
    assert_eq!(formula["cases"][1]["loses_iff"], "n % (k+1) % 3 == 0 and n % (k+1) != k");
    assert_eq!((&formula["evidence"], &formula["exceptions"]), (&json!("proved"), &json!([])));

    let mixed: Value = parsed("4,6,10,k");
    let fitted: &Value = mixed["cases"].as_array().unwrap().last().unwrap();
    assert_eq!((&mixed["evidence"], &mixed["cases"][0]["evidence"]), (&json!("fitted"), &json!("proved")));
    let (used, unused) =
        (fitted["fitted_on"].as_array().unwrap(), fitted["confirmed_on"].as_array().unwrap());
    assert!(used.len() == 3 && unused.len() > 6 && used.iter().all(|k| !unused.contains(k)));
}

#[test]
fn check_accepts_each_emitted_claim() {
    for (words, ranges) in [
        ("cf1194d", "k=1..60 n=0..300"),
        ("powers(k) --misere", "k=1..30 n=0..1000"),
        ("3..k", "k=1..30 n=0..100"),
        ("1,8,k --overshoot", "k=1..90 n=0..600"),
        ("2,3,5,7,k --grundy", "k=1..90 n=0..400"),
        ("1,2,3*e+1 --grundy", "e=1..20 n=0..200"),
        ("a,b,m a=1 b=14", "m=1..250 n=0..2500"),
        ("2,5,k,2k+1", "k=1..60 n=0..900"),
        ("k,2k+1,3k+1", "k=1..40 n=0..7000"),
        ("3,7,10,k", "k=1..400"),
        ("2,4,7", "n=0..50"),
        ("1,5000", "n=0..20000"),
    ] {
        let claim: String = discover(&format!("{words} --emit claim"));
        let ranges: &str = if claim.contains("lose") || claim.contains("grundy ==") {
            ranges
        } else {
            ranges.split(' ').next().unwrap()
        };
        assert_eq!(
            check(&format!("{} {ranges}", words.replace(" --grundy", "")), claim.trim()),
            0,
            "{words}: {claim}"
        );
    }
    assert_eq!(check("1,2,k+1 k=1..9 n=0..30", discover("1,2,k --emit claim").trim()), 1);
}

/// Each line of the printed proof is read back and tried on the definition's table.
#[test]
fn the_two_steps_are_true_as_printed() {
    for (words, fixed, misere) in
        [("1,2,k", [1, 2], false), ("2,5,k", [2, 5], false), ("1,4,k --misere", [1, 4], true)]
    {
        let report: String = discover(&format!("{words} --format md"));
        for part in report.split("#### For `k ≡ ").skip(1) {
            let numbers =
                part.split(['(', ')']).take(2).flat_map(|text| text.split(|c: char| !c.is_ascii_digit()));
            let numbers: Vec<i128> = numbers.filter_map(|number| number.parse().ok()).collect();
            let k: i128 = numbers[0] + 12 * numbers[numbers.len() - 1];
            let loses: Vec<bool> =
                definition(&[fixed[0], fixed[1], k], Convention::NORMAL.with_misere(misere), 1000)
                    .iter()
                    .map(|&g| g == 0)
                    .collect();
            let mut explained: Vec<bool> = loses[..600].to_vec();
            for line in part.lines().filter(|line| line.starts_with("- ")) {
                let formulas: Vec<&str> = line.split('`').skip(1).step_by(2).collect();
                let (size, condition): (usize, &str) = match formulas[..] {
                    _ if line.contains("no move") => (0, formulas[0]),
                    ["k", condition, ..] => (k as usize, condition),
                    _ => (formulas[0].parse().unwrap(), formulas[1]),
                };
                let named = |name: &str| part_of(line, name).or_else(|| part_of(part, name)).unwrap_or("0");
                let spelt = condition.split_inclusive(|c: char| !c.is_alphabetic()).map(|token| match token
                    .split_at(token.len().min(1))
                {
                    (name @ ("m" | "r"), rest) if !rest.starts_with(char::is_alphabetic) => {
                        format!("({}){rest}", named(name))
                    }
                    _ => token.to_owned(),
                });
                let holds: String = nimscope(&[
                    "solve",
                    "k",
                    &format!("k={k}"),
                    "n=0..599",
                    "--print",
                    &spelt.collect::<String>(),
                ])
                .1;
                assert_eq!(holds.lines().count(), 600, "{line}");
                for (heap, holds) in holds.lines().map(|truth| truth == "1").enumerate() {
                    if line.starts_with("- taking") {
                        assert!(
                            holds == loses[heap + size] && !(holds && loses[heap]),
                            "{line} at k={k}, n={heap}"
                        );
                    } else if holds {
                        assert!(
                            if size == 0 { heap < fixed[0] as usize } else { loses[heap - size] },
                            "{line} at k={k}, n={heap}"
                        );
                        explained[heap] = true;
                    }
                }
            }
            assert!(explained.iter().all(|&heap| heap), "{part}");
        }
        assert!(report.matches("#### For `k ≡ ").count() >= 3);
    }
}

/// What follows "`name = ".
fn part_of<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split_once(&format!("`{name} = "))?.1.split('`').next()
}

#[test]
fn a_range_only_says_where_the_free_parameter_starts() {
    let formula: Value = parsed("2,3,5,7,k k=11.. --grundy");
    assert_eq!((&formula["from"], &formula["exceptions"]), (&json!(11), &json!([])));
    assert_eq!(parsed("a,b,k a=2 b=5 k=1..9")["cases"], parsed("2,5,k")["cases"]);
}

#[test]
fn a_survey_has_a_row_for_each_family_whatever_the_threads() {
    let survey: String = discover("a,b,k b=2..16 a=1..b-1 --threads 1");
    assert_eq!((survey.lines().count(), survey.matches(",proved,").count()), (121, 120));
    assert!(survey.starts_with("b,a,evidence,cases,exceptions,degree,formula\n2,1,proved,2,0,1,"));
    assert_eq!(discover("a,b,k b=2..16 a=1..b-1 --threads 3"), survey);
    assert_eq!(discover("a,k a=1..9 --where a%4==0").lines().count(), 3);
}

#[test]
fn files_are_written_whole_in_the_format_of_their_extension() {
    let folder: tempfile::TempDir = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let read = |name: &str| std::fs::read_to_string(path(name)).unwrap();
    for (name, option) in
        [("f.md", "--format md"), ("f.tex", "--format tex"), ("f.py", "--emit python"), ("f.c", "--emit c")]
    {
        assert_eq!(nimscope(&["discover", "1,4,k", "-o", &path(name), "--smt", &path("f.smt2")]).0, 0);
        assert_eq!(read(name), discover(&format!("1,4,k {option}")));
    }
    assert_eq!(read("f.smt2"), discover("1,4,k --smt -"));
    let before: String = read("f.smt2");
    assert_eq!(nimscope(&["discover", "k,k^2", "--smt", &path("f.smt2")]).0, 3);
    assert_eq!(nimscope(&["discover", "1,2,k", "--smt", &path("f.smt2"), "-o", &path("./f.smt2")]).0, 2);
    assert_eq!((read("f.smt2"), folder.path().read_dir().unwrap().count()), (before, 5));
}

#[test]
fn finding_nothing_exits_3_and_says_what_was_tried() {
    for (words, told) in [
        ("squares,k", "polynomials up to degree 4"),
        ("1..n/k", "linear in k"),
        ("squares,k --format json", "\"evidence\": \"none\""),
        ("squares,k --emit c", "--effort"),
        ("squares", "has no period"),
        ("13,24,42,53,66", "8265820"),
    ] {
        let (status, out, errors) = attempt(words);
        assert!(status == 3 && format!("{out}{errors}").contains(told), "{words}: {status} {out}{errors}");
    }
}

#[test]
fn bad_input_is_refused_with_the_fix() {
    for (words, told) in [
        ("a,b,c,k", "at most 4 variables"),
        ("100-k", "nimscope periods"),
        ("0,k", "at least 1 token"),
        ("1,2,k k=-3..3", "starts at -3"),
        ("1,2,k k=9..3", "has no value"),
        ("a,k a=1..3 --where k>3", "k=11.."),
        ("1,2,k --format csv", "nimscope periods"),
        ("a,k a=1..3 --emit c", "survey"),
        ("a,k a=1..3 --where a>5", "no point"),
        ("1,10^25 --emit c", "--emit python"),
    ] {
        let (status, out, errors) = attempt(words);
        assert!(status == 2 && out.is_empty() && errors.contains(told), "{words}: {status} {out}{errors}");
    }
}

#[test]
fn the_proof_knows_that_heap_0_wins_in_misere_play() {
    let proof: String = discover("2,k --misere --overshoot --proof").replace('\n', " ");
    assert!(proof.contains("leaves heap 0, which wins") && !proof.contains("has its value"), "{proof}");
}
