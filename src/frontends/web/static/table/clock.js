// Counts down to the table's deadline. It goes by the server's time, as a phone's may be wrong.

import { byId, fill } from "../dom.js";

const URGENT_SECONDS = 10;
const TICK_MS = 250;

let timer;

export function showClock({ deadline, now, choices }) {
  const clock = byId("clock");
  clearInterval(timer);
  clock.hidden = deadline === null;
  if (clock.hidden) return;
  const end = Date.now() + (deadline - now) * 1000;
  const isOwn = choices.length > 0;
  const tick = () => {
    const left = Math.max(0, Math.floor((end - Date.now()) / 1000));
    const text = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
    if (clock.textContent !== text) fill(clock, text);
    clock.classList.toggle("urgent", isOwn && left <= URGENT_SECONDS);
  };
  clock.classList.toggle("own", isOwn);
  tick();
  timer = setInterval(tick, TICK_MS);
}
