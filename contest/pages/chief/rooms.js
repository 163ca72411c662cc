// The rooms and their clocks. A contest that names no rooms has one, whose name is empty.

import { Countdown } from "../shared/countdown.js";
import { countdown, model, redraw } from "./model.js";

const clocks = new Map([["", countdown]]);

export function setClocks(view) {
  countdown.set(view);
  for (const each of view.rooms ?? []) {
    if (!clocks.has(each.room)) clocks.set(each.room, new Countdown(redraw));
    clocks.get(each.room).set({ ...view, ...each });
  }
}

/** A room's countdown, or with no room the contest's. */
export const clockOf = (room) => clocks.get(room) ?? countdown;

export const hasRooms = () => Boolean(model.live.clock.rooms);

/** The names, in the order of the contest file. */
export const roomNames = () => model.live.clock.rooms?.map(({ room }) => room) ?? [""];

export function roomOf(desk) {
  return model.setup.rooms.find(({ desks }) => desks.includes(desk))?.room ?? "";
}

export const roleOf = (desk) => desk.split("-")[0];

/** The desks of these roles, room by room. */
export function desksOf(...roles) {
  const { rooms, desks } = model.setup;
  const all = rooms.length ? rooms.flatMap((room) => room.desks) : desks;
  return all.filter((desk) => !roles.length || roles.includes(roleOf(desk)));
}
