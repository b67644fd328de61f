"""Copies of a learner, for evaluation, probes and saved states: a pickle to restore it, and its weights to show."""

import io
import pickle
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import cloudpickle
import numpy as np

from .learner import AnyLearner, Floats


def _is_torch(value: object, kind: str) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor if kind == "tensor" else torch.nn.Module)


def _tensor(values: np.ndarray[Any, Any], requires_grad: bool, is_parameter: bool) -> object:
    import torch

    tensor = torch.from_numpy(values.copy())
    return torch.nn.Parameter(tensor, requires_grad) if is_parameter else tensor.requires_grad_(requires_grad)


def reduce_tensor(value: Any) -> Any:
    """PyTorch's own pickles hold addresses, so equal tensors would give unequal bytes."""
    if not _is_torch(value, "tensor") or not value.is_cpu or value.dtype == sys.modules["torch"].bfloat16:
        return None
    is_parameter = isinstance(value, sys.modules["torch"].nn.Parameter)
    return _tensor, (value.detach().numpy(), value.requires_grad, is_parameter)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    given: dict[int, int]

    def persistent_id(self, value: object) -> int | None:
        return self.given.get(id(value))

    def reducer_override(self, value: object) -> Any:
        return reduce_tensor(value) or super().reducer_override(value)


class _Unpickler(pickle.Unpickler):
    given: Sequence[object]

    def persistent_load(self, index: int) -> object:
        return self.given[index]


def _float_arrays(attributes: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in attributes.items():
        if _is_torch(value, "module"):
            yield from _float_arrays({f"{name}.{part}": tensor for part, tensor in value.named_parameters()})
        elif _is_torch(value, "tensor") and value.is_floating_point():
            yield name, value.detach().cpu().float().numpy()
        elif isinstance(value, np.ndarray | np.floating) and value.dtype.kind == "f" and value.size > 0:
            yield name, value


class State:
    """Of a Learner: all its attributes. Its weights are the public arrays and modules that `__init__` made."""

    def __init__(
        self, learner: AnyLearner[Any], parameters: Mapping[str, Any], unsaved: Sequence[str], given: Sequence[object]
    ) -> None:
        self.learner, self.parameters, self.unsaved = learner, parameters, unsaved
        self.given = [learner, *given]  # a copy refers to its own of these
        public = {name: value for name, value in self.attributes(0).items() if not name.startswith("_")}
        self.shapes = {name: value.shape for name, value in _float_arrays(public)}

    def attributes(self, row: int) -> dict[str, Any]:
        """A parameter is saved only if the learner has changed it, so that `start_from` can try other values."""
        return {
            name: value
            for name, value in vars(self.learner).items()
            if name not in self.unsaved and not (name in self.parameters and value is self.parameters[name])
        }

    def restore(self, row: int, attributes: dict[str, Any]) -> None:
        vars(self.learner).update(attributes)

    def save(self, row: int) -> tuple[list[tuple[str, Floats]], bytes]:
        attributes = self.attributes(row)
        arrays = dict(_float_arrays(attributes))
        for name, shape in self.shapes.items():
            if name not in arrays or arrays[name].shape != shape:
                raise ValueError(
                    f"`{name}` is no longer an array of floats of the shape {shape}; start the name of an array that "
                    f"is not a set of weights with _"
                )
        pickler = _Pickler(stream := io.BytesIO())
        pickler.given = {id(value): index for index, value in enumerate(self.given)}
        try:
            pickler.dump(attributes)
        except (TypeError, pickle.PicklingError) as error:
            raise TypeError(f"the learner cannot be copied ({error}); list that attribute in `unsaved`") from None
        with np.errstate(over="ignore"):  # a weight past the floats' range counts as diverged
            return [(name, np.array(arrays[name], np.float32, order="C")) for name in self.shapes], stream.getvalue()

    def load(self, row: int, saved: bytes) -> None:
        unpickler = _Unpickler(io.BytesIO(saved))
        unpickler.given = self.given
        self.restore(row, unpickler.load())


class BatchState(State):
    """Of a BatchLearner: one row of each array or list that `__init__` made with a row for each run."""

    def __init__(
        self,
        learner: AnyLearner[Any],
        parameters: Mapping[str, Any],
        unsaved: Sequence[str],
        given: Sequence[object],
        by_size: Mapping[int, AnyLearner[Any]],
    ) -> None:
        def has_rows(value: Any, runs: int) -> bool:
            if isinstance(value, np.ndarray) or _is_torch(value, "tensor"):
                return tuple(value.shape[:1]) == (runs,)
            return isinstance(value, list) and len(value) == runs

        made = {name: value for name, value in vars(learner).items() if name not in unsaved}
        self.names = [name for name in made if all(has_rows(vars(one).get(name), n) for n, one in by_size.items())]
        self.constants = {
            name: np.copy(value)
            for name, value in made.items()
            if name not in self.names and isinstance(value, int | float | np.number | np.ndarray)
        }
        super().__init__(learner, parameters, unsaved, given)

    def require_constants(self) -> None:
        for name, value in self.constants.items():
            if np.asarray(getattr(self.learner, name)).tobytes() != value.tobytes():
                raise ValueError(
                    f"`{name}` has changed, but all runs of the batch share it; make it in __init__ as an array whose "
                    f"first axis has the length `world.runs`"
                )

    def attributes(self, row: int) -> dict[str, Any]:
        self.require_constants()
        rows = {name: getattr(self.learner, name)[row] for name in self.names}
        # An array is copied so that its bytes do not depend on how the batch lies in memory.
        return {name: value.copy() if isinstance(value, np.ndarray) else value for name, value in rows.items()}

    def restore(self, row: int, attributes: dict[str, Any]) -> None:
        for name, value in attributes.items():
            rows = getattr(self.learner, name)
            (rows.data if _is_torch(rows, "tensor") else rows)[row] = value
