// After the end: last visits, and closing the desk.

import { h } from "../shared/dom.js";
import { errorText, words } from "../shared/words.js";
import { note } from "./parts.js";

const t = words("desk");

export function closing(desk, role) {
  const { clock, view } = desk.station;
  if (clock.phase === "final") return note("wait", errorText({ code: "contest_final" }));
  const isOpen = clock.phase === "last_call" && !view.desk.closed;
  return [
    isOpen
      ? h("section.closing.card", desk.presence.finished ? finished(desk) : lastCall(desk))
      : note("wait", errorText({ code: "desk_closed" })),
    role.afterTheEnd?.(),
  ];
}

function lastCall(desk) {
  const finish = () => {
    desk.ask(null);
    desk.presence.finish(true);
  };
  if (desk.asking === "close") {
    const no = h("button", { onclick: () => desk.ask(null) }, t("cancel"));
    const yes = h("button.danger", { onclick: finish }, t("yesClose"));
    return [h("p", t("reallyClose")), h("div.choices", no, yes)];
  }
  const text = t(desk.station.setup.role === "swapper" ? "noMoreSwaps" : "lastCall");
  return [
    !desk.current && h("p", text),
    h("button", { onclick: () => desk.ask("close") }, t("closeDesk")),
  ];
}

/** This phone has finished, and the desk is not closed yet. */
function finished({ presence, online }) {
  const isShared = online && presence.othersAtWork > 0;
  return [
    h("p", t(isShared ? "otherPhoneAtWork" : online ? "sending" : "closesLater")),
    h(
      "div.choices",
      h("button", { onclick: () => presence.finish(false) }, t("workOn")),
      isShared && h("button.danger", { onclick: () => presence.closeDesk() }, t("closeForAll")),
    ),
  ];
}
