// Names, seating, settings, results and downloads.

import { el, words } from "/page/draw.js?key=%KEY%";
import { address, send } from "/page/link.js?key=%KEY%";

// What has been typed and not saved, and the answer to each save, outlive a redraw.
const drafts = {};
const outcomes = {};

async function save(id, request) {
  const answer = await send("/organise", request).catch(() => null);
  outcomes[id] = answer?.ok ? words.saved : ((await answer?.text()) ?? words.offline);
  if (answer?.ok) delete drafts[id];
  document.getElementById(`${id}-outcome`).textContent = outcomes[id];
}

const outcome = (id) => el("output", { id: `${id}-outcome` }, outcomes[id]);

function nameList(id, label, names, request) {
  const box = el("textarea", { id, rows: 5, value: drafts[id] ?? names.join("\n"), oninput: () => (drafts[id] = box.value) });
  const typed = () => box.value.split("\n").map((name) => name.trim()).filter(Boolean);
  const button = el("button", { id: `${id}-save`, onclick: () => save(id, { ...request, names: typed() }) }, words.save);
  return el("div", { className: "field" }, el("label", { htmlFor: id }, label), box, button, outcome(id));
}

function setting({ key, name, now, options }) {
  const choices = options.map(([value, label]) => el("option", { selected: value === now }, label));
  const select = el("select", { id: key, onchange: () => save(key, { action: "setting", key, value: options[select.selectedIndex][0] }) }, choices);
  return el("div", { className: "field" }, el("label", { htmlFor: key }, name), select, outcome(key));
}

export function organiser({ names, seating, settings, results }) {
  const section = (title, ...parts) => el("section", {}, el("h2", {}, title), ...parts);
  const fields = (parts) => el("div", { className: "fields" }, parts);
  const row = (cell, texts) => el("tr", {}, texts.map((text) => el(cell, {}, text)));
  const download = (label, path, query) => el("a", { className: "button", href: address(path, query) }, label);
  const tables = seating.map((players, i) => nameList(`seating-${i + 1}`, `${words.table} ${i + 1}`, players, { action: "seating", table: i + 1 }));
  return el(
    "div",
    { className: "organiser" },
    el("h1", {}, words.organiser),
    section(words.seating, el("p", {}, words.seatingHelp), fields(tables)),
    section(words.names, nameList("names", words.namesHelp, names, { action: "names" })),
    section(words.settings, fields(settings.map(setting))),
    section(words.downloads, fields([download(words.csv, "/results.csv"), download(words.kitA4, "/kit.pdf"), download(words.kitLetter, "/kit.pdf", { paper: "letter" })])),
    results.length > 0 &&
      section(words.results, el("table", {}, row("th", [words.day, words.table, words.game, words.players, words.winners]), results.map((texts) => row("td", texts)))),
  );
}
