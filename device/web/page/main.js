// Chooses what this screen is for, from the address's #fragment.

import { art, el, words } from "/page/draw.js?key=%KEY%";
import { follow } from "/page/link.js?key=%KEY%";
import { organiser } from "/page/organiser.js?key=%KEY%";
import { room } from "/page/room.js?key=%KEY%";
import { speaker, table } from "/page/table.js?key=%KEY%";

const mayPlay = document.documentElement.dataset.role === "play";
const feeds = [...art.tables.map((number) => [String(number), `${words.table} ${number}`]), ["room", words.room], ["organiser", words.organiser]];
const byId = (id) => document.getElementById(id);
let stop;

function show(content) {
  const { id, selectionStart, selectionEnd } = document.activeElement;
  document.querySelector("main").replaceChildren(content);
  const focused = id && byId(id);
  if (focused) focused.focus({ preventScroll: true });
  if (focused && selectionStart != null) focused.setSelectionRange(selectionStart, selectionEnd);
}

function draw(feed, state) {
  byId("title").textContent = state.view?.title ?? "Umpire";
  byId("alert").textContent = state.warnings?.[0] ?? "";
  show(feed === "room" ? room(state) : feed === "organiser" ? organiser(state) : table(Number(feed), state));
}

function route() {
  stop?.();
  const feed = mayPlay ? feeds.find(([name]) => `#${name}` === location.hash)?.[0] : "room";
  const tools = [Number(feed) && el("label", {}, speaker, words.speak), mayPlay && feed && el("a", { href: "#" }, words.menu)];
  byId("tools").replaceChildren(...tools.filter(Boolean));
  if (feed) {
    stop = follow(feed, (state) => draw(feed, state), (link) => (byId("alert").textContent = words[link] ?? ""));
  } else {
    const links = feeds.map(([name, label]) => el("a", { className: "button", href: `#${name}` }, label));
    byId("title").textContent = "Umpire";
    show(el("div", { className: "table" }, el("h1", { className: "instruction" }, words.welcome), el("div", { className: "options" }, links)));
  }
}

addEventListener("hashchange", route);
route();
