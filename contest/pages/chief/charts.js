// Hand-made SVG charts. Series differ by dash or shape, never by colour alone.

import { formatDuration } from "../shared/countdown.js";
import { h, svg } from "../shared/dom.js";
import { formatNumber } from "../shared/words.js";

const MARGIN = { top: 14, bottom: 28, left: 58 };
const TIME_STEPS_S = [1, 5, 10, 30, 60, 300, 600, 900, 1800, 3600, 4 * 3600, 24 * 3600];

/** In the chart's own units. A phone's is narrow, so that its letters stay legible. */
const chartWidth = () => Math.min(960, innerWidth - 40);

/** Round values that span `low` to `high`. */
function ticks(low, high) {
  const rough = Math.max(1, (high - low) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: count + 1 }, (_, n) => (first + n) * step);
}

/** A chart with its value axis. `draw(y)` makes the rest, where `y` places a value. */
function frame({ label, height, right, low, high }, draw) {
  const values = ticks(low, high);
  const [first, last] = [values[0], values[values.length - 1]];
  const span = height - MARGIN.top - MARGIN.bottom;
  const y = (value) => MARGIN.top + (span * (last - value)) / (last - first);
  const rule = (value) => [
    svg("line.rule", { x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }),
    svg("text.value", { x: MARGIN.left - 8, y: y(value) }, formatNumber(value)),
  ];
  const props = { viewBox: `0 0 ${chartWidth()} ${height}`, role: "img", "aria-label": label };
  return svg("svg.chart", props, values.map(rule), draw(y));
}

/** `series` are `{name, values, style}`, with values at `timesMs`. One may end early, at `untilMs`. */
export function lineChart(label, timesMs, series) {
  const [height, right] = [300, chartWidth() - 20];
  const endMs = Math.max(1000, timesMs[timesMs.length - 1]);
  const x = (ms) => MARGIN.left + ((right - MARGIN.left) * ms) / endMs;
  const shortestMs = endMs / Math.min(10, right / 60);
  const stepMs = 1000 * TIME_STEPS_S.find((s) => 1000 * s >= shortestMs) || shortestMs;
  const times = Array.from({ length: Math.floor(endMs / stepMs) + 1 }, (_, n) => n * stepMs);
  const all = series.flatMap(({ values }) => values);
  const range = { low: Math.min(0, ...all), high: Math.max(...all) };
  const chart = frame({ label, height, right, ...range }, (y) => {
    const draw = ({ name, values, style, untilMs = endMs }) => {
      const point = (value, n) => `${x(Math.min(untilMs, timesMs[n]))},${y(value)}`;
      const points = values.map(point).join(" ");
      return svg("g.series", { class: style }, svg("title", name), svg("polyline", { points }));
    };
    const tick = (ms) => svg("text.along", { x: x(ms), y: height - 10 }, formatDuration(ms));
    return [times.map(tick), series.map(draw)];
  });
  const entry = ({ name, values, style }) =>
    h(
      "li.series",
      { class: style },
      svg("svg", { viewBox: "0 0 30 6" }, svg("polyline", { points: "0,3 30,3" })),
      `${name}: ${formatNumber(values[values.length - 1])}`,
    );
  return [chart, h("ul.legend", series.map(entry))];
}

/** `columns` are `{name, title, solid, hollow, mark}`: two stacked parts and a cross. */
export function columnChart(label, columns) {
  const [height, right] = [260, chartWidth() - 10];
  const width = (right - MARGIN.left) / Math.max(12, columns.length);
  const named = Math.ceil(20 / width);
  const high = Math.max(
    0,
    ...columns.map(({ solid, hollow, mark }) => Math.max(solid + hollow, mark)),
  );
  return frame({ label, height, right, low: 0, high }, (y) =>
    columns.map(({ name, title, solid, hollow, mark }, n) => {
      const middle = MARGIN.left + (n + 0.5) * width;
      const part = (selector, from, to) =>
        svg(selector, {
          x: middle - 0.36 * width,
          width: 0.72 * width,
          y: y(to),
          height: y(from) - y(to),
        });
      return svg(
        "g",
        svg("title", title),
        part("rect.solid", 0, solid),
        part("rect.hollow", solid, solid + hollow),
        mark > 0 && svg("path.mark", { d: `M${middle - 3} ${y(mark) - 3}l6 6m0-6l-6 6` }),
        n % named === 0 && svg("text.along", { x: middle, y: height - 10 }, name),
      );
    }),
  );
}

/** Small columns with no axes. `high` is shared, so that several can be compared. */
export function sparkColumns(label, values, high) {
  const d = values.map((value, n) => `M${n} ${high}v${-value}h.85v${value}z`).join("");
  const viewBox = `0 0 ${values.length || 1} ${high}`;
  const props = { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": label };
  return svg("svg.spark", props, svg("path", { d }));
}
