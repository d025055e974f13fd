// The graph's picture: loading it, and panning and zooming by pointer and keys.

const frame = document.getElementById("picture");
let whole = null; // the picture's own size
let box = null; // the part in view
let latest = 0;

function apply() {
  frame.firstElementChild?.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
}

function look(x, y, width) {
  const height = (width * frame.clientHeight) / frame.clientWidth;
  box = { x: x - width / 2, y: y - height / 2, width, height };
  apply();
}

const fitWidth = () => Math.max(whole.width, (whole.height * frame.clientWidth) / frame.clientHeight, frame.clientWidth / 1.3);
const fit = () => look(whole.width / 2, whole.height / 2, fitWidth());

// inside moves the middle of a view so that it shows no more blank than it must.
const inside = (middle, size, all) => (size >= all ? all / 2 : Math.min(Math.max(middle, size / 2), all - size / 2));

function zoom(factor, x = 0.5, y = 0.5) {
  const width = Math.min(Math.max(box.width / factor, 40), 4 * fitWidth());
  const height = (box.height * width) / box.width;
  box = { x: box.x + (box.width - width) * x, y: box.y + (box.height - height) * y, width, height };
  apply();
}

function pan(right, down) {
  box.x += (right * box.width) / frame.clientWidth;
  box.y += (down * box.height) / frame.clientHeight;
  apply();
}

// showPicture draws the graph afresh. It shows all of it if that can be read,
// and otherwise the chosen vertex, the next test or an origin.
export async function showPicture(chosen) {
  const request = ++latest;
  const text = await (await fetch("picture?focus=" + encodeURIComponent(chosen))).text();
  if (request !== latest) return;
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  frame.replaceChildren(svg);
  whole = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
  const named = [...svg.querySelectorAll("[data-name]")].find((node) => node.dataset.name === chosen);
  named?.classList.add("chosen");
  const target = named ?? svg.querySelector(".next[data-name]") ?? svg.querySelector(".origin[data-name], .suspect[data-name]");
  const readable = 1.5 * frame.clientWidth;
  if (!target || (!named && fitWidth() <= Math.max(readable, svg.querySelector(".dot") ? 2.2 * frame.clientWidth : 0))) return fit();
  const at = target.querySelector(".box").getBBox();
  const width = Math.min(fitWidth(), 1.25 * frame.clientWidth);
  const height = (width * frame.clientHeight) / frame.clientWidth;
  look(inside(at.x + at.width / 2, width, whole.width), inside(at.y + at.height / 2, height, whole.height), width);
}

// onChoose calls back with the name of a vertex that is clicked or tapped.
export function onChoose(callback) {
  const pointers = new Map();
  let moved = 0;
  const spread = () => {
    const [a, b] = pointers.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  };
  frame.onpointerdown = (event) => {
    pointers.set(event.pointerId, event);
    moved = 0;
  };
  frame.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || !box) return;
    const before = pointers.size === 2 && spread();
    pointers.set(event.pointerId, event);
    moved += Math.abs(last.clientX - event.clientX) + Math.abs(last.clientY - event.clientY);
    if (before) zoom(spread() / before);
    else pan(last.clientX - event.clientX, last.clientY - event.clientY);
  };
  frame.onpointerup = frame.onpointerleave = frame.onpointercancel = (event) => pointers.delete(event.pointerId);
  frame.onclick = (event) => {
    const name = event.target.closest("[data-name]")?.dataset.name;
    if (name && moved < 6) callback(name);
  };
}

frame.onwheel = (event) => {
  event.preventDefault();
  const edge = frame.getBoundingClientRect();
  zoom(Math.exp(-event.deltaY / 400), (event.clientX - edge.left) / edge.width, (event.clientY - edge.top) / edge.height);
};
frame.onkeydown = (event) => {
  const move = {
    ArrowLeft: () => pan(-60, 0), ArrowRight: () => pan(60, 0), ArrowUp: () => pan(0, -60), ArrowDown: () => pan(0, 60),
    "+": () => zoom(1.4), "=": () => zoom(1.4), "-": () => zoom(1 / 1.4), 0: fit,
  }[event.key];
  if (move) event.preventDefault();
  move?.();
};
document.getElementById("closer").onclick = () => zoom(1.4);
document.getElementById("further").onclick = () => zoom(1 / 1.4);
document.getElementById("whole").onclick = fit;
