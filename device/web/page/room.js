// The big view for a TV. It can only watch.

import { el, scene, symbol, words } from "/page/draw.js?key=%KEY%";

const MOST_STARS = 5;

export function room({ tables, stickers, champion }) {
  const stars = (count) => el("span", { className: "stars" }, Array.from({ length: Math.min(count, MOST_STARS) }, () => symbol("star")), String(count));
  const board = stickers.length ? el("ol", {}, stickers.map(([name, count]) => el("li", {}, el("span", {}, name), stars(count)))) : el("p", {}, words.noStickers);
  const games = tables.map((view) => el("section", { className: "game" }, el("h2", {}, view.title), scene(view, "p")));
  return el(
    "div",
    { className: "room" },
    el("h1", { className: champion ? "champion" : "unseen" }, champion && symbol("trophy"), champion || words.room),
    el("div", { className: `games count-${games.length}` }, games.length ? games : el("p", { className: "instruction" }, words.noGames)),
    el("section", { className: "board" }, el("h2", {}, words.stickers), board),
  );
}
