// The big view for a TV. It can only watch, and it never scrolls.

import { h } from "./dom.js";
import { dateInWords, tableName, words } from "./given.js";
import { columnsFor, fitting, nameLine, picture, stage, wholeName } from "./scene.js";

const MOST_STARS = 5; // drawn for one person; with more, everyone has one star and a number
const LONG_BOARD = 12; // names

export function boardLines(board) {
  const hasStars = board.length <= LONG_BOARD && board.every(({ count }) => count <= MOST_STARS);
  const stars = (count) => Array.from({ length: hasStars ? count : 1 }, () => h("i", { class: "star" }));
  return board.map(({ person, name, count, leads }) =>
    h(
      "li",
      { key: person, class: leads && "lit", "data-cell": true },
      wholeName(name),
      " ",
      h("span", { class: "stars" }, stars(count), count),
    ),
  );
}

function board(title, lines) {
  const signature = lines.map(({ name, count }) => name + count).join();
  const list = h("ol", { "data-fit": signature, "data-columns": "1 2 3" }, boardLines(lines));
  return h(
    "section",
    { class: lines.length > LONG_BOARD ? "board long" : "board" },
    h("h2", {}, title),
    lines.length ? list : h("p", {}, words.noStickers),
  );
}

function game({ number, title, view, seated }) {
  const section = (heading, ...parts) => h("section", { class: "game", key: number }, h("h2", {}, heading), parts);
  if (view)
    return section(title, fitting("p", "instruction", view.instruction), stage(view), fitting("p", "note", view.note));
  const tiles = seated.map((each) => h("li", { class: "seat", "data-cell": true }, nameLine(each)));
  const chairs = h(
    "ul",
    { class: "seats", "data-fit": seated.join(), "data-columns": columnsFor(seated.length) },
    tiles,
  );
  return section(words.nextGame, fitting("p", "instruction", tableName(number)), h("div", { class: "stage" }, chairs));
}

function ceremony(ended, trophy) {
  const cup = ended.has_champion && picture(trophy);
  const champion = h(
    "section",
    { class: "champion celebrating" },
    cup,
    fitting("h1", "verdict", ended.verdict),
    h("p", {}, dateInWords(ended.day)),
  );
  return h("div", { class: "room ceremony", key: "ceremony" }, champion, board(words.finalBoard, ended.board));
}

export function room({ tables, board: lines, ended, trophy, is_playing_on: isPlayingOn }) {
  if (ended && !isPlayingOn) return ceremony(ended, trophy);
  const games = tables.length
    ? tables.map(game)
    : h("div", { class: "game idle" }, picture(trophy), fitting("p", "instruction", words.noGames));
  const isForStickers =
    lines.length > 0 ||
    !tables.length ||
    tables.some(({ view }) => !view || view.seats.every((seat) => !seat.cards.length && !seat.paint));
  return h(
    "div",
    { class: "room" },
    h("h1", { class: "unseen" }, words.room),
    h("div", { class: "games", "data-count": tables.length }, games),
    ended
      ? h(
          "div",
          { class: "after" },
          board(ended.verdict, ended.board),
          lines.length > 0 && board(words.forNextTime, lines),
        )
      : isForStickers && board(words.stickers, lines),
  );
}
