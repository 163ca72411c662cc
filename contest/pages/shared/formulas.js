// Shows a problem's text or answer. The server has read its formulas into a tree, which
// contest/formulas/tree.py describes. Here that becomes MathML elements, and never markup.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const HAS_MATHML = "MathMLElement" in globalThis;
const ACCENTS = { "\u0302": "^", "\u0303": "~", "\u20d7": "→", "\u20e1": "↔", "\u0307": "˙" };
const FENCE = /[()[\]{}⟨⟩⌊⌋⌈⌉|‖!]/;
const CLOSING = /[)\]}⟩⌋⌉|‖!]/;
const LINE = "0.06em solid";

/** The children for an element. `text` is a list of nodes from the server, or a plain string. */
export function rich(text) {
  if (!Array.isArray(text)) return [text ?? ""];
  return text.flatMap((node) => {
    if (node.kind === "prose" || !HAS_MATHML) return node.text ?? "";
    const formula = drawn(node.parts[0]);
    const runs = node.parts[0].kind === "row" ? unbreakable([...formula.children]) : [[formula]];
    const shown = runs.map((run) => m("math", { displaystyle: true }, ...run));
    if (node.kind === "inline") return shown;
    const line = document.createElement("span");
    line.append(...shown);
    return styled(line, { display: "block", textAlign: "center" });
  });
}

// A browser never breaks a formula, and a phone would cut a long one off. So it gets several.
function unbreakable(elements) {
  const runs = [[]];
  for (const element of elements) {
    runs[runs.length - 1].push(element);
    if (element.getAttribute("form") === "infix") runs.push([]);
  }
  return runs.filter((run) => run.length);
}

function operator(sign, before) {
  if (FENCE.test(sign)) return m("mo", { stretchy: false, lspace: 0, rspace: 0 }, sign);
  const hasOperand = before && (before.kind !== "operator" || CLOSING.test(before.text));
  return m("mo", { stretchy: false, form: hasOperand ? "infix" : "prefix" }, sign);
}

function drawn({ kind, text = "", parts = [] }, before) {
  const children = parts.map((part, n) => drawn(part, kind === "row" && parts[n - 1]));
  const thinSpace = () => m("mspace", { width: "0.17em" });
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
      return m("mtext", {}, text.replaceAll(" ", "\u00a0"));
    case "space":
      return m("mspace", { width: `${Math.max(0, text)}em` });
    case "fraction":
      return m("mfrac", {}, ...children);
    case "binomial":
      return fenced("(", m("mfrac", { linethickness: 0 }, ...children), ")");
    case "root":
      return isAbsent(parts[1]) ? m("msqrt", {}, children[0]) : m("mroot", {}, ...children);
    case "scripts":
      if (isAbsent(parts[1])) return m("msup", {}, children[0], children[2]);
      return m(/^(?:[∑∏⋃⋂]|lim)$/.test(parts[0].text) ? "munderover" : "msubsup", {}, ...children);
    case "overline":
      return styled(m("mrow", {}, ...children), { borderTop: LINE, paddingTop: "0.12em" });
    case "underline":
      return styled(m("mrow", {}, ...children), { borderBottom: LINE, paddingBottom: "0.12em" });
    case "accent":
      return m("mover", { accent: true }, children[0], m("mo", {}, ACCENTS[text]));
    case "fence":
      return fenced(parts[0].text, children[1], parts[2].text);
    case "table": {
      const cell = (node) => styled(m("mtd", {}, node, thinSpace()), { textAlign: text });
      return m(
        "mtable",
        {},
        ...children.map((row) => m("mtr", {}, ...[...row.children].map(cell))),
      );
    }
    default:
      return m("mrow", {}, ...children);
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

function m(tag, attributes, ...children) {
  const element = document.createElementNS(MATHML, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
