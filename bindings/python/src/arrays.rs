//! Clocks as NumPy arrays, a row each. Python has made them contiguous, and of one of three types.

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2, PyUntypedArrayMethods};
use puzzlemill::clock::Generator;
use puzzlemill::{Limit, name_settings};
use pyo3::prelude::*;

use crate::clock;
use crate::job::{supervise, value_error};
use crate::request::Request;

#[derive(FromPyObject)]
pub enum Values<'py> {
    Narrow(PyReadonlyArray2<'py, i8>),
    Middle(PyReadonlyArray2<'py, i32>),
    Wide(PyReadonlyArray2<'py, i64>),
}

#[derive(FromPyObject)]
pub enum Rows<'py> {
    Narrow(PyReadwriteArray2<'py, i8>),
    Middle(PyReadwriteArray2<'py, i32>),
}

/// The rows that are left unknown, and why.
type Unknown = (Vec<usize>, Option<String>);
type Callback<'py> = Option<Bound<'py, PyAny>>;

/// Evaluates `$body` with `$array` as whichever of its types it has.
macro_rules! of_any_type {
    ($any:expr, $kind:ident: $($variant:ident)*, $array:pat => $body:expr) => {
        match $any { $($kind::$variant($array) => $body,)* }
    };
}

fn unknown((rows, _warnings): (Vec<(usize, Limit)>, Vec<String>)) -> Unknown {
    let reason =
        rows.first().map(|(_, limit)| name_settings(&limit.to_string(), |name| Some(name.to_owned())).into_owned());
    (rows.into_iter().map(|(row, _)| row).collect(), reason)
}

/// Fills `values` with the corpus of `request`.
#[pyfunction]
pub fn draw_clocks(py: Python<'_>, request: &str, values: Rows<'_>, progress: Callback<'_>) -> PyResult<()> {
    let request = Request::parse(request)?;
    let generator = Generator::new(clock::kind(&request).map_err(value_error)?.unwrap_or_default());
    of_any_type!(values, Rows: Narrow Middle, mut values => {
        let (size, values) = (values.shape()[1], values.as_slice_mut()?);
        supervise(py, &request, progress.as_ref(), |runner| generator.fill_table(runner, size, request.seed, values)).map(drop)
    })
}

/// Fills `solved` and `paths`, and gives the rows that are left unknown.
#[pyfunction]
pub fn solve_clocks(
    py: Python<'_>,
    request: &str,
    values: Values<'_>,
    mut solved: PyReadwriteArray1<'_, bool>,
    paths: Rows<'_>,
    progress: Callback<'_>,
) -> PyResult<Unknown> {
    let request = Request::parse(request)?;
    let (solver, solved) = (clock::solver(&request).map_err(value_error)?, solved.as_slice_mut()?);
    of_any_type!(values, Values: Narrow Middle Wide, values => of_any_type!(paths, Rows: Narrow Middle, mut paths => {
        let (size, values, paths) = (values.shape()[1], values.as_slice()?, paths.as_slice_mut()?);
        supervise(py, &request, progress.as_ref(), |runner| solver.solve_table(runner, values, size, solved, paths)).map(unknown)
    }))
}

/// Fills `counts`, and gives the rows that are left unknown.
#[pyfunction]
pub fn count_clocks(
    py: Python<'_>,
    request: &str,
    values: Values<'_>,
    mut counts: PyReadwriteArray1<'_, u64>,
    progress: Callback<'_>,
) -> PyResult<Unknown> {
    let request = Request::parse(request)?;
    let (solver, counts) = (clock::solver(&request).map_err(value_error)?, counts.as_slice_mut()?);
    of_any_type!(values, Values: Narrow Middle Wide, values => {
        let (size, values) = (values.shape()[1], values.as_slice()?);
        supervise(py, &request, progress.as_ref(), |runner| solver.count_table(runner, values, size, counts)).map(unknown)
    })
}
