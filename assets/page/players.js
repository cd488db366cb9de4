// The people who play in this browser. Each has a random id, and progress of their own.

import { Store, settings } from "./storage.js";

export class Player {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.store = new Store(`boxwright player ${id} `);
  }

  /** Whoever played last, or else somebody new. @returns {Player} */
  static current() {
    const id = settings.get("player");
    return id ? new Player(id) : Player.create().choose();
  }

  /** @returns {Player} */
  static create() {
    const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
    return new Player(bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }

  /** Those who have made a move on any page. @returns {Player[]} */
  static all() {
    const ids = settings
      .keys()
      .flatMap((key) => key.match(/^player (\w+) .*:(game|attempts)$/)?.[1] ?? []);
    return [...new Set(ids)].map((id) => new Player(id));
  }

  /** For a text with no id: the player of that name, who may be new. @param {string} name @returns {Player} */
  static called(name) {
    const player = Player.all().find((it) => it.name() === name) ?? Player.create();
    player.store.set("name", name);
    return player;
  }

  /** Makes this the one who plays, in every tab. @returns {Player} */
  choose() {
    settings.set("player", this.id);
    return this;
  }

  /** The author gets this, so it is the same in every language. @returns {string} */
  name() {
    const guest = `Guest ${1000 + (Number.parseInt(this.id.slice(0, 8), 16) % 9000)}`;
    return this.store.get("name").trim() || this.store.get("guest") || guest;
  }

  /** How many names they have sent attempts under. @returns {number} */
  naming() {
    return Number(this.store.get("naming")) || 0;
  }

  /** Notes a name that was sent, unless a later one has been. @param {string} name @param {number} naming @returns {boolean} */
  keepNaming(name, naming) {
    if (naming <= this.naming()) return false;
    this.store.set("sent name", name);
    this.store.set("naming", String(naming));
    return true;
  }

  /** The id with the number of the present name, by which the author knows the latest. @returns {string} */
  sign() {
    if (this.name() !== this.store.get("sent name"))
      this.keepNaming(this.name(), this.naming() + 1);
    return `${this.id}/${this.naming()}`;
  }
}
