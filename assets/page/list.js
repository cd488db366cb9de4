// The list of levels, which on a small screen takes the board's place.

import { addButton, element, setText } from "./elements.js";
import { counted, say } from "./language.js";
import { levels, pack } from "./pack.js";
import { Player } from "./players.js";
import { Progress } from "./progress.js";
import { score } from "./rules.js";

/** @param {number} at @returns {string} */
export function titleOf(at) {
  const { title } = levels[at];
  return !title || title === String(at + 1) ? say("level", at + 1) : `${at + 1}. ${title}`;
}

export class List {
  /** @param {(at: number) => void} showLevel @param {(player: Player) => void} playAs */
  constructor(showLevel, playAs) {
    this.playAs = playAs;
    this.isOpen = false;
    this.current = 0;
    /** The indices of the levels that have been won. @type {Set<number>} */
    this.solved = new Set();
    this.rows = levels.map((_, at) => {
      const item = element("levels").appendChild(document.createElement("li"));
      const row = addButton(item, () => showLevel(at));
      row.appendChild(document.createElement("bdi")).textContent = titleOf(at);
      row.append(document.createElement("span"));
      row.setAttribute("aria-current", "false");
      return row;
    });
    setText("pack-title", pack.title);
    setText("pack-author", pack.author && say("by", pack.author));
    setText("pack-notes", pack.notes);
    element("about").hidden = !(pack.title || pack.author || pack.notes);
  }

  /** @param {boolean} isOpen @returns {void} */
  show(isOpen) {
    this.isOpen = isOpen;
    document.body.classList.toggle("listing", isOpen);
    element("list").setAttribute("aria-expanded", String(isOpen));
  }

  /** @param {number} current @returns {void} */
  mark(current) {
    this.rows[this.current].setAttribute("aria-current", "false");
    this.rows[current].setAttribute("aria-current", "true");
    this.current = current;
    this.rows[current].scrollIntoView({ block: "nearest" });
  }

  /** @param {number} at @param {Player} player @returns {void} */
  updateRow(at, player) {
    const best = new Progress(player.store, levels[at]).best();
    const result = best && `, ${say("solvedRow", counted("moves", best.length))}`;
    this.rows[at].lastElementChild?.replaceChildren(best && `✓ ${score(best)}`);
    this.rows[at].setAttribute("aria-label", titleOf(at) + result);
    if (best) this.solved.add(at);
    else this.solved.delete(at);
  }

  /** @param {Player} player @returns {void} */
  update(player) {
    for (const at of levels.keys()) this.updateRow(at, player);
    element("players").replaceChildren();
    for (const other of Player.all().filter(({ id }) => id !== player.id))
      addButton(element("players"), () => this.playAs(other)).append(say("playAs", other.name()));
  }
}
