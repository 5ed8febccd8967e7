// One study. An entry is a finding, a candidate behind a suspicion, or a box of the reviewer's.

const shown = { study: null, views: [], findings: [], entries: [], entry: null, view: null };
const rowOf = (entry) => rowsOfCases([entry.item]).find((row) => row.roi === roiOf(entry.box));
const markClass = (entry) => ["mark", entry.isCandidate && "candidate", rowOf(entry)?.decision, entry === shown.entry && "chosen"].filter((name) => name).join(" ");

function findingsOf(view, item, part) {
  return part.findings.flatMap((finding, index) => {
    const [confidence, malignancy, quadrant, others] = item.scores[index] ?? [0, null, "", []];
    const isCandidate = index >= item.findings;
    const isPartner = others.some(([name, number]) => number <= caseNamed.get(name).findings);
    if (isCandidate && item.leading !== index + 1 && !isPartner) return [];
    const box = [finding.x_min, finding.y_min, finding.x_max - finding.x_min + 1, finding.y_max - finding.y_min + 1];
    const id = `${item.name}.${index + 1}`;
    // The marked findings of one image are each the first of a case.
    const tag = view.items.length > 1 ? `${view.items.indexOf(item) + 1}.${index + 1}` : String(index + 1);
    return { id, tag, view, item, finding, box, isCandidate, malignancy, quadrant, others, suspicion: confidence * (malignancy ?? 1) };
  });
}

async function loadStudy(study) {
  const parts = new Map(await Promise.all(study.items.map(async (item) => [item, await loadPart(item.name, "report.js")])));
  const present = study.items.filter((item) => parts.get(item));
  const rank = (view) => 2 * ({ CC: 0, MLO: 1 }[view.view] ?? 2) + (view.side !== "R");
  const views = grouped(present, (item) => item.image)
    .map((items) => ({ ...items[0], items, part: parts.get(items[0]), mirrored: parts.get(items[0]).mirrored[items[0].side] }))
    .sort((a, b) => rank(a) - rank(b));
  const findings = views.flatMap((view) => view.items.flatMap((item) => findingsOf(view, item, parts.get(item))));
  const missing = "its pictures are missing. Keep report.html beside the cases' folders.";
  const messages = [
    ...study.failed.map((item) => `${item.file} failed: ${item.message}`),
    ...study.items.map((item) => (parts.get(item) ? item.message && `${viewName(item)}: ${item.message}` : `${viewName(item)}: ${missing}`)),
  ];
  return { study, views, findings: findings.sort((a, b) => b.suspicion - a.suspicion), messages: [...new Set(messages)].filter((text) => text) };
}

// Those that were added, and those of findings that these results no longer have.
function boxesOf(view) {
  const isFinding = (row) => shown.findings.some((entry) => entry.item.name === row.case && roiOf(entry.box) === row.roi);
  return rowsOfCases(view.items)
    .filter((row) => boxOf(row.roi) && !isFinding(row))
    .map((row, index) => ({ id: `${row.case}.${row.roi}`, tag: `+${index + 1}`, view, item: caseNamed.get(row.case), box: boxOf(row.roi) }));
}

// Each click takes the next of the boxes under it, the smallest first.
function chooseAt(view, point) {
  const under = shown.entries
    .filter((entry) => entry.view === view && holds(widened(inMm(view, entry.box), 4), point))
    .sort((a, b) => a.box[2] * a.box[3] - b.box[2] * b.box[3]);
  go({ finding: under[(under.indexOf(shown.entry) + 1) % under.length]?.id ?? view.name });
}

function hungView(view, pixelsPerMm) {
  const { x, y, width, height } = inMm(view, view.part.extent);
  const size = { viewBox: [x, y, width, height], width: width * pixelsPerMm, height: height * pixelsPerMm, role: "img" };
  view.greys ??= onPixels(view, layer(view.part));
  const svg = draw("svg", size, view.greys, ...overlay(view, shown.entries, 13 / pixelsPerMm, false));
  svg.onclick = (event) => chooseAt(view, pointIn(svg, event));
  const isNormal = rowsOfCases(view.items).some((row) => !row.roi && row.label === "normal");
  const button = make("button", { title: view.file, onclick: () => go({ finding: view.name }) }, viewName(view));
  button.dataset.key = view.name;
  button.setAttribute("aria-pressed", view === shown.view);
  const remarks = listed(score(highest(view.items, "suspicion")), view.mirrored && "mirrored", isNormal && "normal");
  return make("figure", { className: view.side === "R" ? "R" : "" }, make("figcaption", {}, button, make("small", { title: "Suspicion" }, remarks)), svg);
}

// The right breast on the left, back to back with the other, CC before MLO, and all to one scale.
function hanging(views) {
  const sizes = views.map((view) => inMm(view, view.part.extent));
  const widthMm = sizes.slice(0, 4).reduce((sum, size) => sum + size.width, 0);
  const scale = Math.min(($("#scroller").clientWidth - 120) / widthMm, ((innerWidth > 1100 ? 0.22 : 0.17) * innerHeight) / Math.max(...sizes.map((size) => size.height)));
  return grouped(views, (view) => view.view + view.synthetic).flatMap((alike) => {
    const [right, others] = [true, false].map((wanted) => alike.filter((view) => (view.side === "R") === wanted));
    return Array.from({ length: Math.max(right.length, others.length) }, (_, index) =>
      make("div", { className: "pair" }, ...[right[index], others[index]].map((view) => view && hungView(view, scale))),
    );
  });
}

function entryName(entry) {
  return `${viewName(entry.view)} ${entry.finding ? (entry.isCandidate ? "candidate" : "finding") : "box"} ${entry.tag}`;
}

function entryButton(entry) {
  const row = rowOf(entry);
  const text = listed(entryName(entry), entry.malignancy != null && score(entry.suspicion), row?.label !== "normal" && row?.label ? row.label : row?.decision, row?.note && "note");
  const button = make("button", { className: markClass(entry), onclick: () => go({ finding: entry.id }) }, text);
  button.dataset.key = entry.id;
  button.setAttribute("aria-current", entry === shown.entry);
  return button;
}

function reasonsTable({ baseline, reasons, malignancy }) {
  const range = ([low, , high]) => `${rounded(low)} to ${rounded(high)}`;
  const row = (tag, ...cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, ...[cell].flat())));
  const signed = (effect) => make("span", { className: effect > 0 ? "malignant" : "benign" }, (effect > 0 ? "+" : "\u2212") + Math.abs(effect).toFixed(2));
  const example = ({ feature, value, benign, malignant }) =>
    make("small", { title: feature }, `${definitions[feature].split(/[:,]/)[0]}: ${rounded(value)} (benign ${range(benign)}, malignant ${range(malignant)})`);
  return make(
    "table",
    {},
    row("th", "Reason", "Effect", "For example, with the middle half of each class"),
    row("td", "A typical finding", score(baseline), ""),
    ...reasons.map((reason) => row("td", reason.group[0].toUpperCase() + reason.group.slice(1), signed(reason.effect), example(reason))),
    row("td", "Malignancy", score(malignancy), ""),
  );
}

function factsOf(entry) {
  const { finding, item } = entry;
  const source = make("p", { className: "note" }, `${item.file}, ${roiOf(entry.box)}. Case: ${item.name}`);
  if (!finding) return [make("h3", {}, entryName(entry)), make("p", {}, "A reviewer's box, which is no finding of these results."), source];
  const partners = entry.others.map(([name, number]) => shown.findings.find((other) => other.id === `${name}.${number}`)).filter((other) => other);
  const lines = [
    entry.isCandidate && `Too doubtful to be reported. It is shown because it ${item.leading === finding.cluster ? "gives this view its suspicion" : "matches a finding"}.`,
    `${counted(finding.calcifications, "calcification")}; confidence that this is a cluster ${score(finding.confidence)}.`,
    finding.form && `Likely form: ${finding.form}. Likely distribution: ${finding.distribution}.`,
    finding.size_mm && listed(`${Math.round(finding.size_mm)} mm across`, finding.depth && `${Math.round(finding.nipple_distance_mm)} mm from the nipple, ${finding.depth} third`, entry.quadrant) + ".",
    partners.length && `The same lesion as ${listed(...partners.map(entryName))}.`,
    score(entry.malignancy) !== score(finding.malignancy) && `Malignancy with the study's other views: ${score(entry.malignancy)}.`,
  ];
  return [
    make("h3", {}, entryName(entry)),
    make("p", { className: "score" }, finding.malignancy == null ? "Not scored" : `Malignancy ${score(finding.malignancy)}`),
    ...lines.filter((text) => text).map((text) => make("p", {}, text)),
    source,
  ];
}

function factsOfView(view) {
  const artery = view.part.arterial_mm > 0 && `Blue: ${Math.round(view.part.arterial_mm)} mm of calcified artery.`;
  const lines = [artery, view.part.anatomy && "Green: the nipple, and the pectoral muscle if it was found.", `${view.file}. Case: ${view.name}`];
  return [make("h3", {}, `${viewName(view)}, whole view`), ...lines.filter((text) => text).map((text) => make("p", {}, text))];
}

function drawStudy(wanted) {
  const before = [shown.view, shown.entry?.id];
  shown.entries = [...shown.findings, ...shown.views.flatMap(boxesOf)];
  const whole = shown.views.find((view) => view.name === wanted);
  shown.entry = whole ? null : (shown.entries.find((entry) => entry.id === wanted) ?? shown.entries[0]);
  shown.view = whole ?? shown.entry?.view ?? shown.views[0];
  const { entry, view } = shown;
  const row = entry && rowOf(entry);

  const focused = document.activeElement.dataset?.key;
  $("#messages").replaceChildren(...shown.messages.map((text) => make("p", { className: "failed" }, text)));
  $("#hanging").replaceChildren(...hanging(shown.views));
  $("#findings").replaceChildren(...shown.entries.map(entryButton));
  [...document.querySelectorAll("[data-key]")].find((button) => button.dataset.key === focused)?.focus();
  $("#finding").hidden = !view;
  if (!view) return;
  $("#facts").replaceChildren(...(entry ? factsOf(entry) : factsOfView(view)));
  $("#reasons").replaceChildren(entry?.finding?.reasons.length ? reasonsTable(entry.finding) : "");
  $("#note").hidden = !entry;
  if ($("#note").value !== (row?.note ?? "")) $("#note").value = row?.note ?? "";
  const pressed = { confirm: row?.decision === "confirmed", reject: row?.decision === "rejected", benign: row?.label === "benign", malignant: row?.label === "malignant" };
  for (const [id, state] of Object.entries(pressed)) {
    $("#" + id).setAttribute("aria-pressed", state);
    $("#" + id).disabled = !entry || (!entry.finding && ["confirm", "reject"].includes(id));
  }
  $("#clear").disabled = !row;
  if (before[0] === view && before[1] === entry?.id) return drawViewer();
  $("#findings .chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  showInViewer(view, entry);
}

// Decisions about what is shown.

function changeEntry(changes, typedIn) {
  const { entry } = shown;
  const { cluster, confidence, malignancy } = entry.finding ?? {};
  const row = { ...(rowOf(entry) ?? newRow(entry.item, entry.view.part.spacing, roiOf(entry.box))), ...(entry.finding && { cluster, confidence, malignancy }), ...changes };
  decide([[keyOf(row), row.decision || row.note ? row : null]], typedIn);
  render();
}

function label(word) {
  const row = rowOf(shown.entry);
  changeEntry({ decision: row?.decision === "added" ? "added" : "confirmed", label: word ?? (row?.label === "normal" ? "" : (row?.label ?? "")) });
}

function addBox(view, box) {
  const row = { ...newRow(view, view.part.spacing, roiOf(box)), decision: "added" };
  decide([[keyOf(row), row], [keyOf({ ...row, roi: "" }), null]]);
  go({ finding: `${view.name}.${row.roi}` });
}

function toggleRestNormal() {
  const empty = shown.views.filter((view) => !view.items.some((item) => item.findings) && !rowsOfCases(view.items).some((row) => row.roi));
  const areNormal = empty.every((view) => rowsOfCases(view.items).length);
  const rows = empty.map((view) => ({ ...newRow(view, view.part.spacing, ""), decision: "confirmed", label: "normal" }));
  if (rows.length) decide(rows.map((row) => [keyOf(row), areNormal ? null : row]));
  render();
}
