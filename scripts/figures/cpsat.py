"""A clock as a circuit in OR-tools' CP-SAT, on one worker. It needs `pip install ortools`."""

import time
from collections.abc import Sequence

from ortools.sat.python import cp_model


def seconds_to_solve(values: Sequence[int], limit: float, *, solvable: bool = True) -> float:
    """The solver's own time, without the building of the model. It stops at `limit`, and must agree with `solvable`."""
    size = len(values)
    model = cp_model.CpModel()
    moves = sorted({(at, (at + way * value) % size) for at, value in enumerate(values) for way in (1, -1)})
    # One more node, joined both ways to every position, closes any path into a circuit.
    closing = [arc for at in range(size) for arc in ((size, at), (at, size))]
    model.add_circuit([(tail, head, model.new_bool_var("")) for tail, head in moves + closing])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    start = time.perf_counter()
    status = solver.solve(model)
    seconds = time.perf_counter() - start
    if status == cp_model.UNKNOWN:
        return max(seconds, limit)
    if status not in ((cp_model.OPTIMAL, cp_model.FEASIBLE) if solvable else (cp_model.INFEASIBLE,)):
        raise SystemExit(f"CP-SAT disagrees: it calls a clock of {size} positions {solver.status_name(status)}")
    return seconds
