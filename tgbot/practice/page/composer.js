// The input box: drafts, replies, edits, attachments, and hints for commands and names.
import { $, el, popup, sync } from "./dom.js";
import { _ } from "./i18n.js";
import { act, chat, find, me, place, state } from "./state.js";
import { MEDIA, gist } from "./text.js";

const MAX_FILE_MB = 50;
const KIND_BY_TYPE = { "image/gif": "animation", image: "photo", video: "video", audio: "audio" };
const input = $("input");
const drafts = new Map();
let menuOpen = false;

// Each person has a draft in each chat. `asked` is the last ForceReply that they were shown.
function draft() {
  if (!drafts.has(place())) drafts.set(place(), { text: "", asked: 0 });
  return drafts.get(place());
}

function change(fields) {
  Object.assign(draft(), fields);
  drawComposer();
  input.focus();
}

export const reply = (message) => change({ message: message.id, editing: false });
export const edit = (message) =>
  change({ message: message.id, editing: true, text: message.typed, file: null });

export async function say(text) {
  if (await act("say", { text })) $("log").scrollTop = $("log").scrollHeight;
}

export const command = (words) =>
  say(state.private || words.includes("@") ? words : `${words}@${state.table.bot.username}`);

function asksMe(message) {
  if (!message.forceReply) return false;
  const mine = (each) => each?.sender.id === me().id;
  if (chat().messages.some((each) => mine(each) && each.replyTo === message.id)) return false;
  const everyone = state.private || !message.forceReply.selective;
  return everyone || message.mentions.includes(me().id) || mine(find(message.replyTo));
}

export function drawComposer() {
  const current = draft();
  const question = chat().messages.findLast(asksMe);
  if (question?.id > current.asked && !current.editing) {
    current.message = current.asked = question.id;
  }
  const target = find(current.message);
  if (!target) Object.assign(current, { message: null, editing: false });

  const closed = state.private && !chat().started;
  $("composer").hidden = closed;
  $("start").hidden = !closed;
  const heading = current.editing ? _("Edit message") : _("Reply to {name}", { name: target?.sender.name });
  strip("context", target && [heading, gist(target)]);
  strip("attached", current.file && [_("Attached"), current.file.name]);
  $("kind").value = current.file?.kind;
  input.placeholder = target?.forceReply?.input_field_placeholder ?? _("Message as {name}", { name: me().name });
  if (input.value !== current.text) input.value = current.text;
  input.style.height = "auto";
  input.style.height = `${input.scrollHeight}px`;
  drawHints();
}

function strip(id, lines) {
  $(id).hidden = !lines;
  if (lines) $(id).firstChild.replaceChildren(el("b", {}, lines[0]), el("span", {}, lines[1]));
}

function hints() {
  const before = input.value.slice(0, input.selectionStart);
  const word = menuOpen ? "/" : before.match(/^\/\w*$|(?<!\S)@\w*$/)?.[0];
  const all = [
    ...me().menus[state.private ? "private" : "group"].map((each) => [
      `/${each.command}`,
      each.description,
    ]),
    ...state.table.people.map((person) => [`@${person.username}`, person.name]),
  ];
  return word ? all.filter(([name]) => name.startsWith(word.toLowerCase())) : [];
}

function complete(name) {
  const before = input.value.slice(0, input.selectionStart).replace(/[/@]\w*$/, "");
  const after = input.value.slice(input.selectionStart);
  menuOpen = false;
  change({ text: `${before}${name} ${after}` });
  input.selectionStart = input.selectionEnd = before.length + name.length + 1;
  drawHints();
}

// As on a phone, a tapped command is sent at once. Tab only writes it.
function choose(name) {
  if (name.startsWith("@")) return complete(name);
  const text = menuOpen ? draft().text : "";
  menuOpen = false;
  change({ text });
  return command(name);
}

function drawHints() {
  const found = hints();
  $("hints").hidden = !found.length;
  $("menu").ariaExpanded = menuOpen;
  sync($("hints"), found, ([name, about]) =>
    el("button", { onclick: () => choose(name) }, el("b", {}, name), el("span", {}, about)),
  );
}

async function send() {
  const current = draft();
  const { text, message, editing, file } = current;
  if (!text.trim() && !file && !editing) return;
  change({ text: "", message: null, editing: false, file: null });
  if (await act(editing ? "edit" : "say", { text, message, ...file })) {
    if (!editing) $("log").scrollTop = $("log").scrollHeight;
  } else {
    Object.assign(current, { text, message, editing, file });
    drawComposer();
  }
}

function attach(file) {
  if (file.size > MAX_FILE_MB * 2 ** 20) return popup(_("Choose a file under {size} MB.", { size: MAX_FILE_MB }));
  if (draft().editing) cancel();
  const reader = new FileReader();
  const kind = KIND_BY_TYPE[file.type] ?? KIND_BY_TYPE[file.type.split("/")[0]] ?? "document";
  reader.onload = () => change({ file: { name: file.name, kind, data: reader.result.split(",")[1] } });
  return reader.readAsDataURL(file);
}

function cancel() {
  menuOpen = false;
  change({ message: null, editing: false, ...(draft().editing && { text: "" }) });
}

input.oninput = () => ((menuOpen = false), change({ text: input.value }));
input.onkeydown = (event) => {
  const touch = matchMedia("(pointer: coarse)").matches;
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !touch) send();
  else if (event.key === "Tab" && !event.shiftKey && hints().length) complete(hints()[0][0]);
  else if (event.key === "Escape") cancel();
  else return;
  event.preventDefault();
};
$("composer").onsubmit = (event) => (event.preventDefault(), send());
$("menu").onclick = () => ((menuOpen = !menuOpen), drawHints());
document.addEventListener("click", ({ target }) => {
  if (!menuOpen || target.closest("#menu")) return;
  menuOpen = false;
  drawHints();
});
$("attach").onclick = () => $("file").click();
$("file").onchange = ({ target }) => {
  if (target.files.length) attach(target.files[0]);
  target.value = "";
};
$("kind").append(...Object.entries(MEDIA).map(([value, name]) => el("option", { value }, name)));
$("kind").onchange = ({ target }) => change({ file: { ...draft().file, kind: target.value } });
$("context").lastChild.onclick = cancel;
$("attached").lastChild.onclick = () => change({ file: null });
$("start").onclick = () => say("/start");
