// Draws the fronts as marks.py does, but on a canvas, which keeps up with a hundred thousand states.

const FRONTIER = 1, EXPLORED = 2;

function draw(canvas, { scene, colours }, sides, { current, meeting, wrong }) {
  const pen = freshPen(canvas, scene), [forward, backward] = sides.map((side) => side.marks);
  const layers = [
    [0, 1, (state) => forward[state]],
    [1, 1, (state) => !forward[state] && backward[state]],
    [1, scene.inset, (state) => forward[state] && backward[state]],
  ];
  for (const [side, scale, markOf] of layers) {
    const [fill, rim] = colours.fronts[side], size = (state) => radiusOf(scene, state) * scale;
    const hole = (state) => (size(state) < 2 ? 0 : Math.max(size(state) / 2, size(state) - 3.5));
    dots(pen, scene, fill, (state) => markOf(state) === EXPLORED && size(state) + 0.1);
    dots(pen, scene, rim, (state) => markOf(state) === FRONTIER && size(state));
    dots(pen, scene, "#fff", (state) => markOf(state) === FRONTIER && hole(state));
  }
  if (meeting != null) {
    ring(pen, scene, meeting, 6, colours.meeting, 4);
    if (radiusOf(scene, meeting) < 10) ring(pen, scene, meeting, 20, `${colours.meeting}66`, 14); // seen from afar
  }
  if (current != null) ring(pen, scene, current, 2.5, colours.ink, 2, [4, 2]);
  if (wrong != null) ring(pen, scene, wrong, 10, colours.wrong, 3, [7, 4]);
}

function freshPen(canvas, scene) {
  const scale = (canvas.clientWidth * devicePixelRatio) / scene.width;
  canvas.width = scene.width * scale;
  canvas.height = scene.height * scale;
  const pen = canvas.getContext("2d");
  pen.scale(canvas.width / scene.width, canvas.height / scene.height);
  return pen;
}

function radiusOf(scene, state) {
  return scene.beads[state] ?? scene.radius;
}

// `sizeOf` gives a radius for each state that is to have a dot.
function dots(pen, { x, y, square }, colour, sizeOf) {
  pen.fillStyle = colour;
  for (let state = 0; state < x.length; state++) {
    const radius = sizeOf(state);
    if (!radius) continue;
    if (square || radius < 2) { // tiny squares look the same, and draw far faster
      pen.fillRect(x[state] - radius, y[state] - radius, 2 * radius, 2 * radius);
    } else {
      pen.beginPath();
      pen.arc(x[state], y[state], radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

function ring(pen, scene, state, gap, colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.beginPath();
  pen.arc(scene.x[state], scene.y[state], Math.max(5, radiusOf(scene, state)) + gap, 0, 2 * Math.PI);
  pen.stroke();
}

