// The bubbles of one chat.
import { $, avatar, el, hue, sync } from "./dom.js";
import { _ } from "./i18n.js";
import { chat, me, place, state } from "./state.js";
import { MEDIA, formatted, gist, moment, when } from "./text.js";

export function drawMessages(on) {
  const { messages } = chat();
  const byId = new Map(messages.map((message) => [message.id, message]));
  const together = (a, b) =>
    a && b && !a.service && !b.service && a.sender.id === b.sender.id && b.at - a.at < 600;
  const rows = messages.flatMap((message, index) => {
    const [before, after] = [messages[index - 1], messages[index + 1]];
    const day = when(message.at, "wD");
    const replied = byId.get(message.replyTo);
    const row = {
      message,
      place: place(),
      first: !together(before, message),
      last: !together(message, after),
      quote: replied && { id: replied.id, sender: replied.sender, words: gist(replied) },
    };
    return before && when(before.at, "wD") === day ? [row] : [{ day }, row];
  });
  sync($("log"), rows, (row) =>
    row.day || row.message.service
      ? el("p.service", {}, row.day ?? row.message.service)
      : drawMessage(row, on),
  );
  for (const time of $("log").querySelectorAll("time")) time.textContent = moment(time.entity);
}

export function drawMessage({ message, first, last, quote }, on) {
  const { sender, file, keyboard } = message;
  const mine = sender.id === me().id;
  const inGroup = !mine && !state.private;
  const time = when(message.at, "t");
  const stamp = message.edited && !sender.bot ? _("edited {time}", { time }) : time;
  const ephemeral = message.onlyFor;
  const tag = message.tag && el("span.tag", {}, message.tag);
  const bubble = el(
    "div.bubble",
    {},
    inGroup && first && el(`b.name.${hue(sender)}`, {}, sender.name, tag),
    ephemeral && el("span.only", {}, mine ? _("only you and the bot can see this") : _("only you can see this")),
    quote &&
      el(
        `button.quote.${hue(quote.sender)}`,
        { onclick: () => on.jump(quote.id) },
        el("b", {}, quote.sender.name),
        el("span", {}, quote.words),
      ),
    file && (message.covered ? cover(drawFile(file)) : drawFile(file)),
    el("div.text", { dir: "auto" }, formatted(message, on)),
    el("button.stamp", { title: _("Reply, edit or delete") }, stamp),
    message.reaction && el("span.reaction", { title: _("The bot's reaction") }, message.reaction),
  );
  bubble.onclick = ({ target }) => {
    const taken = target.closest("a, .quote, .spoiler, .expandable, audio, video");
    if (!taken && getSelection().isCollapsed) on.options(message);
  };
  const rung = state.table.people.filter((person) => message.rang.includes(person.id));
  const kinds = Object.entries({ mine, first, last, ephemeral, keyed: keyboard.length, inset: inGroup });
  return el(
    `article.${kinds.map(([name, is]) => (is ? name : "")).join(".")}`,
    { id: `message-${message.id}` },
    inGroup && last && avatar(sender),
    bubble,
    keyboard.map((row) => el("div.keys", {}, row.map((key) => drawKey(key, message, on)))),
    rung.length > 0 &&
      el(
        "p.rang",
        { title: _("Whose phone would have rung") },
        `🔔 ${rung.map((person) => person.name).join(", ")}`,
      ),
  );
}

function drawKey(key, message, on) {
  const button = el(`button.${key.style ?? ""}.${key.url ? "link" : ""}`, {}, key.text);
  button.title = key.text;
  button.onclick = async () => {
    button.ariaBusy = "true";
    await on.tap(message, key);
    button.ariaBusy = null;
  };
  return button;
}

function cover(media) {
  const node = el("div.covered", {}, media);
  node.addEventListener("click", (event) => (event.stopPropagation(), (node.className = "")), { once: true });
  return node;
}

function drawFile({ id, kind, name, size }) {
  const href = `files/${id}?${state.table.key}`;
  const look = `media.${kind}`;
  if (["photo", "sticker"].includes(kind)) return el(`img.${look}`, { src: href, alt: MEDIA[kind] });
  if (["voice", "audio"].includes(kind)) return el(`audio.${look}`, { src: href, controls: true });
  if (kind !== "document") {
    // An animation may be a GIF, which only a poster can show.
    const how = kind === "animation" ? { poster: href, autoplay: true, loop: true, muted: true } : { controls: true };
    return el(`video.${look}`, { src: href, ...how });
  }
  const words = el("span", {}, el("b", {}, name), el("small", {}, _("{size} KB", { size: Math.ceil(size / 1024) })));
  return el("a.document", { href, download: name }, words);
}
