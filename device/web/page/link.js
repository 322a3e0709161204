// Talks to the device, and finds it again after sleep, lost Wi-Fi or a restart.

const SILENCE_MS = 10000; // with not even a heartbeat, after which the link is taken for lost
const RETRY_MS = 1000;
const FULL_RETRY_MS = 3000; // while Umpire has no place for this screen
const PATIENCE_MS = 15000; // for the answer to a request
const key = new URLSearchParams(location.search).get("key");

export const address = (path, query = {}) => `${path}?${new URLSearchParams({ key, ...query })}`;

export function send(path, body) {
  return fetch(address(path), { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) });
}

// Calls onState with each new state, and onLink with "online", "offline", "expired" or "full" when that changes.
// Returns a function that stops it.
export function follow(feed, onState, onLink) {
  let socket, timer, link;
  let stopped = false;
  function report(now) {
    if (now === link || stopped) return;
    link = now;
    onLink(now);
  }
  function hangUp() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onclose: null, onerror: null, onmessage: null }).close();
    socket = null;
  }
  function after(ms, then) {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }
  async function lost() {
    hangUp();
    after(RETRY_MS, connect);
    const answer = await fetch(address("/"), { method: "HEAD" }).catch(() => null);
    if (!socket || socket.readyState !== socket.OPEN) report(answer?.status === 403 ? "expired" : "offline");
  }
  function silent() {
    report("offline");
    connect();
  }
  function heard({ data }) {
    if (data === "full") {
      hangUp();
      after(FULL_RETRY_MS, connect);
      return report("full");
    }
    after(SILENCE_MS, silent);
    if (data === "beat") return;
    report("online");
    onState(JSON.parse(data));
  }
  function connect() {
    hangUp();
    if (document.hidden) return; // a tab that nobody sees takes no place from one that somebody does
    const events = address("/events", { feed });
    if (location.protocol === "https:")
      socket = Object.assign(new EventSource(events), { onerror: lost, onmessage: heard });
    else socket = Object.assign(new WebSocket(`ws://${location.host}${events}`), { onclose: lost, onmessage: heard });
    after(SILENCE_MS, silent);
  }
  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    stopped = true;
    hangUp();
    document.removeEventListener("visibilitychange", connect);
  };
}
