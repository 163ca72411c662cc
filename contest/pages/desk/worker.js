// The service worker. It keeps a copy of the desk's page, which is one file, for when the server
// does not answer. Every other request goes straight to the network.

const CACHE = "desk";
const PATIENCE_MS = 2500;
const PAGE = self.registration.scope;

self.addEventListener("install", (event) => {
  event.waitUntil(
    fetchPage()
      .then(keep)
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  const fresh = fetchPage();
  event.waitUntil(fresh.then(keep).catch(() => {})); // A full disk must not cost the reply.
  event.respondWith(freshOrKept(fresh));
});

async function fetchPage() {
  const reply = await fetch(PAGE, { cache: "no-cache", redirect: "error" });
  if (!reply.ok) throw new Error(`The server answered ${reply.status}.`);
  return reply;
}

async function keep(reply) {
  const copy = reply.clone();
  await (await caches.open(CACHE)).put(PAGE, copy);
}

async function freshOrKept(fresh) {
  const kept = await caches.match(PAGE, { ignoreVary: true }).catch(() => null);
  if (!kept) return fresh;
  const overdue = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), overdue]);
}
