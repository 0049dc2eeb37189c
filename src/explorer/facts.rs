//! Answers about a rule as a whole: its outline, its picture, its period, its formula and a claim about it.

use serde_json::{Map, Value, json};

use super::failure::failure;
use super::message::Call;
use crate::query::{self, Heatmap, Proof, Standing, Xy};
use crate::question::Query;
use crate::render::formula::{self, Product};
use crate::render::{self, Markup};
use crate::{Error, Result};

/// No screen has more pixels than this.
const MOST_TILES: u128 = 1 << 23;

pub(super) fn outline(call: &Call) -> Result<Value> {
    let query = call.query()?;
    let outline = query.request.outline()?;
    let parameters: Vec<[String; 2]> =
        outline.parameters.iter().map(|(name, least)| [name.clone(), least.to_string()]).collect();
    Ok(json!({
        "parameters": parameters,
        "coordinates": outline.coordinates,
        "readings": outline.readings,
        "hasSides": outline.has_sides,
        "colour": query.colour(),
        "readsPosition": query.request.reads_position(query.colour())?,
        "notes": query.request.notes(),
    }))
}

/// Returns the value of a constant such as `10^18`.
pub(super) fn number(call: &Call) -> Result<Value> {
    Ok(query::constant(&call.message.text)?.to_string().into())
}

/// Returns the picture that a message asks about, and the cells in each of its tiles.
fn tiled(call: &Call, query: &Query) -> Result<(Heatmap, Xy<u64>)> {
    let map = query.heatmap()?;
    let [x, y] = call.message.pool.map(|power| 1 << power.min(63));
    if u128::from(map.size().x.div_ceil(x)) * u128::from(map.size().y.div_ceil(y)) > MOST_TILES {
        return Err(Error::input(format!("this is more than the limit of {MOST_TILES} tiles"))
            .help("use a smaller window"));
    }
    Ok((map, Xy { x, y }))
}

pub(super) fn picture(call: &Call) -> Result<Value> {
    let claim = call.message.question.claims.first().map(String::as_str);
    let (mut sheet, notes) = call.query()?.collecting_notes(|query| {
        let (map, pool) = tiled(call, query)?;
        render::sheet(&map, pool, claim, call.message.colours.clone())
    })?;
    for note in notes {
        let earlier = sheet["note"].as_str().unwrap_or_default();
        sheet["note"] = format!("{earlier} Note: {note}.").trim_start().into();
    }
    Ok(sheet)
}

/// Returns a byte for each tile of the picture: the number of the first condition that is true there, or 0.
pub(super) fn regions(call: &Call) -> Result<Vec<u8>> {
    let (map, pool) = tiled(call, &call.query()?)?;
    map.regions(&call.message.conditions, pool)
}

/// Returns the row that `periods` gives for one game, by the names of its columns.
pub(super) fn period(call: &Call) -> Result<Value> {
    let mut query = call.query()?;
    query.question.pattern = true;
    query.context.limits.cells = 1;
    let rows = query.periods()?;
    let batch = rows.collect()?;
    let mut row = Map::new();
    for (field, (name, _)) in rows.heading.fields.iter().enumerate() {
        let cell = batch.column(field).next().map(|cell| cell.to_string());
        row.insert(name.clone(), cell.unwrap_or_default().into());
    }
    Ok(row.into())
}

pub(super) fn formula(call: &Call) -> Result<Value> {
    let found = call.query()?.discover()?.find(Proof::Always)?;
    Ok(json!({
        "evidence": found.evidence().name(),
        "claim": formula::brief(&found),
        "text": formula::found(&found, Product::Report(Markup::Text))?,
        "cases": formula::cases_json(&found),
        "strategies": formula::strategies_json(&found),
    }))
}

pub(super) fn proof(call: &Call) -> Result<Value> {
    let mut query = call.query()?;
    query.question.prove = true;
    let checked = query.check(None)?;
    let verdict =
        checked.verdicts.first().ok_or_else(|| Error::input("there is no claim").help("type one"))?;
    let standing = match verdict.standing() {
        _ if verdict.is_proved() => "proved",
        Standing::Refuted => "refuted",
        _ => "undecided",
    };
    let place: Vec<[String; 2]> = verdict
        .counterexample
        .iter()
        .flat_map(|counterexample| &counterexample.place.0)
        .map(|(name, value)| [name.clone(), value.to_string()])
        .collect();
    // The report would word this error for the command line.
    let obstacle =
        verdict.unproved.as_ref().or(verdict.first_undecided.as_ref()).filter(|_| standing == "undecided");
    Ok(json!({
        "obstacle": obstacle.map(|error| failure(error, call.message.effort())),
        "standing": standing,
        "summary": verdict.summary_parts().1.trim_start_matches([':', ' ']),
        "place": place,
        "text": render::verdicts(&checked),
    }))
}
