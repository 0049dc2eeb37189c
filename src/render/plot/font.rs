//! Measuring, wrapping and rasterising text in DejaVu Sans, which is built in so that every machine draws the
//! same pixels. plotters' own rasteriser drops each glyph's side bearing, which makes words uneven.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId, PxScale, point};
use unicode_width::UnicodeWidthChar;

use crate::text::printable;

static REGULAR: LazyLock<FontRef<'static>> = LazyLock::new(|| load(dejavu::sans::regular()));
static BOLD: LazyLock<FontRef<'static>> = LazyLock::new(|| load(dejavu::sans::bold()));

fn load(bytes: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(bytes).expect("the built-in font is valid")
}

/// DejaVu's design grid has this many units to the em.
const UNITS: f32 = 2048.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Font {
    /// Pixels to the em.
    pub(super) size: i32,
    pub(super) bold: bool,
}

impl Font {
    pub(super) fn regular(size: i32) -> Font {
        Font { size, bold: false }
    }

    fn face(self) -> &'static FontRef<'static> {
        if self.bold { &BOLD } else { &REGULAR }
    }

    pub(super) fn line_height(self) -> i32 {
        self.size * 7 / 5
    }

    /// How far the baseline lies below the middle of a digit or a capital.
    pub(super) fn drop(self) -> i32 {
        (self.size * 73 + 100) / 200
    }

    /// Each glyph with its distance from the start of the line, and the line's width.
    fn set(self, text: &str) -> (Vec<(GlyphId, f32)>, f32) {
        let (face, scale) = (self.face(), self.size as f32 / UNITS);
        let mut glyphs: Vec<(GlyphId, f32)> = Vec::new();
        let mut pen = 0.0;
        for c in text.chars() {
            let glyph = face.glyph_id(c);
            pen += glyphs.last().map_or(0.0, |&(before, _)| face.kern_unscaled(before, glyph)) * scale;
            glyphs.push((glyph, pen));
            // An SVG viewer finds another font for what this one lacks, and wide scripts take a whole em.
            let is_wide = glyph.0 == 0 && c.width() == Some(2);
            pen += if is_wide { UNITS } else { face.h_advance_unscaled(glyph) } * scale;
        }
        (glyphs, pen)
    }

    pub(super) fn width(self, text: &str) -> i32 {
        self.set(text).1.ceil() as i32
    }

    /// `text`, made printable, in lines no wider than `width`.
    pub(super) fn wrap(self, text: &str, width: i32) -> Vec<String> {
        wrap(text, |line| self.width(line) <= width)
    }

    /// Calls `plot` with each pixel of `text`, measured from the start of its baseline, and its coverage.
    pub(super) fn rasterise(self, text: &str, mut plot: impl FnMut(i32, i32, f32)) {
        let scale = PxScale::from(self.size as f32 * self.face().height_unscaled() / UNITS);
        for (glyph, pen) in self.set(text).0 {
            if let Some(outline) =
                self.face().outline_glyph(glyph.with_scale_and_position(scale, point(pen, 0.0)))
            {
                let corner = outline.px_bounds().min;
                outline
                    .draw(|x, y, cover| plot(corner.x as i32 + x as i32, corner.y as i32 + y as i32, cover));
            }
        }
    }
}

/// `text`, made printable, in lines that `fit`: broken between words, or inside a word too long for a line.
pub(super) fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split(' ').filter(|word| !word.is_empty()) {
        if let Some(line) = lines.last_mut().filter(|line| fits(&format!("{line} {word}"))) {
            line.extend([" ", word]);
            continue;
        }
        let mut line = String::new();
        for c in word.chars() {
            if !line.is_empty() && !fits(&format!("{line}{c}")) {
                lines.push(std::mem::take(&mut line));
            }
            line.push(c);
        }
        lines.push(line);
    }
    lines
}

/// Those of `chars` that the font has no glyph for, each once.
pub(super) fn missing(chars: impl Iterator<Item = char>) -> String {
    let lacking: BTreeSet<char> = chars.filter(|&c| !c.is_control() && REGULAR.glyph_id(c).0 == 0).collect();
    lacking.into_iter().collect()
}
