"use strict";
const $ = (selector) => document.querySelector(selector);
const { cases, definitions, notice, review: hasWholeViews } = JSON.parse($("#data").textContent);
const caseNamed = new Map(cases.map((item) => [item.name, item]));
const PAGE = 100;

// Strings become text nodes, so nothing of a user's is ever parsed as HTML.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child));
  return element;
}

function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child));
  return element;
}

const score = (value) => value?.toFixed(2) ?? "\u2013";
const rounded = (value) => (value == null ? "\u2013" : String(Number(value.toPrecision(3))));
const counted = (count, one, many = one + "s") => `${count} ${count === 1 ? one : many}`;
const listed = (...texts) => texts.filter((text) => text).join(", ");
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const viewName = (item) => [item.side, item.view, item.synthetic ? "synthetic" : ""].join(" ").trim() || item.name;

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return [...groups.values()];
}

// A page opened from a disk may load scripts and nothing else. Gives undefined if the file is missing.
function loadPart(...names) {
  return new Promise((resolve) => {
    const script = make("script", { src: names.map(encodeURIComponent).join("/") });
    script.onload = script.onerror = () => {
      script.remove();
      resolve(script.reportPart);
    };
    document.head.append(script);
  });
}

// All that the page shows follows from its address, so that a reload, Back and a link show the same.
const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function addressWith(changes) {
  return "#" + new URLSearchParams(Object.entries({ ...address(), ...changes }).filter(([, value]) => value));
}

function go(changes, asNewEntry = false) {
  history[asNewEntry ? "pushState" : "replaceState"](null, "", addressWith(changes));
  render();
}
