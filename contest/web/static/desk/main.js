// Starts a desk's page: the key decides which screen opens.

import { Api } from "../shared/api.js";
import { h, render } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { noEntry, noEntryReason } from "../shared/no-entry.js";
import { recall, remember } from "../shared/storage.js";
import { deskName, onLanguage, words } from "../shared/words.js";
import { Checker } from "./checker.js";
import { Desk } from "./desk.js";
import { keepFocus, listen } from "./input.js";
import { screen } from "./screen.js";
import { Station } from "./station.js";
import { Swapper } from "./swapper.js";

const t = words("desk");

const ROLES = { checker: Checker, swapper: Swapper };
const PRESENCE_EVERY_MS = 5000;
const VERSION = import.meta.url.match(/\/v-(\w+)\//)?.[1];

const api = Api.ofPage();
let desk;
let role;
let drawing = false;

const station = api.key && new Station(api, { onChange: redraw, onDoubt: catchUp });
onLanguage(redraw);
redraw();

function redraw() {
  if (drawing) return;
  drawing = true;
  queueMicrotask(() => {
    try {
      draw();
    } finally {
      drawing = false;
    }
  });
}

function draw() {
  if (!station) return render(document.body, noEntry("missing"));
  if (station.ready && !desk) open();
  const reason = noEntryReason(station.error);
  // A spare laptop has no contest until its backup is restored: an open desk just works offline.
  if (reason && !(desk && reason === "contest")) {
    const n = desk?.journal.items("waiting").length;
    return render(document.body, noEntry(reason, n > 0 && h("p.note.wait", t("kept", { n }))));
  }
  if (!desk) {
    const words = t(station.error ? "noServer" : "connecting");
    return render(document.body, h("main.no-entry", icon("waiting"), h("p", words)));
  }
  desk.update();
  role.update?.();
  document.title = `${deskName(station.setup.desk)} · ${station.setup.title}`;
  render(document.body, screen(desk, role));
  keepFocus(desk);
  upgrade();
}

function open() {
  desk = new Desk(station, redraw);
  role = new { ...ROLES, ...station.game?.roles }[station.setup.role](desk);
  listen(desk, role);
  report();
  setInterval(report, PRESENCE_EVERY_MS);
  addEventListener("beforeunload", (event) => {
    if (desk.journal.atRisk || (!desk.online && !station.error?.status)) event.preventDefault();
  });
}

function catchUp() {
  desk?.outbox.doubt();
  desk?.teams.refreshOwn();
}

function report() {
  const waiting = desk.journal.items("waiting").length;
  api.post("/presence", { waiting, refused: desk.troubles.length }).catch(() => {});
}

/** The browser may have kept this page from before an upgrade. Reloads once, at a quiet moment. */
function upgrade() {
  const change = `${VERSION} to ${station.view.pages}`;
  if (station.view.pages === VERSION || !desk.online || recall("upgrade") === change) return;
  const busy = desk.form.texts.team || desk.current || desk.journal.items("waiting").length;
  if (!busy && remember("upgrade", change)) location.reload();
}
