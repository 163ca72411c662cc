"""A new game's package: the template under the author's name."""

import keyword
import re
import shutil
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

from contest.files.faults import PlacedError, quoted
from contest.plugin.installed import game_names

MAX_LENGTH = 40

_TEMPLATE = Path(__file__).parent / "template"
_NAME, _MODULE = "sealed-auction", "sealed_auction"
_FILES = (f"{_MODULE}.py", f"test_{_MODULE}.py", "pyproject.toml")


def write_package(name: str) -> list[Path]:
    """In a new folder of that name: all of it, or nothing."""
    folder, module = Path(name), name.replace("-", "_")
    if cause := _fault_of(name, module):
        raise PlacedError(f"The name {quoted(name)}", cause)
    renamed = {f"{__package__}.template.": "", _NAME: name, _MODULE: module}

    def own(text: str) -> str:
        return re.sub("|".join(map(re.escape, renamed)), lambda found: renamed[found[0]], text)

    folder.mkdir()
    try:
        for file in _FILES:
            (folder / own(file)).write_text(own((_TEMPLATE / file).read_text("utf-8")), "utf-8")
    except BaseException:
        shutil.rmtree(folder)
        raise
    return [folder / own(file) for file in _FILES]


def _fault_of(name: str, module: str) -> str | None:
    if len(name) > MAX_LENGTH or not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        return (
            f"write up to {MAX_LENGTH} lower-case letters a-z, digits and single hyphens, with a"
            ' letter first, such as "stamps-2027"'
        )
    if Path(name).exists() or Path(name).is_symlink():
        return "a folder or file of that name is here already, so nothing was written"
    if name in game_names():
        return "an installed game has it"
    # pip would replace a package of the same name, and Python would import only one such module.
    if keyword.iskeyword(module) or find_spec(module) or any(distributions(name=name)):
        return f'Python or an installed package uses it. Add the year, as in "{name}-2027"'
    return None
