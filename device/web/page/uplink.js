// Sends a video's frames to Umpire, one request at a time. On a slow link it sends fewer, evenly spaced and each with
// the time when it was taken, so that a throw comes late but is not lost.

import { address } from "./link.js";

const LONGEST_SIDE = 1280; // pixels
const FRAME_MS = 55; // the least time between frames: a little under a fifteenth of a second
const LONGEST_GAP_MS = 210; // left between waiting frames when they are thinned out
const LONGEST_WAIT_MS = 5000; // after which Umpire has told the table to play on by hand
const RETRY_MS = 500;
const BYTES_A_MS = 900; // 7.2 Mbit/s, which leaves room under 8 for the requests themselves
const FRAME_BYTES = { least: 40000, most: 60000 }; // the quality is moved to keep a frame between these
const QUALITY = { least: 0.5, most: 0.85, step: 0.05 };
const FAR_BEHIND = 2; // waiting frames, from which the quality is lowered too
const THUMBNAIL = [96, 72]; // a die covers a few of its pixels
const LEAST_CHANGE = 10; // levels, in any pixel of the thumbnail
const LONGEST_REPEAT_MS = 1000; // for which a picture may stand in for later ones that look the same
const CONFLICT = 409;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const newCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });
const sender = crypto.getRandomValues(new Uint32Array(1))[0];
const canvas = newCanvas();
const small = newCanvas(...THUMBNAIL).getContext("2d", { willReadFrequently: true });
const waiting = [];
let quality = QUALITY.most;
let lastSentAt = -Infinity; // when the last frame that left the queue was taken
let onFrame = () => {};

// toBlob waits for the browser to be idle, which may take a second. This does not.
function jpegOfCanvas() {
  const letters = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  if (letters.length > FRAME_BYTES.most || waiting.length >= FAR_BEHIND)
    quality = Math.max(quality - QUALITY.step, QUALITY.least);
  else if (letters.length < FRAME_BYTES.least && !waiting.length)
    quality = Math.min(quality + QUALITY.step, QUALITY.most);
  return letters;
}

function bytesOf(letters) {
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

function capture(video, taken) {
  const scale = Math.min(LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  small.imageSmoothingQuality = "medium";
  small.drawImage(canvas, 0, 0, ...THUMBNAIL);
  return { taken, jpeg: jpegOfCanvas(), thumbnail: small.getImageData(0, 0, ...THUMBNAIL).data };
}

function enqueue(frame) {
  const beforeTheLast = waiting.at(-2)?.taken ?? lastSentAt;
  if (frame.taken - beforeTheLast <= LONGEST_GAP_MS) waiting.pop();
  waiting.push(frame);
  while (frame.taken - waiting[0].taken > LONGEST_WAIT_MS) waiting.shift();
  onFrame();
}

const looksTheSame = (frame, earlier) =>
  frame.taken - earlier.taken < LONGEST_REPEAT_MS &&
  frame.thumbnail.every((level, index) => Math.abs(level - earlier.thumbnail[index]) < LEAST_CHANGE);

async function post(taken, body) {
  const query = { sender, taken: taken.toFixed(1), sent: performance.now().toFixed(1) };
  const response = await fetch(address("/frame", query), {
    method: "POST",
    body,
    signal: AbortSignal.timeout(LONGEST_WAIT_MS),
  });
  if (response.status === CONFLICT) return { isTaken: true };
  return response.ok ? response.json() : null;
}

async function sendForEver(onAnswer) {
  let shown; // the last picture that Umpire has
  for (;;) {
    while (!waiting.length) await new Promise((resolve) => (onFrame = resolve));
    const frame = waiting.shift();
    lastSentAt = frame.taken;
    // To catch up, a frame in which nothing has moved is sent as its time alone.
    const isRepeat = waiting.length > 0 && shown && looksTheSame(frame, shown);
    const body = bytesOf(isRepeat ? "" : frame.jpeg);
    const [answer] = await Promise.all([post(frame.taken, body).catch(() => null), sleep(body.length / BYTES_A_MS)]);
    if (answer) onAnswer(answer);
    if (!answer || answer.isTaken) {
      shown = null;
      await sleep(RETRY_MS);
    } else if (!isRepeat) shown = frame;
  }
}

// Calls onAnswer with each answer of Umpire's: { hold }, or { isTaken } if another phone is the camera.
export function film(video, onAnswer) {
  const onNextFrame = video.requestVideoFrameCallback?.bind(video) ?? requestAnimationFrame;
  let capturedAt = -Infinity;
  function look() {
    onNextFrame(look);
    const now = performance.now();
    if (!video.videoWidth || now - capturedAt < FRAME_MS) return;
    capturedAt = now;
    enqueue(capture(video, now));
  }
  onNextFrame(look);
  sendForEver(onAnswer);
}
