//! Measuring, wrapping and rasterising text. plotters' own rasteriser drops each glyph's side bearing, which makes words
//! uneven.

use ab_glyph::{Font as _, GlyphId, PxScale, point};
use unicode_width::UnicodeWidthChar;

use super::faces::Faces;
use crate::text::printable;

#[derive(Clone, Copy)]
pub(super) struct Font<'a> {
    /// Pixels to the em.
    pub(super) size: i32,
    pub(super) bold: bool,
    pub(super) faces: &'a Faces,
}

/// One character of a line.
pub(super) struct Glyph {
    pub(super) letter: char,
    pub(super) face: usize,
    pub(super) id: GlyphId,
    /// Its distance from the start of the line.
    pub(super) at: f32,
}

impl Font<'_> {
    pub(super) fn line_height(self) -> i32 {
        self.size * 7 / 5
    }

    /// How far the baseline lies below the middle of a digit or a capital.
    pub(super) fn drop(self) -> i32 {
        (self.size * 73 + 100) / 200
    }

    /// The glyphs of a line, and its width.
    pub(super) fn set(self, text: &str) -> (Vec<Glyph>, f32) {
        let (mut glyphs, mut pen) = (Vec::<Glyph>::new(), 0.0);
        for letter in text.chars() {
            let (face, id) = self.faces.glyph(letter, self.bold);
            let own = &self.faces.all[face];
            let scale = self.size as f32 / own.units();
            pen += glyphs
                .last()
                .filter(|before| before.face == face)
                .map_or(0.0, |before| own.glyphs.kern_unscaled(before.id, id))
                * scale;
            glyphs.push(Glyph { letter, face, id, at: pen });
            // An SVG viewer finds another font for what these lack, and wide scripts take a whole em.
            let is_wide = id.0 == 0 && letter.width() == Some(2);
            pen += if is_wide { own.units() } else { own.glyphs.h_advance_unscaled(id) } * scale;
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
        for Glyph { face, id, at, .. } in self.set(text).0 {
            let face = &self.faces.all[face];
            let scale = PxScale::from(self.size as f32 * face.glyphs.height_unscaled() / face.units());
            if let Some(outline) =
                face.glyphs.outline_glyph(id.with_scale_and_position(scale, point(at, 0.0)))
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
