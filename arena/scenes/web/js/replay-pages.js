// The replay of a stored battle, and of a file from disk.
import { absolute, get, post, route } from "./api.js";
import { h, put } from "./dom.js";
import { showReplay } from "./replay.js";

const SCORES = /\.scores$/i;

export function replayPage(page, battle) {
  const id = encodeURIComponent(battle);
  const downloads = [
    h("a.button", { href: `api/battles/${id}/replay`, download: true }, "Replay file"),
    h("a.button", { href: `web/battles/${id}/page`, download: true }, "Offline page"),
  ];
  const linkTo = (query) => absolute(route(["replay", battle], query));
  return showReplay(page, (view) => get(`web/battles/${id}/show`, { view }), linkTo, downloads);
}

export async function openPage(page) {
  const { replay_bytes: mostBytes, scores_bytes: scoresBytes } = await get("web/options");
  if (page.signal.aborted) return;
  const problem = h("p.problem", { role: "alert" });
  const another = h("button", { onclick: page.reload }, "Open another");
  const open = async (...files) => {
    if (!files.length) return;
    try {
      const { replay = [], scores = [] } = Object.groupBy(files, (it) => (SCORES.test(it.name) ? "scores" : "replay"));
      if (replay.length !== 1 || scores.length > 1)
        throw new Error("Choose one replay file, and with it, if it has one, its .scores file.");
      const [file] = replay;
      if (file.size > mostBytes)
        throw new Error(`This file is over ${mostBytes / 2 ** 20} MiB, too large for a replay.`);
      if (scores[0]?.size > scoresBytes) throw new Error(`These scores are over ${scoresBytes / 2 ** 20} MiB.`);
      // The files may be gone by the time another view is asked for.
      const bytes = new Blob([await new Blob([file, ...scores]).arrayBuffer()]);
      const query = { scores_at: scores.length ? file.size : null };
      await showReplay(page, (view) => post("web/show", bytes, { view, ...query }), null, [another]);
    } catch (error) {
      put(problem, error.message);
      input.value = ""; // Or choosing the same file again would do nothing.
    }
  };
  const ondrop = (event) => {
    event.preventDefault();
    open(...event.dataTransfer.files);
  };
  const input = h("input", { type: "file", multiple: true, onchange: () => open(...input.files) });
  const zone = h(
    "label.dropzone",
    { ondrop, ondragover: (event) => event.preventDefault() },
    h("strong", {}, "Drop a replay file here, or choose one"),
    input,
  );
  const about = h(
    "p.muted",
    {},
    h("code", {}, "arena export ID"),
    " writes such a file. Add its .scores file to see how well each side chose.",
    " This server reads them in order to show them, and keeps neither.",
  );
  put(page.root, h("section.card.narrow.stack", {}, h("h1", {}, "Open a replay"), zone, problem, about));
}
