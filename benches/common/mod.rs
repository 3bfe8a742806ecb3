//! What every benchmark shares.

use std::time::Duration;

use criterion::Criterion;

/// About a second for each benchmark: the ratios sought are far larger than the noise.
pub fn brief() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
}
