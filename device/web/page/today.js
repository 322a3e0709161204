// The organiser's afternoon: who is here, the tables, the stickers, and its end.

import { ask, closing, organise, wasDone } from "./asking.js";
import { h, redraw } from "./dom.js";
import { dateInWords, filled, tableName, tables as tableNumbers, words } from "./given.js";
import { adding } from "./members.js";
import { certificate, field, menuOf, row, section } from "./parts.js";
import { boardLines } from "./room.js";

let tablesInUse;
const ticking = new Map(); // ticks that Umpire has not yet confirmed

function tick({ person, name, here }) {
  if (ticking.get(person) === here) ticking.delete(person);
  const onchange = async ({ target: { checked } }) => {
    ticking.set(person, checked);
    if (!wasDone(await organise({ action: checked ? "arrive" : "leave", person }))) ticking.delete(person);
    redraw();
  };
  const box = h("input", { type: "checkbox", checked: ticking.get(person) ?? here, onchange });
  return h("li", { key: person }, h("label", { class: "tick" }, box, h("bdi", {}, name)));
}

function register(state) {
  return section(
    words.whoIsHere,
    h("p", {}, state.register.length ? state.count : words.noMembers),
    h("ul", { class: "register" }, state.register.map(tick)),
    h("details", { open: !state.register.length }, h("summary", {}, words.somebodyNew), adding({ here: true })),
  );
}

function askWhere({ person, name }) {
  const to = (label, table) =>
    h("button", { onclick: closing(() => organise({ action: "seat", person, table })) }, label);
  ask(
    filled(words.whereTo, { name }),
    h(
      "div",
      { class: "pairs" },
      tableNumbers.map((number) => to(tableName(number), number)),
    ),
    to(words.noSeat, null),
  );
}

function names(people, tag) {
  const chip = (each) =>
    h("li", { key: each.person }, h("button", { onclick: () => askWhere(each) }, h("bdi", {}, each.name)));
  return h(tag, { class: "chips" }, people.length ? people.map(chip) : h("li", { class: "soft" }, words.nobody));
}

function table({ number, game, instruction, standings, seated }) {
  const empty = () => organise({ action: "empty", table: number });
  return h(
    "section",
    { class: "seating", key: number, id: `table-${number}` },
    h("h3", {}, tableName(number), " ", h("span", { class: "soft" }, game)),
    // Its height is fixed, so that nothing below it moves as the game goes on.
    h(
      "div",
      { class: "live", "data-fit": instruction + standings },
      h("p", {}, instruction),
      h("p", { class: "soft" }, standings),
    ),
    h("h4", {}, words.nextGame),
    names(seated, "ol"),
    row(
      h("a", { class: "button", href: `#${number}`, "aria-label": filled(words.openTable, { number }) }, words.open),
      h(
        "button",
        { disabled: !seated.length, "aria-label": filled(words.emptyTable, { number }), onclick: empty },
        words.empty,
      ),
    ),
  );
}

function seating(state) {
  const counts = tableNumbers.map((number) => [number, number]);
  const inUse = tablesInUse ?? state.tables_needed;
  const choose = (count) => {
    tablesInUse = count;
    redraw();
  };
  return section(
    words.tables,
    row(
      h(
        "button",
        { class: "go", onclick: () => organise({ action: "seat everyone", tables: inUse }) },
        words.seatEveryone,
      ),
      field(words.tablesInUse, menuOf(counts, inUse, choose)),
    ),
    h("p", { class: "soft" }, words.seatingHelp),
    h("div", { id: "waiting" }, h("h3", {}, words.waiting), names(state.waiting, "ul")),
    h("div", { class: "tables" }, state.tables.map(table)),
  );
}

function stickers({ stickers: lines, afternoon, ended }) {
  const line = ({ person, name, count, leads }) => {
    const change = (by, sign, label) =>
      h(
        "button",
        {
          "aria-label": filled(label, { name }),
          disabled: count + by < 0,
          onclick: () => organise({ action: "sticker", afternoon, person, was: count, by }),
        },
        sign,
      );
    const total = h("span", { class: "stars" }, h("i", { class: "star" }), count);
    return h(
      "li",
      { key: person, class: leads && "lit" },
      h("bdi", {}, name),
      change(-1, "−", words.takeSticker),
      total,
      change(1, "+", words.addSticker),
    );
  };
  const end = () => organise({ action: "end", afternoon });
  return section(
    ended ? words.forNextTime : words.stickers,
    lines.length ? h("ul", { class: "stickers" }, lines.map(line)) : h("p", {}, words.noStickers),
    !ended && row(h("button", { class: "key", onclick: end }, words.end)),
  );
}

const ceremony = (ended) =>
  h(
    "section",
    { class: "ended", key: "ended" },
    h(
      "div",
      { class: "celebrating" },
      h("h2", {}, ended.verdict),
      h("p", {}, dateInWords(ended.day)),
      ended.has_champion && certificate(ended),
    ),
    h("div", {}, h("h3", {}, words.finalBoard), h("ol", { class: "lines" }, boardLines(ended.board))),
  );

function heading({ day, began_on: beganOn, is_in_doubt: isInDoubt }) {
  const answer = (label, isTheSame) =>
    h("button", { onclick: () => organise({ action: "same afternoon", is_the_same: isTheSame }) }, label);
  return [
    h("h1", {}, dateInWords(beganOn || day)),
    isInDoubt && section(words.sameAfternoon, row(answer(words.carryOn, true), answer(words.newAfternoon, false))),
  ];
}

// The ceremony takes the place of the stickers, where the organiser is looking when the afternoon ends.
// Those from a game that outlasted it are shown below.
export const today = (state) => [
  heading(state),
  register(state),
  seating(state),
  state.ended && ceremony(state.ended),
  (!state.ended || state.stickers.length > 0) && stickers(state),
];
