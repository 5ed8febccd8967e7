// A view as SVG. Its units are millimetres as it hangs, so a mirrored view has negative x.

const mmPerPixel = (view) => [(view.mirrored ? -1 : 1) * view.part.spacing[0], view.part.spacing[1]];

function inMm(view, [x, y, width, height]) {
  const [across, down] = mmPerPixel(view);
  return { x: Math.min(x * across, (x + width) * across), y: y * down, width: Math.abs(width * across), height: height * down };
}

// The whole pixels of the image between two points, as x, y, width and height.
function inPixels(view, from, to) {
  const [[left, right], [top, bottom]] = ["x", "y"].map((axis, index) =>
    [from[axis], to[axis]].map((mm) => clamp(Math.round(mm / mmPerPixel(view)[index]), 0, view.part.size[index])).sort((a, b) => a - b),
  );
  return [left, top, right - left, bottom - top];
}

const widened = ({ x, y, width, height }, mm) => ({ x: x - mm, y: y - mm, width: width + 2 * mm, height: height + 2 * mm });
const holds = (box, { x, y }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
const onPixels = (view, ...children) => draw("g", { transform: `scale(${mmPerPixel(view)})` }, ...children);
const pointIn = (svg, event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

function layer({ picture, extent: [x, y, width, height] }) {
  return draw("image", { href: picture, x, y, width, height, preserveAspectRatio: "none" });
}

function anatomy(view) {
  const found = view.part.anatomy;
  if (!found) return null;
  const [[x1, y1], [x2, y2]] = found.chest_wall;
  const nipple = draw("circle", { cx: found.nipple[0], cy: found.nipple[1], r: 2 / view.part.spacing[0] });
  return draw("g", { class: "anatomy" }, nipple, found.pectoral_muscle && draw("line", { x1, y1, x2, y2 }));
}

// The size of its number is in millimetres.
function markOf(entry, textSize, withOutline) {
  const box = widened(inMm(entry.view, entry.box), entry.finding ? 1 : 0);
  return draw(
    "g",
    { class: markClass(entry) },
    draw("rect", box),
    withOutline && entry.finding && onPixels(entry.view, draw("path", { d: entry.finding.outline })),
    draw("text", { x: box.x, y: box.y - 0.25 * textSize, "font-size": textSize }, entry.tag),
  );
}

function overlay(view, entries, textSize, withOutlines) {
  const marks = entries.filter((entry) => entry.view === view).reverse();
  return [
    onPixels(view, anatomy(view), view.part.arteries && draw("path", { class: "arteries", d: view.part.arteries })),
    ...marks.map((entry) => markOf(entry, textSize, withOutlines)),
  ];
}
