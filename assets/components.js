// The browser side of dashboard/ui/components.py.
(() => {
  const app = (window.breezecast ??= {});
  const make = (...parts) => React.createElement(...parts);
  const same = (before, after) => JSON.stringify(before) === JSON.stringify(after);
  const FOCUSABLE = "a[href], button, summary, [tabindex]";

  // Replacing markup must not lose the keyboard's place, nor a sideways scroll.
  app.Html = ({ markup, className }) => {
    const box = React.useRef();
    React.useLayoutEffect(() => {
      const all = (selector) => [...box.current.querySelectorAll(selector)];
      const place = all(FOCUSABLE).indexOf(document.activeElement);
      const scrolled = all("[data-scrolled]").length && all(".scroll, nav").map((e) => e.scrollLeft);
      const open = all("details").map((details) => details.open);
      box.current.innerHTML = markup;
      all("details").forEach((details, i) => (details.open ||= open[i]));
      if (scrolled) all(".scroll, nav").forEach((strip, i) => (strip.scrollLeft = scrolled[i]));
      all(FOCUSABLE)[place]?.focus({ preventScroll: true });
    }, [markup]);
    const onScrollCapture = (event) => (event.target.dataset.scrolled = "");
    return make("div", { ref: box, className, onScrollCapture });
  };

  const asText = (value) => ({ true: "on", false: "off" })[value] ?? String(value ?? "");

  // Shows the user's value at once, and the server's again when that has caught up.
  function Widget({ item }) {
    const { type, props } = item.widget;
    const held = "checked" in props ? "checked" : "value";
    const [own, setOwn] = React.useState(null);
    const value = own ? own.value : props[held];
    React.useEffect(() => {
      const release = () => setOwn(null);
      addEventListener("breezecast:replied", release);
      return () => removeEventListener("breezecast:replied", release);
    }, []);
    const latest = React.useRef();
    latest.current = { item, value };
    const setProps = React.useCallback((changes) => {
      const { item, value } = latest.current;
      const text = asText(changes[held]);
      if (!(held in changes) || text === asText(value)) return;
      setOwn({ value: changes[held] });
      const cleared = item.clears.map((key) => [key, ""]);
      const change = [item.key, text === item.default ? "" : text];
      app.go(app.changed(null, [...cleared, change]), type === "Slider" && item.key);
    }, []);
    const help = item.help && { className: "term", tabIndex: 0, "data-tip": item.help };
    const unit = /^[%°]$/.test(item.unit) ? item.unit : ` ${item.unit}`;
    const decimals = String(props.step).split(".")[1]?.length;
    const slider = type === "Slider";
    return make(
      "div",
      {
        className: `control ${type}${item.changed ? " changed" : ""}`,
        style: { "--width": `${item.width}px` },
        "data-key": item.key,
      },
      make(
        "div",
        { className: "control-title" },
        make("span", help || null, item.title, !slider && item.unit ? ` (${item.unit})` : ""),
        slider && make("b", null, (decimals ? Number(value).toFixed(decimals) : value) + unit),
      ),
      make(dash_mantine_components[type], {
        ...props,
        ...(slider || { "aria-label": item.title }),
        [held]: value,
        setProps,
      }),
    );
  }

  let SteadyWidget, SteadyGraph;
  app.Widgets = ({ items, className }) => {
    SteadyWidget ??= React.memo(Widget, same);
    const widgets = items.map((item) => make(SteadyWidget, { key: item.key + item.widget.type, item }));
    return make("div", { className }, widgets);
  };

  // Plotly writes into the figure that it is given, so the comparison is made on its text.
  function Graph({ text, config, onPoint }) {
    const figure = React.useMemo(() => JSON.parse(text), [text]);
    function setProps({ clickData }) {
      if (!clickData) return;
      const { customdata, curveNumber, x, y } = clickData.points[0];
      const trace = figure.data[curveNumber];
      // dcc.Graph leaves out a heat-map cell's customdata.
      const cell = () => trace.customdata?.[trace.y.indexOf(y)][trace.x.indexOf(x)];
      onPoint(trace.type === "heatmap" ? cell() : [customdata].flat()[0]);
    }
    const style = { height: figure.layout.height };
    return make(dash_core_components.Graph, { figure, config, style, setProps, responsive: true });
  }

  app.Plot = ({ figure, config, opens }) => {
    SteadyGraph ??= React.memo(Graph, (before, after) => before.text === after.text);
    const base = React.useRef();
    base.current = opens;
    const onPoint = React.useCallback((query) => {
      if (base.current && query) app.go(app.changed(base.current, new URLSearchParams(query)));
    }, []);
    const graph = make(SteadyGraph, { text: JSON.stringify(figure), config, onPoint });
    return make("div", { className: opens ? "plot linked" : "plot" }, graph);
  };
})();
