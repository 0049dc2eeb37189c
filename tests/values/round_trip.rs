//! Whatever `table` writes reads back as the same game.

use crate::folder::Folder;

/// Writes `game` with each of the `layouts`, and compares what the `shown` values are in the file and in the game.
#[track_caller]
fn assert_reads_back(game: &str, layouts: &[&str], shown: &str) {
    let folder = Folder::new();
    let columns = |csv: &str, count: usize| -> Vec<String> {
        csv.lines().map(|line| Vec::from_iter(line.split(',').take(count)).join(",")).collect()
    };
    let original = folder.out(&format!("table {game} {shown}"));
    let width = original.lines().next().unwrap().split(',').count();
    for layout in layouts {
        for format in ["csv", "text", "md"] {
            let written = folder.out(&format!("table {game} {layout} --format {format}"));
            let ran = folder.piped(&format!("table --values - {shown}"), &written);
            assert_eq!(ran.status, Some(0), "{game} {layout} as {format}: {}\n{written}", ran.err);
            let (mut found, mut expected) = (columns(&ran.out, width), columns(&original, width));
            // A table of Grundy values or scores shows them as `value`, in place of `win` or `score`.
            if let Some(place) = found[0].split(',').position(|name| name == "value") {
                let without = |line: &String| {
                    Vec::from_iter(
                        line.split(',')
                            .enumerate()
                            .filter(|&(column, _)| column != place)
                            .map(|(_, cell)| cell),
                    )
                    .join(",")
                };
                if shown.is_empty() {
                    found[0] = found[0].replace("value", "score");
                } else {
                    (found, expected) =
                        (found.iter().map(without).collect(), expected.iter().map(without).collect());
                }
            }
            assert_eq!(found, expected, "{game} {layout} as {format}:\n{written}");
        }
    }
}

#[test]
fn wins_read_back() {
    for game in [
        "1,3,4 n=0..70",
        "1,3,4 n=5..9 --misere",
        "'1,3,5,...' n=10^20..10^20+30",
        "1,2,k k=3 n=0..40",
        "1,2,k k=3,6,9 n=0..2",
        "a,max_b a=1..2 max_b=3..40 n=0..33",
        "1,k+5 k=-2..2 n=0,5,10,15",
        "wythoff x=0..5 y=0..30",
        "wythoff y=0..3 x=0..5",
    ] {
        assert_reads_back(game, &["", "--next", "--letters NP", "--wide"], "");
    }
    for game in [
        "1,3,4 n=7",
        "1,2,k k=3..5 n=6",
        "1,2,k k=3..5 n=0..k",
        "0.77 n=0..40",
        "squares n=0..99 --where lose",
    ] {
        assert_reads_back(game, &["", "--next"], "");
    }
}

#[test]
fn grundy_values_read_back() {
    for game in [
        "1,3,4 n=0..70",
        "1,2,3 n=0..9 --misere",
        "nim n=0..9",
        "1,2,k k=3..6 n=0..40",
        "wythoff x=0..9 y=0..9",
    ] {
        assert_reads_back(
            game,
            &["--grundy", "--grundy --next", "--grundy --letters AB", "--grundy --wide"],
            "--grundy",
        );
    }
}

#[test]
fn a_variable_may_have_a_name_that_is_usual_for_values() {
    for name in ["score", "sg", "losing", "dp"] {
        for game in [
            format!("1,{name} {name}=2..3 n=0..9"),
            format!("'{name} -> {name}-1, {name}-2' {name}=0..9"),
            format!("'(x,{name}) -> (x-1,{name}), (x,{name}-2)' x=0..3 {name}=0..9"),
            format!("'(x,{name}) -> (x-1,{name}), (x,{name}-2)' x=0..9 {name}=3"),
        ] {
            assert_reads_back(&game, &[""], "");
            assert_reads_back(&game, &["--grundy"], "--grundy");
        }
    }
}

/// A script may put `score` in the corner for its values, so only a caption settles what the word means.
#[test]
fn a_corner_that_could_name_the_values_or_a_parameter_is_never_guessed() {
    let folder = Folder::new();
    let game = "table 1,score score=2..3 n=0..9 --grundy";
    let expected = folder.out(game);
    let grundy_values =
        |csv: &str| Vec::from_iter(csv.lines().map(|line| line.rsplit(',').next().unwrap().to_string()));
    for (file, options) in
        [("wide.txt", ""), ("wide.md", ""), ("wide.csv", "--fields score,n,grundy --labels both")]
    {
        folder.out(&format!("{game} --wide -o {file}"));
        let found = folder.out(&format!("table --values {file} --grundy {options}"));
        assert!(found.starts_with("score,n,value,grundy"), "{file}: {found}");
        assert_eq!(grundy_values(&found), grundy_values(&expected), "{file}");
    }
    folder.refuses("table --values wide.csv", "--fields score,n,grundy --labels both");
    folder.refuses("table --values wide.csv", "--fields x,y,score --labels both");
}

#[test]
fn outcomes_read_back() {
    for game in [
        "'left: 1,2; right: 1,3' n=0..40",
        "'left: 1,k; right: 2,3' k=2..4 n=0..40",
        "'left: 1; right: 2' n=9..20",
    ] {
        assert_reads_back(game, &["", "--next", "--wide"], "");
    }
}

#[test]
fn draws_read_back() {
    let game = "'n -> n-k, n+1 if n%4==1, n-1 if n%4==2' k=3..4 n=0..40 --draws";
    assert!(Folder::new().out(&format!("table {game}")).contains(",0,1\n"));
    assert_reads_back(game, &["", "--next --remoteness", "--wide"], "");
}

/// The zeros of such a table are losses or draws, so it must not be taken to say who loses.
#[test]
fn zeros_and_ones_of_a_game_with_draws_give_only_its_wins() {
    let (folder, game) = (Folder::new(), "'n -> n-3, n+1 if n%4==1, n-1 if n%4==2' n=0..20 --draws");
    let lettered = folder.out(&format!("table {game} --wide --format md"));
    folder
        .write("wide.md", &lettered.replace(" W |", " 1 |").replace(" L |", " 0 |").replace(" D |", " 0 |"));
    let wins: String = folder
        .out(&format!("table {game}"))
        .lines()
        .map(|line| line.rsplit_once(',').unwrap().0.to_string() + "\n")
        .collect();
    assert_eq!(folder.out("table --values wide.md"), wins);
    folder.refuses("check --values wide.md --claim lose", "this table has no `lose`");
}

#[test]
fn scores_read_back() {
    for game in
        ["1,3,4 n=0..40 --score", "2,k k=3..5 n=0..40 --score", "'n -> n-1 scores -2, n-3 scores 1' n=0..30"]
    {
        assert_reads_back(game, &["", "--wide"], "");
    }
    let folder = Folder::new();
    folder.out("table 1 n=0..9 --score -o scores.txt");
    folder.out("check --values scores.txt --claim 'score == n%2'");
}
