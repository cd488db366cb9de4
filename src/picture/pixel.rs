//! Pixels of premultiplied RGBA.

#[inline]
pub fn blend(over: [u8; 4], under: &mut [u8; 4]) {
    if over[3] == u8::MAX {
        return *under = over;
    }
    let showing = u16::from(255 - over[3]);
    for (over, under) in over.iter().zip(under) {
        *under = over.saturating_add(((u16::from(*under) * showing + 127) / 255) as u8);
    }
}

/// As a file has it.
pub fn straight(pixel @ [red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let share = u16::from(alpha);
    let full = |it: u8| ((u16::from(it) * 255 + share / 2) / share).min(255) as u8;
    if matches!(alpha, 0 | u8::MAX) { pixel } else { [full(red), full(green), full(blue), alpha] }
}
