// One table's screen and buttons.

import { h } from "./dom.js";
import { words } from "./given.js";
import { send } from "./link.js";
import { fitting, picture, stage } from "./scene.js";
import { speak } from "./voice.js";

const [LONGEST_KEY, LONGEST_IN_A_PAIR] = [3, 20]; // letters
const FEW = 3; // options
const PLACES = 1000; // across a photograph, and down it
const KEYS = { ArrowLeft: "left", ArrowRight: "right", Escape: "fix", Enter: "next" };

function option(each, index, view, tap) {
  const isPictureKey = each.picture && layoutOf(view) === "grid";
  return h(
    "button",
    { key: `${index} ${each.label}`, class: index === view.chosen && "lit", "aria-current": index === view.chosen && "true", onclick: tap("option", { index }) },
    picture(each.picture, { alt: "" }),
    h("span", { class: isPictureKey ? "unseen" : "label" }, each.label, each.note && h("small", {}, each.note)),
    each.value && h("span", { class: "value" }, each.value),
  );
}

function layoutOf({ options: all, grid, choice }) {
  const areShort = (letters) => all.every((each) => each.label.length <= letters && !each.value && !each.picture);
  if (grid?.columns < all.length) return "grid";
  if (areShort(LONGEST_KEY) && !all.some((each) => each.note)) return "keys";
  if (!choice) return "answers";
  return all.length <= FEW ? "list few" : areShort(LONGEST_IN_A_PAIR) ? "list short" : "list";
}

function options(view, tap) {
  const listed = view.options.map((each, index) => [
    each.heading && each.heading !== view.options[index - 1]?.heading && h("h2", {}, each.heading),
    option(each, index, view, tap),
  ]);
  // A new question starts at the top of its list.
  const key = view.choice ? `${view.title} ${view.grid ? "" : view.instruction}` : "answers";
  return h("div", { class: `options ${layoutOf(view)}`, key, role: "group", "aria-label": view.arrows_mean || null, "--columns": view.grid?.columns ?? view.options.length }, listed);
}

function arrows({ arrows_mean: name, arrows_adjust: adjust }, tap) {
  if (!adjust) return h("div", { class: "options", key: "either" }, h("button", { onclick: tap("right") }, name));
  const arrow = (side, label) => h("button", { class: `key ${side}`, "aria-label": label, onclick: tap(side) });
  return h("div", { class: "arrows", key: "arrows" }, arrow("left", words.less), name, arrow("right", words.more));
}

function typing(typed, tap) {
  const onsubmit = (event) => {
    event.preventDefault();
    tap("type", { text: event.target.elements.name.value })();
  };
  const box = h("input", { name: "name", value: typed, "aria-label": words.typeName, placeholder: words.typeName, autocomplete: "off", autocapitalize: "words" });
  return h("form", { class: "typing", onsubmit }, box, h("button", { class: "go" }, words.done));
}

// The picture is drawn as large as fits in its box, so it may not fill it.
function placeOn({ target: image, offsetX, offsetY }) {
  const scale = Math.min(image.clientWidth / image.naturalWidth, image.clientHeight / image.naturalHeight);
  const along = (offset, room, size) => Math.round(PLACES * (0.5 + (offset - room / 2) / (size * scale)));
  const [x, y] = [along(offsetX, image.clientWidth, image.naturalWidth), along(offsetY, image.clientHeight, image.naturalHeight)];
  return Math.min(x, y) >= 0 && Math.max(x, y) <= PLACES && { x, y };
}

// A keyboard, or a switch that acts as one, can stand in for the four buttons.
const keyboard = (tap) => (event) => {
  const isTaken = event.target.matches(event.key === "Enter" ? "a, button, input" : "input") || event.altKey || event.metaKey;
  if (!KEYS[event.key] || isTaken || event.repeat) return;
  document.activeElement?.blur(); // so that Enter next chooses what the arrows have lit
  tap(KEYS[event.key])();
};

export function table(number, { revision, view, speech, settings }) {
  const tap = (action, more) => () => send("/tap", { table: number, revision, action, ...more }).catch(() => {});
  const touch = (event) => placeOn(event) && tap("photo", placeOn(event))();
  const hasOptions = view.options.length > 0;
  const isMenu = Boolean(hasOptions && view.choice && view.leads_on);
  const isPlainMenu = isMenu && !view.seats.length && !view.photo;
  const chosenNote = view.options[view.chosen]?.note;
  const note = chosenNote ? view.note.replace(chosenNote, "").replace(/(^|\s)\.$/, "") : view.note;
  const isPictured = view.grid || view.options.some((each) => each.picture || each.note);
  document.onkeydown = keyboard(tap);
  speak(speech, settings);
  return h(
    "div",
    { class: isPlainMenu ? "table menu" : "table" },
    fitting("h1", "instruction", view.instruction),
    !(isPlainMenu && isPictured) && stage(view, touch),
    (note || !isPlainMenu) && fitting("p", "note", note),
    typeof view.grid?.typed === "string" && typing(view.grid.typed, tap),
    hasOptions ? options(view, tap) : view.arrows_mean && arrows(view, tap),
    h(
      "div",
      { class: "buttons", key: "buttons" },
      h("button", { id: "fix", key: "fix", class: "key", onclick: tap("fix") }, view.fix_means),
      !isMenu && h("button", { id: "next", key: "next", class: view.press_wanted ? "go" : "key", onclick: tap("next") }, (!hasOptions && view.choice) || view.next_means),
      view.can_throw && h("button", { id: "throw", key: "throw", class: "go", onclick: tap("throw") }, words.throw),
    ),
  );
}
