// Describes elements, and changes the page only where a description has changed, so that focus, typing and scrolling
// are left alone. Text only ever goes in as text.

const SVG = "http://www.w3.org/2000/svg";
const shown = new WeakMap();

const describeAll = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child.tag ? child : { tag: "#text", attributes: {}, text: String(child) }));

// Among its siblings, an element with a `key` keeps its identity when others come and go.
export const h = (tag, attributes, ...children) => ({ tag, attributes, children: describeAll(children) });

function set(node, name, value) {
  if (name.startsWith("on") || name === "value" || name === "checked") node[name] = value ?? null;
  else if (name.startsWith("--")) node.style.setProperty(name, value);
  else if (value === undefined || value === null || value === false) node.removeAttribute(name);
  else if (name !== "key") node.setAttribute(name, value === true ? "" : value);
}

function update(node, now) {
  const before = shown.get(node) ?? { attributes: {} };
  shown.set(node, now);
  if (now.tag === "#text") {
    if (before.text !== now.text) node.data = now.text;
    return;
  }
  render(node, now.children);
  for (const name of Object.keys({ ...before.attributes, ...now.attributes })) {
    // A tick that Umpire has not taken must come off again, but typed text stays until its description changes.
    if (now.attributes[name] !== before.attributes[name] || name === "checked") set(node, name, now.attributes[name]);
  }
}

function create(parent, { tag }) {
  if (tag === "#text") return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

const identity = ({ tag, attributes }) => `${tag} ${attributes.key ?? ""}`;

export function render(parent, ...children) {
  const wanted = describeAll(children);
  const spare = new Map();
  for (const node of parent.childNodes) {
    const name = identity(shown.get(node));
    spare.set(name, [...(spare.get(name) ?? []), node]);
  }
  const nodes = wanted.map((each) => spare.get(identity(each))?.shift() ?? create(parent, each));
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    update(node, wanted[index]);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

// Asks for the whole page to be drawn again, after a change to something that only the page knows.
export const redraw = () => dispatchEvent(new Event("redraw"));
