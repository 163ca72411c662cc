// Adding a team, changing one, and taking teams out of the contest or back into it.

import { words } from "../../shared/words.js";
import { api, categories, model } from "../model.js";
import { hasRooms, roomNames } from "../rooms.js";
import { announce } from "../toast.js";
import { teamList } from "../widgets.js";
import { choice, flag, reason, text, whole } from "./fields.js";
import { rule, ruleButton } from "./simple.js";

const t = words("chief.rulings");

const erasable = { optional: true, blank: "" };

function teamFields() {
  const rooms = roomNames().map((room) => [room, room]);
  return [
    text("name"),
    text("school", erasable),
    text("category", { ...erasable, suggestions: categories() }),
    ...(hasRooms() ? [choice("room", rooms)] : []),
    text("members", { ...erasable, maxlength: 1000 }),
    flag("guest"),
  ];
}

export function addTeam() {
  const initial = { team: (model.setup.teams.slice(-1)[0]?.number ?? 0) + 1 };
  const fields = [whole("team"), ...teamFields()];
  rule("save_team", { new: true }, { name: "add_team", fields, initial });
}

/** Only what the chief changes is sent, so that nobody else's change is taken back. */
export async function editTeam(team) {
  const pupils = await api.get("/members").catch(() => null);
  if (!pupils) return announce(t("noPupils"), "bad");
  const old = { school: "", category: "", guest: false, ...team };
  old.members = pupils.members[team.number] ?? "";
  const ruling = ({ guest = false, ...values }) => {
    const changed = Object.entries({ ...values, guest }).filter(([name, is]) => is !== old[name]);
    return { type: "save_team", team: team.number, ...Object.fromEntries(changed) };
  };
  const fields = [...teamFields(), reason({ optional: true })];
  rule("save_team", {}, { name: "edit_team", about: team.name, fields, initial: old, ruling });
}

/** `teams()` follows the check-in, since a lead may tick a team while the dialog is open. */
export function withdrawNoShows(teams) {
  const ruling = (values) =>
    teams().length ? { type: "withdraw_teams", teams: teams(), ...values } : undefined;
  const options = { name: "withdrawNoShows", ruling, more: () => teamList(teams()) };
  rule("withdraw_teams", { teams: [] }, options);
}

export function bringBackButton(team, about) {
  return ruleButton("reinstate", { team, only: "withdrawal" }, { about, name: "liftWithdrawal" });
}

/** A withdrawal and a disqualification are lifted apart. */
export function standingButtons({ team, name: about, disqualified, withdrawn }) {
  const lifting = { about, name: "liftDisqualification" };
  return [
    disqualified
      ? ruleButton("reinstate", { team, only: "disqualification" }, lifting)
      : ruleButton("disqualify", { team }, { about }),
    withdrawn
      ? bringBackButton(team, about)
      : ruleButton("withdraw_teams", { teams: [team] }, { about }),
  ];
}
