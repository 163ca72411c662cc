"""A forecast drawn, in text and as an SVG picture: waits through the day, and desks' loads."""

from itertools import chain
from math import ceil
from xml.etree.ElementTree import Element, SubElement, tostring

from contest.events.setup import Role
from contest.rehearsal.forecast import Forecast
from contest.rehearsal.measures import SLICES, Load, Measures, minutes

WIDTH, HEIGHT = 960, 640
INK, FAINT = "#1c2330", "#d9dde4"
COLOURS = {Role.CHECKER: "#0072b2", Role.SWAPPER: "#009e73", Role.DRAWER: "#d55e00"}
DASHES = {Role.CHECKER: "none", Role.SWAPPER: "2 4", Role.DRAWER: "9 4"}
ROUND_SECONDS = (5, 10, 15, 30, 60, 120, 180, 300, 600, 900, 1800, 3600)
TICKS = 4
TEXT_ROWS = 3


def text_plot(forecast: Forecast, *, blocks: bool) -> list[str]:
    """Each role's mean wait through the planned day, to one scale. Without `blocks`, in ASCII."""
    marks = " ▁▂▃▄▅▆▇█" if blocks else " .:#"
    steps, waits_s = len(marks) - 1, forecast.planned.waits_s
    top_s = max(1, *chain.from_iterable(waits_s.values()))
    lines = ["Mean wait as planned, by the time of joining the queue"]
    for role, waits in waits_s.items():
        heights = [max(1, round(wait / top_s * steps * TEXT_ROWS)) for wait in waits]
        rows = ceil(max(heights) / steps)
        for row in reversed(range(rows)):
            bars = "".join(
                2 * marks[min(steps, max(0, height - row * steps))] for height in heights
            )
            lines.append(
                f"{'':9}{bars}" if row else f"{role + 's':>8} {bars} up to {minutes(max(waits))}"
            )
    return [*lines, f"{'':9}{'0:00':{SLICES}}{minutes(forecast.duration_s):>{SLICES}}"]


class _Panel:
    """Draws at shares of its width and height, from its bottom left."""

    def __init__(self, svg: Element, left: int, top: int, width: int, height: int) -> None:
        self.svg = svg
        self._left, self._bottom, self.width, self.height = left, top + height, width, height

    def at(self, across: float, up: float) -> tuple[float, float]:
        return round(self._left + across * self.width, 1), round(self._bottom - up * self.height, 1)

    def label(self, text: str, across: float, up: float, **style: object) -> None:
        x, y = self.at(across, up)
        _add(self.svg, "text", text, x=x, y=y, **style)

    def line(self, points: list[tuple[float, float]], **style: object) -> None:
        path = " ".join("{},{}".format(*self.at(*point)) for point in points)
        _add(self.svg, "polyline", points=path, fill="none", **style)

    def frame(self, title: str, scale: list[str]) -> None:
        self.label(title, 0, 1, dy=-14, font_weight="bold")
        for step, text in enumerate(scale):
            up = step / (len(scale) - 1)
            self.line([(0, up), (1, up)], stroke=FAINT)
            self.label(text, 0, up, dx=-8, dy=4, text_anchor="end")


def svg_of(forecast: Forecast) -> bytes:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {HEIGHT}")
    svg.attrib |= {"font-family": "sans-serif", "font-size": "13", "fill": INK}
    title = "".join(filter(str.isprintable, forecast.title or forecast.id))[:60]
    heading = f"{title}: a rehearsal with {forecast.teams} teams"
    _add(svg, "title", heading)
    _add(svg, "rect", width=WIDTH, height=HEIGHT, fill="white")
    _add(svg, "text", heading, x=70, y=36, font_size=20, font_weight="bold")
    legend = _Panel(svg, 70, 50, 390, 10)
    for place, role in enumerate(COLOURS):
        legend.line([(place / 3, 0), (place / 3 + 0.1, 0)], **_stroke(role))
        legend.label(f"{role}s", place / 3 + 0.12, 0, dy=4)
    days = {"As planned": forecast.planned, "As needed": forecast.needed.day}
    longest_s = max(max(waits) for day in days.values() for waits in day.waits_s.values())
    tick_s = next((s for s in ROUND_SECONDS if s * TICKS >= longest_s), longest_s / TICKS)
    for left, (name, day) in zip((70, 540), days.items(), strict=True):
        panel = _Panel(svg, left, 115, 390, 210)
        scale = [minutes(tick_s * step) for step in range(TICKS + 1)]
        panel.frame(f"{name}, {day.volunteers} volunteers: mean wait (min:s)", scale)
        _plot_waits(panel, day, tick_s * TICKS, forecast.duration_s)
    _plot_loads(_Panel(svg, 70, 425, 860, 170), forecast.planned)
    return bytes(tostring(svg, encoding="utf-8"))


def _plot_waits(panel: _Panel, day: Measures, top_s: float, duration_s: float) -> None:
    for role, waits in day.waits_s.items():
        points = [((part + 0.5) / len(waits), wait / top_s) for part, wait in enumerate(waits)]
        panel.line(points, **_stroke(role))
    for third in range(4):
        panel.label(minutes(duration_s * third / 3), third / 3, 0, dy=18, text_anchor="middle")
    caption = f"time of joining the queue; last call then takes {minutes(day.last_call_s)}"
    panel.label(caption, 0.5, 0, dy=38, text_anchor="middle")


def _plot_loads(panel: _Panel, day: Measures) -> None:
    title = "As planned: share of play that each desk is busy"
    if day.busiest_desk:
        title += f" (most of all {day.busiest_desk.name})"
    panel.frame(title, ["0%", "25%", "50%", "75%", "100%"])
    groups = {role.name: [d for d in day.desks if d.role is role.role] for role in day.roles}
    gap = 0.08
    slot, across = (1 - gap * len(groups)) / max(1, len(day.desks)), gap / 2
    for name, desks in groups.items():
        middle = across + slot * len(desks) / 2
        panel.label(f"{name} ({len(desks)})", middle, 0, dy=20, text_anchor="middle")
        for desk in desks:
            _bar(panel, desk, across, slot)
            across += slot
        across += gap


def _bar(panel: _Panel, desk: Load, across: float, slot: float) -> None:
    x, y = panel.at(across + 0.1 * slot, desk.busy)
    width, height = round(0.8 * slot * panel.width, 2), round(desk.busy * panel.height, 1)
    bar = _add(panel.svg, "rect", x=x, y=y, width=width, height=height, fill=COLOURS[desk.role])
    _add(bar, "title", f"{desk.name}: {desk.busy:.0%}, mean wait {minutes(desk.mean_wait_s)}")


def _stroke(role: Role) -> dict[str, object]:
    return {"stroke": COLOURS[role], "stroke_width": 2.5, "stroke_dasharray": DASHES[role]}


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: object) -> Element:
    element = SubElement(parent, tag, {k.replace("_", "-"): str(v) for k, v in attributes.items()})
    element.text = text
    return element
