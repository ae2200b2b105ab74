// Runs in the saved report alone, where there is no dashboard for a link to lead to.
for (const link of document.querySelectorAll("a[href^='/']")) link.removeAttribute("href");
for (const plot of document.querySelectorAll("[data-figure]")) {
  const { data, layout, config } = JSON.parse(plot.dataset.figure);
  Plotly.newPlot(plot, data, layout, { ...config, responsive: true });
}
