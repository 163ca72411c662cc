// Starts a desk's page: the key decides which screen opens.

import { Api } from "../shared/api.js";
import { h, render } from "../shared/dom.js";
import { drawSafely } from "../shared/failure.js";
import { icon } from "../shared/icons.js";
import { noEntry, noEntryReason } from "../shared/no-entry.js";
import { recall, remember } from "../shared/storage.js";
import { deskName, onLanguage, words } from "../shared/words.js";
import { Camera } from "./camera.js";
import { Checker } from "./checker.js";
import { Desk } from "./desk.js";
import { Guide } from "./guide.js";
import { keepFocus, listen } from "./input.js";
import { screen, WIDE } from "./screen.js";
import { keepAwake, keepPage, reloadsOffline } from "./secure.js";
import { Station } from "./station.js";
import { Swapper } from "./swapper.js";
import { WayToLead } from "./to-lead.js";

const t = words("desk");

const ROLES = { checker: Checker, swapper: Swapper };
// The server writes the pages' version into every address of this kind.
const VERSION = "/static/".match(/v-(\w+)/)?.[1];

const api = Api.ofPage();
let parts; // The desk, its role's screen, its camera and its guide, once the server has been heard.
let drawing = false;

const leadsWay = api.key?.startsWith("lead-") && new WayToLead(api, redraw);
const station =
  api.key &&
  !leadsWay &&
  new Station(api, {
    onChange: redraw,
    onDoubt: () => parts?.desk.doubt(),
    onView: () => parts?.desk.teams.refreshServed(),
  });
onLanguage(redraw);
redraw();

function redraw() {
  if (drawing) return;
  drawing = true;
  queueMicrotask(() => {
    drawSafely(draw, document.body, startOver);
    drawing = false;
  });
}

/** With no network, a reload may lose the page. */
function startOver() {
  if (parts?.desk.online === false) parts.desk.clear();
  else location.reload();
}

function draw() {
  if (leadsWay) return render(document.body, leadsWay.screen());
  if (!station) return render(document.body, noEntry("missing"));
  if (station.ready && !parts) open();
  const reason = noEntryReason(station.error);
  // A spare laptop has no contest until its backup is restored: an open desk just works offline.
  if (reason && !(parts && reason === "contest")) {
    const n = parts?.desk.journal.items("waiting").length;
    return render(document.body, noEntry(reason, n > 0 && h("p.note.wait", t("kept", { n }))));
  }
  if (!parts) {
    const text = t(station.error ? "noServer" : "connecting");
    return render(document.body, h("main.no-entry", icon("waiting"), h("p", text)));
  }
  if (parts.round !== parts.desk.teams.round) beginRound();
  if (WIDE.matches) parts.desk.panelOpen = false; // It stands beside the work.
  const { desk, role, camera } = parts;
  desk.update();
  role.update?.();
  document.title = `${deskName(station.setup.desk)} · ${station.setup.title}`;
  render(document.body, screen(parts));
  camera.attach();
  keepFocus(desk);
  upgrade(desk);
}

/** Nothing that was typed or chosen in a practice carries over into the contest. */
function beginRound() {
  const { desk, round } = parts;
  if (round) desk.clear();
  const Role = { ...ROLES, ...station.game?.roles }[station.setup.role];
  Object.assign(parts, { round: desk.teams.round, role: new Role(desk) });
}

function open() {
  const desk = new Desk(station, redraw);
  parts = { desk, camera: new Camera(desk), guide: new Guide(desk) };
  listen(parts);
  addEventListener("resize", redraw);
  addEventListener("online", () => desk.doubt());
  addEventListener("storage", ({ key }) => {
    const outboxes = [desk.outbox, ...desk.otherCards.outboxes];
    for (const { journal } of outboxes) journal.reread(key?.replace(/^maso:/, "") ?? "");
  });
  addEventListener("beforeunload", (event) => {
    const cannotReload = !desk.online && !station.error?.status && !reloadsOffline();
    if (desk.journal.atRisk || cannotReload) event.preventDefault();
  });
  keepPage();
  keepAwake();
}

/** The browser may have kept this page from before an upgrade. Reloads once, at a quiet moment. */
function upgrade(desk) {
  const change = `${VERSION} to ${station.view.pages}`;
  if (station.view.pages === VERSION || !desk.online || recall("upgrade") === change) return;
  const busy = desk.form.texts.team || desk.current || desk.journal.items("waiting").length;
  if (!busy && remember("upgrade", change)) location.reload();
}
