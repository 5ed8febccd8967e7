// The reviewer's decisions: a manifest row for each, by its case and box. The browser keeps them between visits.

const STORAGE_KEY = "microcalc decisions " + location.pathname;
const COLUMNS = ["image", "roi", "decision", "label", "note", "patient", "study", "side", "view", "spacing", "case", "cluster", "confidence", "malignancy", "results"];
const decisions = { rows: new Map(), unsaved: false, isKept: true, undoSteps: [] };
const keyOf = (row) => JSON.stringify([row.case || row.image, row.roi]);
const roiOf = (box) => "box:" + box.join(",");
const boxOf = (roi) => /^box:(\d+),(\d+),(\d+),(\d+)$/.exec(roi)?.slice(1).map(Number);

// Results that were replaced may have another file under a case's name.
const belongs = (row) => caseNamed.get(row.case)?.status === "ok" && caseNamed.get(row.case).file === row.image.split(/[/\\]/).at(-1);
const rowsOfCases = (items) => items.flatMap((item) => decisions.byCase.get(item.name) ?? []);

function indexDecisions() {
  const groups = grouped([...decisions.rows.values()].filter(belongs), (row) => row.case);
  decisions.byCase = new Map(groups.map((rows) => [rows[0].case, rows]));
}

function restoreDecisions() {
  try {
    const kept = decisions.isKept && JSON.parse(localStorage.getItem(STORAGE_KEY));
    if (kept) Object.assign(decisions, { rows: new Map(kept.rows.map((row) => [keyOf(row), row])), unsaved: kept.unsaved });
  } catch {
    decisions.isKept = false;
  }
  indexDecisions();
}

function keepDecisions(unsaved) {
  decisions.unsaved = unsaved;
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: 1, rows: [...decisions.rows.values()], unsaved }));
    decisions.isKept = true;
  } catch {
    decisions.isKept = false;
  }
  indexDecisions();
}

function putRows(changes) {
  restoreDecisions(); // Another tab may have added some.
  const before = changes.map(([key]) => [key, decisions.rows.get(key)]);
  for (const [key, row] of changes) row ? decisions.rows.set(key, row) : decisions.rows.delete(key);
  keepDecisions(true);
  return before;
}

// Takes pairs of a key and its row, or null to remove it. Typing one note is one step to undo.
function decide(changes, typedIn = null) {
  const before = putRows(changes);
  if (!typedIn || decisions.undoSteps.at(-1)?.typedIn !== typedIn) decisions.undoSteps.push({ before, typedIn, address: address() });
}

function undo() {
  const step = decisions.undoSteps.pop();
  if (!step) return;
  putRows(step.before);
  go({ case: step.address.case, finding: step.address.finding });
}

function newRow(item, spacing, roi) {
  const { patient, study, side, view } = item;
  return { image: item.file, roi, decision: "", label: "", note: "", patient, study, side, view, spacing: [...new Set(spacing)].join(","), case: item.name };
}

function describeDecisions() {
  const all = decisions.rows.size;
  const foreign = all - [...decisions.byCase.values()].reduce((sum, rows) => sum + rows.length, 0);
  if (!decisions.isKept && decisions.unsaved) return "This browser cannot keep decisions. Save them before you leave.";
  if (all === 0) return "No decisions yet.";
  return `${counted(all, "decision")}, ${decisions.unsaved ? "not yet saved to a file" : "saved"}.` + (foreign ? ` ${foreign} of them fit no case here, and are kept.` : "");
}

// The command line finds each image through the results. On a web server, they must be in the manifest's folder.
function resultsFolder() {
  const url = new URL(".", location.href);
  return url.protocol !== "file:" ? "." : (url.host && "//" + url.host) + decodeURIComponent(url.pathname).replace(/^\/(?=[A-Za-z]:)/, "");
}

// A row with no region and no label has no ground truth. So an image with an undecided finding is not taken as normal.
function manifestRows() {
  const rows = [...decisions.rows.values()].map((row) => (row.decision ? row : { ...row, roi: "", undecided_roi: row.roi }));
  for (const [name, own] of decisions.byCase) {
    const item = caseNamed.get(name);
    if (own.filter((row) => Number(row.cluster) >= 1 && Number(row.cluster) <= item.findings).length < item.findings) {
      rows.push({ ...newRow(item, [own[0].spacing], ""), note: "This image has a finding that is not decided." });
    }
  }
  return rows;
}

function saveDecisions() {
  restoreDecisions();
  const rows = manifestRows().map((row) => (belongs(row) ? { ...row, results: resultsFolder() } : row));
  const text = formatCsv([...new Set([...COLUMNS, ...rows.flatMap(Object.keys)])], rows);
  make("a", { href: URL.createObjectURL(new Blob([text], { type: "text/csv" })), download: "decisions.csv" }).click();
  keepDecisions(false);
  render();
}

// With the case that it is about, if one plainly is.
function placedRow({ undecided_roi: undecided, ...cells }, casesOfFile) {
  const row = { image: "", case: "", label: "", note: "", ...cells, roi: cells.roi || undecided || "" };
  Object.assign(row, { decision: row.decision.toLowerCase(), label: row.label.toLowerCase() });
  const alike = casesOfFile.get(row.image.split(/[/\\]/).at(-1));
  return !belongs(row) && alike?.length === 1 ? { ...row, case: alike[0].name } : row;
}

async function loadDecisions(file) {
  const table = parseCsv(await file.text(), "decision");
  if (!table) return alert(`${file.name} has no decision column. Load a file that this page saved, as CSV in UTF-8.`);
  const casesOfFile = new Map(grouped(cases, (item) => item.file).map((items) => [items[0].file, items]));
  const rows = table.map((row) => placedRow(row, casesOfFile)).filter((row) => row.roi || row.decision || row.label);
  const unknown = rows.find((row) => !["", "confirmed", "rejected", "added"].includes(row.decision));
  if (unknown) return alert(`${file.name}: the decision "${unknown.decision}" is not confirmed, rejected or added. Correct it.`);
  const repeats = rows.length - new Set(rows.map(keyOf)).size;
  if (repeats) return alert(`${file.name}: ${counted(repeats, "row")} with the case and roi of an earlier one. Keep one of each.`);

  restoreDecisions();
  const differs = (row, own = decisions.rows.get(keyOf(row))) => own && ["decision", "label", "note"].some((name) => own[name] !== row[name]);
  const conflicts = rows.filter((row) => differs(row)).length;
  if (conflicts && !confirm(`${file.name} differs from this page in ${counted(conflicts, "decision")}. Take the file's? Undo brings yours back.`)) return;
  const wereSaved = !decisions.unsaved;
  decide(rows.map((row) => [keyOf(row), row]));
  keepDecisions(!wereSaved || decisions.rows.size > rows.length);
  render();
}
