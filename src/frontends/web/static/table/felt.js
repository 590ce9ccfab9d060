// Scrolls the felt, which shrinks as the dock grows, so that what a move is about stays in view.

const MARGIN_PX = 4;

let wanted = null;
let leftAt = 0;

/** Keeps the first match in view, or with null the felt's top, until the player scrolls it. */
export function bringIntoView(selector) {
  wanted = selector;
  const felt = document.querySelector(".felt");
  resizing.observe(felt);
  scroll(felt);
}

function scroll(felt) {
  felt.scrollTop = 0;
  const inner = wanted && felt.querySelector(wanted)?.getBoundingClientRect();
  if (inner) {
    const outer = felt.getBoundingClientRect();
    felt.scrollTop = Math.min(inner.top - outer.top, inner.bottom - outer.bottom + MARGIN_PX);
  }
  leftAt = felt.scrollTop;
}

const resizing = new ResizeObserver(([{ target: felt }]) => {
  // A felt that has grown may have had to give up some of its scrolling.
  const untouchedAt = Math.min(leftAt, felt.scrollHeight - felt.clientHeight);
  if (Math.abs(felt.scrollTop - untouchedAt) < 2) scroll(felt);
});
