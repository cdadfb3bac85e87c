// Line charts. Series differ by their dashes as well as by colour.
import { h, svg } from "./dom.js";

/** `series` is a list of `{ label, values }`, and `ticks` are the [value, text] pairs of the scale, lowest first. */
export function lineChart(title, series, ticks) {
  const [low, high] = [ticks[0][0], ticks.at(-1)[0]];
  const height = (value) => 100 - (100 * (value - low)) / (high - low);
  const lines = series.map(({ values }, index) => {
    const points = values.map((value, x) => `${(100 * x) / Math.max(1, values.length - 1)},${height(value)}`);
    return svg("polyline", { class: `series-${index}`, points: points.join(" ") });
  });
  const grid = ticks.map(([value]) => svg("line", { x1: 0, x2: 100, y1: height(value), y2: height(value) }));
  const plot = h(
    "div.plot",
    {},
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": title }, grid, lines),
  );
  const scale = h(
    "div.scale",
    { "aria-hidden": "true" },
    ticks.toReversed().map(([, text]) => h("span", {}, text)),
  );
  const key = series.map(({ label }, index) => label && h(`span.key.series-${index}`, {}, label));
  return { plot, element: h("figure.chart", {}, h("figcaption", {}, h("strong", {}, title), key), scale, plot) };
}
