// Results: a season's table and afternoons, the games, and one person's history.

import { h, redraw } from "./dom.js";
import { dateInWords, words } from "./given.js";
import { address } from "./link.js";
import { changeButton } from "./members.js";
import { certificate, download, field, historyLink, menuOf, row, section } from "./parts.js";
import { boardLines } from "./room.js";

let asked = {}; // the season, and the most games, that the organiser has asked for
let loaded = {};

export function forgetResults() {
  [asked, loaded] = [{}, {}];
}

function askFor(more) {
  asked = { ...asked, ...more };
  redraw();
}

// Returns what was last fetched, and fetches it again whenever a game or an afternoon has ended, or a name has changed.
function fetched(path, query, state) {
  const url = address(path, { ...query, ...asked });
  const version = `${url} ${state.games_played} ${state.afternoon} ${state.day} ${state.name_changes}`;
  if (loaded.version !== version) {
    loaded.version = version;
    const arrived = (data) => {
      if (loaded.version === version) loaded.data = data;
      redraw();
    };
    fetch(url)
      .then((response) => (response.ok ? response.json() : null))
      .then(arrived, () => (loaded.version = null));
  }
  return loaded.data;
}

function games({ games: list, shown, has_more: hasMore }, csv) {
  const line = ({ number, day, where, verdict, players }) =>
    h(
      "li",
      { key: number },
      h("strong", {}, verdict),
      h("span", {}, players),
      h("small", {}, `${dateInWords(day)} · ${where}`),
    );
  const more = hasMore && h("button", { onclick: () => askFor({ most: list.length * 3 }) }, words.earlierGames);
  return section(words.games, h("ol", { class: "played" }, list.map(line)), h("p", {}, shown), row(more, csv));
}

function seasonTable({ table }) {
  const headings = [words.place, words.name, words.stickersWon, words.titles, words.afternoons];
  const line = (each) =>
    h(
      "tr",
      { key: each.person },
      h("td", {}, each.place),
      h("th", { scope: "row" }, historyLink(each)),
      [each.stickers, each.titles, each.afternoons].map((count) => h("td", {}, count)),
    );
  return h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", {}, table.map(line)),
  );
}

const afternoon = (each) =>
  h(
    "details",
    { key: each.number },
    h("summary", {}, h("strong", {}, each.verdict), " ", h("small", {}, dateInWords(each.day))),
    h("p", {}, each.came),
    h("ol", { class: "lines" }, boardLines(each.board)),
    each.has_champion && row(certificate(each)),
  );

export function results(state) {
  const data = fetched("/results", {}, state);
  if (!data) return [];
  const { seasons, season } = data;
  const choice = field(
    words.season,
    menuOf(
      seasons.map((year) => [year, year]),
      season,
      (year) => askFor({ season: year }),
    ),
  );
  return [
    h("h1", { class: "unseen" }, words.results),
    seasons.length
      ? [
          section(
            words.seasonTable,
            row(choice, download(words.seasonCsv, "/season.csv", { season })),
            seasonTable(data),
          ),
          section(
            words.afternoons,
            data.afternoons.map(afternoon),
            row(download(words.afternoonsCsv, "/afternoons.csv")),
          ),
        ]
      : section(words.season, h("p", {}, words.noAfternoons)),
    games(data, download(words.gamesCsv, "/results.csv")),
  ];
}

export function history(state, person) {
  const data = fetched("/history", { person }, state);
  if (!data) return [];
  const total = (label, count) => h("div", {}, h("dt", {}, label), h("dd", {}, count));
  const line = ({ number, day, stickers, is_title: isTitle }) =>
    h(
      "li",
      { key: number, class: isTitle && "lit" },
      h("span", {}, dateInWords(day), isTitle && h("small", {}, data.title)),
      h("span", { class: "stars" }, h("i", { class: "star" }), stickers),
    );
  return [
    h("h1", {}, data.name),
    row(changeButton(data)),
    h(
      "dl",
      { class: "totals" },
      total(words.afternoons, data.totals.afternoons),
      total(words.stickersWon, data.totals.stickers),
      total(words.titles, data.totals.titles),
    ),
    data.afternoons.length > 0 && section(words.afternoons, h("ol", { class: "lines" }, data.afternoons.map(line))),
    games(data, download(words.historyCsv, "/history.csv", { person })),
  ];
}
