// Drops a finger's second tap. By then the screen may have changed, so it is known by its place and not by its button.

const WOBBLE_PX = 12; // by which a trembling finger may miss its own last tap
const SHARE_FOR_LETTERS = 0.25; // of the delay, so that a double letter gets through
let delayMs = 0;
let last = { at: -Infinity };

export const setRepeatDelay = (seconds) => (delayMs = seconds * 1000);

function isRepeat(event, control) {
  if (event.timeStamp - last.at >= delayMs * (control.matches("[data-repeats]") ? SHARE_FOR_LETTERS : 1)) return false;
  const box = control.getBoundingClientRect();
  const isUnderTheFinger = last.x >= box.left && last.x <= box.right && last.y >= box.top && last.y <= box.bottom;
  return isUnderTheFinger || Math.hypot(event.clientX - last.x, event.clientY - last.y) < WOBBLE_PX;
}

function filter(event) {
  const control = event.target.closest("button, a, .tick, .photo");
  const isByPointer = event.detail > 0;
  // A tap on a label comes again as a click on its box.
  if (!control || !isByPointer || (event.target !== last.target && event.timeStamp === last.at)) return;
  if (isRepeat(event, control)) {
    event.preventDefault();
    event.stopPropagation();
  }
  last = { at: event.timeStamp, x: event.clientX, y: event.clientY, target: event.target };
}

addEventListener("click", filter, { capture: true });
