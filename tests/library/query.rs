//! The typed queries.

use std::sync::{Arc, Mutex};

use nimscope::io::Input;
use nimscope::query::{
    self, Cell, Context, Discover, Explore, FieldKind, Play, Progress, Quantity, Request, Standing,
};
use nimscope::render::{self, Format, WIN_LOSE};
use nimscope::{Convention, ErrorKind, Evidence, Setting};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn request(game: &str, values: &[(&str, &str)]) -> Request {
    values.iter().fold(Request::new(game).unwrap(), |request, (name, values)| request.with(name, values))
}

fn columns(rows: &query::Rows) -> Vec<Vec<Cell>> {
    let all = rows.collect().unwrap();
    (0..rows.heading.fields.len()).map(|field| all.column(field).collect()).collect()
}

fn text(rows: &query::Rows, format: Format) -> String {
    let mut bytes = Vec::new();
    let keep = |more: &[u8]| {
        bytes.extend(more);
        Ok(())
    };
    render::rows(rows, format, WIN_LOSE, keep).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn cells_are_typed() {
    let rows =
        query::table(&request("1,2", &[("n", "4,10^40")]), &[Quantity::Win, Quantity::Move], &Context::new())
            .unwrap();
    assert_eq!(rows.heading.fields[1], ("win".to_string(), FieldKind::Outcome));
    assert_eq!(columns(&rows)[0], [Cell::Integer(4), Cell::Big(format!("1{:040}", 0).parse().unwrap())]);
    let rows = query::periods(&request("squares", &[]), Default::default(), &Context::new()).unwrap();
    assert_eq!(
        columns(&rows).concat(),
        [Cell::Unknown, Cell::Unknown, Cell::Evidence(Evidence::Aperiodic), Cell::Unknown]
    );
    let rows = query::records("1", &Default::default(), &Context::new()).unwrap();
    assert_eq!(columns(&rows)[2], [Cell::Text("1".into())]);
    let rows = query::count(&request("1,k", &[("k", "2,3"), ("n", "1..6e30")]), &Context::new()).unwrap();
    assert_eq!(columns(&rows)[1], [2, 3].map(|count| Cell::Integer(count * 10i128.pow(30))));
}

#[test]
fn text_stays_text_in_rows() {
    let print = r#"win ? 'a,"b"' : '7'"#;
    let rows = query::evaluate(&request("1", &[("n", "0,1")]), print, None, &Context::new()).unwrap();
    let csv = text(&rows, Format::Csv);
    let read: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .map(|row| row.unwrap()[1].to_string())
        .collect();
    assert_eq!(read, ["7", r#"a,"b""#]);
    let json: serde_json::Value = serde_json::from_str(&text(&rows, Format::Json)).unwrap();
    assert_eq!([&json[0][print], &json[1][print]], ["7", r#"a,"b""#]);
}

#[test]
fn a_counterexample_is_data() {
    let grid = request("1,2,k", &[("k", "3..9"), ("n", "0..99")]);
    let checked = query::check(&grid, &["lose iff n%3==0", "preperiod == 0"], None, &Context::new()).unwrap();
    assert!(
        checked.verdicts.iter().map(|verdict| verdict.standing()).eq([Standing::Refuted, Standing::Holds])
    );
    let found = checked.verdicts[0].counterexample.as_ref().unwrap();
    assert_eq!((found.place.get("k"), found.play), (Some(&Cell::Integer(3)), Some(Play::Wins(Some(3)))));
    assert_eq!(
        found.sides,
        [("lose".to_string(), Cell::Integer(0)), ("n%3==0".to_string(), Cell::Integer(1))]
    );
    assert_eq!(
        (&found.nearby[4].values[..], found.nearby[4].holds),
        (&[(Quantity::Win, Some(0))][..], Some(Some(false)))
    );
}

#[test]
fn an_error_has_its_place_span_and_fix() {
    let grid = request("1,k", &[("k", "2..3"), ("n", "0..999")]);
    let error = query::check(&grid, &["1/(n+k-700) < 2"], None, &Context::new()).unwrap_err();
    assert_eq!(
        (error.place().to_string(), error.span()),
        ("k=2, n=698".to_string(), Some(("1/(n+k-700) < 2", 0..11)))
    );
    assert_eq!(error.cause().to_string(), "division by zero");
    assert!(error.fixes()[0].settings().eq([Setting::Where]));
    assert!(error.fixes()[0].spelled(|setting| setting.name() + "=").ends_with("with where="));

    let mut from_file = request("1,k", &[]);
    from_file.input = Some(Input::new("points.csv", b"k\n3\n2.5\n").unwrap());
    let error = query::periods(&from_file, Default::default(), &Context::new()).err().unwrap();
    assert_eq!(error.file(), Some(("points.csv", Some(3))));
}

#[test]
fn limits_come_from_the_context() {
    let mut context = Context::new();
    context.limits.cells = 9;
    let error = query::table(&request("1", &[("n", "0..9")]), &[Quantity::Win], &context)
        .unwrap()
        .collect()
        .unwrap_err();
    assert!(error.fixes()[0].settings().any(|setting| setting == Setting::MaxCells));
}

#[test]
fn progress_rises_to_the_total() {
    let (seen, mut context) = (Arc::new(Mutex::new(Vec::new())), Context::new());
    let kept = seen.clone();
    context.progress = Some(Arc::new(move |progress| kept.lock().unwrap().push(progress)));
    query::periods(&request("1,k", &[("k", "1..500")]), Default::default(), &context)
        .unwrap()
        .collect()
        .unwrap();
    let seen = seen.lock().unwrap();
    assert_eq!(seen[0], Progress::Started { unit: ["point", "points"], done: 0, total: Some(500) });
    let done: Vec<_> = seen
        .iter()
        .filter_map(|&report| if let Progress::Reached(done) = report { Some(done) } else { None })
        .collect();
    assert!(done.is_sorted() && done.len() > 1 && done.last() == Some(&500));
}

#[test]
fn reading_a_table_of_values_can_be_cancelled() {
    let context = Context::new();
    context.cancel.cancel();
    let error =
        Request::read_values("mine.txt", "0 1 2 0 1 2".as_bytes(), &Default::default(), &context).err();
    assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Cancelled));
}

/// Each of these would take days.
#[test]
fn every_query_can_be_cancelled() {
    let context = |threads| {
        let mut context = Context::new();
        let cancel = context.cancel.clone();
        context.threads = Some(threads);
        context.progress = Some(Arc::new(move |_| cancel.cancel()));
        context
    };
    let (cells, games) = (request("1,2", &[("n", "0..1e12")]), request("1,k", &[("k", "1..1e12")]));
    for threads in [1, 3] {
        let stopped = [
            query::table(&cells, &[Quantity::Win], &context(threads)).unwrap().for_each(|_| Ok(())).err(),
            query::periods(&games, Default::default(), &context(threads)).unwrap().collect().err(),
            query::check(&cells, &["win or lose"], None, &context(threads)).err(),
            query::solve(&cells, None, false, &context(threads)).unwrap().for_each(|_| Ok(())).err(),
            query::records("60", &Default::default(), &context(threads)).unwrap().collect().err(),
            query::heatmap(&cells, "win", None, &context(threads))
                .unwrap()
                .cells(query::Xy { x: 1 << 30, y: 1 })
                .err(),
            Explore::new(&request("1,k", &[]), &["win"], false, &context(threads)).unwrap().run().err(),
            Discover::new(&request("a,k", &[("a", "1..1e9")]), Quantity::Win, 1, &context(threads))
                .unwrap()
                .survey(nimscope::render::formula::brief)
                .unwrap()
                .collect()
                .err(),
        ];
        assert_eq!(stopped.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::Cancelled); 8]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_reused_solution_answers_as_a_fresh_one(
        game in prop::sample::select(&["2,5,7", "3,300000", "1..90", "squares", "powers(3)", "2,4,6,...", "1,primes", "1..n/2", "divisors(n) except n", "1,9/(n-700)"][..]),
        (misere, overshoot, trusts, grundy) in any::<(bool, bool, bool, bool)>(),
        heaps in prop::collection::vec(prop_oneof![3 => 0..40u64, 3 => 0..3000u64, 1 => Just(1 << 60)], 2..7),
    ) {
        let mut shared = Context::new();
        shared.limits.heaps = Some(1000);
        for heap in heaps {
            let mut request = Request::new(game).unwrap().with("n", heap);
            (request.convention, request.trusts_observed) = (Convention::NORMAL.with_misere(misere).with_overshoot(overshoot), trusts);
            let mut fresh = Context::new();
            fresh.limits = shared.limits;
            let [reused, afresh] = [&shared, &fresh].map(|context| {
                let mut found = String::new();
                let keep = |positions| {
                    found = format!("{positions:?}");
                    Ok(())
                };
                query::solve(&request, None, grundy, context).unwrap().for_each(keep).map_or_else(|error| error.to_string(), |()| found)
            });
            prop_assert_eq!(reused, afresh);
        }
    }
}

/// Explores a game, and returns what was found with its picture as an SVG.
fn explored(request: &Request) -> (query::Exploration, String) {
    let found = query::Explore::new(request, &[""; 0], false, &Context::new()).unwrap().run().unwrap();
    let drawing = render::exploration_picture(&found, render::Medium::Svg, &Default::default()).unwrap();
    (found, String::from_utf8(drawing.bytes).unwrap())
}

#[test]
fn the_picture_of_nim_gives_the_third_heap_that_loses() {
    let nim = Request::new("(x,y,z) -> {(x-i,y,z), (x,y-i,z), (x,y,z-i)} for i in 1..").unwrap();
    let (found, svg) = explored(&nim.with("x", "0..5").with("y", "0..5").with("z", "0..6"));
    let expected = (0..36).map(|cell| (cell / 6) ^ (cell % 6));
    let expected = expected.map(|z| if z <= 6 { query::Tile::Value(z) } else { query::Tile::Unknown });
    assert!(found.heatmap.cells(query::Xy { x: 1, y: 1 }).unwrap().tiles().eq(expected));
    assert!(svg.contains("no z in 0..6 loses"));
}

#[test]
fn the_picture_of_sectors_has_their_borders() {
    let (_, svg) =
        explored(&Request::new("(1,2),(2,1),(2,2)").unwrap().with("x", "0..15").with("y", "0..15"));
    assert!(svg.contains("the border of a sector"));
    assert_eq!(svg.matches("<line").count(), 2);
}

#[test]
fn the_explorer_finds_a_winning_line_for_each_heap_that_wins() {
    use nimscope::explorer::{Message, Route};
    use serde_json::{Value, json};

    let ask = |route: &str, message: Value| {
        let message = Message::parse(message.to_string().as_bytes()).unwrap();
        Route::named(route).unwrap().answer(message, 1, Default::default()).unwrap()
    };
    for (game, misere) in [("1,2,k", false), ("1,4,k", false), ("2,k", true)] {
        let question =
            |values: Value| json!({ "game": game, "convention": { "misere": misere }, "values": values });
        let formula = ask("formula", json!({ "question": question(json!([["k", "5.."]])) }));
        let formula: Value = serde_json::from_slice(&formula).unwrap();
        let lines = formula["strategies"][0].as_array().unwrap();
        let conditions = Vec::from_iter(lines.iter().map(|line| &line["when"]));
        let grid = question(json!([["k", "20..39"], ["n", "0..99"]]));
        let numbers = ask("regions", json!({ "question": grid, "conditions": conditions }));

        let mut request = Request::new(game).unwrap().with("k", "20..39").with("n", "0..99");
        request.convention.misere = misere;
        let table = query::table(&request, &[Quantity::Win], &Context::new()).unwrap().collect().unwrap();
        let wins = Vec::from_iter(table.column(2).map(|win| win == Cell::Integer(1)));
        for (cell, number) in numbers.into_iter().enumerate() {
            let (k, n) = (20 + cell / 100, cell % 100);
            let words = lines[usize::from(number) - 1]["words"].as_str().unwrap();
            match words.split_once("ake `").map(|(_, rest)| rest.split('`').next().unwrap()) {
                Some(size) => {
                    let size = size.parse().unwrap_or(k);
                    assert!(size <= n && !wins[cell - size], "{game} at k={k}, n={n}: {words}");
                }
                None => assert!(!wins[cell] || (misere && n < 2), "{game} at k={k}, n={n}"),
            }
        }
    }
}
