// The Stations page's uploads and orders (dashboard/pages/stations/routes.py).
(() => {
  const app = (window.breezecast ??= {});

  function post(route, query, body, onprogress) {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", `/stations/${route}?${new URLSearchParams(query)}`);
      request.setRequestHeader("X-Breezecast", "1");
      request.upload.onprogress = onprogress;
      request.onload = () => (request.status === 200 ? resolve : reject)(request.responseText);
      request.onerror = () => reject("The server is not answering. Is breezecast still running?");
      request.send(body);
    });
  }

  document.addEventListener("change", async ({ target }) => {
    if (!target.matches(".drop input") || !target.files.length) return;
    const status = target.closest(".drop").querySelector(".drop-status");
    const files = [...target.files];
    const total = files.reduce((sum, file) => sum + file.size, 0);
    let upload = "", sent = 0;
    const show = ({ loaded }) => (status.textContent = `Sending: ${Math.round((100 * (sent + loaded)) / (total || 1))}%`);
    try {
      if (total > target.dataset.limit) throw target.dataset.tooLarge;
      for (const file of files) {
        upload = await post("upload", { name: file.name, upload }, file, show);
        sent += file.size;
      }
      app.go(app.changed(target.dataset.address, [["file.upload", upload]]));
    } catch (message) {
      status.textContent = message;
    }
    target.value = "";
  });

  // What was typed a moment ago must reach the page before its button is obeyed.
  const TYPING_MS = 450;
  let typedAt = 0;
  document.addEventListener("input", () => (typedAt = performance.now()));
  const isSettled = () => performance.now() - typedAt > TYPING_MS && document.documentElement.dataset.state === "ready";

  document.addEventListener("click", async ({ target }) => {
    let button = target.closest("[data-order]");
    if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
    const action = button.dataset.order;
    if (!button.dataset.confirm) {
      while (!isSettled()) await new Promise((resume) => setTimeout(resume, 50));
      button = document.querySelector(`[data-order="${action}"]`);
    }
    if (button) post("order", { action, address: button.dataset.address }).then(app.go, alert);
  });

  // An order's address is only a step on the way, so its outcome takes its place in the history.
  customElements.define("breezecast-forward", class extends HTMLElement {
    connectedCallback() {
      history.replaceState(null, "", this.getAttribute("address"));
      app.go(location.pathname + location.search);
    }
  });
})();
