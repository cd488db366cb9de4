//! A line of text as pixels: in the window's font, and where that lacks a letter, in the system's.

use std::collections::HashMap;

use ab_glyph::{Font, FontArc, FontRef, FontVec, ScaleFont, point};

/// The room that is kept at the end of a line for cutting it short, as a multiple of the size.
const ELLIPSIS_ROOM: f32 = 1.8;

pub struct Lettering {
    fonts: Vec<FontArc>,
    /// The system's fonts, loaded only when a letter is first missing.
    system: Option<fontdb::Database>,
    chosen: HashMap<char, usize>,
}

impl Default for Lettering {
    fn default() -> Self {
        let fonts =
            FontArc::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).into_iter().collect();
        Self { fonts, system: None, chosen: HashMap::new() }
    }
}

impl Lettering {
    fn font_for(&mut self, sign: char) -> Option<FontArc> {
        let Self { fonts, system, chosen } = self;
        let index = *chosen.entry(sign).or_insert_with(|| {
            fonts.iter().position(|font| font.glyph_id(sign).0 != 0).unwrap_or_else(|| {
                let system = system.get_or_insert_with(|| {
                    let mut system = fontdb::Database::new();
                    system.load_system_fonts();
                    system
                });
                let load = |data: &[u8], index: u32| {
                    FontRef::try_from_slice_and_index(data, index)
                        .ok()
                        .filter(|it| it.glyph_id(sign).0 != 0)?;
                    FontVec::try_from_vec_and_index(data.to_vec(), index).ok()
                };
                let found = system.faces().find_map(|face| system.with_face_data(face.id, load)?);
                found.map_or(0, |font| {
                    fonts.push(font.into());
                    fonts.len() - 1
                })
            })
        });
        fonts.get(index).cloned()
    }

    fn width(&mut self, text: &str, size: f32) -> f32 {
        let advance = |sign: char| {
            self.font_for(sign).map_or(0.0, |it| it.as_scaled(size).h_advance(it.glyph_id(sign)))
        };
        text.chars().map(advance).sum()
    }

    /// Breaks `text` into lines that `draw` does not cut short: at spaces, or else anywhere.
    pub fn wrap(&mut self, text: &str, size: f32, room: f32) -> Vec<String> {
        let (mut lines, room) = (Vec::new(), room - ELLIPSIS_ROOM * size);
        for paragraph in text.lines() {
            let (mut line, mut width) = (String::new(), 0.0);
            for sign in paragraph.chars().map(|it| if it.is_control() { ' ' } else { it }) {
                width += self.width(sign.encode_utf8(&mut [0; 4]), size);
                if width > room && sign != ' ' {
                    let rest = line.split_off(line.rfind(' ').map_or(line.len(), |at| at + 1));
                    lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
                    width = self.width(&format!("{line}{sign}"), size);
                }
                line.push(sign);
            }
            lines.push(line.trim_end().to_owned());
        }
        lines
    }

    /// Draws `text` by calling `paint` with each pixel and its coverage from 0 to 1. Text wider
    /// than `room` is cut short with an ellipsis.
    pub fn draw(
        &mut self,
        text: &str,
        size: f32,
        room: f32,
        mut paint: impl FnMut(usize, usize, f32),
    ) {
        let mut left = 0.0;
        let mut signs = text
            .chars()
            .take(room as usize)
            .map(|sign| if sign.is_control() { ' ' } else { sign })
            .peekable();
        while let Some(sign) = signs.next() {
            let is_cut = left + ELLIPSIS_ROOM * size > room && signs.peek().is_some();
            let sign = if is_cut { '…' } else { sign };
            let Some(font) = self.font_for(sign) else { return };
            let id = font.glyph_id(sign);
            if let Some(outline) =
                font.outline_glyph(id.with_scale_and_position(size, point(left, size)))
            {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    paint((corner.x + x as f32) as usize, (corner.y + y as f32) as usize, cover)
                });
            }
            left += font.as_scaled(size).h_advance(id);
            if is_cut {
                return;
            }
        }
    }
}
