"""What the scripts are held to. `tsc` checks only those that ask for it, so each new one must."""

from pathlib import Path

SOURCE = Path(__file__).parents[2] / "contest"
UNTYPED = Path(__file__).with_name("untyped_scripts.txt").read_text().split()


def test_every_script_is_type_checked_unless_it_is_older_than_the_check():
    scripts = sorted(SOURCE.rglob("*.js"))
    unchecked = [path for path in scripts if not path.read_bytes().startswith(b"// @ts-check\n")]
    assert {path.relative_to(SOURCE).as_posix() for path in unchecked} <= set(UNTYPED)
