// Talks to the device, and finds it again after sleep, lost Wi-Fi or a restart.

const SILENCE_MS = 10000;
const RETRY_MS = 1000;

export const address = (path, query = {}) => `${path}?${new URLSearchParams({ key: "%KEY%", ...query })}`;

export const send = (path, body) => fetch(address(path), { method: "POST", body: JSON.stringify(body) });

// Calls onState with each new state, and onLink with "online", "offline" or "expired". Returns a function that stops it.
export function follow(feed, onState, onLink) {
  let source, timer;
  let stopped = false;
  const again = (ms) => {
    clearTimeout(timer);
    if (!stopped) timer = setTimeout(connect, ms);
  };
  async function lost() {
    source.close();
    again(RETRY_MS);
    const answer = await fetch(address("/page/link.js")).catch(() => null);
    if (!stopped && !answer?.ok) onLink(answer?.status === 403 ? "expired" : "offline");
  }
  function connect() {
    source?.close();
    source = new EventSource(address("/events", { feed }));
    source.onerror = lost;
    source.addEventListener("beat", () => again(SILENCE_MS));
    source.onmessage = (message) => {
      again(SILENCE_MS);
      onLink("online");
      onState(JSON.parse(message.data));
    };
    again(SILENCE_MS);
  }
  const wake = () => document.hidden || connect();
  document.addEventListener("visibilitychange", wake);
  connect();
  return () => {
    stopped = true;
    clearTimeout(timer);
    source.close();
    document.removeEventListener("visibilitychange", wake);
  };
}
