// Keys on a student's page. Ctrl+Enter works in a field too.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select"), hasModifier = event.ctrlKey || event.metaKey;
  const key = hasModifier && event.key === "Enter" ? "n" : isTyping || hasModifier || event.altKey ? "" : event.key.toLowerCase();
  const button = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  if (button) {
    event.preventDefault();
    button.click();
  }
});

// A link or another form would drop what was typed into a student's fields, so the browser asks first.
const marking = document.getElementById("marking");
if (marking) {
  marking.oninput = () => void (window.onbeforeunload = (event) => event.preventDefault());
  marking.onsubmit = () => void (window.onbeforeunload = null);
}

// Each tick on a quiz's key changes the points at once. quiz.py works them out in the same way.
for (const key of document.querySelectorAll(".quiz[data-field]")) {
  key.onchange = () => {
    const boxes = [...key.querySelectorAll("[name=tick]")], right = boxes.filter((box) => box.checked).length;
    marking.elements[key.dataset.field].value = Math.round((100 * key.dataset.worth * right) / boxes.length) / 100;
    for (const other of marking.querySelectorAll("[name=tick]")) other.checked &&= boxes.includes(other);
  };
}

// A player is made only when somebody opens it.
for (const details of document.querySelectorAll("details.player")) {
  const frame = details.querySelector("iframe");
  details.ontoggle = () => frame.src || (frame.src = frame.dataset.src);
}

// An upload needs to know when an export was saved, and a form does not send that.
const drop = document.getElementById("drop");
if (drop) {
  const { files, saved } = drop.elements;
  drop.onsubmit = () => void (saved.value = [...files.files].map((file) => file.lastModified).join(" "));
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    files.files = event.dataTransfer.files;
    drop.requestSubmit();
  };
}

// The feedback names lines by their numbers, and a text area has none.
const editor = document.querySelector(".editor");
if (editor) {
  editor.onkeyup = editor.onclick = () => {
    document.getElementById("line").textContent = `Line ${editor.value.slice(0, editor.selectionStart).split("\n").length}`;
  };
}
