// A Pokémon's emblem: a faceted gem in its types' colours, whose cut follows from its name.
import { svg } from "./dom.js";

function draws(text) {
  let state = [...text].reduce((hash, char) => Math.imul(hash ^ char.codePointAt(0), 16777619), 2166136261);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function outline(species) {
  const draw = draws(species);
  const corners = 5 + Math.floor(draw() * 5);
  const radii = Array.from({ length: corners }, () => 38 + 11 * draw());
  return radii.map((_, index) => {
    const angle = (2 * Math.PI * index) / corners;
    const radius = radii[Math.min(index, corners - index)]; // The two halves mirror each other.
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

export function emblem(species, types) {
  const rim = outline(species);
  const table = rim.map(([x, y]) => [0.58 * x, 0.58 * y]);
  const facet = (points, type, light) =>
    svg("polygon", {
      points: points.map((point) => point.map((it) => it.toFixed(1))).join(" "),
      "data-type": type,
      "--light": light,
    });
  const facets = rim.map((corner, index) => {
    const next = (index + 1) % rim.length;
    const light = -(corner[0] + rim[next][0] + 2 * (corner[1] + rim[next][1])) / 1500;
    return facet([corner, rim[next], table[next], table[index]], types[0], light.toFixed(3));
  });
  const initials = svg("text", { y: 7 }, species.slice(0, 2));
  return svg(
    "svg",
    { class: "emblem", viewBox: "-50 -50 100 100", "aria-hidden": "true" },
    facets,
    facet(table, types.at(-1), -0.08),
    initials,
  );
}
