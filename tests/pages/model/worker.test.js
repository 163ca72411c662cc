import assert from "node:assert/strict";
import test from "node:test";

test("a page that cannot be cached is still served, and is not passed over for an older copy", async () => {
  const listeners = {};
  const fresh = { ok: true, clone: () => ({}) };
  const put = () => Promise.reject(new Error("The disk is full."));
  Object.assign(globalThis, {
    self: {
      registration: {},
      addEventListener: (name, f) => Object.assign(listeners, { [name]: f }),
    },
    caches: { open: async () => ({ put }), match: async () => "older" },
    fetch: async () => fresh,
    setTimeout: () => {},
  });
  await import("/static/desk/worker.js");
  const served = new Promise((respondWith) => {
    listeners.fetch({ request: { mode: "navigate" }, waitUntil: () => {}, respondWith });
  });
  assert.equal(await served, fresh);
});
