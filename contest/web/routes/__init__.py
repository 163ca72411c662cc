"""Each module here declares its routes in `ENDPOINTS`."""

from importlib import import_module
from pkgutil import iter_modules

from contest.web.endpoint import Endpoint, RootEndpoint


def all_endpoints() -> list[Endpoint | RootEndpoint]:
    # Routes are tried in order, and commands are the busiest.
    names = sorted(
        (module.name for module in iter_modules(__path__)), key=lambda n: n != "commands"
    )
    return [each for name in names for each in import_module(f"{__name__}.{name}").ENDPOINTS]
