//! An impossible picture gets an error that says what to change, and leaves the old file whole.

use super::*;

#[test]
fn impossible_pictures_say_what_to_change() {
    let cases: [(&str, i32, &str); 15] = [
        ("1,2,k k=3..9 n=0..9 --where 'period == 99' -o map.png", 2, "no cell"),
        ("a,b a=1..3 b=1..3 n=0..9 -o map.png", 2, "a, b and n"),
        ("a,b,c a=1..3 b=1..3 c=1..3 --color period -o map.png", 2, "one value"),
        ("1,2,k k=3..9999 n=0..1e6 --cell 1 -o map.png", 2, "leave out --cell"),
        ("1,2,k k=3..99 n=0..99 --cell 4000000000 -o map.png", 2, "use --cell 71"),
        ("1,2,k k=3..9 n=0..9 --cell 0 -o map.png", 2, "--cell"),
        ("1,2,k k=3..9 n=0..9 --cell 3", 2, "-o"),
        ("1,2,k k=3..9 n=0..9 -o map.jpg", 2, ".png"),
        ("1,2,k k=3..9 -o map.png", 2, "n=0.."),
        ("1,2,k k=3..9 n=0..99 --fold 5 -o map.png", 2, "one value"),
        ("1,2 n=0..99 --fold 0 -o map.png", 2, "period"),
        ("1,2 n=10^40..10^40+9 -o map.png", 2, "table"),
        ("squares --fold period -o map.png", 3, "--fold 100"),
        ("1,2,k k=3..9 n=0..9 --palette jet -o map.png", 2, "viridis"),
        ("1,2,k k=3..9 n=0..9 --color 'n/(k-5)' -o map.png", 2, "k=5"),
    ];
    let folder = Folder::new();
    folder.write("map.png", "old");
    for (arguments, status, fix) in cases {
        let ran = folder.run(&format!("heatmap {arguments}"));
        assert!(ran.status == Some(status) && ran.err.contains(fix), "{arguments}: {}", ran.err);
    }
    assert_eq!((folder.names().len(), folder.read("map.png").as_str()), (1, "old"));
}

#[test]
fn a_png_warns_of_characters_that_its_font_lacks() {
    let ran = Folder::new().run("heatmap 1,2 n=0..9 --title \u{10fffd} -o map.png");
    assert!(ran.status == Some(0) && ran.err.contains("fonts-noto-cjk") && ran.err.contains("--font"));
}
