"""Which team of the contest is each row of its team list, when the list is read again?

Pupils count most, and then the name. The number, school, category, room and site tell namesakes
apart. A row that stays unclear gives a `Doubt`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count, product
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

from contest.events.setup import Registration, Room
from contest.files.faults import numbered, quoted
from contest.files.labels import label_key, name_key
from contest.words.speaking import say


class KnownTeam(NamedTuple):
    """`listed` is its row as last read, if it had one, and `listed_in` its room as it was then.
    `listed_pupils` is the checksum of that row's pupils, where the chief has changed them since.
    It is `in_use` once it has played or been printed for."""

    today: Registration
    listed: Registration | None = None
    pupils: str = ""
    listed_pupils: str | None = None
    withdrawn: bool = False
    in_use: bool = False
    listed_in: Room | None = None

    @property
    def is_late(self) -> bool:
        """The chief added it, or took it back, and the list has no row for it."""
        return self.listed is None and not self.withdrawn


class TeamRow(NamedTuple):
    """Its team has no room yet if the row names none."""

    team: Registration
    pupils: str
    site: str


class Doubt(NamedTuple):
    """About the row at index `at`. Unless it `refuses`, it is only a warning."""

    at: int
    cause: str
    refuses: bool


def checksum(pupils: str) -> str:
    return f"{crc32(pupils.encode()):08x}"


def identify(
    rows: Sequence[TeamRow], known: Sequence[KnownTeam], *, by_rows: bool
) -> tuple[list[int], list[Doubt]]:
    """Each row's number. With `by_rows` they have none yet."""
    matching = _Matching(rows, known, by_rows)
    if not by_rows:
        return [row.team.number for row in rows], list(matching.doubts_of_numbers())
    doubts = list(matching.doubts_of_rows())
    fresh = count(max(matching.teams, default=0) + 1)
    return [matching.team_of.get(at) or next(fresh) for at in range(len(rows))], doubts


class _Evidence(NamedTuple):
    name: str
    pupils: frozenset[str]
    number: int | None
    school: str
    category: str
    room: str
    site: str
    spelling: str


_Keys = Callable[[_Evidence], Iterable[Hashable]]

# A row and a team must share a key. Each kind is tried with each of the details, in this order.
_KINDS: tuple[_Keys, ...] = (
    lambda it: [(it.name, it.pupils)] if it.pupils else [],
    lambda it: [it.pupils] if it.pupils else [],
    lambda it: [(it.name, pupil) for pupil in it.pupils],
    lambda it: [it.name],
)
_DETAILS: tuple[Callable[[_Evidence], Hashable], ...] = (
    lambda it: (it.number, it.school),
    lambda it: (it.school, it.category, it.room, it.spelling),
    lambda it: (it.school, it.category, it.site, it.spelling),
    lambda it: (it.school, it.category),
    lambda it: (it.school, it.room),
    lambda it: (it.school, it.site),
    lambda it: it.school,
    lambda it: it.number,
    lambda it: None,
)


def _pupils(names: str) -> frozenset[str]:
    return frozenset(filter(None, map(label_key, names.split(","))))


def _placeholders(teams: Iterable[tuple[Registration, str]]) -> set[frozenset[str]]:
    """Pupils that teams of several names have, such as "to be announced", tell nothing."""
    named = {(_pupils(pupils), label_key(team.name)) for team, pupils in teams}
    return {pupils for pupils, names in Counter(each for each, _ in named).items() if names > 1}


class _Matching:
    def __init__(self, rows: Sequence[TeamRow], known: Sequence[KnownTeam], by_rows: bool) -> None:
        self.teams = {team.today.number: team for team in known}
        self.team_of: dict[int, int] = {}
        self._listed, self._by_rows = [row.team for row in rows], by_rows
        playing = ((team.today, team.pupils) for team in known if not team.withdrawn)
        self._placeholders = _placeholders(row[:2] for row in rows) | _placeholders(playing)
        self._rows = [self._evidence(*row) for row in rows]
        sites = {n: t.listed_in.site if t.listed_in else "" for n, t in self.teams.items()}
        self._today = {
            n: self._evidence(t.today, t.pupils, sites[n]) for n, t in self.teams.items()
        }
        texts = {checksum(row.pupils): row.pupils for row in rows}
        self._as_listed = {
            n: self._evidence(
                t.listed or t.today,
                texts.get(t.listed_pupils, "") if t.listed_pupils else t.pupils,
                sites[n],
            )
            for n, t in self.teams.items()
        }
        self._free = set(self.teams)
        for keys, detail, teams in product(_KINDS, _DETAILS, (self._today, self._as_listed)):
            self._match(keys, detail, teams)
        self._guessed = dict(self._guesses()) if by_rows else {}
        self.team_of |= self._guessed

    def _evidence(self, team: Registration, names: str, site: str) -> _Evidence:
        pupils = _pupils(names)
        return _Evidence(
            label_key(team.name),
            frozenset() if pupils in self._placeholders else pupils,
            None if self._by_rows else team.number,
            label_key(team.school),
            label_key(team.category),
            label_key(team.room),
            site,
            name_key(team.name),
        )

    def _match(
        self, keys: _Keys, detail: Callable[[_Evidence], Hashable], teams: dict[int, _Evidence]
    ) -> None:
        """Pair the rows and teams that nothing else competes for. Rows that are alike in every
        way may be paired in order, as it makes no difference which gets which."""
        teams_with, rows_with = defaultdict(list), defaultdict(list)
        for number in self._free:
            for key in keys(teams[number]):
                teams_with[key, detail(teams[number])].append(number)
        for at, row in self._unmatched():
            rows_with[frozenset(keys(row)), detail(row)].append(at)
        claims = [
            (rows, {number for key in own for number in teams_with.get((key, shared), ())})
            for (own, shared), rows in rows_with.items()
        ]
        times_claimed = Counter(number for _, numbers in claims for number in numbers)
        for rows, numbers in claims:
            ranked = sorted(numbers, key=lambda number: (self._rank(number), number))
            taken, left = ranked[: len(rows)], ranked[len(rows) :]
            if (
                len({self._rows[at] for at in rows}) == 1
                and all(times_claimed[number] == 1 for number in numbers)
                and not (left and self._rank(left[0]) == self._rank(taken[-1]))
            ):
                for at, number in zip(rows, taken, strict=False):
                    if not self._is_another(at, number):
                        self.team_of[at] = number
                        self._free.remove(number)

    def _guesses(self) -> Iterator[tuple[int, int]]:
        """Namesakes that nothing tells apart are paired in order, first within each school."""
        rows = dict(self._unmatched())
        for key in (attrgetter("name", "school"), attrgetter("name")):
            teams_with = defaultdict(list)
            for number in sorted(self._free, reverse=True):
                if not self.teams[number].withdrawn:
                    for each in set(map(key, self._versions(number))):
                        teams_with[each].append(number)
            for at, row in list(rows.items()):
                numbers = teams_with[key(row)]
                while numbers and numbers[-1] not in self._free:
                    numbers.pop()
                if numbers and not self._is_another(at, numbers[-1]):
                    del rows[at]
                    self._free.remove(numbers[-1])
                    yield at, numbers[-1]

    def _unmatched(self) -> list[tuple[int, _Evidence]]:
        return [(at, row) for at, row in enumerate(self._rows) if at not in self.team_of]

    def _rank(self, number: int) -> tuple[bool, bool]:
        return self.teams[number].withdrawn, self.teams[number].listed is None

    def _versions(self, number: int) -> tuple[_Evidence, _Evidence]:
        return self._today[number], self._as_listed[number]

    def _shares_a_pupil(self, at: int, number: int) -> bool:
        return any(self._rows[at].pupils & team.pupils for team in self._versions(number))

    def _conflicts(self, at: int, number: int) -> list[str]:
        """What speaks against this row being this team. A shared pupil outweighs a school."""
        if self._shares_a_pupil(at, number):
            return []
        row, schools = self._rows[at], {team.school for team in self._versions(number)} - {""}
        other_school = row.school and schools and row.school not in schools
        other_pupils = row.pupils and self._today[number].pupils
        return ["other_school"] * bool(other_school) + ["other_pupils"] * bool(other_pupils)

    def _is_another(self, at: int, number: int) -> bool:
        """Whether this row is a newcomer, though it has this team's name."""
        is_gone = self.teams[number].withdrawn and self._rows[at].number != number
        return len(self._conflicts(at, number)) > (0 if is_gone else 1)

    def _is_at_stake(self, number: int) -> bool:
        return self.teams[number].in_use or self.teams[number].is_late

    def doubts_of_numbers(self) -> Iterator[Doubt]:
        """The number decides, so the rest of the row must not point elsewhere."""
        free = max((*self.teams, *(row.number for row in self._listed)), default=0) + 1
        for at, row in enumerate(self._listed):
            found, holder = self.team_of.get(at), self.teams.get(row.number)
            if found is not None and found != row.number:
                if holder or not (self.teams[found].withdrawn or self._conflicts(at, found)):
                    yield self._renumbered(at, found)
            elif holder and not self._is_its_holder(at, holder):
                key = "doubt.late_teams_number" if holder.is_late else "doubt.anothers_number"
                cause = say(key, name=quoted(row.name), team=self._name(row.number))
                yield self._doubt(at, cause, row.number, say("doubt.free_number", n=free))

    def _is_its_holder(self, at: int, holder: KnownTeam) -> bool:
        """A listed team may change its name, or else its school or its pupils."""
        number = holder.today.number
        if at in self.team_of:
            return holder.listed is not None or not self._conflicts(at, number)
        if number not in self._free or self._conflicts(at, number):
            return False
        return holder.listed is not None or self._shares_a_pupil(at, number)

    def _renumbered(self, at: int, found: int) -> Doubt:
        row = self._listed[at]
        cause = say("doubt.renumbered", name=quoted(row.name), n=row.number, team=self._name(found))
        if any(map(self._hangs_on_its_number, {found, row.number} & self.teams.keys())):
            if row.number in self.teams:
                other = say("doubt.really_other", n=row.number)
            else:
                other = say("doubt.really_new", n=found)
            return Doubt(at, say("doubt.keep_the_number", cause=cause, n=found, other=other), True)
        return Doubt(at, say("doubt.nothing_follows", cause=cause), False)

    def _hangs_on_its_number(self, number: int) -> bool:
        """Whether play, printouts or the chief's changes are tied to this team's number."""
        team = self.teams[number]
        is_changed = team.withdrawn or self._today[number] != self._as_listed[number]
        return self._is_at_stake(number) or (team.listed is not None and is_changed)

    def doubts_of_rows(self) -> Iterator[Doubt]:
        """With no numbers, a doubtful pair is taken for one team, and any other row for new."""
        yield from self._doubts_of_pairs()
        yield from self._doubts_of_names()
        yield from self._doubts_of_the_rest()

    def _doubts_of_pairs(self) -> Iterator[Doubt]:
        playing = (number for number in self._free if not self.teams[number].withdrawn)
        at_stake = {self._today[n].name for n in playing if self._is_at_stake(n)}
        for at, number in self.team_of.items():
            row, team = self._rows[at], self.teams[number]
            named = self._name(number)
            is_backed = self._shares_a_pupil(at, number) or (row.school and team.today.school)
            if at in self._guessed:
                cause = say("doubt.namesake", team=named)
                yield self._doubt(at, cause, number, refuses=row.name in at_stake)
            elif conflicts := self._conflicts(at, number):
                yield self._doubt(at, say(f"doubt.{conflicts[0]}", team=named), number)
            elif team.withdrawn and not (team.listed or is_backed):
                cause = say("doubt.deleted", team=named)
                yield Doubt(at, cause + say("doubt.reinstate") * team.in_use, team.in_use)

    def _doubts_of_names(self) -> Iterator[Doubt]:
        """One team's pupils under another's name: either column may be the one that has moved."""
        name_now = {number: self._rows[at].name for at, number in self.team_of.items()}
        rivals = {
            team.name: number
            for number, team in self._today.items()
            if not self.teams[number].withdrawn and name_now.get(number) != team.name
        }
        for at, number in self.team_of.items():
            row, own = self._rows[at], self._versions(number)
            if (rival := rivals.get(row.name)) and row.name not in (team.name for team in own):
                by_school = row.school == own[0].school != self._today[rival].school
                if not (by_school or self.teams[number].withdrawn):
                    cause = say("doubt.crossed", team=self._name(number), n=rival)
                    other = say("doubt.do_so_for", n=rival)
                    yield self._doubt(at, cause, number, other, refuses=self._is_at_stake(rival))

    def _doubts_of_the_rest(self) -> Iterator[Doubt]:
        """A team with no row, and a new row that may be it after all: one with a pupil of its, or,
        where no pupils tell, any that is not from another school."""
        rows_with: dict[Hashable, int] = {}
        for at, row in reversed(self._unmatched()):
            schools = [(school, bool(row.pupils)) for school in (row.school, None)]
            rows_with |= dict.fromkeys([*row.pupils, *schools], at)
        for number in sorted(self._free):
            team, seen = self.teams[number], self._today[number]
            keys: list[Hashable] = [*sorted(seen.pupils)]
            if team.listed:
                its_schools = (seen.school, "") if seen.school else (None,)
                keys += product(its_schools, (False,) if seen.pupils else (False, True))
            if not team.withdrawn and (rows := [rows_with[k] for k in keys if k in rows_with]):
                name = quoted(self._listed[rows[0]].name)
                cause = say("doubt.new_or", name=name, team=self._name(number))
                yield self._doubt(rows[0], cause, number)

    def _doubt(
        self, at: int, cause: str, number: int, other: str = "", *, refuses: bool = False
    ) -> Doubt:
        if not (refuses or self._is_at_stake(number)):
            return Doubt(at, cause, refuses=False)
        if not other and self.teams[number].is_late:
            other = say("doubt.own_row", n=number)
        other = other or say("doubt.withdraw", n=number)
        return Doubt(at, say("doubt.settle", cause=cause, n=number, other=other), refuses=True)

    def _name(self, number: int) -> str:
        return f"{numbered('team', [number])} {quoted(self.teams[number].today.name)}"
