// One floating tip for every element with a data-tip, kept inside the window.
(() => {
  const tip = Object.assign(document.createElement("div"), { id: "tip", hidden: true });
  tip.setAttribute("aria-hidden", "true");
  document.body.append(tip);
  function show(event) {
    const term = event.target.closest?.("[data-tip]");
    if (!term && tip.hidden) return;
    tip.hidden = !term;
    if (!term) return;
    tip.textContent = term.dataset.tip;
    const box = term.getBoundingClientRect();
    const above = box.top - tip.offsetHeight - 6;
    tip.style.left = `${Math.max(8, Math.min(box.left, innerWidth - tip.offsetWidth - 20))}px`;
    tip.style.top = `${above > 8 ? above : box.bottom + 6}px`;
  }
  const hide = () => (tip.hidden = true);
  for (const type of ["mouseover", "focusin"]) document.addEventListener(type, show);
  document.addEventListener("scroll", hide, true);
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
})();
