// The members: adding names, which are shown first as they were understood, and correcting or removing one.

import { announce, ask, closing, enquire, organise, wasDone } from "./asking.js";
import { h, redraw } from "./dom.js";
import { filled, words } from "./given.js";
import { field, historyLink, menuOf, row, section } from "./parts.js";

const PAUSE_MS = 150; // in typing, after which the names are shown
const COLUMN_KINDS = [
  ["", words.noName],
  ["names", words.givenName],
  ["surnames", words.surname],
  ["turned", words.turned],
];
let draft = "";
let picked = { holds: [] }; // in a sheet that is not clear: what each column holds, and the first line of names
let preview, timer;

function layout() {
  const columnsOf = (kind) => picked.holds.flatMap((holds, column) => (holds === kind ? [column] : []));
  return {
    first_line: picked.firstLine,
    names: columnsOf("names"),
    surnames: columnsOf("surnames"),
    turned: columnsOf("turned"),
  };
}

function showPreview() {
  preview = preview && { ...preview, isStale: true };
  clearTimeout(timer);
  const mine = setTimeout(async () => {
    const answer = await enquire({ action: "preview", text: draft, layout: layout() });
    if (timer !== mine) return;
    preview = answer.lines && answer;
    if (!preview) announce(answer);
    redraw();
  }, PAUSE_MS);
  timer = mine;
  redraw();
}

function typed(text) {
  [draft, picked] = [text, { holds: [] }];
  showPreview();
}

async function opened({ target }) {
  const bytes = new Uint8Array(await target.files[0].arrayBuffer());
  target.value = "";
  const answer = await enquire({
    action: "open file",
    content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
  });
  announce(answer);
  if (answer.outcome === "noted") typed(answer.list);
}

function picker({ rows, why }) {
  const firstLine = picked.firstLine ?? rows[0].line;
  const heading = (_, column) => {
    const choose = (holds) => {
      picked.holds[column] = holds;
      showPreview();
    };
    return h(
      "th",
      { scope: "col" },
      field(filled(words.column, { number: column + 1 }), menuOf(COLUMN_KINDS, picked.holds[column] ?? "", choose)),
    );
  };
  const line = ({ line: number, cells }) => {
    const onchange = () => {
      picked.firstLine = number;
      showPreview();
    };
    const tick = h("input", {
      type: "radio",
      name: "first",
      checked: number === firstLine,
      "aria-label": filled(words.firstRow, { number }),
      onchange,
    });
    const cell = (text, column) =>
      h("td", { class: number >= firstLine && picked.holds[column] && "picked" }, h("bdi", {}, text));
    return h("tr", { key: number }, h("td", {}, tick), cells.map(cell));
  };
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("td", {}), rows[0].cells.map(heading))),
    h("tbody", {}, rows.map(line)),
  );
  return [
    h("p", { key: "why" }, why, h("small", {}, words.pickColumns)),
    h("div", { class: "sheet", key: "sheet" }, table),
  ];
}

export function adding({ here }) {
  const lines = preview?.lines ?? [];
  const names = lines.filter(({ remark }) => !remark).map(({ name }) => name);
  const add = async () => {
    const toMend = lines.filter((line) => line.needs_mending).map(({ name }) => name);
    if (wasDone(await organise({ action: "add", names, here }))) typed(toMend.join("\n"));
  };
  const line = ({ name, remark, hint }) =>
    h("li", { class: remark && "left-out" }, h("bdi", {}, name), (remark || hint) && h("small", {}, remark || hint));
  return h(
    "div",
    { class: "adding" },
    field(
      words.namesHelp,
      h("textarea", { rows: 4, value: draft, spellcheck: "false", oninput: (event) => typed(event.target.value) }),
    ),
    field(words.fromFile, h("input", { type: "file", accept: ".csv,.tsv,.txt,text/*", onchange: opened })),
    preview?.sheet && picker(preview.sheet),
    h("ul", { class: "preview" }, lines.map(line)),
    lines.length > 0 &&
      row(h("button", { class: "go", disabled: !names.length || preview.isStale, onclick: add }, preview.add)),
  );
}

function change({ person, name }) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const form = event.target;
    const answer = await enquire({ action: "rename", person, was: name, name: form.elements.name.value });
    if (wasDone(answer)) closing(() => announce(answer))();
    else form.elements.refusal.value = answer.text;
  };
  const button = (label, action) => h("button", { onclick: closing(() => organise({ action, person })) }, label);
  const box = h("input", { name: "name", value: name, autocomplete: "off" });
  const form = h(
    "form",
    { onsubmit },
    field(words.name, box),
    h("output", { name: "refusal", class: "refused" }),
    h("button", { class: "go" }, words.correctName),
  );
  ask(name, form, button(words.retire, "retire"), button(words.remove, "remove"));
}

export const changeButton = (who) =>
  h("button", { "aria-label": filled(words.changeName, who), onclick: () => change(who) }, words.change);

export function members(state) {
  const line = (each) => h("li", { key: each.person }, historyLink(each), changeButton(each));
  return [
    h("h1", { class: "unseen" }, words.members),
    section(words.addNames, adding({ here: false })),
    section(
      words.members,
      state.members.length ? h("ul", { class: "members" }, state.members.map(line)) : h("p", {}, words.noMembers),
    ),
  ];
}
