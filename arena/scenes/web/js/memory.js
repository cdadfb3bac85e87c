// What this browser remembers. A seat belongs to its tab, so two tabs can play each other.

const REMEMBERED_SEATS = 20;

// What a blocked or full storage would not take. It lasts until a reload.
const unsaved = new Map();

function read(storage, key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(window[storage].getItem(`arena.${key}`));
  } catch {
    return null;
  }
}

function write(storage, key, value) {
  try {
    window[storage].setItem(`arena.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** The last `name` and `format` that were used, and in `teams` each format's last `team` and `paste`. */
export const preferences = () => read("localStorage", "preferences") ?? {};

export const prefer = (choices) => write("localStorage", "preferences", { ...preferences(), ...choices });

/** `{ slot, token, name, team, secret, friend }`; after the first `joined`, the token is the one to come back with. */
export const seatInTab = (battle) => read("sessionStorage", `seat.${battle}`);

/** `null` leaves the seat. */
export const setSeatInTab = (battle, seat) => write("sessionStorage", `seat.${battle}`, seat);

const allSeats = () => read("localStorage", "seats") ?? [];

/** The seats that any tab, perhaps now closed, has been admitted to. */
export const seatsInBrowser = (battle) => allSeats().filter((seat) => seat.battle === battle);

export function rememberSeat(battle, seat) {
  const others = allSeats().filter((other) => other.battle !== battle || other.slot !== seat.slot);
  write("localStorage", "seats", [...others, { ...seat, battle }].slice(-REMEMBERED_SEATS));
}

export function forgetSeat({ token }) {
  write(
    "localStorage",
    "seats",
    allSeats().filter((seat) => seat.token !== token),
  );
}
