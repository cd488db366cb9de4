// The page's words, in the first of the browser's languages that `words.json` has.

import { words } from "./pack.js";
import { countPushes } from "./rules.js";

const language =
  [...navigator.languages, navigator.language]
    .map((tag) => tag.toLowerCase().split("-")[0])
    .find((code) => words.language.includes(code)) ?? "en";
// Plain "pt" takes 0 for a singular, which few would write.
const plurals = new Intl.PluralRules(language === "pt" ? "pt-PT" : language);

/** @param {string} key @param {...(string | number)} values @returns {string} */
export function say(key, ...values) {
  const text = words[key][words.language.indexOf(language)];
  return text.replace(/{(\d)}/g, (_, place) => String(values[place]));
}

/** The forms for one, a few and the rest are parted by `|`. @param {string} key @param {number} count @returns {string} */
export function counted(key, count) {
  const forms = say(key, count).split("|");
  return forms[["one", "few"].indexOf(plurals.select(count))] ?? forms[forms.length - 1];
}

/** "12 moves, 3 pushes" @param {string} moves @returns {string} */
export function scoreInWords(moves) {
  return `${counted("moves", moves.length)}, ${counted("pushes", countPushes(moves))}`;
}

/** Fills in the words that the markup asks for. @returns {void} */
export function translatePage() {
  document.documentElement.lang = language;
  for (const it of document.querySelectorAll("[data-say]"))
    it.textContent = say(it.getAttribute("data-say") ?? "");
  for (const it of document.querySelectorAll("[data-label]"))
    it.setAttribute("aria-label", say(it.getAttribute("data-label") ?? ""));
}
