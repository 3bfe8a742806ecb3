//! The native half of the Python package: requests come as JSON, and results go back as JSON Lines or into arrays.

mod arrays;
mod clock;
mod glyph;
mod golem;
mod job;
mod maze;
mod request;
mod verbs;
mod world;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use self::job::supervise;
use self::request::{Puzzle, Request};
use self::verbs::Call;

/// Does what `request` asks of `puzzles`, and gives its output, its chart and its warnings.
#[pyfunction]
fn call<'py>(
    py: Python<'py>,
    request: &str,
    puzzles: Option<Vec<String>>,
    world: Option<Bound<'py, world::World>>,
    progress: Option<Bound<'py, PyAny>>,
) -> PyResult<(Bound<'py, PyBytes>, Option<String>, Vec<String>)> {
    let (request, world) = (Request::parse(request)?, world.as_ref().map(Bound::get));
    let ((out, chart), warnings) = supervise(py, &request, progress.as_ref(), |runner| {
        let mut call = Call::new(runner, &request, puzzles.as_deref());
        match request.puzzle {
            Puzzle::Clock => clock::run(&mut call),
            Puzzle::Maze => maze::run(&mut call),
            Puzzle::Golem => golem::run(&mut call),
            Puzzle::Glyph => glyph::run(&mut call),
            Puzzle::World => world::run(&mut call, world),
        }?;
        Ok((call.out.0, call.chart))
    })?;
    Ok((PyBytes::new(py, &out), chart, warnings))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("EXAMPLE_MAZE", puzzlemill::maze::EXAMPLE)?;
    module.add("EXAMPLE_LEVEL", puzzlemill::golem::EXAMPLE)?;
    module.add_class::<world::World>()?;
    module.add_function(wrap_pyfunction!(call, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::draw_clocks, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::solve_clocks, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::count_clocks, module)?)
}
