// What a browser offers only on HTTPS, besides the camera. On plain HTTP these do nothing.

/** Lets the page load with no network. A certificate that the phone does not trust prevents it. */
export function keepPage() {
  const rules = { createScriptURL: (address) => address };
  const policy = globalThis.trustedTypes?.createPolicy("worker", rules) ?? rules;
  navigator.serviceWorker
    ?.register(policy.createScriptURL("worker.js"), { scope: "desk" })
    .catch(() => {});
}

export function reloadsOffline() {
  return Boolean(navigator.serviceWorker?.controller);
}

/** A browser drops the lock whenever the page is hidden, and Safari grants it only after a tap. */
export function keepAwake() {
  let lock = null;
  const request = async () => {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
  };
  addEventListener("visibilitychange", request);
  addEventListener("click", request);
  request();
}
