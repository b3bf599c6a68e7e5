// Saves the draft as the author types, and keeps the preview and the error marker up to date.

const PAUSE_MS = 350;
const RETRY_MS = 4000;
const byId = (id) => document.getElementById(id);
const form = byId("editor");
const text = byId("text");
const [cm, { sourceView }, preview] = await Promise.all(
  [form.dataset.codemirror, form.dataset.sourceView, form.dataset.preview].map((url) => import(url)),
);

// Until the server has the text, this browser keeps it too.
const backup = {
  key: `draft:${form.dataset.author}:${location.pathname}`,
  try(action, ...values) {
    try {
      return localStorage[action](this.key, ...values);
    } catch {
      return null;
    }
  },
};
let palette = [];
let savedText = text.defaultValue;
let queue = Promise.resolve();
let timer;
let isLeaving = false;

function say(words, failed = false) {
  byId("saved").textContent = words;
  byId("saved").classList.toggle("failed", failed);
}

function saveSoon(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => send(preview.options()).catch(() => saveSoon(RETRY_MS)), delay);
}

// One request at a time, since each save names the version before it.
function send(body) {
  clearTimeout(timer);
  const done = queue.then(() => isLeaving || exchange(body));
  queue = done.catch(({ message }) => {
    if (text.value === savedText) return;
    say(`Not saved. ${message} This browser keeps your text.`, true);
    saveSoon(RETRY_MS);
  });
  return done;
}

async function exchange(body) {
  const sent = text.value;
  for (const name of ["csrf_token", "draft", "version", "base"]) body.set(name, form.elements[name].value);
  body.set("text", sent);
  const reply = await preview.post(form.action, body);
  savedText = sent;
  history.replaceState(null, "", reply.address);
  // The last good preview is more use than an empty one while a line is half typed.
  if (reply.error && byId("problem")) byId("preview").classList.add("stale");
  else preview.show(reply.html);
  adopt(reply);
  // Any other text there is from another tab, or has yet to be brought back.
  if (backup.try("getItem") === sent) backup.try("removeItem");
  if (sent !== text.value) return;
  say(reply.fields.draft ? "Draft saved" : "No changes");
}

function adopt({ fields, error, palette: offered }) {
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value ?? "";
  Object.assign(byId("discard"), { hidden: !fields.draft, search: `?draft=${fields.draft}` });
  if (offered && JSON.stringify(offered) !== JSON.stringify(palette)) offer(offered);
  source.mark(error);
  byId("fault").replaceChildren(...(error ? [faultNotice(error)] : []));
}

function faultNotice({ line, message }) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const notice = make("p", { className: "notice bad" });
  const jump = { type: "button", className: "link", textContent: `Line ${line}`, onclick: () => source.goTo(line) };
  if (line) notice.append(make("button", jump), ": ");
  notice.append(...message.split("`").map((words, i) => (i % 2 ? make("code", { textContent: words }) : words)));
  return notice;
}

function offer(offered) {
  palette = offered;
  const groups = new Map();
  palette.forEach(({ group, label }, index) => {
    if (!groups.has(group)) groups.set(group, Object.assign(document.createElement("optgroup"), { label: group }));
    groups.get(group).append(new Option(label, index));
  });
  byId("insertions").replaceChildren(...groups.values());
  byId("inserting").hidden = false;
}

function onChange(changed) {
  // The page is still in use, so any submission was stopped, or is slow.
  isLeaving = false;
  text.value = changed;
  backup.try("setItem", changed);
  say("Saving…");
  saveSoon(PAUSE_MS);
}

const wasTyping = document.activeElement === text;
const caret = text.selectionEnd;
text.hidden = byId("save").hidden = true;
byId("source").hidden = false;
const source = sourceView(cm, byId("source"), text.value, { palette: () => palette, onChange });
adopt(JSON.parse(form.dataset.state));
preview.transport.send = send;

const unsent = backup.try("getItem");
byId("rescue").hidden = !unsent || unsent === text.value;
byId("rescue").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  source.replace(unsent);
  byId("rescue").hidden = true;
});

// On a slow network, typing can begin in the plain box before CodeMirror arrives.
if (text.value !== savedText) onChange(text.value);
if (wasTyping) source.focusAt(caret);

byId("insert").addEventListener("click", () => {
  const { group, text: template } = palette[byId("insertions").value];
  source.insert(template, group === "Questions" || group === "Figures");
});

byId("note").addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});

form.addEventListener("submit", async (event) => {
  if (isLeaving) return;
  event.preventDefault();
  await send(preview.options()).catch(() => {});
  isLeaving = true;
  // A form ignores a submit from inside its own handler's turn.
  setTimeout(() => form.requestSubmit(event.submitter));
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("beforeunload", (event) => {
  if (!isLeaving && text.value !== savedText) event.preventDefault();
});
