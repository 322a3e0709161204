// Settings, things to print, backups and the Wi-Fi.

import { announce, answerTo, closing, confirm, organise, wasDone } from "./asking.js";
import { h, redraw } from "./dom.js";
import { filled, words } from "./given.js";
import { address } from "./link.js";
import { download, field, menuOf, row, section } from "./parts.js";

function preference({ key, name, now, options }) {
  const set = async (value) => wasDone(await organise({ action: "setting", key, value }));
  return field(name, menuOf(options, now, set));
}

function chosenBackup({ target }) {
  const [file] = target.files;
  const restore = async () => {
    announce({ outcome: "working", text: words.restoring });
    const answer = await answerTo(fetch(address("/restore"), { method: "POST", body: file }));
    if (answer.ends_run) sessionStorage.restoredAfter = answer.ends_run;
    announce(answer);
  };
  target.value = "";
  confirm(
    words.restore,
    h("p", {}, filled(words.restoreQuestion, file)),
    h("button", { onclick: closing(restore) }, words.restore),
  );
}

// A restore is done once Umpire has taken the file and has started again. The page may have been reloaded meanwhile.
export function announceRestore({ run }) {
  if (!run || !sessionStorage.restoredAfter || sessionStorage.restoredAfter === String(run)) return;
  sessionStorage.removeItem("restoredAfter");
  announce({ outcome: "saved", text: words.restored });
}

const backup = () =>
  section(
    words.backup,
    h("p", {}, words.backupHelp),
    row(download(words.makeBackup, "/backup.zip")),
    heldBack(),
    field(words.restore, h("input", { type: "file", onchange: chosenBackup })),
  );

function wifi(state) {
  const onsubmit = (event) => {
    event.preventDefault();
    organise({ action: "join", ...Object.fromEntries(new FormData(event.target)) });
  };
  const box = (name) => h("input", { name, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const form = h(
    "form",
    { class: "row", onsubmit },
    field(words.network, box("name")),
    field(words.password, box("password")),
    h("button", { class: "go" }, words.join),
  );
  return section(
    words.wifi,
    h("p", {}, state.words),
    state.may_join ? form : h("p", { class: "soft" }, words.wifiIsOff),
  );
}

const heldBack = () => !isSecureContext && h("p", { class: "soft" }, words.heldBack);
const wanted = { for: "gather", camera: "wide" };
let findings = [];

function printing({ parts, cameras }) {
  const choice = (name, options) =>
    menuOf(options, wanted[name], (value) => {
      wanted[name] = value;
      redraw();
    });
  return section(
    words.printing,
    h(
      "div",
      { class: "fields" },
      field(words.kitFor, choice("for", parts)),
      wanted.for === "building" && field(words.kitCamera, choice("camera", cameras)),
    ),
    row(
      download(words.kitA4, "/kit.pdf", wanted),
      download(words.kitLetter, "/kit.pdf", { ...wanted, paper: "letter" }),
    ),
    heldBack(),
  );
}

function checkUp() {
  async function onclick() {
    const answer = await answerTo(fetch(address("/check-up")));
    findings = answer.findings ?? [];
    announce(answer);
    redraw();
  }
  const line = ({ part, verdict, words: found }) =>
    h("li", {}, h("strong", {}, `${verdict === "FAULT" ? "✕" : "✓"} ${part}`), h("small", {}, found));
  return section(
    words.checkUp,
    row(h("button", { onclick }, words.checkNow), download(words.bugReport, "/report.zip")),
    h("ul", { class: "played", lang: "en" }, findings.map(line)),
  );
}

export const settings = (state) => [
  h("h1", { class: "unseen" }, words.settings),
  section(
    words.settings,
    h("div", { class: "fields" }, state.preferences.map(preference)),
    !navigator.wakeLock && h("p", { class: "soft" }, words.staysAwake),
  ),
  backup(),
  state.wifi && wifi(state.wifi),
  printing(state.kit),
  checkUp(),
];
