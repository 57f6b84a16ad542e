"""The exercises, one module to a lesson, in the order that the lesson sets them.

A name and a seed must give the same exercise in every release, so never edit the lists given to
`pick`, or the mistakes that decide which variants are set. Add a new exercise instead.
"""

import pkgutil
from importlib import import_module

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
