//! Somebody's own art, in the layout that Sokoban programs share. `docs/skins.md` describes it.

use std::collections::HashSet;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use image::imageops::{self, FilterType};
use image::{ImageError, ImageFormat, ImageReader, Limits, Rgba, RgbaImage};

use super::pixel::blend;
use super::wall::WallForm;
use crate::level::{Direction, limits};
use crate::storage::{disk, fingerprint};

/// A picture that would have smaller tiles, or more columns of them, is taken for no skin.
const MIN_TILE: u32 = 4;
const MAX_COLUMNS: u32 = 7;
/// Pixel art has a few hundred colours at most, and painted art has thousands.
const MAX_PIXEL_ART_COLOURS: usize = 512;
/// What shows through a floor that is transparent, if the outside is too.
const BACKDROP: Rgba<u8> = Rgba([0x80, 0x80, 0x80, 0xFF]);

const LAYOUT: &str = "A skin is a PNG or BMP of square tiles, 4 to 7 across and at least 4 down: \
    floor, player and box in the first row, the same on a target in the second, and then the walls.";

#[derive(Debug, thiserror::Error)]
pub enum SkinError {
    #[error(transparent)]
    Disk(#[from] io::Error),
    #[error("it is no PNG or BMP file. {LAYOUT}")]
    NoPicture,
    #[error("it is damaged ({0}). {LAYOUT}")]
    Damaged(String),
    #[error(
        "it is over the limit of {side} pixels a side and {mib} MiB. {LAYOUT}",
        side = limits::SKIN_SIDE,
        mib = limits::SKIN_BYTES >> 20
    )]
    TooLarge,
    #[error("its {0}×{1} pixels do not divide into a skin's tiles. {LAYOUT}")]
    NoTiles(u32, u32),
    #[error("every pixel of it is transparent. {LAYOUT}")]
    Transparent,
    #[error("in tiles of {0} pixels, its box cannot be told from its floor. {LAYOUT}")]
    NoBox(u32),
    #[error("it is the skin, which is never written over")]
    IsTheOutput,
}

impl From<ImageError> for SkinError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLarge,
            error => Self::Damaged(error.to_string().trim_end_matches('.').to_owned()),
        }
    }
}

/// The tiles that are used, each with its column and row in the picture.
#[derive(Clone, Copy)]
pub enum Part {
    Floor,
    Player,
    Box,
    Target,
    PlayerOnTarget,
    BoxOnTarget,
    WallAlone,
    WallAcross,
    WallDown,
    WallAllSides,
    Cap,
    Outside,
}

impl Part {
    #[rustfmt::skip]
    pub const PLACES: [[u32; 2]; 12] =
        [[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1], [1, 3], [1, 2], [0, 3], [0, 2], [2, 2], [3, 2]];
}

/// Premultiplied tiles of one size. Floors and walls are opaque, and the rest have no floor under them.
pub struct Tiles {
    parts: [RgbaImage; 12],
    /// Whether the cap lies with its middle on the corner, as is usual. Otherwise it is the wall that is
    /// joined on all sides, with the same middle and without its corners.
    is_cap_shifted: bool,
}

pub struct Skin {
    pub path: PathBuf,
    pub fingerprint: u64,
    pub is_pixel_art: bool,
    tiles: Tiles,
}

impl PartialEq for Skin {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Skin {
    pub fn read(path: &Path) -> Result<Self, SkinError> {
        match path.metadata()? {
            file if !file.is_file() => return Err(SkinError::NoPicture),
            file if file.len() > limits::SKIN_BYTES => return Err(SkinError::TooLarge),
            _ => {}
        }
        let bytes = disk::read_file(path)?;
        let parts = cut(&decode(&bytes)?)?;
        let mut colours = HashSet::new();
        let mut pixels = parts[..Part::Outside as usize].iter().flat_map(RgbaImage::pixels);
        let is_pixel_art =
            pixels.all(|it| !colours.insert(it.0) || colours.len() <= MAX_PIXEL_ART_COLOURS);
        let (path, fingerprint) = (path.to_owned(), fingerprint(&bytes));
        Ok(Self { path, fingerprint, is_pixel_art, tiles: Tiles::of(parts)? })
    }

    /// That of its tiles, in pixels.
    pub fn side(&self) -> usize {
        self.tiles[Part::Floor].width() as usize
    }

    /// Fails if writing to `output` would replace the skin at `path`.
    pub fn guard(path: &Path, output: &Path) -> Result<(), SkinError> {
        if disk::is_same_file(path, output) { Err(SkinError::IsTheOutput) } else { Ok(()) }
    }

    pub fn scaled(&self, side: usize) -> Tiles {
        let (own, side) = (self.side() as u32, side as u32);
        let scale = |tile: &RgbaImage| match side {
            _ if side == own => tile.clone(),
            _ if side > own && self.is_pixel_art => {
                imageops::resize(tile, side, side, FilterType::Nearest)
            }
            // This is many times faster, and as good where each pixel stands for many.
            _ if 4 * side <= own => imageops::thumbnail(tile, side, side),
            _ => imageops::resize(tile, side, side, FilterType::Triangle),
        };
        Tiles { parts: self.tiles.parts.each_ref().map(scale), ..self.tiles }
    }
}

fn decode(bytes: &[u8]) -> Result<RgbaImage, SkinError> {
    let format = image::guess_format(bytes).ok();
    let format = format.filter(|it| [ImageFormat::Png, ImageFormat::Bmp].contains(it));
    let mut reader =
        ImageReader::with_format(Cursor::new(bytes), format.ok_or(SkinError::NoPicture)?);
    let mut most = Limits::default();
    [most.max_image_width, most.max_image_height] = [Some(limits::SKIN_SIDE); 2];
    reader.limits(most);
    Ok(reader.decode()?.into_rgba8())
}

/// Nothing states the tiles' size. It is the largest that leaves four columns and four rows.
fn cut(picture: &RgbaImage) -> Result<[RgbaImage; 12], SkinError> {
    let (width, height) = picture.dimensions();
    let divides = |&side: &u32| width.is_multiple_of(side) && height.is_multiple_of(side);
    let side = (MIN_TILE..=width.min(height) / 4).rfind(divides);
    let side =
        side.filter(|it| width / it <= MAX_COLUMNS).ok_or(SkinError::NoTiles(width, height))?;
    Ok(Part::PLACES.map(|[column, row]| {
        RgbaImage::from_fn(side, side, |x, y| {
            let Rgba([red, green, blue, alpha]) = picture[(column * side + x, row * side + y)];
            let shade = |it: u8| ((u16::from(it) * u16::from(alpha) + 127) / 255) as u8;
            Rgba([shade(red), shade(green), shade(blue), alpha])
        })
    }))
}

impl std::ops::Index<Part> for Tiles {
    type Output = RgbaImage;

    fn index(&self, part: Part) -> &RgbaImage {
        &self.parts[part as usize]
    }
}

impl Tiles {
    fn of(parts: [RgbaImage; 12]) -> Result<Self, SkinError> {
        if parts.iter().flat_map(RgbaImage::pixels).all(|it| it[3] == 0) {
            return Err(SkinError::Transparent);
        }
        let [floor, player, the_box, target, placed_player, placed_box, walls @ .., cap, outside] =
            parts;
        // Walls that are all alike have no corners, so an opaque tile here was not meant to cover any.
        let is_unused =
            walls.iter().all(|it| *it == walls[0]) && cap.pixels().all(|it| it[3] == 255);
        let is_blank = [&floor, &outside].contains(&&cap);
        let floor = over(
            &floor,
            &over(&outside, &RgbaImage::from_pixel(floor.width(), floor.height(), BACKDROP)),
        );
        let [alone, across, down, all_sides] = walls.map(|it| over(&it, &floor));
        let cap = if is_unused || is_blank { all_sides.clone() } else { cap };
        let middle = cap.width() / 4..cap.width() - cap.width() / 4;
        let mut pixels =
            cap.enumerate_pixels().filter(|(x, y, _)| middle.contains(x) && middle.contains(y));
        let is_cap_shifted = pixels.any(|(x, y, pixel)| *pixel != all_sides[(x, y)]);
        if over(&the_box, &floor) == floor {
            return Err(SkinError::NoBox(floor.width()));
        }
        let ground = over(&target, &floor);
        let [player, the_box, target] = [player, the_box, target].map(|it| cut_out(it, &floor));
        let [placed_player, placed_box] =
            [placed_player, placed_box].map(|it| cut_out(it, &ground));
        #[rustfmt::skip]
        let parts = [floor, player, the_box, target, placed_player, placed_box, alone, across, down, all_sides, cap, outside];
        Ok(Self { parts, is_cap_shifted })
    }

    /// Each quarter comes from the wall that is joined as it is on that quarter's two sides.
    pub fn wall(&self, form: WallForm) -> RgbaImage {
        let side = self[Part::Floor].width();
        let shifted =
            |it: u32| if self.is_cap_shifted { (it + side - side / 2) % side } else { it };
        RgbaImage::from_fn(side, side, |x, y| {
            let across = if x < side / 2 { Direction::Left } else { Direction::Right };
            let down = if y < side / 2 { Direction::Up } else { Direction::Down };
            let mut pixel = self[match (form.is_joined(across), form.is_joined(down)) {
                (false, false) => Part::WallAlone,
                (true, false) => Part::WallAcross,
                (false, true) => Part::WallDown,
                (true, true) => Part::WallAllSides,
            }][(x, y)];
            if form.has_cap(across, down) {
                blend(self[Part::Cap][(shifted(x), shifted(y))].0, &mut pixel.0);
            }
            pixel
        })
    }
}

fn over(top: &RgbaImage, bottom: &RgbaImage) -> RgbaImage {
    let mut both = bottom.clone();
    top.pixels().zip(both.pixels_mut()).for_each(|(top, under)| blend(top.0, &mut under.0));
    both
}

/// Takes away the ground that an artist has painted round a piece, so that the piece can move over
/// other floors. On that ground it looks as it did.
fn cut_out(mut piece: RgbaImage, ground: &RgbaImage) -> RgbaImage {
    let last = piece.width() - 1;
    let rim = (0..=last).flat_map(|it| [(it, 0), (it, last), (0, it), (last, it)]);
    let mut pending: Vec<(u32, u32)> = rim.collect();
    while let Some(at @ (x, y)) = pending.pop() {
        // The ground is opaque, so a pixel that has been cleared is never taken again.
        if x <= last && y <= last && piece[at] == ground[at] {
            piece[at] = Rgba([0; 4]);
            pending.extend([
                (x.wrapping_sub(1), y),
                (x + 1, y),
                (x, y.wrapping_sub(1)),
                (x, y + 1),
            ]);
        }
    }
    piece
}
