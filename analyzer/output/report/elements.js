// Builds elements. Strings only ever become text nodes, with invisible characters spelled out.
"use strict";

const review = JSON.parse(document.getElementById("review").textContent);
const SEVERITIES = ["error", "warning", "note"];
const PAGE_SIZE = 100;

function visible(text) {
  return text.replace(/(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    `<U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}>`);
}

function fill(node, children) {
  for (const child of children.flat()) {
    if (child) node.append(typeof child === "string" ? visible(child) : child);
  }
  return node;
}

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  return fill(node, children);
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

function place(item) {
  return item.line ? `${item.path}:${item.line}` : item.path;
}

// A button that gives way to the nodes that `build` returns.
function expander(label, build) {
  const button = element("button", "more", label);
  button.onclick = () => button.replaceWith(...build());
  return button;
}

// Long lists are built a page at a time, which keeps the report quick.
function paged(items, buildPage) {
  const nodes = buildPage(items.slice(0, PAGE_SIZE));
  const rest = items.slice(PAGE_SIZE);
  if (rest.length === 0) return nodes;
  return [...nodes, expander(`Show more (${rest.length} left)`, () => paged(rest, buildPage))];
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
