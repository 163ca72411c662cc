// Builds and updates the page. Strings only ever become text, never markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
const propsOf = new WeakMap();

/**
 * An element: `h("button.primary", {onclick, disabled}, "Text", child, [more])`.
 * Props are attributes, except `on...` handlers, `value`, `checked`, and `style`, which is an
 * object such as `{"--size": 3}`. `class` may be a list. False, null and undefined are left out.
 */
export function h(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

/** As `h`, for SVG. */
export function svg(selector, ...rest) {
  return build((tag) => document.createElementNS(SVG, tag), selector, rest);
}

/**
 * Makes `parent` show `children`, changing only what differs, so that focus, typing, scrolling
 * and a finger that is already down all survive. An element whose `data-key` differs is replaced.
 */
export function render(parent, ...children) {
  patchChildren(parent, nodesOf(children));
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const props = rest[0]?.constructor === Object ? { ...rest.shift() } : {};
  props.class = [...classes, props.class].flat().filter(Boolean).join(" ") || null;
  const element = create(tag || "div");
  element.append(...nodesOf(rest));
  setProps(element, props);
  return element;
}

function nodesOf(children) {
  return children
    .flat(Infinity)
    .filter((child) => child !== "" && !isAbsent(child))
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

function isAbsent(value) {
  return value === false || value === null || value === undefined;
}

function setProps(element, props) {
  const old = propsOf.get(element) ?? {};
  propsOf.set(element, props);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name.startsWith("on")) element[name] = value || null;
    else if (name === "style") setStyle(element, old.style ?? {}, value ?? {});
    else if (LIVE_PROPERTIES.includes(name)) {
      if (String(element[name]) !== String(value ?? "")) element[name] = value ?? "";
    } else if (value !== old[name]) setAttribute(element, name, value);
  }
}

function setAttribute(element, name, value) {
  if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
  else if (isAbsent(value)) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

// The Content-Security-Policy forbids the style attribute, but not this.
function setStyle(element, old, style) {
  for (const name of Object.keys({ ...old, ...style })) {
    element.style.setProperty(name, style[name] ?? "");
  }
}

function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const kept = wanted.map((node) => {
    const at = spare.findIndex((old) => old === node || isAlike(old, node));
    return at < 0 ? node : patch(spare.splice(at, 1)[0], node);
  });
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function isAlike(old, node) {
  if (old.nodeName !== node.nodeName) return false;
  if (old.nodeType === Node.TEXT_NODE) return true;
  return propsOf.has(old) && propsOf.has(node) && identityOf(old) === identityOf(node);
}

function identityOf(element) {
  const props = propsOf.get(element);
  return `${props["data-key"] ?? ""} ${props.class?.split(" ", 1) ?? ""}`;
}

function patch(old, node) {
  if (old === node) return old;
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== node.data) old.data = node.data;
  } else {
    patchChildren(old, [...node.childNodes]);
    setProps(old, propsOf.get(node));
  }
  return old;
}
