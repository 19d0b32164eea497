// What the server last sent, and whose phone and which chat the page is showing.
import { popup } from "./dom.js";
import { _ } from "./i18n.js";

export const state = { table: null, who: null, private: false, received: 0 };

export const me = () => state.table.people.find((person) => person.username === state.who);
export function chat() {
  const whole = state.private ? me().private : state.table.group;
  const mine = ({ onlyFor }) => !onlyFor || onlyFor === me().id;
  return { ...whole, messages: whole.messages.filter(mine) };
}
export const find = (id) => chat().messages.find((message) => message.id === id);
export const now = () => state.table.now + (Date.now() - state.received) / 1000;
export const place = (person = me(), where = chat()) =>
  `${state.table.key} ${person.id} ${where.id}`;

// Gives the server's answer, or shows why there is none and gives null.
export async function act(type, fields) {
  const move = { type, key: state.table.key, who: state.who, private: state.private, ...fields };
  try {
    const response = await fetch("do", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(move),
    });
    const answer = await response.json();
    if (response.ok) return answer;
    popup(answer.error);
  } catch {
    popup(_("The practice table didn't answer. Look at the terminal where you ran slowdice try."));
  }
  return null;
}
