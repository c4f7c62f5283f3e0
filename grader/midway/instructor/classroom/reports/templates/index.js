// Orders the table of students. The browser knows where each accent and alphabet belongs.
const collator = new Intl.Collator(undefined, { numeric: true });
const table = document.getElementById("students");
const byName = (a, b) => collator.compare(a.cells[0].textContent.trim(), b.cells[0].textContent.trim());
const byScore = (a, b) => a.dataset.score - b.dataset.score;
const unscored = (row) => row.dataset.score === "";

function order(heading, descending) {
  const sign = descending ? -1 : 1, body = table.tBodies[0];
  const compare = heading.id === "by-name"
    ? (a, b) => sign * byName(a, b)
    : (a, b) => unscored(a) - unscored(b) || sign * byScore(a, b) || byName(a, b);
  body.append(...[...body.rows].sort(compare));
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  history.replaceState({ id: heading.id, descending }, ""); // for when Back leads here again
}

for (const heading of table.querySelectorAll("th[id]")) {
  heading.onclick = () => order(heading, heading.getAttribute("aria-sort") === "ascending");
}
const last = history.state ?? { id: "by-name", descending: false };
order(document.getElementById(last.id), last.descending);
