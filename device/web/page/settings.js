// Settings, things to print, backups and the Wi-Fi.

import { announce, answerTo, closing, confirm, organise } from "./asking.js";
import { h } from "./dom.js";
import { filled, words } from "./given.js";
import { address } from "./link.js";
import { download, field, menuOf, row, section } from "./parts.js";

const preference = ({ key, name, now, options }) => field(name, menuOf(options, now, (value) => organise({ action: "setting", key, value })));

function chosenBackup({ target }) {
  const [file] = target.files;
  const restore = async () => {
    announce({ outcome: "working", text: words.restoring });
    announce(await answerTo(fetch(address("/restore"), { method: "POST", body: file })));
  };
  target.value = "";
  confirm(words.restore, h("p", {}, filled(words.restoreQuestion, file)), h("button", { onclick: closing(restore) }, words.restore));
}

const backup = () =>
  section(
    words.backup,
    h("p", {}, words.backupHelp),
    row(download(words.makeBackup, "/backup.zip")),
    field(words.restore, h("input", { type: "file", accept: ".zip", onchange: chosenBackup })),
  );

function wifi(state) {
  const onsubmit = (event) => {
    event.preventDefault();
    organise({ action: "join", ...Object.fromEntries(new FormData(event.target)) });
  };
  const box = (name) => h("input", { name, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const form = h("form", { class: "row", onsubmit }, field(words.network, box("name")), field(words.password, box("password")), h("button", { class: "go" }, words.join));
  return section(words.wifi, h("p", {}, state.words), state.may_join ? form : h("p", { class: "soft" }, words.wifiIsOff));
}

export const settings = (state) => [
  h("h1", { class: "unseen" }, words.settings),
  section(words.settings, h("div", { class: "fields" }, state.preferences.map(preference)), !navigator.wakeLock && h("p", { class: "soft" }, words.staysAwake)),
  backup(),
  state.wifi && wifi(state.wifi),
  section(words.printing, row(download(words.kitA4, "/kit.pdf"), download(words.kitLetter, "/kit.pdf", { paper: "letter" }))),
];
