"""The words of timelines, explanations and alerts, in each language."""

from typing import Literal

from contest.events import commands
from contest.events.commands import Command, Vouch
from contest.events.refusals import Words

Language = Literal["en", "cs"]


def say(words: Words, language: Language, /, **facts: object) -> str:
    return (words.cs if language == "cs" else words.en).format_map(facts)


# Each names the deed without saying that it was done, so it serves for a refusal too.
DEEDS: dict[type[Command], Words] = {
    commands.CheckAnswer: Words("Check of problem {problem}", "Kontrola příkladu {problem}"),
    commands.AskForWorking: Words(
        "Request for the working of problem {problem}", "Žádost o postup u příkladu {problem}"
    ),
    commands.SwapProblem: Words(
        "Swap of solved problem {problem}", "Výměna vyřešeného příkladu {problem}"
    ),
    commands.IssueSheet: Words("Issue of a new sheet", "Vydání nového herního plánu"),
    commands.DrawPiece: Words(
        "Draw of piece {problem} on sheet {sheet} at row {row}, column {column}",
        "Zakreslení kostky {problem} na plán {sheet}, řádek {row}, sloupec {column}",
    ),
    commands.JoinQueue: Words("Joining the queue at {desk}", "Zařazení do fronty u {desk}"),
    commands.LeaveQueue: Words("Leaving the queue at {desk}", "Odchod z fronty u {desk}"),
    commands.CloseDesk: Words("Closing of {desk}", "Uzavření stolu {desk}"),
    commands.StartClock: Words("Start of play", "Začátek hry"),
    commands.PauseClock: Words("Pause", "Přerušení hry"),
    commands.ResumeClock: Words("End of the pause", "Pokračování hry"),
    commands.EndPlay: Words("End of play: the queues close", "Konec hry: fronty se uzavírají"),
    commands.ExtendClock: Words(
        "Change of the time left by {seconds:+} s", "Změna zbývajícího času o {seconds:+} s"
    ),
    commands.Finalise: Words("Finalising of the results", "Uzavření výsledků"),
    commands.Reopen: Words("Reopening of the results", "Znovuotevření výsledků"),
    commands.Undo: Words("Undo of {target}", "Zrušení záznamu {target}"),
    commands.Amend: Words("Amendment of {target}", "Oprava záznamu {target}"),
    commands.Overrule: Words("Overrule of refusal {target}", "Uznání odmítnutého záznamu {target}"),
    commands.AdjustScore: Words(
        "Adjustment of the score by {points:+}", "Úprava skóre o {points:+}"
    ),
    commands.Disqualify: Words("Disqualification", "Diskvalifikace"),
    commands.Reinstate: Words("Reinstatement", "Návrat do soutěže"),
    commands.CheckPaper: Words("Paper check of sheet {sheet}", "Porovnání plánu {sheet} s papírem"),
    commands.AdoptPaper: Words(
        "Adoption of sheet {sheet} from paper", "Převzetí plánu {sheet} z papíru"
    ),
    commands.MarkReviewed: Words("Review of {target}", "Prověření záznamu {target}"),
    commands.AddTeam: Words("Late registration as “{name}”", "Dodatečná přihláška jako „{name}“"),
    commands.RenameTeam: Words("Change of name to “{name}”", "Změna názvu na „{name}“"),
    commands.WithdrawTeam: Words("Withdrawal", "Odstoupení"),
    commands.MoveTeams: Words("Move to {desk}", "Přesun ke stolu {desk}"),
    commands.MoveProblems: Words("Move of problems to {desk}", "Přesun příkladů ke stolu {desk}"),
    commands.CorrectAnswer: Words(
        "Change of the key of problem {problem} to “{answer}”",
        "Změna správné odpovědi příkladu {problem} na „{answer}“",
    ),
    commands.ReplaceKey: Words("New key for {desk}", "Nový klíč pro {desk}"),
}

GIVE_UP = Words("Give-up of problem {problem}", "Vzdání příkladu {problem}")
CLOSE_ALL = Words("Closing of all desks", "Uzavření všech stolů")
TIME_RAN_OUT = Words("Time is up: the queues close", "Čas vypršel: fronty se uzavírají")
RIGHT = Words("right", "správně")
WRONG = Words("wrong", "špatně")
TYPED = Words("answer “{answer}”", "odpověď „{answer}“")
HANDED = Words("problem {handed} handed out", "vydán příklad {handed}")
NONE_HANDED = Words("no problem left", "další příklad už není")
SHEET = Words("sheet {sheet}", "plán {sheet}")
TURNED = Words("turned by {rotation}°", "otočení o {rotation}°")
JOKER = Words("joker {joker}", "žolík {joker}")
LAST_VISIT = Words("last visit", "poslední návštěva")
OF_TEAM = Words("team {team}", "tým {team}")
PAPER_AGREES = Words("it agrees with the log", "souhlasí se záznamem")
PAPER_DIFFERS = Words("differing cells: {count}", "odlišných políček: {count}")
NOW_READS = Words("New entry: {entry}", "Nový záznam: {entry}")
WITH_DEPENDENTS = Words("With what rests on it: {seqs}", "Včetně navazujících: {seqs}")
REFUSED = Words("Refused: {deed}", "Odmítnuto: {deed}")
VOUCHED = Words("Vouched: {vouches}", "Potvrzeno obsluhou: {vouches}")
REASON = Words("Reason: “{reason}”", "Důvod: „{reason}“")

VOUCHES = {
    Vouch.ITS_TURN: Words("it was the team's turn", "tým byl na řadě"),
    Vouch.QUEUED_IN_TIME: Words("the team queued in time", "tým stál ve frontě včas"),
    Vouch.ON_PAPER: Words("the paper shows it", "je to na papíře"),
    Vouch.ENTERED_LATE: Words("it was entered late", "zadáno dodatečně"),
}

FATES: dict[type[Command], Words] = {
    commands.Undo: Words("Undone by #{seq}", "Zrušeno záznamem #{seq}"),
    commands.Amend: Words("Amended by #{seq}", "Opraveno záznamem #{seq}"),
    commands.Overrule: Words("Overruled by #{seq}", "Uznáno záznamem #{seq}"),
}

SCORE_PARTS = {
    "cells": Words("Filled cells: {number}²", "Vyplněná políčka: {number}²"),
    "row": Words("Full row {number}", "Plný řádek {number}"),
    "column": Words("Full column {number}", "Plný sloupec {number}"),
    "box": Words("Full box {number}", "Plný čtverec {number}"),
    "diagonal": Words("Full diagonal {number}", "Plná úhlopříčka {number}"),
    "all_three": Words(
        "Bonus for a row, a column and a box", "Bonus za řádek, sloupec a čtverec zároveň"
    ),
}

SAME_ANSWER = Words(
    "Problem {problem}: {teams} teams were marked wrong for the same answer, “{answer}”.",
    "Příklad {problem}: stejná odpověď „{answer}“ nebyla uznána více týmům ({teams}).",
)
NEVER_RIGHT = Words(
    "Problem {problem}: {checks} wrong checks by {teams} teams, and no right one.",
    "Příklad {problem}: žádná správná odpověď, jen špatné (pokusů: {checks}, týmů: {teams}).",
)
CHECK_THE_KEY = Words("Check the key.", "Ověřte správnou odpověď.")
CHECK_THIS_KEY = Words("Check the key, “{key}”.", "Ověřte správnou odpověď „{key}“.")
KEY_MARKED_WRONG = Words(
    "Problem {problem}: “{answer}” is the key's answer, yet was marked wrong. Amend these checks.",
    "Příklad {problem}: odpověď „{answer}“ je správná, ale nebyla uznána. Opravte tyto kontroly.",
)
