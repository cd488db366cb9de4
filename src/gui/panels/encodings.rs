//! The encoding of a file that is not Unicode, and a list of others to read it in.

use egui::{ScrollArea, TextWrapMode, Ui};

use crate::editor::{FileToOpen, OpenCommand};
use crate::format::Charset;
use crate::gui::actions::View;

/// Each with its WHATWG label.
const CHOICES: [(&str, &str); 17] = [
    ("Western European", "windows-1252"),
    ("Central European", "windows-1250"),
    ("Central European", "iso-8859-2"),
    ("Baltic", "windows-1257"),
    ("Turkish", "windows-1254"),
    ("Greek", "windows-1253"),
    ("Cyrillic", "windows-1251"),
    ("Cyrillic", "koi8-r"),
    ("Cyrillic", "ibm866"),
    ("Simplified Chinese", "gbk"),
    ("Traditional Chinese", "big5"),
    ("Japanese", "shift_jis"),
    ("Japanese", "euc-jp"),
    ("Korean", "euc-kr"),
    ("Hebrew", "windows-1255"),
    ("Arabic", "windows-1256"),
    ("Thai", "windows-874"),
];

/// The encoding's name, which opens the list. Unicode leaves nothing to choose.
pub fn button(ui: &mut Ui, view: &mut View<'_>) {
    let charset = view.tab.file.source().map(|source| source.charset);
    let Some(Charset { encoding, is_guess }) = charset.filter(|it| !it.is_unicode()) else {
        return;
    };
    let name = format!("{}{}", encoding.name(), if is_guess { " (a guess)" } else { "" });
    let menu = ui.menu_button(name, |ui| list(ui, view));
    menu.response.on_hover_text("The file's encoding. If its titles look garbled, choose another.");
    ui.separator();
}

fn list(ui: &mut Ui, view: &mut View<'_>) {
    let Some(source) = view.editor.tab().file.source() else { return };
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ScrollArea::vertical().show(ui, |ui| {
        for (script, label) in CHOICES {
            let encoding = encoding_rs::Encoding::for_label(label.as_bytes());
            let (path, level) = (source.path.clone(), view.tab.document.current());
            view.named_menu_item(
                ui,
                &format!("{script} ({})", encoding.map_or(label, |it| it.name())),
                OpenCommand::Files(vec![FileToOpen {
                    path,
                    level,
                    encoding,
                    is_shown: true,
                    ..FileToOpen::default()
                }]),
                encoding == Some(source.charset.encoding),
            );
        }
    });
}
