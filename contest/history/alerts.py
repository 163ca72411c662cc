"""The signs of a wrong answer key, in words."""

from msgspec import Struct
from msgspec.structs import replace

from contest.formulas.answers import as_typed
from contest.projections.alerts import Alert, alerts_of
from contest.projections.state import State
from contest.words import Language, Words


class AlertsView(Struct, frozen=True):
    seq: int
    alerts: list[Alert]


def alerts_view(state: State, language: Language = "en") -> AlertsView:
    words = Words(language)

    def worded(alert: Alert) -> Alert:
        counts = {"teams": len(alert.teams), "checks": len(alert.seqs)}
        text = words.say(
            f"alert.{alert.kind}", problem=alert.problem, answer=alert.answer, **counts
        )
        if alert.kind in ("same_answer", "never_right"):
            advice = "alert.check_this_key" if alert.key else "alert.check_the_key"
            text += f" {words.say(advice, key=as_typed(alert.key or '', state.setup.formulas))}"
        return replace(alert, message=text)

    return AlertsView(state.seq, [worded(alert) for alert in alerts_of(state)])
