// Keeps the page in step with the URL. One request is in flight at a time; when its reply comes,
// the newest address is asked for, so a dragged slider redraws as fast as the server allows.
(() => {
  const app = (window.breezecast ??= {});
  const tab = Math.random().toString(36).slice(2);
  const here = () => location.pathname + location.search;
  const element = (id) => document.getElementById(id);
  const MERGE_WITHIN_MS = 1500;
  const SILENCE_MS = 5000;
  const SILENCES_BEFORE_RETRY = 3;
  let number = 0, asking = false, stale = false, shown = null, silence, lastMove = {};

  function showStatus(state, text = "", done = 0, total = 0) {
    document.documentElement.dataset.state = state;
    if (!element("status")) return;
    element("status").className = state;
    element("status-text").textContent = total > 1 ? `${text}: ${done} of ${total}` : text;
    if (total > 1) Object.assign(element("status-bar"), { max: total, value: done });
    else element("status-bar").removeAttribute("value");
  }

  function ask(again = false) {
    stale = asking;
    if (asking) return;
    asking = true;
    if (!["working", "offline"].includes(document.documentElement.dataset.state)) showStatus("asking");
    let silences = 0;
    silence = setInterval(() => {
      showStatus("offline", "The server is not answering. Is breezecast still running?");
      if (++silences < SILENCES_BEFORE_RETRY) return;
      clearInterval(silence);
      asking = false;
      ask();
    }, SILENCE_MS);
    const data = { tab, address: here(), number: ++number, again };
    dash_clientside.set_props("request", { data });
  }

  // The steps of one drag, or the letters of one word, share an entry in the history.
  app.go = (address, control) => {
    const now = performance.now();
    const merge = control && control === lastMove.control && now - lastMove.at < MERGE_WITHIN_MS;
    lastMove = { control, at: now };
    if (address !== here()) history[merge ? "replaceState" : "pushState"](null, "", address);
    ask();
  };

  app.changed = (address, changes) => {
    const url = new URL(address ?? here(), location.origin);
    for (const [key, text] of changes) {
      if (text) url.searchParams.set(key, text);
      else url.searchParams.delete(key);
    }
    return url.pathname + url.search.replaceAll("%2C", ",").replaceAll("%3A", ":");
  };

  // Asking for something else is what stops a job, so go back to the view that is on screen.
  app.cancel = () => app.go(shown ?? "/stations");

  function noteShown(address) {
    const path = (text) => text.split("?")[0];
    if (shown && path(shown) !== path(address)) scrollTo(0, 0);
    shown = address;
    document.title = `${document.querySelector("h1")?.textContent ?? ""} · breezecast`;
  }

  // While work is under way, the old view's links lack what has since been set in the panel.
  function caughtUp(address) {
    const [link, old, now] = [address, shown, here()].map((text) => new URL(text, location.origin).searchParams);
    const keys = [...document.querySelectorAll("#panel [data-key]")].map((control) => control.dataset.key);
    const behind = keys.filter((key) => old.get(key) !== now.get(key) && link.get(key) === old.get(key));
    return behind.length ? app.changed(address, behind.map((key) => [key, now.get(key)])) : address;
  }

  (window.dash_clientside ??= {}).breezecast = {
    replied(reply) {
      if (!reply) return ask();
      if (reply.number !== number) return;
      clearInterval(silence);
      asking = false;
      if (!reply.progress) noteShown(reply.address);
      if (stale) return ask();
      window.dispatchEvent(new Event("breezecast:replied"));
      if (!reply.progress) return showStatus("ready");
      showStatus("working", ...reply.progress);
      ask(true);
    },
    goto(order) {
      if (order) app.go(order.address ?? here());
    },
  };

  addEventListener("popstate", () => ask());
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='/']:not([download])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const address = link.getAttribute("href");
    app.go(link.closest("#page") ? caughtUp(address) : address);
  });
})();
