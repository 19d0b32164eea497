// Text and Bot API entities as DOM nodes. Both count in UTF-16 units.
import { el } from "./dom.js";
import { _, locale } from "./i18n.js";
import { now } from "./state.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  mention: "span.mention",
  text_mention: "span.mention",
};
const OPENED_BY_TAP = { spoiler: "span.spoiler", expandable_blockquote: "blockquote.expandable" };
export const MEDIA = {
  photo: _("Photo"),
  animation: _("GIF"),
  video: _("Video"),
  video_note: _("Video message"),
  voice: _("Voice message"),
  audio: _("Audio"),
  sticker: _("Sticker"),
  document: _("File"),
};
const UNITS = { day: 86400, hour: 3600, minute: 60 };

export function formatted({ text, entities }, on) {
  const waiting = [...entities];
  function between(start, end) {
    const nodes = [];
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const stop = Math.min(entity.offset + entity.length, end);
      const words = text.slice(entity.offset, stop);
      nodes.push(text.slice(start, entity.offset));
      nodes.push(styled(entity, words, between(entity.offset, stop), on));
      start = stop;
    }
    return [...nodes, text.slice(start, end)];
  }
  return between(0, text.length);
}

function styled(entity, words, inside, on) {
  const link = (go) =>
    el("a", { href: "#", onclick: (event) => (event.preventDefault(), go()) }, inside);
  if (entity.type === "bot_command") return link(() => on.command(words));
  if (entity.type === "text_link") return link(() => on.link(entity.url));
  if (entity.type === "date_time" && entity.date_time_format) {
    return el("time", { entity }, moment(entity));
  }
  if (entity.type in OPENED_BY_TAP) {
    const node = el(OPENED_BY_TAP[entity.type], { tabIndex: 0 }, inside);
    node.onclick = () => node.classList.toggle("open");
    node.onkeydown = (event) => event.key === "Enter" && node.click();
    return node;
  }
  return el(TAGS[entity.type] ?? "span", {}, inside);
}

export function moment({ unix_time: unix, date_time_format: format }) {
  if (format === "r") {
    const gap = unix - now();
    const unit = Object.keys(UNITS).find((name) => Math.abs(gap) >= UNITS[name] * 0.99);
    const relative = new Intl.RelativeTimeFormat(locale);
    return unit ? relative.format(Math.round(gap / UNITS[unit]), unit) : _("just now");
  }
  return new Date(unix * 1000).toLocaleString(locale, {
    ...(/w/.test(format) && { weekday: "short" }),
    ...(/d/i.test(format) && { day: "numeric", month: /D/.test(format) ? "long" : "short" }),
    ...(/t/i.test(format) && { hour: "2-digit", minute: "2-digit" }),
    ...(/T/.test(format) && { second: "2-digit" }),
  });
}

export const when = (unix, format) => moment({ unix_time: unix, date_time_format: format });

// One line for a quote or the pinned bar, with spoilers still hidden.
export function gist({ text, entities, file }) {
  for (const { type, offset, length } of entities) {
    if (type === "spoiler") {
      text = text.slice(0, offset) + "░".repeat(length) + text.slice(offset + length);
    }
  }
  return text.replace(/\s*\n\s*/g, " · ") || (file?.kind === "document" ? file.name : MEDIA[file?.kind]);
}
