//! Colours, fonts and spacing, for the light theme and the dark.

use egui::epaint::text::{FontInsert, FontPriority, FontTweak, InsertFontFamily};
use egui::style::ScrollStyle;
use egui::{
    Color32, Context, CornerRadius, FontData, FontFamily, FontId, Margin, Stroke, Style, TextStyle,
    Theme, Ui, vec2,
};

pub struct Palette {
    pub panel: Color32,
    /// Behind the board.
    pub canvas: Color32,
    pub card: Color32,
    pub control: Color32,
    pub line: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub selected: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub doubt: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const LIGHT: Palette = Palette {
    panel: hex(0xF6F7FA),
    canvas: hex(0xE2E6EE),
    card: hex(0xFFFFFF),
    control: hex(0xE4E8F0),
    line: hex(0xCDD3DF),
    text: hex(0x161A26),
    faint: hex(0x555E73),
    accent: hex(0x1F68C9),
    selected: hex(0xD0E2FB),
    good: hex(0x0F7A4F),
    bad: hex(0xC62F3A),
    doubt: hex(0xA35B00),
};

const DARK: Palette = Palette {
    panel: hex(0x21242E),
    canvas: hex(0x15171E),
    card: hex(0x2A2E3B),
    control: hex(0x353A4A),
    line: hex(0x3D4355),
    text: hex(0xEDEFF5),
    faint: hex(0xA3ABBF),
    accent: hex(0x7DB4FF),
    selected: hex(0x28456F),
    good: hex(0x5ADCA2),
    bad: hex(0xFF8189),
    doubt: hex(0xF5BA62),
};

/// Marks on the board carry white text, so they are the same in both themes.
pub const MARKS: &Palette = &LIGHT;

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn install(context: &Context) {
    let fallback =
        InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
    let level_with_text = FontTweak { y_offset_factor: 0.1, ..FontTweak::default() };
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(level_with_text);
    context.add_font(FontInsert::new("lucide", icons, vec![fallback]));
    context.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
    context.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    context.options_mut(|options| {
        // Ctrl and plus or minus zoom the board.
        options.zoom_with_keyboard = false;
        // A drag on the board takes the keyboard from a text box, just as a click does.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
}

fn dress(style: &mut Style, palette: &Palette) {
    let sizes = [
        (TextStyle::Small, 12.0),
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Heading, 19.0),
    ];
    style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.interact_size = vec2(44.0, 26.0);
    (style.spacing.icon_width, style.spacing.icon_spacing) = (16.0, 7.0);
    // A bar that shows only under the pointer leaves it unknown that there is more.
    style.spacing.scroll = ScrollStyle {
        foreground_color: true,
        floating_width: 4.0,
        dormant_handle_opacity: 0.35,
        ..ScrollStyle::thin()
    };
    style.spacing.menu_margin = Margin::same(6);
    style.interaction.selectable_labels = false;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (palette.panel, palette.panel, palette.card);
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.hyperlink_color = palette.accent;
    visuals.weak_text_color = Some(palette.faint);
    visuals.selection.bg_fill = palette.selected;
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.line);
    for (widget, fill) in [
        (&mut widgets.noninteractive, palette.panel),
        (&mut widgets.inactive, palette.control),
        (&mut widgets.hovered, palette.line),
        (&mut widgets.active, palette.line),
        (&mut widgets.open, palette.line),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, palette.text);
        widget.corner_radius = CornerRadius::same(5);
    }
    widgets.inactive.bg_stroke = Stroke::new(1.0, palette.line);
    widgets.hovered.bg_stroke.color = palette.line;
    widgets.active.bg_stroke.color = palette.accent;
}
