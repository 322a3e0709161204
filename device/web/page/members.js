// The members: adding names, which are shown first as they were understood, and correcting or removing one.

import { announce, ask, closing, enquire, organise, wasDone } from "./asking.js";
import { h, redraw } from "./dom.js";
import { filled, words } from "./given.js";
import { field, historyLink, row, section } from "./parts.js";

const PAUSE_MS = 150;
let draft = "";
let preview, timer;

function typed(text) {
  [draft, preview] = [text, preview && { ...preview, isStale: true }];
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const answer = await enquire({ action: "preview", text });
    if (text !== draft) return;
    preview = answer.lines && answer;
    if (!preview) announce(answer);
    redraw();
  }, PAUSE_MS);
  redraw();
}

// Spreadsheets save text as UTF-8, as UTF-16 with a mark, or in the Western code page.
function decoded(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

async function opened({ target }) {
  const text = decoded(new Uint8Array(await target.files[0].arrayBuffer()));
  const answer = await enquire({ action: "preview", text });
  target.value = "";
  if (answer.lines) typed(text);
  else announce(answer);
}

export function adding({ here }) {
  const lines = preview?.lines ?? [];
  const names = lines.filter(({ remark }) => !remark).map(({ name }) => name);
  const add = async () => {
    const toMend = lines.filter((line) => line.needs_mending).map(({ name }) => name);
    if (wasDone(await organise({ action: "add", names, here }))) typed(toMend.join("\n"));
  };
  const line = ({ name, remark, hint }) => h("li", { class: remark && "left-out" }, h("bdi", {}, name), (remark || hint) && h("small", {}, remark || hint));
  return h(
    "div",
    { class: "adding" },
    field(words.namesHelp, h("textarea", { rows: 4, value: draft, spellcheck: "false", oninput: (event) => typed(event.target.value) })),
    field(words.fromFile, h("input", { type: "file", accept: ".csv,.tsv,.txt,text/*", onchange: opened })),
    h("ul", { class: "preview" }, lines.map(line)),
    lines.length > 0 && row(h("button", { class: "go", disabled: !names.length || preview.isStale, onclick: add }, preview.add)),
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
  const form = h("form", { onsubmit }, field(words.name, box), h("output", { name: "refusal", class: "refused" }), h("button", { class: "go" }, words.correctName));
  ask(name, form, button(words.retire, "retire"), button(words.remove, "remove"));
}

export const changeButton = (who) => h("button", { "aria-label": filled(words.changeName, who), onclick: () => change(who) }, words.change);

export function members(state) {
  const line = (each) => h("li", { key: each.person }, historyLink(each), changeButton(each));
  return [
    h("h1", { class: "unseen" }, words.members),
    section(words.addNames, adding({ here: false })),
    section(words.members, state.members.length ? h("ul", { class: "members" }, state.members.map(line)) : h("p", {}, words.noMembers)),
  ];
}
