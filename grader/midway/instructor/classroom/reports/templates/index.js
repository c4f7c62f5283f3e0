// Orders the table of students by any column. The browser knows where each accent and alphabet belongs.
const collator = new Intl.Collator(undefined, { numeric: true });
const table = document.getElementById("students");
const headings = table ? [...table.tHead.rows[0].cells] : [];

function order(column, descending) {
  const sign = descending ? -1 : 1, body = table.tBodies[0];
  const compare = headings[column].classList.contains("number") ? (a, b) => a - b : collator.compare;
  const rows = [...(body?.rows ?? [])].map((row) => ({
    row, name: row.cells[0].textContent.trim(), value: row.cells[column].textContent.trim(),
  }));
  rows.sort((a, b) => !a.value - !b.value || sign * compare(a.value, b.value) || collator.compare(a.name, b.name));
  body?.append(...rows.map((each) => each.row));
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
  history.replaceState({ column, descending }, ""); // for when Back leads here again
}

headings.forEach((heading, column) => {
  heading.onclick = () => order(column, heading.getAttribute("aria-sort") === "ascending");
});
if (table) order(history.state?.column ?? 0, history.state?.descending ?? false);
