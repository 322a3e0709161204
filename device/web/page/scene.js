// Draws the things of a game: the instruction, the throw or the photograph, the players and the note.

import { h } from "./dom.js";
import { address } from "./link.js";

const LONGEST_ROW = 4; // children, whose places must not change from screen to screen
const FEWEST_SPOTS = 7; // so that a few pieces are not drawn huge
const ON_A_CARD = 1.2; // how wide a heap is for its height
const ON_A_TILE = 2.5;
const LONG_WORD = 11; // letters; a name with a longer word is set smaller
const TIGHTEST = 0.8; // of the usual size, for such a name
const UNBROKEN_WORD = 18; // letters; a longer word may break anywhere

export const picture = (token, attributes = {}) =>
  token &&
  h("img", {
    src: address("/picture", { name: token.name }),
    alt: token.words,
    "--aspect": token.aspect,
    class: token.spins && "spins",
    ...attributes,
  });

export const fitting = (tag, name, text) => h(tag, { class: name, key: name, "data-fit": text }, h("span", {}, text));

// A name with a long word in it is set a little smaller, so that it does not shrink everyone else's.
export function wholeName(name) {
  const longest = Math.max(...name.split(/[\s-]/).map((word) => word.length));
  return h(
    "bdi",
    { class: longest > UNBROKEN_WORD && "breaking", "--squeeze": Math.min(Math.max(LONG_WORD / longest, TIGHTEST), 1) },
    name,
  );
}

export const nameLine = (name, portrait) =>
  h("div", { class: "name", "data-cell": true }, picture(portrait), wholeName(name));

// Numbers of columns that leave no ragged last row.
export function columnsFor(count) {
  const evenly = Array.from({ length: count }, (_, rows) => Math.ceil(count / (rows + 1)));
  return [...new Set(evenly)].join(" ");
}

function heap(pieces, aspect) {
  if (!pieces.length) return h("div", { class: "heap" });
  const across = Math.ceil(Math.sqrt(Math.max(pieces.length, FEWEST_SPOTS) * aspect));
  const [wide, down] = [Math.min(pieces.length, across), Math.ceil(pieces.length / across)];
  const firstNew = pieces.indexOf("arrived");
  const circles = pieces.map((piece, index) => {
    const [cx, cy] = [(index % across) + 0.5 + (across - wide) / 2, Math.floor(index / across) + 0.5];
    return h("circle", { cx, cy, r: 0.41, class: piece, "--order": index - firstNew });
  });
  return h("div", { class: "heap" }, h("svg", { viewBox: `0 0 ${across} ${down}`, "aria-hidden": "true" }, circles));
}

const counted = ({ count, change }) => [
  h("span", { class: "count" }, count),
  change && h("span", { class: "change" }, change),
];

const card = (each) =>
  h(
    "div",
    { class: "card", "data-paint": each.colour, "data-cell": true },
    h("div", { class: "paint" }, h("span", { class: "unseen" }, `${each.word} `), h("span", {}, each.count)),
    heap(each.pieces, ON_A_CARD),
  );

function holding(seat) {
  if (seat.away) return h("div", { class: "away" }, seat.away);
  if (seat.cards.length) return h("div", { class: "cards" }, seat.cards.map(card));
  return [
    h("div", { class: `total ${seat.holds}` }, counted(seat.heap)),
    seat.paint && h("div", { class: "paint", "data-paint": seat.paint.colour }, seat.paint.word),
    seat.heap.pieces.length > 0 && heap(seat.heap.pieces, ON_A_TILE),
  ];
}

const tile = (seat) =>
  h(
    "li",
    { class: `seat ${seat.standing}`, "data-cell": true, "aria-current": seat.standing === "turn" && "true" },
    nameLine(seat.name, seat.picture),
    seat.wins && h("div", { class: "wins" }, seat.wins),
    holding(seat),
  );

function seats(all, columns = columnsFor(all.length)) {
  const signature = all.map((seat) => `${seat.name} ${seat.cards.length}`).join();
  return h("ul", { class: "seats", "data-fit": signature, "data-columns": columns }, all.map(tile));
}

// The cards of a move, drawn large. The instruction says the same, so a screen reader skips them.
function move({ from, to }) {
  const cards = [from.map(tile), h("li", { class: "arrow" }), tile(to)];
  return h("ul", { class: "move", key: "move", "aria-hidden": "true", "data-fit": from.length }, cards);
}

// `onTouch` makes the photograph answer a finger.
export function stage(view, onTouch) {
  const tokens =
    view.tokens.length > 0 &&
    h(
      "div",
      { class: "tokens", key: "tokens", "--count": view.tokens.length },
      view.tokens.map((token) => picture(token)),
    );
  const photo = view.photo && h("div", { class: "photo", key: "photo" }, picture(view.photo, { onclick: onTouch }));
  if (view.kind === "turn" && view.seats[0]?.cards.length && onTouch) {
    const own = view.seats.filter((seat) => seat.standing === "turn").map(tile);
    const large = view.move
      ? move(view.move)
      : h("ul", { class: "move own", key: "own", "aria-hidden": "true", "data-fit": "own" }, own);
    return h(
      "div",
      { class: `stage markers ${view.celebrating ? "celebrating" : ""}`, key: "stage" },
      h("div", { class: "above" }, tokens, photo || large),
      seats(view.seats, Math.min(view.seats.length, LONGEST_ROW)),
    );
  }
  const parts = [(!photo || view.kind === "turn") && tokens, photo, view.seats.length > 0 && seats(view.seats)].filter(
    Boolean,
  );
  return parts.length > 0 && h("div", { class: view.celebrating ? "stage celebrating" : "stage", key: "stage" }, parts);
}
