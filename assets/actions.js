// What the buttons with a data-action do.
(() => {
  const root = document.documentElement;
  const actions = {
    cancel: () => window.breezecast.cancel(),
    panel: (button) => button.setAttribute("aria-expanded", root.classList.toggle("panel-open")),
    theme() {
      const scheme = root.dataset.mantineColorScheme === "dark" ? "light" : "dark";
      root.dataset.mantineColorScheme = scheme;
      localStorage.setItem("mantine-color-scheme-value", scheme);
    },
    async share(button) {
      // Browsers offer the clipboard only on localhost and https.
      if (!navigator.clipboard) return prompt("Copy this link:", location.href);
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy link"), 1500);
    },
    async image(button) {
      const card = button.closest(".card");
      const text = card.querySelector("h2").textContent;
      const filename = text.toLowerCase().replace(/[^a-z0-9]+/g, "-");
      const title = { text, x: 0.01, y: 1, yanchor: "top", pad: { t: 14 }, font: { size: 15 } };
      // Dash fetches Plotly with the first graph, and this page may have none.
      if (!window.Plotly) await import("/_dash-component-suites/plotly/package_data/plotly.min.js");
      for (const figure of card.querySelectorAll(".js-plotly-plot, [data-image]")) {
        const { data, layout } = figure.dataset.image ? JSON.parse(figure.dataset.image) : figure;
        const titled = { ...layout, title, margin: { ...layout.margin, t: 84 } };
        const size = { width: Math.max(figure.offsetWidth, 900), height: figure.offsetHeight + 110 };
        Plotly.downloadImage({ data, layout: titled }, { ...size, scale: 2, filename });
      }
    },
  };
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    if (button) actions[button.dataset.action](button);
  });
})();
