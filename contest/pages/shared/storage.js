// Small things that a page would like to keep. A browser may refuse, and the page works on.

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`maso:${name}`));
  } catch {
    return null;
  }
}

/** Returns whether it was kept. Null forgets it. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`maso:${name}`);
    else localStorage.setItem(`maso:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function rememberedNames(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`maso:${prefix}`));
    return keys.map((key) => key.slice("maso:".length));
  } catch {
    return [];
  }
}
