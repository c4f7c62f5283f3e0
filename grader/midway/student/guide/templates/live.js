// Asks again and again whether there is a new check, and if so puts it in place of the old one.

const PAUSE = 250; // milliseconds
const WORDS = {
  watching: "Save the file, and this page follows.",
  checking: "Checking your last save\u2026",
  stopped: "This page is no longer updated. Run python demos/next.py --watch again.",
};

async function refresh() {
  const { version, checking } = await (await fetch("status")).json();
  const main = document.querySelector("main");
  if (version !== Number(main.dataset.version)) {
    const page = new DOMParser().parseFromString(await (await fetch("./")).text(), "text/html");
    main.replaceWith(page.querySelector("main"));
  }
  return checking ? "checking" : "watching";
}

async function follow() {
  const state = await refresh().catch(() => "stopped");
  if (document.body.className !== state) { // or a screen reader would repeat it
    document.body.className = state;
    document.getElementById("status").textContent = WORDS[state];
  }
  setTimeout(follow, PAUSE);
}

follow();
