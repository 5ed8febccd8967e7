// The list of studies, and that of the files that were left out.

function highest(items, key) {
  return items.reduce((most, item) => (item[key] != null && !(most > item[key]) ? item[key] : most), null);
}

const studyOfCase = new Map();
const studies = grouped(
  cases.filter((item) => item.status !== "skipped"),
  (item) => (item.patient || item.study ? JSON.stringify([item.patient, item.study]) : item.image),
)
  .filter((all) => all.some((item) => item.status === "ok"))
  .map((all) => {
    const items = all.filter((item) => item.status === "ok");
    const title = listed(!items[0].study.startsWith(items[0].patient + "-") && items[0].patient, items[0].study) || items[0].name;
    const study = {
      items,
      title,
      failed: all.filter((item) => item.status === "failed"),
      words: [title, ...all.flatMap((item) => [item.name, item.file])].join(" ").toLowerCase(),
      findings: items.reduce((sum, item) => sum + item.findings, 0),
      malignancy: highest(items.filter((item) => item.counts), "malignancy"),
      suspicion: highest(items.filter((item) => item.counts), "suspicion"),
    };
    for (const item of all) studyOfCase.set(item.name, study);
    return study;
  });
const [failed, skipped] = ["failed", "skipped"].map((status) => cases.filter((item) => item.status === status));
const columns = { title: "Study", findings: "Findings", malignancy: "Malignancy", suspicion: "Suspicion" };
const collator = new Intl.Collator("en", { numeric: true });
const worklist = { query: null, studies: [], leftOut: [], limit: PAGE, leftOutLimit: PAGE };
const linkTo = (study) => ({ case: study.items[0].name, finding: "", "left-out": "" });

// A sort is a column's key, after a minus sign if it descends.
const currentSort = () => (Object.hasOwn(columns, address().sort?.replace(/^-/, "")) ? address().sort : "-suspicion");

function relist(find = "") {
  const sort = currentSort();
  if (worklist.query === sort + " " + find) return;
  const [key, sign] = sort[0] === "-" ? [sort.slice(1), -1] : [sort, 1];
  const compare = ({ [key]: a }, { [key]: b }) => (a == null || b == null ? (a == null) - (b == null) : sign * (key === "title" ? collator.compare(a, b) : a - b));
  const wanted = find.trim().toLowerCase();
  Object.assign(worklist, {
    query: sort + " " + find,
    studies: studies.filter((study) => study.words.includes(wanted)).sort(compare),
    leftOut: [...failed, ...skipped].filter((item) => `${item.file} ${item.name}`.toLowerCase().includes(wanted)),
    limit: PAGE,
  });
  Object.keys(columns).forEach((name, index) => {
    $("#worklist tr").children[index].setAttribute("aria-sort", name !== key ? "none" : sign > 0 ? "ascending" : "descending");
  });
  const others = worklist.leftOut.length ? ` It is in the name of ${counted(worklist.leftOut.length, "failed or skipped file")}.` : "";
  $("#no-match").textContent = wanted && !worklist.studies.length ? `No study matches "${find.trim()}".${others}` : "";
}

function worklistRow(study, chosen, isTabStop) {
  const unscored = study.items.filter((item) => item.suspicion == null).length;
  const decided = rowsOfCases(study.items).filter((row) => row.decision).length;
  const views = new Set(study.items.map((item) => item.image)).size;
  const remarks = listed(counted(views, "view"), unscored && `${unscored} not scored`, study.failed.length && `${study.failed.length} failed`, decided && counted(decided, "decision"));
  const link = make("a", { href: addressWith(linkTo(study)), tabIndex: isTabStop ? 0 : -1 }, study.title);
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(linkTo(study), true);
  };
  return make(
    "tr",
    { className: study === chosen ? "chosen" : "", onclick },
    make("td", {}, link, make("small", {}, remarks)),
    ...[String(study.findings), score(study.malignancy), score(study.suspicion)].map((text) => make("td", {}, text)),
  );
}

// Only a page of rows around the chosen one is drawn, so that the last of 10,000 opens as quickly as the first.
function drawWorklist(chosen) {
  const place = worklist.studies.indexOf(chosen);
  const first = place < worklist.limit ? 0 : place - (place % (PAGE / 2)) - PAGE / 4;
  const hadFocus = $("#worklist tbody").contains(document.activeElement);
  const rows = worklist.studies.slice(first, first + worklist.limit);
  $("#worklist tbody").replaceChildren(...rows.map((study, index) => worklistRow(study, chosen, first + index === Math.max(0, place))));
  $("#more-studies").hidden = rows.length >= worklist.studies.length;
  if (hadFocus) $("#worklist .chosen a")?.focus();
  $("#position").textContent = `${place < 0 ? "\u2013" : place + 1} of ${worklist.studies.length}`;
  $("#previous").disabled = place < 1;
  $("#next").disabled = place + 1 >= worklist.studies.length;
}

function drawLeftOut() {
  const row = (item) => make("li", {}, make("b", { className: item.status }, `${item.file || item.name} (${item.status})`), ` ${item.message}`);
  $("#left-out ul").replaceChildren(...worklist.leftOut.slice(0, worklist.leftOutLimit).map(row));
  $("#more-left-out").hidden = worklist.leftOutLimit >= worklist.leftOut.length;
}
