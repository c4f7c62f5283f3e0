
// Waits for each change on the server, and shows it. The player's own elements stay as they are.

const PAUSE = 250; // milliseconds between tries, while the server does not answer
const WORDS = {
  watching: "Save the file, and this page follows.",
  checking: "Checking your last save\u2026",
  scoring: "This failure is from your last save. The score follows\u2026",
  stopped: "This page is no longer updated. Run python demos/next.py --watch again.",
};
let shown = { version: -1 };

async function refresh() {
  const { version, state } = await (await fetch(`status?after=${shown.version}`)).json();
  if (version !== shown.version) {
    const view = await (await fetch("view")).json();
    if (view.above !== shown.above) renew(element("over"), view.above);
    if (view.below !== shown.below) renew(element("under"), view.below);
    element("player").hidden = !view.player;
    if (view.player && view.player !== shown.player) {
      element("player").style.opacity = 0; // or the old search would stand under the new headline while this unpacks
      await showPacked(view.player);
      element("player").style.opacity = "";
    }
    shown = { ...view, version };
  }
  return state;
}

// What was open stays open, and what had the focus has it again.
function renew(part, html) {
  const open = [...part.querySelectorAll("details[open]")].map((each) => each.id);
  const focused = part.contains(document.activeElement) && document.hasFocus() ? document.activeElement : null;
  part.innerHTML = html;
  for (const id of open) element(id)?.setAttribute("open", "");
  if (focused) (element(focused.id) ?? part.querySelector(focused.tagName))?.focus({ preventScroll: true });
}

async function follow() {
  const state = await refresh().catch(() => "stopped");
  if (element("screen").className !== state) { // or a screen reader would repeat it
    element("screen").className = state;
    element("status").textContent = WORDS[state];
  }
  if (state === "stopped") setTimeout(follow, PAUSE);
  else follow();
}

element("player").hidden = true;
window.focus(); // in an editor's frame, so that the keys work at once
follow();
