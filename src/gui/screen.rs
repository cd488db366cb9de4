//! Where on the desktop the window opens, and how large its contents are.

/// So much of the window's top edge has to be on a monitor for it to be dragged, in pixels.
const GRIP: i64 = 60;

/// eframe stores the window's size divided by the interface's `zoom`, and restores it at no zoom.
pub fn restore_size(creation: &eframe::CreationContext<'_>, zoom: f32) {
    let is_zoomed = (1.01..=2.0).contains(&zoom);
    if let Some(window) = creation.winit_window().filter(|it| is_zoomed && !it.is_maximized()) {
        let mut size = window.inner_size().cast::<f32>();
        (size.width, size.height) = (size.width * zoom, size.height * zoom);
        // Some systems answer later, with an event.
        _ = window.request_inner_size(size);
    }
}

/// Moves a window whose remembered place is on no monitor to the first one.
pub fn bring_into_view(creation: &eframe::CreationContext<'_>) {
    let Some(window) = creation.winit_window() else { return };
    // Wayland neither tells a window where it is nor lets it choose.
    let Ok(corner) = window.outer_position() else { return };
    let (left, top) = (i64::from(corner.x), i64::from(corner.y));
    let right = left + i64::from(window.outer_size().width);
    let is_in_view = window.available_monitors().any(|monitor| {
        let (x, y) = (i64::from(monitor.position().x), i64::from(monitor.position().y));
        let (width, height) = (i64::from(monitor.size().width), i64::from(monitor.size().height));
        right >= x + GRIP
            && left <= x + width - GRIP
            && (y - GRIP / 3..=y + height - GRIP).contains(&top)
    });
    let first = window.primary_monitor().or_else(|| window.available_monitors().next());
    if let Some(monitor) = first.filter(|_| !is_in_view) {
        let centred =
            |room: u32, side: u32| i32::try_from(room.saturating_sub(side) / 2).unwrap_or(0);
        let mut place = monitor.position();
        place.x += centred(monitor.size().width, window.outer_size().width);
        place.y += centred(monitor.size().height, window.outer_size().height);
        window.set_outer_position(place);
    }
}

/// The least room that the window can be laid out in.
pub const MIN_SIZE: egui::Vec2 = egui::vec2(720.0, 480.0);

/// Enlarges everything to `percent`, or as near to it as the window has room for.
pub fn scale_interface(context: &egui::Context, percent: u16) {
    let room = (context.content_rect().size() * context.zoom_factor() / MIN_SIZE).min_elem();
    let factor = (f32::from(percent) / 100.0).min(room).max(1.0);
    // Rounding in the window's size must not keep changing it.
    if (factor - context.zoom_factor()).abs() > 0.02 {
        context.set_zoom_factor(factor);
    }
}
