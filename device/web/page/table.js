// One table's screen and buttons.

import { el, scene, words } from "/page/draw.js?key=%KEY%";
import { send } from "/page/link.js?key=%KEY%";

const USUAL_WORDS_A_MINUTE = 175;
let spoken;

export const speaker = el("input", { type: "checkbox", checked: true, onchange: () => window.speechSynthesis?.cancel() });

function speak(text, voice) {
  if (spoken === `${voice.repeats} ${text}`) return;
  spoken = `${voice.repeats} ${text}`;
  document.getElementById("announcer").textContent = text;
  if (!speaker.checked || !window.speechSynthesis) return;
  speechSynthesis.cancel();
  // Some engines would take angle brackets for markup.
  const utterance = new SpeechSynthesisUtterance(text.replace(/[<>[\]]/g, " "));
  speechSynthesis.speak(Object.assign(utterance, { lang: voice.language.replace("_", "-"), rate: voice.speed / USUAL_WORDS_A_MINUTE }));
}

export function table(number, { revision, view, voice }) {
  const tap = (action, index) => () => send("/tap", { table: number, revision, action, index }).catch(() => {});
  const button = (id, label, onclick, more) => el("button", { id, onclick, ...more }, label);
  const options = view.options.map((label, index) => button(`option-${index}`, label, tap("option", index), { ariaPressed: String(index === view.chosen) }));
  const isMenu = view.choice && view.leads_on && options.length > 0;
  const short = view.options.every((label) => label.length <= 3);
  document.documentElement.lang = voice.language.replace("_", "-");
  speak(view.spoken, voice);
  return el(
    "div",
    { className: "table" },
    scene(view, "h1"),
    options.length > 0 && el("div", { className: short ? "options short" : "options" }, options),
    !options.length && view.arrows_mean && el("div", { className: "options" }, ["left", "right"].map((side) => button(side, `${words[side]}: ${view.arrows_mean}`, tap(side)))),
    el(
      "div",
      { className: "buttons" },
      button("fix", view.fix_means, tap("fix")),
      view.can_throw && button("throw", words.throw, tap("throw")),
      !isMenu && button("next", options.length ? view.next_means : view.choice || view.next_means, tap("next"), { className: view.can_throw ? "" : "next" }),
    ),
  );
}
