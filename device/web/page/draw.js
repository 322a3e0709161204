// Builds elements for views. Text only ever goes in as text.

import { address } from "/page/link.js?key=%KEY%";

export const art = await (await fetch(address("/art"))).json();
export const words = art.words;

export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

function svgEl(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const picture = (...parts) => svgEl("svg", { viewBox: "-1 -1 2 2", "aria-hidden": "true" }, ...parts);

export const symbol = (name) => art.paths[name] && picture(...art.paths[name].map((d) => svgEl("path", { d })));

function painted(colour, className, text) {
  const { ground, ink, shape, word } = art.paints[colour];
  const element = el("div", { className }, symbol(shape), el("span", { className: text === undefined ? "" : "unseen" }, word), text);
  Object.assign(element.style, { background: ground, color: ink });
  return element;
}

const blank = () => el("div", { className: "token blank" }, "?");

const TOKENS = {
  Die: ({ number }) => {
    if (!number) return blank();
    const pips = art.pips[number].map(([x, y]) => svgEl("circle", { cx: x * 0.6, cy: y * 0.6, r: 0.24 }));
    return el("div", { className: "token die" }, picture(...pips), el("span", { className: "unseen" }, String(number)));
  },
  Paint: ({ colour }) => (colour ? painted(colour, "token") : blank()),
  TurnedCard: ({ card, label }) => (card ? el("div", { className: `token ${card}` }, symbol(card), label) : blank()),
  Pile: ({ label }) => el("div", { className: "token" }, label),
  Numeral: ({ text }) => el("div", { className: "token numeral" }, text),
  Trophy: () => el("div", { className: "token trophy" }, symbol("trophy")),
};

function seat({ name, total, standing, cards, colour, label, symbol: emblem }) {
  const held = cards.length
    ? el("div", { className: "cards" }, cards.map(([paint, count]) => painted(paint, "card", String(count))))
    : el("div", { className: "total" }, String(total));
  return el("li", { className: `seat ${standing}` }, el("div", { className: "name" }, symbol(emblem), el("span", {}, name)), held, colour && painted(colour, "card"), label);
}

export function scene(view, heading) {
  const tokens = view.tokens.map((token) => TOKENS[token.kind]?.(token)).filter(Boolean);
  return [
    el(heading, { className: "instruction" }, view.instruction),
    view.picture && el("img", { src: address("/picture", { name: view.picture }), alt: words.picture }),
    (tokens.length > 0 || view.seats.length > 0) &&
      el("div", { className: "stage" }, el("div", { className: "tokens" }, tokens), view.seats.length > 0 && el("ul", { className: "seats" }, view.seats.map(seat))),
    view.note && el("p", { className: "note" }, view.note),
  ].filter(Boolean);
}
