// Sends the organiser's requests, asks any question that comes back, and shows how each one ended.

import { h, redraw, render } from "./dom.js";
import { dateInWords, words } from "./given.js";
import { send } from "./link.js";

const GOOD_NEWS_MS = 4000; // for which "Saved" is shown
const SIGNS = { saved: "✓", unsaved: "!", refused: "✕", working: "…" };
const dialog = document.querySelector("dialog");
let timer;

// Good news goes by itself. Anything else stays until the next request, or until it is tapped.
export function announce({ outcome, text }) {
  const place = document.getElementById("outcome");
  clearTimeout(timer);
  const sign = h("span", { "aria-hidden": "true" }, SIGNS[outcome]);
  render(
    place,
    text && h("p", { class: outcome, key: Math.random(), onclick: () => announce({}) }, sign, h("span", {}, text)),
  );
  if (outcome === "saved") timer = setTimeout(() => render(place), GOOD_NEWS_MS);
}

// Returns a handler that closes the dialog and then acts.
export const closing = (action) => () => {
  dialog.close();
  action();
};

export function ask(question, ...parts) {
  render(dialog);
  render(
    dialog,
    h("h2", { id: "question" }, question),
    parts,
    h("button", { class: "key", onclick: () => dialog.close() }, words.cancel),
  );
  if (!dialog.open) dialog.showModal();
}

// The focus starts on Cancel, so that a slip of the Enter key changes nothing.
export function confirm(question, ...parts) {
  ask(question, parts);
  dialog.lastChild.focus();
}

export const answerTo = (request) =>
  request.then((response) => response.json()).catch(() => ({ outcome: "refused", text: words.notSent }));

// Sends a request and returns its answer. `organise` also shows the answer.
export const enquire = (request) => answerTo(send("/organise", request));

export const wasDone = ({ outcome }) => outcome === "saved" || outcome === "unsaved";

const withDatesInWords = (text) => text.replace(/\d{4}-\d\d-\d\d/g, (day) => dateInWords(day));

export async function organise(request) {
  const answer = await enquire(request);
  if (answer.outcome === "question") {
    const buttons = answer.answers.map(([label, next]) =>
      h("button", { onclick: closing(() => organise(next)) }, label),
    );
    confirm(withDatesInWords(answer.text), h("p", {}, withDatesInWords(answer.note)), buttons);
  } else if (answer.text) announce(answer);
  if (!wasDone(answer)) redraw();
  return answer;
}
