//! The eleven tiles, and the ways in which they open.

use super::Point;
use crate::size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Left,
    Right,
    Up,
    Down,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The way's bit in a [`Tile`].
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    pub fn back(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn letter(self) -> char {
        ['L', 'R', 'U', 'D'][self as usize]
    }

    /// The square next to `at`, if the maze has one on this side.
    #[inline]
    pub fn beside(self, at: Point, size: Size) -> Option<Point> {
        let (dx, dy) = [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize];
        let next = Point { x: at.x.wrapping_add_signed(dx), y: at.y.wrapping_add_signed(dy) };
        next.is_in(size).then_some(next)
    }
}

/// The ways that a tile opens, as [`Way::bit`]s. There are at least two.
pub(crate) type Tile = u8;

/// Every tile. Generated corpora depend on this order.
pub(crate) const TILES: [Tile; 11] = [12, 3, 10, 9, 6, 5, 14, 13, 11, 7, 15];

/// A way to draw each of [`TILES`].
pub(crate) type Font = [char; 11];
pub(crate) const DOUBLE: Font = ['║', '═', '╔', '╗', '╚', '╝', '╠', '╣', '╦', '╩', '╬'];
pub(crate) const LIGHT: Font = ['│', '─', '┌', '┐', '└', '┘', '├', '┤', '┬', '┴', '┼'];
const HEAVY: Font = ['┃', '━', '┏', '┓', '┗', '┛', '┣', '┫', '┳', '┻', '╋'];

const BOX_DRAWING: usize = 0x2500;

/// The tile of each character from U+2500 to U+257F, or 0.
pub(crate) const BY_CODE: [Tile; 128] = {
    let (mut table, mut n) = ([0; 128], 0);
    while n < 3 * TILES.len() {
        table[[DOUBLE, LIGHT, HEAVY][n / 11][n % 11] as usize - BOX_DRAWING] = TILES[n % 11];
        n += 1;
    }
    table
};

pub(crate) fn from_char(character: char) -> Option<Tile> {
    BY_CODE.get((character as usize).wrapping_sub(BOX_DRAWING)).copied().filter(|&tile| tile != 0)
}

/// The bytes of [`DOUBLE`] and of [`LIGHT`] in code page 437.
const CODE_PAGE: [(&Font, &[u8; 11]); 2] = [
    (&DOUBLE, b"\xBA\xCD\xC9\xBB\xC8\xBC\xCC\xB9\xCB\xCA\xCE"),
    (&LIGHT, b"\xB3\xC4\xDA\xBF\xC0\xD9\xC3\xB4\xC2\xC1\xC5"),
];

/// The text of a maze whose tiles are those of code page 437. Two such tiles may be a letter in UTF-8, as `├╝` is
/// `ü`, so bytes that are valid UTF-8 count only as several rows, each in one font.
pub(crate) fn from_code_page(bytes: &[u8]) -> Option<String> {
    let tile = |byte: &u8, (font, codes): &(&Font, &[u8; 11])| Some(font[codes.iter().position(|code| code == byte)?]);
    let has_one_font =
        |row: &[u8]| CODE_PAGE.iter().any(|font| row.iter().all(|byte| byte.is_ascii() || tile(byte, font).is_some()));
    let are_rows = bytes.trim_ascii().contains(&b'\n') && bytes.split(|&byte| byte == b'\n').all(has_one_font);
    let read =
        |byte: &u8| CODE_PAGE.iter().find_map(|font| tile(byte, font)).or(byte.is_ascii().then_some(char::from(*byte)));
    (are_rows || str::from_utf8(bytes).is_err()).then(|| bytes.iter().map(read).collect())?
}

/// The characters of `font`, by tile.
pub(crate) const fn by_tile(font: &Font) -> [char; 16] {
    let (mut table, mut n) = ([' '; 16], 0);
    while n < TILES.len() {
        table[TILES[n] as usize] = font[n];
        n += 1;
    }
    table
}

/// A tile's four bits, one in each byte, so that one shift and one OR add it to four planes at once.
pub(crate) const fn spread(tile: Tile) -> u32 {
    (tile as u32 * 0x0020_4081) & 0x0101_0101
}
