// Chooses what this screen is for, from the address's #fragment, and keeps it drawn.

import { announce, organise } from "./asking.js";
import { advice, buttonsSwitch, cameraTrouble, hasButtons, startCamera, warningGuide } from "./camera.js";
import { h, render } from "./dom.js";
import { fitAll } from "./fit.js";
import { filmedTable, language, mayPlay, tableName, tables, words } from "./given.js";
import { follow } from "./link.js";
import { members } from "./members.js";
import { forgetResults, history, results } from "./results.js";
import { room } from "./room.js";
import { announceRestore, settings } from "./settings.js";
import { table } from "./table.js";
import { setRepeatDelay } from "./taps.js";
import { today } from "./today.js";
import { voiceSwitch } from "./voice.js";

const TABS = {
  organiser: [words.today, today],
  members: [words.members, members],
  results: [words.results, results],
  settings: [words.settings, settings],
};
const [header, main, warning] = ["header", "main", "#alert"].map((selector) => document.querySelector(selector));
const menuLink = () => mayPlay && h("a", { href: "#", key: "menu" }, words.menu);
let screen, state, link, stop;

function welcome() {
  const choices = [
    ...tables.map((number) => [number, tableName(number)]),
    ["room", words.room],
    ["organiser", words.organiser],
  ];
  const links = choices.map(([name, label]) => h("a", { class: "button", href: `#${name}` }, label));
  return {
    kind: "welcome",
    title: "Umpire",
    body: () => [h("h1", {}, words.welcome), h("div", { class: "pairs" }, links)],
  };
}

function tableScreen(number) {
  const heading = ({ view, camera }) => [
    h("p", { class: "title" }, view.title),
    view.step && h("p", { class: "pill" }, view.step.join(" / ")),
    camera && h("p", { class: "pill" }, camera),
    voiceSwitch(),
  ];
  return { kind: "table", feed: String(number), title: tableName(number), heading, body: (now) => table(number, now) };
}

function cameraScreen(number) {
  const title = tableName(number);
  if (!isSecureContext) return { kind: "guide", title, body: warningGuide };
  const heading = ({ camera }) => [
    h("p", { class: "title" }, title),
    hasButtons() && camera && h("p", { class: "pill" }, camera),
    buttonsSwitch(),
    hasButtons() && voiceSwitch(),
  ];
  return {
    kind: "table",
    feed: `camera ${number}`,
    title,
    heading,
    body: (now) => (hasButtons() ? table(number, now) : advice(now)),
  };
}

function organiserScreen(name, title, body) {
  const tab = ([other, [label]]) => h("a", { href: `#${other}`, "aria-current": other === name && "page" }, label);
  return {
    kind: "organiser",
    feed: "organiser",
    title,
    heading: () => h("nav", {}, Object.entries(TABS).map(tab)),
    body,
  };
}

function screenAt(fragment) {
  const [name, person] = fragment.slice(1).split("/");
  if (filmedTable) return cameraScreen(filmedTable);
  if (!mayPlay || name === "room") return { kind: "room", feed: "room", title: words.room, body: room };
  if (tables.includes(Number(name))) return tableScreen(Number(name));
  if (name === "history") return organiserScreen("results", words.results, (now) => history(now, person));
  return Object.keys(TABS).includes(name) ? organiserScreen(name, ...TABS[name]) : welcome();
}

function draw() {
  const isReady = state || !screen.feed;
  render(header, isReady && screen.heading?.(state), screen.feed && menuLink());
  render(warning, words[link] ?? (cameraTrouble() || state?.warnings[0]));
  render(main, isReady && screen.body(state));
  fitAll();
}

function onState(now) {
  const wanted = now.settings;
  if (wanted.language.replace("_", "-") !== language) location.reload();
  else announceRestore(now);
  Object.assign(document.documentElement.dataset, {
    theme: wanted.theme,
    animations: wanted.animations,
    drawings: wanted.drawings,
  });
  setRepeatDelay(wanted.repeat_delay);
  state = now;
  draw();
}

function onLink(now) {
  link = now;
  if (link === "online" && screen.feed === "organiser") {
    const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60000);
    organise({ action: "time", now: local.toISOString().slice(0, -1) });
  }
  draw();
}

function route() {
  const before = screen?.feed;
  screen = screenAt(location.hash);
  if (screen.feed !== before) {
    stop?.();
    state = link = document.onkeydown = null;
    stop = screen.feed && follow(screen.feed, onState, onLink);
  }
  document.title = screen.title;
  document.body.dataset.screen = screen.kind;
  forgetResults();
  announce({});
  render(main);
  scrollTo(0, 0);
  draw();
}

// Browsers give the lock only to a page that is in view, and take it back when it no longer is.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

addEventListener("hashchange", route);
addEventListener("redraw", draw);
document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake, { once: true }); // Safari may give it only during a tap
stayAwake();
route();
if (filmedTable && isSecureContext) startCamera();
