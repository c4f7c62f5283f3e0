// Shows the student's code with one line marked, and their variables as that line left them.
// A step is [kind, line, call, remark, changes]; guest/recorder.py explains the kinds.

const element = (id) => document.getElementById(id);
const made = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });

function fillInCode(code) {
  element("code").replaceChildren(...(code?.lines ?? []).map((line) => {
    const item = made("li", line);
    item.style.setProperty("--indent", `${7 + Math.min(20, line.search(/\S|$/))}ch`); // a long line wraps under itself
    return item;
  }));
}

// `at` is the index of a step, or -1. On a long search a turn may have only its `line`, and no step of its own.
function showCode(code, at, line) {
  const step = code.steps[at], list = element("code"), marked = list.children[(line ?? step?.[1]) - 1];
  list.querySelector(".present")?.removeAttribute("class");
  if (marked) {
    marked.className = "present"; // scrollIntoView would move the page around it too
    const top = marked.offsetTop - list.scrollTop, margin = list.clientHeight / 4;
    if (top < margin || top > list.clientHeight - margin) list.scrollTop = marked.offsetTop - list.clientHeight / 2;
  }
  const isKnown = step && step[0] !== "brief" && line == null;
  element("remark").textContent = marked ? `Line ${line ?? step[1]}${step?.[3] && line == null ? `: ${step[3]}` : ""}` : "";
  element("variables").replaceChildren(
    ...(isKnown ? variablesAt(code, at) : [made("small", marked ? "The variables were not recorded this far into the search." : "")]),
  );
}

// The innermost call comes first. An object gives way to its fields.
function variablesAt({ steps, calls }, at) {
  const known = new Map();
  for (let step = at; step >= 0; step = calls[steps[step][2]][1]) known.set(steps[step][2], new Map());
  for (const [, , call, , changes] of steps.slice(0, at + 1)) {
    for (const [name, text] of Object.entries(changes)) known.get(call)?.set(name, text);
  }
  const told = new Set(["_"]); // a caller's copy of a name that is shown already may be out of date
  return [...known].slice(0, 4).flatMap(([call, variables], depth) => {
    const names = [...variables.keys()].filter((name) => variables.get(name) && !told.has(name) && told.add(name));
    const shown = names.filter((name) => !names.some((other) => other.startsWith(`${name}.`)));
    const isNew = (name) => depth === 0 && Object.hasOwn(steps[at][4], name);
    const heading = known.size > 1 && shown.length ? [made("small", `in ${calls[call][0]}${depth ? ", before it made this call" : ""}`)] : [];
    return [...heading, ...shown.map((name) => made("code", `${name} = ${variables.get(name)}`, isNew(name) ? "changed" : ""))];
  });
}

