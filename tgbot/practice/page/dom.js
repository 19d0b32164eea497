import { _ } from "./i18n.js";

export const $ = (id) => document.getElementById(id);

// Strings become text nodes. Nothing on this page is ever parsed as HTML.
export function el(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = Object.assign(document.createElement(name), properties);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Keep each node whose data is unchanged, so that focus, scroll and opened spoilers survive.
export function sync(parent, items, draw) {
  const old = new Map([...parent.children].map((node) => [node.signature, node]));
  const nodes = items.map((item) => {
    const signature = JSON.stringify(item);
    return old.get(signature) ?? Object.assign(draw(item), { signature });
  });
  const kept = new Set(nodes);
  for (const node of [...parent.children]) if (!kept.has(node)) node.remove();
  nodes.forEach((node, place) => {
    if (parent.children[place] !== node) parent.insertBefore(node, parent.children[place] ?? null);
  });
}

export const hue = (person) => (person.bot ? "bot" : `hue${person.id % 4}`);

export const avatar = (person) =>
  el(`span.avatar.${hue(person)}`, { ariaHidden: "true" }, !person.bot && person.name[0]);

export const badge = (count) =>
  count > 0 && el("span.badge", { title: _("Rang, and not yet seen") }, String(count));

let fading;
export function toast(text) {
  Object.assign($("toast"), { textContent: text, hidden: false });
  clearTimeout(fading);
  fading = setTimeout(() => ($("toast").hidden = true), 3000 + 30 * text.length);
}

// `choices` maps each label to what it does.
export function popup(text, choices = { [_("OK")]() {} }) {
  const dialog = $("popup");
  const buttons = Object.entries(choices).map(([label, act]) =>
    el("button", { onclick: () => (dialog.close(), act()) }, label),
  );
  dialog.replaceChildren(el("div", {}, el("p", { dir: "auto" }, text), el("footer", {}, buttons)));
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  const { left, width } = $("phone").getBoundingClientRect();
  dialog.style.left = `${left + width / 2}px`;
  dialog.showModal();
}
