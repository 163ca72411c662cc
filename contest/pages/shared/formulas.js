// Shows a problem's text or answer. The server has read its formulas into a tree, which
// contest/formulas/tree.py describes. Here that becomes MathML elements, and never markup.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const HAS_MATHML = "MathMLElement" in globalThis;
const FONT = "Contest Maths";
const ACCENTS = {
  "\u0302": "ˆ",
  "\u0303": "˜",
  "\u20d7": "→",
  "\u20e1": "↔",
  "\u0307": "˙",
  "\u0311": "⏜",
};
const FENCE = /[()[\]{}⟨⟩⌊⌋⌈⌉|‖!]/;
const CLOSING = /[)\]}⟩⌋⌉|‖!]/;
const LINE = "0.06em solid";
const BLOCK = { display: "block", margin: "0.25em 0", overflowX: "auto", overflowY: "hidden" };
const STYLES = {
  italic: { fontStyle: "italic" },
  bold: { fontWeight: "bold" },
  centered: { ...BLOCK, textAlign: "center" },
  overline: { borderTop: LINE, paddingTop: "0.12em" },
  underline: { borderBottom: LINE, paddingBottom: "0.12em" },
  boxed: { border: LINE, padding: "0.2em" },
  phantom: { visibility: "hidden" },
};

let font;

/** Android has no maths font, and without one a root or a bracket does not grow with its content. */
export function loadMathsFont() {
  if (!font || font.status === "error") {
    font = new FontFace(FONT, 'url("/static/shared/maths.woff2")');
  }
  const isLoaded = (loaded) => Boolean(document.fonts.add(loaded));
  return font.load().then(isLoaded, () => false);
}

/** The children for an element. `text` is a list of nodes from the server, or a plain string. */
export function rich(text) {
  if (!Array.isArray(text)) return [text ?? ""];
  return [html("span", { whiteSpace: "pre-line" }, ...text.map(shown))];
}

function shown({ kind, text = "", parts = [] }) {
  switch (kind) {
    case "prose":
      return text;
    case "inline":
      return formula(text, parts[0], {});
    case "display":
      return formula(text, parts[0], { ...STYLES.centered, padding: "0.15em 0" });
    case "item": {
      const [label, body] = parts.map(shown);
      const style = { display: "flex", gap: "0.4em", textAlign: "left" };
      return html(
        "span",
        style,
        styled(label, { flex: "none", maxWidth: "40%" }),
        styled(body, { minWidth: 0 }),
      );
    }
    case "tabular": {
      const cell = (node) => html("td", cellStyle(node), shown({ parts: node.parts }));
      const rows = parts.map((row) => html("tr", {}, ...row.parts.map(cell)));
      const style = { margin: "auto", borderCollapse: "collapse", overflowWrap: "normal" };
      return html("span", BLOCK, html("table", style, ...rows));
    }
    default:
      return html("span", STYLES[kind], ...parts.map(shown));
  }
}

// Until the font is here, a formula is on one line, which cannot be misread.
function formula(reading, tree, style) {
  const element = html("span", style, reading);
  const typeset = () => element.replaceChildren(...unbreakable(tree).map(math));
  if (HAS_MATHML && font?.status === "loaded") typeset();
  else if (HAS_MATHML) loadMathsFont().then((isLoaded) => isLoaded && typeset());
  return element;
}

// A browser never breaks a formula, and a phone would cut a long one off. So it gets several.
function unbreakable(tree) {
  const runs = [[]];
  const nodes = tree.kind === "row" ? (tree.parts ?? []) : [tree];
  nodes.forEach((node, n) => {
    const element = drawn(node, nodes[n - 1]);
    runs[runs.length - 1].push({ node, element });
    if (element.getAttribute("form") === "infix" || (node.text >= 1 && node.kind === "space"))
      runs.push([]);
  });
  return runs.filter((run) => run.length);
}

// What is still too wide for a phone shrinks, and past the smallest type it scrolls.
function math(run) {
  const across = signsAcross({ kind: "row", parts: run.map(({ node }) => node) });
  const element = styled(m("math", { displaystyle: true }, ...run.map(({ element }) => element)), {
    fontFamily: `"${FONT}", math`,
    fontSize: `min(1.1em, max(12px, ${130 / across}vw))`,
    fontWeight: "normal",
    margin: "0.1em 0",
  });
  return across > 30 ? html("span", { ...BLOCK, padding: "0.15em 0" }, element) : element;
}

function signsAcross({ kind, text = "", parts = [] }) {
  const each = parts.map(signsAcross);
  if (!parts.length) return kind === "space" ? 2 * text : kind === "operator" ? 2 : text.length;
  const isAcross = ["row", "fence", "scripts"].includes(kind);
  return isAcross ? each.reduce((a, b) => a + b) : Math.max(...each) + 1;
}

function cellStyle({ kind, text }) {
  const [textAlign, ...ruled] = kind === "cell" ? text.split(" ") : ["left"];
  const rules = Object.fromEntries(ruled.map((side) => [`border-${side}`, LINE]));
  const isRuled = ruled.includes("left") || ruled.includes("right");
  return {
    textAlign: `-webkit-${textAlign}`,
    padding: `0.15em ${isRuled ? 0.45 : 0.22}em`,
    ...rules,
  };
}

function operator(sign, before) {
  if (FENCE.test(sign)) return m("mo", { stretchy: false, lspace: 0, rspace: 0 }, sign);
  const hasOperand = before && (before.kind !== "operator" || CLOSING.test(before.text));
  return m("mo", { stretchy: false, form: hasOperand ? "infix" : "prefix" }, sign);
}

function drawn({ kind, text = "", parts = [] }, before) {
  const inner = kind === "table" ? [] : parts;
  const children = inner.map((part, n) => drawn(part, kind === "row" && parts[n - 1]));
  switch (kind) {
    case "number":
      return m("mn", {}, text);
    case "variable":
      return m("mi", {}, text);
    case "upright":
      return m("mi", { mathvariant: "normal" }, text);
    case "operator":
      return operator(text, before);
    case "function":
      return m("mo", { lspace: "0.17em", rspace: "0.17em" }, text);
    case "text":
      return styled(m("mtext", {}, text.replaceAll(" ", "\u00a0")), { fontFamily: "system-ui" });
    case "space":
      return m("mspace", { width: `${Math.max(0, text)}em` });
    case "fraction":
      return m("mfrac", {}, ...children);
    case "binomial":
      return fenced("(", m("mfrac", { linethickness: 0 }, ...children), ")");
    case "root":
      return isAbsent(parts[1]) ? m("msqrt", {}, children[0]) : m("mroot", {}, ...children);
    case "scripts": {
      const isStacked = /limits|brace|^(?:[∑∏⋃⋂]|lim|min|max)$/.test(
        parts[0].text ?? parts[0].kind,
      );
      if (isStacked) return m("munderover", {}, ...children);
      if (isAbsent(parts[1])) return m("msup", {}, children[0], children[2]);
      return isAbsent(parts[2])
        ? m("msub", {}, children[0], children[1])
        : m("msubsup", {}, ...children);
    }
    case "overbrace":
      return m("mover", {}, children[0], m("mo", {}, "⏞"));
    case "underbrace":
      return m("munder", {}, children[0], m("mo", {}, "⏟"));
    case "accent":
      return m("mover", { accent: true }, children[0], m("mo", {}, ACCENTS[text]));
    case "fence":
      return fenced(parts[0].text, children[1], parts[2].text);
    case "table": {
      const cell = (node) => styled(m("mtd", {}, drawn(node)), cellStyle(node));
      const rows = parts.map((row) => m("mtr", {}, ...row.parts.map(cell)));
      return styled(m("mtable", { displaystyle: true }, ...rows), { borderCollapse: "collapse" });
    }
    default:
      return styled(m("mrow", {}, ...children), STYLES[kind]);
  }
}

function isAbsent(node) {
  return node.kind === "row" && !node.parts?.length;
}

function fenced(opening, body, closing) {
  const bracket = (mark) => (mark ? m("mo", { stretchy: true }, mark) : m("mrow", {}));
  return m("mrow", {}, bracket(opening), body, bracket(closing));
}

function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

function html(tag, style, ...children) {
  const element = styled(document.createElement(tag), style);
  element.append(...children);
  return element;
}

function m(tag, attributes, ...children) {
  const element = document.createElementNS(MATHML, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
