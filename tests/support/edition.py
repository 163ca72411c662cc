"""A contest and its files, on the command line."""

from contest.referee.folding import load
from tests.support.disputes import cli
from tests.support.files import TOP, write_contest
from tests.support.processes import on_store


class Edition:
    """A contest that was created from files, which a test goes on to edit."""

    def __init__(self, folder, contest_id, redis_url, *files, top=TOP):
        self.id, self.folder, self.redis_url = contest_id, folder, redis_url
        self.file = write_contest(folder, *files, top.replace("sample", self.id))

    def edit(self, name, old, new):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new), "utf-8")

    def update(self, *flags, **options):
        return cli("update", self.file, *flags, **options)

    def chief(self, command, *arguments):
        result = cli("chief", command, self.id, *arguments, "--yes")
        assert result.status == 0, result
        return result

    def keys(self):
        return cli("keys", self.id, "--json").json()

    def everything(self):
        return cli("export", self.id).out, self.members(), self.files()

    def members(self):
        return on_store(self.redis_url, lambda store: store.members(self.id))

    def files(self):
        return on_store(self.redis_url, lambda store: store.files(self.id).all())

    def state(self):
        return on_store(self.redis_url, lambda store: load(store.log(self.id), self.id))
