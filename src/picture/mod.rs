//! What every puzzle's drawing is made with: SVG, terminal colours and charts.

pub(crate) mod chart;
pub(crate) mod lines;
pub(crate) mod scale;
pub(crate) mod shares;
pub(crate) mod solutions;
pub(crate) mod svg;

use anstyle::{AnsiColor, Style};

/// The colours of a drawing, by the part that each plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// Text and walls.
    Plain,
    /// Labels, and whatever the solution leaves alone.
    Faint,
    /// The solution.
    Path,
    /// The start of the solution, or the player.
    Start,
    /// The end of the solution, or a goal.
    Goal,
    /// Whatever is wrong or out of reach.
    Alert,
}

impl Ink {
    /// The colour, from the palette of Okabe and Ito, which colour-blind readers can tell apart.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Plain => [0x22, 0x26, 0x2B],
            Self::Faint => [0x8A, 0x91, 0x99],
            Self::Path => [0x00, 0x72, 0xB2],
            Self::Start => [0x00, 0x9E, 0x73],
            Self::Goal => [0xE6, 0x9F, 0x00],
            Self::Alert => [0xD5, 0x5E, 0x00],
        }
    }

    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Path => AnsiColor::Cyan.on_default().bold(),
            Self::Start => AnsiColor::Green.on_default().bold(),
            Self::Goal => AnsiColor::Yellow.on_default().bold(),
            Self::Alert => AnsiColor::Red.on_default().bold(),
        }
    }
}

/// An ink prints as an SVG colour.
impl std::fmt::Display for Ink {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.rgb();
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Colours text for a terminal, or leaves it plain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pen {
    pub(crate) colour: bool,
}

impl Pen {
    /// Plain text.
    pub const PLAIN: Self = Self { colour: false };
    /// A pen that writes ANSI colours.
    pub const COLOUR: Self = Self { colour: true };

    pub(crate) fn paint(self, ink: Ink, text: impl std::fmt::Display) -> String {
        let style = if self.colour { ink.style() } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}

/// What a drawing is made for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Medium {
    /// Lines of text.
    Terminal(Pen),
    /// A self-contained SVG document.
    Svg,
}
