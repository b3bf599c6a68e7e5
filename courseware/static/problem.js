// Drafts, submitting without a page load, and the clock. The form works without any of it.

const DRAFT_DELAY = 1000;
const RETRY_DELAY = 5000;
const PATIENCE = 20000;
// The server takes what was sent in time for a few seconds more, and then grades the drafts.
const GRACE = 6500;

const $ = (selector, within = document) => within.querySelector(selector);
const workForm = () => $("#work form.work");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const announcer = document.body.appendChild(element("p", { className: "visually-hidden", role: "status" }));

// By name, the last edit of each field that the server has yet to confirm.
const unsaved = new Map();
let edits = 0;
let draftsOnTheirWay = 0;
let draftTimer, clockTimer, endsAt, busy, failing, leaving, tooLate;

// One request at a time, so that an older draft can never land on a newer answer.
let line = Promise.resolve();
const inTurn = (task) => (line = line.then(task, task));

async function post(url, body) {
  const response = await fetch(url, {
    method: "POST",
    body,
    headers: { Accept: "application/json", "X-CSRF-Token": body.get("csrf_token") },
    // Lets a small request outlive the page. Browsers refuse it for large ones.
    keepalive: String(body).length < 30000,
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.status === 204) return {};
  const reply = await response.json();
  if (!response.ok) throw Object.assign(new Error(reply.error), { status: response.status });
  return reply;
}

// The session has lapsed, or was replaced by signing in again in another tab.
const needsSignIn = (error) => error.status === 401 || error.status === 403;
const isRefusal = (error) => error.status >= 400 && error.status < 500;

// Drafts

// A group with nothing ticked is sent as empty, or the server would keep its old ticks.
function formBody(form) {
  const body = new URLSearchParams(new FormData(form));
  if (form === workForm()) for (const name of unsaved.keys()) if (!body.has(name)) body.set(name, "");
  return body;
}

function confirmUpTo(lastEdit) {
  for (const [name, edit] of unsaved) if (edit <= lastEdit) unsaved.delete(name);
  failing = false;
  showTrouble("");
}

function showTrouble(words) {
  if ($(".save-trouble")?.textContent === words) return;
  $(".save-trouble")?.remove();
  if (words) $("#work").append(element("p", { className: "save-trouble", role: "alert", textContent: words }));
}

async function sendDrafts() {
  clearTimeout(draftTimer);
  draftTimer = null;
  if (!unsaved.size || tooLate) return;
  const fields = [...formBody(workForm())].filter(([name]) => name === "csrf_token" || unsaved.has(name));
  const lastEdit = edits;
  // Another request may land after this one with older text, so then it must go again.
  const isRacing = busy || draftsOnTheirWay > 0;
  draftsOnTheirWay++;
  try {
    await post(`${$("#work").dataset.address}/drafts`, new URLSearchParams(fields));
    isRacing ? saveDraftsIn(DRAFT_DELAY) : confirmUpTo(lastEdit);
  } catch (error) {
    failing = true;
    if (tooLate || !unsaved.size) return;
    if (needsSignIn(error)) showTrouble(`Not saved. ${error.message} Check or save your answer to carry on with it.`);
    else if (isRefusal(error)) showTrouble(`Not saved. ${error.message}`);
    else {
      showTrouble("Not saved yet: the server can't be reached. Keep this page open, and it will try again.");
      saveDraftsIn(RETRY_DELAY);
    }
  } finally {
    draftsOnTheirWay--;
  }
}

function saveDraftsIn(delay) {
  // In the last seconds, every keystroke goes at once.
  const soon = endsAt - Date.now() < RETRY_DELAY + DRAFT_DELAY;
  draftTimer ??= setTimeout(() => inTurn(sendDrafts), soon ? Math.min(delay, 200) : delay);
}

function noteEdit(field) {
  if (!field.name?.startsWith("answer-") || field.form !== workForm()) return;
  unsaved.set(field.name, ++edits);
  saveDraftsIn(DRAFT_DELAY);
}

document.addEventListener("input", ({ target }) => noteEdit(target));

const isTick = (field) => field.type === "radio" || field.type === "checkbox";

function isEdited(field) {
  if (field.options) return field.value !== ($("[selected]", field)?.value ?? "");
  return isTick(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// A page that is going away can't wait its turn.
function sendDraftsNow() {
  const sending = sendDrafts();
  inTurn(() => sending);
}

document.addEventListener("visibilitychange", () => document.hidden && sendDraftsNow());
addEventListener("pagehide", sendDraftsNow);
addEventListener("beforeunload", (event) => {
  if (unsaved.size && (failing || !navigator.onLine) && !leaving) event.preventDefault();
});

// Submitting

function say(button, tone, words) {
  const notice = element("p", { className: `notice ${tone} said`, role: "alert", textContent: words });
  (button.closest(".step, #onward") ?? $("#onward")).append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

const parse = (html) => element("template", { innerHTML: html }).content;

// Put back what was typed while the request was on its way.
function restore(form, typed) {
  for (const name of unsaved.keys()) {
    const values = typed.getAll(name);
    [...form.elements].filter((field) => field.name === name).forEach((field, index) => {
      if (isTick(field)) field.checked = values.includes(field.value);
      else field.value = values[index] ?? "";
    });
  }
}

// What stands for `old` after a swap, with its caret. A field that has been locked has no name.
function successor(old) {
  if (old.isConnected) return old;
  const isSame = (field) => field.name === old.name && (old.id ? field.id === old.id : field.value === old.value);
  const field = old.name ? [...workForm().elements].find(isSame) : null;
  if (field && Number.isInteger(old.selectionStart)) field.setSelectionRange(old.selectionStart, old.selectionEnd);
  return field;
}

function showReply({ html, focus, notice }, { button, focused }) {
  const fresh = parse(html);
  const form = workForm();
  const typed = new FormData(form);
  const active = document.activeElement;
  const hasMovedOn = active !== document.body && (active !== focused || unsaved.has(active.name));
  const step = button.closest(".step")?.id;
  const anchor = () => document.getElementById(focus ? `part-${focus}` : step);
  const top = anchor()?.getBoundingClientRect().top;

  for (const old of form.querySelectorAll(":scope > :is(input, button)")) old.remove();
  form.prepend(...fresh.querySelectorAll("form.work > :is(input, button)"));
  for (const part of fresh.querySelectorAll("#standing, .step, #onward")) {
    document.getElementById(part.id).replaceWith(part);
  }
  restore(form, typed);
  startClock();
  if (anchor()) scrollBy({ top: anchor().getBoundingClientRect().top - top, behavior: "instant" });

  const again = [...form.querySelectorAll(".step button")].find(({ value }) => value === button.value);
  const target = $("#unsent") ?? (hasMovedOn ? successor(active) : null) ?? document.getElementById(`feedback-${focus}`) ?? again;
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest" });
  if (notice) say(again ?? $("#onward"), "warn", notice);
}

function showAnother({ html }) {
  unsaved.clear();
  $("#work").replaceWith(parse(html));
  history.replaceState(null, "", $("#work").dataset.address);
  startClock();
  scrollTo(0, 0);
  $("#standing h1").focus({ preventScroll: true });
}

async function send(press) {
  const { form, button, body, lastEdit } = press;
  const answering = form === workForm();
  if (!answering) await sendDrafts();
  let reply;
  try {
    reply = await post(form.action, body);
  } catch (error) {
    failing = true;
    if (needsSignIn(error)) {
      // The sign-in page carries a plain form's fields through, and brings them back.
      leaving = answering;
      return form.submit();
    }
    // The form keeps its token, so the server knows a second press for the same attempt.
    const words = "The server did not confirm this, so it may not be saved. What you typed is still here. Press the button again: it will not cost a second try.";
    say(button, "bad", isRefusal(error) ? error.message : words);
    return saveDraftsIn(RETRY_DELAY);
  }
  confirmUpTo(lastEdit);
  answering ? showReply(reply, press) : showAnother(reply);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("#work form.work, #work form.another") || !submitter) return;
  event.preventDefault();
  if (busy) return;
  busy = true;
  form.ariaBusy = "true";
  for (const old of document.querySelectorAll(".said")) old.remove();
  // Read now, since by its turn the student may be halfway through the next answer.
  const body = formBody(form);
  if (submitter.name) body.set(submitter.name, submitter.value);
  const press = { form, body, button: submitter, lastEdit: edits, focused: document.activeElement };
  inTurn(() => send(press).finally(() => (busy = form.ariaBusy = null)));
});

// The second half of a double click may land on a button that has just been swapped in.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#work button[name=do], #work .another button")) event.preventDefault();
});

// Enter checks the step that it was pressed in.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("#work .step input")) return;
  const button = $("button.check-step", event.target.closest(".step"));
  if (!button) return;
  event.preventDefault();
  button.click();
});

// The clock only displays: the server decides when time is up.

function timeInWords(seconds) {
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const minutes = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}` : Math.floor(seconds / 60);
  return `${minutes}:${twoDigits(seconds)}`;
}

async function endTime() {
  clearInterval(clockTimer);
  announcer.textContent = "Time is up.";
  for (const step of document.querySelectorAll("#work .step")) step.inert = true;
  await inTurn(sendDrafts);
  setTimeout(() => {
    // A reply since then may have brought more time, or a late answer to copy.
    if (endsAt > Date.now() || $("#unsent")) return;
    if (!unsaved.size) return location.reload();
    tooLate = failing = true;
    for (const step of document.querySelectorAll("#work .step")) step.inert = false;
    showTrouble("Time is up, and your last changes did not reach the server. Copy them for your instructor before you leave.");
  }, GRACE);
}

function startClock() {
  clearInterval(clockTimer);
  tooLate = false;
  endsAt = Date.now() + 1000 * $("#standing").dataset.seconds;
  if (Number.isNaN(endsAt)) return;
  const clock = $(".clock");
  clock?.classList.add("running");
  const tick = () => {
    const seconds = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    if (clock) clock.textContent = seconds ? `${timeInWords(seconds)} left` : "Time is up";
    clock?.classList.toggle("short", seconds <= 60);
    if (seconds === 300 || seconds === 60) announcer.textContent = `${timeInWords(seconds)} left.`;
    if (!seconds) endTime();
  };
  clockTimer = setInterval(tick, 250);
  tick();
}

startClock();
// On a slow network, typing can begin before this script arrives. After Back or a reload, the
// browser may instead have put in older answers of its own.
if (!["back_forward", "reload"].includes(performance.getEntriesByType("navigation")[0]?.type)) {
  [...workForm().elements].filter(isEdited).forEach(noteEdit);
}
