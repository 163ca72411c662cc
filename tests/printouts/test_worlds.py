"""The paper of a game that is played in a world comes from its data and words alone."""

import re

import pytest

from contest import Figure, Mark, Picture, Tile
from contest.errors import BadInputError
from contest.printouts.after.diplomas import diplomas
from contest.printouts.after.formats import formatted
from contest.printouts.after.results import results_report
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.after.statistics import statistics_report
from contest.printouts.after.take_home import take_home
from contest.words import Words
from contest.words.durations import duration_in_words
from tests.support import pdf
from tests.support.hall import Hall
from tests.support.pack import printed
from tests.support.trial_games import Plots, installing

WATER = {"flows": [[30, 12], [6, 10]], "start": [2, 2], "extra_rounds": 3}


def with_rules(rules):
    return {"en": Plots.words["en"] | {"rules": rules, "label.gold": "Gold", "label.inn": "Inn"}}


class Wordy(Plots):
    name = "wordy"
    words = with_rules([f"Rule {n} comes every {{round}}." for n in range(1, 81)])

    def picture(self, world, reader, now):
        return Picture([[Tile(f"{row}.{column}") for column in range(60)] for row in range(60)])


class Mistyped(Plots):
    name = "mistyped"
    words = with_rules(["Every {rounds}."])


class Misstyled(Plots):
    name = "misstyled"
    words = with_rules(["Every {round|second|seconds}."])


class Lucky(Plots):
    name = "lucky"
    words = with_rules("One sentence.")

    def picture(self, world, reader, now):
        marks = [Mark((1, 1), "inn"), Mark((1, 1 + now.chance("gold", 2)), "gold")]
        secret = [] if reader == "public" else [Figure("plot", 777)]
        return Picture([[Tile("left"), Tile("right")]], marks, secret)


class Shuffled(Lucky):
    name = "shuffled"

    def picture(self, world, reader, now):
        return Picture([[Tile(f"luck {now.chance('tile', 2)}")]])


def rules_of(game):
    with installing(game):
        return pdf.text(printed(Hall(game=game.name).state, "rules")["rules.pdf"])


@pytest.mark.parametrize(
    ("ms", "english", "czech"),
    [
        (60_000, "1 minute", "1 minutu"),
        (180_000, "3 minutes", "3 minuty"),
        (90_000, "90 seconds", "90 sekund"),
        (1500, "1.5 seconds", "1,5 sekundy"),
    ],
)
def test_a_duration_is_written_out(ms, english, czech):
    said = (" ".join(duration_in_words(ms, Words(each)).split()) for each in ("en", "cs"))
    assert tuple(said) == (english, czech)


def test_the_rules_have_the_moves_the_settings_and_the_map_of_the_start():
    hall = Hall(game="water-2018", world=WATER, rules={"moves_per_problem": 2})
    hall.move(1, "north", vouch=["on_paper"])
    (english,) = pdf.texts(printed(hall.state, "rules")["rules.pdf"])
    for said in ("earns 2 moves", "at most 3 moves", "at row 2, column 2", "Every 10 seconds"):
        assert said in english
    assert re.findall(r"÷ \d", english) == ["÷ 3"]
    czech = pdf.text(printed(hall.state, "rules", lang="cs")["rules.pdf"])
    assert all(said in czech for said in ("získáte 2 tahy", "za 10 sekund", "ještě 3 kola"))


@pytest.mark.parametrize(
    ("game", "language", "foreign"),
    [("water-2018", "en", "piece|sheet|sudoku"), ("maze-2023", "cs", "kostk|kostek|plán|sudoku")],
)
def test_no_page_speaks_of_the_sudoku(game, language, foreign):
    hall, words = Hall(game=game, teams=2, rooms=["A", "B"]), Words(language, game)
    hall.earn(1, 1)
    hall.wait(30)
    site = SiteHistory(hall.referee.lines)
    after = (
        take_home([site], {}, words),
        diplomas([site.state], {}, words),
        formatted(results_report([site.state], words), "pdf", words),
        formatted(statistics_report([site], words), "pdf", words),
    )
    pack = printed(hall.state, lang=language, rooms=("A",))
    for content in (*pack.values(), *(each.content for each in after)):
        assert not re.search(foreign, pdf.text(content), re.I)
    lead = pdf.texts(pack["room-A/desks.pdf"])[0]
    assert ("one clock" in lead, "Čas této místnosti" in lead) == (
        language == "en",
        language == "cs",
    )


def test_long_rules_and_the_largest_map_are_whole_in_each_kit():
    with installing(Wordy):
        kits = printed(Hall(game="wordy", teams=1).state, "kits")["kits.pdf"]
    pages = pdf.texts(kits)
    assert "Rule 80 comes every 10 seconds." in " ".join(pages)
    assert any("0.0 0.1" in page and "59.59" in page and "Team 1" in page for page in pages)
    assert not pdf.letters_off_the_page(kits)


def test_the_map_leaves_out_secrets_and_what_chance_decides():
    lucky, shuffled = rules_of(Lucky), rules_of(Shuffled)
    assert all(said in lucky for said in ("One sentence.", "right", "Inn", "What chance decides"))
    assert not re.search("Gold|777", lucky)
    assert "luck" not in shuffled
    assert "What chance decides" in shuffled


@pytest.mark.parametrize(
    ("game", "cause"),
    [(Mistyped, r"nothing fills \{rounds\}.*\{round\}"), (Misstyled, "only a number")],
)
def test_a_faulty_blank_is_named(game, cause):
    with pytest.raises(BadInputError, match=rf"words\['en'\]\['rules'\].*{cause}"):
        rules_of(game)


def test_the_take_home_leaf_adds_up_and_tells_no_move_of_another_team():
    hall = Hall(game="water-2018", teams=2, world=WATER)
    hall.earn(1, 1)
    hall.wait(30)
    hall.do("end_play")
    hall.move(2, "north", vouch=["on_paper", "queued_in_time"])
    hall.do("adjust_score", team=1, points=4, reason="x")
    leaf = take_home([SiteHistory(hall.referee.lines)], {}, Words("en", "water-2018"), [1])
    front, back = pdf.texts(leaf.content)
    assert re.search(r"problems 1 Rounds 15 Other .* 15 The end of play 15 .* 4 Total 50", front)
    assert "The team's pump" in front
    assert "Rounds 1 to 3. +15" in back
    assert "Other teams' play. +15" in back
    assert "north" not in back
