// Draws the page from its address, and connects the controls.

let chosenStudy = null;

async function render() {
  const wanted = address();
  const find = wanted.find ?? "";
  if ($("#filter").value !== find) $("#filter").value = find;
  $("#outlines").checked = wanted.outlines !== "off";
  $("#study").classList.toggle("plain", !$("#outlines").checked);
  $("#saved").textContent = describeDecisions();
  $("#saved").classList.toggle("warning", decisions.unsaved);
  $("#save").disabled = decisions.rows.size === 0;
  $("#undo").disabled = decisions.undoSteps.length === 0;
  relist(find);

  const isAbsent = wanted.case && !studyOfCase.has(wanted.case);
  const study = wanted["left-out"] || isAbsent ? null : (studyOfCase.get(wanted.case) ?? worklist.studies[0]);
  if (study && !wanted.case) history.replaceState(null, "", addressWith({ case: study.items[0].name }));
  drawWorklist(study);
  if (study !== chosenStudy) {
    $("#worklist .chosen")?.scrollIntoView({ block: "nearest" });
    $("#scroller").scrollTop = 0;
  }
  chosenStudy = study;
  $("#study").hidden = $("#decide").hidden = !study;
  $("#left-out").hidden = Boolean(study || isAbsent);
  if (!study) {
    $("#title").textContent = isAbsent ? `These results have no study with the case ${wanted.case}.` : "Failed and skipped files";
    return drawLeftOut();
  }
  if (shown.study !== study) {
    const loaded = await loadStudy(study);
    if (chosenStudy !== study) return;
    if (shown.study !== study) Object.assign(shown, loaded);
  }
  $("#title").textContent = `${study.title}: ${counted(study.findings, "finding")}`;
  drawStudy(address().finding);
}

function stepStudy(by) {
  const study = worklist.studies[worklist.studies.indexOf(chosenStudy) + by];
  if (study) go(linkTo(study), true);
}

function cycle(list, current, by, nameOf) {
  const place = list.includes(current) ? list.indexOf(current) + by : Math.min(by, 0);
  if (list.length) go({ finding: nameOf(list.at(place % list.length)) });
}

// Until a study has loaded, a key would act on the one before.
const inStudy = (action) => () => chosenStudy && shown.study === chosenStudy && shown.view && action();
const actions = {
  previous: () => stepStudy(-1),
  next: () => stepStudy(1),
  save: saveDecisions,
  load: () => $("#file").click(),
  undo,
  confirm: inStudy(() => label(null)),
  reject: inStudy(() => changeEntry({ decision: "rejected", label: "normal" })),
  benign: inStudy(() => label("benign")),
  malignant: inStudy(() => label("malignant")),
  clear: inStudy(() => changeEntry({ decision: "", label: "", ...(!shown.entry.finding && { note: "" }) })),
  add: inStudy(toggleDraft),
  done: inStudy(toggleRestNormal),
  reset: inStudy(resetViewer),
  "zoom-in": inStudy(() => zoom(1.5)),
  "zoom-out": inStudy(() => zoom(1 / 1.5)),
  "show-keys": () => $("#keys").showModal(),
  "more-studies": () => {
    worklist.limit += PAGE;
    render();
  },
  "more-left-out": () => {
    worklist.leftOutLimit += PAGE;
    drawLeftOut();
  },
};
for (const [id, action] of Object.entries(actions)) $("#" + id).onclick = () => void action();

const click = (id) => () => $("#" + id).click();
const KEYS = [
  ["The next or the previous study", { n: click("next"), p: click("previous") }],
  ["The next or the previous finding", { j: inStudy(() => cycle(shown.entries, shown.entry, 1, (entry) => entry.id)), k: inStudy(() => cycle(shown.entries, shown.entry, -1, (entry) => entry.id)) }],
  ["This whole view, and then the next", { v: inStudy(() => cycle(shown.views, shown.view, shown.entry ? 0 : 1, (view) => view.name)) }],
  ["Confirm, or reject", { c: click("confirm"), r: click("reject") }],
  ["Confirm as benign, or as malignant", { b: click("benign"), m: click("malignant") }],
  ["Clear the decision, or undo", { x: click("clear"), u: click("undo") }],
  ["Type a note. Esc ends it.", { t: () => $("#note").focus() }],
  ["Add a box around a missed finding", { a: click("add") }],
  ["Mark the views that have no finding as normal", { d: click("done") }],
  ["Zoom in, zoom out, or reset", { "+": click("zoom-in"), "=": click("zoom-in"), "-": click("zoom-out"), 0: click("reset") }],
  ["Give the arrows to the close-up, to pan it. Esc gives them back.", { z: () => viewer.element.focus() }],
  ["The window's level", { "[": inStudy(() => nudge("#level", -0.04)), "]": inStudy(() => nudge("#level", 0.04)) }],
  ["The window's width", { ",": inStudy(() => nudge("#width", -0.1)), ".": inStudy(() => nudge("#width", 0.1)) }],
  ["Outlines on and off", { o: click("outlines") }],
  ["Save the decisions", { s: click("save") }],
  ["Find", { "/": () => $("#filter").focus() }],
  ["This list", { "?": click("show-keys") }],
];
const actionOfKey = Object.assign({}, ...KEYS.map(([, keys]) => keys));
$("#keys table").append(...KEYS.map(([text, keys]) => make("tr", {}, make("td", {}, Object.keys(keys).join("  ").toUpperCase()), make("td", {}, text))));

onkeydown = (event) => {
  // AltGr, which some keyboards need for brackets, shows as Ctrl and Alt.
  if (event.metaKey || event.ctrlKey !== event.altKey || $("#keys").open || event.defaultPrevented) return;
  if (event.target.matches("textarea, #filter")) {
    const isSearch = event.key === "Enter" && event.target === $("#filter");
    if (isSearch && worklist.studies.length) go(linkTo(worklist.studies[0]), true);
    if (isSearch || event.key === "Escape") {
      event.preventDefault();
      $("#scroller").focus();
    }
    return;
  }
  const inList = $("#worklist tbody").contains(event.target) && { ArrowDown: actions.next, ArrowUp: actions.previous }[event.key];
  const action = inList || (event.key.length === 1 && actionOfKey[event.key.toLowerCase()]);
  if (action) {
    event.preventDefault();
    action();
  } else if (/^(Arrow|Page|Home|End)/.test(event.key) && !event.target.closest("input, #scroller, #list")) $("#scroller").focus();
};

$("#notice").textContent = notice;
$("#totals").textContent = `${counted(studies.length, "study", "studies")}, ${counted(cases.length - failed.length - skipped.length, "case")} analyzed`;
$("#show-left-out").textContent = listed(failed.length && `${failed.length} failed`, skipped.length && `${skipped.length} skipped`);
$("#show-left-out").onclick = (event) => {
  event.preventDefault();
  go({ "left-out": "1" }, true);
};
for (const [key, text] of Object.entries(columns)) {
  const [first, second] = key === "title" ? [key, "-" + key] : ["-" + key, key];
  $("#worklist tr").append(make("th", {}, make("button", { onclick: () => go({ sort: currentSort() === first ? second : first }) }, text)));
}
$("#filter").oninput = () => go({ find: $("#filter").value });
$("#outlines").onchange = () => go({ outlines: $("#outlines").checked ? "" : "off" });
$("#level").oninput = $("#width").oninput = drawViewer;
$("#note").oninput = inStudy(() => changeEntry({ note: $("#note").value }, shown.entry.id));
$("#file").onchange = async () => {
  await loadDecisions($("#file").files[0]);
  $("#file").value = "";
};
onbeforeunload = (event) => {
  if (decisions.unsaved && !decisions.isKept) event.preventDefault();
};
onpopstate = onresize = render;
onstorage = onpageshow = () => {
  restoreDecisions();
  render();
};
restoreDecisions();
