//! The flags that the verbs of `maze` share.

use clap::{Args, ValueEnum};

use crate::maze::grid::Point;
use crate::maze::rules::DEFAULT_MAX_STEPS;
use crate::maze::{Kind, Pattern, Rules};

#[derive(Args)]
pub(in crate::cli) struct RuleFlags {
    /// The shifts, one a step and repeated: r3+ (row 3 right), c2- (column 2 up), rt+ (row t, the step), . (none)
    #[arg(long, short, default_value = "rt+,ct+")]
    pattern: Pattern,
    #[command(flatten)]
    walk: WalkFlags,
}

impl RuleFlags {
    pub(super) fn rules(&self) -> Rules {
        self.walk.rules().with_pattern(self.pattern.clone())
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
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS)]
    max_steps: u64,
}

impl WalkFlags {
    pub fn rules(&self) -> Rules {
        let Point { x, y } = self.from.unwrap_or(Point { x: 0, y: 0 });
        let rules = Rules::default().with_wait(self.wait).with_max_steps(self.max_steps).with_start(x, y);
        match self.to {
            Some(Point { x, y }) => rules.with_exit(x, y),
            None => rules,
        }
    }

    /// Those that were given, each after a space, to pass to another verb.
    pub fn arguments(&self) -> String {
        let given = [
            self.wait.then(|| " --wait".to_owned()),
            self.from.map(|at| format!(" --from {at}")),
            self.to.map(|at| format!(" --to {at}")),
            (self.max_steps != DEFAULT_MAX_STEPS).then(|| format!(" --max-steps {}", self.max_steps)),
        ];
        given.into_iter().flatten().collect()
    }
}

fn point(text: &str) -> Result<Point, &'static str> {
    let parts = text.split_once(',').and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    parts.map(|(x, y)| Point { x, y }).ok_or("give a column and a row, counted from 0, like 3,0")
}

#[derive(Args, Clone, Copy)]
pub(in crate::cli) struct KindFlag {
    /// How to draw the mazes
    #[arg(long, value_enum, default_value_t)]
    kind: KindName,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum KindName {
    /// Every tile with equal chance
    #[default]
    Uniform,
    /// With a way both with and without shifts, under the default pattern
    Planted,
}

impl KindFlag {
    pub(super) fn kind(self) -> Kind {
        match self.kind {
            KindName::Uniform => Kind::Uniform,
            KindName::Planted => Kind::Planted,
        }
    }
}
