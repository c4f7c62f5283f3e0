// Plays recorded searches. `position` is the number of steps taken; side 0 is forward, 1 backward.
// The end of a search is one more step, so that nothing in its answer is put down to its last move.
// `codeStep` is the place in the student's own lines, of which there are several to a step; see code.js.

const SIDES = ["forward", "backward"];

let data, run, position = 0, codeStep = -1, playing = null, sliding = null;
let meetings = [], expansions = 0, end = 0; // of the chosen run: the position of each meeting, a count, the last position
let revealed = false; // whatever would give the answer away is hidden until it is asked for

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// Replaying from the first step takes about a millisecond, so there is no undo to keep.
function stateAt(count) {
  const sides = SIDES.map(() => ({ marks: new Uint8Array(data.names.length), queue: [], waiting: 0, explored: 0 }));
  let expansion = 0;
  for (const step of run.steps.slice(0, count)) {
    const side = sides[step.side];
    if (step.kind === "root") Object.assign(side, { marks: side.marks.fill(0), hasFront: true });
    if (step.kind === "expand" || step.kind === "pop") side.explored++;
    for (const [state, mark] of step.marks) side.marks[state] = mark;
    side.queue = step.queue;
    side.waiting = step.waiting;
    expansion = step.expansion || expansion;
  }
  return { sides, expansion, step: run.steps[count - 1] };
}

// Without `line`, the code stands where the latest step was made.
function goTo(count, line) {
  position = Math.max(0, Math.min(end, count));
  codeStep = line ?? (position === end ? lastLine() : (run.steps[position - 1]?.codeStep ?? -1));
  revealed ||= position === end;
  const { sides, expansion, step } = stateAt(position);
  const isHere = position === run.mistake?.position && codeStep === (run.mistake.codeStep ?? codeStep);
  const mistake = isHere ? run.mistake : null;
  const meeting = position === end ? run.join : step?.kind === "meet" ? step : null;
  const wrongStep = run.steps[mistake?.wrong];
  draw(element("marks"), data, sides, { current: step?.state, meeting: meeting?.state, wrong: wrongStep?.state });
  showAnswer(position === end || (revealed && mistake));
  sides.forEach(showSide);
  showStep(step, mistake);
  showMistake(mistake, wrongStep);
  if (run.code) showCode(run.code, codeStep, line == null && hasOnlyItsLine(step) ? step.line : null);
  const where = expansion ? `${step?.expansion ? "" : "after "}expansion ${expansion}${outOf(expansions)}` : "no expansion yet";
  element("position").textContent = `${where} (step ${position}${outOf(end)})`;
  element("scrub").value = position;
  showMeetings();
  if (position === end) pause();
}

const lastLine = () => (run.code?.steps.length ?? 0) - 1;

// Far into a long search, the record has a step's line and nothing more.
const hasOnlyItsLine = (step) => step?.line > 0 && step.codeStep < 0;

function stepByLine(way) {
  if (!run.code) return;
  if (codeStep < 0 && hasOnlyItsLine(run.steps[position - 1])) return stepByTurn(way);
  const line = Math.max(0, Math.min(lastLine(), codeStep + way));
  const done = run.steps.findLastIndex((step) => step.codeStep <= line && !hasOnlyItsLine(step)) + 1;
  jump(line === lastLine() ? end : run.code.steps[line][0] === "brief" ? end - 1 : done, line); // brief lines come last
}

// A meeting belongs to the turn that follows it.
function stepByTurn(way) {
  let count = position + way;
  while (run.steps[count - 1]?.kind === "meet") count += way;
  jump(count);
}

function traceOfTheTurn() {
  const first = run.steps.slice(0, Math.max(0, position - 1)).findLastIndex((step) => step.kind !== "meet") + 1;
  return run.steps.slice(first, position).map((step) => step.trace).join("\n");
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
  return made("bdi", data.names[state]);
}

function showStep(step, mistake) {
  element("now").className = step?.kind === "meet" ? "meeting" : "";
  element("doing").hidden = Boolean(mistake?.codeStep != null && position < end);
  element("doing").replaceChildren(...(step ? describe(step) : position ? describeEnd() : ["Nothing has happened yet."]));
  if (run.code && step?.codeStep >= 0 && step.codeStep < codeStep) element("doing").prepend("Before this line: ");
  element("trace").textContent = traceOfTheTurn();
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
  const more = side.waiting - side.queue.length, isGuessed = data.oneWay || (side.explored && !side.hasFront);
  element(`queue-${at}`).replaceChildren(...side.queue.flatMap(([state, value]) => {
    const entry = made("span", value && ` ${value}`, "entry");
    entry.prepend(name(state));
    return [entry, " "];
  }));
  const notes = [more && `and ${more} more`, isGuessed && "(worked out from the expansions; not your own queue)"];
  element(`more-${at}`).textContent = notes.filter(Boolean).join(" ");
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
  reveal(position, codeStep);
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

function jump(count, line) {
  pause();
  goTo(count, line);
}

function reveal(count, line) {
  revealed = true;
  jump(count, line);
}

function rewind() {
  revealed = false;
  jump(0);
}

function legend(keys) {
  return keys.map(([icon, words]) => `<span><svg viewBox="-10 -10 20 20">${icon}</svg>${words}</span>`).join("");
}

function fillInResult() {
  element("outcome").textContent = `Result: ${run.outcome}`;
  element("details").replaceChildren(...run.details.map((words) => made("p", words)));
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
  [...(element("runs")?.children ?? [])].forEach((button, other) => button.setAttribute("aria-pressed", other === at));
  element("player").classList.toggle("has-code", Boolean(run.code));
  if (!run.code) element("events").open = true;
  fillInResult();
  fillInCode(run.code);
  element("scrub").max = end;
  const speeds = [...element("speed").options].map((option) => option.value);
  element("speed").value = speeds.find((speed) => run.steps.length / speed < 20) ?? speeds.at(-1);
  showMove(0, false);
  jump(run.steps.findLastIndex((step, count) => count < 2 && step.kind === "root") + 1);
  actions.mistake();
}

const actions = {
  back: () => stepByTurn(-1),
  step: () => stepByTurn(1),
  line: () => stepByLine(1),
  "line-back": () => stepByLine(-1),
  end: () => jump(end),
  play: () => (playing ? pause() : play()),
  meeting: () => jump(nextMeeting() ?? position),
  earlier: () => jump(earlierMeeting() ?? position),
  mistake: () => run.mistake && reveal(run.mistake.position, run.mistake.codeStep),
  animate: slideTiles,
};
const keys = {
  arrowleft: actions.back, arrowright: actions.step, " ": actions.play, s: actions.animate, w: actions.mistake,
  arrowdown: actions.line, arrowup: actions["line-back"],
  m: (event) => (event.shiftKey ? actions.earlier() : actions.meeting()),
  home: rewind, end: actions.end,
};

// Once the page is scrolled past the player, the keys scroll it as usual.
const isInSight = () => run && element("player").getBoundingClientRect().bottom > innerHeight / 2;

function onKey(event) {
  const action = keys[event.key.toLowerCase()], pressesButton = event.key === " " && ["BUTTON", "SUMMARY"].includes(event.target.tagName);
  if (!action || !isInSight() || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (event.target === element("speed")) event.target.blur(); // or Firefox lets the list act on the key too
  action(event);
}

async function showPacked(text) {
  data = await unpack(text);
  const { width, height, leastWidth } = data.scene;
  for (const id of ["below", "above"]) element(id).setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const id of ["backdrop", "labels"]) element(id).innerHTML = data.scene[id];
  element("stage").style.cssText = `--ratio: ${width / height}; --least-width: ${leastWidth}px; --most-width: ${2 * width}px`;
  element("player").classList.toggle("alone", data.oneWay);
  if (element("title")) showHeading();
  choose(data.runs.length - 1);
  if (location.hash.startsWith("#wrong") && !run.mistake) reveal(end);
}

// Only the player's own page has one.
function showHeading() {
  document.title = element("title").textContent = data.title;
  data.runs.forEach(({ title }, at) => element("runs").append(Object.assign(made("button", title), { onclick: () => choose(at) })));
  element("runs").hidden = data.runs.length === 1;
  document.body.classList.toggle("embedded", location.hash === "#wrong-embedded");
}

for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
element("scrub").oninput = (event) => jump(Number(event.target.value));
addEventListener("keydown", onKey);
new ResizeObserver(() => run && element("marks").clientWidth && goTo(position, codeStep < 0 ? null : codeStep)).observe(element("stage"));
