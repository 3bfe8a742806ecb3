//! The timing of the animation.

const SECONDS_PER_MOVE: f64 = 0.7;
/// The loop rests on the win for the time of this many moves.
const REST: usize = 3;

/// The loop for this many moves: a beat at the start, a beat for each move, and the rest.
#[derive(Clone, Copy)]
pub(super) struct Timeline(pub usize);

impl Timeline {
    fn beats(self) -> usize {
        1 + self.0 + REST
    }

    fn looping(self) -> String {
        format!(r#"dur="{:.1}s" repeatCount="indefinite""#, self.beats() as f64 * SECONDS_PER_MOVE)
    }

    /// A piece travels in the first half of each beat, and stands in the second.
    pub fn journey(self, places: &[String]) -> String {
        if self.0 == 0 {
            return String::new();
        }
        let place = |half_beat: usize| places[(half_beat.saturating_sub(1) / 2).min(self.0)].as_str();
        let values = (0..=2 * self.beats()).map(place).collect::<Vec<_>>().join(";");
        format!(
            r#"<animateTransform attributeName="transform" type="translate" values="{values}" {}/>"#,
            self.looping()
        )
    }

    /// Shows a mark during the beat of move `n`, from 0.
    pub fn highlight(self, n: usize) -> String {
        let [from, to] = [n + 1, n + 2].map(|beat| beat as f64 / self.beats() as f64);
        format!(
            r#"<animate attributeName="opacity" calcMode="discrete" values="0;.35;0" keyTimes="0;{from:.5};{to:.5}" {}/>"#,
            self.looping()
        )
    }
}
