"""What any user's class says of itself."""

import re


def name_of(cls: type) -> str:
    """Its own `name`, or else `delta-rule` for DeltaRule and `q-table` for QTable."""
    name = vars(cls).get("name")
    if isinstance(name, str):
        return name
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", cls.__name__).lower()


def summary_of(cls: type) -> str:
    """The first line of its own docstring."""
    return (vars(cls).get("__doc__") or "").strip().partition("\n")[0].rstrip(".")
