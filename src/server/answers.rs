//! The answer of each route.

use serde_json::{Map, Value, json};

use super::question::{Kind, Question};
use super::work::{Budget, Pace};
use crate::query::{
    self, Analysis, Answers, Discover, Explore, PeriodsOptions, Proof, Quantity, Reply, Request, Standing, Xy,
};
use crate::render::formula::{self, Product};
use crate::render::{self, Format, Markup, Medium, PictureStyle, WIN_LOSE};
use crate::{Error, Phrase, Result, Setting};

type Answer = fn(&Question, &Budget) -> Result<Vec<u8>>;

pub(super) const ROUTES: [(&str, Pace, Answer); 10] = [
    ("outline", Pace::Quick, outline),
    ("number", Pace::Quick, number),
    ("command", Pace::Quick, command),
    ("picture", Pace::Quick, picture),
    ("turn", Pace::Quick, turn),
    ("why", Pace::Slow, why),
    ("period", Pace::Slow, period),
    ("formula", Pace::Slow, discover),
    ("proof", Pace::Slow, proof),
    ("download", Pace::Slow, download),
];

/// More than a screen has pixels.
const MOST_TILES: u128 = 1 << 23;
const MOST_MOVES: usize = 300;
/// A download is held in memory.
const MOST_ROWS: u128 = 2_000_000;

fn encoded(answer: &Value) -> Result<Vec<u8>> {
    Ok(answer.to_string().into_bytes())
}

/// The page has one setting for all limits.
pub(super) fn failure(error: &Error) -> Value {
    let is_limit = |own: Setting| {
        matches!(
            own,
            Setting::MaxCells | Setting::MaxHeaps | Setting::MaxMemory | Setting::MaxSteps | Setting::Effort
        )
    };
    let fix = |fix: &Phrase| match fix.settings().any(is_limit) {
        true => "stay nearer the start and zoom in, or raise the limits with `nimscope serve --effort 10`"
            .to_string(),
        false => fix.to_string(),
    };
    let marked = error.span().map(|(text, span)| {
        [0..span.start, span.clone(), span.end..text.len()].map(|part| text.get(part).unwrap_or(""))
    });
    json!({ "cause": error.cause().to_string(), "place": error.place().to_string(), "fixes": Vec::from_iter(error.fixes().iter().map(fix)), "marked": marked })
}

fn outline(question: &Question, _: &Budget) -> Result<Vec<u8>> {
    let request = question.request()?;
    let (outline, colour) = (request.outline()?, question.colour(&request));
    encoded(&json!({
        "parameters": Vec::from_iter(outline.parameters.iter().map(|(name, least)| [name.clone(), least.to_string()])),
        "coordinates": outline.coordinates,
        "readings": outline.readings,
        "hasSides": outline.has_sides,
        "colour": colour,
        "readsPosition": request.reads_position(colour)?,
        "notes": request.notes(),
    }))
}

/// The value of a constant such as `10^18`, which is sent as the claim.
fn number(question: &Question, _: &Budget) -> Result<Vec<u8>> {
    encoded(&query::constant(&question.claim)?.to_string().into())
}

fn picture(question: &Question, budget: &Budget) -> Result<Vec<u8>> {
    let (map, [x, y]) = (question.heatmap(&budget.context)?, question.pool.map(|power| 1 << power.min(63)));
    if u128::from(map.size().x.div_ceil(x)) * u128::from(map.size().y.div_ceil(y)) > MOST_TILES {
        return Err(Error::input(format!("this is more than the limit of {MOST_TILES} tiles"))
            .help("use a smaller window"));
    }
    render::sheet(&map, Xy { x, y }, question.claim()).map(String::into_bytes)
}

fn answers(question: &Question, budget: &Budget) -> Result<Answers> {
    let mut context = budget.context.clone();
    // There is one position, whose parts count as cells.
    context.limits.cells = 10_000;
    query::solve(&question.request()?, question.heaps.as_deref(), false, &context)
}

fn standing(analysis: &Analysis) -> &'static str {
    match analysis {
        Analysis { score: Some(_), .. } => "scores",
        Analysis { is_drawn: true, .. } => "draws",
        Analysis { wins: true, .. } => "wins",
        _ => "loses",
    }
}

fn turn(question: &Question, budget: &Budget) -> Result<Vec<u8>> {
    let turn = answers(question, budget)?.turn(question.side, MOST_MOVES)?;
    let play = |reply: &Reply| {
        json!({
            "part": reply.part,
            "label": reply.leaves.to_string(),
            "leaves": Vec::from_iter(reply.leaves.0.iter().map(|part| Vec::from_iter(part.iter().map(i128::to_string)))),
            "points": reply.points.to_string(),
            "isBest": turn.is_best(reply),
            "reply": standing(&reply.analysis),
        })
    };
    encoded(
        &json!({ "standing": standing(&turn.analysis), "count": turn.count, "moves": Vec::from_iter(turn.moves.iter().map(play)) }),
    )
}

fn why(question: &Question, budget: &Budget) -> Result<Vec<u8>> {
    let (answers, mut text) = (answers(question, budget)?.explained(), String::new());
    answers.for_each(|positions| {
        text.extend(positions.iter().map(|own| render::position(&answers, own)));
        Ok(())
    })?;
    encoded(&text.into())
}

/// The row that `periods` gives for one game.
fn period(question: &Question, budget: &Budget) -> Result<Vec<u8>> {
    let (mut options, mut context) = (PeriodsOptions::default(), budget.context.clone());
    (options.grundy, options.pattern, context.limits.cells) = (question.grundy, true, 1);
    let rows = query::periods(&question.request()?, options, &context)?;
    let (batch, names) = (rows.collect()?, rows.heading.fields.iter().map(|field| field.0.clone()));
    let cell = |field: usize| String::from_iter(batch.column(field).map(|cell| cell.to_string())).into();
    encoded(&Map::from_iter(names.zip((0..).map(cell))).into())
}

fn discover(question: &Question, budget: &Budget) -> Result<Vec<u8>> {
    let quantity = if question.grundy { Quantity::Grundy } else { Quantity::Win };
    let found = Discover::new(&question.request()?, quantity, budget.effort, &budget.context)?
        .find(Proof::IfShort)?;
    let text = formula::found(&found, Product::Report(Markup::Text))?;
    encoded(&json!({ "evidence": found.evidence().name(), "claim": formula::brief(&found), "text": text }))
}

fn proof(question: &Question, budget: &Budget) -> Result<Vec<u8>> {
    let checked = query::prove(&question.request()?, &[&question.claim], budget.effort, &budget.context)?;
    let verdict = &checked.verdicts[0];
    let standing = match verdict.standing() {
        _ if verdict.is_proved() => "proved",
        Standing::Refuted => "refuted",
        _ => "undecided",
    };
    let place = verdict
        .counterexample
        .iter()
        .flat_map(|found| &found.place.0)
        .map(|(name, value)| [name.clone(), value.to_string()]);
    encoded(
        &json!({ "standing": standing, "summary": verdict.summary(), "place": Vec::from_iter(place), "text": render::verdicts(&checked) }),
    )
}

/// With the Grundy values, if those are asked for.
fn columns(question: &Question, request: &Request) -> Vec<Quantity> {
    request.usual_values().into_iter().chain(question.grundy.then_some(Quantity::Grundy)).collect()
}

fn download(question: &Question, budget: &Budget) -> Result<Vec<u8>> {
    let (request, mut style, mut few) =
        (question.request()?, PictureStyle::default(), budget.context.clone());
    (style.no_system_fonts, few.limits.cells) = (true, MOST_ROWS * u128::from(budget.effort));
    let draw = |medium| Ok(render::picture(&question.heatmap(&budget.context)?, medium, &style)?.bytes);
    match question.kind {
        Kind::Png => draw(Medium::Png),
        Kind::Svg => draw(Medium::Svg),
        Kind::Csv => {
            let rows = match request.reads_position(question.colour(&request))? {
                true => query::table(&request, &columns(question, &request), &few)?,
                false => {
                    let options = PeriodsOptions { grundy: question.grundy, ..PeriodsOptions::default() };
                    query::periods(&request, options, &few)?
                }
            };
            let mut csv = Vec::new();
            render::rows(&rows, Format::Csv, WIN_LOSE, |bytes| {
                csv.extend(bytes);
                Ok(())
            })
            .map(|_| csv)
        }
        Kind::Md => {
            // A report names every limit that is not the usual one.
            few.limits.memory = few.limits.memory.max(query::Limits::default().memory);
            let found = Explore::new(&request, question.claim().as_slice(), question.grundy, &few)?.run()?;
            Ok(render::report(&found, &style).into_bytes())
        }
    }
}

/// The command line that makes the file which `download` gives.
fn command(question: &Question, _: &Budget) -> Result<Vec<u8>> {
    let request = question.request()?;
    let (colour, grundy) = (question.colour(&request), question.grundy.then_some((Setting::Grundy, None)));
    let picture = |extension: &str| {
        let options = [
            (Setting::Color, (colour != request.usual_colour()).then(|| colour.to_string())),
            (Setting::Fold, question.fold.map(|width| width.to_string())),
        ];
        render::invocation("heatmap", &request, options.into_iter().filter(|own| own.1.is_some()))
            + " -o heatmap."
            + extension
    };
    let line = match question.kind {
        Kind::Png => picture("png"),
        Kind::Svg => picture("svg"),
        Kind::Csv => {
            render::invocation(
                if request.reads_position(colour)? { "table" } else { "periods" },
                &request,
                grundy,
            ) + " -o table.csv"
        }
        Kind::Md => render::invocation(
            "explore",
            &request,
            grundy.into_iter().chain(question.claim().map(|claim| (Setting::Claim, Some(claim.into())))),
        ),
    };
    encoded(&line.into())
}
