//! The typefaces of one picture. DejaVu Sans is built in, so that every machine draws the same pixels; the system's are
//! opened only for characters that it lacks.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use ab_glyph::{Font as _, FontArc, FontRef, FontVec, GlyphId};
use fontdb::{Database, FaceInfo, Style};

use super::font::Font;
use crate::error::{Error, Result};

static BUILT_IN: LazyLock<[Face; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()].map(|bytes| Face {
        glyphs: FontArc::try_from_slice(bytes).expect("the built-in font is valid"),
        index: 0,
        family: "DejaVu Sans".into(),
    })
});

static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

#[derive(Clone, Debug)]
pub(super) struct Face {
    pub(super) glyphs: FontArc,
    /// Its place in a file that holds several.
    pub(super) index: u32,
    pub(super) family: String,
}

/// A font from a file, for all the text of a picture that it has glyphs for.
#[derive(Clone, Debug)]
pub struct Typeface {
    pub(super) face: Face,
    pub(crate) path: String,
}

impl Typeface {
    /// Reads a TrueType or OpenType file, or the first font of a collection.
    pub fn open(path: &Path) -> Result<Typeface> {
        let mut fonts = Database::new();
        fonts
            .load_font_file(path)
            .map_err(|error| Error::io(format!("read the font {}", path.display()), &error))?;
        let face = fonts.faces().find_map(|info| Face::load(&fonts, info)).ok_or_else(|| {
            Error::input(format!("{} is no TrueType or OpenType font", path.display()))
                .help("name a .ttf, .otf or .ttc file")
        })?;
        Ok(Typeface { face, path: path.display().to_string() })
    }
}

impl Face {
    fn load(fonts: &Database, info: &FaceInfo) -> Option<Face> {
        let glyphs = fonts
            .with_face_data(info.id, |bytes, index| FontVec::try_from_vec_and_index(bytes.to_vec(), index))?
            .ok()?;
        Some(Face {
            glyphs: FontArc::new(glyphs),
            index: info.index,
            family: info.families.first()?.0.clone(),
        })
    }

    pub(super) fn units(&self) -> f32 {
        self.glyphs.units_per_em().unwrap_or(1000.0)
    }
}

/// A font of coloured bitmaps has the character, and nothing that can be drawn here.
fn draws(font: &impl ab_glyph::Font, letter: char) -> bool {
    font.glyph_id(letter).0 != 0 && (letter.is_whitespace() || font.outline(font.glyph_id(letter)).is_some())
}

pub(super) struct Faces {
    /// The built-in one, its bold, and then the others.
    pub(super) all: Vec<Face>,
    /// Whether the first of the others was asked for, and so comes before all.
    pub(super) has_chosen: bool,
    /// The characters that none of them has.
    pub(super) missing: BTreeSet<char>,
}

impl Faces {
    pub(super) fn new(chosen: Option<&Typeface>) -> Faces {
        let all = BUILT_IN.iter().chain(chosen.map(|own| &own.face)).cloned().collect();
        Faces { all, has_chosen: chosen.is_some(), missing: BTreeSet::new() }
    }

    /// Adds those of the system that the `text` needs.
    pub(super) fn cover(&mut self, text: impl Iterator<Item = char>) {
        self.missing =
            text.filter(|&letter| !letter.is_control() && self.glyph(letter, false).1.0 == 0).collect();
        if self.missing.is_empty() {
            return;
        }
        // The plainest first, in an order that does not depend on the folders.
        let is_sans =
            |info: &FaceInfo| ["Sans", "Gothic"].iter().any(|word| info.post_script_name.contains(word));
        let mut known = Vec::from_iter(SYSTEM.faces());
        known.sort_by_key(|&info| {
            (
                info.style != Style::Normal,
                info.weight.0.abs_diff(400),
                info.monospaced,
                !is_sans(info),
                info.post_script_name.len(),
                &info.post_script_name,
            )
        });
        for info in known {
            let helps = |bytes: &[u8], index: u32| {
                FontRef::try_from_slice_and_index(bytes, index)
                    .is_ok_and(|font| self.missing.iter().any(|&letter| draws(&font, letter)))
            };
            if !self.missing.is_empty()
                && SYSTEM.with_face_data(info.id, helps) == Some(true)
                && let Some(face) = Face::load(&SYSTEM, info)
            {
                self.missing.retain(|&letter| !draws(&face.glyphs, letter));
                self.all.push(face);
            }
        }
    }

    /// The first face that has the character, and its glyph there; or else the built-in box.
    pub(super) fn glyph(&self, letter: char, bold: bool) -> (usize, GlyphId) {
        let mut order =
            self.has_chosen.then_some(2).into_iter().chain([usize::from(bold), 0]).chain(2..self.all.len());
        order
            .find_map(|face| Some((face, self.all[face].glyphs.glyph_id(letter))).filter(|own| own.1.0 != 0))
            .unwrap_or((0, GlyphId(0)))
    }

    pub(super) fn regular(&self, size: i32) -> Font<'_> {
        Font { size, bold: false, faces: self }
    }
}
