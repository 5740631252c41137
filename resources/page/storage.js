// One value in the browser's storage, which other tabs may change too.

/** @template {object} State */
export class Stored {
  /**
   * @param {string} key
   * @param {State} state what it is until something has been stored
   */
  constructor(key, state) {
    this.key = key;
    this.state = state;
    this.isKept = true;
    /** @type {string | null} */
    this.lastText = null;
    this.refresh();
    this.save();
  }

  /** Takes in what another tab has stored, and says whether there was any. Work that is only in memory stays. */
  refresh() {
    try {
      const text = localStorage.getItem(this.key);
      if (text === null || text === this.lastText || !this.isKept) return false;
      this.state = { ...this.state, ...JSON.parse(text) };
      this.lastText = text;
      return true;
    } catch {
      return false;
    }
  }

  save() {
    const text = JSON.stringify(this.state);
    try {
      localStorage.setItem(this.key, text);
      this.isKept = localStorage.getItem(this.key) === text;
      this.lastText = text;
    } catch {
      this.isKept = false;
    }
  }
}
