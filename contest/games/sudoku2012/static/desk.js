// The sudoku's share of the desk page.

import { Drawer } from "./desk/drawer.js";
import { EFFECTS } from "./desk/rules.js";

export const game = { roles: { drawer: Drawer }, EFFECTS };
