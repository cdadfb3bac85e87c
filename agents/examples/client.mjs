// A whole client, with no dependency. Node 20 needs --experimental-websocket; Node 22 does not.
//
//   node client.mjs http://127.0.0.1:8000 [NAME]     plays the server's heuristic bot
//   node client.mjs 'ws://…/play?slot=…' [NAME]      takes that seat

const [address = "http://127.0.0.1:8000", name = "JavaScript"] = process.argv.slice(2);
const PASSING_ERRORS = ["unavailable", "too_slow", "internal"];
const MOST_TRIES = 10;

function choose({ view, legal }) {
  const me = view[view.seat];
  const { moves, types } = me.team[me.active_index];
  const strength = (choice) => {
    const move = moves.find(({ id }) => choice === `move ${id}`);
    return move ? move.power * (types.includes(move.type) ? 1.5 : 1) : 0;
  };
  return legal.reduce((best, choice) => (strength(choice) > strength(best) ? choice : best));
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function createBattle(server) {
  const body = JSON.stringify({ p2: { agent: "heuristic" } });
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const response = await fetch(new URL("/api/battles", server), options).catch(() => fail(`Cannot reach ${server}.`));
  const answer = await response.json();
  return response.ok ? answer.p1_url : fail(answer.message);
}

function play(url, tries = 0) {
  const socket = new WebSocket(url);
  let settled = false;
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.type === "joined") {
      [url, tries] = [frame.resume_url, 0];
    } else if (frame.type === "request") {
      socket.send(JSON.stringify({ type: "choice", id: frame.id, choice: choose(frame) }));
    } else if (frame.type === "end") {
      settled = true;
      console.log(`${frame.names.p1} against ${frame.names.p2}: ${frame.winner} (${frame.reason})`);
    } else if (frame.type === "error" && frame.fatal && !PASSING_ERRORS.includes(frame.code)) {
      fail(frame.message);
    }
  };
  // A connection that fails may raise either event, or both.
  socket.onclose = socket.onerror = () => {
    if (settled) return;
    settled = true;
    if (tries >= MOST_TRIES) fail("The server is gone.");
    setTimeout(() => play(url, tries + 1), Math.min(5000, 100 * 2 ** tries));
  };
}

if (typeof WebSocket === "undefined") fail("This Node has no WebSocket. Run it with --experimental-websocket.");
const seat = address.startsWith("ws") ? address : await createBattle(address);
play(`${seat}&name=${encodeURIComponent(name)}`);
