// One table's screen and buttons.

import { h } from "./dom.js";
import { words } from "./given.js";
import { send } from "./link.js";
import { fitting, picture, stage } from "./scene.js";
import { speak } from "./voice.js";

const PLACES = 1000; // across a photograph, and down it
const KEYS = { ArrowLeft: "left", ArrowRight: "right", Escape: "fix", Enter: "next" };

// Counts the times that a key has carried the text box's letters to Umpire, after which the box starts afresh.
let handOvers = 0;

function option(each, index, view, tap) {
  const isSpelling = view.kind === "spelling";
  const onclick = () => {
    const text = isSpelling ? document.querySelector(".typing input").value : undefined;
    const isEdited = text !== view.typed;
    handOvers += isEdited;
    tap("option", isEdited ? { index, text } : { index })();
  };
  const isLit = index === view.chosen;
  return h(
    "button",
    {
      key: `${index} ${each.label}`,
      class: isLit && "lit",
      "aria-current": isLit && "true",
      "data-paint": each.paint,
      "data-repeats": isSpelling,
      onclick,
    },
    picture(each.picture, { alt: "" }),
    h(
      "span",
      { class: each.picture && isSpelling ? "unseen" : "label" },
      each.label,
      each.note && h("small", {}, each.note),
    ),
    each.value && h("span", { class: "value" }, each.value),
  );
}

function options(view, tap) {
  const listed = view.options.map((each, index) => [
    each.heading && each.heading !== view.options[index - 1]?.heading && h("h2", {}, each.heading),
    option(each, index, view, tap),
  ]);
  // A new question starts at the top of its list.
  const key =
    view.layout.startsWith("answers") || view.kind === "turn" ? "answers" : `${view.title} ${view.instruction}`;
  return h(
    "div",
    {
      class: `options ${view.layout}`,
      key,
      role: "group",
      "aria-label": view.buttons.arrows || null,
      "--columns": view.columns ?? view.options.length,
    },
    listed,
  );
}

function arrows({ arrows: name, arrows_adjust: adjust }, tap) {
  if (!adjust) return h("div", { class: "options", key: "either" }, h("button", { onclick: tap("left") }, name));
  const arrow = (side, label) => h("button", { class: `key ${side}`, "aria-label": label, onclick: tap(side) });
  return h("div", { class: "arrows", key: "arrows" }, arrow("left", words.less), name, arrow("right", words.more));
}

function typing(typed, tap) {
  const onsubmit = (event) => {
    event.preventDefault();
    tap("type", { text: event.target.elements.name.value })();
  };
  const box = h("input", {
    key: handOvers,
    name: "name",
    value: typed,
    "aria-label": words.typeName,
    placeholder: words.typeName,
    autocomplete: "off",
    autocapitalize: "words",
  });
  return h("form", { class: "typing", onsubmit }, box, h("button", { class: "go" }, words.done));
}

// The picture is drawn as large as fits in its box, so it may not fill it.
function placeOn({ target: image, offsetX, offsetY }) {
  const scale = Math.min(image.clientWidth / image.naturalWidth, image.clientHeight / image.naturalHeight);
  const along = (offset, room, size) => Math.round(PLACES * (0.5 + (offset - room / 2) / (size * scale)));
  const [x, y] = [
    along(offsetX, image.clientWidth, image.naturalWidth),
    along(offsetY, image.clientHeight, image.naturalHeight),
  ];
  return Math.min(x, y) >= 0 && Math.max(x, y) <= PLACES && { x, y };
}

// A keyboard, or a switch that acts as one, can stand in for the four buttons.
const keyboard = (tap) => (event) => {
  const isTaken =
    event.target.matches(event.key === "Enter" ? "a, button, input" : "input") || event.altKey || event.metaKey;
  if (!KEYS[event.key] || isTaken || event.repeat) return;
  document.activeElement?.blur(); // so that Enter next chooses what the arrows have lit
  tap(KEYS[event.key])();
};

export function table(number, { revision, view, speech, settings }) {
  const tap = (action, more) => () => send("/tap", { table: number, revision, action, ...more }).catch(() => {});
  const touch = (event) => placeOn(event) && tap("photo", placeOn(event))();
  const isMenu = view.kind === "menu" || view.kind === "spelling";
  const { buttons } = view;
  document.onkeydown = keyboard(tap);
  speak(speech, settings);
  return h(
    "div",
    { class: isMenu ? "table menu" : "table" },
    fitting("h1", "instruction", view.instruction),
    stage(view, touch),
    (view.note || !isMenu) && fitting("p", "note", view.note),
    view.kind === "spelling" && typing(view.typed, tap),
    view.options.length > 0 ? options(view, tap) : buttons.arrows && arrows(buttons, tap),
    h(
      "div",
      { class: "buttons", key: "buttons" },
      h("button", { id: "fix", key: "fix", class: "key", onclick: tap("fix") }, buttons.fix),
      h(
        "button",
        { id: "again", key: "again", "aria-label": words.sayAgain, onclick: tap("again") },
        picture(view.speaker, { alt: "" }),
      ),
      view.needs_next &&
        h(
          "button",
          { id: "next", key: "next", class: buttons.wants_next ? "go" : "key", onclick: tap("next") },
          buttons.next,
        ),
      view.can_throw && h("button", { id: "throw", key: "throw", class: "go", onclick: tap("throw") }, words.throw),
    ),
  );
}
