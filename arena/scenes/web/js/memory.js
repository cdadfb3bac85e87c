// What this browser remembers. A seat belongs to its tab, so two tabs can play each other.

const REMEMBERED_SEATS = 20;

function read(storage, key) {
  return JSON.parse(storage.getItem(`arena.${key}`));
}

function write(storage, key, value) {
  storage.setItem(`arena.${key}`, JSON.stringify(value));
}

/** The last `name`, `team` and `paste` that were used. */
export const preferences = () => read(localStorage, "preferences") ?? {};

export const prefer = (choices) => write(localStorage, "preferences", { ...preferences(), ...choices });

/** `{ slot, token, name, team, secret, friend }`; after the first `joined`, the token is the one to come back with. */
export const seatInTab = (battle) => read(sessionStorage, `seat.${battle}`);

/** A seat that another tab, perhaps now closed, has taken. */
export const seatInBrowser = (battle) => read(localStorage, "seats")?.[battle];

export function keepSeat(battle, seat) {
  write(sessionStorage, `seat.${battle}`, seat);
  const { secret, ...lasting } = seat;
  const others = Object.entries(read(localStorage, "seats") ?? {}).filter(([id]) => id !== battle);
  write(localStorage, "seats", Object.fromEntries([...others.slice(1 - REMEMBERED_SEATS), [battle, lasting]]));
}

export const leaveSeat = (battle) => sessionStorage.removeItem(`arena.seat.${battle}`);
