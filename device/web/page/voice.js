// Says what the device would say, aloud or to a screen reader.

import { h, redraw } from "./dom.js";
import { language, words } from "./given.js";

const USUAL_WORDS_A_MINUTE = 175;
const isOn = () => localStorage.getItem("speak") !== "no";
let spoken;

export function speak({ text, name }, { speed }) {
  if (name === spoken) return;
  spoken = name;
  // A new node is announced even if its words are the same.
  document.getElementById("announcer").replaceChildren(text);
  if (!isOn() || !window.speechSynthesis) return;
  speechSynthesis.cancel();
  // Some engines would take angle brackets for markup.
  const utterance = new SpeechSynthesisUtterance(text.replace(/[<>[\]]/g, " "));
  speechSynthesis.speak(Object.assign(utterance, { lang: language, rate: speed / USUAL_WORDS_A_MINUTE }));
}

// iOS drops all speech, with no error, until the page has once spoken during a tap.
const unlock = () => window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
addEventListener("click", unlock, { capture: true, once: true });

function onchange(event) {
  localStorage.setItem("speak", event.target.checked ? "yes" : "no");
  window.speechSynthesis?.cancel();
  if (event.target.checked) unlock();
  redraw();
}

export const voiceSwitch = () =>
  h("label", { class: "switch" }, h("input", { type: "checkbox", checked: isOn(), onchange }), words.speak);
