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
    image(button) {
      const card = button.closest(".card");
      const text = card.querySelector("h2").textContent;
      for (const { data, layout, offsetWidth } of card.querySelectorAll(".js-plotly-plot")) {
        const title = { text, x: 0.01, y: 1, yanchor: "top", pad: { t: 14 }, font: { size: 15 } };
        const titled = { ...layout, title, margin: { ...layout.margin, t: 84 } };
        const filename = text.toLowerCase().replace(/[^a-z0-9]+/g, "-");
        const size = { width: Math.max(offsetWidth, 900), height: card.querySelector(".plot").offsetHeight + 72 };
        Plotly.downloadImage({ data, layout: titled }, { ...size, scale: 2, filename });
      }
    },
  };
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    if (button) actions[button.dataset.action](button);
  });
})();
