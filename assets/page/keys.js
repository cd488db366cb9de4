// What a key means.

/** WASD are places on the keyboard, whatever letters a layout has there. @type {Record<string, string>} */
const STEPS = {
  KeyA: "l",
  KeyW: "u",
  KeyD: "r",
  KeyS: "d",
  ArrowLeft: "l",
  ArrowUp: "u",
  ArrowRight: "r",
  ArrowDown: "d",
};
/** @type {Record<string, string>} */
const ACTIONS = {
  z: "undo",
  u: "undo",
  backspace: "undo",
  y: "redo",
  r: "restart",
  n: "next",
  pagedown: "next",
  pageup: "previous",
};

/** Whether a key is for the element that has the focus, and not for the game. @param {KeyboardEvent} event @returns {boolean} */
export function isForElement({ target, key }) {
  if (!(target instanceof Element)) return false;
  const scrolls = target.matches(".text") && target.scrollHeight > target.clientHeight + 1;
  return target.matches("input") || (scrolls && /^(Arrow(Up|Down)|Page|Home|End| )/.test(key));
}

/** @param {KeyboardEvent} event @returns {string | undefined} */
export function stepOf(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return undefined;
  return STEPS[event.key] ?? STEPS[event.code];
}

/** The name of a key's action. A layout with no Latin letters goes by places here too. @param {KeyboardEvent} event @returns {string | undefined} */
export function actionOf(event) {
  const isLatin = !/^\P{ASCII}$/u.test(event.key);
  const key = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (event.altKey) return undefined;
  if (!event.ctrlKey && !event.metaKey) return ACTIONS[key];
  return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
}
