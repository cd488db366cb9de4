// Finding the page's elements, and putting text into them.

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
export function elementOf(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${id}.`);
}

/** @param {string} id @returns {HTMLElement} */
export function element(id) {
  return elementOf(id, HTMLElement);
}

/** Users' texts only ever go in as text. @param {string} id @param {string} text @returns {void} */
export function setText(id, text) {
  element(id).textContent = text;
}

/** Shows a message under the board, until the player does something else. @param {string} text @returns {void} */
export function tell(text) {
  if (element("message").textContent === text) return;
  setText("message", text);
  element("words").scrollTop = 0;
}

/** @param {HTMLElement} parent @param {() => void} action @returns {HTMLButtonElement} */
export function addButton(parent, action) {
  const button = parent.appendChild(document.createElement("button"));
  button.addEventListener("click", action);
  return button;
}
