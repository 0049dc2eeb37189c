//! A picture as a PDF one column wide. Its text is real text in embedded fonts, and its cells are one image, which has no seams.

use std::collections::BTreeMap;

use ab_glyph::{Font as _, GlyphId};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Ref, Str, TextStr};
use subsetter::GlyphRemapper;

use super::faces::Face;
use super::palette::Rgb;
use super::scene::{Anchor, Scene};
use super::size::Size;
use super::{Picture, deflated, figure};
use crate::error::{Error, Result};
use crate::phrase::{Setting, phrase};

const CELLS: Name = Name(b"cells");
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs of one face that are used: their new numbers, and the character of each.
#[derive(Default)]
struct Used {
    numbers: GlyphRemapper,
    letters: BTreeMap<u16, char>,
}

fn font_name(face: usize) -> String {
    format!("f{face}")
}

/// The file's bytes; `bare` leaves out everything but the cells.
pub(super) fn render(picture: &Picture, size: Size, bare: bool) -> Result<Vec<u8>> {
    let (scene, mut pdf, mut next) = (figure::scene(picture, size, bare), Pdf::new(), Ref::new(1));
    let [catalog, pages, page, contents, image, info] = [(); 6].map(|()| next.bump());
    // Readers refuse a side of more than 200 inches.
    let scale = (figure::COLUMN as f32 / scene.size.x as f32).min(14_400.0 / scene.size.y as f32);
    let (drawn, used) = content(picture, &scene, scale);
    pdf.stream(contents, &deflated(&drawn)?).filter(Filter::FlateDecode);
    let pixels = deflated(&Vec::from_iter(scene.pixels(size).into_iter().flat_map(|pixel| pixel.0)))?;
    let mut cells = pdf.image_xobject(image, &pixels);
    cells.filter(Filter::FlateDecode);
    cells.width(scene.area.width).height(scene.area.height).bits_per_component(8).color_space().device_rgb();
    drop(cells);
    let fonts = used.iter().map(|(&face, used)| {
        Ok((font_name(face), embed(&mut pdf, &mut next, &picture.faces.all[face], face, used)?))
    });
    let fonts = fonts.collect::<Result<Vec<_>>>()?;
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    pdf.document_info(info).title(TextStr(&picture.title));
    let mut only = pdf.page(page);
    only.parent(pages).contents(contents).media_box(pdf_writer::Rect::new(
        0.0,
        0.0,
        scene.size.x as f32 * scale,
        scene.size.y as f32 * scale,
    ));
    let mut resources = only.resources();
    resources.x_objects().pair(CELLS, image);
    resources.fonts().pairs(fonts.iter().map(|(name, font)| (Name(name.as_bytes()), *font)));
    drop(resources);
    drop(only);
    Ok(pdf.finish())
}

/// What draws the scene, in its own pixels from the top, and the glyphs of each face that it needs.
fn content(picture: &Picture, scene: &Scene, scale: f32) -> (Vec<u8>, BTreeMap<usize, Used>) {
    let (mut out, mut used, area) = (Content::new(), BTreeMap::<usize, Used>::new(), scene.area);
    let paint = |out: &mut Content, Rgb(colour): Rgb| {
        let [red, green, blue] = colour.map(|own| f32::from(own) / 255.0);
        out.set_fill_rgb(red, green, blue);
    };
    out.transform([scale, 0.0, 0.0, -scale, 0.0, scene.size.y as f32 * scale]);
    out.save_state()
        .transform([area.width, 0, 0, -area.height, area.x, area.bottom()].map(|own| own as f32))
        .x_object(CELLS)
        .restore_state();
    for &(rect, colour) in &scene.rects {
        paint(&mut out, colour);
        out.rect(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32).fill_nonzero();
    }
    out.begin_text();
    for text in &scene.texts {
        let (font, bounds) = (text.font(&picture.faces), text.bounds());
        paint(&mut out, text.colour);
        for glyph in font.set(&text.text).0 {
            let used = used.entry(glyph.face).or_default();
            let number = used.numbers.remap(glyph.id.0);
            used.letters.insert(number, glyph.letter);
            out.set_font(Name(font_name(glyph.face).as_bytes()), text.size as f32);
            out.set_text_matrix(match text.anchor {
                Anchor::Upwards => [
                    0.0,
                    -1.0,
                    -1.0,
                    0.0,
                    (text.at.x + font.drop()) as f32,
                    bounds.bottom() as f32 - glyph.at,
                ],
                _ => [1.0, 0.0, 0.0, -1.0, bounds.x as f32 + glyph.at, (text.at.y + font.drop()) as f32],
            });
            out.show(Str(&number.to_be_bytes()));
        }
    }
    out.end_text();
    (out.finish().into_vec(), used)
}

fn embed(pdf: &mut Pdf, next: &mut Ref, face: &Face, number: usize, used: &Used) -> Result<Ref> {
    let [font, glyphs, descriptor, unicode, file] = [(); 5].map(|()| next.bump());
    let subset = subsetter::subset(face.glyphs.font_data(), face.index, &used.numbers).map_err(|error| {
        Error::input(format!("the font {} cannot be put into a PDF: {error}", face.family))
            .help(phrase!["name another with ", Setting::Font])
    })?;
    let is_cff = subset.starts_with(b"OTTO");
    // Six capitals before the name say that it is a subset.
    let name = format!(
        "NIMSC{}+{}",
        char::from(b'A' + (number % 26) as u8),
        face.family.replace(|own: char| !own.is_ascii_alphanumeric(), "")
    );
    let (name, thousandths) = (Name(name.as_bytes()), |units: f32| units * 1000.0 / face.units());
    pdf.type0_font(font)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(unicode);
    let mut own = pdf.cid_font(glyphs);
    own.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 })
        .base_font(name)
        .system_info(IDENTITY)
        .font_descriptor(descriptor);
    if !is_cff {
        own.cid_to_gid_map_predefined(Name(b"Identity"));
    }
    own.widths().consecutive(
        0,
        used.numbers.remapped_gids().map(|id| thousandths(face.glyphs.h_advance_unscaled(GlyphId(id)))),
    );
    drop(own);
    let [ascent, descent] = [face.glyphs.ascent_unscaled(), face.glyphs.descent_unscaled()].map(thousandths);
    let mut own = pdf.font_descriptor(descriptor);
    own.name(name).flags(FontFlags::SYMBOLIC).bbox(pdf_writer::Rect::new(-1000.0, descent, 2000.0, ascent));
    own.italic_angle(0.0).ascent(ascent).descent(descent).cap_height(ascent).stem_v(80.0);
    if is_cff {
        own.font_file3(file)
    } else {
        own.font_file2(file)
    };
    drop(own);
    let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    used.letters.iter().for_each(|(&number, &letter)| map.pair(number, letter));
    pdf.cmap(unicode, &map.finish());
    let packed = deflated(&subset)?;
    let mut stream = pdf.stream(file, &packed);
    stream.filter(Filter::FlateDecode).pairs(is_cff.then_some((Name(b"Subtype"), Name(b"OpenType"))));
    Ok(font)
}
