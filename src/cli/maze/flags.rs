//! The flags that the verbs of `maze` share.

use clap::Args;
use puzzlemill::maze::{Generator, Kind, Pattern, Rules, Solver};

use crate::cli::flags::{Choices, choice};

/// A column and a row.
type Point = (usize, usize);

const KINDS: Choices<Kind> = &[
    ("uniform", Kind::Uniform, "Every tile with equal chance"),
    ("planted", Kind::Planted, "With a way both with and without shifts, under the default pattern"),
];

#[derive(Args)]
pub(in crate::cli) struct RuleFlags {
    /// The shifts of each step, repeated: r3+ (row 3 right), c2-5 (column 2 up by 5), rt+ (row t, the step),
    /// r(2t+1)+, r0+:c0+ (both in one step), . (none)
    #[arg(long, short, default_value = "rt+,ct+")]
    pattern: Pattern,
    #[command(flatten)]
    walk: WalkFlags,
}

impl RuleFlags {
    pub(super) fn solver(&self) -> Solver {
        Solver::new(self.walk.rules().with_pattern(self.pattern.clone()))
    }
}

/// The rules apart from the pattern.
#[derive(Args)]
pub(super) struct WalkFlags {
    /// Let the walker stand still for a step
    #[arg(long)]
    wait: bool,
    /// Start in column X and row Y, from 0 [default: top left]
    #[arg(long, value_name = "X,Y", value_parser = point)]
    from: Option<Point>,
    /// End in column X and row Y, from 0 [default: bottom right]
    #[arg(long, value_name = "X,Y", value_parser = point)]
    to: Option<Point>,
    /// Give up on a shifting maze after this many steps
    #[arg(long, value_name = "N", default_value_t = Rules::DEFAULT_MAX_STEPS)]
    pub max_steps: u64,
}

impl WalkFlags {
    pub fn rules(&self) -> Rules {
        let (x, y) = self.from.unwrap_or_default();
        let rules = Rules::default().with_wait(self.wait).with_max_steps(self.max_steps).with_start(x, y);
        match self.to {
            Some((x, y)) => rules.with_exit(x, y),
            None => rules,
        }
    }

    /// Those that were given, each after a space, to pass to another verb.
    pub fn arguments(&self) -> String {
        let given = [
            self.wait.then(|| " --wait".to_owned()),
            self.from.map(|(x, y)| format!(" --from {x},{y}")),
            self.to.map(|(x, y)| format!(" --to {x},{y}")),
            (self.max_steps != Rules::DEFAULT_MAX_STEPS).then(|| format!(" --max-steps {}", self.max_steps)),
        ];
        given.into_iter().flatten().collect()
    }
}

fn point(text: &str) -> Result<Point, &'static str> {
    let parts = text.split_once(',').and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    parts.ok_or("give a column and a row, counted from 0, like 3,0")
}

#[derive(Args, Clone, Copy)]
#[group(id = "kinds")]
pub(in crate::cli) struct KindFlag {
    /// How to draw the mazes
    #[arg(long, value_parser = choice(KINDS), default_value = "uniform")]
    pub(super) kind: Kind,
}

impl KindFlag {
    pub(super) fn generator(self) -> Generator {
        Generator::new(self.kind)
    }
}
