// This phone as a table's camera: what it sees, the aiming advice, and the way past the browser's warning.

import { h, redraw } from "./dom.js";
import { securePort, words } from "./given.js";
import { film } from "./uplink.js";

const RETRY_MS = 2000;
const WANTED = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 960 }, frameRate: { ideal: 15 } };
const video = Object.assign(document.createElement("video"), {
  muted: true,
  playsInline: true,
  autoplay: true,
  id: "viewfinder",
});
let track, isHeld;
let trouble = "";

function report(now) {
  if (now === trouble) return;
  trouble = now;
  redraw();
}

// Each control is set alone, since a browser refuses a whole set for one that it dislikes. Safari offers few or none.
function hold(wanted) {
  if (wanted === isHeld) return;
  isHeld = wanted;
  const offered = track.getCapabilities?.() ?? {};
  const held = { exposureMode: ["manual"], whiteBalanceMode: ["manual"], focusMode: ["single-shot", "manual"] };
  const advanced = Object.entries(held).flatMap(([control, modes]) => {
    const mode = (wanted ? modes : ["continuous"]).find((each) => offered[control]?.includes(each));
    return mode ? [{ [control]: mode }] : [];
  });
  if (advanced.length) track.applyConstraints({ advanced }).catch(() => {});
}

// A phone that slept, or lent its camera to another app, ends the track. So this looks again and again.
async function keepCameraOpen() {
  if (track?.readyState !== "live" && !document.hidden) {
    try {
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      [track] = video.srcObject.getVideoTracks();
      isHeld = false;
      report("");
    } catch (error) {
      if (error.name === "NotAllowedError") return report(words.cameraRefused);
      report(words.cameraBusy);
    }
  }
  if (video.paused) video.play().catch(() => {});
  setTimeout(keepCameraOpen, RETRY_MS);
}

export function startCamera() {
  video.setAttribute("aria-hidden", "true");
  document.querySelector("main").before(video);
  keepCameraOpen();
  film(video, (answer) => {
    report(answer.isTaken ? words.cameraTaken : "");
    hold(Boolean(answer.hold));
  });
}

export const cameraTrouble = () => trouble;

// Touching a phone that lies on a pile of books moves it, so its buttons and voice are off until they are asked for.
export const hasButtons = () => localStorage.getItem("buttons") === "yes";

export function buttonsSwitch() {
  const onchange = (event) => {
    localStorage.setItem("buttons", event.target.checked ? "yes" : "no");
    redraw();
  };
  return h(
    "label",
    { class: "switch" },
    h("input", { type: "checkbox", checked: hasButtons(), onchange }),
    words.buttonsToo,
  );
}

export const advice = (state) =>
  h("div", { class: "advice" }, h("h1", {}, state.advice), h("p", { class: "soft" }, words.howToLay));

// A drawing of the browser's own page, with a ring round what to tap.
const sketch = (sign, label, kind) =>
  h(
    "li",
    {},
    h(
      "div",
      { class: "sketch" },
      h("span", { class: "sign", "aria-hidden": "true" }, sign),
      h("i", {}),
      h("i", {}),
      h("i", {}),
      h("b", { class: kind }, label),
    ),
  );

export function warningGuide() {
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent);
  const steps = isApple
    ? [sketch("!", words.showDetails, "link"), sketch("!", words.visitWebsite, "link")]
    : [sketch("!", words.advanced, "boxed"), sketch("!", words.proceed, "link")];
  const secure = Object.assign(new URL(location), { protocol: "https:", port: securePort });
  return h(
    "div",
    { class: "guide" },
    h("h1", {}, words.beTheCamera),
    h("p", {}, words.whyWarning),
    h("ol", {}, steps, sketch("?", words.allow, "boxed")),
    h("a", { class: "button go", href: secure.href }, words.goOn),
  );
}
