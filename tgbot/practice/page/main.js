// Follows the server's state, and draws the controls and the phone around the messages.
import { command, drawComposer, edit, reply, say } from "./composer.js";
import { $, avatar, badge, el, popup, sync, toast } from "./dom.js";
import { _ } from "./i18n.js";
import { drawMessages } from "./messages.js";
import { act, chat, find, me, now, place, state } from "./state.js";
import { gist, when } from "./text.js";

const log = $("log");
const seen = new Map(); // the last message that each person has had on screen in each chat
let following = true; // whether the log stays at its end as it grows
let tappedAbove = null; // the newest message at the last tap: the log follows to what answers it

const on = { command, jump, link, options, tap };

function show(fields) {
  Object.assign(state, fields);
  following = true;
  $("toast").hidden = true;
  draw();
}

function jump(id) {
  const node = $(`message-${id}`);
  if (!node) return toast(_("That message has been deleted."));
  following = false;
  node.scrollIntoView({ block: "center" });
  return node.animate({ filter: ["brightness(0.8)", "none"] }, 1500);
}

function link(address) {
  const url = new URL(/^\w+:/.test(address) ? address : `https://${address}`);
  const path = url.pathname.split("/").slice(1);
  if (url.host === "t.me" && path[0] === "c") {
    show({ private: false });
    jump(chat().messages.find(({ linkedAs }) => linkedAs === Number(path.at(-1)))?.id);
  } else if (url.host === "t.me" && path[0] === state.table.bot.username) {
    if (url.searchParams.has("startgroup")) return toast(_("The bot is in the practice group already."));
    show({ private: true });
    if (url.searchParams.has("start")) say(`/start ${url.searchParams.get("start")}`);
  } else if (url.protocol.startsWith("http")) {
    popup(url.href, { [_("Cancel")]() {}, [_("Open")]: () => open(url, "_blank", "noreferrer") });
  } else {
    toast(_("Only Telegram itself can open that link."));
  }
}

async function tap(message, key) {
  if (key.url) return link(key.url);
  if (key.copy_text) return popup(key.copy_text.text);
  tappedAbove = chat().messages.at(-1).id;
  const answer = await act("tap", { message: message.id, data: key.callback_data });
  if (answer?.url) link(answer.url);
  if (answer?.text) (answer.alert ? popup : toast)(answer.text);
}

function options(message) {
  const mine = message.sender.id === me().id;
  const words = gist(message);
  popup(words.length > 90 ? `${words.slice(0, 90)}…` : words, {
    [_("Reply")]: () => reply(message),
    ...(mine && !message.onlyFor && { [_("Edit")]: () => edit(message) }),
    ...((mine || me().admin || state.private) && {
      [_("Delete")]: () => act("delete", { message: message.id }),
    }),
    [_("Cancel")]() {},
  });
}

function unheard(person, where) {
  const last = seen.get(place(person, where)) ?? 0;
  return where.messages.filter(({ id, rang }) => id > last && rang.includes(person.id)).length;
}

const markSeen = (person, where) => seen.set(place(person, where), where.messages.at(-1)?.id);

async function busy(type, fields) {
  document.body.ariaBusy = "true";
  following = true;
  await act(type, fields);
  document.body.ariaBusy = null;
}

function drawControls() {
  const { people, group, samples } = state.table;
  const seats = people.map((person) => ({
    person: { id: person.id, name: person.name, username: person.username, role: person.role },
    chosen: person === me(),
    rings: unheard(person, group) + unheard(person, person.private),
  }));
  sync($("people"), seats, ({ person, chosen, rings }) =>
    el(
      "button",
      { ariaPressed: chosen, onclick: () => show({ who: person.username, private: false }) },
      avatar(person),
      el("span.who", {}, el("b", {}, person.name), el("small", {}, person.role)),
      badge(rings),
    ),
  );
  sync($("games"), samples, ({ key, name, about, open }) => {
    const onclick = () => ($("samples").togglePopover(false), busy("load", { sample: key }));
    return el("button", { ariaCurrent: open, onclick }, el("b", {}, name), el("small", {}, about));
  });
  $("admin").checked = state.table.bot.admin;
  $("clock").textContent = when(now(), "wt");
}

function drawBar() {
  const { bot, group } = state.table;
  const face = state.private ? { bot: true } : { id: 0, name: group.title.replace(/^The /, "") };
  $("face").replaceChildren(avatar(face));
  $("title").textContent = state.private ? bot.name : group.title;
  $("subtitle").textContent = state.private
    ? _("{name}’s private chat", { name: me().name })
    : _("5 members");
  const rings = badge(unheard(me(), state.private ? group : me().private));
  $("other").replaceChildren(state.private ? _("Group") : _("Private chat"), rings || "");
  const pinned = find(chat().pinned);
  $("pinned").hidden = !pinned;
  if (pinned) {
    $("pinned").replaceChildren(el("b", {}, _("Pinned message")), el("span", {}, gist(pinned)));
  }
}

function keepPlace() {
  if (following) log.scrollTop = log.scrollHeight;
}

function draw() {
  if (tappedAbove && chat().messages.at(-1)?.id > tappedAbove) {
    following = true;
    tappedAbove = null;
  }
  markSeen(me(), chat());
  drawControls();
  drawBar();
  drawMessages(on);
  drawComposer();
  keepPlace();
}

function receive(table) {
  if (table.language !== $("language").dataset.code) return location.reload();
  const fresh = table.key !== state.table?.key;
  Object.assign(state, { table, received: Date.now() });
  if (!fresh) return draw();
  for (const person of table.people) {
    markSeen(person, table.group);
    markSeen(person, person.private);
  }
  return show({ who: table.opensAs, private: false });
}

async function follow() {
  for (;;) {
    const table = await fetch(`state?after=${state.table?.version}`)
      .then((response) => response.json())
      .catch(() => null);
    if (table) {
      receive(table);
    } else {
      toast(_("The practice table has stopped. Run slowdice try to start it again."));
      await new Promise((wake) => setTimeout(wake, 2000));
    }
  }
}

// Only scrolling up lets go of the end: a log that grows or shrinks must not.
let lastTop = 0;
log.onscroll = () => {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  following = atEnd || (following && log.scrollTop >= lastTop);
  lastTop = log.scrollTop;
};
log.addEventListener("load", keepPlace, true);
new ResizeObserver(keepPlace).observe(log);
$("other").onclick = () => show({ private: !state.private });
$("admin").onchange = ({ target }) => busy("promote", { admin: target.checked });
$("language").onchange = ({ target }) => busy("load", { language: target.value });
$("pinned").onclick = () => jump(chat().pinned);
for (const button of document.querySelectorAll("[data-skip]")) {
  button.onclick = () => busy("skip", { seconds: Number(button.dataset.skip) });
}
follow();
