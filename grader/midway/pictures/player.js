// Plays recorded searches. `position` is the number of steps taken; side 0 is forward, 1 backward.
// The end of a search is one more step, so that nothing in its answer is put down to its last move.

const SIDES = ["forward", "backward"];
const element = (id) => document.getElementById(id);
const data = await unpack(element("data").textContent);

let run, position = 0, playing = null, sliding = null;
let meetings = [], expansions = 0, end = 0; // of the chosen run: the position of each meeting, a count, the last position
let revealed = false; // whatever would give the answer away is hidden until it is asked for

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// Replaying from the first step takes about a millisecond, so there is no undo to keep.
function stateAt(count) {
  const sides = SIDES.map(() => ({ marks: new Uint8Array(data.names.length), queue: [], waiting: 0, explored: 0 }));
  let least = null, expansion = 0;
  for (const step of run.steps.slice(0, count)) {
    const side = sides[step.side];
    if (step.kind === "root") Object.assign(side, { marks: side.marks.fill(0), hasFront: true });
    if (step.kind === "expand" || step.kind === "pop") side.explored++;
    if (step.kind === "meet" && (!least || Number(step.total) < Number(least.total))) least = step;
    for (const [state, mark] of step.marks) side.marks[state] = mark;
    side.queue = step.queue;
    side.waiting = step.waiting;
    expansion = step.expansion || expansion;
  }
  return { sides, least, expansion, step: run.steps[count - 1] };
}

function goTo(count) {
  position = Math.max(0, Math.min(end, count));
  revealed ||= position === end;
  const { sides, least, expansion, step } = stateAt(position);
  const mistake = position === run.mistake?.position ? run.mistake : null;
  const meeting = position === end ? run.join : step?.kind === "meet" ? step : null;
  const wrongStep = mistake?.isNext ? run.steps[position] : null;
  draw(element("marks"), data, sides, { current: step?.state, meeting: meeting?.state, wrong: wrongStep?.state });
  showAnswer(position === end || (revealed && mistake));
  sides.forEach(showSide);
  showStep(step);
  showMistake(mistake, wrongStep);
  element("best").replaceChildren(...(least ? [`${least.total}, at `, name(least.state)] : ["none"]));
  const where = expansion ? `${step?.expansion ? "" : "after "}expansion ${expansion}${outOf(expansions)}` : "no expansion yet";
  element("position").textContent = `${where} (step ${position}${outOf(end)})`;
  element("scrub").value = position;
  showMeetings();
  if (position === end) pause();
}

const outOf = (count) => (revealed ? ` of ${count}` : "");

function showAnswer(withPaths) {
  element("answer").hidden = !revealed;
  element("end").hidden = revealed;
  element("result").className = revealed && run.mistake ? "wrong" : "";
  for (const id of ["path-below", "path-above"]) element(id).style.display = withPaths ? "" : "none";
  element("answer-keys").hidden = !revealed;
}

// A name may run from right to left, and must not take its sentence with it.
function name(state) {
  return Object.assign(document.createElement("bdi"), { textContent: data.names[state] });
}

function showStep(step) {
  element("now").className = step?.kind === "meet" ? "meeting" : "";
  element("doing").replaceChildren(...(step ? describe(step) : position ? describeEnd() : ["Nothing has happened yet."]));
  element("trace").textContent = step?.trace ?? "";
  element("current-board").hidden = !data.tiles || !step;
  if (data.tiles && step) showBoard(element("current-board"), step.state);
}

function showMistake(mistake, wrongStep) {
  const lead = wrongStep ? ["Next: ", ...describe(wrongStep), " That is where it goes wrong"] : ["It went wrong here"];
  element("here").replaceChildren(...(mistake ? [...lead, `: ${mistake.words}.`] : []));
}

function describeEnd() {
  if (!run.join) return ["The search ends."];
  return ["The search ends. The halves of its path meet at ", name(run.join.state), `, for a total of ${run.join.total}.`];
}

function describe({ kind, side, state, total, expansion }) {
  const front = data.oneWay ? "The search" : `The ${SIDES[side]} front`;
  if (kind === "root") return [`${front} begins at `, name(state), "."];
  if (kind === "pop") return [`${front} pops `, name(state), " without expanding it."];
  if (kind === "meet") return [`${front} meets the other at `, name(state), `, for a total of ${total}.`];
  if (expansion) return [`Expansion ${expansion} takes `, name(state), data.oneWay ? "." : ` ${SIDES[side]}.`];
  return [`${front} expands `, name(state), ", whose neighbours it was shown before."];
}

function showSide(side, at) {
  element(`explored-${at}`).textContent = `${side.explored} explored`;
  const body = element(`queue-${at}`), more = side.waiting - side.queue.length;
  body.replaceChildren();
  for (const [state, value] of side.queue) {
    const row = body.insertRow();
    Object.assign(row.insertCell(), { textContent: data.names[state], title: data.names[state] });
    row.insertCell().textContent = value;
  }
  const unseen = side.explored && !side.hasFront ? "Its queue cannot be seen." : "";
  element(`more-${at}`).textContent = more ? `and ${more} more` : unseen;
}

const nextMeeting = () => meetings.find((at) => at > position);
const earlierMeeting = () => meetings.findLast((at) => at < position);

// The buttons are never really disabled, because one that is loses the keyboard's focus.
function showMeetings() {
  const passed = meetings.filter((at) => at <= position), known = revealed ? meetings : passed;
  const where = `${passed.includes(position) ? "" : "after "}meeting ${passed.length}${outOf(meetings.length)}`;
  element("meetings").textContent = passed.length ? where : "no meeting yet";
  const ticks = new Set(known.map((at) => `M${Math.round((1000 * at) / end)} 0v1`));
  element("ticks").firstChild.setAttribute("d", [...ticks].join(""));
  element("meeting").setAttribute("aria-disabled", !nextMeeting());
  element("earlier").setAttribute("aria-disabled", !earlierMeeting());
}

// Each tile keeps its element, so that the style sheet can slide it.
function showBoard(board, state) {
  const rows = data.names[state].split("/").map((row) => row.split(",").map(Number));
  const width = 100 / rows[0].length, height = 100 / rows.length;
  board.style.aspectRatio = height / width;
  while (board.children.length < rows.flat().length - 1) {
    board.append(Object.assign(document.createElement("div"), { textContent: board.children.length + 1 }));
  }
  rows.forEach((row, y) => row.forEach((tile, x) => {
    const place = { left: `${x * width}%`, top: `${y * height}%`, width: `${width}%`, height: `${height}%` };
    if (tile) Object.assign(board.children[tile - 1].style, place);
  }));
}

const canSlide = () => data.tiles && run.path.length > 0;

function showMove(move, onward) {
  clearTimeout(sliding);
  if (!canSlide()) return;
  showBoard(element("solution-board"), run.path[move]);
  element("move").textContent = `move ${move} of ${run.path.length - 1}`;
  if (onward && move + 1 < run.path.length) sliding = setTimeout(() => showMove(move + 1, true), 300);
}

function slideTiles() {
  if (!canSlide()) return;
  reveal(position);
  document.querySelector("aside").scrollTop = 0;
  scrollTo(0, element("result").offsetTop); // on a phone; scrollIntoView would move a page that frames this one
  showMove(0, true);
}

function play() {
  if (position === end) rewind();
  let last = performance.now(), owed = 0;
  function frame(time) {
    owed += (Math.max(0, time - last) / 1000) * element("speed").value;
    last = time;
    playing = requestAnimationFrame(frame);
    if (owed >= 1) goTo(position + Math.floor(owed));
    owed %= 1;
  }
  playing = requestAnimationFrame(frame);
  element("play-label").textContent = "Pause";
}

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  element("play-label").textContent = "Play";
}

function jump(count) {
  pause();
  goTo(count);
}

function reveal(count) {
  revealed = true;
  jump(count);
}

function rewind() {
  revealed = false;
  jump(0);
}

function paragraph(words) {
  return Object.assign(document.createElement("p"), { textContent: words });
}

function legend(keys) {
  return keys.map(([icon, words]) => `<span><svg viewBox="-10 -10 20 20">${icon}</svg>${words}</span>`).join("");
}

function fillInResult() {
  element("outcome").textContent = `Result: ${run.outcome}`;
  element("details").replaceChildren(...run.details.map(paragraph));
  element("mistake").hidden = !run.mistake;
  element("solution").hidden = element("animate").hidden = !canSlide();
  for (const [id, words] of [["returned", run.returned], ["best-path", run.best]]) {
    element(id).textContent = words;
    element(id).parentNode.hidden = !words;
  }
  element("path-below").innerHTML = run.below;
  element("path-above").innerHTML = run.above;
  element("keys").innerHTML = legend(run.keys);
  element("answer-keys").innerHTML = legend(run.answerKeys);
}

function choose(at) {
  run = data.runs[at];
  meetings = run.steps.flatMap((step, count) => (step.kind === "meet" ? [count + 1] : []));
  expansions = run.steps.findLast((step) => step.expansion)?.expansion ?? 0;
  end = run.steps.length + 1;
  revealed = false;
  [...element("runs").children].forEach((button, other) => button.setAttribute("aria-pressed", other === at));
  fillInResult();
  element("scrub").max = end;
  const speeds = [...element("speed").options].map((option) => option.value);
  element("speed").value = speeds.find((speed) => run.steps.length / speed < 20) ?? speeds.at(-1);
  showMove(0, false);
  jump(run.steps.findLastIndex((step, count) => count < 2 && step.kind === "root") + 1);
}

const actions = {
  back: () => jump(position - 1),
  step: () => jump(position + 1),
  end: () => jump(end),
  play: () => (playing ? pause() : play()),
  meeting: () => jump(nextMeeting() ?? position),
  earlier: () => jump(earlierMeeting() ?? position),
  mistake: () => run.mistake && reveal(run.mistake.position),
  animate: slideTiles,
};
const keys = {
  arrowleft: actions.back, arrowright: actions.step, " ": actions.play, s: actions.animate, w: actions.mistake,
  m: (event) => (event.shiftKey ? actions.earlier() : actions.meeting()),
  home: rewind, end: actions.end,
};

function onKey(event) {
  const action = keys[event.key.toLowerCase()], pressesButton = event.key === " " && event.target.tagName === "BUTTON";
  if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (event.target === element("speed")) event.target.blur(); // or Firefox lets the list act on the key too
  action(event);
}

function setUp() {
  const { width, height, leastWidth } = data.scene;
  document.title = element("title").textContent = data.title;
  for (const id of ["below", "above"]) element(id).setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const id of ["backdrop", "labels"]) element(id).innerHTML = data.scene[id];
  element("stage").style.cssText = `--ratio: ${width / height}; --least-width: ${leastWidth}px; --most-width: ${2 * width}px`;
  for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
  data.runs.forEach(({ title }, at) => {
    element("runs").append(Object.assign(document.createElement("button"), { textContent: title, onclick: () => choose(at) }));
  });
  element("runs").hidden = data.runs.length === 1;
  element("scrub").oninput = (event) => jump(Number(event.target.value));
  addEventListener("keydown", onKey);
  addEventListener("resize", () => goTo(position));
  document.body.classList.toggle("alone", data.oneWay);
  document.body.classList.toggle("embedded", location.hash === "#wrong-embedded");
  choose(data.runs.length - 1);
  if (["#wrong", "#wrong-embedded"].includes(location.hash)) reveal(run.mistake?.position ?? end);
}

setUp();
