//! Heatmaps drawn as text.

use unicode_width::UnicodeWidthStr;

use super::*;

fn in_window(arguments: &str, settings: &[(&str, &str)]) -> String {
    let folder = Folder::new();
    let mut command = folder.command(&format!("heatmap {arguments}"));
    let ran = Ran::from(
        command.envs([("COLUMNS", "80"), ("LINES", "24")]).envs(settings.to_vec()).output().unwrap(),
    );
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    ran.out
}

fn without_colours(text: &str) -> String {
    text.split('\x1b')
        .enumerate()
        .map(|(at, part)| if at == 0 { part } else { part.split_once('m').unwrap().1 })
        .collect()
}

#[test]
fn letters_equal_the_table() {
    let game: &str = "1,2,k k=3..60 n=0..150";
    let letters: String = column(&format!("table {game}"), "win")
        .iter()
        .map(|win| if win == "1" { 'W' } else { 'L' })
        .collect();
    assert_eq!(Folder::new().out(&format!("heatmap {game} --bare")).replace('\n', ""), letters);
    assert!(in_window("1,2,k k=3..4 n=0..8 --letters NP", &[]).contains("3 PNNNPNNNP\n4 PNNPNNPNN\n"));
}

#[test]
fn colour_is_used_unless_no_color_is_set() {
    let game: &str = "1,2,k k=3..9 n=0..20";
    assert!(in_window(game, &[("CLICOLOR_FORCE", "1")]).contains("\x1b[48;5;"));
    assert!(in_window(game, &[("CLICOLOR_FORCE", "1"), ("COLORTERM", "truecolor")]).contains("\x1b[48;2;"));
    assert_eq!(in_window(game, &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), in_window(game, &[]));
    assert!(!in_window(&format!("{game} --title '\x1b[2J'"), &[]).contains('\x1b'));
}

#[test]
fn every_kind_of_picture_fits_the_window() {
    let pictures: [&str; 7] = [
        "1,2,k k=3..17 n=0..76",
        "1,2,k k=3..500 n=0..1e5",
        "1,2,k k=10^9..10^9+99 n=10^18..10^18+999 --color grundy",
        "a,b,50 a=1..48 b=a+1..49 --color period",
        "a,b,9 a=1..8 b=1..8 --color period",
        "1,2,k k=3..99 n=0..99 --color 'win ? \"Alice\" : \"Bob\"'",
        "13,24,42,53,66 n=0..1e4 --fold 100 --misere --overshoot",
    ];
    for (arguments, force) in pictures.into_iter().flat_map(|arguments| [(arguments, "0"), (arguments, "1")])
    {
        let text: String = without_colours(&in_window(arguments, &[("CLICOLOR_FORCE", force)]));
        assert!(text.lines().count() < 24 && text.lines().all(|line| line.width() <= 80), "{text}");
    }
    assert!(in_window(pictures[1], &[]).contains("Each character holds"));
}
