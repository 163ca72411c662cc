import os
import stat

import pytest

from contest.errors import BadInputError
from contest.files.output import write_file


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    def chunks():
        yield b"new"
        raise OSError(28, "No space left on device")

    path = tmp_path / "out"
    path.write_bytes(b"old")
    with pytest.raises(BadInputError, match="No space left"):
        write_file(path, chunks())
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    write_file(link, b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)


def test_an_input_is_not_overwritten_under_another_name(tmp_path):
    path, link = tmp_path / "in", tmp_path / "link"
    path.write_bytes(b"old")
    link.symlink_to(path)
    with pytest.raises(BadInputError, match="is an input"):
        write_file(link, b"new", [path])
    assert path.read_bytes() == b"old"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, b"new")
        assert reader.read() == b"new"
