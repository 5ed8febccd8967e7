"use strict";
const $ = (selector) => document.querySelector(selector);
const { cases, definitions, notice } = JSON.parse($("#data").textContent);
const PAGE = 100;

// Strings become text nodes, so nothing of a user's is ever parsed as HTML.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child));
  return element;
}

const score = (value) => value?.toFixed(2) ?? "\u2013";
const rounded = (value) => (value == null ? "\u2013" : String(Number(value.toPrecision(3))));
const counted = (count, one, many = one + "s") => `${count} ${count === 1 ? one : many}`;
const viewName = (item) => [item.side, item.view].join(" ").trim() || item.name;

function highest(items, key) {
  return items.reduce((most, item) => (item[key] != null && !(most > item[key]) ? item[key] : most), null);
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return [...groups.values()];
}

// The worklist.

const studies = grouped(
  cases.filter((item) => item.status !== "skipped"),
  (item) => (item.patient || item.study ? JSON.stringify([item.patient, item.study]) : item.name),
)
  .filter((all) => all.some((item) => item.status === "ok"))
  .map((all) => {
    const views = all.filter((item) => item.status === "ok");
    const title = [views[0].patient, views[0].study].filter((text) => text).join(", ") || views[0].name;
    return {
      views,
      title,
      failed: all.filter((item) => item.status === "failed"),
      words: [title, ...views.map((item) => item.name)].join(" ").toLowerCase(),
      findings: views.reduce((sum, item) => sum + item.findings, 0),
      malignancy: highest(views, "malignancy"),
      suspicion: highest(views, "suspicion"),
    };
  });
const columns = { title: "Study", findings: "Findings", malignancy: "Malignancy", suspicion: "Suspicion" };
const collator = new Intl.Collator("en", { numeric: true });
const state = { key: "suspicion", sign: -1, limit: PAGE, listed: [], chosen: null };

function compare(first, second) {
  const [a, b] = [first[state.key], second[state.key]];
  if (a == null || b == null) return (a == null) - (b == null);
  return state.sign * (state.key === "title" ? collator.compare(a, b) : a - b);
}

function sortBy(key) {
  state.sign = key === state.key ? -state.sign : key === "title" ? 1 : -1;
  state.key = key;
  relist();
}

function relist() {
  const wanted = $("#filter").value.trim().toLowerCase();
  state.listed = studies.filter((study) => study.words.includes(wanted)).sort(compare);
  state.limit = PAGE;
  Object.keys(columns).forEach((key, index) => {
    $("#worklist tr").children[index].ariaSort = key !== state.key ? "none" : state.sign > 0 ? "ascending" : "descending";
  });
  drawWorklist();
}

function worklistRow(study) {
  const unscored = study.views.filter((item) => item.suspicion == null).length;
  const remarks = [counted(study.views.length, "view"), unscored && `${unscored} not scored`];
  if (study.failed.length) remarks.push(`${study.failed.length} failed`);
  return make(
    "tr",
    { className: study === state.chosen ? "chosen" : "", onclick: () => choose(study) },
    make("td", {}, study.title, make("small", {}, remarks.filter((text) => text).join(", "))),
    ...[String(study.findings), score(study.malignancy), score(study.suspicion)].map((text) => make("td", {}, text)),
  );
}

function drawWorklist() {
  $("#worklist tbody").replaceChildren(...state.listed.slice(0, state.limit).map(worklistRow));
  $("#more-studies").hidden = state.limit >= state.listed.length;
}

function step(by) {
  const index = state.listed.indexOf(state.chosen) + by;
  if (!state.listed[index]) return;
  state.limit = Math.max(state.limit, index + 1);
  choose(state.listed[index]);
  $(".chosen").scrollIntoView({ block: "nearest" });
}

// A study.

function loadPart(item) {
  return new Promise((resolve) => {
    const script = make("script", { src: encodeURIComponent(item.name) + "/report.js" });
    script.onload = script.onerror = () => {
      script.remove();
      resolve({ ...item, part: script.reportPart, mirrored: script.reportPart?.mirrored[item.side] });
    };
    document.head.append(script);
  });
}

function picture(view, ...children) {
  return make("div", { className: view.mirrored ? "picture mirrored" : "picture" }, ...children);
}

function findingBox(view, finding, index) {
  const [width, height] = view.part.pixels;
  const [left, top, right, bottom] = finding.box.map((at, corner) => at + (corner < 2 ? -8 : 9));
  const box = make("div", { className: "box" }, make("span", {}, String(index + 1)));
  box.style.left = (100 * (view.mirrored ? width - right : left)) / width + "%";
  box.style.top = (100 * top) / height + "%";
  box.style.width = (100 * (right - left)) / width + "%";
  box.style.height = (100 * (bottom - top)) / height + "%";
  box.onclick = () => finding.card.scrollIntoView({ behavior: "smooth", block: "center" });
  return box;
}

function overview(view, pixelsPerMm) {
  const boxes = view.part.findings.map((finding, index) => findingBox(view, finding, index)).reverse();
  const { arteries } = view.part;
  const overlay = arteries && make("img", { src: arteries.outlines, className: "arteries", alt: "" });
  const frame = picture(view, make("img", { src: view.part.picture, alt: viewName(view) }), overlay, ...boxes);
  frame.style.width = view.part.mm[0] * pixelsPerMm + "px";
  const remark = `suspicion ${score(view.suspicion)}${view.mirrored ? ", mirrored" : ""}`;
  const caption = make("figcaption", { title: view.name }, viewName(view), make("small", {}, remark));
  const legend = arteries && make("small", { className: "legend" }, `${Math.round(arteries.mm)} mm of calcified artery`);
  return make("figure", { className: view.side === "R" ? "R" : "" }, caption, frame, legend);
}

// The right breast on the left, back to back with the other, CC before MLO, and all to one scale.
function hanging(views) {
  const rank = (view) => ({ CC: 0, MLO: 1 })[view.view] ?? 2;
  const pairs = grouped([...views].sort((a, b) => rank(a) - rank(b)), (view) => view.view);
  const widthMm = views.slice(0, 4).reduce((sum, view) => sum + view.part.mm[0], 0);
  const heightMm = Math.max(...views.map((view) => view.part.mm[1]));
  const scale = Math.min(($("#study").clientWidth - 100) / widthMm, (0.6 * innerHeight) / heightMm);
  const rows = pairs.flatMap((alike) => {
    const [right, others] = [true, false].map((wanted) => alike.filter((view) => (view.side === "R") === wanted));
    return Array.from({ length: Math.max(right.length, others.length) }, (_, index) =>
      make("div", { className: "pair" }, ...[right[index], others[index]].map((view) => view && overview(view, scale))),
    );
  });
  return make("div", { className: "hanging" }, ...rows);
}

function closeUp(view, detail) {
  const mm = [50, 20, 10, 5, 2].find((length) => length <= detail.mm / 4);
  const scale = make("div", { className: "scale" }, `${mm} mm`);
  scale.style.width = (100 * mm) / detail.mm + "%";
  const outlines = make("img", { src: detail.outlines, className: "outlines", alt: "" });
  return picture(view, make("img", { src: detail.picture, alt: "Close-up" }), outlines, scale);
}

function reasonsTable(reasons) {
  const range = ([low, , high]) => `${rounded(low)} to ${rounded(high)}`;
  const headings = ["What moved the score", "Value", "Benign", "Malignant", "Effect"];
  const rows = reasons.map(({ feature, value, effect, benign, malignant }) =>
    make(
      "tr",
      {},
      make("td", {}, feature, make("small", {}, definitions[feature])),
      ...[rounded(value), range(benign), range(malignant)].map((text) => make("td", {}, text)),
      make("td", { className: effect > 0 ? "malignant" : "benign" }, (effect > 0 ? "+" : "") + effect.toFixed(2)),
    ),
  );
  return make(
    "div",
    {},
    make("table", {}, make("tr", {}, ...headings.map((text) => make("th", {}, text))), ...rows),
    make("small", {}, "Each range is the middle half of that class in the model's training data."),
  );
}

function findingCard(view, finding, index) {
  const [x, y] = [finding.x, finding.y].map(Math.round);
  const facts = make(
    "div",
    { className: "facts" },
    make("h3", {}, `${viewName(view)}, finding ${index + 1}`),
    make("p", { className: "score" }, finding.malignancy == null ? "Not scored" : `Malignancy ${score(finding.malignancy)}`),
    make("p", {}, `${counted(finding.calcifications, "calcification")}; confidence that this is a cluster ${score(finding.confidence)}.`),
    finding.form && make("p", {}, `Likely form: ${finding.form}. Likely distribution: ${finding.distribution}.`),
    make("p", { className: "note" }, `Case ${view.name}, at x ${x}, y ${y}.`),
    finding.reasons.length && reasonsTable(finding.reasons),
  );
  finding.card = make("article", { className: "finding" }, finding.detail && closeUp(view, finding.detail), facts);
  return finding.card;
}

async function choose(study) {
  state.chosen = study;
  drawWorklist();
  const loaded = await Promise.all(study.views.map(loadPart));
  if (state.chosen !== study) return;
  const views = loaded.filter((view) => view.part);
  const missing = "its pictures are missing. Keep report.html beside the cases' folders.";
  const notes = [
    ...study.failed.map((item) => [item, `failed: ${item.message}`]),
    ...loaded.map((view) => [view, view.part ? view.message : missing]),
  ].filter(([, text]) => text);
  const cards = [...views]
    .sort((a, b) => b.suspicion - a.suspicion)
    .flatMap((view) => view.part.findings.map((finding, index) => findingCard(view, finding, index)));
  $("#title").textContent = `${study.title}: ${counted(study.findings, "finding")}`;
  $("#study").replaceChildren(
    ...notes.map(([item, text]) => make("p", { className: "failed" }, `${viewName(item)}: ${text}`)),
    hanging(views),
    ...cards,
  );
  $("main").scrollTop = 0;
}

// The rest of the page.

const [failed, skipped] = ["failed", "skipped"].map((status) => cases.filter((item) => item.status === status));
const leftOut = failed.concat(skipped);

function listLeftOut() {
  const list = $("#left-out ul");
  for (const item of leftOut.slice(list.children.length, list.children.length + PAGE)) {
    list.append(make("li", {}, make("b", { className: item.status }, `${item.name} (${item.status})`), ` ${item.message}`));
  }
  $("#more-left-out").hidden = list.children.length >= leftOut.length;
}

$("#notice").textContent = notice;
$("#totals").textContent =
  `${counted(studies.length, "study", "studies")}, ${counted(cases.length - leftOut.length, "case")} analyzed, ` +
  `${skipped.length} skipped, ${failed.length} failed`;
for (const [key, text] of Object.entries(columns)) {
  $("#worklist tr").append(make("th", {}, make("button", { onclick: () => sortBy(key) }, text)));
}
$("#filter").oninput = relist;
$("#more-studies").onclick = () => {
  state.limit += PAGE;
  drawWorklist();
};
$("#more-left-out").onclick = listLeftOut;
$("#left-out").hidden = leftOut.length === 0;
$("#outlines").onchange = (event) => $("#study").classList.toggle("plain", !event.target.checked);
$("#previous").onclick = () => step(-1);
$("#next").onclick = () => step(1);
onkeydown = (event) => {
  const control = { o: "#outlines", n: "#next", p: "#previous" }[event.key.toLowerCase()];
  if (control && event.target !== $("#filter") && !event.ctrlKey && !event.metaKey) $(control).click();
};
listLeftOut();
relist();
if (state.listed.length) choose(state.listed[0]);
else $("#title").textContent = "No case was analyzed.";
