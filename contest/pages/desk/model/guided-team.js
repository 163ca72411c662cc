// @ts-check
// Which team the guided round names. Two desks that practise on one team refuse each other's entries.

/**
 * Every desk of the room works out the same choices: those with the fewest teams choose first.
 * @param {import("api").SetupView} setup
 */
export function guidedTeam({ desk: own, desks, rooms, room, teams, withdrawn }) {
  const here = teams
    .filter((team) => (team.room ?? "") === (room ?? "") && !withdrawn.includes(team.number))
    .map((team) => ({ ...team, uses: 0 }));
  const choosers = (rooms.find((each) => each.room === room)?.desks ?? desks).map((desk) => ({
    desk,
    served: here.filter((t) => desk.startsWith("checker") || [t.swapper, t.drawer].includes(desk)),
  }));
  for (const { desk, served } of choosers.sort((a, b) => a.served.length - b.served.length)) {
    const [team] = served.sort((a, b) => a.uses - b.uses);
    if (desk === own) return team?.number;
    if (team) team.uses += 1;
  }
}
