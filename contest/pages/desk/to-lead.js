// @ts-check
// A lead's card leads on to the lead's page, which has no outbox. So whatever a desk's card has
// left in this browser is sent first.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { words } from "../shared/words.js";
import { OtherCards } from "./cards.js";
import { otherCard } from "./header.js";

const t = words("desk");

export class WayToLead {
  /**
   * @param {import("../shared/api.js").Api} api
   * @param {() => void} redraw
   */
  constructor(api, redraw) {
    this.address = `lead${location.search}${location.hash}`;
    this.isLeaving = false;
    this.cards = new OtherCards({ api }, redraw, () => {
      if (this.isLeaving || this.cards.unsettled.length) return;
      this.isLeaving = true; // A second try would start a slow load over.
      location.replace(this.address);
    });
  }

  screen() {
    const cards = this.cards.unsettled.map(otherCard);
    const onwards = h("a.button", { href: this.address }, t("toLeadsPage"));
    return h("main.no-entry", icon("waiting"), h("p", t("sending")), cards, onwards);
  }
}
