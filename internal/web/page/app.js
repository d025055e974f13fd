// The page shows the server's view and sends actions. It keeps no state of its
// own that matters, so a reload or a second tab loses nothing.

import { onChoose, showPicture } from "./picture.js";

const $ = (id) => document.getElementById(id);
const labels = { same: "No preference", unsure: "Not sure", skip: "Skip", ok: "That is right", wrong: "Correct it" };
let view = { version: 0 };
// The view that an action under way is based on. A newer one can arrive before
// the reply does, and must take keys at once.
let actedOn = null;
let closed = false;
let logID = 0;

// make builds an element. Text goes in as text, never as markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function act(action) {
  const { version } = view;
  if (actedOn === version || closed) return;
  actedOn = version;
  try {
    const response = await fetch("act", { method: "POST", body: JSON.stringify({ ...action, version }) });
    $("notice").textContent = response.ok ? "" : await response.text();
    if (response.ok && action.kind === "finish") return close("Saved. You can close this page.");
    if (response.ok) $("vertex").value = "";
    if (response.ok) render(await response.json());
  } catch {
    $("notice").textContent = "sonde cannot be reached, so that may not have counted.";
  } finally {
    if (actedOn === version) actedOn = null;
  }
}

function close(message) {
  closed = true;
  $("notice").textContent = message;
  for (const button of document.querySelectorAll("header button, #cards button, form button")) button.disabled = true;
}

// The second click of a double click would land on the next question.
const once = (handler) => (event) => event.detail > 1 || handler();

const field = ({ name, value, differs }) =>
  make("span", { className: differs ? "field differs" : "field" }, make("small", {}, name), value);

function choiceButton(choice, choose, ...content) {
  const button = make("button", { onclick: once(() => choose(choice)) }, ...content, " ", make("kbd", { ariaHidden: "true" }, choice.key));
  Object.assign(button.dataset, { key: choice.key, word: choice.word });
  button.setAttribute("aria-keyshortcuts", choice.key);
  return button;
}

// cardElement shows the step after the words chosen so far.
function cardElement(card, words = []) {
  const step = card.steps[words.length];
  if (view.watching) {
    return make("section", { className: "row" }, `Testing ${card.vertex || card.id}…`, make("button", { onclick: () => showLog(card.id) }, "Show log"));
  }
  const section = make("section", {}, make("h2", {}, step.text));
  const choose = (choice) => {
    const word = choice.prompt ? prompt(choice.prompt) : choice.word;
    if (!word) return;
    if (words.length + 1 === card.steps.length) return act({ kind: "answer", id: card.id, answer: [...words, word].join(",") });
    const next = cardElement(card, [...words, word]);
    section.replaceWith(next);
    next.querySelector("button").focus();
  };
  const sides = (card.sides ?? []).map((fields, i) => Object.assign(choiceButton(step.choices[i], choose, ...fields.map(field)), { className: "side" }));
  const others = step.choices.slice(sides.length).map((choice) =>
    choiceButton(choice, choose, labels[choice.word] ?? choice.word[0].toUpperCase() + choice.word.slice(1)));
  if (sides.length) section.append(make("div", { className: "sides" }, ...sides));
  if (step.typed) section.append(typedAnswer(step.typed, choose, others));
  else section.append(make("div", { className: "row" }, ...others));
  return section;
}

// typedAnswer is a form for an answer that is typed, with the buttons for any others.
function typedAnswer(name, choose, others) {
  const input = make("input", { ariaLabel: name, placeholder: name, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  input.dataset.word = name;
  const onsubmit = (event) => {
    event.preventDefault();
    choose({ word: input.value.trim() });
  };
  for (const button of others) button.type = "button";
  return make("form", { className: "row", onsubmit }, input, make("button", {}, "Record"), ...others);
}

function renderProgress({ answered, decided, total, remaining }) {
  const bounded = !view.over && remaining >= 0;
  $("progress").textContent = `${answered} answered · ${decided} of ${total} decided` + (bounded ? ` · at most ${remaining} more` : "");
  Object.assign($("bar"), bounded ? { max: answered + remaining, value: answered } : { max: total, value: decided });
  $("undo").disabled = answered === 0 || (view.watching && !view.over);
  $("undo").hidden = view.watching;
  $("finish").hidden = view.watching && !view.over;
  $("finish").textContent = view.over ? "Finish" : "Stop for now";
}

function renderEnd() {
  $("end").hidden = !view.over;
  $("end-title").textContent = view.best ? "Your best choice" : "Result";
  $("summary").textContent = view.summary;
  $("best").hidden = !view.best;
  $("best").replaceChildren(...(view.best ?? []).map(field));
  $("rows").hidden = !view.table;
  $("table").replaceChildren(...(view.table ?? []).map((row, i) => make("tr", {}, ...row.map((cell) => make(i ? "td" : "th", {}, cell)))));
  $("download").hidden = !view.download;
  if (view.download) {
    const { name, text } = view.download;
    Object.assign($("download"), { textContent: `Download ${name}`, download: name, href: URL.createObjectURL(new Blob([text])) });
  }
}

function render(next) {
  if (next.version <= view.version) return;
  view = next;
  document.title = $("title").textContent = view.title;
  const focused = $("cards").contains(document.activeElement) && document.activeElement.dataset.word;
  renderProgress(view.progress);
  $("cards").replaceChildren(...(view.cards ?? []).map((card) => cardElement(card)));
  renderEnd();
  if (focused) ([...$("cards").querySelectorAll("button, input")].find((control) => control.dataset.word === focused) ?? $("end-title")).focus();
  $("known").hidden = !view.findings || view.over;
  $("findings").replaceChildren(...(view.findings ?? []).map((text) => make("li", {}, text)));
  $("past").hidden = !view.history;
  $("history").replaceChildren(...(view.history ?? []).map(({ id, text, has_log }) =>
    make("li", {}, text, ...(has_log ? [make("button", { onclick: () => showLog(id), ariaLabel: `Log of ${text}` }, "Log")] : []))).reverse());
  $("graph").hidden = !view.has_picture;
  $("verdicts").hidden = view.watching;
  const needless = view.takes_numbers ? ["good", "bad"] : [""];
  for (const button of $("verdicts").children) button.hidden = needless.includes(button.value);
  $("runs").hidden = !view.plot;
  $("plot").innerHTML = view.plot ?? ""; // the server has escaped every name
  if (view.has_picture) showPicture($("vertex").value).catch(() => {});
  document.body.dataset.answered = view.progress.answered;
}

async function loadLog() {
  if (logID && !closed) $("log").textContent = (await (await fetch(`log?id=${logID}`)).text()) || "(no output)";
}

async function showLog(id) {
  logID = id;
  $("output").hidden = false;
  $("log-title").textContent = `Log of test ${id}`;
  await loadLog();
  $("log").focus();
}

async function matches() {
  const names = await (await fetch("vertices?like=" + encodeURIComponent($("vertex").value))).json();
  $("matches").replaceChildren(...names.map((value) => make("option", { value })));
  return names;
}

function choose(name) {
  $("vertex").value = name;
  showPicture(name);
}

onChoose(choose);
$("vertex").oninput = matches;
$("any").onsubmit = async (event) => {
  event.preventDefault();
  const [name] = await matches();
  $("notice").textContent = name ? "" : "No vertex has a name like that.";
  if (name) choose(name);
};
for (const button of $("verdicts").children) {
  button.onclick = once(() => {
    const answer = button.value || prompt("What did it measure?");
    if (answer) act({ kind: "tell", vertex: $("vertex").value, answer });
  });
}
$("undo").onclick = once(() => act({ kind: "undo" }));
$("finish").onclick = once(() => act({ kind: "finish" }));
document.onkeydown = (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  const key = event.key.toLowerCase();
  (key === "u" ? $("undo") : [...$("cards").querySelectorAll("[data-key]")].find((button) => button.dataset.key === key))?.click();
};
setInterval(() => view.watching && loadLog().catch(() => {}), 1500);

// A phone drops its connections when it sleeps, so a failure is not the end.
while (!closed) {
  try {
    const response = await fetch(`view?after=${view.version}`);
    if (!response.ok) close("This link is no longer valid. Open the one that sonde printed last.");
    else render(await response.json());
    if ($("notice").dataset.lost) $("notice").textContent = $("notice").dataset.lost = "";
  } catch {
    if (!closed) $("notice").textContent = $("notice").dataset.lost = "sonde has ended or cannot be reached. Your answers are kept.";
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}
