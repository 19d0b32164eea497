// The page comes with its texts already translated. `values` fills their {places}.
const TEXTS = JSON.parse(document.getElementById("texts")?.textContent ?? "{}");

export const locale = document.documentElement.lang || "en-GB";
export const _ = (text, values) =>
  (TEXTS[text] ?? text).replace(/\{(\w+)\}/g, (whole, place) => values[place]);
