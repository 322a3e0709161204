// What the organiser's pages have in common.

import { h } from "./dom.js";
import { dateInWords, words } from "./given.js";
import { address } from "./link.js";

const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO)$/;

export const section = (title, ...parts) => h("section", { key: title }, h("h2", {}, title), parts);

export const row = (...parts) => h("div", { class: "row" }, parts);

export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

export const download = (label, path, query) =>
  h("a", { class: "button", href: address(path, query), download: true }, label);

export const historyLink = ({ person, name }) => h("a", { href: `#history/${person}` }, h("bdi", {}, name));

// `options` are pairs of a value and its label.
export function menuOf(options, now, onChoice) {
  const chosen = String(options.findIndex(([value]) => value === now));
  // If Umpire does not take the choice, the menu goes back to what is really set.
  const onchange = async ({ target }) => {
    if ((await onChoice(options[target.value][0])) === false) target.value = chosen;
  };
  return h(
    "select",
    { value: chosen, onchange },
    options.map(([, label], index) => h("option", { value: index }, label)),
  );
}

export function certificate({ number, day }) {
  const paper = LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4";
  return download(words.certificate, "/certificate.pdf", { afternoon: number, date: dateInWords(day), paper });
}
