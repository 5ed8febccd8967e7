// The close-up, with zoom, pan and window. A missed finding is drawn here.

const viewer = {
  element: $("#viewer"),
  greys: draw("svg", {}),
  marks: draw("svg", {}),
  scale: make("div", { className: "scale" }),
  hint: make("div", { className: "hint" }),
  pointers: new Map(),
  draft: null, // Two corners, while a box is being added.
};
viewer.element.append(viewer.greys, viewer.marks, viewer.scale, viewer.hint);

// Shows one of the study's entries, or with none a whole view.
async function showInViewer(view, entry) {
  Object.assign(viewer, { view, entry, draft: null });
  const paint = () => {
    const layers = [view.whole ?? view.part, entry?.finding?.detail];
    viewer.greys.replaceChildren(onPixels(view, ...layers.map((one) => one && layer(one))));
  };
  paint();
  resetViewer();
  if (hasWholeViews && !view.whole) {
    view.whole = await loadPart(view.name, "review.js");
    if (viewer.view === view && viewer.entry === entry) {
      paint();
      drawViewer();
    }
  }
}

function resetViewer() {
  const box = viewer.entry ? widened(inMm(viewer.view, viewer.entry.box), 6) : inMm(viewer.view, viewer.view.part.extent);
  Object.assign(viewer, { x: box.x + box.width / 2, y: box.y + box.height / 2, span: Math.max(box.width, box.height) });
  $("#level").value = 0.5;
  $("#width").value = 1;
  drawViewer();
}

const screenPixelsPerMm = () => Math.min(viewer.element.clientWidth, viewer.element.clientHeight) / viewer.span;

function drawViewer() {
  const { view, span, draft } = viewer;
  const perMm = screenPixelsPerMm();
  if (!perMm) return;
  for (const svg of [viewer.greys, viewer.marks]) svg.setAttribute("viewBox", [viewer.x - span / 2, viewer.y - span / 2, span, span]);
  viewer.greys.style.filter = `brightness(${0.5 / $("#level").value}) contrast(${(2 * $("#level").value) / $("#width").value})`;
  const drafted = draft && draw("g", { class: "draft" }, draw("rect", inMm(view, inPixels(view, ...draft))));
  viewer.marks.replaceChildren(...overlay(view, shown.entries, 14 / perMm, true), drafted ?? "");
  const mm = [50, 20, 10, 5, 2, 1].find((length) => length <= span / 4) ?? 0.5;
  viewer.scale.textContent = `${mm} mm`;
  viewer.scale.style.width = mm * perMm + "px";
  const isReduced = !view.whole && !viewer.entry?.finding?.detail && span < 60;
  viewer.hint.textContent = draft
    ? "Drag a box. Or move it with the arrows, size it with Shift and the arrows, and press Enter. Esc cancels."
    : isReduced ? "This view is reduced. Analyze with --write review for all of its pixels." : "";
  viewer.element.classList.toggle("adding", Boolean(draft));
  $("#add").setAttribute("aria-pressed", Boolean(draft));
}

function zoom(factor, about = viewer) {
  const ratio = clamp(viewer.span / factor, 2, 500) / viewer.span;
  Object.assign(viewer, { x: about.x + (viewer.x - about.x) * ratio, y: about.y + (viewer.y - about.y) * ratio, span: viewer.span * ratio });
  drawViewer();
}

function nudge(slider, by) {
  $(slider).value = Number($(slider).value) + by;
  drawViewer();
}

function toggleDraft() {
  const reach = viewer.span / 16;
  viewer.draft = viewer.draft ? null : [-reach, reach].map((by) => ({ x: viewer.x + by, y: viewer.y + by }));
  viewer.element.focus();
  drawViewer();
}

function finishDraft() {
  const box = inPixels(viewer.view, ...viewer.draft);
  viewer.draft = null;
  if (box[2] > 1 && box[3] > 1) addBox(viewer.view, box);
  drawViewer();
}

viewer.element.onkeydown = (event) => {
  const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (arrow) {
    const moved = event.shiftKey && viewer.draft ? [viewer.draft[1]] : [viewer, ...(viewer.draft ?? [])];
    for (const point of moved) Object.assign(point, { x: point.x + (arrow[0] * viewer.span) / 30, y: point.y + (arrow[1] * viewer.span) / 30 });
  } else if (event.key === "Enter" && viewer.draft) finishDraft();
  else if (event.key === "Escape") viewer.draft ? (viewer.draft = null) : $("#scroller").focus();
  else return;
  event.preventDefault();
  drawViewer();
};

viewer.element.onpointerdown = (event) => {
  viewer.element.setPointerCapture(event.pointerId);
  viewer.pointers.set(event.pointerId, event);
  if (event.button === 0 && (viewer.draft || event.shiftKey)) viewer.draft = [pointIn(viewer.marks, event), pointIn(viewer.marks, event)];
};

viewer.element.onpointermove = (event) => {
  const before = viewer.pointers.get(event.pointerId);
  if (!before) return;
  viewer.pointers.set(event.pointerId, event);
  const [across, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
  const other = [...viewer.pointers.values()].find((pointer) => pointer !== event);
  const gap = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) + 1;
  if (other) zoom(gap(event) / gap(before), pointIn(viewer.marks, other));
  else if (event.buttons & 2) {
    nudge("#width", across / 150);
    nudge("#level", down / 150);
  } else if (viewer.draft) viewer.draft[1] = pointIn(viewer.marks, event);
  else Object.assign(viewer, { x: viewer.x - across / screenPixelsPerMm(), y: viewer.y - down / screenPixelsPerMm() });
  drawViewer();
};

viewer.element.onpointerup = viewer.element.onpointercancel = (event) => {
  viewer.pointers.delete(event.pointerId);
  if (viewer.draft && event.type === "pointerup" && event.button === 0) finishDraft();
};

viewer.element.oncontextmenu = (event) => event.preventDefault();
viewer.element.onwheel = (event) => {
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, pointIn(viewer.marks, event));
};
