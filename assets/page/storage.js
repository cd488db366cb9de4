// Texts that outlast a reload where the browser allows it, and otherwise last for this visit.

/** What the browser has refused to keep. @type {Map<string, string>} */
export const unkept = new Map();

export class Store {
  /** @param {string} prefix What sets its keys apart from all others on the host. */
  constructor(prefix) {
    this.prefix = prefix;
  }

  /** @param {string} key @returns {string} */
  get(key) {
    try {
      return unkept.get(this.prefix + key) ?? localStorage.getItem(this.prefix + key) ?? "";
    } catch {
      return "";
    }
  }

  /** @param {string} key @param {string} value @returns {void} */
  set(key, value) {
    try {
      localStorage.setItem(this.prefix + key, value);
      unkept.delete(this.prefix + key);
    } catch {
      unkept.set(this.prefix + key, value);
    }
  }

  /** @returns {string[]} */
  keys() {
    const keys = new Set(unkept.keys());
    try {
      for (const key of Object.keys(localStorage)) keys.add(key);
    } catch {
      // There is only what this visit has set.
    }
    return [...keys]
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length))
      .sort();
  }
}

/** What all pages on the host share. */
export const settings = new Store("boxwright ");
