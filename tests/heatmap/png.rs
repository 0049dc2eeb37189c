//! PNGs, decoded and compared with `table` and `periods` cell by cell.

use std::collections::{HashMap, HashSet};

use super::*;

#[test]
fn cells_equal_the_table() {
    let games: [(&str, usize); 6] = [
        ("1,2,k k=3..40 n=0..200", 201),
        ("'powers(k)' k=1..9 n=70..210 --misere", 141),
        ("2,k k=9,3,7 n=0..90 step 3 --overshoot", 31),
        ("1,4,k k=5..9 n=10^18..10^18+70", 71),
        ("1,3,k k=4..20 n=30,2,11,12,13 --where 'k%3 != 0'", 5),
        ("k,squares k=2..3 n=0..99", 100),
    ];
    for (game, heaps) in games {
        for value in ["win", "grundy", "move"].into_iter().take(if game.contains("squares") { 2 } else { 3 })
        {
            let image: Image = Image::of_cells(&format!("{game} --color {value}"));
            assert_eq!(image.width, heaps, "{game}");
            assert_same_pattern(&image.pixels, &column(&format!("table {game} --grundy --move"), value));
        }
    }
}

#[test]
fn losing_heaps_are_dark_whichever_way_they_are_asked_for() {
    let game: &str = "1,2,k k=3..9 n=0..30";
    let image: Image = Image::of_cells(game);
    let colours: HashMap<String, Colour> =
        assert_same_pattern(&image.pixels, &column(&format!("table {game}"), "win"));
    assert!(lightness(colours["0"]) + 1000 < lightness(colours["1"]));
    assert_eq!(Image::of_cells(&format!("{game} --color lose")).pixels, image.pixels);
}

#[test]
fn two_parameters_with_the_last_across_and_a_colour_for_points_outside() {
    let grid: &str = "a,b,30 a=1..10 b=a+1..12";
    let image: Image = Image::of_cells(&format!("{grid} --color period"));
    let mut periods = column(&format!("periods {grid}"), "period").into_iter();
    let cells = (1..=10).flat_map(|a| (2..=12).map(move |b| b > a));
    let expected: Vec<Option<String>> = cells.map(|inside| inside.then(|| periods.next().unwrap())).collect();
    assert_eq!((image.width, image.height), (11, 10));
    assert_same_pattern(&image.pixels, &expected);
}

#[test]
fn two_parameters_at_one_heap() {
    let grid: &str = "a,b a=1..9 b=1..14 n=100";
    assert_same_pattern(&Image::of_cells(grid).pixels, &column(&format!("table {grid}"), "win"));
}

#[test]
fn heaps_that_depend_on_the_parameter_leave_cells_outside() {
    let mut wins = column("table 1,2,k k=3..8 n=k..2k", "win").into_iter();
    let cells = (3..=8).flat_map(|k| (3..=16).map(move |n| (k..=2 * k).contains(&n)));
    let expected: Vec<Option<String>> = cells.map(|inside| inside.then(|| wins.next().unwrap())).collect();
    assert_same_pattern(&Image::of_cells("1,2,k k=3..8 n=k..2k").pixels, &expected);
}

#[test]
fn a_variable_that_follows_from_the_others_is_no_axis() {
    let grid: &str = "a,b a=1..9 b=2a+1 n=0..40";
    assert_same_pattern(&Image::of_cells(grid).pixels, &column(&format!("table {grid}"), "win"));
}

#[test]
fn the_rows_of_a_file_are_sorted_into_place() {
    let line = "heatmap 1,2,k --input - --color 'win == expected' --bare";
    assert_eq!(Folder::new().piped(line, "k,n,expected\n5,4,1\n3,4,1\n5,3,0\n3,1,1\n").out, "T F\n TT\n");
}

#[test]
fn only_the_cells_that_read_an_unproved_period_are_unknown() {
    let line: &str = "heatmap squares n=0..7 --color 'n%4 == 2 ? period : win' --bare";
    assert_eq!(Folder::new().out(line), "01?110?0\n");
}

#[test]
fn unknown_periods_have_a_colour_of_their_own() {
    let grid: &str = "'i^e for i in 1..' e=1..3";
    let proved: Vec<bool> = column(&format!("periods {grid} --max-heaps 5000"), "evidence")
        .iter()
        .map(|e| e == "proved")
        .collect();
    assert_same_pattern(&Image::of_cells(&format!("{grid} --max-heaps 5000 --color period")).pixels, &proved);
}

#[test]
fn claims_and_labels_colour_their_cells() {
    let game: &str = "1,2,k k=3..12 n=0..29";
    let wins: Vec<String> = column(&format!("table {game}"), "win");
    let holds: Vec<bool> = wins.iter().enumerate().map(|(at, win)| (win == "0") == (at % 3 == 0)).collect();
    assert_same_pattern(&Image::of_cells(&format!("{game} --color 'lose iff n%3==0'")).pixels, &holds);
    let labels: Vec<usize> =
        wins.iter().enumerate().map(|(at, win)| if win == "0" { 2 } else { at % 2 }).collect();
    for colour in [r#"lose ? "lost" : n%2 ? "odd" : "even""#, r#"lose ? "lost" : n%2"#] {
        assert_same_pattern(&Image::of_cells(&format!("{game} --color '{colour}'")).pixels, &labels);
    }
}

#[test]
fn folding_wraps_the_heaps_and_leaves_the_rest_of_the_last_row_outside() {
    let image: Image = Image::of_cells("1,3,4 n=5..50 --fold 10");
    let mut expected: Vec<String> = column("table 1,3,4 n=5..50", "win");
    expected.resize(50, "outside".to_owned());
    assert_eq!(image.width, 10);
    assert_same_pattern(&image.pixels, &expected);
}

#[test]
fn folding_by_the_period_lines_up_the_columns_after_the_preperiod() {
    for (colour, preperiod, period) in [("win", 12, 17), ("grundy", 18, 34)] {
        let image: Image = Image::of_cells(&format!("4,6,11,14 --fold period --color {colour}"));
        assert_eq!(image.width, period);
        let table: String = format!("table 4,6,11,14 n=0..{} --grundy", image.pixels.len() - 1);
        assert_same_pattern(&image.pixels, &column(&table, colour));
        let repeats = |heap: usize| image.pixels[heap] == image.pixels[heap + period];
        assert!(!repeats(preperiod - 1) && (preperiod..preperiod + 2 * period).all(repeats));
    }
}

#[test]
fn a_full_picture_holds_the_same_cells_in_their_frame() {
    let game: &str = "1,4,k k=5..30 n=0..80";
    let (cells, full): (Image, Image) =
        (Image::of_cells(game), Image::decode(&picture(&format!("{game} --cell 7"), "png")));
    let corner: usize = full.pixels.iter().position(|pixel| *pixel == cells.pixels[0]).unwrap();
    for (x, y) in (0..cells.height * 7).flat_map(|y| (0..cells.width * 7).map(move |x| (x, y))) {
        assert_eq!(full.pixels[corner + y * full.width + x], cells.pixels[y / 7 * cells.width + x / 7]);
    }
}

#[test]
fn a_pooled_pixel_shows_the_share_of_its_cells_that_lose() {
    let game: &str = "3,k k=4,50,51 n=0..19999";
    let image: Image = Image::decode(&picture(&format!("{game} --bare"), "png"));
    let pool: usize = image.comment.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert_eq!(image.width, 20_000_usize.div_ceil(pool));
    let wins: Vec<String> = column(&format!("table {game}"), "win");
    let share = |cells: &[String]| 10_000 * cells.iter().filter(|win| *win == "0").count() / cells.len();
    let shares: Vec<usize> = wins.chunks(20_000).flat_map(|row| row.chunks(pool).map(share)).collect();
    let rows = image.pixels.chunks(image.width).step_by(image.height / 3);
    let colours: HashMap<usize, Colour> =
        assert_same_pattern(&rows.flatten().copied().collect::<Vec<Colour>>(), &shares);
    assert!(
        colours
            .iter()
            .all(|(a, dark)| colours.iter().all(|(b, light)| a <= b || lightness(*dark) < lightness(*light)))
    );
}

#[test]
fn a_periodic_table_pools_to_one_flat_colour_even_at_ten_billion_cells() {
    let image: Image = Image::decode(&picture("1,2,k k=4..3001 step 3 n=0..9999999 --bare", "png"));
    let inner = image.pixels.chunks(image.width).flat_map(|row| &row[..row.len() - 1]);
    assert_eq!(inner.collect::<HashSet<&Colour>>().len(), 1);
}

#[test]
fn one_counterexample_among_millions_of_cells_is_visible() {
    let claim: &str = "(lose iff n%3==0) != (n==777777 and k==5)";
    let image: Image =
        Image::decode(&picture(&format!("1,2,k k=4,5 n=0..1e6 --bare --color '{claim}'"), "png"));
    let last_row: &[Colour] = &image.pixels[image.pixels.len() - image.width..];
    let marked = last_row.iter().filter(|pixel| lightness(**pixel) + 400 < lightness(image.pixels[0]));
    assert_eq!(marked.count(), 1);
}

#[test]
fn threads_do_not_change_a_byte() {
    let game: &str = "1,5,k k=6..2500 n=0..2200 --color 'grundy*k'";
    assert!(picture(&format!("{game} --threads 1"), "png") == picture(&format!("{game} --threads 3"), "png"));
}

#[test]
fn a_palette_can_be_a_list_of_colours() {
    assert_eq!(Image::of_cells("1 n=0..1 --palette '#000,#ffcc00'").pixels, [[0, 0, 0], [255, 204, 0]]);
}
