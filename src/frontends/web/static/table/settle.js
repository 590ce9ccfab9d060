// The second tap of a double tap must not land on whatever has just appeared under it.

const SETTLE_MS = 400;

let timer;

/** Makes the page deaf to taps and clicks for a moment. The keyboard is not held up. */
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(settled, SETTLE_MS);
}

function settled() {
  document.body.classList.remove("settling");
}
