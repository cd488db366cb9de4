// Texts that outlast a reload where the browser allows it, and otherwise last for this visit.

export class Store {
  /** @param {string} prefix What sets this pack's keys apart from those of other pages on the host. */
  constructor(prefix) {
    this.prefix = prefix;
    /** What the browser has refused to keep. @type {Map<string, string>} */
    this.unkept = new Map();
    this.hasFailed = false;
  }

  /** @param {string} key @returns {string} */
  get(key) {
    try {
      return this.unkept.get(key) ?? localStorage.getItem(this.prefix + key) ?? "";
    } catch {
      return "";
    }
  }

  /** @param {string} key @param {string} value @returns {void} */
  set(key, value) {
    try {
      localStorage.setItem(this.prefix + key, value);
      this.unkept.delete(key);
    } catch {
      this.unkept.set(key, value);
      this.hasFailed = true;
    }
  }
}
