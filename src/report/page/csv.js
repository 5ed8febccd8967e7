// As the command line writes it: text that a spreadsheet would run as a formula gets a leading apostrophe.
function formatCsv(columns, rows) {
  const cell = (value) => {
    const text = String(value ?? "").replace(/^(?='*[=+\-@\t\r])/, "'");
    return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return [columns, ...rows.map((row) => columns.map((name) => row[name]))].map((cells) => cells.map(cell).join(",") + "\n").join("");
}

function splitCsv(text, separator) {
  const cell = new RegExp(` *(?:"((?:[^"]|"")*)" *|([^${separator}\\r\\n]*))(${separator}|\\r\\n|\\r|\\n|$)`, "gy");
  const rows = [[]];
  for (const [, quoted, bare, end] of text.matchAll(cell)) {
    rows.at(-1).push((quoted?.replaceAll('""', '"') ?? bare.trim()).replace(/^'(?='*[=+\-@\t\r])/, ""));
    if (end !== separator) rows.push([]);
  }
  return rows.filter((cells) => cells.some((one) => one));
}

// An object for each row under the header that has a column, however a spreadsheet saved it. Null with no such header.
function parseCsv(text, column) {
  const folded = (name) => name.trim().toLowerCase().replaceAll(" ", "_");
  for (const separator of [",", ";", "\t"]) {
    const rows = splitCsv(text, separator);
    const at = rows.findIndex((cells) => cells.length > 1 && cells.map(folded).includes(column));
    if (at >= 0) {
      const names = rows[at].map(folded);
      return rows.slice(at + 1).map((cells) => Object.fromEntries(names.map((name, place) => [name, cells[place] ?? ""]).filter(([name]) => name)));
    }
  }
  return null;
}
