// Getting a text out of the page: as a file, through the clipboard, or by hand.

import { element, elementOf, setText, tell } from "./elements.js";
import { say } from "./language.js";
import { pack } from "./pack.js";

export const dialog = elementOf("by-hand", HTMLDialogElement);
const textBox = elementOf("text", HTMLTextAreaElement);

/** Whole letters of any script with their accents, in few enough bytes for any disk. @param {string} text @returns {string[]} */
function partOfFileName(text) {
  const words = text.normalize().match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  const letters = words.join("-").match(/\P{M}\p{M}*/gu) ?? [];
  while (new Blob(letters).size > 80 || letters[letters.length - 1] === "-") letters.pop();
  return letters.length ? [letters.join("")] : [];
}

/** A fence keeps a chat from styling the signs of a board. @param {string} text @returns {void} */
function prepare(text) {
  textBox.value = ["```\n", text, "```\n"].join("");
}

/** @param {string} why @returns {void} */
function showText(why) {
  setText("why", why);
  if (!dialog.open) dialog.showModal();
  textBox.select();
  textBox.scrollTop = 0;
}

/** No browser says whether a download took place, and a frame may forbid it in silence. @param {string} text @param {string} name @returns {void} */
export function download(text, name) {
  const link = document.createElement("a");
  link.download = `${[...partOfFileName(pack.title), "attempts", ...partOfFileName(name)].join("-")}.sok`;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  prepare(text);
  if (window === parent) tell(say("download", link.download));
  else showText(say("framed"));
}

/** Where the browser forbids copying, the text is shown to be copied by hand. @param {string} text @returns {Promise<void>} */
export async function copy(text) {
  prepare(text);
  try {
    await navigator.clipboard.writeText(textBox.value);
    tell(say("copied"));
  } catch {
    showText(say("byHand"));
  }
}

element("close").addEventListener("click", () => dialog.close());
element("copy-text").addEventListener("click", () => {
  showText(say("byHand"));
  // Frames and plain HTTP, which have no clipboard, still allow this.
  if (!document.execCommand("copy")) return;
  dialog.close();
  tell(say("copied"));
});
