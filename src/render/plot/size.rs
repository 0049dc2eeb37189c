//! How large an image is, and how many cells each of its pixels holds.

use super::axis::numeral;
use crate::error::{Error, Result};
use crate::phrase::{Setting, phrase};
use crate::query::{Tiling, Xy};

/// The area that cells grow to fill: a column of a paper at about 250 dots to the inch.
const ROOM: Xy<u64> = Xy { x: 1440, y: 1200 };
/// A side may pass its room up to here before cells are pooled, since whole cells are worth a larger image.
const LONGEST_SIDE: u64 = 2048;
/// Larger cells only make a small table look like a poster.
const LARGEST_CELL: u64 = 48;
/// Cells smaller than this may be stretched, so that a few long rows are more than a thread.
const STRETCH_BELOW: u64 = 12;
/// A pixel takes about 10 bytes while it is drawn, or 26 if its value passes 32 bits.
const MOST_PIXELS: u128 = 50_000_000;

/// The cells of an image, and the pixels that each tile covers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub(crate) tiling: Tiling,
    pub(super) tile: Xy<i32>,
}

impl Size {
    /// A size that suits a page, pooling cells where they outnumber its pixels.
    pub(crate) fn fitting(cells: Xy<u64>) -> Size {
        let mut pool = Xy { x: pool(cells.x, ROOM.x), y: pool(cells.y, ROOM.y) };
        // A grid that is roughly square keeps its proportions.
        if cells.x / cells.y < 2 && cells.y / cells.x < 2 {
            pool = Xy { x: pool.x.max(pool.y), y: pool.x.max(pool.y) };
        }
        let tiling = Tiling { cells, pool };
        let (columns, rows) = (tiling.tiles().x as u64, tiling.tiles().y as u64);
        let square = (ROOM.x / columns).min(ROOM.y / rows).clamp(1, LARGEST_CELL);
        let side = |count: u64, pool: u64, other: u64| -> i32 {
            let stretched = (other * square / 3 / count).clamp(square, LARGEST_CELL);
            // A pool stays one pixel, so that what the picture says of a pixel is true.
            (if pool > 1 {
                1
            } else if square < STRETCH_BELOW {
                stretched
            } else {
                square
            }) as i32
        };
        Size { tiling, tile: Xy { x: side(columns, pool.x, rows), y: side(rows, pool.y, columns) } }
    }

    /// A wide picture, however few its rows.
    pub(crate) fn of_marks(cells: Xy<u64>) -> Size {
        let tile = Xy {
            x: (ROOM.x / cells.x).max(2) as i32,
            y: (ROOM.x * 2 / 3 / cells.y).clamp(2, LARGEST_CELL) as i32,
        };
        Size { tiling: Tiling { cells, pool: Xy { x: 1, y: 1 } }, tile }
    }

    /// Every cell a square of `pixels`.
    pub(crate) fn exact(cells: Xy<u64>, pixels: u32) -> Result<Size> {
        let (width, height) = (cells.x as u128 * pixels as u128, cells.y as u128 * pixels as u128);
        if width.saturating_mul(height) > MOST_PIXELS {
            let smaller = (MOST_PIXELS / (cells.x as u128 * cells.y as u128)).isqrt();
            let fix = match smaller {
                0 => {
                    phrase![
                        "narrow a range, or leave out ",
                        Setting::Cell,
                        " so that each pixel sums up several cells"
                    ]
                }
                _ => phrase![
                    "use ",
                    Setting::Cell,
                    format!(" {smaller} or less, or leave out "),
                    Setting::Cell
                ],
            };
            return Err(too_large(width as i128, height as i128).help(fix));
        }
        let tile = Xy { x: pixels as i32, y: pixels as i32 };
        Ok(Size { tiling: Tiling { cells, pool: Xy { x: 1, y: 1 } }, tile })
    }

    /// The pixels that the cells cover.
    pub(super) fn area(&self) -> Xy<i32> {
        Xy { x: self.tiling.tiles().x as i32 * self.tile.x, y: self.tiling.tiles().y as i32 * self.tile.y }
    }

    /// Refuses an image that its margins have taken well past the limit, as they do a very long strip.
    pub(super) fn check_with_margins(image: Xy<i32>) -> Result<()> {
        if image.x as u128 * image.y as u128 > 2 * MOST_PIXELS {
            let fix = phrase![
                "add ",
                Setting::Bare,
                " to leave out the text and margins, or use a smaller ",
                Setting::Cell,
                " or none"
            ];
            return Err(too_large(image.x.into(), image.y.into()).help(fix));
        }
        Ok(())
    }
}

/// How many of a side's cells share a pixel.
fn pool(cells: u64, room: u64) -> u64 {
    let least = cells.div_ceil(LONGEST_SIDE);
    // A pool that holds whole periods shows no ripple, and 2 and 3 are by far the commonest periods.
    match cells.div_ceil(room) {
        _ if least == 1 => 1,
        few @ ..=4 => few,
        many => (many - many % 6).max(least.next_multiple_of(6)),
    }
}

fn too_large(width: i128, height: i128) -> Error {
    let (width, height, most) = (numeral(width), numeral(height), numeral(MOST_PIXELS as i128));
    Error::input(format!("the picture would be {width} × {height} pixels, and the limit is {most} in all"))
}
